package pbem

import (
	"errors"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/store"
)

// mostAlarms is how many games one Tick attends to, so that mail does not wait long.
const mostAlarms = 500

// Tick does all that had fallen due when the mailbox was last drained. It returns
// when it should next be called, or zero if no game has a deadline. An error means
// that the store failed.
func (s *Service) Tick(drained time.Time) (next time.Time, err error) {
	if err := s.takePulse(drained); err != nil {
		return next, err
	}
	var alarms []store.Alarm
	look := func(tx *store.Tx) error {
		alarms, next = tx.Alarms(drained, mostAlarms)
		return nil
	}
	if err := s.opts.Store.View(look); err != nil || alarms == nil {
		return next, err
	}
	for _, alarm := range alarms {
		err := s.ring(alarm, drained)
		if broken := new(fault); errors.As(err, &broken) {
			err = s.snooze(alarm, broken)
		}
		if err != nil {
			return time.Time{}, err
		}
	}
	err = s.opts.Store.View(func(tx *store.Tx) error {
		_, next = tx.Alarms(drained, 0)
		return nil
	})
	return next, err
}

// ring deals with one game's alarm. One that is early is only set again.
func (s *Service) ring(alarm store.Alarm, drained time.Time) error {
	var due bool
	if err := guard(func() error {
		return s.opts.Store.View(func(tx *store.Tx) (err error) {
			due, err = isDue(tx, alarm.Game, s.opts.Now(), drained)
			return err
		})
	}); err != nil {
		return err
	}
	if !due {
		return guard(func() error {
			return s.opts.Store.Update(func(tx *store.Tx) error {
				game, err := tx.Game(alarm.Game)
				if err = errors.Join(err, tx.DropAlarm(alarm)); err != nil || game == nil {
					return err
				}
				return setAlarm(tx, game, s.opts.Now())
			})
		})
	}
	var entries []ledger.Entry
	if err := s.sit(func(j *job) error {
		// A letter or the host may have come between.
		if due, err := isDue(j.tx, alarm.Game, j.now, drained); !due || err != nil {
			return err
		}
		return errors.Join(j.tx.DropAlarm(alarm), j.atTable(alarm.Game, func(there *job) error {
			err := there.keepTime(drained)
			entries = there.table.change.Entries
			return err
		}))
	}); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Kind == engine.EntryMissed && engine.Term(entry, "policy") != policyDraft {
			s.opts.Log.Info("a deadline was missed", "game", alarm.Game, "seat", entry.Seat)
			s.opts.OnMissed()
		}
	}
	return nil
}

// isDue reports whether keepTime has work in a game, without loading the match.
func isDue(tx *store.Tx, name string, now, drained time.Time) (bool, error) {
	game, err := tx.Game(name)
	if game == nil || game.Over || tx.Frozen(name) {
		return false, err
	}
	for i := range game.Seats {
		seat := &game.Seats[i]
		st, err := readTime(tx, game, seat, now)
		if err != nil || st.stageBy(game, drained) > seat.Stage || st.moved(game, seat) || passed(st.resendAt(seat), drained) {
			return true, err
		}
	}
	return passed(earliest(game.Pause.Until, openUntil(game)), drained), nil
}

// wouldHaveActed reports whether the umpire would by now have acted on a deadline of
// the table's game, had it been running ever since the mailbox was last drained.
func (j *job) wouldHaveActed() (bool, error) {
	t := j.table
	pulse, err := j.tx.Pulse()
	if err != nil {
		return false, err
	}
	for _, seat := range t.awaitedSeats() {
		st, err := readTimeAround(j.tx, t.Game, seat, j.now, pulse.Outages)
		stage := st.stageBy(t.Game, j.now)
		if err != nil || stage >= store.Late && t.hasSoundDraft(seat) || stage == store.Missed && policyOf(t.Game) != policyWait {
			return true, err
		}
	}
	return false, nil
}

// passed reports whether a time is set, and is no later than another.
func passed(t, by time.Time) bool { return !t.IsZero() && !t.After(by) }

// snooze puts off an alarm that met a fault, for longer each time, and tells the
// host of the first.
func (s *Service) snooze(alarm store.Alarm, f *fault) error {
	s.opts.Log.Error("a deadline could not be dealt with", "game", alarm.Game, "fault", f.cause, "stack", string(f.stack))
	return s.sit(func(j *job) error {
		again := store.Alarm{Game: alarm.Game}
		if old, _ := j.tx.Alarm(alarm.Game); old != nil {
			again.Faults = old.Faults
		}
		again.At, again.Faults = j.now.Add(min(time.Hour<<min(again.Faults, 5), day)), again.Faults+1
		if err := errors.Join(j.tx.DropAlarm(alarm), j.tx.SetAlarm(again)); err != nil || again.Faults > 1 {
			return err
		}
		// Whatever keeps the host from being told must not undo the delay.
		_ = j.tellHost(j.tx, "A deadline of "+alarm.Game+" failed", "A fault stopped me from dealing with a deadline of the game %s: %v. Nothing "+
			"was changed. The game still takes letters, and no other is affected. I try again in an hour, and at last once a day, "+
			"without writing to you again. The log has the details.", alarm.Game, f)
		return nil
	})
}

