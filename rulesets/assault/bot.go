package assault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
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
	shelled map[hex.Hex]int
	// fighters says which counters belong in the firing line, and gates where each force that is yet to come will enter.
	fighters []bool
	gates    map[*kit.Force]hex.Hex
	// perils has, for each hex, the menace of the enemies that could ambush it. It is nil until it is wanted.
	perils   []int
	errands  map[kit.UnitID]errand
	roadmaps map[roadmapKey]*hex.Reach
}

// victoryPoint is one in the bot's measure.
const victoryPoint = 100

func newBot(b *Board, seat engine.Seat) *bot {
	t := &bot{Board: b, side: b.SideOf(seat), routes: routes{}, overlooking: map[hex.Hex][]*foe{}, roadmaps: map[roadmapKey]*hex.Reach{}}
	t.fighters, t.gates = make([]bool, len(b.Units)), map[*kit.Force]hex.Hex{}
	for u := range b.army(t.side) {
		t.fighters[u.ID-1] = u.Role == kit.Troops && u.Company.Level != kit.Staff && !u.Recon && u.Class != kit.Soft && u.Rounds != nil && !b.servesGun(u)
		if force := b.force(u); force != nil && force.Turn > 0 && t.gates[force] == hex.None {
			hexes := force.Area.Hexes()
			t.gates[force] = hexes[len(hexes)/2]
		}
	}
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
		b.plotUnlessDrafted(v, b.writeTimetable)
		return b.letter("done")
	}
	if b.Phase == ArtilleryPhase {
		b.plotUnlessDrafted(v, b.callFire)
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
		b.plotUnlessDrafted(v, b.callFire)
	}
	return b.letter("done\nregardless")
}

// openMove goes on to the board of the movement phase, with what the letter has plotted so far,
// and the shells that it last saw fall.
func (b *bot) openMove(next *Board) {
	next.Guns, next.Barrages = b.Guns, b.Barrages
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
	for _, team := range b.teams() {
		b.maneuver(team)
	}
}

// plotUnlessDrafted lets a draft that the seat has sent stand, and allows for the guns that it deploys.
func (b *bot) plotUnlessDrafted(v engine.View, plot func()) {
	draft, drafted := v.Draft(fireplot.Verb)
	if !drafted {
		plot()
	}
	for _, o := range lists.Where(draft.Lines, func(o orders.Order) bool { return o.Has("emplace") }) {
		if gun, err := b.gunIn(b.side, o); err == nil && gun.Unit != nil {
			b.unit(gun.Unit.ID).Deployed = true
		}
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
	return lists.Where(slices.Collect(b.army(b.side)), func(u *Unit) bool { return u.inGame() && test(u) })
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
	return cmp.Or(b.gates[b.force(b.body(u))], hex.At(b.side.Home, 1))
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
