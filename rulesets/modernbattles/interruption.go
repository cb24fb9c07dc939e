package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// interrupted cuts a move at the first hex in which it sets something off. It
// returns that much of the move, and the steps that follow it.
func (b *Board) interrupted(s moveUnit) (moveUnit, []engine.Step) {
	u := b.Unit(s.Unit)
	for i, h := range s.Path {
		if i == 0 && u.Hex != hex.None {
			continue
		}
		reactions := b.rules.exclusive.Reactions(b, u, h)
		if len(reactions) == 0 {
			continue
		}
		// A move that was planned by a game's own rules cannot be priced in parts.
		if parts := b.affordable(u, s.Path); i < len(s.Path)-1 && len(parts) == len(s.Path) {
			return parts[i], lists.With(reactions, engine.Step(resumeMove{Unit: u.ID, Path: s.Path[i:]}))
		}
		return s, reactions
	}
	return s, nil
}

// resumeMove takes up an interrupted move, as far as the unit can still go. Path
// starts with the hex that it is in.
type resumeMove struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
}

func (resumeMove) StepName() string { return "resume-move" }

func (s resumeMove) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	if u.Hex != s.Path[0] {
		return
	}
	if moves := b.affordable(u, s.Path); len(moves) == len(s.Path) {
		p.Push(moves[len(moves)-1])
		return
	}
	move := b.asFarAs(u, s.Path)
	p.Announce(engine.Noted, b.seat(u.Side), []hex.Hex{move.end()}, "%s can no longer reach %s by its path, and stops in %s",
		u, s.Path[len(s.Path)-1], move.end())
	if move.end() != u.Hex {
		p.Push(move)
		return
	}
	standAside(p, u)
}

// standAside mends a stack that a spoiled move has left [5.31]: the unit gives way
// to the nearest hex that has room and starts no fight.
func standAside(p *engine.Play, u *Unit) {
	b := BoardOf(p)
	if b.excess(u.Side, u.Hex) <= 0 {
		return
	}
	reach := b.rules.Map.Search(hex.Unlimited, func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		cost, ok := b.moveCost(u, from, side, to)
		return int(cost), ok
	}, u.Hex)
	free := slices.DeleteFunc(reach.Hexes(), func(h hex.Hex) bool { return h == u.Hex || !b.HasRoom(u, h) })
	if len(free) == 0 {
		return
	}
	h := free[max(0, slices.IndexFunc(free, func(h hex.Hex) bool { return b.Controller(h, u.Side) == nil }))]
	p.Announce(engine.Moved, b.seat(u.Side), []hex.Hex{u.Hex, h}, "%s has no room in %s, and stands aside in %s [5.31]", u, u.Hex, h)
	walkInPlay(p, u, h)
}

// settleStacks has units stand aside wherever a move counted on a later one that
// was never made.
func settleStacks(p *engine.Play) {
	b := BoardOf(p)
	for u := range b.OnMap(b.Phasing) {
		if u.Is(HasMoved) && b.rules.exclusive.TakesRoom(u.Counter) {
			standAside(p, u)
		}
	}
}
