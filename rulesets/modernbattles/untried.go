package modernbattles

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// Pool is the strengths on the backs of one kind of untried counter. A unit has
// none of them until it is revealed, so there is nothing for anyone to peek at.
type Pool struct {
	Name string
	// Strengths has an entry for each counter, in the order of units.txt.
	Strengths []Strength
}

// Strength is the tried side of a counter.
type Strength struct{ Attack, Defense int }

func (s Strength) String() string { return fmt.Sprintf("%d-%d", s.Attack, s.Defense) }

var strengthValues = regexp.MustCompile(`^(\d\d?)-(\d\d?)$`)

// mostStrengths is far more than a counter sheet holds, and few enough for one die.
const mostStrengths = 200

// joinPool gives an untried counter its pool, which is read when it is first needed.
func (s *Setup) joinPool(file *component.File, c *Counter) error {
	name := c.Trait("pool")
	switch {
	case name == "" && c.Untried:
		return c.place.Errorf("%s is untried, and needs strengths to draw from: add pool=NAME", c)
	case name == "":
		return nil
	case !c.Untried:
		return c.place.Errorf("%s has its strengths already: write U-%s, or leave out the pool", c, c.Movement)
	}
	i := slices.IndexFunc(s.Pools, func(p *Pool) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 && file.Section("pool", name).Line == 0 {
		return c.place.Errorf("there is no [pool %s] for %s: add that section, or name another pool", name, c)
	}
	if i < 0 {
		pool, err := readPool(file, name)
		if err != nil {
			return err
		}
		i, s.Pools = len(s.Pools), append(s.Pools, pool)
	}
	c.Pool = s.Pools[i]
	left := len(c.Pool.Strengths)
	for _, other := range s.Counters {
		if other.Pool == c.Pool {
			left--
		}
	}
	if left <= 0 {
		return c.place.Errorf("[pool %s] has %s, which leaves none for %s: add a row there", name, orders.Counted(len(c.Pool.Strengths), "strength"), c)
	}
	return nil
}

func readPool(file *component.File, name string) (*Pool, error) {
	pool := &Pool{Name: file.Section("pool", name).Argument}
	for _, row := range file.Rows("pool", name) {
		var s Strength
		if len(row.Fields) != 2 || !scan(strengthValues, row.Fields[0], &s.Attack, &s.Defense) {
			return nil, row.Errorf("%.40q is not a row of a pool: write the attack and defense strengths and how many counters have them, as in `3-2 4`", row.Rest(0))
		}
		n, err := row.Int(1, 1, mostStrengths)
		if err != nil {
			return nil, err
		}
		if len(pool.Strengths)+n > mostStrengths {
			return nil, row.Errorf("this row brings the pool above %d counters: leave some out", mostStrengths)
		}
		pool.Strengths = append(pool.Strengths, slices.Repeat([]Strength{s}, n)...)
	}
	return pool, nil
}

// undrawn returns the places in a pool of the strengths that no unit has shown.
func (b *Board) undrawn(pool *Pool) []int {
	drawn := make([]bool, len(pool.Strengths))
	for i := range b.Units {
		if n := b.Units[i].Drawn; n > 0 && b.rules.Counters[i].Pool == pool {
			drawn[n-1] = true
		}
	}
	places := make([]int, 0, len(drawn))
	for i, gone := range drawn {
		if !gone {
			places = append(places, i)
		}
	}
	return places
}

// mean returns the mean of what is left of a pool, in hundredths. Something must be.
func (b *Board) mean(pool *Pool) (mean Strength) {
	left := b.undrawn(pool)
	for _, i := range left {
		mean.Attack += 100 * pool.Strengths[i].Attack
		mean.Defense += 100 * pool.Strengths[i].Defense
	}
	return Strength{mean.Attack / len(left), mean.Defense / len(left)}
}

// rounded turns hundredths into the nearest whole number.
func rounded(hundredths int) int { return (hundredths + 50) / 100 }

// Reveal turns over those of some units that are untried. Each draws its strengths
// by a die with a face for every counter left in its pool. A trial draws nothing.
func Reveal(p *engine.Play, units ...*Unit) {
	b := BoardOf(p)
	for _, u := range units {
		if !u.Untried || p.Trial() {
			continue
		}
		left, die := b.undrawn(u.Pool), 1
		how := "the last of its pool"
		if len(left) > 1 {
			die, _ = p.Roll(len(left))
			how = fmt.Sprintf("draw %d of %d", die, len(left))
		}
		u.Drawn = int32(left[die-1] + 1)
		for i := range b.Units {
			if other := &b.Units[i]; other.Pool == u.Pool && other.Untried {
				b.amend(other)
			}
		}
		kind, where := engine.Noted, []hex.Hex(nil)
		if b.Combat.Targets != nil {
			kind = engine.Detail
		}
		if u.Hex != hex.None {
			where = []hex.Hex{u.Hex}
		}
		p.Announce(kind, b.seat(u.Side), where, "%s is revealed: %s (%s)", b.called(u), u.Values, how)
	}
}

// describePools says what the untried units may yet turn out to be.
func (b *Board) describePools() []string {
	var lines []string
	for _, pool := range b.rules.Pools {
		units := b.Where(func(u *Unit) bool { return u.Pool == pool && u.Untried && !u.Is(Gone) })
		if units == nil {
			continue
		}
		var left []Strength
		for _, i := range b.undrawn(pool) {
			left = append(left, pool.Strengths[i])
		}
		var kinds []string
		for len(left) > 0 {
			rest := lists.Without(left, left[0])
			kind := left[0].String()
			if n := len(left) - len(rest); n > 1 {
				kind += fmt.Sprintf(" x%d", n)
			}
			kinds, left = append(kinds, kind), rest
		}
		mean := b.mean(pool)
		lines = append(lines, fmt.Sprintf("Untried %s (%s): mean %s-%s, from %s.", strings.ReplaceAll(pool.Name, "-", " "), roster.Many(units),
			tenths(mean.Attack), tenths(mean.Defense), orders.List(kinds, "and")))
	}
	return lines
}

func tenths(hundredths int) string {
	n := (hundredths + 5) / 10
	return fmt.Sprintf("%d.%d", n/10, n%10)
}
