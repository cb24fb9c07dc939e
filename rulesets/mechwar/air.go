package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Sky is the state of a game's air units. Like the rest of the board, a list in it is replaced and never edited.
type Sky struct {
	Strikes []Strike `json:"strikes,omitempty"`
	Damage  []Damage `json:"damage,omitempty"`
	// Controllers has each side's RABFAC vehicle, if it has named one [20.24].
	Controllers [2]kit.UnitID `json:"controllers,omitzero"`
}

// Strike is the plot of one aircraft [20.1], and what came of it.
type Strike struct {
	Flight int          `json:"flight"`
	Turn   int          `json:"turn,omitzero"`
	Load   kit.Ordnance `json:"load,omitzero"`
	// Hex is the target of its bombs, or without any the ground that it searches first.
	Hex   hex.Hex `json:"hex,omitzero"`
	Flown bool    `json:"flown,omitzero"`
	Down  bool    `json:"down,omitzero"`
}

var (
	airVerbs    = []orders.Verb{strikePlotVerb, routeVerb}
	airPolicies = []orders.Policy{flightPolicy, airDefensePolicy}
	airSteps    = []engine.Step{takeStrikes{}}
	// airCovertKinds has the standing orders that take no `ask`, each with its case.
	airCovertKinds = map[string]string{flightPolicy.Kind: "20.12", airDefensePolicy.Kind: "20.7"}
)

// strikeOf returns an aircraft's strike, whose Turn is 0 if it has none plotted.
func (b *Board) strikeOf(flight *kit.Flight) Strike {
	if i := slices.IndexFunc(b.Sky.Strikes, func(s Strike) bool { return s.Flight == flight.Index }); i >= 0 {
		return b.Sky.Strikes[i]
	}
	return Strike{Flight: flight.Index}
}

// setStrike puts a strike in place of its aircraft's last. One with no turn only removes that.
func (b *Board) setStrike(s Strike) {
	var strikes []Strike
	for _, flight := range b.Air.Flights {
		kept := b.strikeOf(flight)
		if flight.Index == s.Flight {
			kept = s
		}
		if kept.Turn > 0 {
			strikes = append(strikes, kept)
		}
	}
	b.Sky.Strikes = strikes
}

func (b *Board) flightsOf(side *kit.Side) []*kit.Flight {
	return lists.Except(b.Air.Flights, func(flight *kit.Flight) bool { return flight.Side != side })
}

// unflown lists a side's aircraft that have yet to make their strike.
func (b *Board) unflown(side *kit.Side) []*kit.Flight {
	return lists.Except(b.flightsOf(side), func(flight *kit.Flight) bool { return b.strikeOf(flight).Flown })
}

// skyFor returns what a side, or with nil an onlooker, may know of it.
func (b *Board) skyFor(reader *kit.Side) (sky Sky) {
	for _, s := range b.Sky.Strikes {
		if b.Air.Flights[s.Flight].Side == reader {
			sky.Strikes = append(sky.Strikes, s)
		} else if s.Flown {
			sky.Strikes = append(sky.Strikes, Strike{Flight: s.Flight, Turn: s.Turn, Flown: true, Down: s.Down})
		}
	}
	for _, d := range b.Sky.Damage {
		if b.unit(d.Unit).side() == reader {
			sky.Damage = append(sky.Damage, d)
		}
	}
	if reader != nil {
		sky.Controllers[reader.Index] = b.Sky.Controllers[reader.Index]
	}
	return sky
}

// skyFits reports whether a saved one fits the components.
func (b *Board) skyFits() bool {
	return !slices.ContainsFunc(b.Sky.Strikes, func(s Strike) bool {
		return !between(s.Flight, 0, len(b.Air.Flights)-1) || !between(int(s.Load), 0, int(kit.Mavericks)) || (s.Hex != hex.None || s.Load.IsBombs()) && !b.allOnMap(s.Hex)
	}) &&
		!slices.ContainsFunc(b.Sky.Damage, func(d Damage) bool { return !between(int(d.Unit), 1, len(b.Units)) }) &&
		!slices.ContainsFunc(b.Sky.Controllers[:], func(id kit.UnitID) bool { return !between(int(id), 0, len(b.Units)) })
}

