package example

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func (r *rules) Clock(v engine.View) string {
	return fmt.Sprintf("turn %d of %d", seen(v).gameTurn(), skirmish.Turns)
}

func (r *rules) Describe(v engine.View) engine.Sheet {
	b := seen(v)
	sheet := engine.Sheet{
		Score: []string{b.verdict().Text},
		Map:   r.ground,
		Key:   map[string]string{"clear": "1 MP", "woods": "2 MP"},
		Sides: []engine.Side{{Seat: "red", Name: "Red", Letter: "R", Colour: engine.Red}, {Seat: "blue", Name: "Blue", Letter: "B"}},
		Focus: []hex.Hex{r.hill},
	}
	for _, u := range b.Units {
		sheet.Counters = append(sheet.Counters, engine.Counter{
			Seat: u.Seat, Name: u.Name, Label: u.Name, Type: "infantry", Values: fmt.Sprintf("%d-%d", u.Strength, allowance),
			Hex: u.Hex, Eliminated: u.Hex == hex.None,
		})
	}
	if _, _, asked := v.Asked(); asked {
		sheet.Wanted, sheet.Request = "move and attack", []string{"Move and attack, and then write `done`."}
		sheet.Examples = []string{"done"}
	}
	return sheet
}
