package assault

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/umpire/umpire/engine/lists"
)

// anyWay tries every payment for every part of some charges. A payment is a point from a source
// that sees, or two from any, and serves the parts that all its sources are over [4.C].
func anyWay(charges []Charge, left []int) bool {
	return len(charges) == 0 || anyWayOn(charges, charges[0].parts(), left)
}

func anyWayOn(charges []Charge, parts []uint64, left []int) bool {
	if len(parts) == 0 {
		return anyWay(charges[1:], left)
	}
	for i := range left {
		for j := i - 1; j < len(left); j++ {
			rest, payers := slices.Clone(left), uint64(1)<<i
			if rest[i]--; j >= i {
				rest[j]--
				payers |= 1 << j
			} else if charges[0].Sees&payers == 0 {
				continue
			}
			served := func(over uint64) bool { return over&payers == payers }
			if slices.Min(rest) >= 0 && served(parts[0]) && anyWayOn(charges, slices.DeleteFunc(slices.Clone(parts), served), rest) {
				return true
			}
		}
	}
	return false
}

// paysItself reports whether the points that are put down for a charge are just enough for it.
func paysItself(c Charge, sources int) bool {
	points := make([]int, sources)
	for _, i := range c.Paid {
		points[i]++
	}
	enough := anyWay([]Charge{c}, points)
	return enough && (c.Others != nil || len(c.Paid) == 1 || lists.Every(c.Paid, func(i int) bool { return c.Sees&(1<<i) == 0 }))
}

func TestPointsAreSharedOutWheneverTheyCanBe(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	refused, reshared := 0, 0
	for trial := range 3000 {
		var p Purse
		for range 2 + random.IntN(4) {
			s := Source{Points: random.IntN(4)}
			if random.IntN(5) == 0 {
				s.Plans = 1
			}
			p.Sources = append(p.Sources, s)
		}
		points := p.left()
		some := func() uint64 { return random.Uint64N(1 << len(points)) }
		most := func() uint64 { return some() | random.Uint64N(1<<len(points)) }
		for range 7 {
			c := Charge{Over: most(), Sees: some()}
			for random.IntN(4) == 0 {
				c.Others = append(c.Others, most())
			}
			next, met := p.with(c)
			if want := anyWay(lists.With(p.Charges, c), points); met != want {
				t.Fatalf("trial %d: adding %+v to %+v: met is %t, and trying every way gives %t", trial, c, p, met, want)
			}
			if !met {
				refused++
				continue
			}
			if slices.Min(next.left()) < 0 || !lists.Every(next.Charges, func(c Charge) bool { return paysItself(c, len(points)) }) {
				t.Fatalf("trial %d: %+v is no way to pay", trial, next)
			}
			if !anyWay([]Charge{c}, p.left()) {
				reshared++
			}
			p = next
		}
	}
	if refused < 1000 || reshared < 300 {
		t.Errorf("only %d charges were refused and %d needed a new sharing, which tests too little", refused, reshared)
	}
}

// Three American battalions spend all that they have, and the search must rule out one point more [4.C].
func TestSharingScalesToABrigade(t *testing.T) {
	const companies, companyRating, battalionRating, planned = 12, 5, 6, 12
	p := Purse{Sources: slices.Concat(
		slices.Repeat([]Source{{Points: companyRating}}, companies), slices.Repeat([]Source{{Points: battalionRating}}, 3), slices.Repeat([]Source{{Points: planned, Plans: 1}}, 3),
		[]Source{{Points: 2}},
	)}
	unseen := func(company int) Charge {
		battalion := companies + company/4
		return Charge{Over: 1<<company | 1<<battalion | 1<<(battalion+3) | 1<<(companies+6)}
	}
	met := 0
	for n := range 100 {
		if next, ok := p.with(unseen(n % companies)); ok {
			p, met = next, met+1
		}
	}
	if want := (companies*companyRating + 3*(battalionRating+planned) + 2) / 2; met != want {
		t.Errorf("%d charges of two points were met, want %d", met, want)
	}
}
