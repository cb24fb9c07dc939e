package pbem

import (
	"errors"
	"strings"
	"time"

	"github.com/umpire/umpire/store"
)

// A seat's clock stands while reports do not reach its player.

const (
	// usualDelay is how long a report may take to leave before its reader's clock stands.
	usualDelay = 5 * time.Minute
	// mostUndelivered is how long a failing address can stop a seat's clock in a whole
	// game in which a missed deadline has a price. A player can make an address fail.
	mostUndelivered = 14 * day
)

// addMailStops stops the clock of a seat that may not know what it is asked.
func (st *seatTime) addMailStops(tx *store.Tx, game *store.Game, seat *store.Seat) (err error) {
	if st.failing, err = tx.Unreachable(seat.Address); err != nil {
		return err
	}
	if posed := latest(seat.Since, seat.Posed); st.now.Sub(posed) > usualDelay {
		// An address's reports leave in order. The outbox deals with a damaged one.
		if oldest, err := tx.NextReport(seat.Address); err == nil && oldest != nil && !oldest.Date.After(posed) {
			st.addStop(store.Span{From: posed}, stopUnsent)
		}
	}
	remark, stop := st.Remark, failure(game, seat, st.failing)
	if stop.Covers(st.now) {
		stop.Until = time.Time{}
	}
	if st.addStop(stop, stopUndelivered); !st.missedQuestion() {
		st.Remark = remark
	}
	return nil
}

// missedQuestion reports whether the report that failed is the one that asked the
// question, of which all know. Any other may have held private press, of which a
// third seat must find no trace.
func (st seatTime) missedQuestion() bool {
	return st.held == stopUndelivered && st.failing.Since.Equal(st.since)
}

// failure returns the stop that an address's failure makes, if it fails.
func failure(game *store.Game, seat *store.Seat, failing *store.Unreachable) (stop store.Span) {
	if failing == nil {
		return stop
	}
	stop.From = latest(failing.Since, latest(seat.Since, seat.Restarted))
	if policyOf(game) != policyWait {
		stop.Until = stop.From.Add(max(0, mostUndelivered-seat.Undelivered))
	}
	return stop
}

// closeFailure ends that stop.
func closeFailure(game *store.Game, seat *store.Seat, failing *store.Unreachable, now time.Time) {
	if stop := failure(game, seat, failing); !stop.IsZero() && seat.Question != "" && !seat.Since.IsZero() {
		until := earliest(stop.Until, now)
		giveBack(seat, stop.From, until)
		seat.Undelivered, seat.Restarted = seat.Undelivered+max(0, until.Sub(stop.From)), now
	}
}

// stopClocks notes that a report of a game has not reached an address, and tells
// the host unless that was known.
func (s *Service) stopClocks(tx *store.Tx, name string, stop *store.Unreachable) error {
	if known, _ := tx.Unreachable(stop.Address); known != nil {
		known.Reason, known.Bounced = stop.Reason, known.Bounced || stop.Bounced
		return errors.Join(tx.PutUnreachable(known), s.retimeGames(tx, stop.Address, nil))
	}
	err := errors.Join(tx.PutUnreachable(stop), s.retimeGames(tx, stop.Address, nil), s.tellOrganiser(tx, name, stop))
	if err != nil || stop.Address == s.opts.Host {
		return err
	}
	cure := "I keep the reports for 30 days, and try again every day, whenever the player writes, and when the daemon starts. " +
		"The clock runs again once one goes through."
	if stop.Bounced {
		cure = "Please tell the player by other means. I send the report again now and then for a month, and `status` or `resend` brings it at once. " +
			"The clock runs from when the player answers it."
	}
	return s.tellHost(tx, "Mail to "+stop.Address+" fails", "A report of the game %s did not reach %s, so that player's clock is stopped in all games. "+
		"The cause: %s\n%s", name, stop.Address, sentence(stop.Reason), cure)
}

// tellOrganiser passes on the failure of an invitation, whose address may be mistyped.
func (s *Service) tellOrganiser(tx *store.Tx, name string, stop *store.Unreachable) error {
	game, _ := tx.Game(name) // a damaged game must not hold up the outbox
	if game == nil || game.Over || game.Organiser == "" || game.Organiser == stop.Address {
		return nil
	}
	if seat := seatOf(game, stop.Address); seat == nil || seat.Joined {
		return nil
	}
	r := &store.Report{Headline: "An invitation was not delivered"}
	notify(r, "The invitation to the game %s did not reach %s. If that address is wrong, send `cancel %[1]s` and create the game again. "+
		"If it is right, ask the player to send me `status` once it works.", name, stop.Address)
	return s.enqueue(tx, r, game.Organiser, false)
}

// restartClocks gives a player back the time for which reports did not arrive.
func (s *Service) restartClocks(tx *store.Tx, stop *store.Unreachable, now time.Time) error {
	s.opts.Log.Info("an address works again, and its clocks run", "address", stop.Address)
	if err := tx.Reach(stop.Address); err != nil {
		return err
	}
	return s.retimeGames(tx, stop.Address, func(game *store.Game, seat *store.Seat) {
		if !seat.Idle {
			closeFailure(game, seat, stop, now)
		}
	})
}

// retimeGames sets the alarms of a player's games, after an edit of the player's
// seats if one is given.
func (s *Service) retimeGames(tx *store.Tx, address string, edit func(*store.Game, *store.Seat)) error {
	player, _ := tx.Player(address)
	if player == nil {
		return nil
	}
	for _, name := range player.Games {
		game, _ := tx.Game(name) // a damaged game must not hold up the outbox
		if game == nil {
			continue
		}
		if edit != nil {
			for i := range game.Seats {
				if seat := &game.Seats[i]; strings.EqualFold(seat.Address, address) {
					edit(game, seat)
				}
			}
			if err := tx.PutGame(game); err != nil {
				return err
			}
		}
		if err := setAlarm(tx, game, s.opts.Now()); err != nil && !errors.Is(err, store.ErrDamaged) {
			return err
		}
	}
	return nil
}

// delayedFor returns the seat whose present question a report concerns, if that
// report has waited in the outbox for longer than is usual.
func delayedFor(tx *store.Tx, r *store.Report, now time.Time) (*store.Game, *store.Seat) {
	if r.Seat == "" || now.Sub(r.Date) <= usualDelay {
		return nil, nil
	}
	game, _ := tx.Game(r.Game) // a damaged game must not hold up the outbox
	if game == nil || game.Over || game.DeadlineHours == 0 {
		return nil, nil
	}
	if seat := game.Seat(r.Seat); seat != nil && seat.Address == r.To && !r.Date.Before(seat.Since) {
		return game, seat
	}
	return nil, nil
}

// postpone brings up to date the deadline of a report that has waited in the outbox.
func postpone(tx *store.Tx, r *store.Report, now time.Time) {
	if game, seat := delayedFor(tx, r, now); seat != nil && !r.Deadline.IsZero() {
		if st, err := readTime(tx, game, seat, now); err == nil {
			r.Deadline = st.Deadline
		}
	}
}

// leaveOutbox removes a report, sent or not. If it asked a question, the time for
// which it waited is given back.
func leaveOutbox(tx *store.Tx, r *store.Report, now time.Time) error {
	game, seat := delayedFor(tx, r, now)
	if seat == nil {
		return tx.Dequeue(r)
	}
	if r.Date.Equal(latest(seat.Since, seat.Posed)) {
		giveBack(seat, r.Date, now)
	}
	seat.Told = latest(seat.Told, r.Deadline)
	return errors.Join(tx.Dequeue(r), tx.PutGame(game))
}
