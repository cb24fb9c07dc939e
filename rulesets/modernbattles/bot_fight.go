package modernbattles

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// fight writes the bot's combat phase.
func (t *bot) fight() {
	combats := t.pairOff()
	if !t.Firing {
		// Fire goes first to the attacks that stand a chance with it, and then
		// again, when the hopeless ones have been dropped.
		combats = t.worthMaking(t.withFire(combats), t.table())
		combats = t.withFire(t.withBarrages(combats))
		t.chooseTable(combats)
	}
	for _, c := range t.worthMaking(combats, t.table()) {
		if t.attack(c) {
			t.writeAdvances(c)
		}
	}
}

// attack orders a combat, without its fire if the game forbids that. It reports whether
// anything was left to order.
func (t *bot) attack(c Combat) bool {
	if t.rules.exclusive.VetAttack(t.Board, c) != nil {
		c.Guns, c.Support = nil, 0
	}
	if c.Attackers == nil && c.Guns == nil && c.Support == 0 || t.rules.exclusive.VetAttack(t.Board, c) != nil {
		return false
	}
	t.write("%s", t.attackOrder(c))
	return true
}

// mayShell reports whether a gun can join a combat from afar.
func (t *bot) mayShell(gun *Unit, c Combat) bool {
	_, near := inRange(gun, c.Targets)
	return near && !t.adjoinsAny(gun, c.Targets) && t.mayBarrage(gun, c.Targets) == nil
}

// pairOff puts every unit that can attack into one combat, so that all
// obligations are met. The combats have no fire yet, unless it is announced.
func (t *bot) pairOff() []Combat {
	var hexes []hex.Hex
	for u := range t.OnMap(t.Phasing) {
		for _, h := range t.targetsOf(u) {
			if !slices.Contains(hexes, h) {
				hexes = append(hexes, h)
			}
		}
	}
	slices.SortStableFunc(hexes, func(x, y hex.Hex) int { return t.prize(y) - t.prize(x) })
	return t.pairAgainst(hexes, func(u *Unit) bool { return u.Is(mustAttack) || u.Attack > 0 && u.Type != Artillery })
}

// pairAgainst attacks some hexes in turn with the units that join in, and then adds
// whatever attacks are still mandatory.
func (t *bot) pairAgainst(hexes []hex.Hex, joins func(*Unit) bool) []Combat {
	b := t.clone()
	var combats []Combat
	for _, h := range hexes {
		c := Combat{Targets: []hex.Hex{h}}
		for _, u := range b.assailants(h) {
			if joins(u) {
				c.Attackers = append(c.Attackers, u.ID)
			}
		}
		// Leave behind, weakest first, those that another hex cannot do without.
		slices.SortStableFunc(c.Attackers, func(x, y UnitID) int { return b.Unit(x).Attack - b.Unit(y).Attack })
		for _, id := range c.Attackers {
			needed := slices.ContainsFunc(b.targetsOf(b.Unit(id)), func(other hex.Hex) bool {
				return other != h && b.owed(other) && !slices.ContainsFunc(b.assailants(other), func(u *Unit) bool { return !slices.Contains(c.Attackers, u.ID) })
			})
			if needed {
				c.Attackers = lists.Without(c.Attackers, id)
			}
		}
		if b.complete(&c); len(c.Attackers) > 0 && b.vetCombat(c) == nil {
			combats = append(combats, c)
			b.commit(c)
		}
	}
	for c, owed := b.mandatoryAttack(); owed; c, owed = b.mandatoryAttack() {
		combats = append(combats, c)
		b.commit(c)
	}
	return combats
}

// withBarrages adds an empty attack on each enemy hex that no combat covers, for
// fire that has nothing better to do.
func (t *bot) withBarrages(combats []Combat) []Combat {
	for enemy := range t.Enemies(t.Phasing) {
		if !t.spared(enemy) && !slices.ContainsFunc(combats, func(c Combat) bool { return slices.Contains(c.Targets, enemy.Hex) }) {
			c := Combat{Targets: []hex.Hex{enemy.Hex}}
			t.complete(&c)
			if t.cornered(c) > 0 || t.prize(enemy.Hex) > 2 {
				combats = append(combats, c)
			}
		}
	}
	return combats
}

