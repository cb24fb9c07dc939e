package dmz

import (
	"math/rand/v2"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/selfplay"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Whims bombs, replaces, moves the commando and gives up guns at random.
func (r *rules) Whims(v engine.View, chance *rand.Rand) mb.Whims {
	b, side := mb.Seen(v)
	w := mb.Whims{Asks: []string{depletePolicy.Kind}, Aside: isCommando, Answer: func() string {
		decision, _, _ := v.Asked()
		return "deplete " + selfplay.Pick(chance, decision.(depletionChoice).guns(b)).Name
	}}
	if side == r.south {
		w.AfterMoves, w.BeforeMoves = r.writeDispersal, func(b *mb.Board) []string {
			return r.writeStrikeOn(b, func(targets []*mb.Unit) *mb.Unit { return selfplay.Pick(chance, targets) })
		}
		return w
	}
	w.BeforeMoves = func(b *mb.Board) []string {
		return r.writePurchases(b, func(units []*mb.Unit) *mb.Unit { return selfplay.Pick(chance, append(units, nil)) })
	}
	w.AfterMoves = func(b *mb.Board) []string {
		return r.writeCommandoMoves(b, func(u *mb.Unit) []hex.Hex { return r.randomRaid(b, u, chance) })
	}
	return w
}

// randomRaid returns waypoints that take a commando to any hex that it can reach, or nil.
func (r *rules) randomRaid(b *mb.Board, u *mb.Unit, chance *rand.Rand) []hex.Hex {
	ends := slices.DeleteFunc(r.OwnReach(b, u), func(s hex.Start) bool { return !b.HasRoom(u, s.Hex) })
	if len(ends) == 0 {
		return nil
	}
	switch end := selfplay.Pick(chance, ends).Hex; u.Hex {
	case end:
		return nil
	case hex.None:
		return []hex.Hex{r.commandoReach(b, u, r.Entries(b, u)...).Start(end), end}
	default:
		return r.commandoReach(b, u, u.Hex).Path(end)
	}
}
