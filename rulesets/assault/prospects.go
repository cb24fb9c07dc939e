package assault

import (
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// whole is a whole unit's worth, or certainty, in the thousandths in which shots are weighed.
const whole = 1000

// expect counts one attack against its target.
func (g *gunnery) expect(u *Unit, round *kit.Round, target *Unit) {
	if isAntiArmor(round, target) {
		g.struck[target.ID] += (whole - g.struck[target.ID]) * g.armorShare(u, round, target) / whole
	} else {
		g.pooled[target.ID] += g.halfPoints(u, round, target)
	}
}

// survival returns how much of a target should outlast the shots so far.
func (g *gunnery) survival(target *Unit) int {
	return (whole - g.struck[target.ID]) * (whole - g.tableShare(g.pooled[target.ID], target)) / whole
}

// armorShare returns how much of an AFV one attack should take.
func (b *Board) armorShare(u *Unit, round *kit.Round, target *Unit) int {
	one, two := b.aim(u, round, target).prospects()
	if target.Strength == 1 {
		return one
	}
	return (one + two) / 2
}

// tableShare returns how much of a target some half points of conventional fire should take, with
// a suppression for a part. It rises evenly between columns, so that a little fire counts for a little.
func (b *Board) tableShare(halves int, target *Unit) int {
	shares := [kit.Eliminate + 1]int{kit.Suppress: 250, kit.Hit: whole - 400*(target.Strength-1), kit.Eliminate: whole}
	if target.isAFV() {
		shares = [...]int{0, 60, 60, 60}
	}
	if target.Suppressed {
		shares[kit.Suppress] = 0
	}
	defense, lowFire, lowShare := b.defense(target), 0, 0
	for _, column := range b.Columns {
		fire, share := 2*defense*column.Fire/column.Defense, 0
		for _, result := range column.Results {
			share += shares[result] / kit.Die
		}
		if halves < fire {
			return lowShare + (share-lowShare)*(halves-lowFire)/(fire-lowFire)
		}
		lowFire, lowShare = fire, share
	}
	return lowShare
}

// worth returns what a round should take from a target in victory points, if it has all of the unit's rate.
func (g *gunnery) worth(u *Unit, round *kit.Round, target *Unit) int {
	share := 0
	if isAntiArmor(round, target) {
		share = g.armorShare(u, round, target) * g.survival(target) / whole
	} else {
		before := g.pooled[target.ID]
		share = (g.tableShare(before+g.halfPoints(u, round, target), target) - g.tableShare(before, target)) * (whole - g.struck[target.ID]) / whole
	}
	return share * target.Worth * target.Strength * g.firesLeft(u, round)
}

// percent returns the chance that one fire takes a step from an AFV, or that all the conventional
// fire that a unit has left, with that already aimed, has any result on another target.
func (g *gunnery) percent(u *Unit, round *kit.Round, target *Unit) int {
	switch {
	case isAntiArmor(round, target):
		one, _ := g.aim(u, round, target).prospects()
		if u.Strength > 1 {
			one += one * (whole - one) / whole
		}
		return one / 10
	case target.isAFV():
		return 0
	}
	return g.tablePercent(g.pooled[target.ID]+g.weight(u, round, target), target)
}

// weight returns the half points of all the fire that a unit has left with a conventional round.
func (b *Board) weight(u *Unit, round *kit.Round, target *Unit) int {
	return b.halfPoints(u, round, target) * u.Strength * b.firesLeft(u, round)
}

// tablePercent returns the chance that some half points of conventional fire have any result.
func (b *Board) tablePercent(halves int, target *Unit) int {
	return 100 - 10*b.tableChances(halves/2, b.defense(target))[kit.NoEffect]
}
