package dmz

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// writeReplacements buys back the commando, and then the best defense for the points.
func (r *rules) writeReplacements(b *mb.Board) []string {
	return r.writePurchases(b, func(units []*mb.Unit) *mb.Unit {
		return slices.MaxFunc(units, func(x, y *mb.Unit) int { return x.Defense*price(y) - y.Defense*price(x) })
	})
}

// writePurchases buys back one affordable unit after another, until none is chosen.
func (r *rules) writePurchases(b *mb.Board, choose func([]*mb.Unit) *mb.Unit) (lines []string) {
	for units := r.affordable(b); units != nil; units = r.affordable(b) {
		u := choose(units)
		if u == nil {
			break
		}
		rebuild(b, u)
		lines = append(lines, "replace "+u.Name)
	}
	return lines
}

func isCommando(u *mb.Unit) bool { return u.Type == mb.Commando }

// writeCommandos moves each commando last, so that no other order hangs on its die.
func (r *rules) writeCommandos(b *mb.Board) []string {
	return r.writeCommandoMoves(b, func(u *mb.Unit) []hex.Hex {
		if gap := r.infiltration(b, u); gap != hex.None {
			return []hex.Hex{gap}
		}
		return r.raid(b, u)
	})
}

// writeCommandoMoves moves each commando by the waypoints chosen for it, if any.
func (r *rules) writeCommandoMoves(b *mb.Board, choose func(*mb.Unit) []hex.Hex) (lines []string) {
	for _, id := range r.commandos {
		u := b.Unit(id)
		if u.Is(mb.Gone|mb.HasMoved) || u.Arrives > b.Turn {
			continue
		}
		if way := choose(u); way != nil {
			lines = append(lines, fmt.Sprintf("move %s %s", u, hex.Join(way, " ")))
			b.Place(u, way[len(way)-1])
		}
	}
	return lines
}

// raid returns waypoints that take a commando, at the least risk that the table
// has, to where it does more harm. It returns nil if it should stay.
func (r *rules) raid(b *mb.Board, u *mb.Unit) []hex.Hex {
	start, best, most := u.Hex, hex.None, 0
	if start != hex.None {
		most = r.nuisance(b, start)
	} else {
		entries := slices.DeleteFunc(r.Entries(b, u), func(h hex.Hex) bool { return !b.HasRoom(u, h) })
		if len(entries) == 0 {
			return nil
		}
		start = slices.MaxFunc(entries, func(x, y hex.Hex) int { return r.nuisance(b, x) - r.nuisance(b, y) })
		best, most = start, r.nuisance(b, start)
	}
	reach := r.commandoReach(b, u, start)
	for _, h := range reach.Hexes() {
		if cost, _ := reach.Cost(h); cost/tieBreak >= r.commandoCosts[min(1, len(r.commandoCosts)-1)] {
			break
		}
		if harm := r.nuisance(b, h); harm > most && b.HasRoom(u, h) {
			best, most = h, harm
		}
	}
	switch {
	case best == hex.None:
		return nil
	case u.Hex == hex.None && best != start:
		return []hex.Hex{start, best}
	}
	return []hex.Hex{best}
}

// nuisance rates a hex for a commando: by the roads that it watches [20.25], and by
// the southern units near enough to want them or to retreat its way [20.24].
func (r *rules) nuisance(b *mb.Board, h hex.Hex) int {
	const near = 4
	roads, enemies := 0, 0
	for _, next := range r.Neighbors(h) {
		if r.tracked(next) {
			roads++
		}
	}
	for u := range b.OnMap(r.south) {
		if u.Hex.Distance(h) <= near {
			enemies++
		}
	}
	return roads * enemies
}

func (r *rules) writeStrike(b *mb.Board) []string {
	return r.writeStrikeOn(b, func(targets []*mb.Unit) *mb.Unit { return r.bestStrike(b, targets) })
}

func (r *rules) writeStrikeOn(b *mb.Board, choose func([]*mb.Unit) *mb.Unit) []string {
	if targets := r.strikeTargets(b); r.mayStrike(b) == nil && len(targets) > 0 {
		u := choose(targets)
		order := "bomb " + u.Hex.String()
		r.supposeStrike(b, u)
		return []string{order}
	}
	return nil
}

// bestStrike picks a strong unit in the open, whose retreat is cramped by southern zones.
func (r *rules) bestStrike(b *mb.Board, targets []*mb.Unit) *mb.Unit {
	worth := func(u *mb.Unit) int {
		n := u.Attack - 2*b.Cover(u.Hex).Columns
		for _, h := range r.Neighbors(u.Hex) {
			if r.watched(b, h) || b.Hostile(h, u.Side) || overRiver(b.Crossing(u.Hex, h)) {
				n += 2
			}
		}
		return n
	}
	return slices.MaxFunc(targets, func(x, y *mb.Unit) int { return worth(x) - worth(y) })
}

// writeDispersal breaks up the camps that the bot's other moves have left stacked.
func (r *rules) writeDispersal(b *mb.Board) (lines []string) {
	for _, d := range r.dispersal(b) {
		lines = append(lines, d.order())
		b.Place(d.unit, d.to)
	}
	return lines
}
