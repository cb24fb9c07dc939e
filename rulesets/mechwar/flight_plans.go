package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var flightPolicy = orders.Policy{
	Kind: "flight", Facts: []string{"turn"},
	Answers: []string{"[high|low] [from HEX] [via HEX...] [out HEX] [climb HEX...] [dive HEX...] [hunt HEX] [within N] [target UNIT...] [at vehicles|infantry] [passes N] [hits N]"},
	Help: "How your aircraft fly, which you can change until their strike. One comes in `from` a hex of the edge, goes `via` your waypoints, bombs, makes its `passes` and goes `out`, " +
		"by the shortest path that its turn mode allows. By default it flies `high` and avoids a defended edge. It changes altitude in the hexes of `climb` and `dive`, and wherever an attack needs it. " +
		"In a pass it acquires a counter and attacks it: any `target` first, then air defenses that have fired, then the nearest to the hex of `hunt` or of its plot, if that is `within` so many hexes. " +
		"It makes 2 passes by default. A bomber makes none, or 1 if you give `hunt` or `target`. It stops hunting after 2 `hits`. The first order that fits an aircraft gives its whole plan.",
	Examples: []string{"standing flight for F1 low from 3001 via 3010 out 6112", "standing flight hunt 2914 within 4 at vehicles passes 3"},
}

var routeVerb = orders.Verb{
	Forms: []string{"route UNIT [HEX]"}, Role: orders.Query,
	Help:     "Shows the path, less any passes, that an aircraft would fly for its strike or to bomb a hex. It goes by the plots and standing orders of your earlier letters.",
	Examples: []string{"route F1", "route F1 2914"},
}

// The defaults and limits of a flight plan. The limits keep the search for its path short.
const (
	usualPasses   = 2
	usualHits     = 2
	mostPasses    = 20
	mostWaypoints = 20
)

// flightPlan is the choices that a player would make as he moved an aircraft.
type flightPlan struct {
	cruise           kit.Altitude
	in, out          hex.Hex
	via, climb, dive []hex.Hex
	// hunts says that it uses its cannon and missiles, on counters within radius of center.
	hunts          bool
	center         hex.Hex
	radius         int
	targets        []string
	kind           string
	passes, enough int
}

// planFor reads the first of some standing orders that fits a strike.
func (b *Board) planFor(standing []orders.Order, s Strike) flightPlan {
	flight := b.Air.Flights[s.Flight]
	var o orders.Order
	if i := slices.IndexFunc(standing, func(o orders.Order) bool {
		return o.Keyword() == flightPolicy.Kind && (!o.Has("for") || b.namesFlight(o.Units("for"), flight)) && (!o.Has("when") || o.Compare("when", s.Turn))
	}); i >= 0 {
		o = standing[i]
	}
	place := func(clause string) hex.Hex { return cmp.Or(o.Hexes(clause)...) }
	number := func(clause string, otherwise int) int {
		if n, given := o.Number(clause); given {
			return n
		}
		return otherwise
	}
	plan := flightPlan{
		in: place("from"), out: place("out"), via: o.Hexes("via"), climb: o.Hexes("climb"), dive: o.Hexes("dive"),
		center: cmp.Or(place("hunt"), s.Hex, flight.Side.Goal), radius: number("within", kit.Unlimited), targets: o.Units("target"), enough: number("hits", usualHits),
	}
	if o.Has("low") {
		plan.cruise = kit.Low
	}
	if o.Has("at") {
		plan.kind = o.Values("at", orders.Keyword)[1]
	}
	switch {
	case !s.Load.IsBombs():
		plan.passes = usualPasses
	case o.Has("hunt") || o.Has("target"):
		plan.passes = 1
	}
	plan.hunts = plan.passes > 0 || number("passes", 0) > 0
	plan.passes = number("passes", plan.passes)
	return plan
}

