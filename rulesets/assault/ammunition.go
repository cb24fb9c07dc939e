package assault

import (
	"fmt"
	"math"

	"github.com/umpire/umpire/rulesets/assault/kit"
)

// scarce is the largest load that is counted under the lesser option [23].
const scarce = 3

// counts reports whether a load of some size is counted in this game.
func (b *Board) counts(supply int) bool {
	return b.Uses(kit.OptionAmmunition) || b.Uses(kit.OptionScarceAmmunition) && supply <= scarce
}

// supplyLeft returns how many fires are left of a load [23.B].
func (b *Board) supplyLeft(supply, used int) int {
	if !b.counts(supply) {
		return math.MaxInt
	}
	return max(0, supply-used)
}

// shellsUsed returns the count of a gun's ammunition, which on the map its direct fire shares [23.A].
func (b *Board) shellsUsed(gun *kit.Battery) *int {
	if gun.Unit != nil {
		return &b.unit(gun.Unit.ID).Used[kit.Shells]
	}
	return &b.Guns[gun.Index].Used
}

func (b *Board) shellsLeft(gun *kit.Battery) int { return b.supplyLeft(gun.Supply, *b.shellsUsed(gun)) }

// loadWords lists what is left of those of a unit's rounds that are counted, once it has fired any or they are few.
func (b *Board) loadWords(u *Unit) (words []string) {
	for _, round := range u.Rounds {
		if used := u.Used[round.Pool]; b.counts(round.Supply) && round.Pool == round.Ammo && (used > 0 || round.Supply <= scarce) {
			words = append(words, fmt.Sprintf("%s %d", round.Ammo, b.supplyLeft(round.Supply, used)))
		}
	}
	return words
}
