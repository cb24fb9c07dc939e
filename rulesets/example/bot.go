package example

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Bot makes for the hill, and attacks whoever holds it.
func (r *rules) Bot(v engine.View) string {
	b := seen(v).SeenBy(v.Seat()).(*board)
	moves, attacks := "regardless\n", ""
	for i := range b.Units {
		u := &b.Units[i]
		if u.Seat != v.Seat() || u.Hex == hex.None {
			continue
		}
		goal := r.hill.Nearest(b.reach(u).Hexes())
		if goal != u.Hex && b.mayMove(u, goal) == nil {
			moves += fmt.Sprintf("move %s %s\n", u.Name, goal)
			u.Hex = goal
		}
		if b.mayAttack(u, r.hill) == nil {
			attacks += fmt.Sprintf("attack %s with %s\n", r.hill, u.Name)
		}
	}
	return moves + attacks + "done"
}
