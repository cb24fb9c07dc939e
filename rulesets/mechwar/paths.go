package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// ways is what a unit's searches for a path have in common.
type ways struct {
	*Board
	mover *Unit
	// held has the hexes of enemy counters, in which a move ends [13.0].
	held []hex.Hex
	// intact keeps a search to the steps that leave a column of vehicles in column [6.54].
	intact bool
	// chary keeps it clear of mines even when it is not wary, but for those of the hex sought.
	chary  bool
	sought hex.Hex
}

func (b *Board) waysOf(u *Unit) ways {
	if u.Flies() {
		return ways{Board: b, mover: u}
	}
	held := b.positions(u.side().Enemy)
	slices.Sort(held)
	return ways{Board: b, mover: u, held: held}
}

// manners lists the ways in which to search, best first. A search prices every step for the mover
// as it starts, which for a column holds only while nothing breaks it up.
func (w ways) manners() []ways {
	if u := w.mover; !u.Column || u.OnFoot() {
		return []ways{w}
	}
	intact := w
	intact.intact = true
	return []ways{intact, w}
}

func (w ways) isHeld(h hex.Hex) bool {
	_, found := slices.BinarySearch(w.held, h)
	return found
}

// hasPerils reports whether the map has any mines.
func (b *Board) hasPerils() bool { return len(b.Mines) > 0 || b.Works.DitchMined }

// search finds the cheapest paths for the mover as it stands. A wary search keeps out of shellfire and minefields.
func (w ways) search(limit int, wary bool) *hex.Reach {
	u := w.mover
	starts := []hex.Start{{Hex: u.Hex, Cost: 0}}
	if u.onMap() {
		starts[0].Cost = w.costToRise(u)
	} else {
		starts = nil
		for _, h := range u.Force.Area.Hexes() {
			if s := w.stepTo(u, h); s.bar == nil {
				starts = append(starts, hex.Start{Hex: h, Cost: s.cost})
			}
		}
	}
	chary := (wary || w.chary) && w.hasPerils()
	wary = wary && len(w.Impacts) > 0
	return w.Map.SearchFrom(limit, func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		s := w.stepFrom(u, from, side, to)
		if chary && w.perilous(u, from, to) && (to != w.sought || !w.mined(u, to)) {
			return 0, false
		}
		return s.cost, s.bar == nil && (!wary || !w.shelled(to)) && (!w.intact || s.onRoute || !isClose(w.ground(to)))
	}, func(_, h hex.Hex) bool {
		return h != u.Hex && (w.isHeld(h) || w.Craters != nil && !u.OnFoot() && !u.Flies() && w.abatis(h))
	}, starts...)
}

// pathIn returns the hexes that the mover enters on its way to one that a search has reached.
func (w ways) pathIn(reach *hex.Reach, to hex.Hex) []hex.Hex {
	if w.mover.onMap() {
		return reach.Path(to)
	}
	return append([]hex.Hex{reach.Start(to)}, reach.Path(to)...)
}

// choice is a hex in which a move can end.
type choice struct {
	hex  hex.Hex
	cost int
	// reach has the path to it, unless that is one step.
	reach *hex.Reach
}

// choices lists every hex that the mover can still get to, the near ones first, but for its own.
func (w ways) choices(p pace, wary bool) []choice {
	u := w.mover
	if u.Halted {
		return nil
	}
	left, manners := w.allowance(u, p)-u.Spent, w.manners()
	reach := manners[0].search(left, wary)
	all := make([]choice, 0, len(reach.Hexes()))
	for _, h := range reach.Hexes() {
		if cost, _ := reach.Cost(h); h != u.Hex {
			all = append(all, choice{h, cost, reach})
		}
	}
	if len(manners) > 1 {
		intact := reach
		reach = manners[1].search(left, wary)
		for _, h := range reach.Hexes() {
			if _, listed := intact.Cost(h); listed {
				continue
			}
			path := w.pathIn(reach, h)
			if n, after := w.walkable(u, path, p); n == len(path) {
				all = append(all, choice{h, after.Spent - u.Spent, reach})
			}
		}
	}
	if w.hampered() {
		all = slices.DeleteFunc(all, func(c choice) bool {
			path := w.pathTo(c)
			n, _ := w.walkable(u, path, p)
			return n < len(path)
		})
	}
	for side := range hex.Directions {
		h := u.Hex.Neighbor(side)
		if _, reached := reach.Cost(h); u.onMap() && !reached && w.Map.Contains(h) {
			// A dummy goes where no platoon of vehicles could only when it is told to.
			if cost, affords := w.afford(u, w.stepTo(u, h), p); affords && w.stepFrom(u, u.Hex, side, h).bar == nil {
				all = append(all, choice{hex: h, cost: cost})
			}
		}
	}
	return all
}

func (w ways) pathTo(c choice) []hex.Hex {
	if c.reach == nil {
		return []hex.Hex{c.hex}
	}
	return w.pathIn(c.reach, c.hex)
}