// keepTime does what is due at the table.
func (j *job) keepTime(drained time.Time) error {
	t := j.table
	if passed(t.Pause.Until, drained) {
		j.endPause(&t.Pause)
		t.announceNotice("", "The pause is over, and the clocks run again.", "act resume")
	}
	t.callOffUnfilled(drained)
	stages, times := map[*store.Seat]store.Stage{}, map[*store.Seat]seatTime{}
	var late []*store.Seat
	for _, seat := range t.people() {
		st, err := j.timeOf(seat)
		if err != nil {
			return err
		}
		if times[seat], stages[seat] = st, st.stageBy(t.Game, drained); stages[seat] > seat.Stage && stages[seat] >= store.Late {
			late = append(late, seat)
		}
	}
	for _, seat := range late {
		if err := t.sealDraft(seat); err != nil {
			return err
		}
	}
	if err := j.miss(slices.DeleteFunc(late, func(seat *store.Seat) bool { return stages[seat] != store.Missed || !t.stillAwaits(seat) })); err != nil {
		return err
	}
	for _, seat := range t.people() {
		if t.stillAwaits(seat) {
			j.remind(seat, times[seat], stages[seat], drained)
		}
	}
	return nil
}

// stillAwaits reports whether the game waits for a seat to answer the question that
// it was last sent.
func (t *table) stillAwaits(seat *store.Seat) bool {
	return t.awaits(seat) && t.question(seat) == seat.Question
}

// stageAt returns when a deadline reaches a stage.
func (st seatTime) stageAt(game *store.Game, stage store.Stage) time.Time {
	switch stage {
	case store.Reminded:
		return st.after(st.term - warning(game))
	case store.Late:
		return st.after(st.term)
	default:
		return st.after(st.term + game.Grace())
	}
}

// warning is how long before a deadline its reminder goes.
func warning(game *store.Game) time.Duration { return min(day, game.Term()/3) }

// stageBy returns the last stage that the deadline had reached by a time. Nothing
// falls due while the clock stands.
func (st seatTime) stageBy(game *store.Game, by time.Time) store.Stage {
	stage := store.Asked
	for !st.Deadline.IsZero() && st.runsFrom().IsZero() && stage < store.Missed && passed(st.stageAt(game, stage+1), by) {
		stage++
	}
	return stage
}

// schedule is called once a table's seats have their reports, before the game is stored.
func (j *job) schedule() error {
	t := j.table
	for i := range t.Seats {
		seat := &t.Seats[i]
		seat.Idle = !t.awaits(seat)
		if j.from != nil && j.from.proven() && j.from.player.Address == seat.Address {
			seat.Misses = 0
		}
	}
	t.dropLapsedProposals(j.now)
	if t.ended() {
		return j.tx.SetAlarm(store.Alarm{Game: t.Name})
	}
	return setAlarm(j.tx, t.Game, j.now)
}

// setAlarm indexes the next moment at which a game needs attention. A stop that
// comes later only puts that moment back, so it need not touch the index.
func setAlarm(tx *store.Tx, game *store.Game, now time.Time) error {
	if game.Over || tx.Frozen(game.Name) {
		return tx.SetAlarm(store.Alarm{Game: game.Name})
	}
	at := earliest(game.Pause.Until, openUntil(game))
	for i := range game.Seats {
		seat := &game.Seats[i]
		st, err := readTime(tx, game, seat, now)
		if err != nil {
			return err
		}
		if at = earliest(at, st.resendAt(seat)); !st.Deadline.IsZero() && seat.Stage < store.Missed {
			at = earliest(at, latest(st.stageAt(game, seat.Stage+1), st.runsFrom()))
		}
		if st.moved(game, seat) {
			at = earliest(at, now)
		}
	}
	// The index counts in milliseconds, and must not ring before the time.
	if !at.IsZero() {
		at = at.Add(time.Millisecond - 1).Truncate(time.Millisecond)
	}
	switch old, _ := tx.Alarm(game.Name); {
	case old == nil && at.IsZero(), old != nil && (old.At.Equal(at) || old.Faults > 0 && passed(at, now)):
		return nil
	}
	return tx.SetAlarm(store.Alarm{Game: game.Name, At: at})
}
