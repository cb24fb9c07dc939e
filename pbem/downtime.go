package pbem

import (
	"slices"
	"time"

	"github.com/umpire/umpire/store"
)

const (
	// beat is how often an idle daemon writes down that it is running.
	beat = 2 * time.Minute
	// slack is how late a poll may end before the gap is an outage.
	slack = 10 * time.Minute
	// mostOutages bounds those that are remembered. Only a question that has been
	// open through more of them loses by that.
	mostOutages = 200
)

// outages returns the stretches in which no mail was read. The last may reach to
// now, as it does for a letter of the backlog, or a command while the daemon is down.
func outages(p store.Pulse, now time.Time) []store.Span {
	if gap := gapIn(p, now); !gap.IsZero() {
		return append(slices.Clip(p.Outages), gap)
	}
	return p.Outages
}

func gapIn(p store.Pulse, now time.Time) store.Span {
	last := p.Drained
	if n := len(p.Outages); n > 0 {
		last = latest(last, p.Outages[n-1].Until)
	}
	if last.IsZero() || now.Sub(last) <= max(p.Lull, slack) {
		return store.Span{}
	}
	return store.Span{From: last, Until: now}
}

// takePulse notes that the mailbox has been drained, and any outage that this ends.
func (s *Service) takePulse(drained time.Time) error {
	now, lull, fresh := s.opts.Now(), s.opts.Poll+slack, false
	err := s.opts.Store.View(func(tx *store.Tx) error {
		p, _ := tx.Pulse() // a damaged one is written over
		fresh = p.Indexed && p.Lull == lull && drained.Sub(p.Drained).Abs() < beat && gapIn(p, now).IsZero()
		return nil
	})
	if fresh || err != nil {
		return err
	}
	return s.opts.Store.Update(func(tx *store.Tx) error {
		p, _ := tx.Pulse()
		if gap := gapIn(p, now); !gap.IsZero() {
			s.opts.Log.Info("time in which no mail was read is given back to the players", "from", gap.From, "length", gap.Until.Sub(gap.From))
			p.Outages = merged(append(p.Outages, gap))
			p.Outages = p.Outages[max(0, len(p.Outages)-mostOutages):]
		}
		if !p.Indexed {
			if err := indexGames(tx, drained); err != nil {
				return err
			}
		}
		p.Drained, p.Lull, p.Indexed = drained, lull, true
		return tx.PutPulse(p)
	})
}

// indexGames gives an alarm to each game that was stored without one. It runs once
// in the life of a store.
func indexGames(tx *store.Tx, at time.Time) error {
	for _, name := range tx.GameNames() {
		game, _ := tx.Game(name) // a damaged game must not stop the others' clocks
		if alarm, _ := tx.Alarm(name); alarm != nil || game == nil || game.Over || game.DeadlineHours == 0 {
			continue
		}
		if err := tx.SetAlarm(store.Alarm{Game: name, At: at}); err != nil {
			return err
		}
	}
	return nil
}
