package dmz

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// What a commando pays for a hex, in whole movement points [20.11].
const (
	quietSouthCost    = 1
	watchedHillsCost  = 5
	watchedGroundCost = 10
	watchedZoneCost   = 15
	riverCrossingCost = 1
)

// Heeds lets a commando pass through zones of control [20.11].
func (r *rules) Heeds(c *mb.Counter) mb.Heed { return mb.Heed{Ignores: c.Type == mb.Commando} }

func (r *rules) watched(b *mb.Board, h hex.Hex) bool { return b.Controller(h, r.north) != nil }

func (r *rules) commandoCost(b *mb.Board, from, to hex.Hex) int {
	cost := 0
	switch watched := r.watched(b, to); {
	case watched && r.zone.Contains(to):
		cost = watchedZoneCost
	case watched && rugged(r.Map.Kind(to)):
		cost = watchedHillsCost
	case watched:
		cost = watchedGroundCost
	case r.southKorea.Contains(to):
		cost = quietSouthCost
	}
	if overRiver(b.Crossing(from, to)) {
		cost += riverCrossingCost
	}
	return cost
}

// tieBreak makes the shortest of the cheapest paths win a commando's search.
const tieBreak = 64

// commandoReach finds the cheapest paths from some hexes, at tieBreak to the movement point.
func (r *rules) commandoReach(b *mb.Board, u *mb.Unit, starts ...hex.Hex) *hex.Reach {
	return r.Map.Search(hex.Unlimited, func(from hex.Hex, _ hex.Direction, to hex.Hex) (int, bool) {
		return tieBreak*r.commandoCost(b, from, to) + 1, r.commandoMayEnter(b, u, from, to)
	}, starts...)
}

// OwnReach gives a commando the whole map, but on turn 1 only the hexes to which the
// cheapest way meets its duty [22.17].
func (r *rules) OwnReach(b *mb.Board, u *mb.Unit) []hex.Start {
	if u.Type != mb.Commando {
		return nil
	}
	starts, stands := []hex.Hex{u.Hex}, []hex.Start{}
	if u.Hex == hex.None {
		starts = r.Entries(b, u)
	}
	reach, bound := r.commandoReach(b, u, starts...), r.infiltration(b, u) != hex.None
	for _, h := range reach.Hexes() {
		if path := reach.Path(h); !bound || slices.ContainsFunc(path, func(h hex.Hex) bool { return r.watched(b, h) }) {
			cost, _ := reach.Cost(h)
			stands = append(stands, hex.Start{Hex: h, Cost: (cost - len(path)) / tieBreak * int(mb.WholeMP)})
		}
	}
	return stands
}

func (r *rules) commandoMayEnter(b *mb.Board, u *mb.Unit, from, to hex.Hex) bool {
	_, bar := r.Standard.Passage(u.Counter, b.Crossing(from, to))
	return bar == nil && !b.Hostile(to, u.Side)
}

// commandoMove plans a commando's move, which may be of any length, and then has it roll [20.12].
func (r *rules) commandoMove(b *mb.Board, u *mb.Unit, waypoints []hex.Hex) ([]engine.Step, error) {
	path, err := r.commandoPath(b, u, waypoints)
	if err != nil {
		return nil, err
	}
	switch end := path[len(path)-1]; {
	case len(path) == 1 && u.Hex != hex.None:
		return nil, engine.Refuse("", "%s is in %s already", u, u.Hex).Try("Leave the order out, and it stays there.")
	case !b.HasRoom(u, end):
		return nil, engine.Refuse("5.31", "%s would share %s with %s", u, end, roster.All(slices.Collect(b.In(end)))).
			Try("Stop in another hex, or move that unit away first.")
	case !slices.ContainsFunc(path[1:], func(h hex.Hex) bool { return r.watched(b, h) }):
		if err := r.owesInfiltration(b, u); err != nil {
			return nil, err
		}
	}
	cost := 0
	for i, h := range path[1:] {
		cost += r.commandoCost(b, path[i], h)
	}
	return []engine.Step{mb.Move(u, path, mb.MP(cost)*mb.WholeMP), commandoRoll{Unit: u.ID, Cost: cost}}, nil
}

