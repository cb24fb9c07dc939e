package modernbattles

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// muster finds, for `odds`, the moves that would bring units into an attack.
type muster struct {
	*Board  // a copy, on which the units are put in their places
	targets []hex.Hex
	// approaches has the moves that would do for each unit that needs one, best first.
	approaches map[UnitID][]moveUnit
	chosen     map[UnitID]moveUnit
	joined     []*Unit
}

func newMuster(b *Board, targets []hex.Hex) *muster {
	return &muster{Board: b.clone(), targets: targets, approaches: map[UnitID][]moveUnit{}, chosen: map[UnitID]moveUnit{}}
}

// ready reports whether a unit could join the attack from where it stands.
func (m *muster) ready(u *Unit) bool {
	return m.enlist(&Combat{Targets: m.targets}, u) == nil && (m.adjoinsAny(u, m.targets) || m.Phase == CombatPhase || !m.engaged(u))
}

// add brings a unit in, moving it if need be, and reports whether it could.
func (m *muster) add(u *Unit) bool {
	ok := m.ready(u)
	if !ok && m.Phase == MovementPhase && m.mayLeave(u) == nil {
		m.approaches[u.ID] = m.approachesOf(u)
		ok = m.place(u, map[hex.Hex]bool{})
	}
	if ok {
		m.joined = append(m.joined, u)
	}
	return ok
}

// addAll brings in the guns that are in range, and every other unit that there is
// room for, the strongest first.
func (m *muster) addAll() {
	units := m.Where(func(u *Unit) bool { return u.Side == m.Phasing && (u.Hex != hex.None || m.due(u)) })
	slices.SortStableFunc(units, func(x, y *Unit) int { return y.Attack - x.Attack })
	for _, u := range units {
		if m.ready(u) || u.Type != Artillery && u.Attack > 0 {
			m.add(u)
		}
	}
}

// approachesOf puts first the hexes from which the ground hinders least, and for a gun
// those from which it fires unharmed.
func (m *muster) approachesOf(u *Unit) []moveUnit {
	var moves []moveUnit
	hindrance := map[hex.Hex]int{}
	reach, home := m.Reach(u), u.Hex
	for _, h := range reach.Hexes() {
		if h == home || !slices.ContainsFunc(m.targets, func(t hex.Hex) bool { return h.Distance(t) <= max(1, u.Range) }) {
			continue
		}
		if m.put(u, h); m.ready(u) {
			c := Combat{Targets: m.targets}
			_ = m.enlist(&c, u) // ready has tried it
			m.complete(&c)
			for _, shift := range m.odds(c).shifts {
				hindrance[h] += shift.Columns
			}
			if u.Type == Artillery {
				hindrance[h] = len(c.Attackers)
			}
			moves = append(moves, moveAlong(u, reach, h))
		}
	}
	m.put(u, home)
	slices.SortStableFunc(moves, func(x, y moveUnit) int { return cmp.Compare(hindrance[x.end()], hindrance[y.end()]) })
	return moves
}

// place finds a unit a hex with room, if need be by sending another to its next best.
func (m *muster) place(u *Unit, tried map[hex.Hex]bool) bool {
	for _, shove := range []bool{false, true} {
		for _, move := range m.approaches[u.ID] {
			if h := move.end(); !tried[h] && (m.HasRoom(u, h) || shove && m.vacate(h, tried)) {
				m.put(u, h)
				m.chosen[u.ID] = move
				return true
			}
		}
	}
	return false
}

func (m *muster) vacate(h hex.Hex, tried map[hex.Hex]bool) bool {
	tried[h] = true
	return slices.ContainsFunc(m.stacked(h), func(other *Unit) bool { return m.place(other, tried) })
}

// march makes the chosen moves one by one on a copy of a board, since a column or a
// limit on moves may stop the later ones. It returns the units that get there, their
// moves, and the reason against the first that does not.
func (m *muster) march(b *Board) (units []*Unit, moves []engine.Step, err error) {
	b = b.clone()
	for _, u := range m.joined {
		if chosen, moving := m.chosen[u.ID]; moving {
			move, refusal := b.planMove(b.Unit(u.ID), chosen.Path)
			if err = cmp.Or(err, refusal); refusal != nil {
				continue
			}
			b.move(move)
			moves = append(moves, move)
		}
		units = append(units, u)
	}
	return units, moves, err
}

// refuse says why a unit that add has turned down cannot take part.
func (m *muster) refuse(u *Unit) error {
	where := orders.ListHexes(m.targets, "and")
	switch moves, mobile := m.approaches[u.ID]; {
	case moves != nil:
		return engine.Refuse("5.31", "%s could get to %s, but the others leave it no room there", u, moves[0].end()).Try("Leave out it or another.")
	case mobile:
		return engine.Refuse("5.13", "%s cannot get to a hex from which to attack %s", u, where).Try("`reach %s` shows where it can go.", u)
	case m.Phase == MovementPhase && !u.Is(Gone) && u.Hex != hex.None:
		reason := m.mayLeave(u)
		return engine.Refuse("", "%s cannot attack %s from %s, and cannot move", u, where, u.Hex).Try("%s", reason)
	case m.Phase == MovementPhase:
		return m.mayLeave(u)
	}
	return m.enlist(&Combat{Targets: m.targets}, u)
}