// withFire shares out all the guns and support afresh, each to where it does most.
func (t *bot) withFire(combats []Combat) []Combat {
	type front struct {
		odds   odds
		stakes stakes
	}
	combats = slices.Clone(combats)
	fronts := make([]front, len(combats))
	var busy []UnitID
	for i := range combats {
		c := &combats[i]
		c.Guns, c.Support = nil, 0
		fronts[i], busy = front{t.resisted(*c), t.stakes(*c)}, append(busy, c.Attackers...)
	}
	// best finds the combat that gains most from some strength. It looks beyond
	// that strength too, since it may take several guns to gain a column.
	best := func(strength int, able func(Combat) bool) (int, bool) {
		chosen, most := 0, 0
		for i, f := range fronts {
			worth := func(more int) int {
				f.odds.column = columnOf(f.odds.results, f.odds.differential()+more, f.odds.shifts)
				return f.stakes.sum(f.odds)
			}
			if gain := 2*worth(strength) + worth(strength+5) - 3*worth(0); gain > most && able(combats[i]) {
				chosen, most = i, gain
			}
		}
		if most > 0 {
			fronts[chosen].odds.attack += strength
		}
		return chosen, most > 0
	}
	for gun := range t.OnMap(t.Phasing) {
		if gun.Type != Artillery || !t.free(gun) || slices.Contains(busy, gun.ID) {
			continue
		}
		if i, ok := best(gun.Attack, func(c Combat) bool { return t.mayShell(gun, c) }); ok {
			combats[i].Guns = append(combats[i].Guns, gun.ID)
		}
	}
	for range t.supportLeft(t.Phasing) {
		if i, ok := best(t.rules.air.Strength, func(c Combat) bool { return c.Support < t.mostSupport(t.Phasing, c.Targets) }); ok {
			combats[i].Support++
		}
	}
	return combats
}

// worthMaking drops the voluntary attacks that promise nothing.
func (t *bot) worthMaking(combats []Combat, table Table) []Combat {
	return slices.DeleteFunc(slices.Clone(combats), func(c Combat) bool { return !t.compulsory(c) && t.promise(c, cmp.Or(c.Table, table)) <= 0 })
}

func (t *bot) chooseTable(combats []Combat) {
	if t.mayUse(Active) != nil || t.mayUse(Mobile) != nil {
		return
	}
	if t.rules.exclusive.TableForEachAttack() {
		for i, c := range combats {
			if t.promise(c, Active) > t.promise(c, Mobile) {
				combats[i].Table = Active
			}
		}
		return
	}
	total := map[Table]int{}
	for _, table := range []Table{Mobile, Active} {
		for _, c := range t.worthMaking(combats, table) {
			total[table] += t.promise(c, table)
		}
	}
	if total[Active] > total[Mobile] {
		t.Table = Active
		t.write("table active")
	}
}

// writeAdvances sends forward those whom the hex brings nearer to their goals, if they are
// no less safe there. One unit takes its own goal whatever the danger.
func (t *bot) writeAdvances(c Combat) {
	h := c.Targets[0]
	isGoal := slices.ContainsFunc(t.plan.Goals, func(g Goal) bool { return g.Hex == h && g.Turns == 0 })
	taken := false
	for _, u := range t.units(c.Attackers) {
		if u.Type == Artillery || t.posted(u) {
			continue
		}
		g, danger := t.tasks[u.ID], t.danger(u, h)
		switch safe := danger <= max(0, t.danger(u, u.Hex)); {
		case isGoal && (safe || !taken && g != nil && g.Hex == h):
			t.write("advance %s", u)
			taken = true
		case !safe || t.progress(u, h) <= 0:
		case danger > 0:
			t.write("advance %s", u)
		default:
			t.write("advance %s toward %s", u, g.Hex)
		}
	}
}
