package store

import "time"

// Fingerprint is the hash of something that must count only once.
type Fingerprint [32]byte

// Seen returns when a fingerprint was stored, or nil if it never was.
func (t *Tx) Seen(f Fingerprint) (*time.Time, error) { return get[time.Time](t, seen, string(f[:])) }

// MarkSeen stores a fingerprint.
func (t *Tx) MarkSeen(f Fingerprint, at time.Time) error { return t.put(seen, f[:], at) }

type tally struct {
	Day   string `json:"day"`
	Count int    `json:"count"`
}

// Count adds one to a tally that starts afresh each day, by UTC, and returns
// the day's total.
func (t *Tx) Count(what string, now time.Time) (int, error) {
	today := tally{Day: now.UTC().Format(time.DateOnly), Count: 1}
	last, err := get[tally](t, tallies, what)
	if err != nil {
		return 0, err
	}
	if last != nil && last.Day == today.Day {
		today.Count += last.Count
	}
	return today.Count, t.put(tallies, []byte(what), today)
}
