package pbem

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// Mailbox is where letters arrive. A transport.Mailbox is one.
type Mailbox interface {
	// Poll marks a mail only once handle has returned nil for it.
	Poll(ctx context.Context, handle func(transport.Incoming) error) error
	Wait(ctx context.Context, d time.Duration) error
}

// Run is the daemon. It completes any restore and tries the held letters, and then
// receives and sends until ctx ends, looking at the mailbox at least once in every
// interval. It outlasts any failure of the mail servers. If the mailbox is a
// Memory, it keeps the journal there.
func (s *Service) Run(ctx context.Context, mailbox Mailbox, sender Sender, interval time.Duration) error {
	var workers sync.WaitGroup
	memory, remembers := mailbox.(Memory)
	if remembers && s.AwaitRecovery(ctx, memory) != nil {
		return nil //nolint:nilerr // it was told to stop
	}
	if err := s.resumeWork(); err != nil {
		return err
	}
	if remembers {
		// The next release may play the last one's letters otherwise, so they are filed now.
		if err := s.opts.Store.Update((*store.Tx).Urge); err != nil {
			s.opts.Log.Warn("the journal cannot be kept", "error", err)
		}
		scribe := s.Scribe(memory, sender)
		sender = scribe
		workers.Go(func() {
			for scribe.File(ctx); sleep(ctx, interval); {
				scribe.File(ctx)
			}
		})
	}
	workers.Go(func() { s.keepReceiving(ctx, mailbox, interval) })
	workers.Go(func() { s.keepSending(ctx, sender) })
	workers.Wait()
	return nil
}

// AwaitRecovery calls Recover until it works. It fails only if ctx ends.
func (s *Service) AwaitRecovery(ctx context.Context, memory Memory) error {
	for wait := firstPause; ; wait = min(2*wait, longestPause) {
		err := s.Recover(ctx, memory)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		s.pause(ctx, wait, slog.LevelError, "the restore cannot be completed yet, and until it is no mail is read or sent", err)
	}
}

// Attend takes all the mail that has come, and only then does what has fallen due.
// It returns when something next will, or zero.
func (s *Service) Attend(ctx context.Context, mailbox Mailbox) (next time.Time, err error) {
	drained := s.opts.Now()
	if err := mailbox.Poll(ctx, (&intake{Service: s}).take); err != nil {
		return next, err
	}
	return s.Tick(drained)
}

// The pause after a failure of the mailbox doubles from the first to the longest.
const firstPause, longestPause = 2 * time.Second, 5 * time.Minute

// outage is how long the mailbox must fail before the host is told.
const outage = time.Hour

func (s *Service) keepReceiving(ctx context.Context, mailbox Mailbox, interval time.Duration) {
	var pollPause, waitPause, failing time.Duration
	for ctx.Err() == nil {
		next, err := s.Attend(ctx, mailbox)
		if err != nil {
			pollPause = min(max(2*pollPause, firstPause), longestPause)
			if failing < outage && failing+pollPause >= outage {
				s.Alert("The mailbox cannot be read", fmt.Errorf("for about an hour, letters have been left waiting: %w", err))
			}
			failing += pollPause
			s.pause(ctx, pollPause, slog.LevelWarn, "mail could not be received, and stays in the mailbox", err)
			continue
		}
		if pollPause > 0 {
			s.opts.Log.Info("mail is being received again")
		}
		pollPause, failing = 0, 0
		wait := interval
		if !next.IsZero() {
			wait = min(wait, max(next.Sub(s.opts.Now()), time.Second))
		}
		if err := mailbox.Wait(ctx, wait); err != nil {
			// Servers end long sessions as a matter of course. One that can be polled
			// but never waited on is polled at the usual interval.
			waitPause = min(max(2*waitPause, firstPause), interval)
			s.pause(ctx, waitPause, slog.LevelInfo, "the wait for mail was cut short", err)
		} else {
			waitPause = 0
		}
	}
}

// Alert mails the host about a fault that belongs to no game.
func (s *Service) Alert(headline string, fault error) {
	err := s.opts.Store.Update(func(tx *store.Tx) error {
		return s.tellHost(tx, headline, "The umpire goes on trying, but may need your help: %v. `umpire doctor` checks the whole set-up.", fault)
	})
	if err != nil {
		s.opts.Log.Error("the host could not be told", "of", headline, "error", err)
	}
	s.wakeSender()
}

func (s *Service) pause(ctx context.Context, d time.Duration, level slog.Level, message string, cause error) {
	if ctx.Err() != nil {
		return
	}
	s.opts.Log.Log(ctx, level, message, "retry", d, "error", cause)
	sleep(ctx, d)
}

// sleep reports whether the whole time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (s *Service) keepSending(ctx context.Context, sender Sender) {
	for {
		retry, err := s.Flush(ctx, sender)
		var later <-chan time.Time
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			s.opts.Log.Error("the database cannot be used, so reports wait in the outbox", "retry", firstRetry, "error", err)
			later = time.After(firstRetry)
		case !retry.IsZero():
			later = time.After(retry.Sub(s.opts.Now()))
		}
		select {
		case <-ctx.Done():
			return
		case <-s.posted:
		case <-later:
		}
	}
}
