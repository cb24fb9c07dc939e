package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// moveUnit is one unit's move. Path starts with the hex that it leaves, or in
// which it arrives on the map.
type moveUnit struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
	Cost MP        `json:"cost"`
}

// Move returns the step of a move that a game has planned by rules of its own.
// The path starts with the hex that the unit leaves, or in which it arrives.
func Move(u *Unit, path []hex.Hex, cost MP) engine.Step {
	return moveUnit{Unit: u.ID, Path: path, Cost: cost}
}

func (moveUnit) StepName() string { return "move" }

func (s moveUnit) end() hex.Hex { return s.Path[len(s.Path)-1] }

func (s moveUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	s, after := b.interrupted(s)
	seat, start := b.seat(u.Side), s.Path[0]
	switch {
	case u.Hex != hex.None:
		p.Announce(engine.Moved, seat, s.Path, "%s moves from %s to %s (%s MP)", u, start, hex.ByWayOf(s.Path[1:]), s.Cost)
	case len(s.Path) > 1:
		p.Announce(engine.Moved, seat, s.Path, "%s arrives in %s and moves to %s (%s MP)", u, start, hex.ByWayOf(s.Path[1:]), s.Cost)
	case s.Cost > 0:
		p.Announce(engine.Moved, seat, s.Path, "%s arrives in %s (%s MP)", u, start, s.Cost)
	default:
		p.Announce(engine.Moved, seat, s.Path, "%s arrives in %s", u, start)
	}
	if verdict := b.move(s); verdict != nil {
		p.Finish(*verdict)
	}
	p.Push(after...)
}

func (b *Board) move(s moveUnit) *engine.Verdict {
	u := b.Unit(s.Unit)
	if u.Hex == hex.None && b.rules.folio.Edges.ColumnCase != "" {
		b.Arrivals = lists.With(b.Arrivals, s.Path[0])
	}
	if u.Spent += s.Cost; !u.Is(HasMoved) {
		u.Status |= HasMoved
		b.rules.exclusive.Moved(b, u)
	}
	return b.walk(u, s.Path...)
}

// readMove reads a move of one unit, or of several to the same hex.
func (b *Board) readMove(o orders.Order, later []orders.Order) ([]engine.Step, error) {
	units, err := b.findAll(b.Phasing, o.Units(""))
	if err != nil {
		return nil, err
	}
	if from := o.Hexes("from"); from != nil && units[0].Hex != hex.None && units[0].Hex != from[0] {
		return nil, engine.Refuse("", "%s is in %s, not in %s", units[0], units[0].Hex, from[0]).Try("Check the unit, or leave out `from`.")
	}
	waypoints := slices.Concat(o.Hexes(""), o.Hexes("from"), o.Hexes("by"), o.Hexes("to"))
	if o.Has("from") && units[0].Hex != hex.None {
		waypoints = waypoints[1:]
	}
	if len(units) > 1 {
		b = b.clone()
	}
	var steps []engine.Step
	for _, id := range idsOf(units) {
		u := b.Unit(id)
		if err := b.mayBeginMove(u); err != nil {
			return nil, err
		}
		own, err := b.rules.exclusive.OwnMove(b, u, waypoints)
		if own != nil && err == nil {
			steps = append(steps, own...)
			continue
		}
		var step moveUnit
		if err == nil {
			step, err = b.planMove(u, waypoints)
		}
		if err == nil {
			err = b.mayStop(u, step.end(), later)
		}
		if err != nil {
			// Events have spoiled a path that was good when it was written.
			if step = b.asFarAs(u, step.Path); !o.Regardless || step.Path == nil || step.end() == u.Hex {
				return nil, err
			}
			steps = append(steps, remark{Side: u.Side, Text: "Cut short: " + err.Error()})
		}
		if steps = append(steps, step); len(units) > 1 {
			b.move(step)
		}
	}
	return steps, nil
}

// mayBeginMove says why a unit has no move to make in this phase, if so.
func (b *Board) mayBeginMove(u *Unit) error {
	if err := u.Present(); err != nil && !b.due(u) {
		return err
	}
	if u.Is(HasMoved) {
		return engine.Refuse("5.15", "%s has already moved in this turn", u).Try("Give its whole path in one order.")
	}
	return b.rules.exclusive.MayMove(b, u)
}

// mayLeave says why a unit cannot start a move, if it cannot.
func (b *Board) mayLeave(u *Unit) error {
	if err := b.mayBeginMove(u); err != nil || u.Hex == hex.None {
		return err
	}
	if enemy := b.holder(u, u.Hex); enemy != nil {
		return engine.Refuse("5.14", "%s is in the zone of control of %s and can leave only by combat", u, enemy).
			Try("Leave it in %s.", u.Hex)
	}
	return nil
}
