package pbem

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// The bounds on the press that is kept in case its report was lost.
const (
	pressKeeping  = 60 * day
	mostKeptPress = 20
)

func recallRequests() []request {
	return []request{
		{
			forms: []string{"resend"}, needs: needsGame,
			help: "Sends your last report again, with its press. Recent press from any other report that you did not answer comes too. " +
				"It needs no ticket. If you are in several games, put `game NAME` above it.",
			fromStrangers: true,
			answer:        func(c call) error { c.reply.Resend = true; return nil },
		},
		historyRequest(), standingRequest(), viewRequest(),
	}
}

func holderDigest(game, address string) string {
	return fmt.Sprintf("%x", fingerprint("holder", game, address))
}

// lastReport returns what is kept for a seat's present holder. Whatever an earlier
// holder was sent is left behind, and so is a damaged copy, which must not stop a game.
func lastReport(tx *store.Tx, game string, seat *store.Seat) (*store.LastReport, error) {
	last, err := tx.LastReport(game, seat.Name)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return nil, err
	}
	if holder := holderDigest(game, seat.Address); last == nil || last.Holder != holder {
		return &store.LastReport{Holder: holder}, nil
	}
	if last.Serial <= seat.Voided {
		last.Kept, last.Report = false, nil
	}
	return last, nil
}

// moveLastReport lets what is kept for a seat follow its player to a new address.
// The seat must still have the old one.
func moveLastReport(tx *store.Tx, game string, seat *store.Seat, to string) error {
	last, err := lastReport(tx, game, seat)
	if err != nil {
		return err
	}
	last.Holder = holderDigest(game, to)
	return tx.PutLastReport(game, seat.Name, last)
}

// keepReport is called with each finished report of a seat, just before it is posted.
// It keeps one that has news, and makes a copy of the kept one out of the answer to `resend`.
func (j *job) keepReport(seat *store.Seat, r *store.Report) error {
	last, err := lastReport(j.tx, j.table.Name, seat)
	if err != nil {
		return err
	}
	r.AttachView = r.AttachView || last.AttachView
	if r.ListStanding && len(seat.Early) > 0 {
		r.Early = j.table.earlyStanding(seat)
	}
	before := len(last.Unanswered)
	last.Unanswered = slices.DeleteFunc(last.Unanswered, func(p store.KeptPress) bool {
		answered := r == j.reply && !r.Resend && j.from != nil && j.from.entitled &&
			(j.from.ticket.Serial == p.Serial || j.from.ticket.Serial == p.Again)
		return answered || j.now.Sub(p.Sent) > pressKeeping
	})
	earlier, fresh := slices.Clone(last.Unanswered), j.hasNews(seat, r, last)
	if fresh {
		j.keep(seat, r, last)
	}
	if r.Resend {
		if err := j.repeat(seat, r, last, earlier, fresh); err != nil {
			return err
		}
		for i := range last.Unanswered {
			last.Unanswered[i].Again = seat.Reports
		}
	}
	if !fresh && !r.Resend && len(last.Unanswered) == before {
		return nil
	}
	return j.tx.PutLastReport(j.table.Name, seat.Name, last)
}

// hasNews tells a report that matters from a reminder, a refusal or the answer to a query.
func (j *job) hasNews(seat *store.Seat, r *store.Report, last *store.LastReport) bool {
	turned := seat.Round != last.Round && r.Full && (last.Kept || r != j.reply)
	return turned || r.Receipt != "" || len(r.Press) > 0 || len(engine.VisibleTo(seat.Name, j.table.change.Events).Events()) > 0
}

func (j *job) keep(seat *store.Seat, r *store.Report, last *store.LastReport) {
	for _, press := range r.Press {
		press.Sent = j.now
		last.Unanswered = append(last.Unanswered, store.KeptPress{Press: press, Serial: seat.Reports})
	}
	last.Unanswered = last.Unanswered[max(0, len(last.Unanswered)-mostKeptPress):]
	last.Round, last.Serial, last.Kept, last.Report = seat.Round, seat.Reports, j.table.begun(), nil
	if !last.Kept {
		return // every report of the lobby says how it stands, and may name addresses
	}
	last.Report = &store.Report{
		Date: r.Date, Headline: r.Headline, Notices: slices.Clone(r.Notices), Press: r.Press, State: r.State, News: r.News,
		Recap: r.Recap, Full: r.Full, LedgerHead: r.LedgerHead, Receipt: r.Receipt, AttachRecord: r.AttachRecord,
	}
	if r.Reply != nil && r.Reply.Outcome == string(Accepted) {
		last.Report.Reply = r.Reply
	}
	if j.table.ended() {
		last.Report.State = nil // the game's own will never change
	}
}

// repeat answers `resend`. A letter has one answer, so if that has something of its own
// to tell, it retells the news as `status` does, and takes only the press.
func (j *job) repeat(seat *store.Seat, r *store.Report, last *store.LastReport, earlier []store.KeptPress, fresh bool) error {
	kept, err := j.tx.KeptReport(j.table.Name, seat.Name, last)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	if busy := fresh || r.Recap || j.outcome != Accepted || r.Reply == nil || len(r.Reply.Orders) > 0; kept == nil || busy {
		recent, err := j.tx.Events(j.table.Name, seat.Recap)
		if err != nil {
			return err
		}
		// After orders for the turn, the news of the letter itself is all that is new.
		if events := engine.VisibleTo(seat.Name, recent).Events(); len(events) > len(r.Events) {
			r.Events, r.News, r.Recap = events, [2]int{seat.Recap, j.table.Events}, true
		}
		r.Full, r.AttachRecord = true, r.AttachRecord || j.table.begun() && j.table.ended()
	} else {
		earlier = slices.DeleteFunc(earlier, func(p store.KeptPress) bool { return p.Serial == last.Serial })
		copyReport(r, kept, location(j.from.player.Zone))
	}
	r.Press = slices.Clone(r.Press)
	for _, p := range earlier {
		r.Press = append(r.Press, p.Press)
	}
	return nil
}

// copyReport gives r the contents of a kept report. It keeps its own envelope, ticket
// and deadline, which may have moved, and its answers to other queries.
func copyReport(r, kept *store.Report, zone *time.Location) {
	present := slices.DeleteFunc(r.Notices, func(n string) bool { return slices.Contains(kept.Notices, n) })
	r.Notices = nil
	notify(r, "This is a copy of your report of %s, with a new ticket. You can reply to it.", kept.Date.In(zone).Format("2 January at 15:04 MST"))
	if !kept.Full && !r.Full {
		notify(r, "It had no map. For that, and all that has happened since your last turn, send `status`.")
	}
	r.Notices = slices.Concat(r.Notices, kept.Notices, present)
	r.Headline, r.Reply, r.Press, r.Events, r.Recap = kept.Headline, kept.Reply, kept.Press, kept.Events, kept.Recap
	r.News = kept.News
	r.Full, r.LedgerHead, r.Receipt, r.AttachRecord = r.Full || kept.Full, kept.LedgerHead, kept.Receipt, kept.AttachRecord
	if kept.State != nil {
		r.State, r.View = kept.State, nil
	}
}
