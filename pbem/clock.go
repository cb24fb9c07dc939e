package pbem

import (
	"cmp"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// A seat's clock runs from when it was asked, except in its stops. No deadline is
// stored: each is worked out from the stops, so those that overlap count once, and
// one that is shared by all games is written in one place.

// The reasons for which a clock stands.
const (
	stopFrozen      = "frozen"
	stopPaused      = "paused"
	stopAway        = "away"
	stopUndelivered = "mail is not getting through"
	stopUnsent      = "report not yet sent"
)

// seatTime is how a seat's time stands at one moment.
type seatTime struct {
	Awaited bool
	// Deadline is zero if there is none, or if the game is paused or frozen with no
	// end known. If mail is held up, it is as if that ended now.
	Deadline time.Time
	// Remark says why the clock stands, or that the seat is late. Any seat may be
	// shown it. Its dates are in UTC.
	Remark string

	now, since time.Time
	term       time.Duration
	// stops are in order and apart. One whose end is not known ends now.
	stops []store.Span
	// held is the reason for such a stop, if there is one.
	held string
	// failing is what is known against the seat's address, or nil.
	failing *store.Unreachable
}

// readTime works out a seat's time, without loading the match.
func readTime(tx *store.Tx, game *store.Game, seat *store.Seat, now time.Time) (seatTime, error) {
	pulse, _ := tx.Pulse() // the next Tick writes over a damaged one
	return readTimeAround(tx, game, seat, now, outages(pulse, now))
}

func readTimeAround(tx *store.Tx, game *store.Game, seat *store.Seat, now time.Time, outages []store.Span) (seatTime, error) {
	st := seatTime{now: now, since: seat.Since, term: game.Term() + seat.Stood}
	if game.Over || seat.Address == "" {
		return st, nil
	}
	st.Awaited = seat.Question != "" && seat.Question != gameOver && !seat.Idle
	frozen, err := tx.FrozenSince(game.Name)
	if err != nil {
		return st, err
	}
	if st.Awaited {
		if err := st.addMailStops(tx, game, seat); err != nil {
			return st, err
		}
	}
	for _, absence := range seat.Absences {
		if st.stops = append(st.stops, absence); absence.Covers(now) {
			st.Remark = stopAway + " until " + moment(absence.Until)
		}
	}
	st.addStop(game.Pause, stopPaused)
	st.addStop(game.HostPause, stopPaused)
	st.addStop(store.Span{From: frozen}, stopFrozen)
	if !st.Awaited || game.DeadlineHours == 0 {
		return st, nil
	}
	st.stops = merged(slices.Concat(st.stops, seat.Stops, outages))
	if st.held != stopPaused && st.held != stopFrozen {
		st.Deadline = st.after(st.term)
	}
	if !st.Deadline.IsZero() && !now.Before(st.Deadline) {
		st.Remark = cmp.Or(st.Remark, "late")
	}
	return st, nil
}

func (st *seatTime) addStop(stop store.Span, reason string) {
	if stop.Covers(st.now) {
		st.Remark = reason
	}
	if stop.Covers(st.now) && stop.Until.IsZero() {
		stop.Until, st.held = st.now, reason
	}
	st.stops = append(st.stops, stop)
}

// after returns when the clock will have run for so long.
func (st seatTime) after(left time.Duration) time.Time {
	at := st.since
	for _, stop := range st.stops {
		if !stop.Until.After(at) {
			continue
		}
		run := max(0, stop.From.Sub(at))
		if run >= left {
			break
		}
		at, left = stop.Until, left-run
	}
	return at.Add(left)
}

// used returns how long the clock has run.
func (st seatTime) used() time.Duration {
	run := st.now.Sub(st.since)
	for _, stop := range st.stops {
		run -= max(0, earliest(stop.Until, st.now).Sub(latest(stop.From, st.since)))
	}
	return run
}

// runsFrom returns the end of the stop that the clock is in, or zero if it runs.
// A stop with no known end is looked at again in an hour.
func (st seatTime) runsFrom() time.Time {
	if st.held != "" {
		return st.now.Add(time.Hour)
	}
	if i := slices.IndexFunc(st.stops, func(stop store.Span) bool { return stop.Covers(st.now) }); i >= 0 {
		return st.stops[i].Until
	}
	return time.Time{}
}

// merged returns the same time as some spans cover, in order and apart. It leaves
// out any that have no end.
func merged(spans []store.Span) (apart []store.Span) {
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b store.Span) int { return a.From.Compare(b.From) }) {
		switch last := len(apart) - 1; {
		case span.IsZero() || !span.Until.After(span.From):
		case last >= 0 && !span.From.After(apart[last].Until):
			apart[last].Until = latest(apart[last].Until, span.Until)
		default:
			apart = append(apart, span)
		}
	}
	return apart
}

