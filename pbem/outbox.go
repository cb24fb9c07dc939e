package pbem

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// Sender sends raw mail. A transport.Sender is one.
type Sender interface {
	Send(ctx context.Context, from, to string, raw []byte) error
}

// The wait after a failure doubles from the first to the longest.
const (
	firstRetry   = 30 * time.Second
	longestRetry = time.Hour
	// patience is how long a mail that belongs to no game is tried.
	patience = 3 * 24 * time.Hour
)

// delay is kept in memory only, so a restart tries every recipient at once.
type delay struct {
	wait  time.Duration
	until time.Time
}

// enqueue fixes a report's recipient, date and Message-ID, and stores it. Unless
// it is to go in clear, it will be encrypted to the key now on file, if any.
func (s *Service) enqueue(tx *store.Tx, r *store.Report, to string, inClear bool) error {
	r.To, r.Date = to, s.opts.Now()
	if r.MessageID == "" {
		r.MessageID = s.messageID(rand.Text())
	}
	player, err := tx.Player(to)
	if err != nil {
		return err
	}
	if player != nil && !inClear {
		r.Key = player.Key
	}
	return tx.Enqueue(r)
}

func (s *Service) messageID(unique string) string {
	return unique + ".umpire" + s.opts.Address[strings.LastIndexByte(s.opts.Address, '@'):]
}

// Flush sends the reports that are due, in order for each recipient. One that
// fails holds up only that recipient's later reports. Flush returns when the
// next of those should be tried again, or zero if the outbox is empty.
//
// A report leaves the outbox after it is sent, so a crash between the two sends
// it twice, under the same Message-ID.
func (s *Service) Flush(ctx context.Context, sender Sender) (retry time.Time, err error) {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	var recipients []string
	if err := s.opts.Store.View(func(tx *store.Tx) error { recipients = tx.Recipients(); return nil }); err != nil {
		return time.Time{}, err
	}
	for _, to := range recipients {
		d := s.delays[to]
		if !s.opts.Now().Before(d.until) {
			err := s.drain(ctx, sender, to)
			if ctx.Err() != nil {
				return time.Time{}, ctx.Err()
			}
			if err == nil {
				delete(s.delays, to)
				continue
			}
			d.wait = min(max(2*d.wait, firstRetry), longestRetry)
			d.until = s.opts.Now().Add(d.wait)
			s.delays[to] = d
			s.opts.Log.Warn("a report could not be sent, and is kept", "to", to, "retry", d.wait, "error", err)
		}
		if retry.IsZero() || d.until.Before(retry) {
			retry = d.until
		}
	}
	return retry, nil
}

// drain sends one recipient's reports until none is left or one fails.
func (s *Service) drain(ctx context.Context, sender Sender, to string) error {
	for {
		var r *store.Report
		err := s.opts.Store.View(func(tx *store.Tx) (err error) {
			r, err = tx.NextReport(to)
			return err
		})
		if r == nil {
			return err
		}
		raw, failure := s.build(r)
		if failure == nil {
			failure = sender.Send(ctx, s.opts.Address, to, raw)
		}
		hopeless := transport.Permanent(failure) || r.Game == "" && s.opts.Now().Sub(r.Date) > patience
		if failure != nil && !hopeless {
			return failure
		}
		if err := s.opts.Store.Update(func(tx *store.Tx) error { return s.discharge(tx, r, failure) }); err != nil {
			return err
		}
	}
}

// discharge takes a report out of the outbox, sent or given up. The game loses
// nothing by that: `status` makes the report again.
func (s *Service) discharge(tx *store.Tx, r *store.Report, failure error) error {
	if failure == nil {
		s.opts.Log.Info("report sent", "to", r.To)
		return tx.Dequeue(r)
	}
	s.opts.Log.Error("a report cannot be delivered, and is given up", "to", r.To, "error", failure)
	if r.Seat != "" && !strings.EqualFold(r.To, s.opts.Host) {
		err := s.tellHost(tx, "A report cannot be delivered", "The mail server refused a report of the game %s for %s: %v. Once the "+
			"address works, the player can send `status` to get the report again.", r.Game, r.To, failure)
		if err != nil {
			return err
		}
		s.wakeSender()
	}
	return tx.Dequeue(r)
}

func (s *Service) wakeSender() {
	select {
	case s.posted <- struct{}{}:
	default:
	}
}
