package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// hasPart reports whether a seat has yet to finish its part of a phase of this player-turn.
func (b *Board) hasPart(seat engine.Seat, phase Phase) bool {
	seats := b.rules.Seats[b.Phasing]
	return b.stillToAct(seat) && (b.Phase < phase || b.Phase == phase && slices.Index(seats, seat) >= slices.Index(seats, b.Acting))
}

// inPhase returns a copy of the board as it would be in a phase of this player-turn, if
// nothing happened meanwhile.
func (b *Board) inPhase(phase Phase) *Board {
	later := b.Clone()
	later.Phase, later.Combat = phase, Combat{}
	for i := range later.Units {
		if phase != b.Phase {
			later.Units[i].Status &^= WasAttacked
		}
	}
	return later
}

// nextPart returns the board in the first of some phases in which a seat has a part to
// come, or nil.
func (b *Board) nextPart(seat engine.Seat, phases ...Phase) *Board {
	for _, phase := range phases {
		if b.hasPart(seat, phase) {
			return b.inPhase(phase)
		}
	}
	return nil
}

// requestTurn is for any phase. Its first paragraph says what is left of the turn.
func (b *Board) requestTurn(v engine.View) engine.Request {
	seat := v.Seat()
	r := engine.Request{Wanted: map[Phase]string{
		Movement: "move and attack", Bombardment: "bombard and attack", GroundCombat: "attack, or end your turn",
		MobileMovement: "move and attack with mobile units", MobileCombat: "attack with mobile units, or end your turn",
	}[b.Phase]}
	r.Say("%s", b.describePhases(seat))
	b.describeAlliance(seat, &r)
	if b.hasPart(seat, Movement) {
		b.showMove(seat, &r)
		b.showExit(seat, &r)
	}
	if firing := b.nextPart(seat, Bombardment); firing != nil {
		firing.showBombardment(seat, &r)
	}
	if fighting := b.nextPart(seat, GroundCombat); fighting != nil {
		fighting.showAttacks(seat, &r)
	}
	if moving := b.nextPart(seat, MobileMovement); moving != nil && b.Phase != Movement {
		moving.showMove(seat, &r)
	}
	if b.Phase >= MobileMovement {
		b.inPhase(MobileCombat).showAttacks(seat, &r)
	}
	if len(b.Hand(seat)) > 0 && b.Phasing == 0 {
		r.Say("Markers that you do not spend can defend you in the enemy's turn [7.2].")
	} else if len(b.Hand(seat)) > 0 {
		r.Say("Markers that you do not spend now go back to the pool [7.2].")
	}
	if units := v.Revocable(); units != nil && b.Acting == seat {
		r.Say("Until this phase ends you can take back the moves of %s: write `undo` for the last, `undo UNIT` or `undo all`.", orders.List(units, "and"))
		r.Show("undo %s", units[len(units)-1])
	}
	r.Show("done")
	b.showQueries(seat, &r)
	return r
}

// describePhases lists what a seat can still order, in the sequence of play [4.1].
func (b *Board) describePhases(seat engine.Seat) string {
	mobile := b.Where(func(u *Unit) bool { return u.Seat() == seat && u.Alive() && u.Due == 0 && u.Mobile })
	var parts []string
	for _, part := range []struct {
		phase  Phase
		useful bool
		name   string
	}{
		{Movement, true, "moves"},
		{Bombardment, len(b.Hand(seat)) > 0, "bombardments"},
		{GroundCombat, true, "attacks"},
		{MobileMovement, slices.ContainsFunc(mobile, func(u *Unit) bool { return !u.Is(HasMoved | Advanced) }), "moves of mobile units that have not moved"},
		{MobileCombat, slices.ContainsFunc(mobile, func(u *Unit) bool { return !u.Is(HasAttacked | Displaced) }), "attacks by mobile units that have not attacked"},
	} {
		if part.useful && b.hasPart(seat, part.phase) {
			parts = append(parts, part.name)
		}
	}
	text := fmt.Sprintf("It is the %s phase. ", b.Phase)
	switch {
	case parts == nil:
		return text + "None of your units has anything left to do: write `done`."
	case !b.Announced:
		text = "One letter can play the whole turn. "
	}
	text += "Write " + strings.Join(parts, ", then ") + ", then `done` [4.1]."
	if len(parts) > 1 {
		text += " An order of a later phase ends the earlier ones."
	}
	return text
}

// describeAlliance tells a seat how it shares its player-turn, while an ally has a share left.
func (b *Board) describeAlliance(seat engine.Seat, r *engine.Request) {
	seats := b.rules.Seats[b.Phasing]
	var order, allies []string
	for _, s := range seats {
		if order = append(order, b.rules.seatName(s)); s != seat && b.stillToAct(s) {
			allies = append(allies, b.rules.seatName(s))
		}
	}
	if allies == nil {
		return
	}
	text := fmt.Sprintf("You share this turn with %s. In each phase %s acts first, then %s.", orders.List(allies, "and"), order[0], strings.Join(order[1:], ", then "))
	switch {
	case b.Announced:
	case seat == seats[0]:
		text += " Nothing runs until each has written. To see your ally's moves before you fight, end your own with `phase bombardment` and no `done`: you are asked again."
	default:
		text += " Nothing runs until each has written. To see your ally's moves before you make yours, write only `phase movement`: you are asked again."
	}
	r.Say("%s", text)
	if b.hasPart(seat, GroundCombat) {
		r.Say("For a joint attack, both write the same `attack` with the units of both, or one writes it and the other has given `standing consent`.")
	}
}
