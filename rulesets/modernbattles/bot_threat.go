package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
)

// threat is what the enemy could do in his next turn.
type threat struct {
	// spare has, by hex, one more than the most MP that an enemy could have left on getting
	// there, or 0 if none could.
	spare []MP
	// guarded counts, by hex, the bot's units whose zones cover it.
	guarded []int8
	// troops and guns are the enemies that can attack, and air is his support.
	troops, guns []foe
	air          int
	// zones are those of his troops, and active says that he may use the Active table.
	zones  *sideTable
	active bool
	// blows has what he could bring against each hex that has been asked about.
	blows []blow
}

// foe is an enemy unit, and how far off it could strike.
type foe struct {
	hex             hex.Hex
	strength, reach int
}

// blow is the strength of an attack, and the number of units that could close in for it.
type blow struct {
	strength, units int16
	known           bool
}

// readThreat looks at the enemy afresh. Only the bot's units that are settled, or held by
// his zones, stand in his way, since the others may be about to leave.
func (m *maneuver) readThreat() {
	size := m.rules.Map.Size()
	m.threat = &threat{spare: make([]MP, size), guarded: make([]int8, size), blows: make([]blow, size)}
	if m.LastPlayerTurn() {
		return
	}
	b := m.clone()
	for u := range m.OnMap(m.Phasing) {
		if m.guard(u, +1); m.undecided(u) {
			b.put(b.Unit(u.ID), hex.None)
		}
	}
	var kinds []*Unit
	starts := map[*atlas][]hex.Start{}
	for enemy := range b.Enemies(b.Phasing) {
		if enemy.Attack == 0 || m.spared(enemy) || enemy.Type == Commando {
			continue
		}
		march := int(enemy.Movement / WholeMP)
		if b.holder(enemy, enemy.Hex) != nil {
			march = 0
		}
		if enemy.Type == Artillery {
			m.threat.guns = append(m.threat.guns, foe{enemy.Hex, enemy.Attack, enemy.Range + march})
			continue
		}
		m.threat.troops = append(m.threat.troops, foe{enemy.Hex, enemy.Attack, 1 + march*3/2})
		m.threat.active = m.threat.active || m.rules.Setup.Scenario.active[enemy.Side] != 0
		m.threat.air = max(m.threat.air, m.rules.exclusive.Support(b, enemy.Side)*m.rules.air.Strength)
		if m.threat.zones == nil {
			m.threat.zones = enemy.class.zones
		}
		// Units that pay the same for the ground share one search.
		a := m.rules.atlasOf(enemy.Counter)
		if starts[a] == nil {
			kinds = append(kinds, enemy)
		}
		starts[a] = append(starts[a], hex.Start{Hex: enemy.Hex})
	}
	for _, kind := range kinds {
		reach := b.search(kind, kind.Movement, starts[m.rules.atlasOf(kind.Counter)]...)
		for _, h := range reach.Hexes() {
			cost, _ := reach.Cost(h)
			spare := &m.threat.spare[m.rules.Map.Index(h)]
			*spare = max(*spare, 1+kind.Movement-MP(cost))
		}
	}
}

// guard counts a unit's zone in, or out.
func (t *bot) guard(u *Unit, by int8) {
	if t.threat == nil || u.Hex == hex.None {
		return
	}
	for side, i := range t.rules.Map.Around(u.Hex) {
		if i >= 0 && t.zoneReaches(u, hex.Direction(side)) {
			t.threat.guarded[i] += by
		}
	}
}

// blowOn estimates an attack on a hex: a few of the units that could get there, at
// their mean strength, with a few guns and some support.
func (t *bot) blowOn(h hex.Hex) blow {
	known := &t.threat.blows[t.rules.Map.Index(h)]
	if known.known {
		return *known
	}
	const mostTroops, mostGuns, mostAir = 5, 6, 3
	few := func(foes []foe, most int) (strength, n int) {
		for _, f := range foes {
			if f.hex.Distance(h) <= f.reach {
				strength, n = strength+f.strength, n+1
			}
		}
		return strength * min(n, most) / max(1, n), n
	}
	strength, units := few(t.threat.troops, mostTroops)
	if units > 0 && t.rules.exclusive.BarsArtillery(h) == nil {
		fire, _ := few(t.threat.guns, mostGuns)
		strength += fire + min(t.threat.air, mostAir)
	}
	*known = blow{int16(strength), int16(units), true}
	return *known
}

// danger is what a unit adds to its side's expected losses by ending the turn in a hex, summed
// over the faces of the die. It is below zero where the unit would save a weaker stack.
func (t *bot) danger(u *Unit, h hex.Hex) int {
	if t.threat == nil || h == hex.None {
		return 0
	}
	reached := false
	for _, i := range t.rules.Map.Around(h) {
		reached = reached || i >= 0 && t.threat.spare[i] > 0
	}
	if !reached {
		return 0
	}
	w := t.blowOn(h)
	if w.units == 0 {
		return 0
	}
	others, defense := 0, 0
	for friend := range t.In(h) {
		if friend.ID != u.ID && friend.Side == u.Side {
			others, defense = others+1, defense+friend.Defense
		}
	}
	trapped, cover := t.encircled(u, h, int(w.units)), []Shift{t.Cover(h)}
	// A stack counts by the square of its size, since it is the likelier target as well as the greater loss.
	danger := (others + 1) * (others + 1) * t.toll(int(w.strength)-defense-u.Defense, cover, trapped)
	if others > 0 {
		danger -= others * others * t.toll(int(w.strength)-defense, cover, trapped)
	}
	return danger
}