// commandoPath joins waypoints as for any unit. A replacement is first set down [20.26].
func (r *rules) commandoPath(b *mb.Board, u *mb.Unit, waypoints []hex.Hex) ([]hex.Hex, error) {
	path := []hex.Hex{u.Hex}
	if u.Hex == hex.None {
		path[0] = waypoints[0]
		if !slices.Contains(r.Entries(b, u), path[0]) {
			return nil, engine.Refuse("20.26", "%s cannot come back in %s", u, path[0]).
				Try("Name first a hex next to a unit of yours and outside enemy zones, or one by which replacements enter.")
		}
	}
	for _, goal := range waypoints {
		from, leg := path[len(path)-1], []hex.Hex{goal}
		if from == goal {
			continue
		}
		if !from.Touches(goal) || !r.commandoMayEnter(b, u, from, goal) {
			leg = r.commandoReach(b, u, from).Path(goal)
		}
		if len(leg) == 0 {
			return nil, engine.Refuse("5.12", "%s has no path to %s: it passes through zones of control, but not through enemy units", u, goal).
				Try("Name another hex.")
		}
		path = append(path, leg...)
	}
	return path, nil
}

// owesInfiltration says that a commando has yet to enter a zone of control on turn 1,
// if it can [22.17].
func (r *rules) owesInfiltration(b *mb.Board, u *mb.Unit) error {
	if gap := r.infiltration(b, u); gap != hex.None {
		return engine.Refuse("22.17", "On turn 1 %s must move into or through a southern zone of control", u).
			Try("The cheapest way is `move %s %s`.", u, gap)
	}
	return nil
}

// infiltration returns the end of the cheapest move that meets that duty, or hex.None
// if there is no duty.
func (r *rules) infiltration(b *mb.Board, u *mb.Unit) hex.Hex {
	if b.Turn != 1 || !r.Scenario.Uses(infiltrationRule) || u.Hex == hex.None || u.Is(mb.HasMoved) {
		return hex.None
	}
	for _, h := range r.commandoReach(b, u, u.Hex).Hexes()[1:] {
		if r.watched(b, h) && b.HasRoom(u, h) {
			return h
		}
	}
	return hex.None
}

func (r *rules) mustInfiltrate(b *mb.Board) error {
	for _, id := range r.commandos {
		if err := r.owesInfiltration(b, b.Unit(id)); err != nil {
			return err
		}
	}
	return nil
}

// Vet keeps a commando on the map, where the table can still reach it.
func (r *rules) Vet(v engine.View, o orders.Order) error {
	b, side := mb.Seen(v)
	if u, err := b.Find(side, o.Value(orders.Unit)); o.Verb == "exit" && err == nil && u.Type == mb.Commando {
		return engine.Refuse("20.12", "%s must end its move on the map, and roll for it", u).Try("Use `move`.")
	}
	return nil
}

// commandoRoll settles whether a commando outlives its move [20.13].
type commandoRoll struct {
	Unit mb.UnitID `json:"unit"`
	Cost int       `json:"cost"`
}

func (commandoRoll) StepName() string { return "commando-roll" }

func (s commandoRoll) Do(p *engine.Play) {
	r, b := inPlay(p)
	u := b.Unit(s.Unit)
	after, _ := slices.BinarySearch(r.commandoCosts, s.Cost+1)
	if after == 0 {
		return
	}
	column, seat, where := after-1, r.Seat(u.Side), []hex.Hex{u.Hex}
	switch die, rolled := p.Roll(chart.DieSides); {
	case !rolled:
		fatal := 0
		for _, row := range r.commandoLost {
			if row[column] {
				fatal++
			}
		}
		p.Announce(engine.Noted, seat, where, "After %d MP, %s is lost on %d of the die's %d faces [20.13]", s.Cost, u, fatal, chart.DieSides)
	case r.commandoLost[die-1][column]:
		p.Announce(engine.Noted, seat, where, "%s rolls for %d MP, die %d: it is caught and eliminated in %s [20.13]", u, s.Cost, die, u.Hex)
		b.Remove(u, mb.Eliminated)
	default:
		p.Announce(engine.Noted, seat, where, "%s rolls for %d MP, die %d: it gets through [20.13]", u, s.Cost, die)
	}
}
