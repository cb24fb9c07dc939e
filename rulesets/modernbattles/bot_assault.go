package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// candidates returns the hexes that the enemy holds, the best prizes first.
func (m *maneuver) candidates() []hex.Hex {
	worth := map[hex.Hex]int{}
	var hexes []hex.Hex
	for enemy := range m.Enemies(m.Phasing) {
		if _, known := worth[enemy.Hex]; !known && (!m.spared(enemy) || m.friendControls(enemy.Hex)) {
			worth[enemy.Hex], hexes = m.prize(enemy.Hex), append(hexes, enemy.Hex)
			if m.friendControls(enemy.Hex) {
				worth[enemy.Hex] += 5 // this fight cannot be avoided
			}
		}
	}
	slices.SortStableFunc(hexes, func(x, y hex.Hex) int { return worth[y] - worth[x] })
	return hexes
}

// aim is what an assault is for.
type aim int

const (
	// destroy closes every retreat, so that any success kills.
	destroy aim = iota
	dislodge
)

// Columns of the combat tables, from the left.
const (
	fairColumn  = 4 // -1, where Br is still likely enough to be worth closing a ring for
	goodColumn  = 7 // +2,3
	ampleColumn = 9 // +6,8
)

// gather moves units against a hex, if enough can get there to make it worthwhile.
func (m *maneuver) gather(units []*Unit, target hex.Hex, aim aim) {
	var able []*Unit
	for _, u := range units {
		if m.mayJoin(u, target) {
			able = append(able, u)
		}
	}
	if able == nil {
		return
	}
	slices.SortStableFunc(able, func(x, y *Unit) int { return y.Attack - x.Attack })
	var posts []posting
	enough := ampleColumn
	if aim == destroy {
		var closed bool
		if posts, closed = m.noose(able, target); !closed {
			return
		}
		enough = goodColumn
	}
	trial := m.rehearsal(able)
	c, unaided := trial.closeIn(posts, able, target, enough)
	if c.Attackers == nil || aim == destroy && (trial.cornered(c) == 0 || trial.resisted(c).column < fairColumn) {
		return
	}
	// Units already in contact must fight anyway. Others join only if that helps.
	if promise := trial.bestPromise(c) - m.riposte(trial, c); promise <= 0 && (unaided.Attackers == nil || promise <= trial.bestPromise(unaided)) {
		c = unaided
	}
	if c.Attackers == nil {
		return
	}
	for _, id := range c.Guns {
		m.promised[id] = true
	}
	for _, id := range c.Attackers {
		m.send(m.Unit(id), trial.Unit(id).Hex)
	}
	m.targets = append(m.targets, target)
}

// closeIn rehearses an assault: first the units that have posts, and then others until the
// odds reach a column. It also returns the attack of those others that were in contact already.
func (m *maneuver) closeIn(posts []posting, units []*Unit, target hex.Hex, enough int) (c, unaided Combat) {
	c = Combat{Targets: []hex.Hex{target}}
	m.complete(&c)
	m.expectFire(&c)
	unaided = c
	for _, p := range posts {
		if u := m.Unit(p.unit.ID); p.hex == u.Hex || m.mayLeave(u) == nil && m.mayAttackFrom(u, p.hex, target) {
			if c.Attackers = append(c.Attackers, u.ID); p.hex != u.Hex {
				m.shift(u, m.moveTo(u, p.hex))
			}
		}
	}
	for _, original := range units {
		u := m.Unit(original.ID)
		if slices.Contains(c.Attackers, u.ID) {
			continue
		}
		from := m.approach(u, target)
		if from == hex.None || from != u.Hex && (m.mayLeave(u) != nil || c.Attackers != nil && m.resisted(c).column >= enough) {
			continue
		}
		if from != u.Hex {
			m.shift(u, m.moveTo(u, from))
		} else if m.Controls(u, target) {
			unaided.Attackers = lists.With(unaided.Attackers, u.ID)
		}
		c.Attackers = append(c.Attackers, u.ID)
	}
	return c, unaided
}

