package jerusalem

import (
	"math/rand/v2"

	"github.com/umpire/umpire/engine"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Whims has an Israeli unit that can destroy a bridge do so on the toss of a coin.
func (r *rules) Whims(_ engine.View, chance *rand.Rand) mb.Whims {
	return mb.Whims{AfterMoves: func(b *mb.Board) (lines []string) {
		for _, bridge := range standing(b) {
			for u := range b.In(bridge.Entrance) {
				if u.Side == r.israel && b.Phasing == r.israel && u.Movement-u.Spent >= demolitionCost && chance.IntN(2) == 0 {
					demolition.Do(b, u)
					lines = append(lines, demolition.Verb+" "+u.Name)
					break
				}
			}
		}
		return lines
	}}
}