// toll is what an attack costs for each defender, on the table that is worse for them.
func (t *bot) toll(differential int, cover []Shift, trapped bool) (worst int) {
	for _, table := range []Table{Mobile, Active} {
		if table == Active && !t.threat.active {
			break
		}
		results, sum := t.rules.charts.tables[table], 0
		column := columnOf(results, differential, cover)
		for die := 1; die <= chart.DieSides; die++ {
			switch r := results.Result(column, die); {
			case r == Exchange:
				sum += max(0, t.plan.Loss-t.plan.Kill)
			case r == DefenderEliminated, trapped && r.DefenderRetreat() > 0:
				sum += t.plan.Loss
			}
		}
		worst = max(worst, sum)
	}
	return worst
}

// ring is the twelve hexes that lie two from another. Those at 2n-1, 2n and 2n+1 touch
// its neighbour on side n.
const ring = 2 * int(hex.Directions)

// encircled reports whether the enemy could close every retreat from a hex. He must go round
// outside the unit's zone, so friends whose zones join it keep its rear open. That is what
// makes a line.
func (t *bot) encircled(u *Unit, h hex.Hex, enemies int) bool {
	var exits [hex.Directions]bool
	ways := 0
	for side := range hex.Directions {
		if _, exits[side] = t.stepCost(u, h, side); exits[side] {
			ways++
		}
	}
	if ways > 3*enemies { // a unit closes its own hex and two more
		return false
	}
	grid, th := t.rules.Map.Grid, t.threat
	var outer [ring]hex.Hex
	var most, left [ring]MP
	var passable [ring]bool
	for n := range ring {
		there := h.Neighbor(hex.Direction(n / 2)).Neighbor(hex.Direction((n+1)/2) % hex.Directions)
		if outer[n] = there; !grid.Contains(there) {
			continue
		}
		i := grid.Index(there)
		guards := th.guarded[i]
		if u.Hex != hex.None && t.Controls(u, there) {
			guards--
		}
		if there == u.Hex || !t.Holds(u.Side, there) {
			most[n], passable[n] = th.spare[i], guards <= 0
		}
		if most[n] >= th.spare[grid.Index(h)] { // his way there does not lead past the unit
			left[n] = most[n]
		}
	}
	for _, way := range [...]int{1, ring - 1} {
		for step, n := 0, 0; step < ring+ring/2; step++ {
			next := (n + way) % ring
			if passable[n] {
				left[next] = max(left[next], min(most[next], left[n]-WholeMP))
			}
			n = next
		}
	}
	var inner [hex.Directions]bool
	for side, i := range grid.Around(h) {
		there := h.Neighbor(hex.Direction(side))
		if i < 0 || th.spare[i] == 0 || there != u.Hex && t.Holds(u.Side, there) {
			continue
		}
		inner[side] = t.HoldsEnemy(u.Side, there)
		for n := 2*side + ring - 1; n <= 2*side+ring+1; n++ {
			inner[side] = inner[side] || passable[n%ring] && left[n%ring] > WholeMP
		}
	}
	// Where the unit has no zone, he can slip along beside it.
	there := Unit{Counter: u.Counter, Hex: h}
	for _, way := range [...]hex.Direction{1, hex.Directions - 1} {
		for side := range hex.Directions {
			next := (side + way) % hex.Directions
			if beside := h.Neighbor(next); inner[side] && !inner[next] && !t.zoneReaches(&there, side) && grid.Contains(beside) {
				inner[next] = th.spare[grid.Index(beside)] > 0 && (beside == u.Hex || !t.Holds(u.Side, beside))
			}
		}
	}
	for side := range hex.Directions {
		exit := h.Neighbor(side)
		if !exits[side] || inner[side] {
			continue
		}
		closed := false
		for _, next := range [...]hex.Direction{(side + 1) % hex.Directions, (side + hex.Directions - 1) % hex.Directions} {
			closed = closed || inner[next] && t.wouldControl(h.Neighbor(next), exit)
		}
		for n := 2*int(side) + ring - 1; n <= 2*int(side)+ring+1; n++ {
			closed = closed || left[n%ring] > 0 && t.wouldControl(outer[n%ring], exit)
		}
		if !closed {
			return false
		}
	}
	return true
}

// wouldControl reports whether an enemy in one hex would have a zone in the next.
func (t *bot) wouldControl(from, to hex.Hex) bool {
	side, _ := from.Toward(to)
	return t.threat.zones != nil && t.threat.zones.at(t.rules.Map.Index(from), side) != barred
}

// copy returns a threat on which moves can be tried.
func (th *threat) copy() *threat {
	c := *th
	c.guarded = slices.Clone(th.guarded)
	return &c
}
