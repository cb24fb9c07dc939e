package assault

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/sight"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

var queryVerbs = []orders.Verb{
	sight.Verb(", and what die spots a unit there. It goes by the ground and the smoke alone.", "sight 1508", "sight 1508 2209"),
	{
		Forms: []string{"odds UNIT [with UNIT]"}, Role: orders.Query,
		Help:     "Works out the shots that your units have at a face-up enemy, with their hit numbers and chances, whatever their formations are.",
		Examples: []string{"odds 1A4", "odds 2209 with A1"},
	},
	{
		Forms: []string{"reach UNIT"}, Role: orders.Query,
		Help:     "Lists every hex that one of your units, or a face-up enemy, could reach in one movement phase, in the formation that it has.",
		Examples: []string{"reach 2A1"},
	},
}

// Advise implements engine.Adviser.
func (r *rules) Advise(v engine.View, o orders.Order) (engine.Advice, error) {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if err := roster.VetWords("1.A", b.Map.Grid, o, nil); err != nil {
		return nil, err
	}
	switch hexes := o.Hexes(""); {
	case o.Verb == "sight" && len(hexes) == 1:
		return sight.Survey(b.Map.Grid, hexes[0], b.place(hexes[0]), func(h hex.Hex) bool { return b.sees(eye{Hex: hexes[0]}, h) }), nil
	case o.Verb == "sight":
		return b.adviseOnLine(hexes[0], hexes[1]), nil
	case side == nil:
		return nil, engine.Refuse("", "Only a player can ask that").Try("You can ask for `sight`.")
	case o.Verb == "odds":
		return b.clone().adviseOnOdds(side, o)
	}
	return ahead(v).adviseOnReach(side, o.Units("")[0])
}

func (b *Board) place(h hex.Hex) string {
	return fmt.Sprintf("%s (%s, height %d)", h, b.Ground(h).Kind, b.Map.Height(h))
}

func (b *Board) adviseOnLine(from, to hex.Hex) (a engine.Advice) {
	l, distance := b.line(eye{Hex: from}, to, false), from.Distance(to)
	words := fmt.Sprintf("The line from %s to %s, %s,", b.place(from), b.place(to), orders.Counted(distance, "hex"))
	switch {
	case distance > furthestSight(l):
		a.Say("%s is longer than the %d that can be seen at those heights [10.B.1].", words, furthestSight(l))
	case b.obstacle(l) != hex.None:
		a.Say("%s is blocked by %s [10.B.2].", words, b.place(b.obstacle(l)))
	case b.smokeOn(l, true) != hex.None:
		a.Say("%s is blocked by smoke in %s [20.B.1].", words, b.smokeOn(l, true))
	case b.smokeOn(l, false) != hex.None:
		a.Say("%s is blocked by smoke in %s, but for thermal sights [20.B.2].", words, b.smokeOn(l, false))
	default:
		a.Say("%s is clear, and up to %d can be seen at those heights.", words, furthestSight(l))
		a.Say("%s", b.spottingWords(to, distance))
		return a
	}
	if b.Ground(from).Roofs && b.sees(eye{Hex: from, Roof: true}, to) {
		a.Say("It is clear for a dismounted unit on the roofs.")
	}
	return a
}

func (b *Board) spottingWords(h hex.Hex, distance int) string {
	die := func(modifier int) string {
		if modifier == kit.Auto {
			return "any"
		}
		return fmt.Sprint(b.Spotting(distance) + modifier)
	}
	var parts []string
	for column, name := range []string{asPersonnel: "personnel", asWeapon: "a weapon", asVehicle: "a vehicle"} {
		cell := b.Ground(h).Concealment[column]
		parts = append(parts, fmt.Sprintf("%s on %s (in cover %s)", name, die(cell[0]), die(cell[1])))
	}
	return fmt.Sprintf("A die spots %s. Add %d if it moves, %d if it fires and %d as it declares a missile; for the spotter, %+d if recon, %+d if an OP and %+d if another AFV [10.D].",
		orders.List(parts, "and"), b.Spot.Moving, b.Spot.Firing, b.Spot.Missile, b.Spot.Recon, b.Spot.OP, b.Spot.Armored)
}

