package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const (
	strikeVerb    = "strike"
	ordnanceWords = "bombs|smart-bombs|missiles|mavericks|guns"
)

var strikePlotVerb = orders.Verb{
	Forms: []string{
		"strike control UNIT", "strike UNIT... none", "strike UNIT... HEX [" + ordnanceWords + "] [turn N]", "strike UNIT... " + ordnanceWords + " [turn N]",
	},
	Role: orders.Plot, Unasked: true,
	Help: "Plots air strikes in secret. It is sealed with your fire plot, and the aircraft come three turns later. Each flies once, with the first load that the roster lists " +
		"unless you name another. Bombs fall on the hex. With missiles, or `guns` alone, the aircraft hunts around it. `standing flight` says how it flies. " +
		"A new plot starts the three turns again, and `none` calls a strike off. With the option `rabfac`, `control` names the vehicle that directs aircraft in bad weather.",
	Examples: []string{"strike F1 2914", "strike A1, A2 3012 mavericks turn 6", "strike F1 none"},
}

// strikeDelay is the game-turns between a plot and its strike [20.1].
const strikeDelay = 3

func (s Strike) String() string {
	switch {
	case s.Turn == 0:
		return "no strike"
	case s.Hex == hex.None:
		return fmt.Sprintf("%s in turn %d", s.Load, s.Turn)
	case s.Load.IsBombs():
		return fmt.Sprintf("%s on %s in turn %d", s.Load, s.Hex, s.Turn)
	}
	return fmt.Sprintf("%s around %s in turn %d", s.Load, s.Hex, s.Turn)
}

func loadWords(flight *kit.Flight) string { return orders.List(roster.Names(flight.Loads), "or") }

// firstStrikeTurn returns the soonest for which a side's next plot can be. One in the set-up has no delay [206.4].
func (b *Board) firstStrikeTurn(side *kit.Side) int {
	if b.Turn == 0 {
		return 1
	}
	return b.plotTurn(side) + strikeDelay
}

// ownFlight returns the aircraft of a side that a word names.
func (b *Board) ownFlight(side *kit.Side, word string) (*kit.Flight, error) {
	flights := b.flightsOf(side)
	switch flight := b.Flight(roster.Bare(word)); {
	case len(flights) == 0:
		return nil, refuseNoAircraft()
	case flight == nil || flight.Side != side:
		return nil, engine.Refuse("20.1", "You have no aircraft called %s", word).Try("Name %s.", orders.List(roster.Names(flights), "or"))
	case b.strikeOf(flight).Flown:
		return nil, engine.Refuse("20.21", "%s has made its one strike", flight).Try("Leave it out.")
	default:
		return flight, nil
	}
}

func refuseNoAircraft() error {
	return engine.Refuse("20.1", "You have no aircraft in this scenario").Try("Leave the order out.")
}

// mayPlotStrike reports why an aircraft cannot be given a strike in its side's next plot.
func (b *Board) mayPlotStrike(flight *kit.Flight) error {
	switch side := flight.Side; {
	case b.Turn == 0 && !flight.Preplots:
		return engine.Refuse("206.4", "%s may not be plotted before the first turn in this scenario", flight).Try("Plot it with your first move of turn %d.", flight.From)
	case b.Turn > 0 && b.plotTurn(side) < flight.From:
		return engine.Refuse("20.1", "%s may not be plotted before turn %d", flight, flight.From).Try("Plot it with your first move of that turn.")
	case b.firstStrikeTurn(side) > b.Turns:
		return refuseLateStrike(b.firstStrikeTurn(side))
	case b.keepsDown(side) && b.Climate.RainEnds == 0:
		return engine.Refuse("203.4", "Aircraft cannot fly in this rain, which will not stop").Try("Leave the order out.")
	}
	return b.mayReachAircraft(flight.Side)
}

func refuseLateStrike(turn int) error {
	return engine.Refuse("20.1", "This strike would come in turn %d, when the game is over", turn).Try("Leave it out.")
}

// mayReachAircraft refuses a plot that would be sealed under jamming [26.56] [26.52]. One that is
// written ahead is judged when its phase comes.
func (b *Board) mayReachAircraft(side *kit.Side) error {
	if b.plotTurn(side) == b.Turn && b.acting() == side && b.offTheAir(side) {
		return engine.Refuse("26.56", "Jamming keeps your orders from your aircraft, which fly only the strikes that they have").Try("Plot this once the jamming has stopped.")
	}
	return nil
}

