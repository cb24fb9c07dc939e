package pbem

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

const (
	// patience is how long a mail that is for no seat is tried.
	patience = 3 * day
	// keeping is how long a game's report is kept for an address that refuses it.
	keeping = 30 * day
	// mostRefusals is how many of an address's reports are tried before the fault
	// is laid to the address, and not to them.
	mostRefusals = 5
)

// errUnbuilt is treated like a final refusal, since only the host can cure it.
var errUnbuilt = errors.New("the umpire could not build the mail")

// dispatch is a report that the server has taken.
type dispatch struct {
	report *store.Report
	at     time.Time
	// passed is why an earlier report to that address was refused for good, if one was.
	passed error
}

// forSeat reports whether a mail goes to a player of a game. No other stops a clock.
func forSeat(r *store.Report) bool { return r.Game != "" && r.Seat != "" && r.Seat != engine.Onlooker }

// deliver offers an address its oldest report. Afterwards a report has gone or
// been given up, or there is a delay. A final refusal may be of the address or only of
// that mail, as by a spam filter. The next report tells which. The last try is
// with the newest, or enough press that a filter refuses would cut a player off.
func (s *Service) deliver(ctx context.Context, sender Sender, to string, ahead *lookAhead) error {
	var (
		first   *store.Report // the first to be refused
		refusal error         // and why
		after   uint64
		setback error // the last failure
	)
	defer func() { // once the delay is set
		if setback != nil {
			s.noteSetback(to, setback)
		}
	}()
	for try := 1; try <= mostRefusals && !s.opts.Now().Before(s.limitsOpen(to)); try++ {
		r, err := s.reportAfter(to, after, try == mostRefusals, s.opts.Now())
		switch {
		case r != nil && errors.Is(err, store.ErrDamaged):
			return s.giveUp(r, err)
		case err != nil:
			return err
		}
		if r == nil {
			break
		}
		failure := s.offer(ctx, sender, r, ahead)
		if failure != nil && ctx.Err() == nil {
			setback = failure
		}
		age, final := s.opts.Now().Sub(r.Date), transport.Permanent(failure) || errors.Is(failure, errUnbuilt)
		// An address that is busy for ever must not hold a clock for ever.
		lasting := final || s.pace.recipients[to].wait >= longestRetry
		switch {
		case failure == nil:
			s.unrecorded, setback = append(s.unrecorded, dispatch{report: r, at: s.opts.Now(), passed: refusal}), nil
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case transport.AccountWide(failure) && s.pace.outage(to, s.opts.Now()):
			s.pace.server = s.pace.server.doubled(s.opts.Now(), longestOutage)
			s.opts.Log.Warn("no mail can be sent, and all reports are kept", "retry", s.pace.server.wait, "error", failure)
			return nil
		case !forSeat(r) && (final || age > patience), lasting && age > keeping:
			return s.giveUp(r, failure)
		case !final:
			return s.putOff(r, failure)
		case first == nil:
			first, refusal = r, failure
		}
		after = r.Number
	}
	if first == nil {
		return nil
	}
	s.pace.recipients[to] = delay{until: s.opts.Now().Add(day)}
	s.opts.Log.Error("an address refuses its reports, which are kept", "to", to, "retry", day, "error", refusal)
	return s.opts.Store.Update(func(tx *store.Tx) error {
		return s.stopClocks(tx, first.Game, &store.Unreachable{Address: to, Since: first.Date, Reason: refusal.Error()})
	})
}

// reportAfter returns the next report for an address, or the newest, with its
// deadline put back by any time that the address's clock has stood since.
func (s *Service) reportAfter(to string, number uint64, newest bool, now time.Time) (r *store.Report, err error) {
	err = s.opts.Store.View(func(tx *store.Tx) (err error) {
		if last := tx.LastNumber(to); newest && last > number {
			number = last - 1
		}
		if r, err = tx.ReportAfter(to, number); r == nil || err != nil {
			return err
		}
		postpone(tx, r, now)
		return nil
	})
	return r, err
}

func (s *Service) offer(ctx context.Context, sender Sender, r *store.Report, ahead *lookAhead) error {
	raw, err := ahead.build(r)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnbuilt, err)
	}
	s.pace.offered = within(s.pace.offered, s.opts.Now(), s.opts.SendsPerMinute)
	if err := sender.Send(ctx, s.opts.Address, r.To, raw); err != nil {
		return err
	}
	s.pace.taken, s.pace.server = within(s.pace.taken, s.opts.Now(), s.opts.SendsPerDay), delay{}
	s.pace.worked = true
	delete(s.pace.recipients, r.To)
	delete(s.pace.stalled, r.To)
	s.opts.Log.Info("report sent", "to", r.To)
	return nil
}

