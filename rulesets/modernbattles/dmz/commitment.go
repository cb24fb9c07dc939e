package dmz

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// reserveMoves is how many units of the Ready Reserve may move, on the game-turns
// that have a limit [22.14].
var reserveMoves = map[int]int{1: 0, 2: 3}

const reserveFreeTurn = 3

// movedWith counts the units with a trait that have moved in this player-turn.
func movedWith(b *mb.Board, trait string) int {
	return len(b.Where(func(u *mb.Unit) bool { return movedNow(b, u) && u.Has(trait) }))
}

func reserveMayMove(b *mb.Board, u *mb.Unit) error {
	if limit, limited := reserveMoves[b.Turn]; limited && movedWith(b, readyReserve) >= limit {
		return engine.Refuse("22.14", "On turn %d you may move %s of the Ready Reserve, so %s cannot go", b.Turn, someOrNone(limit), u).
			Try("Leave it in %s. All are free from turn %d.", u.Hex, reserveFreeTurn)
	}
	return nil
}

// confined reports whether a U.S. unit has yet to be released.
func confined(b *mb.Board, u *mb.Unit) bool {
	return u.Has(inCamp) && u.Hex != hex.None && !slices.Contains(stateOf(b).Released, u.ID)
}

func stillConfined(b *mb.Board) []*mb.Unit {
	return b.Where(func(u *mb.Unit) bool { return confined(b, u) })
}

func release(b *mb.Board, units ...*mb.Unit) {
	s := stateOf(b)
	for _, u := range units {
		s.Released = append(slices.Clip(s.Released), u.ID)
	}
}

// releaseAllIfDue frees the last units, once there is a release in hand for each.
func releaseAllIfDue(b *mb.Board) bool {
	rest := stillConfined(b)
	if stateOf(b).Releases < len(rest) {
		return false
	}
	release(b, rest...)
	stateOf(b).Releases = 0
	return true
}

func mayLeaveCamp(b *mb.Board, u *mb.Unit) error {
	if confined(b, u) && stateOf(b).Releases == 0 {
		return engine.Refuse("22.14", "%s has not been released, and you have no release left in this turn", u).
			Try("Leave it in %s, or drop the move of another U.S. unit that is leaving camp.", u.Hex)
	}
	return nil
}

// Moved spends a release on a unit that leaves its camp.
func (r *rules) Moved(b *mb.Board, u *mb.Unit) {
	if confined(b, u) {
		release(b, u)
		stateOf(b).Releases--
	}
}

func (r *rules) releaseRoll(b *mb.Board) []engine.Step {
	if b.Phasing == r.south && stillConfined(b) != nil {
		return []engine.Step{rollRelease{}}
	}
	return nil
}

// rollRelease gives the South its die's worth of releases, doubled after turn 1 [22.14].
type rollRelease struct{}

func (rollRelease) StepName() string { return "roll-release" }

func (rollRelease) Do(p *engine.Play) {
	r, b := inPlay(p)
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		stateOf(b).Releases++ // what any die would give
		return
	}
	gained := die
	if b.Turn > 1 {
		gained *= 2
	}
	stateOf(b).Releases += gained
	outcome := orders.Counted(gained, "more unit") + " may leave camp"
	if releaseAllIfDue(b) {
		outcome = "all are now released"
	}
	p.Announce(engine.Noted, r.Seat(r.south), nil, "U.S. commitment for turn %d, die %d: %s [22.14]", b.Turn, die, outcome)
}

func (r *rules) releaseByAttack(b *mb.Board) []engine.Step {
	attacked := slices.DeleteFunc(slices.Clone(b.Combat.Defenders), func(id mb.UnitID) bool { return !confined(b, b.Unit(id)) })
	if len(attacked) == 0 {
		return nil
	}
	return []engine.Step{releaseAttacked{Units: attacked}}
}

// releaseAttacked frees the U.S. units that have come through an attack [22.14].
type releaseAttacked struct {
	Units []mb.UnitID `json:"units"`
}

func (releaseAttacked) StepName() string { return "release-attacked" }

func (s releaseAttacked) Do(p *engine.Play) {
	r, b := inPlay(p)
	if units := b.Where(func(u *mb.Unit) bool { return slices.Contains(s.Units, u.ID) && confined(b, u) }); units != nil {
		release(b, units...)
		p.Announce(engine.Detail, r.Seat(r.south), nil, "The attack releases %s [22.14]", roster.All(units))
	}
	if rest := stillConfined(b); rest != nil && releaseAllIfDue(b) {
		p.Announce(engine.Detail, r.Seat(r.south), nil, "The South's unused releases now free the rest: %s [22.14]", roster.All(rest))
	}
}

var uncommitted = &mb.Bar{Case: "22.17", Reason: "some U.S. units have yet to be released"}

// BarsActive keeps the South on the Mobile table while a U.S. unit is held back,
// in camp or off the map.
func (r *rules) BarsActive(b *mb.Board) *mb.Bar {
	if b.Phasing != r.south || !r.Scenario.Uses(activeAfterUSRule) {
		return nil
	}
	for i := range b.Units {
		if u := &b.Units[i]; confined(b, u) || u.Has(threeFirst) && b.Turn <= u.Arrives {
			return uncommitted
		}
	}
	return nil
}

// departure is a move that takes a unit out of a stack.
type departure struct {
	unit *mb.Unit
	to   hex.Hex
}

func (d departure) order() string { return fmt.Sprintf("move %s %s", d.unit, d.to) }

// dispersal returns the moves that would part the released units, as far as they can
// be parted [22.12]. Each is to the nearest free hex, and to a quiet one before any other.
func (r *rules) dispersal(b *mb.Board) (moves []departure) {
	leaving, claimed := map[hex.Hex]int{}, map[hex.Hex]bool{}
	for u := range b.OnMap(r.south) {
		if !u.Has(mb.Stacked) || confined(b, u) || u.Is(mb.HasMoved) || len(slices.Collect(b.In(u.Hex)))-leaving[u.Hex] == 1 {
			continue
		}
		free := slices.DeleteFunc(b.Reach(u).Hexes(), func(h hex.Hex) bool { return h == u.Hex || claimed[h] || !b.HasRoom(u, h) })
		if len(free) == 0 {
			continue
		}
		to := free[max(0, slices.IndexFunc(free, func(h hex.Hex) bool { return b.Controller(h, u.Side) == nil }))]
		moves, claimed[to] = append(moves, departure{u, to}), true
		leaving[u.Hex]++
	}
	return moves
}

func (r *rules) mustDisperse(b *mb.Board) error {
	var camps, cures []string
	for _, d := range r.dispersal(b) {
		if camp := fmt.Sprintf("%s holds %s", d.unit.Hex, roster.All(slices.Collect(b.In(d.unit.Hex)))); !slices.Contains(camps, camp) {
			camps = append(camps, camp)
		}
		cures = append(cures, "`"+d.order()+"`")
	}
	if camps == nil {
		return nil
	}
	return engine.Refuse("22.12", "Released U.S. units may not stay stacked, and %s", strings.Join(camps, "; ")).
		Try("Leave one at most in each hex, as with %s.", orders.List(cures, "and"))
}
