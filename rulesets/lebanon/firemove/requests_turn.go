package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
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

// foremost returns those of some units that are on the map, the nearest to the enemy first.
func (b *Board) foremost(units []*Unit) []*Unit {
	units = lists.Where(units, func(u *Unit) bool { return u.Hex != hex.None })
	gaps := map[*Unit]int{}
	for _, u := range units {
		gaps[u] = b.nearest(u.Side().Enemy(), u.Hex, nil)
	}
	slices.SortStableFunc(units, func(x, y *Unit) int { return gaps[x] - gaps[y] })
	return units
}

// movers returns the units that a seat could move in this phase, the foremost first.
func (b *Board) movers(seat engine.Seat) []*Unit {
	return b.foremost(b.Where(func(u *Unit) bool { return u.Seat() == seat && b.MayMove(u) == nil }))
}

// enemies returns the units that the phasing side could fight, the nearest to it first.
func (b *Board) enemies() []*Unit { return b.foremost(slices.Collect(b.OnMap(b.Phasing.Enemy()))) }

// showMove gives a move of two hexes toward the enemy, by a unit that is not in contact
// if there is one.
func (b *Board) showMove(seat engine.Seat, r *engine.Request) {
	units := b.movers(seat)
	free := lists.Where(units, func(u *Unit) bool { return !b.InEnemyZone(u.Hex, u.Side()) })
	for _, u := range slices.Concat(free, units) {
		reach := b.Reach(u)
		if near := lists.Where(reach.Hexes(), func(h hex.Hex) bool { return b.At(h) == nil && len(reach.Path(h)) <= 2 }); near != nil {
			gap := func(h hex.Hex) int { return b.nearest(u.Side().Enemy(), h, nil) }
			r.Show("move %s %s", u, hex.Join(reach.Path(slices.MinFunc(near, func(x, y hex.Hex) int { return gap(x) - gap(y) })), " "))
			return
		}
	}
}

// showBombardment gives the most telling of those on the nearest enemies, if any could harm them.
func (b *Board) showBombardment(seat engine.Seat, r *engine.Request) {
	const tried = 4
	var open []Combat
	for _, enemy := range b.enemies() {
		if c, err := b.bombard(enemy.Hex, false); err == nil && len(open) < tried {
			open = append(open, b.supported(c, seat, markersPerCombat))
		}
	}
	if open = lists.Where(open, func(c Combat) bool { return len(c.Chits) > 0 && b.danger(&c) > 0 }); open != nil {
		best := slices.MaxFunc(open, func(x, y Combat) int { return b.danger(&x) - b.danger(&y) })
		r.Show("bombard %s %s", best.Target, b.wordSupport(best.Chits))
	}
}

// supported returns a combat with the markers that `support up to N` would add for a seat.
func (b *Board) supported(c Combat, seat engine.Seat, n int) Combat {
	b = b.forBidding()
	b.Combat = c
	b.follow(Bid{Seat: seat, Count: n, UpTo: true})
	return b.Combat
}

// wordSupport writes the clause of an order that spends some markers.
func (b *Board) wordSupport(chits []Chit) string {
	if slices.ContainsFunc(chits, func(c Chit) bool { return c.Marker == FaceDown }) {
		return fmt.Sprintf("support %d", len(chits))
	}
	return "support " + b.nameChits(chits)
}

// showAttacks lists what a seat could attack without moving, and gives the best as an example.
func (b *Board) showAttacks(seat engine.Seat, r *engine.Request) {
	var open []Combat
	var contacts []string
	for enemy := range b.OnMap(b.Phasing.Enemy()) {
		if units := b.Assailants(seat, enemy.Hex); units != nil && !enemy.Is(WasAttacked) {
			open = append(open, Combat{Target: enemy.Hex, Defender: enemy.ID, Attackers: idsOf(units)})
			contacts = append(contacts, fmt.Sprintf("%s in %s with %s", enemy, enemy.Hex, roster.List(units)))
		}
	}
	if open == nil {
		return
	}
	r.Say("No attack is compulsory [8.0]. Without moving you could attack %s.", strings.Join(contacts, "; "))
	best := slices.MaxFunc(open, func(x, y Combat) int { return b.danger(&x) - b.danger(&y) })
	order := fmt.Sprintf("attack %s with %s", best.Target, roster.List(b.units(best.Attackers)))
	if len(b.Hand(seat)) > 0 {
		order += " support 1"
	}
	if len(b.Hand(seat)) > 1 {
		order += " answer one with one"
	}
	r.Show("%s", order)
}

// showQueries asks about a unit that can still move, and an enemy that there are odds on.
func (b *Board) showQueries(seat engine.Seat, r *engine.Request) {
	if moving := b.nextPart(seat, Movement, MobileMovement); moving != nil {
		if units := moving.movers(seat); units != nil {
			r.Show("reach %s", units[0])
		}
	}
	fighting, firing := b.nextPart(seat, GroundCombat, MobileCombat), b.hasPart(seat, Bombardment) && len(b.Hand(seat)) > 0
	for _, enemy := range b.enemies() {
		inContact := fighting != nil && fighting.Assailants(seat, enemy.Hex) != nil && !fighting.Unit(enemy.ID).Is(WasAttacked)
		if inContact || firing && !enemy.Is(WasAttacked) {
			r.Show("odds %s", enemy.Hex)
			return
		}
	}
}
