package mechwar_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// relief has the height in metres of the ground in each hex, and of what stands on it.
type relief struct{ ground, top map[hex.Hex]int64 }

// randomRelief returns a square of scattered hills and woods, and its section for a sand table.
func randomRelief(random *rand.Rand, size int) (relief, string) {
	const level = 20
	r, section := relief{map[hex.Hex]int64{}, map[hex.Hex]int64{}}, fmt.Sprintf("size %d %[1]d\n", size)
	for i := range size * size {
		h := hex.At(1+i/size, 1+i%size)
		if random.IntN(8) == 0 {
			n := 1 + random.Int64N(4)
			r.ground[h], r.top[h] = level*n, level*n
			section += fmt.Sprintf("height %d %s\n", n, h)
		}
		if random.IntN(12) == 0 {
			r.top[h] += level
			section += fmt.Sprintf("%s %s\n", []string{"town", "light-woods", "heavy-woods"}[random.IntN(3)], h)
		}
	}
	return r, section
}

// open is the formula as it is printed: H / D must be at least (h - 1.5) / d for every obstacle.
func (r relief) open(low, high hex.Hex) bool {
	const metres = 200
	if r.ground[low] > r.ground[high] {
		low, high = high, low
	}
	slope := big.NewRat(r.ground[high]-r.ground[low], metres*int64(low.Distance(high)))
	for obstacle := range low.Between(high) {
		h := new(big.Rat).Sub(big.NewRat(r.top[obstacle]-r.ground[low], 1), big.NewRat(3, 2))
		if slope.Cmp(h.Quo(h, big.NewRat(metres*int64(low.Distance(obstacle)), 1))) < 0 {
			return false
		}
	}
	return true
}

func TestLineOfSightFollowsTheFormula(t *testing.T) { // [7.34]
	const size, lines = 24, 3000
	random := rand.New(rand.NewPCG(7, 34))
	r, section := randomRelief(random, size)
	rules, err := sandtable.Build(map[string]string{"map": section, "position": "blue B1 BOX 1 0101\nred R1 BOX 1 0909\n"})
	if err != nil {
		t.Fatal(err)
	}
	game, _ := engine.NewGame(rules, engine.Env{Dice: func(int, int, int) int { return 1 }})
	view, open := game.View("blue"), 0
	anywhere := func() hex.Hex { return hex.At(1+random.IntN(size), 1+random.IntN(size)) }
	for range lines {
		from, to := anywhere(), anywhere()
		if from == to {
			continue
		}
		query, err := rules.Grammar().Parse(fmt.Sprintf("sight %s %s", from, to))
		if err != nil {
			t.Fatal(err)
		}
		advice, err := view.Advise(query)
		if err != nil {
			t.Fatal(err)
		}
		want := r.open(from, to)
		if strings.HasSuffix(advice[0], "is clear.") != want {
			t.Errorf("the formula says %v: %s", want, advice[0])
		}
		if want {
			open++
		}
	}
	if open < lines/10 || open > lines*9/10 {
		t.Errorf("%d lines of %d are open, which tries one answer too seldom", open, lines)
	}
}