// giveBack notes a stretch, now over, in which a seat's clock stood.
func giveBack(seat *store.Seat, from, until time.Time) {
	if !from.IsZero() {
		seat.Stops = merged(append(seat.Stops, store.Span{From: latest(from, seat.Since), Until: until}))
	}
}

// creditFreeze gives back the time for which the table's game has been frozen. It
// must be called before the held letter is released.
func (j *job) creditFreeze() error {
	since, err := j.tx.FrozenSince(j.table.Name)
	for _, seat := range j.table.people() {
		giveBack(seat, since, j.now)
	}
	return err
}

// awaits reports whether the game waits for a seat's player. One who has sealed a
// plot, or written before his ally, keeps the question, and is not awaited.
func (t *table) awaits(seat *store.Seat) bool {
	switch question := t.question(seat); {
	case seat.Address == "" || question == "" || question == gameOver:
		return false
	case !t.begun() || question == askedToJoin:
		return true
	}
	_, asked := t.match.Game().Question(seat.Name)
	return asked
}

// timeOf is readTime for a table, whose match may have moved on since it was stored.
func (j *job) timeOf(seat *store.Seat) (seatTime, error) {
	present := *seat
	present.Question, present.Idle = j.table.question(seat), !j.table.awaits(seat)
	return readTime(j.tx, j.table.Game, &present, j.now)
}

// inSameTurn reports whether a seat is still asked something in the turn of its
// own for which its clock was started.
func (t *table) inSameTurn(seat *store.Seat) bool {
	if !t.begun() || seat.Turn == "" {
		return false
	}
	q, asked := t.match.Game().Question(seat.Name)
	return asked && t.match.Game().PlayerTurn == seat.PlayerTurn && (q.Mode != engine.Turn || q.Key == seat.Turn)
}

// startClock is called when a seat's question has changed. The questions that a
// player's own orders raise share the turn's clock, or each attack would buy time.
func (j *job) startClock(seat *store.Seat) {
	t := j.table
	if seat.Posed = j.now; !seat.Idle && t.inSameTurn(seat) {
		return
	}
	if !seat.Idle {
		failing, _ := j.tx.Unreachable(seat.Address) // readClocks reports a damaged one
		closeFailure(t.Game, seat, failing, j.now)
	}
	j.resetClock(seat)
	seat.Passed = false
	if !t.begun() {
		return
	}
	if q, asked := t.match.Game().Question(seat.Name); asked && q.Mode == engine.Turn {
		seat.Turn, seat.PlayerTurn = q.Key, t.match.Game().PlayerTurn
	}
}

// spare leaves time to answer for a player whose letter came late but in time, and
// then halted or raised a question. That happens once on a clock.
func (j *job) spare(seat *store.Seat) error {
	t := j.table
	if seat.Spared || seat.Stage == store.Missed || t.DeadlineHours == 0 || !t.inSameTurn(seat) {
		return nil
	}
	q, _ := t.match.Game().Question(seat.Name)
	halted := slices.ContainsFunc(engine.VisibleTo(seat.Name, t.change.Events).Events(), func(e engine.Event) bool { return e.Kind == engine.Halted })
	if !halted && (q.Mode == engine.Turn || !seat.Posed.Equal(j.now)) {
		return nil
	}
	st, err := j.timeOf(seat)
	if short := warning(t.Game) - (st.term + t.Grace() - st.used()); err == nil && short > 0 {
		seat.Stood, seat.Spared = seat.Stood+short, true
	}
	return err
}

func (j *job) resetClock(seat *store.Seat) {
	seat.Since, seat.Stood, seat.Stops, seat.Stage, seat.Told, seat.Spared = j.now, 0, nil, store.Asked, time.Time{}, false
	seat.Absences = slices.DeleteFunc(seat.Absences, func(absence store.Span) bool { return !absence.Until.After(j.now) })
}

// passClock readies a seat's clock for a new holder, who gets a full term. Among
// players that happens once for a question, or handovers could stall a game.
func (j *job) passClock(seat *store.Seat, byHost bool) {
	cancelAbsences(seat, j.now)
	seat.Misses = 0
	if byHost || !seat.Passed {
		j.resetClock(seat)
		seat.Passed = true
	}
}