// vetAir judges a line of a strike plot, or a standing order of airPolicies.
func (b *Board) vetAir(v engine.View, side *kit.Side, o orders.Order) error {
	switch {
	case o.Verb == strikeVerb:
		above, _ := v.Draft(strikeVerb)
		return b.vetStrike(side, above.Lines, o)
	case o.Keyword() == flightPolicy.Kind:
		return b.vetFlightPlan(side, o)
	}
	return b.vetAirDefense(side, o)
}

// airKills returns a side's victory points for aircraft that it has shot down [206.31] [20.8].
func (b *Board) airKills(side *kit.Side) (points int) {
	for _, s := range b.Sky.Strikes {
		if flight := b.Air.Flights[s.Flight]; s.Down && flight.Side != side {
			points += flight.Points
		}
	}
	return points
}

// airRemarks tells a reader, who may be nil, of a side's aircraft and air defenses.
func (b *Board) airRemarks(side, reader *kit.Side) (remarks []string) {
	for _, flight := range b.flightsOf(side) {
		remarks = append(remarks, fmt.Sprintf("Aircraft %s (%s): %s.", flight, flight.Model, b.flightStatus(flight, side == reader)))
	}
	for edge := range kit.West + 1 {
		var kinds []string
		for _, s := range b.Air.Screens {
			if s.Side == side && s.Edge == edge {
				kinds = append(kinds, fmt.Sprintf("%d of %s", s.Units, s.System))
			}
		}
		if kinds != nil {
			remarks = append(remarks, fmt.Sprintf("Air defenses off the %s edge: %s.", edge, strings.Join(kinds, ", ")))
		}
	}
	if side != reader {
		return remarks
	}
	if u := b.controller(side); u != nil {
		remarks = append(remarks, fmt.Sprintf("RABFAC: %s.", u))
	}
	for _, u := range b.counters(side, b.crippled) {
		remarks = append(remarks, fmt.Sprintf("%s is damaged, and can neither fire nor spot.", u))
	}
	return remarks
}

func (b *Board) flightStatus(flight *kit.Flight, own bool) string {
	switch s := b.strikeOf(flight); {
	case s.Down:
		return "shot down"
	case s.Flown:
		return "has flown"
	case !own:
		return "yet to fly"
	case s.Turn > 0:
		return s.String()
	case flight.From > max(1, b.plotTurn(flight.Side)):
		return fmt.Sprintf("can be plotted from turn %d, with %s", flight.From, loadWords(flight))
	}
	return "not plotted, and can carry " + loadWords(flight)
}

// requestAir adds to the request for a side's set-up or move.
func (b *Board) requestAir(r *engine.Request, side *kit.Side) {
	if b.Turn == 0 && b.controller(side) != nil {
		r.Say("You may name the vehicle that has RABFAC [20.24].")
		r.Show("strike control %s", b.controller(side))
	}
	flights := b.unflown(side)
	if i := slices.IndexFunc(flights, b.awaitsPlot); i >= 0 && b.plotTurn(side) == b.Turn {
		r.Say("You may plot air strikes in this letter, for turn %d or later [20.1].", b.firstStrikeTurn(side))
		r.Show("strike %s %s", flights[i], b.aimingPoint(side))
	}
	due := lists.Except(flights, func(flight *kit.Flight) bool { return b.strikeOf(flight).Turn != b.Turn })
	if b.Turn > 0 && b.plotTurn(side) == b.Turn && len(due) > 0 {
		r.Say("%s will strike before you move. `standing flight` in this letter can still change the way.", orders.List(roster.Names(due), "and"))
		r.Show("route %s", due[0])
	}
}
