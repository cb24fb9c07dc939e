package firemove

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/victory"
)

// exitVerb is of use only in a scenario whose victory conditions reward an exit [5.2].
var exitVerb = orders.Verb{
	Forms: []string{"exit UNIT [HEX...]"},
	Help: "Marches a unit off the map for good, from its own hex or from the last of a path, which a scenario's own victory conditions must name as an exit of its side. " +
		"The step off the map costs 1 MP.",
	Examples: []string{"exit 91a 0110"},
}

const exitCost = chart.WholeMP

// readExit reads a move that ends off the map.
func (b *Board) readExit(o orders.Order) (answer engine.Answer, err error) {
	u, err := b.Find(b.Acting, o.Value(orders.Unit))
	if err == nil && len(b.rules.exits[u.Side()]) == 0 {
		err = engine.Refuse("5.2", "No unit of %s may leave the map in this scenario", u.Nation.Name).Try("Leave the order out.").ForGood()
	}
	if err == nil {
		err = u.Present()
	}
	if err == nil {
		err = b.MayMove(u)
	}
	if err != nil {
		return answer, err
	}
	move := moveUnit{Unit: u.ID}
	if waypoints := o.Hexes(""); waypoints != nil && !slices.Equal(waypoints, []hex.Hex{u.Hex}) {
		if move, err = b.planMove(u, waypoints); err != nil {
			return answer, err
		}
		answer.Steps = []engine.Step{move}
	}
	if refusal := b.barsExit(u, move); refusal != nil {
		return engine.Answer{}, refusal
	}
	answer.Steps = append(answer.Steps, exitUnit{Unit: u.ID})
	answer.Moves = []engine.Move{{Unit: u.Name, Order: exitOrder(u, move)}}
	return answer, nil
}

func exitOrder(u *Unit, move moveUnit) string {
	return strings.TrimSpace("exit " + u.Name + " " + hex.Join(move.Path, " "))
}

// barsExit says why a unit whose side has exits cannot leave the map after a move, which may be of no hex.
func (b *Board) barsExit(u *Unit, move moveUnit) *engine.Refusal {
	exits, h := b.rules.exits[u.Side()], lists.With([]hex.Hex{u.Hex}, move.Path...)[len(move.Path)]
	switch {
	case !slices.Contains(exits, h):
		return engine.Refuse("5.2", "%s cannot leave the map from %s, which is not an exit of its side", u, h).
			Try("The nearest is %s.", h.Nearest(exits))
	case move.Path != nil && b.mustStop(u, h):
		return engine.Refuse("6.1", "%s is a leg unit, and must stop in %s, in the zone of control of %s", u, h, b.controller(h, u.Side())).
			Try("Move it now, and leave in a later turn.")
	case move.Cost+exitCost > u.face().Movement:
		return engine.Refuse("5.2", "%s has %s MP, and leaving by %s costs %s, with %s for the step off the map", u, u.face().Movement, h, move.Cost+exitCost, exitCost).
			Try("Move it now, and leave in a later turn.")
	}
	return nil
}

// wayOut returns the cheapest move by which a unit could leave the map, through the hexes that pass a test.
func (b *Board) wayOut(u *Unit, test func(hex.Hex) bool) (moveUnit, bool) {
	if u.Hex == hex.None || len(b.rules.exits[u.Side()]) == 0 {
		return moveUnit{}, false
	}
	reach := b.Reach(u)
	for _, h := range reach.Hexes() {
		if !slices.Contains(b.rules.exits[u.Side()], h) || h != u.Hex && (b.At(h) != nil || !test(h)) {
			continue
		}
		if move := moveAlong(u, reach, h); b.barsExit(u, move) == nil {
			return move, true
		}
	}
	return moveUnit{}, false
}

// showExit gives an exit that a seat could make now, if its side has any.
func (b *Board) showExit(seat engine.Seat, r *engine.Request) {
	if len(b.rules.exits[b.Phasing]) == 0 {
		return
	}
	r.Say("`exit UNIT HEX` takes a unit off the map for good, by a hex marked E. The step off the map costs %s MP.", exitCost)
	for _, u := range b.movers(seat) {
		if move, found := b.wayOut(u, func(hex.Hex) bool { return true }); found {
			r.Show("%s", exitOrder(u, move))
			return
		}
	}
}

// exitUnit takes a unit off the map from its hex.
type exitUnit struct {
	Unit UnitID `json:"unit"`
}

func (exitUnit) StepName() string { return "exit" }

func (s exitUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	p.Announce(engine.Moved, u.Seat(), []hex.Hex{u.Hex}, "%s leaves the map from %s", u, u.Hex)
	b.exit(u)
}

func (b *Board) exit(u *Unit) {
	b.rules.terms.Exited(&b.Tally, victory.Unit{Side: int(u.Side()), Hex: u.Hex})
	u.LeftAt = u.Hex
	u.Status |= HasMoved
	b.Put(u, hex.None)
}

// runExits has the bot march off the units that can, as many as its plan has to spare.
func (t *bot) runExits() {
	spare := t.plan.leavers
	for _, p := range t.pieces {
		if spare == 0 || !t.mayMove(p) {
			continue
		}
		if move, found := t.wayOut(p.Unit, func(h hex.Hex) bool { return t.vacant(p, h) }); found {
			if p.Seat() == t.seat {
				t.write("%s", exitOrder(p.Unit, move))
			}
			t.Put(p.Unit, lists.With([]hex.Hex{p.Hex}, move.Path...)[len(move.Path)])
			t.exit(p.Unit)
			spare--
		}
	}
	t.pieces = lists.Where(t.pieces, (*piece).Alive)
}
