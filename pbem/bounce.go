package pbem

import (
	"errors"
	"slices"
	"time"

	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/store"
)

// noteBounce stops a player's clock if a mail says that a report came back. Anyone
// can write such a mail, so it counts only if it shows that report's ticket, and
// the address is taken from the ticket. A bounce is never answered.
func (s *Service) noteBounce(mail *letter.Mail, received time.Time) error {
	if mail == nil {
		return nil
	}
	defer s.wakeSender()
	err := guard(func() error {
		bounce := mail.Bounce()
		if bounce == nil {
			return nil
		}
		return s.opts.Store.Update(func(tx *store.Tx) error { return s.returned(tx, bounce, received) })
	})
	if broken := new(fault); errors.As(err, &broken) {
		s.opts.Log.Error("a bounce could not be dealt with", "fault", broken.cause, "stack", string(broken.stack))
		return nil
	}
	return err
}

func (s *Service) returned(tx *store.Tx, bounce *letter.Bounce, at time.Time) error {
	// The reason goes to the host and the log, and may repeat the report's subject.
	bounce.Reason = ticketShape.ReplaceAllString(bounce.Reason, "...")
	ticket, err := latestTicket(tx, Tickets(bounce.Original))
	if ticket == nil {
		s.opts.Log.Warn("a mail of no game has bounced", "reason", bounce.Reason)
		return err
	}
	once := fingerprint("bounce", ticket.Code)
	if seen, err := tx.Seen(once); seen != nil || err != nil {
		return err
	}
	game, err := tx.Game(ticket.Game)
	if game == nil {
		return err
	}
	if seat := game.Seat(ticket.Seat); seat == nil || !seat.Honours(ticket) || seat.Latest.Serial >= ticket.Serial {
		return nil // the player has answered that report, or a later one
	}
	s.opts.Log.Error("a report has bounced", "to", ticket.Address, "game", game.Name, "reason", bounce.Reason)
	stop := &store.Unreachable{Address: ticket.Address, Since: earliest(ticket.Issued, at), Reason: bounce.Reason, Bounced: true}
	return errors.Join(tx.MarkSeen(once, at), s.stopClocks(tx, game.Name, stop))
}

// welcomeBack is the part of a letter's transaction that takes it as a sign that
// its author's address works again. Reports that were refused are tried at once.
// After a bounce only proof counts, or an opponent could start the clock.
func (j *job) welcomeBack() error {
	stop, err := j.tx.Unreachable(j.from.player.Address)
	if stop == nil {
		return err
	}
	if j.absent = true; !stop.Bounced || !j.from.proven() {
		return nil
	}
	j.missed = stop.Since
	return j.restartClocks(j.tx, stop, j.now)
}

// remarkOnBounce repeats the news for a player who has missed a report: of the
// letter's game, and of the player's others.
func (j *job) remarkOnBounce() error {
	if j.missed.IsZero() {
		return nil
	}
	const remark = "My mail of %s to you was returned, which stopped your clock. It now runs again. `resend` brings any press that you missed."
	address := j.from.player.Address
	since := j.localTime(address, j.missed)
	notify(j.reply, remark, since)
	if t := j.table; t != nil && j.reply.Seat != "" && !slices.Contains(t.recaps, j.reply.Seat) {
		t.recap(t.Seat(j.reply.Seat))
	}
	for _, name := range j.from.player.Games {
		game, _ := j.tx.Game(name) // a damaged game must not stop a letter for another
		if game == nil || game.Over || j.tx.Frozen(name) || j.table != nil && j.table.Name == name || seatOf(game, address) == nil {
			continue
		}
		if err := j.atTable(name, func(there *job) error {
			seat := seatOf(there.table.Game, address)
			there.table.recap(seat)
			notify(there.table.draft(seat.Name), remark, since)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// resendAt returns when a report that bounced is next sent again, or zero. Nothing
// tells the umpire that an address works, so it tries after a day, and then twice
// as long after the bounce each time.
func (st seatTime) resendAt(seat *store.Seat) time.Time {
	if st.failing == nil || !st.failing.Bounced {
		return time.Time{}
	}
	from := latest(st.failing.Since, st.since)
	if wait := max(day, 2*latest(seat.Resent, from).Sub(from)); wait <= keeping {
		return from.Add(wait)
	}
	return time.Time{}
}
