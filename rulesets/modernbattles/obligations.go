package modernbattles

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// MarkObligations notes, as the combat phase opens, which units must attack
// [7.12] and which must be attacked [7.11].
func (b *Board) MarkObligations() {
	for u := range b.OnMap(b.Phasing) {
		for _, h := range b.targetsOf(u) {
			for enemy := range b.In(h) {
				if b.obliges(u, enemy) {
					u.Status |= mustAttack
					enemy.Status |= mustBeAttacked
				}
			}
		}
	}
}

func (b *Board) obliges(u, enemy *Unit) bool {
	return b.rules.exclusive.Obliges(b, u, enemy, b.Controls(u, enemy.Hex) && b.Controls(enemy, u.Hex))
}

// free reports whether a unit can still be put into an adjacent attack.
func (b *Board) free(u *Unit) bool {
	spent := u.Is(hasAttacked) || u.Type == Artillery && (u.Is(displaced) || b.aimOf(u) != hex.None)
	return u.Side == b.Phasing && !spent
}

// targetsOf returns the adjacent hexes that a phasing unit could still attack.
func (b *Board) targetsOf(u *Unit) []hex.Hex {
	if u.Hex == hex.None || !b.free(u) {
		return nil
	}
	var targets []hex.Hex
	for side, i := range b.rules.Map.Around(u.Hex) {
		if h := u.Hex.Neighbor(hex.Direction(side)); i >= 0 && b.attackable(h) && b.assaultBar(u, h) == nil {
			targets = append(targets, h)
		}
	}
	return targets
}

// assailants returns the adjacent units that could still attack a hex.
func (b *Board) assailants(h hex.Hex) []*Unit {
	var units []*Unit
	for _, from := range b.rules.Neighbors(h) {
		for u := range b.In(from) {
			if b.free(u) && b.assaultBar(u, h) == nil {
				units = append(units, u)
			}
		}
	}
	return units
}

// owing returns the units that must still attack. An obligation lapses when
// events leave the unit with nothing to attack.
func (b *Board) owing() []*Unit {
	var units []*Unit
	for u := range b.OnMap(b.Phasing) {
		if u.Is(mustAttack) && b.targetsOf(u) != nil {
			units = append(units, u)
		}
	}
	return units
}

// owed reports whether a hex must still be attacked, and has no barrage
// announced that would do it.
func (b *Board) owed(h hex.Hex) bool {
	for u := range b.In(h) {
		if u.Is(mustBeAttacked) && !u.Is(wasAttacked) {
			return b.attackable(h) && !b.underBarrage(h)
		}
	}
	return false
}

// owedHexes returns the hexes that must still be attacked, and can be.
func (b *Board) owedHexes() []hex.Hex {
	var hexes []hex.Hex
	for u := range b.Enemies(b.Phasing) {
		if u.Is(mustBeAttacked) && !slices.Contains(hexes, u.Hex) && b.owed(u.Hex) && b.assailants(u.Hex) != nil {
			hexes = append(hexes, u.Hex)
		}
	}
	return hexes
}

// stranded returns the units that must attack, are not in a combat, and have no
// target outside it.
func (b *Board) stranded(c Combat) []*Unit {
	return slices.DeleteFunc(b.owing(), func(u *Unit) bool {
		elsewhere := slices.ContainsFunc(b.targetsOf(u), func(h hex.Hex) bool { return !slices.Contains(c.Targets, h) })
		return elsewhere || slices.Contains(c.Attackers, u.ID)
	})
}

// leavesObligationsPossible refuses an attack that would use up the last target
// of a unit that must attack, or the last attacker of a hex that must be
// attacked. So long as each keeps one, all can be met; see mandatoryAttack.
func (b *Board) leavesObligationsPossible(c Combat) error {
	if units := b.stranded(c); len(units) > 0 {
		u, rule := units[0], "7.12"
		if u.Type == Artillery {
			rule = "8.31"
		}
		return engine.Refuse(rule, "%s must attack, and this would leave it nothing to attack", u).
			Try("Include it in the attack on %s.", orders.ListHexes(b.targetsOf(u), "or"))
	}
	for _, h := range b.owedHexes() {
		near := b.assailants(h)
		spare := slices.ContainsFunc(near, func(u *Unit) bool {
			return !slices.Contains(c.Attackers, u.ID) && !slices.Contains(c.Guns, u.ID)
		})
		if !spare && !slices.Contains(c.Targets, h) {
			return engine.Refuse("7.21", "%s in %s must be attacked, and this would leave no unit to do it", roster.All(b.defenders(h)), h).
				Try("Keep %s for it, add %s to this attack, or put a barrage on it.", roster.Any(near), h)
		}
	}
	return nil
}

// mandatoryAttack returns an attack that meets some obligations and leaves the
// others possible, if any is unmet.
func (b *Board) mandatoryAttack() (Combat, bool) {
	var u *Unit
	var h hex.Hex
	owing := b.owing()
	switch hexes := b.owedHexes(); {
	case hexes != nil:
		h = hexes[0]
		near := b.assailants(h)
		u = near[max(0, slices.IndexFunc(near, func(u *Unit) bool { return u.Is(mustAttack) }))]
	case owing != nil:
		u = owing[0]
		h = b.targetsOf(u)[0]
	default:
		return Combat{}, false
	}
	// Units with no other target must join in, and so must hexes with no other
	// attacker. If there are both, the units take this hex and u keeps for those.
	c := Combat{Targets: []hex.Hex{h}}
	for _, other := range owing {
		if other != u && slices.Equal(b.targetsOf(other), c.Targets) {
			c.Attackers = append(c.Attackers, other.ID)
		}
	}
	left := slices.DeleteFunc(b.targetsOf(u), func(t hex.Hex) bool { return t == h || !b.owed(t) || len(b.assailants(t)) > 1 })
	if c.Attackers == nil || len(left) == 0 {
		c.Targets, c.Attackers = append(c.Targets, left...), append(c.Attackers, u.ID)
	}
	b.complete(&c)
	return c, true
}

// refuseDone lists the mandatory attacks that have not been made.
func (b *Board) refuseDone(next Combat) error {
	rule, duties := "7.12", []string(nil)
	if hexes := b.owedHexes(); hexes != nil {
		rule, duties = "7.11", append(duties, fmt.Sprintf("%s must be attacked", orders.ListHexes(hexes, "and")))
	}
	if units := b.owing(); units != nil {
		duties = append(duties, fmt.Sprintf("%s must attack", roster.All(units)))
	}
	return engine.Refuse(rule, "Your turn cannot end yet: %s", orders.List(duties, "and")).
		Try("Before `done`, write for instance `%s`.", b.attackOrder(next))
}

// attackOrder writes a combat as an order.
func (b *Board) attackOrder(c Combat) string {
	text := "attack " + hex.Join(c.Targets, " ")
	if units := b.units(slices.Concat(c.Attackers, c.Guns)); len(units) > 0 {
		text += " with " + roster.List(units)
	}
	if c.Support > 0 {
		text += " support "
		if b.rules.air.RolledAfterMovement {
			text += "up to "
		}
		text += strconv.Itoa(c.Support)
	}
	if c.Table != "" {
		text += " table " + string(c.Table)
	}
	return text
}
