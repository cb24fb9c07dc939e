package kit

import (
	"slices"

	"github.com/umpire/umpire/engine/component"
)

// The options of the standard rules.
const (
	OptionSilhouettes  = "silhouettes"
	OptionCoaxial      = "coaxial"
	OptionSpillover    = "spillover"
	OptionQuality      = "quality"
	OptionDevastation  = "devastation"
	OptionVehicleSmoke = "vehicle-smoke"
	OptionOpenMorale   = "open-morale"
)

// The options of the advanced rules. A rule that needs its own units or weather has none, and is
// played wherever a scenario has those.
const (
	OptionMines            = "mines"
	OptionRabfac           = "rabfac"
	OptionShortHalt        = "short-halt"
	OptionAmmunition       = "ammunition"
	OptionRiverCrossing    = "river-crossing"
	OptionAdvantage        = "advantage"
	OptionDirectionFinding = "direction-finding"
	OptionJamming          = "jamming"
	OptionInterception     = "interception"
	OptionObservatories    = "observatories"
	OptionAmbush           = "ambush"
	OptionCamouflage       = "camouflage"
	OptionFireAndMove      = "fire-and-move"
)

var (
	standardOptions = []string{OptionSilhouettes, OptionCoaxial, OptionSpillover, OptionQuality, OptionDevastation, OptionVehicleSmoke, OptionOpenMorale}
	advancedOptions = []string{
		OptionMines, OptionRabfac, OptionShortHalt, OptionAmmunition, OptionRiverCrossing, OptionAdvantage, OptionDirectionFinding,
		OptionJamming, OptionInterception, OptionObservatories, OptionAmbush, OptionCamouflage, OptionFireAndMove,
	}
)

// optionsOf lists the options that every scenario of some components offers.
func optionsOf(files component.Set) []string {
	if !isAdvanced(files) {
		return slices.Clone(standardOptions)
	}
	return slices.Concat(standardOptions, advancedOptions)
}

// Uses reports whether an option is on, by the players' choice or the scenario's.
func (k *Kit) Uses(option string) bool { return k.chosen[option] }

// InUse lists the options that are on.
func (k *Kit) InUse() []string {
	return slices.DeleteFunc(slices.Clone(k.Options), func(option string) bool { return !k.Uses(option) })
}

// readOptions turns on those that the players chose, and those of the row `uses`.
func (k *Kit) readOptions(chosen []string) error {
	k.chosen = map[string]bool{}
	for _, option := range chosen {
		k.chosen[option] = true
	}
	for _, row := range k.rows("uses") {
		if err := row.Want(2, "uses OPTION..."); err != nil {
			return err
		}
		for _, word := range row.Fields[1:] {
			i, err := row.OneOf(word, k.Options)
			if err != nil {
				return err
			}
			k.chosen[k.Options[i]] = true
		}
	}
	return nil
}
