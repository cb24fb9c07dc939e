package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// flight is what binds the move of a broken unit [17.A.2].
type flight struct {
	// from is the nearest spotted enemy, and berth its distance, which the unit must keep from the others.
	from   hex.Hex
	berth  int
	others []hex.Hex
}

func flightFrom(start hex.Hex, spotted []hex.Hex) *flight {
	from := start.Nearest(spotted)
	return &flight{from: from, berth: start.Distance(from), others: spotted}
}

func (f *flight) allows(from, to hex.Hex) bool {
	return to.Distance(f.from) > from.Distance(f.from) && lists.Every(f.others, func(enemy hex.Hex) bool { return to.Distance(enemy) >= f.berth })
}

// furthest returns the path that takes a broken stack furthest from the enemy, and of those nearest to its own edge.
func (c *convoy) furthest() []hex.Hex {
	side := c.units[0].Side
	found := c.search(nil, c.budget(), func(_ hex.Direction, to hex.Hex) bool { return !c.occupies(side.Enemy, to) })
	homeward := func(h hex.Hex) int { return max(h.Column()-side.Home, side.Home-h.Column()) }
	return found.path(slices.MinFunc(found.Hexes(), func(x, y hex.Hex) int {
		return cmp.Or(y.Distance(c.flight.from)-x.Distance(c.flight.from), homeward(x)-homeward(y))
	}))
}

// vetFlight refuses a path that leaves a broken stack nearer to the enemy than it need be.
func (c *convoy) vetFlight(path []hex.Hex) error {
	if c.flight != nil && len(path) < len(c.furthest()) {
		return c.refuseFlight()
	}
	return nil
}

func (c *convoy) refuseFlight() error {
	return engine.Refuse("17.A.2", "%s is broken, and must get as far as it can from the enemy in %s, and keep %d hexes from any other", c.units[0], c.flight.from, c.flight.berth).
		Try("Leave the order out, and I move it when you write `done`.")
}

// freeToFlee reports whether a counter is broken, and still has its move.
func (b *Board) freeToFlee(u *Unit) bool {
	return b.morale(u) == Broken && u.onMap() && b.mayMove(u) == nil
}

// mayStay reports why a unit cannot spend its phase on anything but flight, if it cannot.
func (b *Board) mayStay(u *Unit) error {
	if !b.freeToFlee(u) {
		return nil
	}
	if c := b.convoyOf([]*Unit{u}); c.flight != nil && len(c.furthest()) > 0 {
		return c.refuseFlight()
	}
	return nil
}

// flee moves the first broken unit after some one that must flee and has not, and then the next.
type flee struct {
	After kit.UnitID `json:"after,omitzero"`
}

func (flee) StepName() string { return "flee" }

func (s flee) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, u := range f.counters(f.phasing(), func(u *Unit) bool { return u.ID > s.After && f.freeToFlee(u) }) {
		c := f.convoyOf([]*Unit{u})
		if c.flight == nil {
			continue
		}
		run, from := march{Units: []kit.UnitID{u.ID}, Path: c.furthest()}, u.Hex
		for _, to := range run.Path {
			side, _ := from.Toward(to)
			run.Facings, from = append(run.Facings, facingAcross(side, false, to, to)), to
		}
		if len(run.Path) > 0 {
			f.confide(u.Side, "%s is broken, and flees from %s.", u, c.flight.from)
			p.Push(run, flee{After: u.ID})
			return
		}
	}
}
