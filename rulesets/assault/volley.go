package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Shot is one fire of one unit. It has a target for each of the unit's steps [12.E].
type Shot struct {
	Firer   kit.UnitID   `json:"firer"`
	Ammo    kit.Ammo     `json:"ammo"`
	Targets []kit.UnitID `json:"targets"`
	Roof    bool         `json:"roof,omitzero"`
}

// spend notes a shot against its firer's rate and supply [23.A].
func (b *Board) spend(s Shot) {
	u := b.unit(s.Firer)
	u.Fires[s.Ammo]++
	u.Used[u.Round(s.Ammo).Pool]++
	b.expose(s)
}

// expose notes what the enemy may see of a shot: that its unit has fired, and whether from the roofs [12.B.2].
func (b *Board) expose(s Shot) {
	u := b.unit(s.Firer)
	u.Aloft, u.LastFired = u.Aloft || s.Roof, b.Turn
}

// attack is one step's part in a shot.
type attack struct {
	firer  *Unit
	round  *kit.Round
	target *Unit
}

// attacksOf sorts the attacks of some shots as they are resolved: those on armor by which are all
// alike, and the conventional ones by their target [14.B].
func (b *Board) attacksOf(shots []Shot) (onArmor, pools [][]attack) {
	var armor, conventional []attack
	for _, s := range shots {
		for _, target := range b.units(s.Targets) {
			if a := (attack{b.unit(s.Firer), b.unit(s.Firer).Round(s.Ammo), target}); isAntiArmor(a.round, target) {
				armor = append(armor, a)
			} else {
				conventional = append(conventional, a)
			}
		}
	}
	return grouped(armor, func(a attack) attack { return a }), grouped(conventional, func(a attack) *Unit { return a.target })
}

// volley resolves some shots at once: none takes effect until all are rolled [12.D].
func (f *field) volley(shots []Shot) {
	for _, s := range shots {
		f.spend(s)
	}
	f.nameHiddenFirers(shots)
	var toll casualties
	onArmor, pools := f.attacksOf(shots)
	for _, alike := range onArmor {
		a, from := alike[0], f.body(alike[0].firer).Hex
		head := fmt.Sprintf("%s fires %s at %s, range %d", orders.Capitalized(f.firerNames(alike)[0]), a.round.Ammo, a.target, from.Distance(a.target.Hex))
		toll.add(a.target, f.strike(a.firer.Side, head, once([]hex.Hex{a.target.Hex}, from), f.aim(a.firer, a.round, a.target), len(alike)))
	}
	for _, pooled := range pools {
		toll.add(pooled[0].target, f.rake(pooled))
	}
	for _, a := range slices.Concat(append(onArmor, pools...)...) {
		if a.round.Ammo == kit.IS {
			f.layPhosphorus(a.target.Hex, f.body(a.firer).Hex)
		}
	}
	f.suffer(toll)
}

// nameHiddenFirers tells each side which of its units the open account will know only by their hexes.
func (f *field) nameHiddenFirers(shots []Shot) {
	for _, side := range f.inPlayOrder() {
		var names []string
		for _, s := range shots {
			if u := f.unit(s.Firer); u.Side == side && !f.body(u).Up {
				names = once(names, u.Name+" in "+f.body(u).Hex.String())
			}
		}
		if names != nil {
			f.confide(side, "Firing face down: %s.", orders.List(names, "and"))
		}
	}
}

// fireValue adds up the conventional attacks on one target, and names their rounds [14.B].
func (b *Board) fireValue(pooled []attack) (value int, rounds string) {
	var names []string
	for _, a := range pooled {
		value, names = value+b.halfPoints(a.firer, a.round, a.target), once(names, a.round.Ammo.String())
	}
	return value / 2, orders.List(names, "and")
}

// rake resolves all the conventional fire on one target together.
func (f *field) rake(pooled []attack) harm {
	target := pooled[0].target
	hexes := []hex.Hex{target.Hex}
	for _, a := range pooled {
		hexes = once(hexes, f.body(a.firer).Hex)
	}
	value, rounds := f.fireValue(pooled)
	result, sums := f.consult(value, f.defense(target), f.roll)
	firers := f.firerNames(pooled)
	f.announce(engine.Fought, target.Side.Enemy, hexes, "%s %s %s at %s: %s",
		orders.Capitalized(orders.List(firers, "and")), verb(firers, "fire"), rounds, target, sums)
	return harmOf(result, kit.Direct, target)
}

// firerNames names those who make some attacks. To fire does not turn a unit up, so one that is
// face down goes by its hex [10.A].
func (f *field) firerNames(attacks []attack) (names []string) {
	for _, a := range attacks {
		if body := f.body(a.firer); body.Up {
			f.disclose(a.firer)
			names = once(names, a.firer.Name)
		} else {
			names = once(names, "a unit in "+body.Hex.String())
		}
	}
	return names
}
