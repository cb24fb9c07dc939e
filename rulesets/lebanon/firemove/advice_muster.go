package firemove

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// muster finds, for `odds`, the moves that would bring units into an attack.
type muster struct {
	*Board        // a copy in the combat phase, on which the units are put in their places
	start  *Board // as it was before any of the moves
	moving *Board // in the movement phase before the attack
	combat Combat
	// approaches has the hexes that would do for each unit that must move, best first.
	approaches map[UnitID][]hex.Hex
}

// newMuster prepares an attack in one of the two combat phases of a board's player-turn.
func newMuster(b *Board, target hex.Hex, phase Phase) (*muster, error) {
	m := &muster{
		Board: b.inPhase(phase), start: b, combat: Combat{Target: target}, approaches: map[UnitID][]hex.Hex{},
		moving: b.inPhase(map[Phase]Phase{GroundCombat: Movement, MobileCombat: MobileMovement}[phase]),
	}
	m.combat.Attackers = idsOf(b.rules.exclusive.Joiners(b, target))
	return m, m.aim(&m.combat)
}

// add brings a unit in, moving it if need be, or says why it cannot come.
func (m *muster) add(id UnitID) error {
	u, target := m.Unit(id), m.combat.Target
	mayMove := m.start.hasPart(u.Seat(), m.moving.Phase) && m.moving.MayMove(u) == nil
	err := m.MayAttack(u, target)
	switch {
	case slices.Contains(m.combat.Attackers, id):
		return nil
	case err == nil:
	case !mayMove || !u.Alive() || u.Due != 0 || u.Is(HasAttacked|Displaced):
		return err
	case u.Hex == hex.None:
		hexes, _ := m.rules.exclusive.Arrivals(m.moving, u)
		if m.PostOf(u).Area != nil || !slices.Contains(hexes, target) || slices.ContainsFunc(m.units(m.combat.Attackers), func(other *Unit) bool { return other.Hex == hex.None }) {
			return engine.Refuse("4.1", "%s is off the map, and cannot arrive in %s for this attack", u, target).Try("`reach %s` shows where it can.", u)
		}
	default:
		if err := m.bringUp(u); err != nil {
			return err
		}
	}
	m.combat.Attackers = append(m.combat.Attackers, id)
	return nil
}

func (m *muster) bringUp(u *Unit) error {
	target := m.combat.Target
	// On the starting board, so that hexes which others have been sent to still count.
	before := m.start.inPhase(m.Phase)
	hexes := before.footings(before.Unit(u.ID), target, m.moving.Reach(m.moving.Unit(u.ID)).Hexes())
	wet := func(h hex.Hex) int {
		side, _ := target.Toward(h)
		return m.rules.Ground[m.rules.water(target, side)].Shift
	}
	slices.SortStableFunc(hexes, func(x, y hex.Hex) int { return wet(x) - wet(y) })
	switch m.approaches[u.ID] = hexes; {
	case hexes == nil:
		return engine.Refuse("5.2", "%s cannot get to a hex from which to attack %s", u, target).Try("`reach %s` shows where it can go.", u)
	case !m.place(u, map[hex.Hex]bool{}):
		return engine.Refuse("5.3", "%s could get to %s, but the others leave it no room there", u, hexes[0]).Try("Leave out it or another.")
	}
	return nil
}

// place finds a unit a vacant hex, if need be by sending another to its next best.
func (m *muster) place(u *Unit, tried map[hex.Hex]bool) bool {
	for _, shove := range []bool{false, true} {
		for _, h := range m.approaches[u.ID] {
			if tried[h] {
				continue
			}
			if tried[h] = shove; m.At(h) == nil || shove && m.place(m.At(h), tried) {
				m.Put(u, h)
				return true
			}
		}
	}
	return false
}

// addAll brings in every unit of some seats that there is room for, the strongest first.
// One that is off the map comes only if it is named.
func (m *muster) addAll(seats []engine.Seat) {
	units := m.Where(func(u *Unit) bool { return u.Hex != hex.None && slices.Contains(seats, u.Seat()) })
	slices.SortStableFunc(units, func(x, y *Unit) int { return y.face().Attack - x.face().Attack })
	for _, u := range units {
		if m.start.hasPart(u.Seat(), m.Phase) {
			_ = m.add(u.ID) // the others stay behind
		}
	}
}

// describeApproach lists the moves that the attack supposes.
func (m *muster) describeApproach() string {
	var moves []string
	for _, u := range m.units(m.combat.Attackers) {
		if u.Hex != m.start.Unit(u.ID).Hex {
			moves = append(moves, fmt.Sprintf("%s to %s", u, u.Hex))
		} else if u.Hex == hex.None && !u.Is(HasMoved) {
			moves = append(moves, fmt.Sprintf("%s from off the map into %s itself", u, m.combat.Target))
		}
	}
	if moves == nil {
		return ""
	}
	return " They suppose that it moves " + orders.List(moves, "and") + "."
}
