package pbem

import (
	"context"
	"sync"
	"time"

	"github.com/umpire/umpire/pbem/transport"
)

// Mailbox is where letters arrive. A transport.Mailbox is one.
type Mailbox interface {
	// Poll marks a mail only once handle has returned nil for it.
	Poll(ctx context.Context, handle func(transport.Incoming) error) error
	Wait(ctx context.Context, d time.Duration) error
}

// Run is the daemon. It tries the held letters, and then receives and sends
// until ctx ends, looking at the mailbox at least once in every interval. It
// outlasts any failure of the mail servers.
func (s *Service) Run(ctx context.Context, mailbox Mailbox, sender Sender, interval time.Duration) error {
	if err := s.Resume(); err != nil {
		return err
	}
	var workers sync.WaitGroup
	workers.Go(func() { s.keepReceiving(ctx, mailbox, interval) })
	workers.Go(func() { s.keepSending(ctx, sender) })
	workers.Wait()
	return nil
}

func (s *Service) keepReceiving(ctx context.Context, mailbox Mailbox, interval time.Duration) {
	const firstPause, longestPause = 2 * time.Second, 5 * time.Minute
	var pause time.Duration
	for {
		err := mailbox.Poll(ctx, func(in transport.Incoming) error {
			_, err := s.Receive(in)
			return err
		})
		if err == nil {
			pause = 0
			err = mailbox.Wait(ctx, interval)
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			pause = min(max(2*pause, firstPause), longestPause)
			s.opts.Log.Warn("mail could not be received, and stays in the mailbox", "retry", pause, "error", err)
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
		}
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
			s.opts.Log.Error("the outbox could not be read", "error", err)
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
