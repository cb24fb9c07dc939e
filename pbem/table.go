package pbem

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// table is one game, loaded for the length of a transaction.
type table struct {
	*store.Game
	book  *rulebook
	match *engine.Match
	// state is the saved game that its reports carry, once it is being closed.
	state json.RawMessage
	// change is what the letter has added so far.
	change engine.Change
	// drafts are the reports that are due whether or not their seat has news.
	drafts map[engine.Seat]*store.Report
	// recaps are the seats that want their recent news again.
	recaps []engine.Seat
	// calledOff says that the letter ends a game that had not begun.
	calledOff bool
}

// The keys of the questions that the service asks, or stops asking, itself.
const (
	askedToJoin = "(join)"
	gameOver    = "(over)"
)

func (j *job) loadTable(game *store.Game) (*table, error) {
	book, err := j.shelf.open(j.tx, game.Setup)
	if err != nil {
		return nil, &fault{cause: err}
	}
	match, err := engine.LoadMatch(book.Rules, game.Match)
	if err != nil {
		return nil, &fault{cause: err}
	}
	t := &table{Game: game, book: book, match: match, drafts: map[engine.Seat]*store.Report{}}
	if !game.Over {
		if t.change = match.Revise(j.opts.Release); t.change.Entries != nil {
			j.tx.Unrepeatable()
		}
	}
	return t, nil
}

// draft makes a report to a seat due, and returns it.
func (t *table) draft(seat engine.Seat) *store.Report {
	if t.drafts[seat] == nil {
		t.drafts[seat] = &store.Report{Seat: seat}
	}
	return t.drafts[seat]
}

// people returns the seats that players hold, in an order that betrays no lot.
func (t *table) people() []*store.Seat {
	return slices.DeleteFunc(inPublicOrder(t.Game), func(seat *store.Seat) bool { return seat.Address == "" })
}

func (t *table) begun() bool { return t.match.Game() != nil }

func (t *table) ended() bool {
	return t.Over || t.calledOff || t.begun() && t.match.Game().Over() != nil
}

// question returns the key of what a seat is being asked, or "".
func (t *table) question(seat *store.Seat) string {
	switch {
	case t.ended():
		return gameOver
	case !seat.Joined:
		return askedToJoin
	case !t.begun() || t.resigned(seat):
		return ""
	}
	return t.match.Game().Occasion(seat.Name)
}

func (t *table) resigned(seat *store.Seat) bool {
	return t.begun() && t.match.Game().HasResigned(seat.Name)
}

// bots lists the seats for which the bot answers.
func (t *table) bots() []engine.Seat {
	var seats []engine.Seat
	for _, seat := range t.Seats {
		if seat.Bot() || t.resigned(&seat) {
			seats = append(seats, seat.Name)
		}
	}
	return seats
}

// phases counts the plotting phases that have ended.
func (t *table) phases() int {
	if !t.begun() {
		return 0
	}
	return t.match.Game().Phases
}

// playBots answers the bots' questions until only people are awaited.
func (t *table) playBots() error {
	// The bound is for one player-turn, since the bots may be left a whole game.
	const mostLetters = 1000
	for letters, turn := 0, t.playerTurn(); letters < mostLetters; letters++ {
		if turn != t.playerTurn() {
			letters, turn = 0, t.playerTurn()
		}
		questions := t.match.Game().Questions()
		i := slices.IndexFunc(questions, func(q engine.Question) bool { return slices.Contains(t.bots(), q.Seat) })
		if i < 0 {
			return nil
		}
		if err := t.submitText(t.match.Submit, questions[i].Seat, t.match.Game().View(questions[i].Seat).BotLetter()); err != nil {
			return &fault{cause: fmt.Errorf("the bot of %s: %w", questions[i].Seat, err)}
		}
	}
	return &fault{cause: fmt.Errorf("the bots wrote %d letters and the game did not move on", mostLetters)}
}

// submitText runs orders that did not come in this mail, through the same parser
// and check as those that do.
func (t *table) submitText(submit func(engine.Seat, []orders.Order) (engine.Change, []orders.Problem), seat engine.Seat, text string) error {
	l := t.book.Grammar().Read(text, t.book.IsUnit)
	problems := l.Problems
	if len(problems) == 0 {
		var change engine.Change
		change, problems = submit(seat, l.ForRules())
		t.change.Add(change)
	}
	if len(problems) > 0 {
		return fmt.Errorf("`%s` was refused: %s", problems[0].Text, problems[0].Reason)
	}
	return nil
}

