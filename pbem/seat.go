package pbem

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// answerSeat deals with a letter about a game in which its author has a seat.
func (j *job) answerSeat(seat *store.Seat) error {
	t := j.table
	j.reply = t.draft(seat.Name)
	l := t.book.letters.Read(j.in.body.Text, t.book.IsUnit)
	if !attempts(l) && says(j.in.lines, "help") { // in the subject
		l = j.in.lines
	}
	if fit, err := j.screen(seat, l); !fit || err != nil {
		return err
	}
	wrong := objections(l.Problems)
	for _, o := range l.Orders {
		if err := j.vetAtSeat(seat, l, o, &wrong); err != nil {
			return err
		}
	}
	preview := j.vetForRules(seat, l, &wrong)
	accepted := j.settle(l, wrong)
	if j.outcome == Checked {
		j.reply.Reply.Preview = preview
	}
	if err := j.answerQueries(seat, l, wrong); !accepted || err != nil {
		return err
	}
	return j.apply(seat, l)
}

// screen turns away a letter that is wrong as a whole, whatever its lines say.
func (j *job) screen(seat *store.Seat, l orders.Letter) (fit bool, err error) {
	ticket := j.from.ticket
	switch {
	case j.from.barred != nil:
		j.refuseBarred()
	case !attempts(l):
		j.doubtful = true
		j.refuse("I found no orders in it. Write one to a line, outside the quoted text and above your signature. " +
			"`help` lists them. To write to another player, use `press`.")
		if j.from.proven() {
			j.reply.Reply.Prose = j.unread(l)
		}
		j.remarkOnSignature()
	case !holds(l, speaks):
		return true, nil
	case !j.from.entitled:
		j.refuse("%s", j.whyNotEntitled(l))
	case seat.Signer != "" && j.from.signer == nil:
		j.refuse("You have signed in this game, so its audit needs all your later orders signed too, and the host has reset your key. " +
			"Send `key` with a new public key attached, confirm it, and then send this letter again, signed.")
	case j.table.RequireKeys && j.from.signer == nil && j.table.begun() && holds(l, acts):
		j.refuse("This game requires a key of every player. Send `key` with your OpenPGP public key attached, confirm it, " +
			"and then send this letter again, signed.")
	default:
		var applied bool
		if applied, err = j.repeats(l); applied || err != nil {
			return false, err
		}
		switch {
		case !holds(l, acts) || j.table.ended():
			return true, nil
		case j.table.resigned(seat):
			j.refuse("You have resigned this game, and the bot gives that seat's orders now.")
		case ticket.Round != seat.Round && j.table.begun(), holds(l, plots) && ticket.Phases != j.table.phases():
			j.refuse("These orders were written for %s, in answer to an earlier report, and the game has moved on. "+
				"Here is how things stand now. Reply to this report.", ticketOccasion(ticket))
			j.table.recap(seat)
		case j.overtaken(seat):
			j.refuse("A letter that you wrote later arrived first and was applied, and this older one must not override it. " +
				"If you still want its orders, send them in reply to this report.")
			j.table.recap(seat)
		default:
			return true, nil
		}
	}
	return false, nil
}

func ticketOccasion(t *store.Ticket) string {
	if t.Clock == "" {
		return "the time before the game began"
	}
	return t.Clock
}

func (j *job) whyNotEntitled(l orders.Letter) string {
	line, _ := l.Find("game")
	const quoteIt = "Reply to this report and keep its `game` line in your text, quoted or not."
	switch {
	case line.Has("ticket") && !j.in.body.Encrypted:
		return "The ticket on its `game` line is not one that I issued. Reply to this report, which has a good one."
	case j.from.signer != nil:
		return "The line that names the game and the ticket must be inside the signed text. " + quoteIt
	case j.in.body.Encrypted:
		return "The line that names the game and the ticket must be inside the encrypted text. " + quoteIt
	}
	return "It bears no ticket, so I cannot tell that you wrote it. Send your orders as a reply to this report."
}

// content identifies a letter by its ticket and orders, whatever its envelope,
// greetings and spacing.
func (j *job) content(l orders.Letter) store.Fingerprint {
	parts := []string{j.from.ticket.Code}
	for _, o := range l.Orders {
		if substantial(o) {
			parts = append(parts, strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(o.Text, ",", " "))), " "))
		}
	}
	return fingerprint("orders", parts...)
}

// repeats answers a letter that has been applied before. Only applied letters
// are remembered, so a query or a refused letter can be sent again.
func (j *job) repeats(l orders.Letter) (bool, error) {
	at, err := j.tx.Seen(j.content(l))
	if at == nil || l.Check || len(l.Problems) > 0 {
		return false, err
	}
	notify(j.reply, "I applied these orders on %s, and have not applied them again. If you do mean to give them "+
		"a second time, send them in reply to this report.", j.localTime(j.from.player.Address, *at))
	j.outcome, j.doubtful, j.reply.Headline = Repeated, true, "Already applied"
	return true, nil
}

