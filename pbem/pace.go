package pbem

import (
	"slices"
	"time"

	"github.com/umpire/umpire/store"
)

const day = 24 * time.Hour

// The wait after a failure doubles from the first to the longest.
const (
	firstRetry   = 5 * time.Second
	longestRetry = time.Hour
	// longestOutage is the longest wait when the server fails for all recipients.
	longestOutage = 10 * time.Minute
)

// pace says when mail may next be offered to the server. Its delays are kept in
// memory only, so a restart tries everything at once, within the host's limits.
type pace struct {
	server     delay
	recipients map[string]delay
	// offered and taken are the times of the last minute's attempts, and of the
	// last day's successes. Each is kept only if it has a limit.
	offered, taken []time.Time
	recalled       bool
	// stalled holds the addresses whose last mail met what seemed to be an outage.
	stalled map[string]stall
	// worked says that a mail has been taken since the last such failure.
	worked bool
}

type stall struct {
	at time.Time
	// alone says that the server has since shown that it takes others' mail.
	alone bool
}

// outage notes a failure that claims to be the whole account's, and reports whether
// to believe it. Some meet one address only, like "relay access denied". That
// shows when the address fails again just after another's mail has gone.
func (p *pace) outage(to string, now time.Time) bool {
	last, again := p.stalled[to]
	if last.alone {
		return false
	}
	alone := again && p.worked
	p.stalled[to], p.worked = stall{at: now, alone: alone}, false
	return !alone
}

type delay struct {
	wait  time.Duration
	until time.Time
}

func (d delay) doubled(now time.Time, longest time.Duration) delay {
	wait := min(max(2*d.wait, firstRetry), longest)
	return delay{wait: wait, until: now.Add(wait)}
}

func (s *Service) paced() bool { return s.opts.SendsPerMinute > 0 || s.opts.SendsPerDay > 0 }

// recallPace counts the mail of earlier runs against the limits.
func (s *Service) recallPace(tx *store.Tx) error {
	if s.pace.recalled {
		return nil
	}
	times, err := tx.Sent()
	// If the clock has been set back, no mail may count for more than its day.
	for i, at := range times {
		times[i] = earliest(at, s.opts.Now())
	}
	s.pace.offered, s.pace.taken, s.pace.recalled = times, slices.Clone(times), err == nil
	return err
}

// dayOpens returns when the day's limit next lets a mail go to an address. A
// little of the limit is kept for the host, who must hear that it is used up.
func (s *Service) dayOpens(to string) time.Time {
	limit := s.opts.SendsPerDay
	if s.opts.Host != "" && to != s.opts.Host {
		const mostKept = 5
		limit -= min(mostKept, limit/10)
	}
	return opens(s.pace.taken, limit, day)
}

// limitsOpen returns when both limits next let a mail go to an address.
func (s *Service) limitsOpen(to string) time.Time {
	return latest(s.dayOpens(to), opens(s.pace.offered, s.opts.SendsPerMinute, time.Minute))
}

// roomFor reports whether both limits would let so many mails go at once.
func (s *Service) roomFor(mails int, now time.Time) bool {
	fits := func(times []time.Time, limit int, window time.Duration) bool {
		return limit == 0 || mails <= limit && !now.Before(opens(times, limit-mails+1, window))
	}
	return fits(s.pace.offered, s.opts.SendsPerMinute, time.Minute) && fits(s.pace.taken, s.opts.SendsPerDay, day)
}

// nextTry returns when mail may next be offered for an address.
func (s *Service) nextTry(to string) time.Time {
	if _, wrote := s.heard.LoadAndDelete(to); wrote {
		delete(s.pace.recipients, to)
	}
	return latest(s.limitsOpen(to), latest(s.pace.server.until, s.pace.recipients[to].until))
}

// opens returns when a window that slides over the times has room for one more.
func opens(times []time.Time, limit int, window time.Duration) time.Time {
	if limit == 0 || len(times) < limit {
		return time.Time{}
	}
	return times[len(times)-limit].Add(window)
}

// within adds a time to the others, and keeps only as many as the limit needs.
func within(times []time.Time, now time.Time, limit int) []time.Time {
	times = append(times, now)
	return times[max(0, len(times)-limit):]
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// earliest takes the zero time for none.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
