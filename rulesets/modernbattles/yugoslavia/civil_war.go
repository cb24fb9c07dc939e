package yugoslavia

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// The figures of 21.48.
const (
	confusedTurn  = 1
	allianceTurn  = 3
	uprisingShift = 4
)

// confused marks a unit for as long as it has no zone of control.
const confused = "confused"

var noAttacksYet = &mb.Bar{Case: "21.48", Reason: "nobody attacks in the first turn of the civil war"}

func (r *rules) civilWarSteps(b *mb.Board, m mb.Moment) []engine.Step {
	switch {
	case !r.civilWar:
	case m == mb.GameOpens:
		return []engine.Step{divideArmy{}}
	case b.GameTurnBegins() && b.Turn == confusedTurn+1:
		return []engine.Step{endConfusion{}}
	case b.GameTurnBegins() && b.Turn == allianceTurn:
		return []engine.Step{chooseAllies{}}
	}
	return nil
}

func (r *rules) confusion(b *mb.Board) bool { return r.civilWar && b.Turn == confusedTurn }

func (r *rules) HasZone(c *mb.Counter) bool { return !c.Has(confused) }

func (r *rules) BarsAttack(b *mb.Board, u *mb.Unit, x mb.Crossing) *mb.Bar {
	if r.confusion(b) {
		return noAttacksYet
	}
	return r.Standard.BarsAttack(b, u, x)
}

func (r *rules) BarsActive(b *mb.Board) *mb.Bar {
	if r.confusion(b) {
		return noAttacksYet
	}
	return nil
}

// Shifts gives Croatia and its allies the help of the people of Zagreb, in place of
// any other cover [7.43].
func (r *rules) Shifts(b *mb.Board, c mb.Combat, ground mb.Shift) []mb.Shift {
	if b.Phasing == r.serbian && ground.Columns < uprisingShift && slices.ContainsFunc(c.Targets, r.zagreb.Contains) {
		return []mb.Shift{{Columns: uprisingShift, For: "the uprising in Zagreb"}}
	}
	return nil
}

// powers returns the sides that command the Soviet forces and those of NATO.
func (r *rules) powers(b *mb.Board) (east, west mb.Side) {
	switch ally := stateOf(b).SovietAlly; {
	case ally == nil:
		return r.soviet, r.nato
	case *ally == r.serbian:
		return r.serbian, r.croatian
	}
	return r.croatian, r.serbian
}

// uncommitted reports whether a unit's country has yet to take a side.
func (r *rules) uncommitted(b *mb.Board, u *mb.Unit) bool {
	return r.civilWar && stateOf(b).SovietAlly == nil && !u.Has(yugoslav)
}

// MayMove matters only to `reach`, which can look past the die that gives a unit its side.
func (r *rules) MayMove(b *mb.Board, u *mb.Unit) error {
	if b.Turn >= allianceTurn && r.uncommitted(b, u) {
		return engine.Refuse("21.48", "Its country takes a side only as turn %d opens", allianceTurn)
	}
	return nil
}

// disbanded reports whether a unit's die gave it to neither side.
func (r *rules) disbanded(u *mb.Unit) bool { return r.civilWar && u.Has(yugoslav) && u.Owner == nil }

// divideArmy throws for the allegiance of each Yugoslav unit.
type divideArmy struct{}

func (divideArmy) StepName() string { return "divide-army" }

func (divideArmy) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	r := rulesOf(b)
	joined := map[mb.Side][]string{}
	for i := range b.Units {
		u := &b.Units[i]
		if b.Mark(u, confused); !u.Has(yugoslav) {
			continue
		}
		die, _ := p.Roll(chart.DieSides) // no letter is tried before the game opens
		side := nobody
		switch die {
		case 1, 2, 3:
			side = r.serbian
		case 4, 5:
			side = r.croatian
		}
		if joined[side] = append(joined[side], fmt.Sprintf("%s (%d)", u, die)); side == nobody {
			b.Remove(u, mb.Eliminated)
		} else {
			b.Transfer(u, side)
		}
	}
	p.Announce(engine.Noted, "", nil, "The Yugoslav army breaks up. Each unit's die is in brackets [21.48].")
	for _, fate := range []struct {
		side mb.Side
		text string
	}{{r.serbian, "For Serbia"}, {r.croatian, "For Croatia"}, {nobody, "Disbanded"}} {
		if units := joined[fate.side]; units != nil {
			p.Announce(engine.Noted, "", nil, "%s: %s", fate.text, strings.Join(units, ", "))
		}
	}
}

// endConfusion gives every unit its zone of control.
type endConfusion struct{}

func (endConfusion) StepName() string { return "end-confusion" }

func (endConfusion) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	for i := range b.Units {
		b.Unmark(&b.Units[i], confused)
	}
}

// chooseAllies throws for the sides that NATO and the Soviets take.
type chooseAllies struct{}

func (chooseAllies) StepName() string { return "choose-allies" }

func (chooseAllies) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	r := rulesOf(b)
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		return
	}
	east, west := r.serbian, r.croatian
	if die <= 3 {
		east, west = west, east
	}
	stateOf(b).SovietAlly = &east
	for i := range b.Units {
		if u := &b.Units[i]; u.Has(soviet) {
			b.Transfer(u, east)
		} else if !u.Has(yugoslav) {
			b.Transfer(u, west)
		}
	}
	p.Announce(engine.Noted, "", nil, "The powers take sides for turn %d, die %d: NATO joins %s, and the Soviets join %s [21.48]",
		b.Turn, die, r.SideName(west), r.SideName(east))
}
