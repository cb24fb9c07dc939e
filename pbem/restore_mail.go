package pbem

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// The second stage of a recovery: the letters that came after the journal's last note.

// clockSkew allows for the mail server's clock being behind the umpire's. A letter
// that is read again although it was applied does nothing.
const clockSkew = time.Hour

func (r *recovery) readMail(ctx context.Context) error {
	var pulse store.Pulse
	var last time.Time
	if err := r.opts.Store.View(func(tx *store.Tx) (err error) {
		last = tx.LastLetter()
		pulse, err = tx.Pulse()
		return err
	}); err != nil {
		return err
	}
	since := pulse.Drained.Add(-clockSkew)
	if pulse.Drained.IsZero() { // an older format did not say
		since = r.Taken.Add(-keeping)
	}
	// Mail from before that is only looked at, for a sign that this is the mailbox that
	// the store knew, and has not been emptied since.
	lookBack := last.Add(-clockSkew)
	if last.IsZero() {
		lookBack = r.Taken.Add(-keeping)
	}
	// Each letter is taken at the time when it first came.
	var then time.Time
	opts := r.opts
	opts.Now = func() time.Time { return then }
	past := New(opts)
	if err := r.memory.Replay(ctx, earliest(since, lookBack), func(in transport.Incoming) error {
		if known, err := r.recognise(in); known || err != nil || in.Received.Before(since.Truncate(time.Second)) {
			return err
		}
		then = latest(then, in.Received)
		return r.replay(past, in)
	}); err != nil {
		return err
	}
	return r.opts.Store.Update(func(tx *store.Tx) error {
		// Only the journal can say that a store which knows of no letter has had none.
		r.MailLost = !r.Familiar && (!last.IsZero() || !r.Vouched)
		r.stray(tx.FallenShort()...)
		if err := r.dropMailed(tx); err != nil {
			return err
		}
		r.Stage = store.TellingSeats
		return tx.PutRestoration(*r.Restoration)
	})
}

// recognise reports whether the store has dealt with a mail.
func (r *recovery) recognise(in transport.Incoming) (known bool, err error) {
	err = r.opts.Store.View(func(tx *store.Tx) error {
		at, err := tx.Seen(fingerprint("mail", string(in.Raw)))
		known = at != nil
		return err
	})
	r.Familiar = r.Familiar || known
	return known, err
}

// replay applies a letter again, unless it answers a report that the store does
// not know. Something is then missing from its game.
func (r *recovery) replay(past *Service, in transport.Incoming) error {
	var fits bool
	if err := r.opts.Store.Update(func(tx *store.Tx) error {
		fits = true
		if err := guard(func() (err error) {
			fits, err = r.place(tx, in)
			return err
		}); err != nil && !errors.As(err, new(*fault)) {
			return err
		}
		if fits {
			r.Letters++
		} else if err := tx.MarkSeen(fingerprint("mail", string(in.Raw)), past.opts.Now()); err != nil {
			return err // unmarked, it would set its game back again at the next restore
		}
		// The daemon was up, so the time until this letter is not to be given back.
		pulse, err := tx.Pulse()
		pulse.Drained = latest(pulse.Drained, past.opts.Now())
		return errors.Join(err, tx.PutPulse(pulse), tx.PutRestoration(*r.Restoration))
	}); err != nil || !fits {
		return err
	}
	_, err := past.Receive(in)
	return err
}

// revised reports whether a game was last played under another revision of its
// rules. The journal would have the change, had this letter first brought it.
func (r *recovery) revised(tx *store.Tx, name string) (revised bool) {
	_ = guard(func() error { // the letter will meet the same fault, and deal with it
		_, match, err := r.loadMatch(tx, name)
		revised = err == nil && len(match.Revise("").Entries) > 0
		return nil
	})
	return revised
}

var subjectGame = regexp.MustCompile(`\[([a-z][a-z0-9_-]*)\]`)

// place reports whether a mail answers a report that the store knows, or none at
// all. It notes the games that the mail shows to have gone astray.
func (r *recovery) place(tx *store.Tx, in transport.Incoming) (fits bool, err error) {
	a, unread := readArrival(in, r.grammar, r.opts.Address, r.opts.Key)
	if unread != nil {
		return true, nil //nolint:nilerr // it is ignored again, or is a bounce
	}
	// A game that is created again gets another secret, and so other dice and tickets.
	if head, creates := a.lines.Find("new"); creates && !a.lines.Check {
		if game, _ := tx.Game(head.Value(orders.Name)); game == nil {
			r.stray(head.Value(orders.Name))
		}
	}
	// known looks a ticket up, and lays one that is missing to the games named.
	known := func(code string, games ...string) bool {
		ticket, failure := tx.Ticket(code)
		if err = errors.Join(err, failure); ticket == nil {
			r.stray(games...)
		} else if r.revised(tx, ticket.Game) {
			r.stray(ticket.Game)
		}
		return ticket != nil
	}
	written, sound := 0, 0
	for _, line := range gameLine.FindAllStringSubmatch(a.body.Text+"\n"+a.body.Quoted+a.body.Footer, -1) {
		for _, code := range Tickets(line[0]) {
			if written++; known(code, strings.ToLower(line[1])) {
				sound++
			}
		}
	}
	// A ticket in the header was copied by a program, and one in the text may be mistyped.
	header := Tickets(a.mail.Subject + " " + a.mail.InReplyTo)
	if header == nil {
		return written == 0 || sound > 0, err
	}
	var games []string
	if named := subjectGame.FindStringSubmatch(a.mail.Subject); named != nil {
		games = named[1:]
	} else if player, _ := tx.Player(a.mail.From); player != nil {
		games = player.Games
	}
	fits = known(header[0], games...)
	return fits, err
}

// dropMailed empties the outbox of all that has probably gone before. What stays is
// what the backup held for a seat that has had no report since, or all that it held
// if nothing has happened since, as when a stopped umpire is moved.
func (r *recovery) dropMailed(tx *store.Tx) error {
	idle := r.Increments == 0 && r.Letters == 0
	for _, to := range tx.Recipients() {
		var waiting []*store.Report
		last := map[string]bool{}
		for report, _ := tx.NextReport(to); report != nil; report, _ = tx.ReportAfter(to, report.Number) {
			waiting = append(waiting, report)
			if game, _ := tx.Game(report.Game); game != nil && report.Number <= r.Outbox && !silenced(tx, to) {
				seat := game.Seat(report.Seat)
				last[report.Game] = last[report.Game] || seat != nil && seat.LastReport == report.MessageID
			}
		}
		for _, report := range waiting {
			if (idle || last[report.Game]) && !r.MailLost && !slices.Contains(r.Astray, report.Game) {
				continue
			}
			if err := tx.Dequeue(report); err != nil {
				return err
			}
		}
	}
	return nil
}
