package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// vantages lists ground in the order in which it fires [25.0]. Ground that the rule omits has the
// place of what it is most like, and any other comes last with clear ground.
var vantages = [][]terrain.Kind{
	{kit.HeavyWoods}, {kit.Town, kit.Devastated, kit.Fortification, kit.BarLev}, {kit.Rough3}, {kit.LightWoods}, {kit.Rough1, kit.Trench}, {kit.Rough2},
}

// precedence places a unit within a round of final fire, lowest first: an ambush [27.12], and
// then with the option by height, by defilade and by ground.
func (b *Board) precedence(u *Unit) int {
	const highest = 20
	switch {
	case b.inAmbush(u):
		return 0
	case !b.Uses(kit.OptionAdvantage):
		return 1
	}
	u = b.body(u)
	place := 2 * (highest - b.level(u))
	if !u.Defilade && (!u.OnFoot() || !b.prone(u)) {
		place++
	}
	ground := slices.IndexFunc(vantages, func(kinds []terrain.Kind) bool { return slices.Contains(kinds, b.ground(u.Hex).Kind) })
	if ground < 0 || u.Flies() {
		ground = len(vantages)
	}
	return place*(len(vantages)+1) + ground
}
