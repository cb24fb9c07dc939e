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

// gather moves units against a hex, if enough can get there to make it worthwhile.
func (m *maneuver) gather(units []*Unit, target hex.Hex) {
	units = slices.DeleteFunc(slices.Clone(units), func(u *Unit) bool { return !m.mayJoin(u, target) })
	if len(units) == 0 {
		return
	}
	slices.SortStableFunc(units, func(x, y *Unit) int { return y.Attack - x.Attack })
	// The assault is first tried out on a copy of the board, whose moves change nobody's reach.
	for _, u := range units {
		m.reachOf(u)
	}
	trial := *m
	trial.bot = &bot{Board: m.clone(), plan: m.plan, tasks: m.tasks, fields: m.fields}
	c := Combat{Targets: []hex.Hex{target}}
	m.complete(&c)
	m.expectFire(&c)
	const ample = 9 // the column of +6,8
	// Units already in contact must fight anyway. Others join only if that helps.
	unaided := c
	for _, original := range units {
		u := trial.Unit(original.ID)
		from := trial.approach(u, target)
		if from == hex.None || from != u.Hex && (trial.mayLeave(u) != nil || c.Attackers != nil && trial.resisted(c).column >= ample) {
			continue
		}
		if from != u.Hex {
			trial.move(trial.moveTo(u, from))
		} else if trial.Controls(u, target) {
			unaided.Attackers = lists.With(unaided.Attackers, u.ID)
		}
		c.Attackers = append(c.Attackers, u.ID)
	}
	if c.Attackers == nil {
		return
	}
	if promise := trial.bestPromise(c); promise <= 0 && (unaided.Attackers == nil || promise <= trial.bestPromise(unaided)) {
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

func (m *maneuver) onItsWay(u *Unit, h hex.Hex) bool {
	const detour = 4
	return h == u.Hex || !m.posted(u) && m.progress(u, h) >= -detour
}

// approach returns the best hex from which a unit could attack a target without
// coming up against another enemy as well, or hex.None.
func (m *maneuver) approach(u *Unit, target hex.Hex) hex.Hex {
	best, bestScore := hex.None, 0
	for _, h := range m.rules.Neighbors(target) {
		if _, ok := m.costTo(u, h); !ok || !m.onItsWay(u, h) {
			continue
		}
		there := Unit{Counter: u.Counter, Hex: h}
		if m.assaultBar(&there, target) != nil || h != u.Hex && m.entangled(h, target) {
			continue
		}
		score := 1000 + m.progress(u, h) + 4*m.Cover(h).Columns - m.exposure(u, h) - m.peril(u, h)
		if !m.friendControls(h) && !m.Holds(u.Side, h) {
			score += 10 // it closes a way of retreat
		}
		if score > bestScore {
			best, bestScore = h, score
		}
	}
	return best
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
