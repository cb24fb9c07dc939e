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
	u.Aloft, u.LastFired = u.Aloft || s.Roof, b.Turn
}

// attack is one step's part in a shot.
type attack struct {
	firer  *Unit
	round  *kit.Round
	target *Unit
}

// volley resolves some shots at once: none takes effect until all are rolled [12.D].
func (f *field) volley(shots []Shot) {
	var armor, conventional []attack
	for _, s := range shots {
		f.spend(s)
		for _, target := range f.units(s.Targets) {
			if a := (attack{f.unit(s.Firer), f.unit(s.Firer).Round(s.Ammo), target}); isAntiArmor(a.round, target) {
				armor = append(armor, a)
			} else {
				conventional = append(conventional, a)
			}
		}
	}
	var toll casualties
	for _, alike := range grouped(armor, func(a attack) attack { return a }) {
		a, from := alike[0], f.body(alike[0].firer).Hex
		head := fmt.Sprintf("%s fires %s at %s, range %d", orders.Capitalized(f.firerNames(alike)[0]), a.round.Ammo, a.target, from.Distance(a.target.Hex))
		toll.add(a.target, f.strike(a.firer.Side, head, []hex.Hex{from, a.target.Hex}, f.aim(a.firer, a.round, a.target), len(alike)))
	}
	for _, pooled := range grouped(conventional, func(a attack) *Unit { return a.target }) {
		toll.add(pooled[0].target, f.rake(pooled))
	}
	for _, a := range slices.Concat(armor, conventional) {
		if a.round.Ammo == kit.IS {
			f.layPhosphorus(a.target.Hex, f.body(a.firer).Hex)
		}
	}
	f.suffer(toll)
}

// rake resolves all the conventional fire on one target together [14.B].
func (f *field) rake(pooled []attack) harm {
	target, halves := pooled[0].target, 0
	var rounds []string
	var hexes []hex.Hex
	for _, a := range pooled {
		halves, rounds, hexes = halves+f.halfPoints(a.firer, a.round, target), once(rounds, a.round.Ammo.String()), once(hexes, f.body(a.firer).Hex)
	}
	result, sums := f.consult(halves/2, f.defense(target), f.roll)
	firers := f.firerNames(pooled)
	f.announce(engine.Fought, target.Side.Enemy, append(hexes, target.Hex), "%s %s %s at %s: %s",
		orders.Capitalized(orders.List(firers, "and")), verb(firers, "fire"), orders.List(rounds, "and"), target, sums)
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
