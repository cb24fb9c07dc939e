package pbem

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/logging"
	"github.com/umpire/umpire/store"
)

// The outbox, as the host may see and change it.

// Backlog is the mail that waits for one address.
type Backlog struct {
	To    string        `json:"to"`
	Mails []WaitingMail `json:"mails"`
	// Failure is the last, if there has been one since mail last went through.
	Failure *store.Setback `json:"failure,omitempty"`
	// Unreachable is set once the address counts as failing. Its mail may have left, and bounced.
	Unreachable *store.Unreachable `json:"unreachable,omitempty"`
}

// WaitingMail says nothing of what a report holds, not even its subject or its seat.
type WaitingMail struct {
	Number uint64 `json:"number"`
	Game   string `json:"game,omitempty"`
	// Since is zero if the report is damaged.
	Since time.Time `json:"since,omitzero"`
}

// Backlogs lists the addresses that have mail waiting or that fail, the one that has
// waited longest first.
func (s *Service) Backlogs() ([]Backlog, error) {
	status, _ := s.Status() // a damaged report fails it, and must be listed all the same
	backlogs := []Backlog{}
	err := s.opts.Store.View(func(tx *store.Tx) error {
		addresses := tx.Recipients()
		for _, stop := range status.Unreachable {
			if !slices.Contains(addresses, stop.Address) {
				addresses = append(addresses, stop.Address)
			}
		}
		for _, to := range addresses {
			backlogs = append(backlogs, backlogOf(tx, to))
		}
		return nil
	})
	return backlogs, err
}

// backlogOf passes over damage, since dropping a damaged report starts from this list.
func backlogOf(tx *store.Tx, to string) Backlog {
	b := Backlog{To: to, Mails: []WaitingMail{}}
	for r, _ := tx.NextReport(to); r != nil; r, _ = tx.ReportAfter(to, r.Number) {
		b.Mails = append(b.Mails, WaitingMail{Number: r.Number, Game: r.Game, Since: r.Date})
	}
	// A server's answer may repeat the subject, and so the ticket.
	if b.Failure, _ = tx.Setback(to); b.Failure != nil {
		b.Failure.Reason = logging.Mask(b.Failure.Reason)
	}
	if b.Unreachable, _ = tx.Unreachable(to); b.Unreachable != nil {
		b.Unreachable.Reason = logging.Mask(b.Unreachable.Reason)
	}
	return b
}

// Hasten ends every delay that a failure has caused, so that the next Flush tries
// all that waits. The limits on sending still hold.
func (s *Service) Hasten() {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	s.pace.server.until = time.Time{}
	for to, d := range s.pace.recipients {
		s.pace.recipients[to] = delay{wait: d.wait}
	}
}

// AwaitSender returns once Run has tried all the mail that is now due, or ctx ends.
func (s *Service) AwaitSender(ctx context.Context) {
	// The channel holds one call. The second goes in when the sender takes up the
	// first, and the third when it comes back for more.
	for range 3 {
		select {
		case s.posted <- struct{}{}:
		case <-ctx.Done():
			return
		}
	}
}

// DropMail takes mails out of the outbox unsent, all or none. A host could use that
// to keep a player in the dark, so it is announced in each game in progress of which
// a seat loses a report. It returns those games.
func (s *Service) DropMail(numbers []uint64, reasons ...Reason) (games []string, err error) {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	err = s.sit(func(j *job) error {
		for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
			name, err := j.dropMail(number)
			if err != nil {
				return err
			}
			if name != "" && !slices.Contains(games, name) {
				games = append(games, name)
			}
		}
		for _, name := range games {
			if err := j.atTable(name, explained(reasons, announceDrop)); err != nil {
				return err
			}
		}
		return nil
	})
	return games, err
}

// announceDrop names no seat, since the report may have been of private press.
func announceDrop(j *job) error {
	j.table.announce(engine.EntryHost, "", "The host has dropped mail of this game before it was sent. `status` gives any news that you have missed.", "act drop-mail")
	return nil
}

// dropMail returns the game that must be told, if any.
func (j *job) dropMail(number uint64) (tell string, err error) {
	r := waitingReport(j.tx, number)
	if r == nil {
		return "", fmt.Errorf("no mail in the outbox has the number %d; it may have gone since, and `umpire outbox` lists those that wait", number)
	}
	if game, _ := j.tx.Game(r.Game); game != nil && !game.Over && game.Seat(r.Seat) != nil {
		tell = game.Name
		if game.Seat(r.Seat).Address == r.To && slices.ContainsFunc(r.Events, func(e engine.Event) bool { return e.Text == secretsSeen }) {
			return "", fmt.Errorf("mail %d tells a player that the host has looked at the game's secrets, and cannot be dropped while that player has the seat", number)
		}
	}
	if err = j.tx.Dequeue(r); j.tx.LastNumber(r.To) == 0 {
		err = errors.Join(err, j.tx.ClearSetback(r.To))
	}
	return tell, err
}

func waitingReport(tx *store.Tx, number uint64) *store.Report {
	for _, to := range tx.Recipients() {
		if r, _ := tx.ReportAfter(to, number-1); r != nil && r.Number == number {
			return r
		}
	}
	return nil
}
