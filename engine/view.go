package engine

import (
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

// View is what one seat may know. Only Game.View makes one, and it shares
// nothing with the game that anyone could change.
type View struct {
	rules      Rules
	seat       Seat
	position   Position
	stack      []Step
	waiting    []orders.Order
	standing   []orders.Order
	drafts     []Plot
	sealed     []Plot
	plotted    []Seat // who has sealed in the phase now open
	resigned   []Seat
	playerTurn int
	answered   int
	verdict    *Verdict
	trail      trail
	tried      bool
}

// View returns what a seat may know.
func (g *Game) View(seat Seat) View { return g.viewIn(nil, seat) }

// viewIn may take over the position of a view that is done with.
func (g *Game) viewIn(spent Position, seat Seat) View {
	var seen Position
	if reuser, reuses := g.position.(Reuser); reuses && spent != nil {
		seen = reuser.SeenAgain(seat, spent)
	} else {
		seen = g.position.SeenBy(seat)
	}
	return View{
		rules: g.rules, seat: seat,
		position: seen, stack: slices.Clone(g.stack),
		// A game replaces these lists and never edits them in place.
		waiting: g.waiting[seat], standing: g.standing[seat], drafts: g.drafts[seat], sealed: g.sealed[seat],
		plotted: g.plotted(), resigned: g.Resigned,
		playerTurn: g.PlayerTurn, answered: g.Answered[seat], verdict: g.Verdict, trail: g.trail.seenBy(seat), tried: g.tried,
	}
}

// Seat returns whose view it is.
func (v View) Seat() Seat { return v.seat }

// Position returns the seat's own copy of the position.
func (v View) Position() Position { return v.position }

// Trial reports whether the view is of a letter's check. If it is not, an order that is
// being read has passed its check, and whatever is now wrong with it is the work of events.
func (v View) Trial() bool { return v.tried }

// Scenario returns what is being played.
func (v View) Scenario() Scenario { return v.rules.Scenario() }

// Over returns the verdict, or nil while the game runs.
func (v View) Over() *Verdict { return v.verdict }

// Waiting returns the seat's accepted orders that have not yet run. While an
// order is being read, it is still among them.
func (v View) Waiting() []orders.Order { return slices.Clip(v.waiting) }

// Standing returns the seat's standing orders, in the order they are tried.
func (v View) Standing() []orders.Order { return slices.Clip(v.standing) }

// Asked returns the decision that is open for this seat, with its question.
func (v View) Asked() (Decision, Question, bool) {
	if decision := v.decision(); decision != nil {
		for _, q := range unanswered(decision, v.position, v.plotted) {
			if q.Seat == v.seat {
				return decision, q.keyed(v.answered), true
			}
		}
	}
	return nil, Question{}, false
}

// Awaited returns the seats for which the game is waiting.
func (v View) Awaited() []Seat {
	var seats []Seat
	if decision := v.decision(); decision != nil {
		for _, q := range unanswered(decision, v.position, v.plotted) {
			seats = append(seats, q.Seat)
		}
	}
	return seats
}

func (v View) decision() Decision {
	if v.verdict != nil || len(v.stack) == 0 {
		return nil
	}
	decision, _ := v.stack[len(v.stack)-1].(Decision)
	return decision
}

// Clock says where the game stands, without the cost of a whole sheet.
func (v View) Clock() string { return v.rules.Clock(v) }

// Sheet lays the view out for a report.
func (v View) Sheet() Sheet {
	sheet := v.rules.Describe(v)
	sheet.Clock = v.Clock()
	v.describePlotting(&sheet)
	return sheet
}

// BotLetter returns the orders that the ruleset's bot would give in this seat.
func (v View) BotLetter() string { return v.rules.Bot(v) }
