package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// entrenchmentSteps is how many one holds [18].
const entrenchmentSteps = 2

// Entrenchment is a marker, and the side that placed it. Either side may use it.
type Entrenchment struct {
	Hex  hex.Hex `json:"hex"`
	Side int     `json:"side"`
}

// entrenchmentRoom returns how many more steps of a side can be entrenched in a hex. A dummy counts as one.
func (b *Board) entrenchmentRoom(side *kit.Side, h hex.Hex) int {
	dug := len(lists.Where(b.Entrenchments, func(e Entrenchment) bool { return e.Hex == h }))
	inside := func(side *kit.Side) int {
		return steps(b.counters(side, func(u *Unit) bool { return u.Hex == h && u.Entrenched }))
	}
	return entrenchmentSteps*(dug-(inside(side.Enemy)+1)/entrenchmentSteps) - inside(side)
}

func (b *Board) mayEntrench(u *Unit) error {
	switch err := cmp.Or(b.inHex(u), idle(u)); {
	case err != nil:
		return err
	case u.IsVehicle() && u.isReal():
		return engine.Refuse("18", "%s is a vehicle, and an entrenchment holds only personnel and weapons", u).Try("It can take `cover`.")
	case u.Entrenched:
		return engine.Refuse("18", "%s is entrenched already", u).Try("Leave the order out.")
	case b.entrenchmentRoom(u.Side, u.Hex) < u.Strength:
		return engine.Refuse("18", "No entrenchment in %s has room for %s: each holds two steps of one side", u.Hex, u).Try("It can take `cover`.")
	}
	return b.mayStay(u)
}

func (r *reading) readEntrench() error {
	r.meant = func(u *Unit) bool { return u.onMap() && !u.IsVehicle() && !u.Entrenched }
	return r.each(r.mayEntrench, func(u *Unit) deed { return entrench{Unit: u.ID} })
}

// entrench puts a unit into an entrenchment of its hex.
type entrench struct {
	Unit kit.UnitID `json:"unit"`
}

func (entrench) StepName() string { return "entrench" }

func (s entrench) assume(b *Board) {
	b.unit(s.Unit).Entrenched = true
	b.occupy(b.unit(s.Unit), entrenching)
}

func (s entrench) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.tell(f.unit(s.Unit), "%s enters an entrenchment.", f.unit(s.Unit))
}

// mayDig reports why a side cannot place an entrenchment in a hex, if it cannot.
func (b *Board) mayDig(side *kit.Side, h hex.Hex) error {
	switch {
	case side.Entrenchments == 0:
		return engine.Refuse("18", "You have no entrenchments in this scenario").Try("Leave the order out.")
	case b.Ground(h).NoEntrenchment:
		return engine.Refuse("18", "%s is %s, where nobody can dig", h, b.Ground(h).Kind).Try("Name another hex.")
	case !slices.ContainsFunc(b.setUpForces(side), func(force *kit.Force) bool { return force.Area.Contains(h) }):
		return engine.Refuse("18", "%s is outside the ground on which you set up", h).Try("Name a hex within it.")
	}
	return nil
}

func (r *reading) readPlace() error {
	hexes := slices.Concat(r.order.Hexes("entrenchment"), r.order.Hexes("off"))
	if r.order.Has("entrenchment") && r.side.Entrenchments > 0 && len(hexes) > r.side.Entrenchments {
		return engine.Refuse("18", "You have only %s", orders.Counted(r.side.Entrenchments, "entrenchment")).Try("Name no more hexes than that.")
	}
	for _, h := range hexes {
		s := placeEntrenchment{Entrenchment: Entrenchment{Hex: h, Side: r.side.Index}, Off: r.order.Has("off")}
		if s.Off && !slices.Contains(r.Entrenchments, s.Entrenchment) {
			return engine.Refuse("18", "You have no entrenchment in %s", h).Try("Leave that hex out.")
		}
		if err := r.mayDig(r.side, h); err != nil {
			return err
		}
		r.add(s)
	}
	return nil
}

// placeEntrenchment places one in the set-up, or takes one Off. If the side has no more, the
// first that it placed is moved.
type placeEntrenchment struct {
	Entrenchment
	Off bool `json:"off,omitzero"`
}

func (placeEntrenchment) StepName() string { return "place-entrenchment" }

func (s placeEntrenchment) assume(b *Board) {
	side := b.Sides[s.Side]
	lifted, own := s.Entrenchment, lists.Where(b.Entrenchments, func(e Entrenchment) bool { return e.Side == s.Side })
	if !s.Off {
		if b.Entrenchments = lists.With(b.Entrenchments, s.Entrenchment); len(own) < side.Entrenchments {
			return
		}
		lifted = own[0]
	}
	i := slices.Index(b.Entrenchments, lifted)
	b.Entrenchments = slices.Concat(b.Entrenchments[:i], b.Entrenchments[i+1:])
	for _, u := range b.stack(side, lifted.Hex) {
		u.Entrenched = u.Entrenched && b.entrenchmentRoom(side, u.Hex) >= 0
	}
}

func (s placeEntrenchment) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	var hexes []hex.Hex
	for _, e := range f.Entrenchments {
		if e.Side == s.Side {
			hexes = append(hexes, e.Hex)
		}
	}
	f.confide(f.Sides[s.Side], "Your entrenchments: %s.", cmp.Or(orders.ListHexes(hexes, "and"), "none"))
}
