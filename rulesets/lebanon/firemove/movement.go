package firemove

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// moveUnit is one unit's move. Path has the hexes that it enters.
type moveUnit struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
	Cost chart.MP  `json:"cost"`
}

func (moveUnit) StepName() string { return "move" }

func (s moveUnit) end() hex.Hex { return s.Path[len(s.Path)-1] }

func (s moveUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u, when := b.Unit(s.Unit), ""
	if b.Phase == MobileMovement {
		when = ", mobile phase"
	}
	p.Announce(engine.Moved, u.Seat(), lists.With([]hex.Hex{u.Hex}, s.Path...), "%s moves from %s to %s (%s MP%s)", u, u.Hex, hex.ByWayOf(s.Path), s.Cost, when)
	u.Status |= HasMoved
	Walk(p, u, s.Path...)
}

// readMove reads a move along a path, or of some units toward a hex.
func (b *Board) readMove(o orders.Order) (answer engine.Answer, err error) {
	units, err := b.findAll(b.Acting, o.Units(""))
	if err != nil {
		return answer, err
	}
	if len(units) > 1 {
		b = b.Clone()
	}
	for _, u := range b.units(idsOf(units)) {
		move, note, err := b.moveOf(u, o)
		if err != nil {
			return engine.Answer{}, err
		}
		if note != "" {
			answer.Steps = append(answer.Steps, remark{Seat: b.Acting, Text: note})
		}
		if move.Path == nil {
			continue
		}
		answer.Steps = append(answer.Steps, move)
		answer.Moves = append(answer.Moves, engine.Move{Unit: u.Name, Order: "move " + u.Name + " " + hex.Join(move.Path, " ")})
		if len(units) > 1 {
			b.Put(u, move.end())
		}
	}
	return answer, nil
}

// moveOf returns what an order has one unit do, and anything that its author should know.
func (b *Board) moveOf(u *Unit, o orders.Order) (move moveUnit, note string, err error) {
	if err = u.Present(); err == nil {
		err = b.MayMove(u)
	}
	toward := o.Hexes("toward")
	switch from := o.Hexes("from"); {
	case err != nil && o.Regardless && len(o.Units("")) > 1:
		return move, "Left out of the move: " + err.Error(), nil
	case err != nil:
		return move, "", err
	case from != nil && from[0] != u.Hex:
		return move, "", engine.Refuse("5.1", "%s is in %s, not in %s", u, u.Hex, from[0]).Try("Check the unit, or leave out `from`.")
	case toward != nil:
		if move = b.approach(u, toward[0]); move.Path == nil {
			note = fmt.Sprintf("%s can get no nearer to %s, and stays in %s", u, toward[0], u.Hex)
		}
		return move, note, nil
	}
	waypoints := slices.Concat(o.Hexes(""), o.Hexes("by"), o.Hexes("to"))
	if move, err = b.planMove(u, waypoints); err == nil || !o.Regardless {
		return move, "", err
	}
	// Events have spoiled a path that was good when it was written.
	if move = b.approach(u, waypoints[len(waypoints)-1]); move.Path == nil {
		return move, "", err
	}
	return move, "Cut short: " + err.Error(), nil
}

// MayMove says why a unit has no move to make in this movement phase, if so.
func (b *Board) MayMove(u *Unit) error {
	switch mobile := b.Phase == MobileMovement; {
	case mobile && !u.Mobile:
		return engine.Refuse("5.5", "%s is a leg unit, and your orders have reached the mobile movement phase", u).
			Try("A leg unit moves before the turn's first bombardment or attack.").ForGood()
	case u.Is(HasMoved) && mobile:
		return engine.Refuse("5.5", "%s has moved in this turn, and so cannot in the mobile movement phase", u).Try("Move it in one phase only.").ForGood()
	case u.Is(HasMoved):
		return engine.Refuse("5.2", "%s has already moved in this turn", u).Try("Give its whole path in one order.").ForGood()
	case u.Is(Advanced):
		return engine.Refuse("8.5", "%s has advanced after combat, and can do no more in this turn", u).Try("Leave it where it is.")
	}
	return nil
}
