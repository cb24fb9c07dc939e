package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// maneuver is the bot's movement phase, with what each unit could still do.
type maneuver struct {
	*bot
	reach []*hex.Reach // by UnitID; nil for a unit that cannot move
	// entries has, for each unit that is off the map, the starts of its reach.
	entries map[UnitID][]hex.Start
	// stale marks the units whose starts may have changed since they were last looked at.
	stale []bool
	// settled marks the units that have their place for this turn.
	settled []bool
	// promised marks the guns on which an attack is counting.
	promised []bool
	targets  []hex.Hex
	// enemies gives the distance from a hex to the nearest enemy, if that is near.
	enemies *hex.Reach
	// sites is room for station to work in.
	sites []site
}

// near is the distance within which an enemy threatens a gun.
const near = 4

// maneuver runs errands, gathers units for the attacks worth making, and sends
// the rest toward their goals.
func (t *bot) maneuver() {
	n := len(t.Units)
	m := &maneuver{
		bot: t, reach: make([]*hex.Reach, n), entries: map[UnitID][]hex.Start{},
		stale: make([]bool, n), settled: make([]bool, n), promised: make([]bool, n),
	}
	units := t.own()
	for _, u := range units {
		if t.mayLeave(u) == nil && (t.tasks[u.ID] != nil || u.Type != Artillery || u.Hex == hex.None) {
			m.reach[u.ID] = m.freshReach(u)
		}
	}
	var enemies []hex.Hex
	for enemy := range t.Enemies(t.Phasing) {
		if enemy.Attack > 0 {
			enemies = append(enemies, enemy.Hex)
		}
	}
	m.enemies = t.rules.Map.Search(near-1, func(hex.Hex, hex.Direction, hex.Hex) (int, bool) { return 1, true }, enemies...)
	m.readThreat()
	m.runErrands(units)
	m.runExits(units)
	candidates := m.candidates()
	for _, aim := range []aim{destroy, dislodge} {
		for _, h := range candidates {
			if !slices.Contains(m.targets, h) {
				m.gather(units, h, aim)
			}
		}
	}
	// Those with most to gain go first, in case only so many may move. Guns go
	// last, when they can see where the fighting will be.
	units = slices.DeleteFunc(units, func(u *Unit) bool { return !m.undecided(u) })
	slices.SortStableFunc(units, func(x, y *Unit) int { return m.urgency(y) - m.urgency(x) })
	if m.plan.wary() {
		m.formLine(units)
	}
	for _, u := range units {
		if m.undecided(u) {
			m.send(u, m.station(u, prudent))
		}
	}
}

// undecided reports whether a unit can move, and has no place for this turn yet.
func (m *maneuver) undecided(u *Unit) bool { return m.reach[u.ID] != nil && !m.settled[u.ID] }

// rehearsal returns a copy on which some units can be tried in other hexes. Its moves
// change nobody's reach.
func (m *maneuver) rehearsal(units []*Unit) *maneuver {
	for _, u := range units {
		m.reachOf(u)
	}
	trial := *m
	trial.bot = &bot{Board: m.clone(), plan: m.plan, tasks: m.tasks, fields: m.fields, threat: m.threat.copy()}
	trial.settled = slices.Clone(m.settled)
	return &trial
}

// freshReach searches for where a unit can go, unless a like one in its stack has done so.
func (m *maneuver) freshReach(u *Unit) *hex.Reach {
	if u.Hex != hex.None {
		for other := range m.In(u.Hex) {
			if m.reach[other.ID] != nil && other.class == u.class && other.left() == u.left() {
				return m.reach[other.ID]
			}
		}
	}
	return m.Reach(u)
}

func (m *maneuver) urgency(u *Unit) int {
	switch g := m.tasks[u.ID]; {
	case g == nil:
		return 0
	case u.Type == Artillery:
		return 1
	default:
		return 100*(2+g.Worth) - min(99, m.away(u, g))
	}
}

// send settles a unit in a hex, with an order if it has to move.
func (m *maneuver) send(u *Unit, h hex.Hex) bool {
	if h != u.Hex {
		if _, ok := m.costTo(u, h); !ok || m.mayLeave(u) != nil {
			return false
		}
		m.march(u, m.moveTo(u, h))
		m.reviewEntries()
	}
	m.settled[u.ID] = true
	return true
}

// reviewEntries follows any move, which can lengthen a column, or block or open an
// entry hex, for the units that have yet to come on.
func (m *maneuver) reviewEntries() {
	if m.rules.folio.Edges != (EdgeRules{}) {
		for id := range m.stale {
			m.stale[id] = true
		}
	}
}

// reachOf returns where a unit can go, or nil if it cannot move.
func (m *maneuver) reachOf(u *Unit) *hex.Reach {
	if m.stale[u.ID] && m.reach[u.ID] != nil && m.due(u) {
		if starts := m.starts(u); !slices.Equal(starts, m.entries[u.ID]) || starts == nil {
			m.entries[u.ID], m.reach[u.ID] = starts, m.search(u, u.left(), starts...)
		}
	}
	m.stale[u.ID] = false
	return m.reach[u.ID]
}

// runExits marches off the units that can reach a goal of exit and step beyond it.
func (m *maneuver) runExits(units []*Unit) {
	for _, u := range units {
		g := m.tasks[u.ID]
		if g == nil || !g.Exit || m.reach[u.ID] == nil || m.settled[u.ID] || m.mayLeave(u) != nil {
			continue
		}
		if _, ok := m.reachOf(u).Cost(g.Hex); !ok {
			continue
		}
		if step := m.moveTo(u, g.Hex); m.mayExit(u, step) == nil {
			m.marchOff(u, step)
			m.reviewEntries()
			m.settled[u.ID] = true
		}
	}
}

func (m *maneuver) moveTo(u *Unit, h hex.Hex) moveUnit { return moveAlong(u, m.reachOf(u), h) }

// costTo returns what a unit would spend to stop in a hex, if it can.
func (m *maneuver) costTo(u *Unit, h hex.Hex) (MP, bool) {
	if h == u.Hex {
		return 0, true
	}
	if m.reach[u.ID] == nil || m.settled[u.ID] {
		return 0, false
	}
	cost, ok := m.reachOf(u).Cost(h)
	return MP(cost), ok && m.HasRoom(u, h)
}

// runErrands gives each errand to the nearest unit that can finish it this turn.
func (m *maneuver) runErrands(units []*Unit) {
	for i := range m.plan.Goals {
		g := &m.plan.Goals[i]
		if g.Errand == nil {
			continue
		}
		var best *Unit
		var least MP
		for _, u := range units {
			cost, ok := m.costTo(u, g.Hex)
			ok = ok && u.Spent+cost+g.Errand.Cost <= u.Movement
			if u.Type == Artillery {
				cost += far // a gun goes only if nothing else can
			}
			if ok && (best == nil || cost < least) {
				best, least = u, cost
			}
		}
		if best != nil && m.send(best, g.Hex) {
			m.write("%s %s", g.Errand.Verb, best)
			g.Errand.Do(m.Board, best)
		}
	}
}
