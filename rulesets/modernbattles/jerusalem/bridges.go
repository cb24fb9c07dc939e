package jerusalem

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var demolishVerb = orders.Verb{
	Forms: []string{"demolish UNIT"},
	Help: "In Jerusalem, has an Israeli unit destroy the bridge at whose entrance it stands, for 1 MP. " +
		"Write it below the unit's move. The unit may then move on with what it has left, unless it was in an enemy zone of control.",
	Examples: []string{"demolish 1/Uri"},
}

// demolitionCost is the extra movement point of 12.21.
const demolitionCost = mb.WholeMP

// standing returns the bridges that have not been destroyed.
func standing(b *mb.Board) []terrain.Bridge {
	return slices.DeleteFunc(slices.Clone(b.Setup().Map.Bridges), func(bridge terrain.Bridge) bool {
		return slices.Contains(b.Blown, bridge.Entrance)
	})
}

// listBridges writes bridges with their entrances: "Damya (1906)".
func listBridges(bridges []terrain.Bridge) string {
	var names []string
	for _, bridge := range bridges {
		names = append(names, bridge.Name+" ("+bridge.Entrance.String()+")")
	}
	return orders.List(names, "and")
}

// ReadOrder reads `demolish`. An enemy zone of control is no hindrance [12.23].
func (r *rules) ReadOrder(b *mb.Board, o orders.Order, _ []orders.Order) ([]engine.Step, error) {
	u, err := b.Find(b.Phasing, o.Value(orders.Unit))
	if err == nil {
		err = u.Present()
	}
	if err != nil {
		return nil, err
	}
	bridges := standing(b)
	i := slices.IndexFunc(bridges, func(bridge terrain.Bridge) bool { return bridge.Entrance == u.Hex })
	switch {
	case u.Side != r.israel:
		return nil, engine.Refuse("12.21", "Only Israeli units destroy bridges").Try("Leave the order out.")
	case slices.Contains(b.Blown, u.Hex):
		return nil, engine.Refuse("12.22", "The bridge at %s is destroyed already, and stays so", u.Hex).Try("Leave the order out.")
	case len(bridges) == 0:
		return nil, engine.Refuse("12.21", "No bridge is left standing").Try("Leave the order out.")
	case i < 0:
		return nil, engine.Refuse("12.21", "%s is in %s, which is not the entrance of a bridge", u, u.Hex).
			Try("Move it to one first. Still standing: %s.", listBridges(bridges))
	case u.Movement-u.Spent < demolitionCost:
		return nil, engine.Refuse("12.21", "Destroying a bridge takes 1 MP, and %s has %s left", u, u.Movement-u.Spent).
			Try("Take a cheaper path, or do it in the next turn.")
	}
	return []engine.Step{demolish{Unit: u.ID, Bridge: bridges[i].Name}}, nil
}

// demolish destroys the bridge at whose entrance a unit stands [12.21].
type demolish struct {
	Unit   mb.UnitID `json:"unit"`
	Bridge string    `json:"bridge"`
}

func (demolish) StepName() string { return "demolish" }

// Mover implements mb.PartOfMove.
func (s demolish) Mover() mb.UnitID { return s.Unit }

func (s demolish) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	u := b.Unit(s.Unit)
	// The work is part of the unit's move, which may go on unless a zone of
	// control has ended it, even one that goes with the bridge.
	halt := ""
	if u.Status &^= mb.HasMoved; b.Controller(u.Hex, u.Side) != nil {
		u.Status |= mb.HasMoved
		halt = ", which ends its move in an enemy zone of control"
	}
	u.Spent += demolitionCost
	b.Blow(u.Hex)
	p.Announce(engine.Noted, b.Setup().Seat(u.Side), []hex.Hex{u.Hex}, "%s destroys the %s bridge (1 MP, %s in all)%s", u, s.Bridge, u.Spent, halt)
}
