package mechwar

import (
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// throws is how many ways a shot's three dice can fall.
const throws = 6 * 6 * 6

// chance counts the throws in which a shot does each thing, and what it takes in all of them.
type chance struct {
	// tells is a loss, or to infantry any result.
	tells, suppresses, pins uint8
	losses                  uint16
}

func (c chance) percent() int { return (100*int(c.tells) + throws/2) / throws }

// worth ranks shots, by the victory points that they should take and a little for suppression.
func (c chance) worth(target *Unit) int {
	const lossToSuppression = 4
	losses, suppresses := int(c.losses), int(c.suppresses)
	if target.Suppressed {
		losses, suppresses = losses+int(c.pins), 0
	}
	return lossToSuppression*min(losses, int(c.tells)*target.Strength)*max(1, target.Points) + suppresses
}

// widestModifier is one beyond which no loss table changes.
const widestModifier = 16

// oddsChart has the chance of every shot: by table, column, target and modifier.
type oddsChart [2][len(kit.ColumnLetters)][onFoot + 1][2*widestModifier + 1]chance

func chartOdds(charts *kit.Charts) *oddsChart {
	o := &oddsChart{}
	for i, table := range []kit.Table{charts.Automatic, charts.Hits} {
		for column := range table.Row(0) {
			for target := range onFoot + 1 {
				for m := range o[i][column][target] {
					o[i][column][target][m] = countThrows(charts, table, column, target, m-widestModifier, i == 1)
				}
			}
		}
	}
	return o
}

func countThrows(charts *kit.Charts, table kit.Table, column int, target build, modifier int, armorPiercing bool) (c chance) {
	for sum := 2; sum <= 12; sum++ {
		ways, result := uint8(min(sum-1, 13-sum)), table.At(sum, column)
		for die := 1; die <= 6; die++ {
			h := resolve(charts, result, die+modifier, target, armorPiercing)
			c.losses += uint16(h.lost) * uint16(ways)
			if h.lost > 0 || h.suppressed && target == onFoot {
				c.tells += ways
			}
			if h.suppressed {
				c.suppresses += ways
			}
			if h.pinned {
				c.pins += ways
			}
		}
	}
	return c
}

func (b *Board) chanceOf(a attack, target *Unit, modifier int) chance {
	if target.Flies() {
		return b.chanceAloft(a.salvo, target)
	}
	table := 0
	if a.armorPiercing {
		table = 1
	}
	return b.rules.odds()[table][a.column][target.build()][widestModifier+max(-widestModifier, min(widestModifier, modifier))]
}