func (b *Board) vetFlightPlan(side *kit.Side, o orders.Order) error {
	if len(b.flightsOf(side)) == 0 {
		return refuseNoAircraft()
	}
	for _, word := range o.Units("for") {
		if _, err := b.ownFlight(side, word); err != nil {
			return err
		}
	}
	for _, way := range [][2]string{{"from", "20.12"}, {"out", "20.16"}} {
		if h := cmp.Or(o.Hexes(way[0])...); h != hex.None && !b.Map.OnEdge(h) {
			return engine.Refuse(way[1], "%s is not on the edge of the map", h).Try("Give `%s` a hex that is, or write `via %s`.", way[0], h)
		}
	}
	switch passes, _ := o.Number("passes"); {
	case !slices.ContainsFunc(o.Words[1:], func(w orders.Word) bool { return w.Clause != "for" && w.Clause != "when" }):
		return engine.Refuse("20.12", "This order says nothing about the flight").Try("Add `low`, `from HEX` or `passes 3`.")
	case len(o.Hexes("via")) > mostWaypoints:
		return engine.Refuse("20.15", "A flight takes at most %d waypoints", mostWaypoints).Try("Name only the hexes in which it turns.")
	case passes > mostPasses:
		return engine.Refuse("20.18", "A flight makes at most %d passes", mostPasses).Try("Give a smaller number.")
	}
	return nil
}

// smartRange is how far from its target a smart bomb may be let go [20.22].
const smartRange = 10

// releases reports whether an aircraft could drop its bombs from where it is [20.2] [20.22].
func (s Strike) releases(p bearing) bool {
	return s.Load.IsBombs() && p.at == s.Hex || s.Load == kit.SmartBombs && p.facesWithin(s.Hex, smartRange)
}

// runIn returns the course through a plan's waypoints and then any release of bombs, and says
// if it has kept the waypoints. It is empty if there are neither.
func (b *Board) runIn(s Strike, plan flightPlan) (c course, whole bool) {
	var via, bombs []gate
	for _, h := range plan.via {
		via = append(via, gateAt(h))
	}
	if s.Load.IsBombs() && !slices.Contains(plan.via, s.Hex) {
		bombs = []gate{{open: s.releases}}
	}
	if via == nil && bombs == nil {
		return c, true
	}
	way := b.airwayOf(b.Air.Flights[s.Flight], plan)
	if c, whole = way.find(bearing{}, slices.Concat(via, bombs)); !whole && s.Load.IsBombs() {
		c, _ = way.find(bearing{}, []gate{{open: s.releases}})
	}
	return c, whole
}

func (b *Board) adviseOnRoute(v engine.View, side *kit.Side, query orders.Order) (a engine.Advice, err error) {
	word := query.Units("")[0]
	flight, err := b.ownFlight(side, word)
	if err != nil {
		return nil, err
	}
	s := b.strikeOf(flight)
	draft, _ := v.Draft(strikeVerb)
	for _, o := range draft.Lines {
		if drafted, err := b.readStrike(side, word, o); err == nil && b.namesFlight(o.Units(""), flight) {
			s = drafted
		}
	}
	if h, given := hex.Parse(query.Value(orders.Hex)); given {
		s = Strike{Flight: flight.Index, Turn: b.firstStrikeTurn(side), Load: kit.Bombs, Hex: h}
	}
	if s.Turn == 0 {
		a.Say("%s has no strike from an earlier letter. `route %[1]s HEX` shows how it would bomb a hex.", flight)
		return a, nil
	}
	plan := b.planFor(v.Standing(), s)
	c, whole := b.runIn(s, plan)
	a.Say("%s (%s, turn mode %d): %s.", flight, flight.Model, flight.TurnMode, s)
	if !whole {
		a.Say("It cannot turn tightly enough to pass all your waypoints, and would leave them out [20.15].")
	}
	if c.path != nil {
		a.Say("It would come in %s and fly %s: %s.", plan.cruise, orders.Counted(len(c.path), "hex"), hex.Join(corners(c.path), " "))
		if b.screensAt(side, c.path[0].at) != nil || b.screensAt(side, c.path[len(c.path)-1].at) != nil {
			a.Say("That crosses an edge which has air defenses [20.12] [20.16].")
		}
	}
	if plan.passes > 0 {
		a.Say("Before it leaves it hunts around %s, with `passes %d`.", plan.center, plan.passes)
	}
	return a, nil
}
