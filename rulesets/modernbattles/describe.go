package modernbattles

import (
	"fmt"
	"maps"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func (r *rules) Clock(v engine.View) string {
	b, _ := Seen(v)
	if b.Phase == Deployment {
		return "set-up"
	}
	return fmt.Sprintf("turn %d of %d", b.Turn, r.Setup.Scenario.Turns)
}

func (r *rules) Describe(v engine.View) engine.Sheet {
	b, side := Seen(v)
	sheet := engine.Sheet{
		Map: r.Map.WithoutBridges(b.Blown), Key: maps.Clone(r.key), Focus: b.arrivalHexes(side), StandIns: r.standIns,
	}
	if decision, _, asked := v.Asked(); asked {
		sheet.Ask(b.request(v, decision))
	}
	if v.Over() == nil {
		sheet.Examples = append(sheet.Examples, b.standingExamples(side)...)
	}
	for s := range r.Sides() {
		sheet.Sides = append(sheet.Sides, engine.Side{Seat: r.Seat(s), Name: r.SideName(s), Letter: r.sideLetter(s)})
	}
	owing := b.obliged()
	sheet.Counters = make([]engine.Counter, 0, len(b.Units))
	for i := range b.Units {
		u := &b.Units[i]
		sheet.Counters = append(sheet.Counters, engine.Counter{
			Seat: r.Seat(u.Side), Name: u.Name, Label: u.Label, Type: string(u.Symbol), Values: u.Values,
			Hex: u.Hex, Eliminated: u.Is(Eliminated), Notes: owing.notes(owing.Unit(u.ID), v.Over() != nil),
		})
	}
	for _, h := range b.Blown {
		sheet.Markers = append(sheet.Markers, engine.Marker{Hex: h, Label: "BLOWN", Meaning: "the bridge from this hex is destroyed"})
	}
	r.exclusive.Brief(b, side, &sheet)
	b.briefVictory(side, &sheet)
	r.exclusive.Confide(v, &sheet)
	if v.Over() == nil {
		sheet.Score = append(sheet.Score, b.describePools()...)
	}
	return sheet
}

// obliged returns the board as it would be if the combat phase began now.
func (b *Board) obliged() *Board {
	if b.Phase != MovementPhase {
		return b
	}
	b = b.clone()
	b.Phase = CombatPhase
	b.MarkObligations()
	return b
}

// notes returns what the roster says of a unit.
func (b *Board) notes(u *Unit, over bool) []string {
	switch {
	case u.Is(Exited):
		return []string{"left the map at " + u.LeftAt.String()}
	case u.Is(Removed):
		return []string{"out of play"}
	case u.Is(Eliminated) || over:
		return nil
	case u.Hex != hex.None:
	case u.Deploys && b.Phase == Deployment:
		return []string{"to be set up"}
	case u.Arrives == Held:
		return []string{"not yet called"}
	case u.Arrives > b.Turn:
		return []string{fmt.Sprintf("arrives turn %d", u.Arrives)}
	case u.Area != nil || u.Start == hex.None || u.Due != 0:
		return []string{"may enter"}
	default:
		return []string{"arrives at " + u.Start.String()}
	}
	var notes []string
	for _, n := range []struct {
		holds bool
		text  string
	}{
		{u.Is(HasMoved) && !b.Firing, "moved"},
		{u.Is(mustAttack) && b.targetsOf(u) != nil, "must attack"},
		{u.Is(hasAttacked), "has attacked"},
		{u.Is(wasAttacked), "was attacked"},
		{u.Type == Artillery && (u.Is(shaken|suppressed|gaveFire|wasAttacked) || u.Side != b.Phasing && u.Is(displaced)), "no FPF"},
	} {
		if n.holds {
			notes = append(notes, n.text)
		}
	}
	return notes
}

// Paint gives a seat's counters a colour on a sheet, if it has a side.
func Paint(sheet *engine.Sheet, seat engine.Seat, c engine.Colour) {
	for i := range sheet.Sides {
		if sheet.Sides[i].Seat == seat {
			sheet.Sides[i].Colour = c
		}
	}
}
