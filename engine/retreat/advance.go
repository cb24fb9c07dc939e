package retreat

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Advances returns how a victor may follow some paths of retreat from its hex, shortest
// first. Each starts with the first hex entered, and no two end in the same.
func Advances(from hex.Hex, paths [][]hex.Hex, enters func(from hex.Hex, side hex.Direction) bool, stops func(hex.Hex) bool) []Path {
	var found []Path
	for _, path := range paths {
		at := from
		for i, h := range path {
			if side, touches := at.Toward(h); !touches || !enters(at, side) {
				break
			}
			if at = h; stops(h) && !slices.ContainsFunc(found, func(p Path) bool { return p.End() == h }) {
				found = append(found, path[:i+1])
			}
		}
	}
	slices.SortStableFunc(found, func(x, y Path) int { return len(x) - len(y) })
	return found
}

// AdvanceQuestion asks a seat whether some victors advance. further says that an order has
// already sent others forward, and standing orders then have no say.
func AdvanceQuestion(seat engine.Seat, about []string, further bool) engine.Question {
	q := engine.Question{Seat: seat, Kind: "advance", Mode: engine.Choice, Verbs: []string{"advance"}, About: about}
	if further {
		q.Kind = "further-advance"
	}
	return q
}

// AnnounceAdvance tells that a unit goes forward from its hex.
func AnnounceAdvance(p *engine.Play, seat engine.Seat, unit string, from hex.Hex, path []hex.Hex) {
	p.Announce(engine.Detail, seat, slices.Concat([]hex.Hex{from}, path), "%s advances to %s", unit, hex.ByWayOf(path))
}

// Advance is an `advance` order, or a standing order of that kind.
type Advance struct {
	// Names are the units that it lists, if any, and Goal the hex to stop in, or hex.None.
	Names []string
	Goal  hex.Hex

	order orders.Order
}

// ReadAdvance reads an order. about holds the names and hexes of the victors.
func ReadAdvance(o orders.Order, about []string) Advance {
	a := Advance{Names: o.Units(""), order: o}
	if to := o.Hexes("to"); to != nil {
		a.Goal = to[0]
	} else if last := len(a.Names) - 1; last > 0 {
		// In `advance A 0813`, the hex is where A is to go.
		if h, isHex := hex.Parse(a.Names[last]); isHex && !slices.Contains(about, h.String()) {
			a.Names, a.Goal = a.Names[:last], h
		}
	}
	return a
}

// Path returns which of a victor's Advances the order means, unless none ends in its Goal.
func (a Advance) Path(options []Path) (Path, bool) {
	toward := a.order.Hexes("toward")
	if a.order.Regardless && a.Goal != hex.None {
		toward = []hex.Hex{a.Goal} // the order was written before the path was known
	}
	switch {
	case toward != nil:
		return Pick(options, toward[0], func(hex.Hex) int { return 0 }), true
	case a.order.Has("full"):
		return slices.MaxFunc(options, func(x, y Path) int { return len(x) - len(y) }), true
	case a.Goal == hex.None:
		return options[0], true
	}
	if i := slices.IndexFunc(options, func(p Path) bool { return p.End() == a.Goal }); i >= 0 {
		return options[i], true
	}
	return nil, false
}

// Victors is how a ruleset carries out an advance.
type Victors[U any] struct {
	// Send returns the step that advances a unit, or why it cannot go. Later calls must
	// find the unit at the end of its path.
	Send func(U) (engine.Step, error)
	// Remark returns a step that tells the author of a refusal.
	Remark func(text string) engine.Step
	// Offer returns the step that asks about all the victors but some. If further is set,
	// standing orders have no say over them.
	Offer func(but []U, further bool) engine.Step
}

// Answer sends forward the units that an order means. Those that can go do, since it was
// written before the path was known. It is refused only if none can.
func (v Victors[U]) Answer(a Advance, units []U) (engine.Answer, error) {
	// A standing order for some victors leaves the others to their own.
	others := v.Offer(units, false)
	if a.order.Has("none") {
		return engine.Then(others)
	}
	var steps, remarks []engine.Step
	var sent []U
	var first error
	for _, u := range units {
		step, refusal := v.Send(u)
		if refusal == nil {
			steps, sent = append(steps, step), append(sent, u)
		} else if remarks = append(remarks, v.Remark(refusal.Error())); first == nil {
			first = refusal
		}
	}
	switch {
	case steps == nil:
		return engine.Answer{}, first
	case a.order.Role == orders.Standing || a.order.Has("all"):
		return engine.Then(append(steps, others)...)
	}
	return engine.Then(slices.Concat(steps, remarks, []engine.Step{v.Offer(sent, true)})...)
}
