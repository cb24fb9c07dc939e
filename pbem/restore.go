package pbem

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem/journal"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// Recover brings a store that was restored from a backup up to date. It applies
// the journal, then the letters that came after its last note, and then tells the
// seats. Nothing that this makes due is mailed, since it was mailed before.
//
// It does nothing to any other store, and can be called again after any failure.
// Nothing else may use the service until it has returned nil.
func (s *Service) Recover(ctx context.Context, memory Memory) error {
	r := &recovery{Service: s, memory: memory}
	if err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		r.Restoration, err = tx.Restoration()
		return err
	}); r.Restoration == nil || err != nil {
		return err
	}
	s.opts.Log.Info("the store was restored from a backup, and is being brought up to date", "taken", r.Taken)
	for _, stage := range []func(context.Context) error{r.readJournal, r.readMail, r.tellSeats}[r.Stage:] {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	return nil
}

// recovery is one attempt at that. Its Restoration is stored with each step.
type recovery struct {
	*Service
	*store.Restoration
	memory Memory
}

func (r *recovery) readJournal(ctx context.Context) error {
	since := r.Taken
	if err := r.opts.Store.View(func(tx *store.Tx) error {
		kept, err := tx.Journal()
		if kept != nil {
			since = earliest(since, kept.At)
		}
		return err
	}); err != nil {
		return err
	}
	reader := journal.Reader{Key: r.opts.Key}
	if err := r.memory.Notes(ctx, since, func(note []byte) error {
		inc, err := reader.Read(note)
		if err != nil {
			r.opts.Log.Warn("a mail in the journal's folder is passed over", "reason", err)
		}
		if inc == nil {
			return nil
		}
		return r.opts.Store.Update(func(tx *store.Tx) error { return r.extend(tx, inc) })
	}); err != nil {
		return err
	}
	return r.opts.Store.Update(func(tx *store.Tx) error { return tx.EndJournal(r.Restoration) })
}

func (r *recovery) extend(tx *store.Tx, inc *store.Increment) error {
	fit, err := tx.Extend(inc)
	if fit == store.Earlier || err != nil {
		return err
	}
	if r.Vouched = fit != store.Beyond; fit == store.Next {
		r.Increments++
	}
	return tx.PutRestoration(*r.Restoration)
}

// clockSkew allows for the mail server's clock being behind the umpire's. A letter
// that is read again although it was applied does nothing.
const clockSkew = time.Hour

func (r *recovery) readMail(ctx context.Context) error {
	var pulse store.Pulse
	if err := r.opts.Store.View(func(tx *store.Tx) (err error) {
		pulse, err = tx.Pulse()
		return err
	}); err != nil {
		return err
	}
	since := pulse.Drained.Add(-clockSkew)
	if pulse.Drained.IsZero() { // an older format did not say
		since = r.Taken.Add(-keeping)
	}
	// Each letter is taken at the time when it first came.
	var then time.Time
	opts := r.opts
	opts.Now = func() time.Time { return then }
	past := New(opts)
	if err := r.memory.Replay(ctx, since, func(in transport.Incoming) error {
		then = latest(then, in.Received)
		return r.replay(past, in)
	}); err != nil {
		return err
	}
	return r.opts.Store.Update(func(tx *store.Tx) error {
		if err := r.dropMailed(tx); err != nil {
			return err
		}
		r.Stage = store.TellingSeats
		return tx.PutRestoration(*r.Restoration)
	})
}

// replay applies a letter again, unless it answers a report that the store does
// not know. Something is then missing from its game.
func (r *recovery) replay(past *Service, in transport.Incoming) error {
	var fits bool
	if err := r.opts.Store.Update(func(tx *store.Tx) error {
		if seen, err := tx.Seen(fingerprint("mail", string(in.Raw))); seen != nil || err != nil {
			return err
		}
		fits = true
		if err := guard(func() (err error) {
			fits, err = r.place(tx, in)
			return err
		}); err != nil && !errors.As(err, new(*fault)) {
			return err
		}
		if fits {
			r.Letters++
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

func (r *recovery) stray(games ...string) {
	r.Astray = slices.Compact(slices.Sorted(slices.Values(append(r.Astray, games...))))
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
// what the backup held for a seat that has had no report since.
func (r *recovery) dropMailed(tx *store.Tx) error {
	for _, to := range tx.Recipients() {
		var waiting []*store.Report
		last := map[string]bool{}
		for report, _ := tx.NextReport(to); report != nil; report, _ = tx.ReportAfter(to, report.Number) {
			waiting = append(waiting, report)
			if game, _ := tx.Game(report.Game); game != nil && report.Number <= r.Outbox {
				seat := game.Seat(report.Seat)
				last[report.Game] = last[report.Game] || seat != nil && seat.LastReport == report.MessageID
			}
		}
		for _, report := range waiting {
			if last[report.Game] && !slices.Contains(r.Astray, report.Game) {
				continue
			}
			if err := tx.Dequeue(report); err != nil {
				return err
			}
		}
	}
	return nil
}
