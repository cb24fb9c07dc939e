package pbem

import (
	"errors"
	"strings"
	"time"

	"github.com/umpire/umpire/store"
)

// A seat's clock runs from when it was asked, and stands while reports do not
// reach its player.

// readClocks gives a report its reader's deadline, and names the seats for which
// the game waits in vain.
func (j *job) readClocks(reader *store.Seat, r *store.Report) error {
	t := j.table
	for _, seat := range t.people() {
		if seat.Question == "" || t.ended() {
			continue
		}
		stop, err := j.tx.Unreachable(seat.Address)
		switch {
		case err != nil:
			return err
		case seat == reader && t.DeadlineHours > 0:
			r.Deadline = seat.Since.Add(time.Duration(t.DeadlineHours)*time.Hour + stood(seat, stop, j.now))
		case seat != reader && stop != nil && stop.Since.Equal(seat.Since):
			// All know of the report that asked the question. Any other that failed may
			// have held private press, of which a third seat must find no trace.
			notify(r, "My mail is not reaching %s, so that player's clock is stopped. If you have another way to tell them, please do.", seat.Name)
		}
	}
	return nil
}

// stood returns how long a seat's clock has not run since it was asked. stop may be nil.
func stood(seat *store.Seat, stop *store.Unreachable, now time.Time) time.Duration {
	if stop == nil {
		return seat.Stood
	}
	return seat.Stood + max(0, now.Sub(latest(stop.Since, latest(seat.Since, seat.Restarted))))
}

// postpone puts back the deadline of a report that has waited in the outbox.
func postpone(r *store.Report, stop *store.Unreachable, now time.Time) {
	if !r.Deadline.IsZero() {
		r.Deadline, r.Postponed = r.Deadline.Add(max(0, now.Sub(latest(stop.Since, latest(r.Date, r.Postponed))))), now
	}
}

// stopClocks notes that a report of a game has not reached an address, and tells
// the host unless that was known.
func (s *Service) stopClocks(tx *store.Tx, name string, stop *store.Unreachable) error {
	if known, _ := tx.Unreachable(stop.Address); known != nil {
		known.Reason, known.Bounced = stop.Reason, known.Bounced || stop.Bounced
		return tx.PutUnreachable(known)
	}
	if err := errors.Join(tx.PutUnreachable(stop), s.tellOrganiser(tx, name, stop)); err != nil || stop.Address == s.opts.Host {
		return err
	}
	cure := "I keep the reports for 30 days, and try again every day, whenever the player writes, and when the daemon starts. " +
		"The clock runs again once one goes through."
	if stop.Bounced {
		cure = "Please tell the player by other means. Once the address works, `status` brings the report again, and the clock " +
			"runs from when the player answers it."
	}
	return s.tellHost(tx, "Mail to "+stop.Address+" fails", "A report of the game %s did not reach %s, so that player's clock is stopped in all games. "+
		"The cause: %s\n%s", name, stop.Address, sentence(stop.Reason), cure)
}

// tellOrganiser passes on the failure of an invitation, whose address may be mistyped.
func (s *Service) tellOrganiser(tx *store.Tx, name string, stop *store.Unreachable) error {
	game, _ := tx.Game(name) // a damaged game must not hold up the outbox
	if game == nil || game.Over || game.Organiser == stop.Address {
		return nil
	}
	if seat := seatOf(game, stop.Address); seat == nil || seat.Joined {
		return nil
	}
	r := &store.Report{Headline: "An invitation was not delivered"}
	notify(r, "The invitation to the game %s did not reach %s. If that address is wrong, create the game again under another name. "+
		"If it is right, ask the player to send me `status` once it works.", name, stop.Address)
	return s.enqueue(tx, r, game.Organiser, false)
}

// restartClocks gives a player back the time for which reports did not arrive.
func (s *Service) restartClocks(tx *store.Tx, stop *store.Unreachable, now time.Time) error {
	s.opts.Log.Info("an address works again, and its clocks run", "address", stop.Address)
	var games []string
	if player, _ := tx.Player(stop.Address); player != nil {
		games = player.Games
	}
	for _, name := range games {
		game, _ := tx.Game(name)
		if game == nil {
			continue
		}
		for i := range game.Seats {
			if seat := &game.Seats[i]; strings.EqualFold(seat.Address, stop.Address) {
				seat.Stood, seat.Restarted = stood(seat, stop, now), now
			}
		}
		if err := tx.PutGame(game); err != nil {
			return err
		}
	}
	for r, err := tx.NextReport(stop.Address); r != nil && err == nil; r, err = tx.ReportAfter(stop.Address, r.Number) {
		postpone(r, stop, now)
		if err := tx.Rewrite(r); err != nil {
			return err
		}
	}
	return tx.Reach(stop.Address)
}

// location returns a player's time zone.
func location(zone string) *time.Location {
	if place, err := time.LoadLocation(zone); err == nil {
		return place
	}
	return time.UTC
}
