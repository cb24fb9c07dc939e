package store

import "time"

// Timing is a game's rules of time, and whether its clocks stand.
type Timing struct {
	// DeadlineHours is how long a seat has to answer. Zero means for ever.
	DeadlineHours int `json:"deadline_hours,omitempty"`
	// GraceHours is how much later the deadline counts as missed.
	GraceHours int `json:"grace_hours,omitempty"`
	// Missed is what then happens. Empty means that the game waits.
	Missed string `json:"missed,omitempty"`
	// AwayDays is each seat's allowance of absence. Nil means the default.
	AwayDays *int `json:"away_days,omitempty"`

	// Pause is one that any seat may end, and HostPause one that only the host may.
	Pause     Span `json:"pause,omitzero"`
	HostPause Span `json:"host_pause,omitzero"`
}

// Term returns how long a seat has to answer.
func (t Timing) Term() time.Duration { return time.Duration(t.DeadlineHours) * time.Hour }

// Grace returns how much later a deadline counts as missed.
func (t Timing) Grace() time.Duration { return time.Duration(t.GraceHours) * time.Hour }

// Span is a stretch of time. Without Until, its end is not yet known.
type Span struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until,omitzero"`
}

// IsZero reports whether there is no such stretch.
func (s Span) IsZero() bool { return s.From.IsZero() }

// Covers reports whether a time is in it.
func (s Span) Covers(t time.Time) bool {
	return !s.IsZero() && !t.Before(s.From) && (s.Until.IsZero() || t.Before(s.Until))
}

// Watch is how a seat's time stands.
type Watch struct {
	// Since is when the seat's clock was last started.
	Since time.Time `json:"since,omitzero"`
	// Posed is when its question last changed, which may be later in the same turn.
	Posed time.Time `json:"posed,omitzero"`
	// Idle says that nothing is wanted of the seat, even if it has a question.
	Idle bool `json:"idle,omitempty"`
	// Turn is the key of the seat's own turn, and PlayerTurn its number, if the
	// clock was started in that turn.
	Turn       string `json:"turn,omitempty"`
	PlayerTurn int    `json:"player_turn,omitempty"`
	// Stood is the time added to the seat's term, and Stops are the stretches, now
	// over, in which its clock stood.
	Stood time.Duration `json:"stood,omitempty"`
	Stops []Span        `json:"stops,omitempty"`
	// Stage is how far the present deadline has been dealt with.
	Stage Stage `json:"stage,omitempty"`
	// Told is the deadline, or the end of grace, that the seat's last report gave.
	Told time.Time `json:"told,omitzero"`
	// Passed says that the clock has been started afresh for a new holder.
	Passed bool `json:"passed,omitempty"`
	// Spared says that it has had time added to answer what its own orders raised.
	Spared bool `json:"spared,omitempty"`
	// Misses counts the deadlines missed since the player last wrote.
	Misses int `json:"misses,omitempty"`

	// Absences are in order, and apart. DaysAway counts earlier ones too.
	Absences []Span `json:"absences,omitempty"`
	DaysAway int    `json:"days_away,omitempty"`

	// Undelivered is how long, in the whole game, the clock has stood for a failing
	// address. It is counted up to Restarted.
	Undelivered time.Duration `json:"undelivered,omitempty"`
	Restarted   time.Time     `json:"restarted,omitzero"`
	// Resent is when a report that bounced was last sent again.
	Resent time.Time `json:"resent,omitzero"`
}

// Stage is the last thing that was done about a deadline. The numbers are permanent.
type Stage int

// The stages, in order.
const (
	Asked Stage = iota
	Reminded
	Late
	Missed
)

// Pulse is how the daemon's own time stands.
type Pulse struct {
	// Drained is when the mailbox was last known to have no unhandled mail.
	Drained time.Time `json:"drained,omitzero"`
	// Lull is the longest gap after that which is not an outage.
	Lull time.Duration `json:"lull,omitempty"`
	// Outages are the latest stretches in which no mail was read, in order.
	Outages []Span `json:"outages,omitempty"`
	// Indexed says that the games of older formats have been given alarms.
	Indexed bool `json:"indexed,omitempty"`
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

// FrozenSince returns when a game's held letter came, or zero if it has none.
func (t *Tx) FrozenSince(game string) (time.Time, error) {
	h, err := get[Held](t, held, game)
	if h == nil {
		return time.Time{}, err
	}
	return h.Received, nil
}
