package assault

import (
	"fmt"

	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// uncrowded is how many steps a hex holds before they weaken one another's defense [14.A].
const uncrowded = 2

// defenseIn returns the chart's value for a unit in some ground, or in its entrenchment [18].
func (b *Board) defenseIn(ground *kit.Ground, manner kit.Manner, u *Unit) int {
	if u.Entrenched {
		ground = b.Terrain[kit.Entrenchment]
	}
	return ground.Defense[manner][u.Class][raised(u.Cover)]
}

// defense returns a unit's against conventional direct fire [14.A].
func (b *Board) defense(u *Unit) int {
	listed := b.defenseIn(b.Ground(u.Hex), kit.Direct, u)
	crowd := steps(lists.Where(append(b.stack(u.Side, u.Hex), b.stack(u.Side.Enemy, u.Hex)...), (*Unit).isReal))
	return max(listed-max(0, crowd-uncrowded), (listed+1)/2)
}

// halfPoints returns the fire value of one step's attack, in halves. It is halved from a vehicle's
// hold [8.D], and for a suppressed AFV at close range [11.A.1].
func (b *Board) halfPoints(u *Unit, round *kit.Round, target *Unit) int {
	value := b.baseValue(u, round, target)
	if u.Rides != 0 || u.Suppressed && u.isAFV() && b.body(u).Hex.Distance(target.Hex) <= 1 {
		return value
	}
	return 2 * value
}

// consult resolves a fire value against a defense, and words the sums [14.C].
func (b *Board) consult(fire, defense int, roll func() int) (kit.Result, string) {
	column := b.Column(fire, defense)
	if column == nil {
		return kit.NoEffect, fmt.Sprintf("%d against %d: too weak for any effect", fire, defense)
	}
	die := roll()
	result := column.Results[die-1]
	return result, fmt.Sprintf("%d against %d, %s, die %d: %s", fire, defense, column, die, result)
}

// harmOf returns what a result does [11]. Conventional direct fire can only suppress an AFV [14].
func harmOf(result kit.Result, manner kit.Manner, target *Unit) harm {
	if manner == kit.Direct && target.isAFV() {
		result = min(result, kit.Suppress)
	}
	return harm{suppressed: result > kit.NoEffect, steps: raised(result == kit.Hit), eliminated: result == kit.Eliminate}
}

// tableChances returns how many faces of the die give each result to a fire value against a defense.
func (b *Board) tableChances(fire, defense int) (faces [kit.Eliminate + 1]int) {
	column := b.Column(fire, defense)
	if column == nil {
		faces[kit.NoEffect] = kit.Die
		return faces
	}
	for _, result := range column.Results {
		faces[result]++
	}
	return faces
}
