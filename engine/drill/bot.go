package drill

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Bot marches on Millford and attacks any enemy there.
func (r *rules) Bot(v engine.View) string {
	decision, _, _ := v.Asked()
	switch d := decision.(type) {
	case turn:
		letter := march(seenBy(seen(v), v.Seat()), v.Seat())
		if r.scenario.ID == triangle && seen(v).GameTurn < r.scenario.Turns {
			// Its own unit may reach Millford, and would spoil a draft that aimed there.
			letter += "\nplot nothing final"
		}
		return letter
	case engine.Plotting:
		return aim(v)
	case advance:
		return "advance " + d.Unit
	case retreat:
		return "default"
	}
	return ""
}

// march writes a whole player-turn, and moves the units on b as it goes.
func march(b *board, seat engine.Seat) string {
	var moves, attacks []string
	for i := range b.Units {
		u := &b.Units[i]
		if u.Seat != seat || u.mayAct() != nil {
			continue
		}
		reach := b.rules.ground.Search(allowance, b.cost, u.Hex)
		goal := millford.Nearest(reach.Hexes())
		if path := reach.Path(goal); len(path) > 0 && b.mayMove(u, path) == nil {
			moves = append(moves, fmt.Sprintf("move %s %s", u.Handle, hex.Join(path, " ")))
			u.Hex = goal
		}
		if b.mayAttack(u, millford) == nil {
			attacks = append(attacks, fmt.Sprintf("attack %s with %s", millford, u.Handle), "advance "+u.Handle)
		}
	}
	return strings.Join(slices.Concat([]string{"regardless"}, moves, attacks, []string{"done"}), "\n")
}
