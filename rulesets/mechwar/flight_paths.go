package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// bearing is an aircraft's hex, and the way that it points as it comes into that.
type bearing struct {
	at      hex.Hex
	heading hex.Direction
	// run counts the hexes that it has flown straight, up to its turn mode.
	run uint8
}

// faces reports whether a hex is in its forward arc, between the lines on either hand of its heading [20.14].
func (p bearing) faces(h hex.Hex) bool {
	return h != p.at && p.at.InArc(p.at.Neighbor((p.heading+hex.Directions-1)%hex.Directions), p.at.Neighbor((p.heading+1)%hex.Directions), h)
}

// facesWithin is faces for a hex that must also be in some range.
func (p bearing) facesWithin(h hex.Hex, distance int) bool {
	return p.at.Distance(h) <= distance && p.faces(h)
}

// hasAstern reports whether a hex is under it or in the arc behind it.
func (p bearing) hasAstern(h hex.Hex) bool {
	return h == p.at || bearing{at: p.at, heading: p.heading.Opposite()}.faces(h)
}

// strafeRange is how far ahead an aircraft's cannon strike [20.3].
const strafeRange = 3

// linesUpOn reports whether a hex is the one that it could strafe.
func (p bearing) linesUpOn(h hex.Hex) bool {
	return p.at.Distance(h) == strafeRange && p.at.Neighbor(p.heading).Neighbor(p.heading).Neighbor(p.heading) == h
}

// onward appends where it could fly next, on the map or off [20.15].
func (p bearing) onward(next []bearing, turnMode int) []bearing {
	next = append(next, bearing{p.at.Neighbor(p.heading), p.heading, min(p.run+1, uint8(turnMode))})
	if int(p.run) >= turnMode {
		for _, turned := range [...]hex.Direction{(p.heading + hex.Directions - 1) % hex.Directions, (p.heading + 1) % hex.Directions} {
			next = append(next, bearing{p.at.Neighbor(turned), turned, 1})
		}
	}
	return next
}

// gate is something that a flight must do on its way.
type gate struct {
	open func(bearing) bool
	// next says that it must be passed in the hex after the gate before it.
	next bool
}

func gateAt(h hex.Hex) gate { return gate{open: func(p bearing) bool { return p.at == h }} }

// airway finds paths for one aircraft.
type airway struct {
	grid     hex.Grid
	turnMode int
	// in and out say by which hexes of the edge it would rather come and go.
	in, out func(hex.Hex) bool
}

func anyHex(hex.Hex) bool { return true }

// course is a path that ends on the edge, and how many of its hexes it takes to pass each gate.
type course struct {
	path   []bearing
	passed []int
}

// find returns the shortest path through some gates and off the map, from a bearing or with none
// from beyond the edge. It gives up the way out, and then the way in, before it gives up a gate.
func (a airway) find(from bearing, gates []gate) (course, bool) {
	c, found := a.search(from, gates)
	if a.out = anyHex; !found {
		c, found = a.search(from, gates)
	}
	if a.in = anyHex; !found && from.at == hex.None {
		c, found = a.search(from, gates)
	}
	return c, found
}

// entries lists the ways to come onto the map [20.12].
func (a airway) entries() (all []bearing) {
	for _, h := range a.grid.Edge() {
		for d := range hex.Directions {
			if a.in(h) && !a.grid.Contains(h.Neighbor(d.Opposite())) {
				all = append(all, bearing{h, d, 1})
			}
		}
	}
	return all
}

// waypoint is a bearing that a search has reached, with some gates passed.
type waypoint struct {
	bearing
	gates  uint8
	parent int32
}

func (a airway) search(from bearing, gates []gate) (course, bool) {
	reached, seen := []waypoint{{bearing: from, parent: -1}}, make([][]bool, len(gates)+1)
	reach := func(p bearing, passed, parent int) {
		if seen[passed] == nil {
			seen[passed] = make([]bool, a.grid.Size()*int(hex.Directions)*a.turnMode)
		}
		if was := &seen[passed][(a.grid.Index(p.at)*int(hex.Directions)+int(p.heading))*a.turnMode+int(p.run)-1]; !*was {
			*was, reached = true, append(reached, waypoint{p, uint8(passed), int32(parent)})
		}
	}
	var next []bearing
	for i := 0; i < len(reached); i++ {
		w := reached[i]
		if next = w.onward(next[:0], a.turnMode); w.at == hex.None {
			next = a.entries()
		}
		for _, p := range next {
			passed := int(w.gates)
			if !a.grid.Contains(p.at) {
				if passed == len(gates) && a.out(w.at) {
					return courseTo(reached, i), true
				}
				continue
			}
			if passed == len(gates) || !gates[passed].next {
				reach(p, passed, i)
			}
			// One hex may serve several gates, as when the last waypoint is the target.
			for fresh := true; passed < len(gates) && (fresh || !gates[passed].next) && gates[passed].open(p); fresh = false {
				passed++
				reach(p, passed, i)
			}
		}
	}
	return course{}, false
}

func courseTo(reached []waypoint, last int) (c course) {
	var way []waypoint
	for i := last; i > 0; i = int(reached[i].parent) {
		way = append(way, reached[i])
	}
	for _, w := range slices.Backward(way) {
		for c.path = append(c.path, w.bearing); len(c.passed) < int(w.gates); {
			c.passed = append(c.passed, len(c.path))
		}
	}
	return c
}

// corners returns the two ends of a path and the hexes in which it turns, from which all the rest follow.
func corners(path []bearing) (hexes []hex.Hex) {
	for i, p := range path {
		if i == 0 || i == len(path)-1 || path[i+1].heading != p.heading {
			hexes = append(hexes, p.at)
		}
	}
	return hexes
}

// screensAt lists the air defenses off the map that fire on a side's aircraft in a hex of the edge.
func (b *Board) screensAt(side *kit.Side, h hex.Hex) []kit.Screen {
	var screens []kit.Screen
	for _, s := range b.Air.Screens {
		if s.Side != side && s.Edge.Holds(b.Map.Grid, h) {
			screens = append(screens, s)
		}
	}
	return screens
}

// airwayOf returns an aircraft's, which keeps clear of a defended edge unless its plan says otherwise.
func (b *Board) airwayOf(flight *kit.Flight, plan flightPlan) airway {
	by := func(ordered hex.Hex) func(hex.Hex) bool {
		return func(h hex.Hex) bool { return h == ordered || ordered == hex.None && b.screensAt(flight.Side, h) == nil }
	}
	return airway{b.Map.Grid, flight.TurnMode, by(plan.in), by(plan.out)}
}
