package pbem

import (
	"time"

	"github.com/umpire/umpire/store"
)

// Tick does all that had fallen due when the mailbox was last drained. It returns
// when it should next be called, or zero if no game has a deadline.
func (s *Service) Tick(time.Time) (next time.Time, err error) { return time.Time{}, nil }

// startClock is called when a seat's question has changed.
func (j *job) startClock(seat *store.Seat) { seat.Since, seat.Stood = j.now, 0 }

// schedule is called once a table's seats have their reports, before the game is stored.
func (j *job) schedule() error { return nil }
