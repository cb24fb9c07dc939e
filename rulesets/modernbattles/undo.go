package modernbattles

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// PartOfMove is the step of a game's own order `VERB UNIT` that belongs to that
// unit's move, and is taken back with it.
type PartOfMove interface {
	Mover() UnitID
}

// movesIn names the moves among the steps of an order, for `undo`.
func (b *Board) movesIn(verb string, steps []engine.Step) (moves []engine.Move) {
	add := func(id UnitID, path []hex.Hex) {
		u := b.Unit(id)
		if u.Hex != hex.None && path != nil {
			path = path[1:]
		}
		order := verb + " " + u.Name
		if path != nil {
			order += " " + hex.Join(path, " ")
		}
		moves = append(moves, engine.Move{Unit: u.Name, Order: order})
	}
	for _, step := range steps {
		switch s := step.(type) {
		case moveUnit:
			add(s.Unit, s.Path)
		case exitUnit:
			if moves == nil {
				add(s.Unit, nil)
			}
		case PartOfMove:
			add(s.Mover(), nil)
		}
	}
	return moves
}

func (playerTurn) Copy(position engine.Position) engine.Position { return position.(*Board).clone() }

func (playerTurn) Mover(v engine.View, word string) (string, error) {
	b, side := Seen(v)
	u, err := b.Find(side, word)
	if err != nil {
		return "", err
	}
	return u.Name, nil
}

func (playerTurn) TakenBack(v engine.View, position engine.Position, names []string) ([]engine.Event, error) {
	b, side := Seen(v)
	after := position.(*Board)
	units, err := after.findAll(side, names)
	if err != nil {
		return nil, err
	}
	var news []engine.Event
	tell := func(kind engine.EventKind, hexes []hex.Hex, format string, args ...any) {
		e := engine.Event{Kind: kind, Seat: v.Seat(), Text: fmt.Sprintf(format, args...)}
		e.Hexes = append(e.Hexes, lists.Without(hexes, hex.None)...)
		news = append(news, e)
	}
	for _, u := range units {
		if err := after.mayReturn(u, v.Waiting()[1:]); err != nil {
			return nil, err
		}
		now := b.Unit(u.ID)
		tell(engine.Moved, slices.Compact([]hex.Hex{now.Hex, u.Hex}), "%s takes back %s", u, describeReturn(now, u))
	}
	for _, h := range b.Blown {
		if !slices.Contains(after.Blown, h) {
			tell(engine.Noted, []hex.Hex{h}, "The bridge at %s stands again", h)
		}
	}
	if uncalled := after.Where(func(u *Unit) bool { return u.Arrives == Held && b.Unit(u.ID).Arrives != Held }); uncalled != nil {
		tell(engine.Noted, nil, "No longer called up: %s", roster.Many(uncalled))
	}
	return news, nil
}

// mayReturn says why a unit cannot be back in its hex, if a move that is fixed has
// taken its room there [5.31].
func (b *Board) mayReturn(u *Unit, later []orders.Order) error {
	if u.Hex == hex.None || b.mayStop(u, u.Hex, later) == nil || orderedAway(u, later) {
		return nil
	}
	newcomers := slices.DeleteFunc(b.stacked(u.Hex), func(other *Unit) bool { return other == u || !other.Is(HasMoved) })
	if len(newcomers) == 0 {
		return nil // a scenario may set units up beyond the limit
	}
	_, rule := b.rules.exclusive.StackLimit(u.Side, u.Hex)
	return engine.Refuse(rule, "%s cannot go back to %s, where %s has taken its room", u, u.Hex, roster.All(newcomers)).
		Try("Give %s another move below this line.", u)
}

// describeReturn words the difference between a unit as it is and as it will be.
func describeReturn(now, then *Unit) string {
	what, where := "its move to "+now.Hex.String(), "is in "+then.Hex.String()+" again"
	switch {
	case now.Is(Exited):
		what = "its march off the map"
	case now.Hex == then.Hex:
		what, where = "its order", "stays in "+then.Hex.String()
	}
	if then.Hex == hex.None {
		where = "has yet to arrive"
	}
	return what + ", and " + where
}

// adviseOnUndo reminds a player whose turn is open of the moves that he can take back.
func (b *Board) adviseOnUndo(v engine.View, r *Request) {
	units, err := b.findAll(b.Phasing, v.Revocable())
	if err != nil || units == nil {
		return
	}
	r.Say("Until a die falls you can still take back the moves of %s: write `undo` for the last, `undo UNIT` or `undo all`.", roster.Many(units))
	for _, example := range []string{"undo " + units[len(units)-1].Name, "undo all"} {
		if o, err := b.rules.grammar.Parse(example); err == nil && v.Check([]orders.Order{o}).Problems == nil {
			r.Show("%s", example)
			return
		}
	}
}
