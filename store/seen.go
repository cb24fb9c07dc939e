package store

import "time"

// Fingerprint is the hash of something that must count only once.
type Fingerprint [32]byte

// Seen returns when a fingerprint was stored, or nil if it never was.
func (t *Tx) Seen(f Fingerprint) (*time.Time, error) { return get[time.Time](t, seen, string(f[:])) }

// MarkSeen stores a fingerprint.
func (t *Tx) MarkSeen(f Fingerprint, at time.Time) error { return t.put(seen, f[:], at) }

// Unsee takes a fingerprint out again.
func (t *Tx) Unsee(f Fingerprint) error { return t.delete(seen, f[:]) }

type tally struct {
	Day   string `json:"day"`
	Count int    `json:"count"`
}

func dayOf(now time.Time) string { return now.UTC().Format(time.DateOnly) }

// Tally returns the day's total of something. Each day, by UTC, starts at zero.
func (t *Tx) Tally(what string, now time.Time) (int, error) {
	last, err := get[tally](t, tallies, what)
	if last == nil || last.Day != dayOf(now) {
		return 0, err
	}
	return last.Count, nil
}

// Count adds one to a tally, and returns the day's total.
func (t *Tx) Count(what string, now time.Time) (int, error) {
	count, err := t.Tally(what, now)
	if err != nil {
		return 0, err
	}
	return count + 1, t.put(tallies, []byte(what), tally{Day: dayOf(now), Count: count + 1})
}
