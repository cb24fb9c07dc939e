package mechwar

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// field is the board while one step is played on it, and the voice that tells of it.
type field struct {
	*Board
	play *engine.Play
	// leg is the move under way, if there is one, and movers are who began it. pushing says that they push on.
	leg     *facedown.Leg[*Unit]
	movers  []*Unit
	pushing bool
	// segment says that it is the movement segment, and reserved has the units that a later
	// order of the letter will move.
	segment  bool
	reserved []kit.UnitID
	// sighted counts each side's new sightings.
	sighted  [2]int
	standing [2]*standingOrders
}

func fieldOf(p *engine.Play) *field { return &field{Board: p.Position().(*Board), play: p} }

// announce tells everyone, after any moves that are yet to be told.
func (f *field) announce(kind engine.EventKind, side *kit.Side, hexes []hex.Hex, format string, args ...any) {
	f.tellLeg()
	f.tellTracks()
	f.play.Announce(kind, side.Seat, hexes, format, args...)
}

// confide tells one side.
func (f *field) confide(side *kit.Side, format string, args ...any) {
	f.leg.Confide(f.play, side.Seat, fmt.Sprintf(format, args...))
}

// report tells of a unit: everyone if it is face up, and otherwise its owner.
func (f *field) report(u *Unit, format string, args ...any) {
	if f.body(u).Up {
		f.announce(engine.Noted, u.side(), []hex.Hex{f.body(u).Hex}, format, args...)
	} else {
		f.confide(u.side(), format, args...)
	}
}

// tellLeg tells of the move so far. Face-down counters only leave a track.
func (f *field) tellLeg() {
	if f.leg == nil || len(f.leg.Path) == 0 {
		return
	}
	manner, cost := "", fmt.Sprintf(" (%d MP)", f.movers[0].Spent)
	switch u := f.movers[0]; {
	case u.Flies():
		cost = ""
	case u.Swimming:
		manner = " through the water" // [24.42]
	}
	f.leg.Tell(f.play, &f.Tracks, manner, cost)
}

func (f *field) tellTracks() { f.Tracks.Tell(f.play, f.acting().Seat) }

// roll throws some open dice, and returns their sum.
func (f *field) roll(dice int) (sum int) {
	for range dice {
		die, _ := f.play.Roll(6)
		sum += die
	}
	return sum
}

// rollFor is roll, with a side's own secret dice unless the result is for all to see.
func (f *field) rollFor(side *kit.Side, open bool, dice int) (sum int) {
	if open {
		return f.roll(dice)
	}
	for range dice {
		die, _ := f.play.RollOwn(side.Seat, 6)
		sum += die
	}
	return sum
}

// rehearsing reports whether a letter is only being checked. No die can then fall, and the
// check is told that what follows is uncertain.
func (f *field) rehearsing() bool {
	if f.play.Trial() {
		f.play.RollSecret(6)
	}
	return f.play.Trial()
}

// remark tells a side what became of its own order.
type remark struct {
	Seat engine.Seat `json:"seat"`
	Text string      `json:"text"`
}

func (remark) StepName() string { return "remark" }

func (s remark) Do(p *engine.Play) { p.Tell(engine.Unused, s.Seat, "%s", s.Text) }

func (remark) assume(*Board) {}

// amount writes so many vehicles or steps of a unit.
func amount(u *Unit, n int) string {
	if u.OnFoot() {
		return orders.Counted(n, "step")
	}
	return orders.Counted(n, "vehicle")
}

// signed writes a modifier after a die, or nothing for 0.
func signed(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", n)
}
