package drill

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

const allowance = 3

// cost is a hex.StepCost for the ground and for the units that the board shows.
func (b *board) cost(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
	m := b.rules.ground
	switch {
	case !m.Contains(to) || m.Kind(to) == "lake" || b.at(to) != nil:
		return 0, false
	case m.Has(from, side, terrain.River) && !m.Has(from, side, terrain.Bridged):
		return 0, false
	case m.Kind(to) == "woods" && !m.Has(from, side, terrain.Road|terrain.Trail):
		return 2, true
	}
	return 1, true
}

// exits lists the hexes that a unit could enter from a hex, lowest first.
func (b *board) exits(from hex.Hex) []hex.Hex {
	var open []hex.Hex
	for side := range hex.Directions {
		if _, ok := b.cost(from, side, from.Neighbor(side)); ok {
			open = append(open, from.Neighbor(side))
		}
	}
	slices.Sort(open)
	return open
}

func (b *board) mayMove(u *unit, path []hex.Hex) error {
	switch err := u.mayAct(); {
	case err != nil:
		return err
	case u.Moved:
		return engine.Refuse("3.1", "%s has already moved", u.Handle)
	case slices.Contains(b.Shelled, u.Hex):
		return engine.Refuse("6.2", "%s is pinned in %s", u.Handle, u.Hex)
	}
	from, total := u.Hex, 0
	for _, to := range path {
		side, touches := from.Toward(to)
		cost, open := b.cost(from, side, to)
		if !touches || !open {
			return engine.Refuse("3.2", "%s cannot go from %s to %s", u.Handle, from, to)
		}
		from, total = to, total+cost
	}
	if total > allowance {
		return engine.Refuse("3.3", "%s has %d MP and this path costs %d", u.Handle, allowance, total)
	}
	return nil
}

// setOut begins a move, which is then a step for each hex.
type setOut struct {
	Unit string    `json:"unit"`
	Path []hex.Hex `json:"path"`
}

func (setOut) StepName() string { return "set-out" }

func (s setOut) Do(p *engine.Play) {
	inPlay(p).unit(s.Unit).Moved = true
	for _, h := range slices.Backward(s.Path) {
		p.Push(enter{s.Unit, h})
	}
}

type enter struct {
	Unit string  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
}

func (enter) StepName() string { return "enter" }

func (s enter) Do(p *engine.Play) {
	b := inPlay(p)
	u := b.unit(s.Unit)
	if u.Stopped || !goTo(p, u, s.Hex, engine.Moved, "moves") {
		u.Stopped = true
		return
	}
	if noteProbe(p, u); b.watcherOf(u) != nil {
		p.Push(opportunity{s.Unit})
	}
}

// goTo puts a unit in an adjacent hex, unless it finds a hidden one there.
func goTo(p *engine.Play, u *unit, to hex.Hex, kind engine.EventKind, verb string) bool {
	if other := inPlay(p).at(to); other != nil {
		reveal(p, other)
		return false
	}
	p.Announce(kind, u.Seat, []hex.Hex{u.Hex, to}, "%s %s to %s.", u.Handle, verb, to)
	u.Hex = to
	return true
}
