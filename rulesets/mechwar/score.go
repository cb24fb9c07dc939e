package mechwar

import (
	"fmt"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// score says how the victory conditions stand, as far as the reader knows.
func (b *Board) score(own *kit.Side, over bool) (lines []string) {
	if v := b.Victory; v.Breaker != nil {
		return []string{fmt.Sprintf("%s wins by taking a platoon of a company off the %s edge within %d turns, unless it is withdrawing or in morale state 3. Otherwise %s wins.",
			v.Breaker.Name, v.Exit, b.Turns, v.Breaker.Enemy.Name)}
	}
	for _, side := range b.Sides {
		line := fmt.Sprintf("%s has %s for enemy losses", side.Name, orders.Counted(b.kills(side), "victory point"))
		if !over && side.Enemy != own {
			line += ", as far as is known"
		}
		lines = append(lines, line+".")
	}
	for _, a := range b.Victory.Awards {
		terms := "no enemy unit"
		if a.Held {
			terms = "a platoon of one of its companies, and no enemy unit,"
		}
		lines = append(lines, fmt.Sprintf("%s gains %d if the game ends with %s %s.", a.Side.Name, a.Points, terms, a.Area.Words))
	}
	return lines
}
