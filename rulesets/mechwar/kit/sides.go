package kit

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Edge is a side of the map.
type Edge int

// The edges.
const (
	North Edge = iota
	East
	South
	West
)

var edgeNames = []string{"north", "east", "south", "west"}

func (e Edge) String() string { return edgeNames[e] }

// Distance counts the hexes from beyond the edge of a grid to one on it. It is 1 on the edge itself.
func (e Edge) Distance(grid hex.Grid, h hex.Hex) int {
	return [...]int{h.Row(), grid.Columns + 1 - h.Column(), grid.Rows + 1 - h.Row(), h.Column()}[e]
}

// Holds reports whether a hex of a grid lies on the edge.
func (e Edge) Holds(grid hex.Grid, h hex.Hex) bool { return e.Distance(grid, h) == 1 }

// Side is one player's army.
type Side struct {
	// Index is 0 for the first player.
	Index int
	Seat  engine.Seat
	Name  string
	Enemy *Side
	// Guns is the edge from which its artillery fires.
	Guns Edge
	// Goal is the hex that it is making for, or holding.
	Goal    hex.Hex
	Quality Modifier
	// Spacing is how far a platoon may be from the nearest of its company.
	Spacing int
	// Bounding says that it may use bounding overwatch.
	Bounding bool
	// Attacks says that its companies start with Bound commands.
	Attacks bool
	// DigsIn says that it may set up in defilade, and Preplots that its fire may fall in the first turn.
	DigsIn, Preplots bool
	// Smoke and Starshell say that its on-map artillery has those rounds.
	Smoke, Starshell bool
	// Detaches says that it may give one platoon of each company an independent command [205.24].
	Detaches bool
	// Steady says that it has no morale, and MoraleShift is added to its column of 18.2.
	Steady      bool
	MoraleShift int
	// NoShell says that its vehicles' guns have nothing to fire at infantry.
	NoShell bool
	// OnCall is how many on-call targets it may choose.
	OnCall int
}

func (k *Kit) seatIn(row component.Row) (*Side, error) {
	at, err := row.OneOf(row.Word(1), []string{string(k.Seats[0]), string(k.Seats[1])})
	return k.Sides[at], err
}

func (k *Kit) readSides() error {
	for i, seat := range k.Seats {
		k.Sides[i] = &Side{Index: i, Seat: seat, Name: orders.Capitalized(string(seat))}
	}
	k.Sides[0].Enemy, k.Sides[1].Enemy, k.SetUp = k.Sides[1], k.Sides[0], [2]*Side{k.Sides[1], k.Sides[0]}
	for _, row := range k.rows("setup") {
		first, err := k.seatIn(row)
		if err = cmp.Or(row.Exactly(2, "setup SEAT"), err); err != nil {
			return err
		}
		k.SetUp = [2]*Side{first, first.Enemy}
	}
	given := component.Given{}
	for _, row := range k.rows("side") {
		s, err := k.seatIn(row)
		if err = cmp.Or(err, given.Once(row, s.Name)); err != nil {
			return err
		}
		data := row.Traits(row.Fields[2:])
		data.Need("guns", "goal")
		s.Guns, s.Goal = Edge(data.Choice("guns", edgeNames, 0)), hexTrait(data, "goal", k.Map.Grid)
		s.Quality = Modifier(data.Choice("quality", modifierNames[:Green+1], int(SecondLine)))
		s.Spacing, s.OnCall = data.Number("spacing", 1, Unlimited, 2), data.Number("on-call", 0, 9, 3)
		s.Bounding, s.Attacks, s.DigsIn = data.Flag("bounding"), data.Flag("attacks"), data.Flag("defilade")
		s.Preplots, s.Smoke = data.Flag("preplot"), data.Flag("smoke")
		s.Starshell, s.Detaches, s.NoShell = data.Flag("starshell"), data.Flag("detaches"), data.Flag("no-shell")
		s.Steady, s.MoraleShift = data.Flag("no-morale"), data.Number("morale-shift", -9, 9, 0)
		if err := data.Done(); err != nil {
			return err
		}
	}
	for _, s := range k.Sides {
		if given[s.Name] == 0 {
			return k.section.Errorf("the scenario has no row `side %s`: add one", s.Seat)
		}
	}
	return nil
}

// Passable reports whether a hex is in play, and both vehicles and infantry can stand in it.
func (k *Kit) Passable(h hex.Hex) bool {
	return k.InPlay(h) && k.Ground[k.Map.Index(h)].Vehicle != Prohibited && k.Ground[k.Map.Index(h)].Foot != Prohibited
}

// InPlay reports whether a hex is on the map, and within the scenario's bounds.
func (k *Kit) InPlay(h hex.Hex) bool {
	return k.Map.Contains(h) && (k.Bounds == nil || k.Bounds.Contains(h))
}