// awaitsPlot reports whether an aircraft has no strike, and could be given one.
func (b *Board) awaitsPlot(flight *kit.Flight) bool {
	return b.strikeOf(flight).Turn == 0 && b.mayPlotStrike(flight) == nil
}

// readStrike reads a line of a strike plot for one of its aircraft.
func (b *Board) readStrike(side *kit.Side, word string, o orders.Order) (Strike, error) {
	flight, err := b.ownFlight(side, word)
	if err != nil {
		return Strike{}, err
	}
	if o.Has("none") {
		return Strike{Flight: flight.Index}, b.mayReachAircraft(side)
	}
	s := Strike{Flight: flight.Index, Turn: b.firstStrikeTurn(side), Load: flight.Loads[0]}
	s.Hex, _ = hex.Parse(o.Value(orders.Hex))
	if i := slices.IndexFunc(kit.OrdnanceNames, o.Has); i >= 0 {
		s.Load = kit.Ordnance(i)
	}
	if err := b.mayPlotStrike(flight); err != nil {
		return s, err
	}
	switch later, given := o.Number("turn"); {
	case s.Load != kit.Unloaded && !slices.Contains(flight.Loads, s.Load):
		return s, engine.Refuse("202.3", "%s cannot carry %s in this scenario", flight, s.Load).Try("Give it %s.", loadWords(flight))
	case s.Load.IsBombs() && s.Hex == hex.None:
		return s, engine.Refuse("20.1", "A bombing strike needs its target hex").Try("Write `strike %s HEX %s`.", flight, s.Load)
	case given && later < s.Turn:
		return s, engine.Refuse("20.1", "The strike of %s cannot come before turn %d", flight, s.Turn).Try("Leave the turn out, and it comes as soon as it can.")
	case later > b.Turns:
		return s, refuseLateStrike(later)
	case given:
		s.Turn = later
	}
	return s, nil
}

// vetStrike judges a line of a strike plot, below some others.
func (b *Board) vetStrike(side *kit.Side, above []orders.Order, o orders.Order) error {
	if o.Has("control") {
		_, err := b.readController(side, o.Units("control")[0])
		return err
	}
	for _, word := range o.Units("") {
		s, err := b.readStrike(side, word, o)
		if err != nil {
			return err
		}
		flight := b.Air.Flights[s.Flight]
		if slices.ContainsFunc(above, func(earlier orders.Order) bool { return b.namesFlight(earlier.Units(""), flight) }) {
			return engine.Refuse("20.1", "%s makes one strike, and has a line above", flight).Try("Take one out.")
		}
	}
	return nil
}

func (b *Board) namesFlight(words []string, flight *kit.Flight) bool {
	return slices.ContainsFunc(words, func(word string) bool { return b.Flight(roster.Bare(word)) == flight })
}

// plansAir reports whether a side has anything to decide about aircraft in the set-up.
func (b *Board) plansAir(side *kit.Side) bool {
	return b.controller(side) != nil || slices.ContainsFunc(b.flightsOf(side), func(flight *kit.Flight) bool { return flight.Preplots })
}

// sealStrikes returns the steps that seal a side's strike plot, in its plot segment or the set-up.
// It stays secret, as a fire plot does, so only the record opens it.
func (b *Board) sealStrikes(side *kit.Side) []engine.Step {
	if len(b.unflown(side)) == 0 || b.Turn == 0 && !b.plansAir(side) {
		return nil
	}
	name := "opening strike plot"
	if b.Turn > 0 {
		name = fmt.Sprintf("strike plot of turn %d", b.Turn)
	}
	return []engine.Step{engine.Sealing{Seat: side.Seat, Verb: strikeVerb, Name: name, Turn: b.Turn}, takeStrikes{Side: side.Index, Name: name}}
}

// takeStrikes puts a sealed strike plot in force.
type takeStrikes struct {
	Side int    `json:"side"`
	Name string `json:"name"`
}

func (takeStrikes) StepName() string { return "take-strikes" }

func (s takeStrikes) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.Sides[s.Side]
	for _, o := range p.SealedPlot(side.Seat, s.Name) {
		for _, word := range o.Units("control") {
			if u, err := f.readController(side, word); err == nil {
				f.Sky.Controllers[s.Side] = u.ID
				f.confide(side, "%s has the RABFAC.", u)
			}
		}
		for _, word := range o.Units("") {
			if strike, err := f.readStrike(side, word, o); err == nil {
				f.setStrike(strike)
				f.confide(side, "%s: %s.", f.Air.Flights[strike.Flight], strike)
			}
		}
	}
}
