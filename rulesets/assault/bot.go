package assault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// bot writes one letter, and remembers nothing for the next. It plays each order on its own copy
// of the view as it goes, and weighs its choices in hundredths of a victory point.
type bot struct {
	*Board
	side   *kit.Side
	lines  []string
	routes routes
	// foes has every enemy counter, and overlooking those in sight of each hex that has been asked about.
	foes        []*foe
	overlooking map[hex.Hex][]*foe
	// shelled has the fire value that is expected in each hex.
	shelled  map[hex.Hex]int
	errands  map[kit.UnitID]errand
	roadmaps map[roadmapKey]*hex.Reach
}

// victoryPoint is one in the bot's measure.
const victoryPoint = 100

func newBot(b *Board, seat engine.Seat) *bot {
	t := &bot{Board: b, side: b.SideOf(seat), routes: routes{}, overlooking: map[hex.Hex][]*foe{}, roadmaps: map[roadmapKey]*hex.Reach{}}
	t.sizeUpFoes()
	t.shareOutErrands()
	return t
}

// Bot leaves the choice of targets to the standing orders, which take the shots that are worth most.
func (r *rules) Bot(v engine.View) string {
	_, q, asked := v.Asked()
	if !asked {
		return ""
	}
	b := newBot(seen(v).clone(), v.Seat())
	if b.Turn == 0 {
		b.crossAttach()
		b.setDiscipline()
		b.withdrawPlot(v)
		b.writeTimetable()
		return b.letter("done")
	}
	if b.Phase == ArtilleryPhase {
		b.withdrawPlot(v)
		b.callFire()
	}
	switch q.Mode {
	case engine.Turn:
	case engine.Offer:
		b.openMove(ahead(v))
	default:
		return b.letter("default")
	}
	b.playPhase()
	if b.Phase == USSecondMove && b.Turn < b.Turns {
		b.withdrawPlot(v)
		b.callFire()
	}
	return b.letter("done\nregardless")
}

// openMove goes on to the board of the movement phase, with what the letter has plotted so far.
func (b *bot) openMove(next *Board) {
	next.Guns = b.Guns
	for u := range b.army(b.side) {
		next.unit(u.ID).Deployed = u.Deployed
	}
	b.Board = next
}

// playPhase gives the orders of a movement phase, or of what is left of one.
func (b *bot) playPhase() {
	b.foreseeShells()
	b.taskTOCs()
	b.rallyCompanies()
	b.replaceHeadquarters()
	b.returnDummies()
	b.shareOutErrands()
	for _, team := range b.teams() {
		b.maneuver(team)
	}
}

// withdrawPlot takes back a draft that the seat's player has left.
func (b *bot) withdrawPlot(v engine.View) {
	if _, drafted := v.Draft(fireplot.Verb); drafted {
		b.write("plot nothing")
	}
}

func (b *bot) letter(ending string) string {
	return orders.Apart(strings.Join(append(b.lines, ending+"\n"), "\n"))
}

func (b *bot) write(format string, args ...any) {
	b.lines = append(b.lines, fmt.Sprintf(format, args...))
}

// order writes a turn order if it would be accepted.
func (b *bot) order(format string, args ...any) bool {
	text := fmt.Sprintf(format, args...)
	_, err := b.try(b.side, text, b.routes)
	if err == nil {
		b.lines = append(b.lines, text)
	}
	return err == nil
}

// own lists the bot's units that are in the game and pass a test.
func (b *bot) own(test func(*Unit) bool) []*Unit {
	return those(slices.Collect(b.army(b.side)), func(u *Unit) bool { return u.inGame() && test(u) })
}

// phasesLeft counts the bot's movement phases, with the present or the next one.
func (b *bot) phasesLeft() int {
	return 2*(b.Turns-max(1, b.Turn)+1) - raised(b.phasing() == b.side && (b.Phase.isFire() || b.Phase.isSecondMove()))
}

// whereabouts returns a unit's hex, or the middle of the ground by which it will enter.
func (b *bot) whereabouts(u *Unit) hex.Hex {
	if b.inPlay(u) {
		return b.body(u).Hex
	}
	if force := b.force(b.body(u)); force != nil {
		return force.Area.Middle()
	}
	return hex.At(b.side.Home, 1)
}

// listed writes some units as an order names them.
func listed(units []*Unit) string {
	var names []string
	for _, u := range units {
		names = append(names, u.Name)
	}
	return strings.Join(names, ", ")
}

// foremost returns the first of a list that rates highest, and its rating. There must be at least one.
func foremost[T any](list []T, rate func(T) int) (best T, most int) {
	for i, item := range list {
		if n := rate(item); i == 0 || n > most {
			best, most = item, n
		}
	}
	return best, most
}
