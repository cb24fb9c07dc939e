package firemove

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Exclusive is where a game's own rules meet the system's. A game embeds System, and
// replaces what it needs.
type Exclusive interface {
	// NewLocal returns the game's own part of a new position, or nil.
	NewLocal() Local
	// VetSetUp says what is wrong with a seat's set-up as a whole [3.0].
	VetSetUp(b *Board, seat engine.Seat) error

	// Toll is added to the cost of a step that follows no road or trail [5.4].
	Toll(from, to hex.Hex) chart.MP
	// IgnoresZones reports whether a counter moves as if no enemy had a zone of control.
	IgnoresZones(c *Counter) bool
	// ReadOrder reads one of Folio.Verbs, for the seat that is moving.
	ReadOrder(b *Board, o orders.Order) (engine.Answer, error)
	// Objects refuses an order of the acting seat in the words of the game's own rules,
	// before the system does in its own. It forbids nothing that the system allows.
	Objects(b *Board, o orders.Order) error
	// Entered is told of the hexes that a unit has just entered, by any means.
	Entered(p *engine.Play, u *Unit, path []hex.Hex)

	// Fortified reports whether a hex holds a fortification [8.2.3].
	Fortified(h hex.Hex) bool
	// Joiners returns the units off the map that must join any attack on a hex.
	Joiners(b *Board, target hex.Hex) []*Unit
	// Site returns what a side could bombard in a hex besides a unit, or nil.
	Site(b *Board, bombarder Side, h hex.Hex) *Site
	// BarsMarker says why a nation can add no further marker to a combat, or returns nil.
	BarsMarker(b *Board, c *Combat, n *Nation) *engine.Refusal
	// Exposed reports whether a marker risks being lost if it is used on a hex.
	Exposed(b *Board, m *Marker, target hex.Hex) bool
	// Reread returns what a result comes to in a combat and by which case, or "" for
	// the case if the system rules decide.
	Reread(b *Board, c *Combat, r Result) (Result, string)

	// Interlude returns the game's own steps for a moment in the sequence of play.
	Interlude(b *Board, m Moment) []engine.Step
	// LastTurn returns the game-turn with which the game would end, as things stand.
	LastTurn(b *Board) int
	// Decided reports whether the game ends at once.
	Decided(b *Board) bool
	// Verdict judges a game that has ended. It may throw dice.
	Verdict(p *engine.Play) engine.Verdict

	// Vet adds to what can be checked of an order before its moment.
	Vet(v engine.View, o orders.Order) error
	// Brief adds the game's own score, markers and notes to a seat's sheet.
	Brief(b *Board, seat engine.Seat, sheet *engine.Sheet)
	// Request words one of the game's own questions.
	Request(v engine.View) engine.Request
	// Caveats says what its own rules make of a combat that has yet to be resolved, a
	// paragraph to an entry.
	Caveats(b *Board, c *Combat) []string
	// Arrivals returns the hexes in which a unit off the map could arrive in this phase,
	// and on what terms. It would attack an enemy that holds one.
	Arrivals(b *Board, u *Unit) (hexes []hex.Hex, terms string)
	// Plan tells the bot of a seat what it is playing for.
	Plan(b *Board, seat engine.Seat) Plan
}

// Local is a game's own part of the position: plain data, all of it public.
type Local interface {
	Clone() Local
}

// Site is a target of bombardment that is no unit. The game's own rules say what a
// result does to it.
type Site struct {
	Name    string
	Defense int
}

// Moment is a point in the sequence of play at which a game may act.
type Moment uint8

// The moments.
const (
	// MarkersShown comes once the markers of Board.Combat are face up, before the die.
	MarkersShown Moment = iota
	// ResultTaken comes after its losses and retreats, before any advance.
	ResultTaken
	// PhaseEnds comes when every seat of the phasing side has finished Board.Phase.
	PhaseEnds
)

// System is the Exclusive that changes nothing. The side with more steps left wins.
type System struct{ *Setup }

// NewLocal implements Exclusive.
func (System) NewLocal() Local { return nil }

// VetSetUp implements Exclusive.
func (System) VetSetUp(*Board, engine.Seat) error { return nil }

// Toll implements Exclusive.
func (System) Toll(_, _ hex.Hex) chart.MP { return 0 }

// IgnoresZones implements Exclusive.
func (System) IgnoresZones(*Counter) bool { return false }

// ReadOrder implements Exclusive.
func (System) ReadOrder(_ *Board, o orders.Order) (engine.Answer, error) {
	return engine.Answer{}, engine.Refuse("", "This scenario has no use for `%s`", o.Verb).Try("Leave the order out.")
}

// Objects implements Exclusive.
func (System) Objects(*Board, orders.Order) error { return nil }

// Entered implements Exclusive.
func (System) Entered(*engine.Play, *Unit, []hex.Hex) {}

// Fortified implements Exclusive. The map lists such hexes as a region, if it has any.
func (s System) Fortified(h hex.Hex) bool { return s.Map.Region("fortifications").Contains(h) }

// Joiners implements Exclusive.
func (System) Joiners(*Board, hex.Hex) []*Unit { return nil }

// Site implements Exclusive.
func (System) Site(*Board, Side, hex.Hex) *Site { return nil }

// BarsMarker implements Exclusive. A marker reaches any hex of the map [8.1.1].
func (System) BarsMarker(*Board, *Combat, *Nation) *engine.Refusal { return nil }

// Exposed implements Exclusive.
func (System) Exposed(*Board, *Marker, hex.Hex) bool { return false }

// Reread implements Exclusive.
func (System) Reread(_ *Board, _ *Combat, r Result) (Result, string) { return r, "" }

// Interlude implements Exclusive.
func (System) Interlude(*Board, Moment) []engine.Step { return nil }

// LastTurn implements Exclusive.
func (s System) LastTurn(*Board) int { return s.Scenario.Turns }

// Decided implements Exclusive.
func (System) Decided(*Board) bool { return false }

// Verdict implements Exclusive.
func (s System) Verdict(p *engine.Play) engine.Verdict {
	var steps [sideCount]int
	for side := range sideCount {
		for u := range BoardOf(p).OnMap(side) {
			steps[side] += u.Steps()
		}
	}
	for side := range sideCount {
		if steps[side] > steps[side.Enemy()] {
			return engine.Verdict{Winners: s.Seats[side], Text: s.sideName(side) + " has more steps left, and wins."}
		}
	}
	return engine.Verdict{Text: "The sides have as many steps left, and the game is drawn."}
}

// Vet implements Exclusive.
func (System) Vet(engine.View, orders.Order) error { return nil }

// Brief implements Exclusive.
func (System) Brief(*Board, engine.Seat, *engine.Sheet) {}

// Request implements Exclusive.
func (System) Request(engine.View) engine.Request { return engine.Request{} }

// Caveats implements Exclusive.
func (System) Caveats(*Board, *Combat) []string { return nil }

// Arrivals implements Exclusive.
func (System) Arrivals(*Board, *Unit) ([]hex.Hex, string) { return nil, "" }

// Plan implements Exclusive.
func (System) Plan(*Board, engine.Seat) Plan { return Plan{} }
