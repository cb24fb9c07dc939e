package modernbattles

import (
	"fmt"

	"github.com/umpire/umpire/engine/hex"
)

// odds is the arithmetic of one combat [7.0].
type odds struct {
	attack, defense int
	shift           int
	cover           string // the terrain that gives the shift
	table           Table
	results         *resultsTable
	column          int
}

func (b *Board) odds(c Combat) odds {
	o := odds{table: b.table(), attack: c.Support * b.rules.air.Strength, defense: b.printedDefense(c) + c.FireSupport*b.rules.air.Strength}
	for _, ids := range [][]UnitID{c.Attackers, c.Guns} {
		for _, id := range ids {
			o.attack += b.Unit(id).Attack
		}
	}
	for _, id := range c.Fire {
		o.defense += b.Unit(id).FPF // [8.43]
	}
	if b.ByFireAlone(c) {
		o.table = Mobile // [8.15]
	}
	// Only the best terrain counts, of any hex attacked [7.43] [7.44].
	for _, h := range c.Targets {
		if shift, cover := b.hexCover(h); shift > o.shift {
			o.shift, o.cover = shift, cover
		}
		if shift, cover := b.hexsideCover(c, h); shift > o.shift {
			o.shift, o.cover = shift, cover
		}
	}
	o.results = b.rules.charts.tables[o.table]
	o.column = o.results.column(o.differential(), o.shift)
	return o
}

// printedDefense is the defenders' own strength, without FPF. Artillery defends
// with its defense strength like any unit [8.5].
func (b *Board) printedDefense(c Combat) int {
	sum := 0
	for _, id := range c.Defenders {
		sum += b.Unit(id).Defense
	}
	for _, h := range c.Targets {
		if s := b.rules.stronghold(h, b.Phasing.Enemy()); s != nil {
			sum += s.Strength
		}
	}
	return sum
}

func (b *Board) hexCover(h hex.Hex) (int, string) {
	kind := b.rules.Map.Kind(h)
	shift, own := b.rules.charts.shifts[h]
	switch {
	case !own:
		return b.rules.charts.effects[kind].shift, string(kind)
	case b.rules.Map.Place(h) != "":
		return shift, b.rules.Map.Place(h)
	}
	return shift, string(kind)
}

// hexsideCover gives the shift of a river or bridge, if every attacker that is
// not artillery comes over one [8.62].
func (b *Board) hexsideCover(c Combat, h hex.Hex) (shift int, cover string) {
	for _, id := range c.Attackers {
		u := b.Unit(id)
		if u.Type == Artillery {
			continue
		}
		kind := river
		if x := b.Crossing(u.Hex, h); x.Bridge {
			kind = bridge
		} else if !x.River {
			return 0, ""
		}
		if own := b.rules.charts.effects[kind].shift; cover == "" || own < shift {
			shift, cover = own, string(kind)
		}
	}
	return shift, cover
}

func (o odds) differential() int { return o.attack - o.defense }

func (o odds) result(die int) Result { return o.results.rows[die-1][o.column] }

func (o odds) String() string {
	shifted := ""
	if o.shift > 0 {
		shifted = fmt.Sprintf(" %+d shifted %d for %s,", o.differential(), o.shift, o.cover)
	}
	return fmt.Sprintf("%d against %d,%s column %s", o.attack, o.defense, shifted, o.results.headings[o.column])
}
