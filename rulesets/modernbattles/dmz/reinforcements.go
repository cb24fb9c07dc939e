package dmz

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// vanguard is how many U.S. units may come back a turn ahead of the rest [22.24].
const vanguard = 3

func (r *rules) Entries(b *mb.Board, u *mb.Unit) []hex.Hex {
	if isReplacement(b, u) {
		return r.replacementEntries(b, u)
	}
	closed := closedEntry(b, u)
	return slices.DeleteFunc(r.Standard.Entries(b, u), func(h hex.Hex) bool { return h == closed })
}

// closedEntry returns the entry hex that a unit may use only by waiting a turn [22.34], or hex.None.
func closedEntry(b *mb.Board, u *mb.Unit) hex.Hex {
	if late, has := hex.Parse(u.Trait(lateAt)); has && u.Hex == hex.None && b.Turn <= u.Arrives {
		return late
	}
	return hex.None
}

func vetEarlyEntry(b *mb.Board, u *mb.Unit, first hex.Hex) error {
	if first == closedEntry(b, u) {
		return engine.Refuse("22.34", "%s may enter at %s only from turn %d", u, first, u.Arrives+1).Try("Leave it off the map until then, or name its other entry hex first.")
	}
	return nil
}

func vanguardMayEnter(b *mb.Board, u *mb.Unit) error {
	if b.Turn == u.Arrives && movedWith(b, threeFirst) >= vanguard {
		return engine.Refuse("22.24", "Only %d U.S. units enter on turn %d, and %s would be one more", vanguard, b.Turn, u).
			Try("Bring it on in the next turn.")
	}
	return nil
}

// Reactions calls up the forces that wait for the South to reach Chorwon or the
// North's air defense line [22.34] [22.35].
func (r *rules) Reactions(b *mb.Board, u *mb.Unit, h hex.Hex) []engine.Step {
	if u.Side != r.south {
		return nil
	}
	var steps []engine.Step
	if (r.chorwon.Contains(h) || r.northernAir.Contains(h)) && held(b, onAlarm) != nil {
		steps = append(steps, callUp{Trait: onAlarm, Hex: h, Phases: 1, Case: "22.35"})
	}
	if r.chorwon.Contains(h) && held(b, afterChorwon) != nil {
		steps = append(steps, callUp{Trait: afterChorwon, Hex: h, Phases: 2, Case: "22.34"})
	}
	return steps
}

// Calls is true of the forces that wait for the South's advance [22.34] [22.35].
func (*rules) Calls(c *mb.Counter) bool { return c.Has(onAlarm) || c.Has(afterChorwon) }

func held(b *mb.Board, trait string) []*mb.Unit {
	return b.Where(func(u *mb.Unit) bool { return u.Arrives == mb.Held && u.Has(trait) })
}

// callUp schedules the held units with a trait for one of their side's coming
// movement phases: the first, or the second.
type callUp struct {
	Trait  string  `json:"trait"`
	Hex    hex.Hex `json:"hex"`
	Phases int     `json:"phases"`
	Case   string  `json:"case"`
}

func (callUp) StepName() string { return "call-up" }

func (s callUp) Do(p *engine.Play) {
	r, b := inPlay(p)
	units := held(b, s.Trait)
	if units == nil {
		return
	}
	side, turn := units[0].Side, b.Turn+s.Phases
	if b.GameTurnBegins() && side != b.Phasing {
		turn-- // its first is still to come in this game-turn
	}
	for _, u := range units {
		b.Schedule(u, turn)
	}
	p.Announce(engine.Noted, r.Seat(side), []hex.Hex{s.Hex}, "The South has reached %s, so from turn %d the %s may bring on %s [%s]",
		s.Hex, turn, r.SideName(side), roster.Many(units), s.Case)
}

var trackless = &mb.Bar{Case: "14.12", Reason: "northern units leave only by a road or trail"}

func (r *rules) BarsExit(_ *mb.Board, u *mb.Unit, h hex.Hex) *mb.Bar {
	if u.Side == r.north && !r.tracked(h) {
		return trackless
	}
	return nil
}
