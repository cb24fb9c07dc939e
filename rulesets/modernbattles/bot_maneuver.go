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
			m.reach[u.ID] = t.Reach(u)
		}
	}
	var enemies []hex.Hex
	for enemy := range t.Enemies(t.Phasing) {
		if enemy.Attack > 0 {
			enemies = append(enemies, enemy.Hex)
		}
	}
	m.enemies = t.rules.Map.Search(near-1, func(hex.Hex, hex.Direction, hex.Hex) (int, bool) { return 1, true }, enemies...)
	m.runErrands(units)
	m.runExits(units)
	for _, h := range m.candidates() {
		m.gather(units, h)
	}
	// Those with most to gain go first, in case only so many may move. Guns go
	// last, when they can see where the fighting will be.
	slices.SortStableFunc(units, func(x, y *Unit) int { return m.urgency(y) - m.urgency(x) })
	for _, u := range units {
		if m.reach[u.ID] != nil && !m.settled[u.ID] {
			m.send(u, m.station(u))
		}
	}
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

// station returns where a unit that is not attacking should end its move: near
// its goal, in cover, and out of the enemy's zones.
func (m *maneuver) station(u *Unit) hex.Hex {
	if m.tasks[u.ID] == nil && u.Hex != hex.None && m.peril(u, u.Hex) == 0 {
		return u.Hex
	}
	best, bestScore := u.Hex, -4*far
	for _, h := range m.reachOf(u).Hexes() {
		score := 2*m.progress(u, h) - m.peril(u, h)
		switch g := m.tasks[u.ID]; {
		case u.Type == Artillery:
			score += m.gunSite(u, h)
		case g != nil && h == g.Hex:
			score += 10
		default:
			score -= m.exposure(u, h)
		}
		if h == u.Hex {
			score++
		}
		const bestCover = 4
		if score+bestCover <= bestScore || !m.HasRoom(u, h) || m.Controller(h, u.Side) != nil {
			continue
		}
		if shift := m.Cover(h).Columns; score+shift > bestScore {
			best, bestScore = h, score+shift
		}
	}
	return best
}

// exposure is the risk of being cut off in a hex: none far from the enemy, and
// less for each friend at hand.
func (m *maneuver) exposure(u *Unit, h hex.Hex) int {
	if _, threatened := m.enemies.Cost(h); !threatened {
		return 0
	}
	risk := m.plan.Loss
	for side := range hex.Directions {
		if next := h.Neighbor(side); next != u.Hex && m.rules.Map.Contains(next) && m.Holds(u.Side, next) {
			risk /= 2
		}
	}
	return risk
}

// gunSite rates a hex for a gun: in range of the fighting, back from the enemy
// or with an escort, and not on the goal, whose room the others need.
func (m *maneuver) gunSite(gun *Unit, h hex.Hex) int {
	score := 0
	if slices.ContainsFunc(m.targets, func(target hex.Hex) bool { return h.Distance(target) <= gun.Range }) {
		score += 40
	}
	if distance, threatened := m.enemies.Cost(h); threatened {
		score -= 12 * (near - distance) * (near - distance)
	}
	for friend := range m.In(h) {
		if friend.Type != Artillery {
			score += 20
			break
		}
	}
	if g := m.tasks[gun.ID]; g != nil && h.Distance(g.Hex) < 2 {
		score -= 30
	}
	return score
}

func (t *bot) peril(u *Unit, h hex.Hex) int {
	if t.plan.Peril == nil {
		return 0
	}
	return t.plan.Peril(u, h)
}
