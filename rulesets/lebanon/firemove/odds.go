package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/terrain"
)

// Odds are the sums of a combat [8.2.1]. A face-down marker counts at its mean.
type Odds struct {
	// Attack and Defense are the units' strengths, and the two Fires the markers'.
	Attack, AttackFire, Defense, DefenseFire int
	Fortified, Guessed                       bool
	// Cover is the ground that does the defender most good, and Shift how much.
	Cover         terrain.Kind
	Shift, Column int

	heading string
}

// Differential returns the attacker's total less the defender's.
func (o Odds) Differential() int { return o.Attack + o.AttackFire - o.Defense - o.DefenseFire }

// Odds works out a combat's column.
func (b *Board) Odds(c *Combat) Odds {
	o := Odds{Fortified: !c.Site && b.rules.exclusive.Fortified(c.Target)}
	for _, id := range c.Attackers {
		o.Attack += b.Unit(id).face().Attack
	}
	if c.Site {
		o.Defense = b.rules.exclusive.Site(b, b.Phasing, c.Target).Defense
	} else if o.Defense = b.Defender(c).face().Defense; o.Fortified {
		o.Defense *= 2 // [8.2.3]
	}
	for _, chit := range c.Chits {
		o.Guessed = o.Guessed || chit.Marker == FaceDown
		switch value := b.Worth(chit); {
		case b.rules.Nations[chit.Nation].Side != b.Phasing:
			o.DefenseFire += value
		case o.Fortified:
			o.AttackFire += value / 2
		default:
			o.AttackFire += value
		}
	}
	o.Cover = b.rules.Map.Kind(c.Target)
	if water := b.waterCrossed(c); b.rules.Ground[water].Shift > b.rules.Ground[o.Cover].Shift {
		o.Cover = water
	}
	o.Shift = b.rules.Ground[o.Cover].Shift
	o.Column = b.rules.Table.Shift(b.rules.Table.Column(o.Differential()), o.Shift)
	o.heading = b.rules.Table.Heading(o.Column)
	return o
}

// waterCrossed returns the hexside that shelters a defender, or "". It takes every
// attacker to come over water, and one bridge serves them all [8.2.2]. A bombardment
// has no attackers, and so no hexside [8.1.4].
func (b *Board) waterCrossed(c *Combat) (least terrain.Kind) {
	for _, id := range c.Attackers {
		side, touches := c.Target.Toward(b.Unit(id).Hex)
		if !touches {
			return ""
		}
		water := b.rules.water(c.Target, side)
		if water == "" {
			return ""
		}
		if least == "" || water == chart.Bridge || least == chart.River {
			least = water
		}
	}
	return least
}

// String gives the sums: "12 against 9 (8+4 against 3+6), column +2,3".
func (o Odds) String() string {
	text := fmt.Sprintf("%d against %d", o.Attack+o.AttackFire, o.Defense+o.DefenseFire)
	if o.Attack > 0 && o.AttackFire > 0 || o.DefenseFire > 0 {
		text += fmt.Sprintf(" (%d+%d against %d+%d)", o.Attack, o.AttackFire, o.Defense, o.DefenseFire)
	}
	if o.Guessed {
		text = "about " + text
	}
	if o.Fortified {
		text += ", fortified [8.2.3]"
	}
	if o.Shift > 0 {
		text += fmt.Sprintf(", %+d shifted %d left for %s", o.Differential(), o.Shift, o.Cover)
	}
	return text + ", column " + o.heading
}

// outcomes lists what a combat would come to, from a die of 1 to a die of 6.
func (b *Board) outcomes(c *Combat) string {
	var cells, rules []string
	column := b.Odds(c).Column
	for die := 1; die <= chart.DieSides; die++ {
		effect, rule := b.effect(c, b.rules.Table.Result(column, die))
		if cells = append(cells, string(effect)); rule != "" && !slices.Contains(rules, "["+rule+"]") {
			rules = append(rules, "["+rule+"]")
		}
	}
	return strings.Join(append(cells, rules...), " ")
}