// putOff follows a failure that may pass. One that has lasted a day is treated
// like a refusal, but for being tried more often.
func (s *Service) putOff(r *store.Report, failure error) error {
	now := s.opts.Now()
	d := s.pace.recipients[r.To].doubled(now, longestRetry)
	s.pace.recipients[r.To] = d
	s.opts.Log.Warn("a report could not be sent, and is kept", "to", r.To, "retry", d.wait, "error", failure)
	if !forSeat(r) || d.wait < longestRetry || now.Sub(r.Date) < day {
		return nil
	}
	return s.opts.Store.Update(func(tx *store.Tx) error {
		return s.stopClocks(tx, r.Game, &store.Unreachable{Address: r.To, Since: r.Date, Reason: failure.Error()})
	})
}

// giveUp drops a report. The game loses nothing by that: `resend` makes it again.
func (s *Service) giveUp(r *store.Report, failure error) error {
	s.opts.Log.Error("a mail cannot be delivered, and is given up", "to", r.To, "error", failure)
	err := s.opts.Store.Update(func(tx *store.Tx) error {
		if err := leaveOutbox(tx, r, s.opts.Now()); err != nil || !errors.Is(failure, store.ErrDamaged) {
			return err
		}
		return s.tellHost(tx, "A report was damaged", "A report for %s could not be read from the database, and was dropped: %v. "+
			"The player can send `resend` to get it again, with any press.", r.To, failure)
	})
	if err != nil { // it is still there, and must not be offered at every try of the disk
		s.pace.recipients[r.To] = s.pace.recipients[r.To].doubled(s.opts.Now(), longestRetry)
	}
	return err
}

// recordDispatches takes the reports that have gone out of the outbox. Until that works
// nothing else is sent, so a full disk does not bring the same mail again and again.
func (s *Service) recordDispatches() error {
	if len(s.unrecorded) == 0 {
		return nil
	}
	err := s.opts.Store.Update(func(tx *store.Tx) error {
		for _, d := range s.unrecorded {
			if err := s.recordDispatch(tx, d); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.unrecorded = nil
	}
	return err
}

func (s *Service) recordDispatch(tx *store.Tx, d dispatch) error {
	if err := errors.Join(leaveOutbox(tx, d.report, d.at), tx.ClearSetback(d.report.To)); err != nil {
		return err
	}
	if s.paced() {
		if err := tx.NoteSent(d.at, d.at.Add(-day)); err != nil {
			return err
		}
	}
	if d.passed != nil {
		if err := s.dropOvertaken(tx, d); err != nil {
			return err
		}
	}
	if stop, _ := tx.Unreachable(d.report.To); stop != nil && !stop.Bounced {
		return s.restartClocks(tx, stop, d.at)
	}
	return nil
}

// dropOvertaken removes all the reports that one has gone ahead of, so that none
// comes out of order. Their press follows the apology in mails of its own, since it
// may be what was refused.
func (s *Service) dropOvertaken(tx *store.Tx, d dispatch) error {
	to := d.report.To
	var games []string
	var press []*store.Report
	count := 0
	for lost, _ := tx.NextReport(to); lost != nil && lost.Number < d.report.Number; lost, _ = tx.NextReport(to) {
		if err := leaveOutbox(tx, lost, d.at); err != nil {
			return err
		}
		if count++; forSeat(lost) && !slices.Contains(games, lost.Game) {
			games = append(games, lost.Game)
		}
		if len(lost.Press) > 0 {
			press = append(press, &store.Report{Headline: "From a lost report of " + lost.Game, Press: lost.Press})
		}
	}
	apology := &store.Report{Headline: "Mail to you was lost"}
	notify(apology, "A mail server refused mail to you and then took a later report, so I have dropped %s from before it. "+
		"For the news that you missed, send a letter of two lines for each game:", orders.Counted(count, "report"))
	for _, game := range games {
		notify(apology, "    game %s\n    status", game)
	}
	for _, r := range append([]*store.Report{apology}, press...) {
		if err := s.enqueue(tx, r, to, false); err != nil {
			return err
		}
	}
	return s.tellHost(tx, "A report was refused", "A report for %s was refused, though a later one went through: %v. "+
		"I have dropped %s from before that one, and told the player how to get the news again.", to, d.passed, orders.Counted(count, "report"))
}
