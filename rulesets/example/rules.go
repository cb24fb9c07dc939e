package example

import (
	"encoding/json"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

// rules is the game bound to its components. It implements engine.Rules.
type rules struct {
	grammar *orders.Grammar
	ground  *terrain.Map
	hill    hex.Hex
	setUp   []unit
}

func (r *rules) readSetUp(files component.Set) error {
	file, err := files.Parse("units.txt")
	if err != nil {
		return err
	}
	for _, row := range file.Rows("units", "") {
		if err := r.readRow(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *rules) readRow(row component.Row) (err error) {
	if len(row.Fields) == 2 && row.Fields[0] == "hill" {
		r.hill, err = row.Hex(row.Fields[1], r.ground.Grid)
		return err
	}
	if err = row.Want(4, "red R1 3 0102"); err != nil {
		return err
	}
	u := unit{Seat: engine.Seat(row.Fields[0]), Name: row.Fields[1]}
	if !skirmish.HasSeat(u.Seat) {
		return row.Errorf("there is no seat %q: write red or blue", u.Seat)
	}
	if u.Strength, err = row.Int(2, 1, 6); err != nil {
		return err
	}
	u.Hex, err = row.Hex(row.Fields[3], r.ground.Grid)
	r.setUp = append(r.setUp, u)
	return err
}

func (r *rules) Scenario() engine.Scenario { return skirmish }

func (r *rules) Grammar() *orders.Grammar { return r.grammar }

func (r *rules) IsUnit(name string) bool { return (&board{Units: r.setUp}).named(name) != nil }

func (r *rules) Start() (engine.Position, []engine.Step) {
	return &board{rules: r, Units: slices.Clone(r.setUp)}, []engine.Step{nextTurn{}}
}

func (r *rules) LoadPosition(data []byte) (engine.Position, error) {
	b := &board{rules: r}
	return b, json.Unmarshal(data, b)
}

func (r *rules) Steps() []engine.Step {
	return []engine.Step{nextTurn{}, turn{}, move{}, attack{}}
}

func (r *rules) Vet(v engine.View, o orders.Order) error {
	for _, name := range o.Units("") {
		if u := seen(v).named(name); u == nil || u.Seat != v.Seat() {
			return engine.Refuse("1.1", "you have no unit %s", name).Try("Your roster lists them.")
		}
	}
	return nil
}

// Holds is never called, since the vocabulary has no conditions.
func (r *rules) Holds(engine.View, orders.Order) (bool, error) { return false, nil }

func (r *rules) Untimely(engine.View, orders.Order) error {
	return engine.Refuse("1.1", "it is not your turn").Try("Wait for the report that asks for your move.")
}
