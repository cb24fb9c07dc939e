package drill

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

func (r *rules) Clock(v engine.View) string {
	return fmt.Sprintf("turn %d of %d", seen(v).GameTurn, r.scenario.Turns)
}

func (r *rules) Describe(v engine.View) engine.Sheet {
	b := seen(v)
	sheet := engine.Sheet{
		Score: []string{"Nobody holds Millford."},
		Map:   r.ground,
		Key: map[string]string{
			"clear": "1 MP", "town": "1 MP", "woods": "2 MP", "lake": "no entry",
			"road": "1 MP", "trail": "1 MP", "river": "crossed only by a bridge", "bridge": "no extra cost",
		},
		Focus:    []hex.Hex{millford},
		StandIns: "The map and the counters are stand-ins.",
	}
	if u := b.at(millford); u != nil {
		sheet.Score = []string{fmt.Sprintf("%s holds Millford.", u.Seat)}
	}
	for _, seat := range r.scenario.Seats {
		letter := strings.ToUpper(string(seat[:1]))
		sheet.Sides = append(sheet.Sides, engine.Side{Seat: seat, Name: letter + string(seat[1:]), Letter: letter})
	}
	for _, u := range b.Units {
		sheet.Counters = append(sheet.Counters, u.counter())
	}
	for _, h := range b.Shelled {
		sheet.Markers = append(sheet.Markers, engine.Marker{Hex: h, Label: "SHELL", Meaning: "a unit here cannot move"})
	}
	request(&sheet, v)
	return sheet
}

func (u unit) counter() engine.Counter {
	c := engine.Counter{Seat: u.Seat, Name: u.Handle, Label: u.Handle, Hex: u.Hex, FaceDown: u.Face != faceUp, Eliminated: u.Hex == hex.None}
	if u.Name != "" {
		c.Type, c.Values = u.Name, fmt.Sprintf("%d-%d", u.Strength, allowance)
	}
	if u.Face == hidden {
		c.Notes = append(c.Notes, "hidden")
	}
	if u.Moved {
		c.Notes = append(c.Notes, "has moved")
	}
	if u.Attacked {
		c.Notes = append(c.Notes, "has attacked")
	}
	return c
}

// request fills in what the reader is asked for.
func request(sheet *engine.Sheet, v engine.View) {
	decision, _, _ := v.Asked()
	switch d := decision.(type) {
	case turn:
		sheet.Wanted, sheet.Request = "move and attack", []string{"Move and attack with your units, then write `done`."}
		b := seen(v)
		for _, u := range b.Units {
			if u.Seat != v.Seat() || u.mayAct() != nil {
				continue
			}
			if exits := b.exits(u.Hex); len(exits) > 0 && b.mayMove(&u, exits[:1]) == nil {
				sheet.Examples = append(sheet.Examples, fmt.Sprintf("move %s %s", u.Handle, exits[0]))
			}
		}
		if o, _ := b.rules.grammar.Parse("undo"); v.Revocable() != nil && v.Check([]orders.Order{o}).Problems == nil {
			sheet.Examples = append(sheet.Examples, o.Text)
		}
		sheet.Examples = append(sheet.Examples, "done")
	case engine.Plotting:
		sheet.Wanted, sheet.Request = "plot", []string{"Plot a hex in secret. A unit there cannot move for a game-turn."}
		sheet.Examples = []string{aim(v)}
	case retreat:
		exits := d.exits(v)
		sheet.Wanted, sheet.Request = "retreat "+d.Unit, []string{fmt.Sprintf("%s must retreat to one of %s.", d.Unit, hex.Join(exits, ", "))}
		sheet.Examples = []string{fmt.Sprintf("retreat %s %s", d.Unit, exits[0]), "default"}
	case advance:
		sheet.Wanted, sheet.Request = "advance or go on", []string{fmt.Sprintf("%s may advance to %s. Any other order leaves it where it is.", d.Unit, d.Hex)}
		sheet.Examples = []string{"advance " + d.Unit, "done"}
	}
}