// closeTable stores the game, and a report for each seat that has a draft, news
// or a new question. A seat with none of them learns nothing, not even that a
// letter came.
func (j *job) closeTable() error {
	t := j.table
	t.lapseOffers()
	err := j.tx.Append(t.Game, t.change)
	if err != nil {
		return err
	}
	if t.Match, t.state, err = t.match.Save(); err != nil {
		return &fault{cause: err}
	}
	for _, seat := range t.people() {
		news := engine.VisibleTo(seat.Name, t.change.Events).Events()
		if seat.Resigned = t.resigned(seat); seat.Resigned && !t.ended() && t.drafts[seat.Name] == nil {
			continue
		}
		question := t.question(seat)
		turned := question != seat.Question
		if turned {
			seat.Question, seat.Round = question, seat.Round+1
			j.startClock(seat)
		}
		if turned || len(news) > 0 {
			r := t.draft(seat.Name)
			// An announcement alone changes nothing on the map.
			r.Events, r.Full = news, r.Full || turned || slices.ContainsFunc(news, func(e engine.Event) bool { return e.Kind != engine.Announced })
			if r.News = [2]int{t.Events - len(t.change.Events), t.Events}; t.begun() {
				r.View = new(t.match.Game().View(seat.Name))
				seat.Clock = r.View.Clock()
			}
		}
		if r := t.drafts[seat.Name]; r != nil {
			if err := j.report(seat, r); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(j.schedule(), j.tellObservers()); err != nil {
		return err
	}
	if t.ended() && !t.Over {
		t.Over, t.Ended = true, j.now
		if err := j.editPlayers(t.unlist); err != nil {
			return err
		}
	}
	return j.tx.PutGame(t.Game)
}

// report completes a seat's draft with the state of the game and a ticket, and
// puts it in the outbox.
func (j *job) report(seat *store.Seat, r *store.Report) (err error) {
	t := j.table
	r.Game, r.Setup, r.LedgerHead, r.Date = t.Name, t.Setup, t.match.Ledger.Published, j.now
	if slices.Contains(t.recaps, seat.Name) {
		recent, err := j.tx.Events(t.Name, seat.Recap)
		if err != nil {
			return err
		}
		r.Events, r.News = engine.VisibleTo(seat.Name, recent).Events(), [2]int{seat.Recap, t.Events}
	}
	if t.begun() {
		r.AttachRecord, r.State = t.ended() && (!t.Over || slices.Contains(t.recaps, seat.Name)), t.state
		t.describeOffers(seat, r)
	} else {
		t.describeLobby(seat, r)
	}
	if err := j.readClocks(seat, r); err != nil {
		return err
	}
	if r.Ticket, err = issueTicket(j.tx, t, seat, j.now); err != nil {
		return err
	}
	// A reply's In-Reply-To then carries the ticket, even if its subject is changed.
	r.MessageID = j.messageID(r.Ticket)
	if seat.FirstReport == "" {
		seat.FirstReport = r.MessageID
	} else {
		r.References = slices.Compact([]string{seat.FirstReport, seat.LastReport})
	}
	seat.LastReport = r.MessageID
	if err := j.keepReport(seat, r); err != nil {
		return err
	}
	return j.enqueue(j.tx, r, seat.Address, false)
}

// editPlayers changes what is on file for everyone at the table.
func (j *job) editPlayers(edit func(*store.Player)) error {
	for _, seat := range j.table.people() {
		if err := j.editPlayer(seat.Address, edit); err != nil {
			return err
		}
	}
	return nil
}

// editPlayer changes what is on file for an address, and opens a file if need be.
func (j *job) editPlayer(address string, edit func(*store.Player)) error {
	player, err := j.tx.Player(address)
	if err != nil {
		return err
	}
	if player == nil {
		player = &store.Player{Address: address}
	}
	edit(player)
	return j.tx.PutPlayer(player)
}

// list puts the game among a player's games in progress, and unlist takes it out.
func (t *table) list(p *store.Player)   { p.Games = including(p.Games, t.Name) }
func (t *table) unlist(p *store.Player) { p.Games = excluding(p.Games, t.Name) }
