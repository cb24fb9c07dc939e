package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Aim is what a side must do about an area.
type Aim int

// The aims. Those from Exit on are met once and for all, and the rest are judged at the end.
const (
	// Cleared is to have no enemy unit there, and Held to have a platoon there besides.
	Cleared Aim = iota
	Held
	// Occupy is to have a platoon there, whoever else is.
	Occupy
	// Control is to have been the last in every hex [206.33].
	Control
	// Unseen is to leave no enemy platoon a line of sight to any hex [206.34].
	Unseen
	KeepFerry
	Exit
	Enter
	SinkFerry
)

var aimNames = strings.Fields("clear held occupy control unseen keep-ferry exit enter sink-ferry")

// Lasts reports whether nothing can undo it once it is met.
func (a Aim) Lasts() bool { return a >= Exit }

// NeedsCompany reports whether only a platoon of a company can meet it [206.35].
func (a Aim) NeedsCompany() bool {
	return slices.Contains([]Aim{Held, Occupy, Control, Exit, Enter}, a)
}

// Condition is one victory condition.
type Condition struct {
	Side *Side
	Aim  Aim
	Area *terrain.Area
	// Points is what it is worth, unless it wins the game by itself.
	Points int
}

// Victory is a scenario's victory conditions: one that decides it, or else points.
type Victory struct {
	// Win, if set, gives the game to its side if it is met, and otherwise to the enemy.
	Win    *Condition
	Awards []Condition
	// Exits has the hexes by which a side scores for each vehicle or step that leaves the map [206.32].
	Exits []Condition
	// All lists every one of them.
	All []Condition
}

func (k *Kit) readVictory() error {
	wins, points := k.rows("win"), k.rows("points")
	if len(wins)+len(points) != 1 {
		return k.section.Errorf("the scenario needs one way to win: give it either `points` or `win SEAT AIM AREA`")
	}
	v := &k.Victory
	for _, row := range k.section.Rows {
		var c Condition
		var err error
		switch key := row.Word(0); {
		case key == "points":
			err = row.Exactly(1, "points")
		case key == "win":
			c, err = k.readCondition(row, 2, "win SEAT AIM AREA")
			v.Win = &c
		case (key == "award" || key == "exits") && len(wins) > 0:
			err = row.Errorf("this scenario is not won on points: remove the %s, or the `win` row", key)
		case key == "award":
			if c, err = k.readCondition(row, 3, "award SEAT POINTS AIM AREA"); err == nil {
				c.Points, err = row.Int(2, 1, 9999)
			}
			v.Awards = append(v.Awards, c)
		case key == "exits":
			c, err = k.readExits(row)
			v.Exits = append(v.Exits, c)
		}
		if err != nil {
			return err
		}
		if c.Side != nil {
			v.All = append(v.All, c)
		}
	}
	return nil
}

// readCondition reads a row whose aim is in some field, with its area after that.
func (k *Kit) readCondition(row component.Row, field int, form string) (c Condition, err error) {
	if err := row.Want(field+2, form); err != nil {
		return c, err
	}
	side, err1 := k.seatIn(row)
	aim, err2 := row.OneOf(row.Word(field), aimNames)
	if err := cmp.Or(err1, err2); err != nil {
		return c, err
	}
	if c.Side, c.Aim = side, Aim(aim); c.Aim == Exit {
		c.Area, err = k.readWayOut(row, field+1)
		return c, err
	}
	if c.Area, err = k.Map.ReadArea(row, row.Fields[field+1:]); err != nil {
		return c, err
	}
	c.Area.Words = strings.ReplaceAll(c.Area.Words, " or in or next to ", " or ")
	return c, k.vetCondition(row, c)
}

func (k *Kit) readExits(row component.Row) (Condition, error) {
	if err := row.Want(3, "exits SEAT EDGE|AREA"); err != nil {
		return Condition{}, err
	}
	side, err1 := k.seatIn(row)
	area, err2 := k.readWayOut(row, 2)
	if slices.ContainsFunc(k.Victory.Exits, func(c Condition) bool { return c.Side == side }) {
		err2 = row.Errorf("%s has a row `exits` above: put all its hexes in one", side.Name)
	}
	return Condition{Side: side, Aim: Exit, Area: area}, cmp.Or(err1, err2)
}

// readWayOut reads the edge, or the hexes on an edge, with which a row ends. Its words follow "leaves".
func (k *Kit) readWayOut(row component.Row, field int) (*terrain.Area, error) {
	terms, word := row.Fields[field:], row.Word(field)
	edge := slices.Index(edgeNames, word)
	if len(terms) == 1 && !k.Map.HasRegion(word) && !strings.ContainsAny(word, "0123456789") {
		if _, err := row.OneOf(word, edgeNames); err != nil {
			return nil, err
		}
		last := k.Map.Last()
		corners := []hex.Hex{hex.At(1, 1), hex.At(last.Column(), 1), last, hex.At(1, last.Row()), hex.At(1, 1)}
		area, err := k.Map.ReadArea(row, []string{corners[edge].String() + "-" + corners[edge+1].String()})
		if err != nil {
			return nil, err
		}
		area.Words = "by the " + word + " edge"
		return area, k.vetCondition(row, Condition{Aim: Exit, Area: area})
	}
	area, err := k.Map.ReadArea(row, terms)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(area.Hexes(), func(h hex.Hex) bool { return !k.Map.OnEdge(h) }); i >= 0 {
		return nil, row.Errorf("%s is not on the edge of the map: give an exit only hexes that are", area.Hexes()[i])
	}
	if rest, cut := strings.CutPrefix(area.Words, "in "); cut {
		area.Words = "from " + rest
	}
	return area, k.vetCondition(row, Condition{Aim: Exit, Area: area})
}

// vetCondition refuses one that could never be met.
func (k *Kit) vetCondition(row component.Row, c Condition) error {
	hexes := c.Area.Hexes()
	switch barred := slices.IndexFunc(hexes, func(h hex.Hex) bool { return !k.Passable(h) }); {
	case c.Aim == Control && barred >= 0:
		return row.Errorf("no unit could pass through %s: leave it out", hexes[barred])
	case c.Aim.NeedsCompany() && !slices.ContainsFunc(hexes, k.Passable):
		return row.Errorf("no unit could stand anywhere in this area: name other hexes")
	case c.Aim != KeepFerry && c.Aim != SinkFerry:
		return nil
	}
	owner := c.FerryOwner()
	given := func(x Crossing) bool { return x.Ferry == owner && k.Serves(x.Banks, c.Area) }
	if k.Works.Allotments[owner.Index].Ferries == 0 && !slices.ContainsFunc(k.Works.Crossings, given) {
		return row.Errorf("%s has no ferry in this area: add a row `ferry`, or name the hexes of one", owner.Name)
	}
	return nil
}

// FerryOwner returns the side whose ferry the condition is about.
func (c Condition) FerryOwner() *Side {
	if c.Aim == SinkFerry {
		return c.Side.Enemy
	}
	return c.Side
}

// Serves reports whether the crossing between two banks has an end, or its middle, in an area.
func (k *Kit) Serves(banks [2]hex.Hex, area *terrain.Area) bool {
	return slices.ContainsFunc([]hex.Hex{banks[0], banks[1], k.Channel(banks[0], banks[1])}, area.Contains)
}
