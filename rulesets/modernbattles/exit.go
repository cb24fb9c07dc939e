package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

var exitVerb = orders.Verb{
	Forms: []string{"exit UNIT [HEX...]"},
	Help: "Marches a unit off the map for good, from its own hex or from the last of a path, which must be on the edge. " +
		"The step off the map costs as much as entering that hex again, at the road rate if it has a road. In Jerusalem only a scenario's own victory conditions allow it.",
	Examples: []string{"exit T1 0110"},
}

var noExit = &Bar{scenarioExitCase, "this scenario lets a side leave only by the exits of its own victory conditions"}

// exitCost returns what a unit pays to step off the map from a hex, or what bars it.
func (b *Board) exitCost(u *Unit, h hex.Hex) (MP, *Bar) {
	if only := b.rules.onlyExits; only != nil && !slices.Contains(only[u.Side], h) {
		return 0, noExit
	}
	if bar := b.rules.exclusive.BarsExit(b, u, h); bar != nil {
		return 0, bar
	}
	return b.rules.exclusive.Passage(u.Counter, b.rules.overEdge(h, b.rules.Map.Kind(h)))
}

// readExit reads a move that ends off the map.
func (b *Board) readExit(o orders.Order) ([]engine.Step, error) {
	u, err := b.Find(b.Phasing, o.Value(orders.Unit))
	if err != nil {
		return nil, err
	}
	move, waypoints := moveUnit{Unit: u.ID, Path: []hex.Hex{u.Hex}}, o.Hexes("")
	stays := waypoints == nil || slices.Equal(waypoints, move.Path)
	if !stays {
		move, err = b.planMove(u, waypoints)
	} else if err = u.Present(); err == nil {
		err = b.mayLeave(u)
	}
	if err == nil {
		err = b.mayExit(u, move)
	}
	if err != nil {
		return nil, err
	}
	off := exitUnit{Unit: u.ID, Hex: move.end()}
	if stays {
		return []engine.Step{off}, nil
	}
	return []engine.Step{move, off}, nil
}

// mayExit says why a unit cannot leave the map at the end of a move, if it cannot.
func (b *Board) mayExit(u *Unit, move moveUnit) error {
	h, rule := move.end(), b.rules.folio.Edges.ExitCase
	if !b.rules.Map.OnEdge(h) {
		return engine.Refuse(rule, "%s leaves the map only from a hex on its edge, and %s is not one", u, h).Try("Write `exit %s HEX`, naming such a hex.", u)
	}
	if err := b.mayGoOn(u, move.Path); err != nil {
		return err
	}
	switch cost, bar := b.exitCost(u, h); {
	case bar != nil:
		return engine.Refuse(bar.Case, "%s cannot leave the map from %s: %s", u, h, bar.Reason).Try("Choose another hex.")
	case move.Cost+cost > u.left():
		return engine.Refuse(rule, "%s has %s MP, and leaving by %s costs %s, with %s for the step off the map", u, u.left(), h, move.Cost+cost, cost).
			Try("Move it now, and leave in a later turn.")
	}
	return nil
}

// Exits returns the hexes by which a unit could leave the map in this phase, the
// nearest first, each with the cost of the whole march.
func (b *Board) Exits(u *Unit) (exits []hex.Start) {
	if b.rules.folio.Edges.ExitCase == "" || b.mayLeave(u) != nil {
		return nil
	}
	reach := b.Reach(u)
	for _, h := range reach.Hexes() {
		if move := moveAlong(u, reach, h); b.rules.Map.OnEdge(h) && b.mayExit(u, move) == nil {
			off, _ := b.exitCost(u, h)
			exits = append(exits, hex.Start{Hex: h, Cost: int(move.Cost + off)})
		}
	}
	return exits
}

// exitUnit takes a unit off the map from a hex, unless its move there was spoiled.
type exitUnit struct {
	Unit UnitID  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
}

func (exitUnit) StepName() string { return "exit" }

func (s exitUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	cost, _ := b.exitCost(u, s.Hex)
	switch {
	case u.Hex != s.Hex:
	case cost > u.left():
		p.Announce(engine.Noted, b.seat(u.Side), []hex.Hex{u.Hex}, "%s has too few MP left to leave the map, and stays in %s", u, u.Hex)
		standAside(p, u)
	default:
		p.Announce(engine.Moved, b.seat(u.Side), []hex.Hex{u.Hex}, "%s leaves the map from %s (%s MP)", u, u.Hex, cost)
		b.exit(u)
	}
}

func (b *Board) exit(u *Unit) {
	if !u.Is(HasMoved) {
		u.Status |= HasMoved
		b.rules.exclusive.Moved(b, u)
	}
	b.Remove(u, Exited)
}