func (b *Board) adviseOnOdds(side *kit.Side, o orders.Order) (a engine.Advice, err error) {
	targets, err := b.targets(side, o.Units("")[0])
	firers := slices.Collect(b.army(side))
	if words := o.Units("with"); words != nil && err == nil {
		firers, err = b.named(side, words[0])
	}
	if err != nil {
		return nil, err
	}
	if firers = lists.Where(firers, b.inPlay); firers == nil {
		return nil, engine.Refuse("12.A", "None of those units is on the map").Try("Name one that is.")
	}
	// It is asked of the next fire phase, unless this is one.
	for u := range b.army(side) {
		u.Fires, u.Ran = [kit.Ammos]int{}, b.Phase.isFire() && u.Ran || b.Phase.isFirstMove() && u.Moved
	}
	b.Declared = false
	for _, target := range targets {
		a.Say("%s in %s, %s. %s", target, target.Hex, target.words(), typeWords(target.Type))
		before := len(a)
		for _, u := range firers {
			b.adviseOnShots(&a, u, target, o.Has("with"))
		}
		if len(a) == before {
			a.Say("None of your units has a shot that could harm it.")
		}
		if slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == target.Hex }) {
			a.Say("The face-down counters in its hex are not counted, and may make it an easier target.")
		}
	}
	return a, nil
}

// adviseOnShots gives the chances of each round of a unit that could harm a target. If the unit
// was named, it says too why there is none.
func (b *Board) adviseOnShots(a *engine.Advice, u, target *Unit, named bool) {
	rounds := lists.Where(u.Rounds, func(round *kit.Round) bool { return !target.isAFV() || isAntiArmor(round, target) })
	before := len(*a)
	for _, round := range rounds {
		if why, _ := b.lineOfFire(u, round, target, true); why == unhindered {
			a.Say("%s, %s.", u, b.oddsWords(slices.Repeat([]attack{{u, round, target}}, u.Strength*b.firesLeft(u, round))))
		}
	}
	if err := b.mayFire(u, inFirePhase); len(*a) > before && err != nil {
		a.Say("But %s", reasonOf(err))
	} else if len(*a) == before && named {
		a.Say("%s", reasonOf(b.whyNoShot(u, rounds, []*Unit{target}, true)))
	}
}

// oddsWords gives the sums and chances of some attacks that are resolved together.
func (b *Board) oddsWords(attacks []attack) string {
	a, count := attacks[0], orders.Counted(len(attacks), "attack")
	if !isAntiArmor(a.round, a.target) {
		fire, rounds := b.fireValue(attacks)
		faces := b.tableChances(fire, b.defense(a.target))
		words := fmt.Sprintf("%s of %s: %d against %d, %d%% for any result", count, rounds, fire, b.defense(a.target), 10*(kit.Die-faces[kit.NoEffect]))
		if a.target.isAFV() {
			return words + ", which only suppresses"
		}
		return fmt.Sprintf("%s and %d%% for a loss", words, 10*(faces[kit.Hit]+faces[kit.Eliminate]))
	}
	head, aim := fmt.Sprintf("%s of %s at range %d", count, a.round.Ammo, b.body(a.firer).Hex.Distance(a.target.Hex)), b.aim(a.firer, a.round, a.target)
	one, _ := aim.prospects()
	if a.round.Ammo == kit.IS {
		return fmt.Sprintf("%s: %d to hit, each %d%% to eliminate", head, aim.hit, one/10)
	}
	return fmt.Sprintf("%s: %d to hit, %s, each %d%% for a loss", head, aim.hit, aim.armorWords(), one/10)
}

func (b *Board) adviseOnReach(side *kit.Side, word string) (a engine.Advice, err error) {
	u, err := b.namedOne(side, word)
	if enemies, _ := b.targets(side, word); err != nil && enemies != nil {
		u, err = enemies[0], nil
	} else if err != nil && b.ownerOf(word) == side.Enemy {
		_, err = b.targets(side, word)
	}
	if err != nil {
		return nil, err
	}
	if u.Side != b.phasing() || !b.Phase.isMove() || b.Turn == 0 {
		// It is asked of the unit's next phase.
		b.Turn, b.Phase, b.Wrecks = max(1, b.Turn), []Phase{SovietFirstMove, USFirstMove}[u.Side.Index], nil
		b.refresh()
	}
	if err := cmp.Or(present(u), b.mayMove(u)); err != nil {
		return nil, err
	}
	c := b.convoyOf([]*Unit{u})
	found := c.search(nil, c.budget(), nil)
	ends := lists.Where(found.Hexes(), func(h hex.Hex) bool { return h != u.Hex })
	switch {
	case ends == nil:
		a.Say("%s can reach no other hex.", u)
	case u.onFoot():
		a.Say("%s can reach %s.", u, orders.ListHexes(slices.Sorted(slices.Values(ends)), "or"))
	default:
		a.Say("%s has %s MP, in %s formation.", u, u.Allowance, formationWord(u.Combat))
		for _, alike := range grouped(ends, func(h hex.Hex) int { cost, _ := found.Cost(h); return cost }) {
			cost, _ := found.Cost(alike[0])
			a.Say("For %s MP: %s", chart.MP(cost), hex.Runs(alike))
		}
	}
	return a, nil
}
