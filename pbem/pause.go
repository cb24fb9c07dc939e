package pbem

import (
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

// Extensions and pauses, whether the host or the players bring them about.

// Extend puts back the deadline of a seat, or with no seat named, of all that the
// game waits for.
func (s *Service) Extend(game, seat string, by time.Duration, reasons ...Reason) error {
	if by < time.Minute || by > calendar.Longest {
		return fmt.Errorf("an extension must be between a minute and %s", calendar.Length(calendar.Longest))
	}
	return s.intervene(game, explained(reasons, func(j *job) error {
		t := j.table
		seats := t.awaitedSeats()
		switch {
		case t.DeadlineHours == 0:
			return fmt.Errorf("the game %s has no deadline, so there is none to extend", t.Name)
		case len(seats) == 0:
			return fmt.Errorf("the game %s is waiting for no player, so there is no deadline to extend", t.Name)
		case seat != "":
			named, err := findSeat(t.Game, seat)
			if err != nil {
				return err
			}
			if hiddenSeat(t.Game, named.Name) {
				return fmt.Errorf("the sides of %s are drawn by lot, and secret until all have joined; name no seat", t.Name)
			}
			if !slices.Contains(seats, named) {
				return fmt.Errorf("the game %s is not waiting for %s, but for %s; name that, or no seat", t.Name, named.Name, t.listSeats(seats))
			}
			seats = []*store.Seat{named}
		}
		t.announce(engine.EntryHost, "", fmt.Sprintf("The host has extended the deadline of %s by %s.", t.listSeats(seats), calendar.Length(by)),
			"act extend", "by "+calendar.Length(by))
		return j.extend(seats, by)
	}))
}

// Pause stops a game's clocks until Unpause. The game still takes orders.
func (s *Service) Pause(game string, reasons ...Reason) error {
	return s.intervene(game, explained(reasons, func(j *job) error {
		t := j.table
		if !t.HostPause.IsZero() {
			return fmt.Errorf("the game %s has been paused since %s; `umpire resume %[1]s` ends that", t.Name, moment(t.HostPause.From))
		}
		t.HostPause = store.Span{From: j.now}
		t.announce(engine.EntryHost, "", "The host has paused the game.", "act pause")
		return nil
	}))
}

// Unpause ends a game's pause, be it the host's or the players'.
func (s *Service) Unpause(game string, reasons ...Reason) error {
	return s.intervene(game, explained(reasons, func(j *job) error {
		t := j.table
		if t.HostPause.IsZero() && !t.Pause.Covers(j.now) {
			return fmt.Errorf("the game %s is not paused; `umpire pause %[1]s` pauses it", t.Name)
		}
		j.endPause(&t.HostPause)
		t.announce(engine.EntryHost, "", "The host has ended the pause, and the clocks run again.", "act resume")
		return j.cutPauseShort()
	}))
}

func (t *table) awaitedSeats() []*store.Seat {
	return slices.DeleteFunc(t.people(), func(seat *store.Seat) bool { return !t.awaits(seat) })
}

func (t *table) listSeats(seats []*store.Seat) string {
	var names []string
	for _, seat := range seats {
		names = append(names, seatLabel(t.Game, seat.Name))
	}
	return orders.List(names, "and")
}

// extend puts back some seats' deadlines. It counts from now for one that has been
// missed, or that would still be past.
func (j *job) extend(seats []*store.Seat, by time.Duration) error {
	for _, seat := range seats {
		st, err := j.timeOf(seat)
		if err != nil {
			return err
		}
		left := st.term - st.used() + by
		if left <= 0 || seat.Stage == store.Missed {
			left = by
		}
		j.leave(seat, st, left)
	}
	return nil
}

// leave gives a seat a new deadline, so far off by its clock, with reminders of its own.
func (j *job) leave(seat *store.Seat, st seatTime, left time.Duration) {
	seat.Stood, seat.Stage = st.used()+left-j.table.Term(), store.Asked
}

// endPause ends one of the table's two pauses, if it is in force.
func (j *job) endPause(pause *store.Span) {
	for _, seat := range j.table.people() {
		giveBack(seat, pause.From, earliest(pause.Until, j.now))
	}
	*pause = store.Span{}
}

// cutPauseShort ends the players' pause. They may have counted on it, so each then
// has a full term at least.
func (j *job) cutPauseShort() error {
	t := j.table
	counted := t.Pause.Covers(j.now)
	if j.endPause(&t.Pause); !counted {
		return nil
	}
	for _, seat := range t.awaitedSeats() {
		st, err := j.timeOf(seat)
		if err != nil {
			return err
		}
		if st.term-st.used() < t.Term() {
			j.leave(seat, st, t.Term())
		}
	}
	return nil
}

// announceNotice tells the seats and the ledger of something that the host did not do.
func (t *table) announceNotice(seat engine.Seat, sentence string, terms ...string) {
	if hiddenSeat(t.Game, seat) {
		seat = ""
	}
	t.announce(engine.EntryNotice, seat, sentence, terms...)
}
