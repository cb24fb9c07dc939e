package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// field is the board while one step is played on it, and the voice that tells of it.
type field struct {
	*Board
	play *engine.Play
	// leg is the move under way, if there is one, and movers are who began it.
	leg    *facedown.Leg[*Unit]
	movers []*Unit
}

func fieldOf(p *engine.Play) *field { return &field{Board: p.Position().(*Board), play: p} }

// announce tells everyone, after any moves that are yet to be told. side may be nil.
func (f *field) announce(kind engine.EventKind, side *kit.Side, hexes []hex.Hex, format string, args ...any) {
	f.publish(engine.Event{Kind: kind, Hexes: hexes, Text: fmt.Sprintf(format, args...)}, side)
}

func (f *field) publish(e engine.Event, side *kit.Side) {
	if side != nil {
		e.Seat = side.Seat
	}
	f.tellLeg()
	f.Tracks.Tell(f.play, f.phasing().Seat)
	f.play.Emit(e)
}

// confide tells one side.
func (f *field) confide(side *kit.Side, format string, args ...any) {
	f.leg.Confide(f.play, side.Seat, fmt.Sprintf(format, args...))
}

// report tells everyone of those of one side's units that are face up, and their owner of the rest.
func (f *field) report(units []*Unit, words func([]*Unit) string) {
	if up := lists.Where(units, (*Unit).isUp); up != nil {
		f.announce(engine.Noted, up[0].Side, []hex.Hex{up[0].Hex}, "%s", words(up))
	}
	if down := lists.Where(units, func(u *Unit) bool { return !u.Up }); down != nil {
		f.confide(down[0].Side, "%s", words(down))
	}
}

// tell is report for one unit.
func (f *field) tell(u *Unit, format string, args ...any) {
	f.report([]*Unit{u}, func([]*Unit) string { return fmt.Sprintf(format, args...) })
}

func (f *field) tellLeg() {
	if f.leg == nil || len(f.leg.Path) == 0 {
		return
	}
	cost := ""
	if u := f.movers[0]; u.IsVehicle() {
		cost = fmt.Sprintf(" (%s MP)", u.Spent)
	}
	f.leg.Tell(f.play, &f.Tracks, "", cost)
}

// roll throws the die in the open.
func (f *field) roll() int {
	die, _ := f.play.Roll(kit.Die)
	return die
}

// rollOwn throws one of a side's secret dice. In a check it is 0, on which every attempt succeeds.
func (f *field) rollOwn(side *kit.Side) int {
	die, _ := f.play.RollOwn(side.Seat, kit.Die)
	return die
}

// rehearsing reports whether a letter is only being checked. No die can then fall, and the
// check is told that what follows is uncertain.
func (f *field) rehearsing() bool {
	if f.play.Trial() {
		f.play.RollSecret(kit.Die)
	}
	return f.play.Trial()
}

// standing returns the order that decides a kind of choice for a unit, unless the default does.
func (f *field) standing(kind string, u *Unit) (orders.Order, bool) {
	return f.subject(u).First(f.play.Standing(u.Side.Seat), kind)
}

// remark tells a side what became of its own order.
type remark struct {
	Seat engine.Seat `json:"seat"`
	Text string      `json:"text"`
}

func (remark) StepName() string { return "remark" }

func (s remark) Do(p *engine.Play) { p.Tell(engine.Unused, s.Seat, "%s", s.Text) }

func (remark) assume(*Board) {}

// verb makes a verb agree with some units.
func verb[T any](subjects []T, word string) string {
	if len(subjects) == 1 {
		return word + "s"
	}
	return word
}

// are is verb for "to be".
func are[T any](subjects []T) string {
	if len(subjects) == 1 {
		return "is"
	}
	return "are"
}

// once returns a list with one more item, unless it has that already.
func once[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return lists.With(list, item)
}