// overtaken reports whether the letter is older than the last that was applied.
func (j *job) overtaken(seat *store.Seat) bool {
	last, serial, written := seat.Latest, j.from.ticket.Serial, j.in.written()
	switch {
	case serial > last.Reports:
		// Its ticket did not exist then, so it is newer whatever the clocks say.
		return false
	case written.IsZero() || last.Written.IsZero() || written.Equal(last.Written):
		return serial < last.Serial
	}
	return written.Before(last.Written)
}

// vetAtSeat checks one line that is for the service.
func (j *job) vetAtSeat(seat *store.Seat, l orders.Letter, o orders.Order, wrong *objections) error {
	t := j.table
	switch name := o.Value(orders.Name); {
	case setsUp(o):
		wrong.add(o, "`%s` belongs in the letter that creates a game, after `new`, and cannot change a game that exists", o.Verb)
	case o.Verb == "game" && name != t.Name:
		wrong.add(o, "The ticket of this letter is for the game %s. Reply to a report of the game that you mean", t.Name)
	case o.Verb == "game" && o.Has("ticket") && j.from.entitled && !strings.EqualFold(o.Value(orders.Code), j.from.ticket.Code):
		wrong.add(o, "This is not the ticket of the report that you answered. Copy the line exactly, or leave it out")
	case acts(o) && t.ended():
		wrong.add(o, "The game is over, and takes no more orders")
	case t.waitsForLot(seat, o):
		wrong.add(o, "%s", afterTheLot)
	default:
		return j.vetRequest(seat, l, o, wrong)
	}
	return nil
}

// vetForRules tries the orders that are for the rules, and returns what they
// would do if the letter asks.
func (j *job) vetForRules(seat *store.Seat, l orders.Letter, wrong *objections) []engine.Event {
	t, given := j.table, l.ForRules()
	switch {
	case len(given) == 0 || t.ended():
		return nil
	case !t.begun():
		t.vetEarly(seat, l, wrong)
		return nil
	case !l.Check:
		*wrong = append(*wrong, t.match.Vet(seat.Name, given)...)
		return nil
	}
	trial := t.match.Game().View(seat.Name).Check(given)
	*wrong = append(*wrong, trial.Problems...)
	return trial.Preview.Events()
}

// apply carries out a letter in which nothing is wrong.
func (j *job) apply(seat *store.Seat, l orders.Letter) error {
	t := j.table
	if err := j.applyKeys(l); err != nil {
		return err
	}
	if err := j.applyRequests(seat, l, needsNothing); !holds(l, speaks) || err != nil {
		return err
	}
	if err := j.tx.MarkSeen(j.content(l), j.now); err != nil {
		return err
	}
	if err := j.applyRequests(seat, l, needsTicket); !holds(l, acts) || err != nil {
		return err
	}
	seat.Latest = store.Postmark{Written: j.in.written(), Serial: j.from.ticket.Serial, Reports: seat.Reports}
	j.fruitful = j.fruitful || t.carriesOn(seat, l)
	j.noteSignature(seat, withoutAddresses(l))
	switch err := j.applyRequests(seat, l, needsTurn); {
	case err != nil || t.ended() || says(l, "resign", "handover"):
		return err
	case !t.begun():
		return t.applyInLobby(seat, l)
	case len(l.ForRules()) == 0:
		return nil
	}
	if holds(l, func(o orders.Order) bool { return o.Role == orders.Turn }) {
		seat.Recap = t.Events
	}
	change, problems := t.match.Submit(seat.Name, l.ForRules())
	if len(problems) > 0 {
		return &fault{cause: fmt.Errorf("`%s` passed the check and was then refused: %s", problems[0].Text, problems[0].Reason)}
	}
	t.change.Add(change)
	j.reply.Receipt = change.Entries[0].Hash
	return t.playBots()
}

// carriesOn reports whether a letter moves the game on. Standing orders, offers, drafts,
// changes of plot or of a waiting letter, and moves taken back do not, and could be sent without end.
func (t *table) carriesOn(seat *store.Seat, l orders.Letter) bool {
	if says(l, "undo") && !says(l, "done") {
		return false
	}
	asked := false
	if t.begun() {
		_, asked = t.match.Game().View(seat.Name).Phase()
		_, unsealed := t.match.Game().Question(seat.Name)
		if !asked && !unsealed && t.question(seat) != "" {
			return says(l, "resign")
		}
		asked = asked && unsealed
	}
	return says(l, "join", "resign") || holds(l, func(o orders.Order) bool { return o.Role < orders.Standing && (asked || !plots(o)) })
}
