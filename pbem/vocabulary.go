package pbem

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// Grammar returns the grammar of the service and of every game in a catalog.
func Grammar(catalog engine.Catalog) *orders.Grammar {
	return orders.NewGrammar(append(catalog.Vocabularies(), vocabulary)...)
}

// request is one of the service's own orders: its wording, and its handling. Any
// handler may be nil. A handler's error means that the store or the umpire failed.
type request struct {
	forms, examples []string
	help            string
	needs           need
	// fromStrangers says that an address which is not on file may ask for it.
	fromStrangers bool

	// vet objects to a wrong line, and changes nothing. For a term of a new game it
	// also fills in call.game.
	vet func(call) error
	// answer serves a query, and changes no game. It runs even if another line is
	// wrong, since its author may need the answer to mend that.
	answer func(call) error
	// apply carries the order out, once its whole letter is accepted.
	apply func(call) error
	// variant picks out the forms that are handled as another request.
	variant func(orders.Order) (request, bool)
}

// need is what the author of a request must have.
type need uint8

const (
	needsNothing need = iota
	// needsGame is for a query about a game in which the author has a seat.
	needsGame
	// needsTicket is for what is done in a seat's name. An old ticket will do.
	needsTicket
	// needsTurn is for what changes a game, and takes a ticket that is still good.
	needsTurn
	// needsNew is for the terms of a game, in the letter that creates it.
	needsNew
)

// call is one request in a letter.
type call struct {
	*job
	orders.Order
	letter orders.Letter
	// seat is the author's, or nil if the letter is about none of the author's games.
	seat *store.Seat
	// game is the one that the letter creates, if any.
	game  *store.Game
	wrong *objections
}

// object refuses the line. It returns nil, so that a handler can end with it.
func (c call) object(format string, args ...any) error {
	c.wrong.add(c.Order, format, args...)
	return nil
}

// repeated reports whether a line above has the same verb.
func (c call) repeated() bool {
	first, _ := c.letter.Find(c.Verb)
	return first.Line != c.Line
}

var (
	requests   = map[string]request{}
	vocabulary = orders.Vocabulary{Plain: plainForms}
)

// plainForms are read wherever they parse, as the rules' orders are. Every other form
// is an errand, which must be plainly meant. Signed letters in records were read by
// this list, so it is permanent.
var plainForms = []string{
	"help [NAME]", "status", "map [HEX]", "map all", `press SEAT "TEXT"`, `press all "TEXT"`, `join ["TEXT"]`, "resign NAME",
	"key", "confirm CODE", "relocate ADDRESS [CODE CODE]", "new NAME SCENARIO", "seat SEAT ADDRESS", "seat SEAT bot",
	"option NAME", "require keys", "deadline N hours|hour|days|day|weeks|week",
}

// The handlers refer back to these tables, so no initialiser can fill them.
func init() {
	for _, group := range []struct {
		title    string
		requests []request
	}{
		{"Asking the umpire", slices.Concat(queryRequests(), recallRequests(), ruleRequests())},
		{"Writing to other players", pressRequests()},
		{"Deadlines and absence", timeRequests()},
		{"Ending or leaving a game", endingRequests()},
		{"Finding, joining and watching games", lobbyRequests()},
		{"Creating a game", slices.Concat(creationRequests(), timeTerms())},
		{"Your reports, address and key", slices.Concat([]request{formatRequest()}, keyRequests(), addressRequests())},
	} {
		for _, r := range group.requests {
			verb := orders.Verb{
				Forms: r.forms, Role: orders.Service, Help: r.help, Examples: r.examples,
				Group: group.title, Asks: r.answer != nil && r.apply == nil,
			}
			if r.needs == needsNew {
				verb.After = "new"
			}
			requests[verb.Name()], vocabulary.Verbs = r, append(vocabulary.Verbs, verb)
		}
	}
}

// requestOf returns how an order is handled. For one that is the rules' to carry
// out, or that frames its letter, there is no handler.
func requestOf(o orders.Order) request {
	switch o.Role {
	case orders.Service:
		r := requests[o.Verb]
		if r.variant != nil {
			if other, ok := r.variant(o); ok {
				return other
			}
		}
		return r
	case orders.Query:
		return adviceRequest()
	case orders.Frame:
		return request{}
	}
	return request{needs: needsTurn}
}

// vetRequest checks one line. seat is nil outside a game.
func (j *job) vetRequest(seat *store.Seat, l orders.Letter, o orders.Order, wrong *objections) error {
	if r := requestOf(o); r.vet != nil && (seat != nil || r.needs == needsNothing) {
		return r.vet(call{job: j, Order: o, letter: l, seat: seat, wrong: wrong})
	}
	return nil
}

// answerQueries serves the sound queries of a letter, accepted or not.
func (j *job) answerQueries(seat *store.Seat, l orders.Letter, wrong objections) error {
	for _, o := range l.Orders {
		r := requestOf(o)
		if r.answer == nil || seat == nil && r.needs != needsNothing || wrong.cover(o) {
			continue
		}
		if err := r.answer(call{job: j, Order: o, letter: l, seat: seat}); err != nil {
			return err
		}
	}
	return nil
}

// applyRequests carries out, in the order written, the requests that have one need.
func (j *job) applyRequests(seat *store.Seat, l orders.Letter, n need) error {
	for _, o := range l.Orders {
		if r := requestOf(o); r.apply != nil && r.needs == n {
			if err := r.apply(call{job: j, Order: o, letter: l, seat: seat}); err != nil {
				return err
			}
		}
	}
	return nil
}

// acts reports whether an order changes a game, and so needs a ticket that is
// still good.
func acts(o orders.Order) bool { return requestOf(o).needs == needsTurn }

func plots(o orders.Order) bool { return o.Role == orders.Plot }

// speaks reports whether an order is given in a seat's name, and so needs a ticket.
func speaks(o orders.Order) bool { return acts(o) || requestOf(o).needs == needsTicket }

// needsSeat reports whether an order means nothing outside a game.
func needsSeat(o orders.Order) bool { return speaks(o) || requestOf(o).needs == needsGame }

// setsUp reports whether an order belongs in a letter that creates a game.
func setsUp(o orders.Order) bool { return requestOf(o).needs == needsNew }

// substantial reports whether an order does more than frame its letter.
func substantial(o orders.Order) bool { return o.Role != orders.Frame }

func holds(l orders.Letter, kind func(orders.Order) bool) bool {
	return slices.ContainsFunc(l.Orders, kind)
}

func says(l orders.Letter, verbs ...string) bool {
	return holds(l, func(o orders.Order) bool { return slices.Contains(verbs, o.Verb) })
}

// attempts reports whether a letter has anything that was meant as an order.
func attempts(l orders.Letter) bool { return holds(l, substantial) || len(l.Problems) > 0 }
