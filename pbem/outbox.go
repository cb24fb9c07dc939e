package pbem

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/store"
)

// Sender sends raw mail. A transport.Sender is one.
type Sender interface {
	Send(ctx context.Context, from, to string, raw []byte) error
}

// enqueue fixes a report's recipient, date and Message-ID, and stores it. Unless
// it is to go in clear, it will be encrypted to the key now on file, if any. An
// address that has unsubscribed is sent nothing but answers to its own letters.
func (s *Service) enqueue(tx *store.Tx, r *store.Report, to string, inClear bool) error {
	if to == "" || r.Reply == nil && to != s.opts.Host && silenced(tx, to) {
		return nil
	}
	if r.To = to; r.Date.IsZero() {
		r.Date = s.opts.Now()
	}
	if r.MessageID == "" {
		r.MessageID = s.messageID(rand.Text())
	}
	player, err := tx.Player(to)
	if err != nil {
		return err
	}
	if player != nil {
		r.Zone, r.Format = player.Zone, player.Format
	}
	if player != nil && !inClear {
		r.Key = player.Key
	}
	return tx.Enqueue(r)
}

func (s *Service) messageID(unique string) string {
	return unique + ".umpire" + s.opts.Address[strings.LastIndexByte(s.opts.Address, '@'):]
}

func (s *Service) tellHost(tx *store.Tx, headline, format string, args ...any) error {
	if s.opts.Host == "" {
		return nil
	}
	r := &store.Report{Headline: headline}
	notify(r, format, args...)
	return s.enqueue(tx, r, s.opts.Host, true)
}

// Flush sends the reports that are due, in order for each recipient and within
// the host's limits. Recipients take turns, and one that fails holds up no other.
// Flush returns when it should next be called, or zero if the outbox is empty.
//
// A report leaves the outbox after it is sent, so a crash between the two sends
// it twice, under the same Message-ID. An error means that the store failed.
func (s *Service) Flush(ctx context.Context, sender Sender) (retry time.Time, err error) {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	if err := s.recordDispatches(); err != nil {
		return time.Time{}, err
	}
	for busy := true; busy; {
		if busy, retry, err = s.round(ctx, sender); err != nil {
			return time.Time{}, err
		}
	}
	return retry, s.erase()
}

// Reports that leave in quick succession are struck off together, since a commit can take
// longer than a mail. These bound what a crash sends twice.
const (
	mostUnrecorded    = 16
	longestUnrecorded = 50 * time.Millisecond
)

// round offers one report for each recipient whose time has come, the host first.
// If there was none, it says when there will be.
func (s *Service) round(ctx context.Context, sender Sender) (busy bool, retry time.Time, err error) {
	defer s.beginRound()()
	var recipients []string
	if err := s.opts.Store.View(func(tx *store.Tx) error {
		recipients = tx.Recipients()
		return s.recallPace(tx)
	}); err != nil {
		return false, retry, err
	}
	if i := slices.Index(recipients, s.opts.Host); i > 0 {
		recipients = slices.Insert(slices.Delete(recipients, i, i+1), 0, s.opts.Host)
	}
	// One try tests an outage for all, so it must not always be the same address's.
	slices.SortStableFunc(recipients, func(a, b string) int { return s.pace.stalled[a].at.Compare(s.pace.stalled[b].at) })
	var rationed time.Time
	recorded := s.opts.Now()
	ahead := &lookAhead{service: s, early: map[string]func() builtReport{}}
	defer ahead.builders.Wait()
	for i, to := range recipients {
		now := s.opts.Now()
		if next := s.nextTry(to); now.Before(next) {
			retry = earliest(retry, next)
			if opens := s.dayOpens(to); now.Before(opens) {
				rationed = opens
			}
			continue
		}
		busy = true
		ahead.start(recipients[i+1:])
		if err := s.deliver(ctx, sender, to, ahead); err != nil {
			return false, retry, errors.Join(err, s.recordDispatches())
		}
		if len(s.unrecorded) >= mostUnrecorded || s.opts.Now().Sub(recorded) >= longestUnrecorded {
			if err := s.recordDispatches(); err != nil {
				return false, retry, err
			}
			recorded = s.opts.Now()
		}
	}
	if err := s.recordDispatches(); err != nil {
		return false, retry, err
	}
	if !busy && !rationed.IsZero() {
		busy, err = s.announceRationing(rationed)
	}
	return busy, retry, err
}

// announceRationing tells the host, once in a day, that reports wait for the limit.
func (s *Service) announceRationing(until time.Time) (told bool, err error) {
	const what = "rationing"
	var count int
	err = s.opts.Store.View(func(tx *store.Tx) (err error) {
		count, err = tx.Tally(what, s.opts.Now())
		return err
	})
	if count > 0 || err != nil {
		return false, err
	}
	s.opts.Log.Warn("the day's limit of mail is used up, so reports wait", "limit", s.opts.SendsPerDay, "until", until)
	return true, s.opts.Store.Update(func(tx *store.Tx) error {
		if _, err := tx.Count(what, s.opts.Now()); err != nil {
			return err
		}
		return s.tellHost(tx, "Reports wait for the daily limit", "I may send %d mails in 24 hours, and have used that up. Reports are kept, "+
			"and go on leaving from %s. If your provider allows more, raise per_day under [smtp].", s.opts.SendsPerDay, moment(until))
	})
}

func moment(t time.Time) string { return t.UTC().Format("2 January at 15:04 UTC") }

func (s *Service) wakeSender() {
	select {
	case s.posted <- struct{}{}:
	default:
	}
}
