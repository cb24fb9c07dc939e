package store

import "time"

// Timing is a game's rules of time.
type Timing struct {
	// DeadlineHours is how long a seat has to answer. Zero means for ever.
	DeadlineHours int `json:"deadline_hours,omitempty"`
}

// Watch is how a seat's time stands.
type Watch struct {
	// Since is when the seat's question last changed.
	Since time.Time `json:"since,omitzero"`
	// Stood is how long the seat's clock has stood still since then, in stops that
	// have ended, and Restarted is when the last of them did.
	Stood     time.Duration `json:"stood,omitempty"`
	Restarted time.Time     `json:"restarted,omitzero"`
}

// Pulse is how the daemon's own time stands.
type Pulse struct {
	// Drained is when the mailbox was last known to have no unhandled mail.
	Drained time.Time `json:"drained,omitzero"`
}

const pulseKey = "pulse"

// Pulse returns it, or the zero value if none was stored.
func (t *Tx) Pulse() (Pulse, error) {
	p, err := get[Pulse](t, meta, pulseKey)
	if p == nil {
		return Pulse{}, err
	}
	return *p, nil
}

// PutPulse stores it.
func (t *Tx) PutPulse(p Pulse) error { return t.put(meta, []byte(pulseKey), p) }