// riposte is what a wary side expects to lose in the enemy's next turn, by moving up for an
// attack that it has rehearsed. The more its units are worth beside his, the more that counts.
func (m *maneuver) riposte(trial *maneuver, c Combat) int {
	if !m.plan.wary() {
		return 0
	}
	const likelihood = 80 // in hundredths: he goes for attackers first, since they stand out
	risk := 0
	for _, id := range c.Attackers {
		if u := trial.Unit(id); u.Hex != m.Unit(id).Hex {
			risk += max(0, trial.danger(u, u.Hex))
		}
	}
	return risk * likelihood / 100 * (m.plan.Loss - m.plan.Kill) / m.plan.Loss
}

// mayJoin reports whether a unit can be spared for an attack on a hex: it must
// be near, and the attack must not take it far out of its way.
func (m *maneuver) mayJoin(u *Unit, target hex.Hex) bool {
	if m.settled[u.ID] || u.Type == Artillery || u.Attack == 0 {
		return false
	}
	if u.Hex != hex.None && u.Hex.Distance(target) > 1+int(u.Movement/halfMP) {
		return false
	}
	for side := range hex.Directions {
		if _, ok := m.costTo(u, target.Neighbor(side)); ok && m.onItsWay(u, target.Neighbor(side)) {
			return true
		}
	}
	return false
}

// onItsWay reports whether a unit may turn aside to a hex. A side that is out for kills goes further.
func (m *maneuver) onItsWay(u *Unit, h hex.Hex) bool {
	detour := 4
	if m.plan.Kill > m.plan.Loss {
		detour = 20
	}
	return h == u.Hex || !m.posted(u) && m.progress(u, h) >= -detour
}

// approach returns the best hex from which a unit could attack a target without
// coming up against another enemy as well, or hex.None.
func (m *maneuver) approach(u *Unit, target hex.Hex) hex.Hex {
	best, bestScore := hex.None, 0
	for _, h := range m.rules.Neighbors(target) {
		if !m.mayAttackFrom(u, h, target) {
			continue
		}
		score := 1000 + m.vantage(u, h)
		if !m.friendControls(h) && !m.Holds(u.Side, h) {
			score += 10 // it closes a way of retreat
		}
		if score > bestScore {
			best, bestScore = h, score
		}
	}
	return best
}

func (m *maneuver) mayAttackFrom(u *Unit, h, target hex.Hex) bool {
	if _, ok := m.costTo(u, h); !ok || !m.onItsWay(u, h) {
		return false
	}
	there := Unit{Counter: u.Counter, Hex: h}
	return m.assaultBar(&there, target) == nil && (h == u.Hex || !m.entangled(h, target))
}

// vantage rates a hex for a unit to attack from.
func (m *maneuver) vantage(u *Unit, h hex.Hex) int {
	return m.progress(u, h) + 4*m.Cover(h).Columns - m.exposure(u, h) - m.peril(u, h)
}

func (m *maneuver) friendControls(h hex.Hex) bool {
	for _, next := range m.rules.Neighbors(h) {
		for friend := range m.In(next) {
			if friend.Side == m.Phasing && m.Controls(friend, h) {
				return true
			}
		}
	}
	return false
}

// entangled reports whether a hex lies in the zone of an enemy that is neither
// the target nor under attack already.
func (m *maneuver) entangled(h, target hex.Hex) bool {
	for _, other := range m.rules.Neighbors(h) {
		if other == target || slices.Contains(m.targets, other) {
			continue
		}
		for enemy := range m.In(other) {
			if enemy.Side != m.Phasing && m.Controls(enemy, h) {
				return true
			}
		}
	}
	return false
}

// expectFire counts on a few of the guns now in range, and on some air support.
func (m *maneuver) expectFire(c *Combat) {
	for gun := range m.OnMap(m.Phasing) {
		_, able := inRange(gun, c.Targets)
		if able && gun.Type == Artillery && !m.promised[gun.ID] && len(c.Guns) < 3 && m.rules.exclusive.BarsArtillery(c.Targets[0]) == nil &&
			m.rules.exclusive.BarsFire(m.Board, gun.Side, gun, c.Targets) == nil {
			c.Guns = append(c.Guns, gun.ID)
		}
	}
	c.Support = max(0, min(m.mostSupport(m.Phasing, c.Targets), m.supportLeft(m.Phasing)-2*len(m.targets), 2))
}
