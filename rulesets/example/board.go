package example

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

type unit struct {
	Seat     engine.Seat `json:"seat"`
	Name     string      `json:"name"`
	Strength int         `json:"strength"`
	Hex      hex.Hex     `json:"hex,omitempty"` // hex.None once eliminated
	Moved    bool        `json:"moved,omitempty"`
	Attacked bool        `json:"attacked,omitempty"`
}

// board is the position.
type board struct {
	rules *rules
	Begun int    `json:"begun"` // player-turns
	Units []unit `json:"units"`
}

// SeenBy hides nothing, since this game has no secrets.
func (b *board) SeenBy(engine.Seat) engine.Position {
	return &board{rules: b.rules, Begun: b.Begun, Units: slices.Clone(b.Units)}
}

func seen(v engine.View) *board { return v.Position().(*board) }

func (b *board) find(wanted func(unit) bool) *unit {
	if i := slices.IndexFunc(b.Units, wanted); i >= 0 {
		return &b.Units[i]
	}
	return nil
}

func (b *board) named(name string) *unit {
	return b.find(func(u unit) bool { return strings.EqualFold(u.Name, name) })
}

func (b *board) at(h hex.Hex) *unit { return b.find(func(u unit) bool { return u.Hex == h }) }

func (b *board) gameTurn() int { return (b.Begun + 1) / 2 }

func (b *board) phasing() engine.Seat { return skirmish.Seats[(b.Begun+1)%2] }
