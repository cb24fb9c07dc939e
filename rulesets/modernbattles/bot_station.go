package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// fear is the part of a hex's danger, in hundredths, that a unit sets against its progress.
// It is well under the whole, since the enemy cannot strike everywhere.
type fear int

const (
	bold    fear = 12
	prudent fear = 33
)

// station returns where a unit that is not attacking should end its move: near
// its goal, in cover, out of the enemy's zones, and where he cannot surround it.
func (m *maneuver) station(u *Unit, f fear) hex.Hex {
	if m.tasks[u.ID] == nil && u.Hex != hex.None && m.peril(u, u.Hex) == 0 && m.danger(u, u.Hex) <= 0 {
		return u.Hex
	}
	// Danger is costly to judge. So the hex that promises most is judged first, and then
	// only those that could beat it.
	sites, first := m.sites[:0], 0
	for i, h := range m.reachOf(u).Hexes() {
		if sites = append(sites, site{h, m.appeal(u, h)}); sites[i].score > sites[first].score {
			first = i
		}
	}
	m.sites = sites
	best := site{u.Hex, -4 * far}
	judge := func(s site) {
		// Only by joining friends can a unit lessen the danger.
		if s.score <= best.score && !m.Holds(u.Side, s.hex) || !m.HasRoom(u, s.hex) || m.Controller(s.hex, u.Side) != nil {
			return
		}
		if s.score -= m.danger(u, s.hex) * int(f) / 100; s.score > best.score {
			best = s
		}
	}
	if len(sites) > 0 {
		judge(sites[first])
		judge(sites[0])
	}
	for _, s := range slices.Backward(sites) {
		judge(s)
	}
	return best.hex
}

// site is a hex, and how well it would suit a unit.
type site struct {
	hex   hex.Hex
	score int
}

// appeal rates a hex as a unit's station, danger aside.
func (m *maneuver) appeal(u *Unit, h hex.Hex) int {
	score := 2*m.progress(u, h) - m.peril(u, h) + m.Cover(h).Columns
	if g := m.tasks[u.ID]; u.Type == Artillery {
		score += m.gunSite(u, h)
	} else if g != nil && h == g.Hex {
		score += 10 + g.Worth
	}
	if h == u.Hex {
		score++
	}
	return score
}

// formLine moves units up together. One by one, none would go first, since it is safe only
// between friends. So all are tried in forward hexes, and those that could still be
// surrounded there choose again. A unit whose hex is not vacated is left undecided.
func (m *maneuver) formLine(units []*Unit) {
	trial := m.rehearsal(units)
	line := trial.units(idsOf(units))
	trial.place(line, bold)
	trial.readThreat()
	exposed := slices.DeleteFunc(slices.Clone(line), func(u *Unit) bool { return trial.danger(u, u.Hex) <= 0 })
	if len(exposed) > 0 {
		for _, u := range exposed {
			trial.settled[u.ID] = false
		}
		trial.readThreat()
		trial.place(exposed, prudent)
	}
	for moved := true; moved; {
		moved = false
		for i, u := range units {
			moved = m.undecided(u) && line[i].Hex != hex.None && m.send(u, line[i].Hex) || moved
		}
	}
	m.readThreat()
}

// place sets units in their stations, without orders.
func (m *maneuver) place(units []*Unit, f fear) {
	for _, u := range units {
		h := m.station(u, f)
		m.guard(u, -1)
		m.put(u, h)
		m.guard(u, +1)
		m.settled[u.ID] = true
	}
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
