package example

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

const allowance = 3 // [2.1]

// reach finds where a unit can go [2.2].
func (b *board) reach(u *unit) *hex.Reach {
	return b.rules.ground.Search(allowance, func(_ hex.Hex, _ hex.Direction, to hex.Hex) (int, bool) {
		if b.rules.ground.Kind(to) == "woods" {
			return 2, b.at(to) == nil
		}
		return 1, b.at(to) == nil
	}, u.Hex)
}

func (b *board) mayMove(u *unit, to hex.Hex) error {
	if u.Moved {
		return engine.Refuse("2.1", "%s has already moved", u.Name).Try("Give it one move.")
	}
	if open := b.reach(u).Hexes(); !slices.Contains(open, to) {
		return engine.Refuse("2.2", "%s cannot reach %s", u.Name, to).Try("It can reach %s.", hex.Join(open, " "))
	}
	return nil
}

type move struct {
	Unit string  `json:"unit"`
	To   hex.Hex `json:"to"`
}

func (move) StepName() string { return "move" }

func (s move) Do(p *engine.Play) {
	b := p.Position().(*board)
	u := b.named(s.Unit)
	p.Announce(engine.Moved, u.Seat, append([]hex.Hex{u.Hex}, b.reach(u).Path(s.To)...), "%s moves to %s.", u.Name, s.To)
	u.Hex, u.Moved = s.To, true
}
