package modernbattles

import (
	"fmt"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Shift moves a combat some columns to the left [7.42], or if negative to the right.
type Shift struct {
	Columns int
	// For completes "shifted 2 for ...".
	For string
}

// odds is the arithmetic of one combat [7.0].
type odds struct {
	attack, defense int
	// guessed says that some untried unit is counted at the mean of its pool.
	guessed   bool
	shifts    []Shift
	table     Table
	results   *resultsTable
	column    int
	rereading *Rereading
}

func (b *Board) odds(c Combat) odds {
	hooks := b.rules.exclusive
	o := odds{table: b.tableFor(c), rereading: hooks.Rereading(b, c)}
	attack, defense := 100*b.supportStrength(b.Phasing, c.Targets, c.Support), 100*b.strongholdDefense(c)
	for _, ids := range [][]UnitID{c.Attackers, c.Guns} {
		for _, id := range ids {
			u := b.Unit(id)
			attack, o.guessed = attack+100*u.Attack+u.attackRest, o.guessed || u.Untried
		}
	}
	for _, id := range c.Defenders {
		u := b.Unit(id)
		defense, o.guessed = defense+100*u.Defense+u.defenseRest, o.guessed || u.Untried
	}
	o.attack, o.defense = rounded(attack), rounded(defense)
	for _, id := range c.Fire {
		o.defense += b.Unit(id).FPF // [8.43]
	}
	if c.FireSupport > 0 {
		o.defense += b.supportStrength(b.defendingSides(c)[0], c.Targets, c.FireSupport)
	}
	// Only the best terrain counts, of any hex attacked [7.43] [7.44].
	var ground Shift
	for _, h := range c.Targets {
		for _, cover := range []Shift{b.Cover(h), b.hexsideCover(c, h)} {
			if cover.Columns > ground.Columns {
				ground = cover
			}
		}
	}
	if o.shifts = hooks.Shifts(b, c, ground); o.shifts == nil && ground.Columns > 0 {
		o.shifts = []Shift{ground}
	}
	o.results = b.rules.charts.tables[o.table]
	o.column = columnOf(o.results, o.differential(), o.shifts)
	return o
}

func (b *Board) supportStrength(side Side, targets []hex.Hex, points int) int {
	if points == 0 {
		return 0
	}
	return b.rules.exclusive.EffectiveSupport(b, side, targets, points) * b.rules.air.Strength
}

// printedDefense is what the defenders are worth in an exchange, with none counted
// below a least [7.65]. Artillery has a defense strength like any unit [8.5].
func (b *Board) printedDefense(c Combat, least int) int {
	sum := b.strongholdDefense(c)
	for _, id := range c.Defenders {
		sum += max(least, b.Unit(id).printed.Defense)
	}
	return sum
}

func (b *Board) strongholdDefense(c Combat) (sum int) {
	for _, h := range c.Targets {
		if s := b.rules.strongholdAgainst(b.Phasing, h); s != nil {
			sum += s.Strength
		}
	}
	return sum
}

// Cover returns the shift that the ground in a hex gives its defender.
func (b *Board) Cover(h hex.Hex) Shift { return b.rules.charts.cover[b.rules.Map.Index(h)] }

// hexsideCover gives the shift of a river, bridge or stream, if every attacker
// that is not artillery comes over one [8.62].
func (b *Board) hexsideCover(c Combat, h hex.Hex) (cover Shift) {
	for _, id := range c.Attackers {
		u := b.Unit(id)
		if u.Type == Artillery {
			continue
		}
		kind := chart.River
		switch x := b.Crossing(u.Hex, h); {
		case x.River:
		case x.Bridge:
			kind = chart.Bridge
		case x.Stream:
			kind = chart.Stream
		default:
			return Shift{}
		}
		if own := b.rules.charts.effects[kind].Shift; cover.For == "" || own < cover.Columns {
			cover = Shift{own, string(kind)}
		}
	}
	return cover
}

func (o odds) differential() int { return o.attack - o.defense }

// printed returns the cell of the table, and result what it comes to in this combat.
func (o odds) printed(die int) Result { return o.results.Result(o.column, die) }

func (o odds) result(die int) Result {
	if o.rereading != nil {
		return o.rereading.Read(o.printed(die))
	}
	return o.printed(die)
}

func (o odds) String() string {
	about, shifted := "", ""
	if o.guessed {
		about = "about "
	}
	if words := describeShifts(o.shifts); words != "" {
		shifted = fmt.Sprintf(" %+d %s,", o.differential(), words)
	}
	return fmt.Sprintf("%s%d against %d,%s column %s", about, o.attack, o.defense, shifted, o.results.Heading(o.column))
}

// describeShifts writes "shifted 2 for town and 1 right for surprise", or nothing.
func describeShifts(shifts []Shift) string {
	var parts []string
	for _, s := range shifts {
		if s.Columns > 0 {
			parts = append(parts, fmt.Sprintf("%d for %s", s.Columns, s.For))
		} else if s.Columns < 0 {
			parts = append(parts, fmt.Sprintf("%d right for %s", -s.Columns, s.For))
		}
	}
	if parts == nil {
		return ""
	}
	return "shifted " + orders.List(parts, "and")
}
