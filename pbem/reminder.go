package pbem

import (
	"strings"
	"time"

	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

// What reports say of time. A sentence in the ledger is the same for all, so it
// gives no date. The dates are added here, each in its reader's zone.

// remind sends an awaited seat the one mail that its clock calls for, if any.
func (j *job) remind(seat *store.Seat, st seatTime, stage store.Stage, drained time.Time) {
	t := j.table
	wanted, answer := "your move", "Reply to this mail with your orders. `status` brings the position again, and `help away` and "+
		"`help extend` say how to get more time."
	if !seat.Joined {
		wanted, answer = "your answer to the invitation", "Here is the invitation again."
	}
	last := j.localTime(seat.Address, st.stageAt(t.Game, store.Missed))
	switch {
	case passed(st.resendAt(seat), drained):
		seat.Resent = j.now
		t.recap(seat)
		notify(t.draft(seat.Name), "My mail of %s to you was returned, so here is the report again. Any reply to it tells me that your "+
			"address works.", j.localTime(seat.Address, st.failing.Since))
	case stage > seat.Stage && stage == store.Late:
		r := t.draft(seat.Name)
		seat.Stage, r.Headline = stage, "Overdue: "+wanted
		notify(r, "Your deadline has passed. The grace period ends on %s, and then %s. %s", last, t.threat(), answer)
	case stage > seat.Stage && stage == store.Reminded:
		r := t.draft(seat.Name)
		seat.Stage, r.Headline = stage, "Reminder: "+wanted+" is due"
		if t.begun() { // before that, the headline stands just above the deadline
			r.Headline += " " + j.localTime(seat.Address, st.Deadline)
		}
		if t.hasSoundDraft(seat) {
			notify(r, "If you send nothing, your draft will be sealed at the deadline. %s", answer)
		} else {
			notify(r, "If I have no answer by %s, %s. %s", last, t.threat(), answer)
		}
	case st.moved(t.Game, seat):
		r := t.draft(seat.Name)
		r.Headline = "More time for " + wanted
		limit := "deadline"
		if seat.Stage == store.Late {
			limit = "grace period's end"
		}
		notify(r, "Your clock stood while mail could not get through, and that time is given back. Your %s was %s, and is now %s. %s",
			limit, j.localTime(seat.Address, seat.Told), j.localTime(seat.Address, st.limit(t.Game, seat)), answer)
	}
}

// limit is the time by which a player means to answer: the deadline, or once that
// is past, the end of the grace period.
func (st seatTime) limit(game *store.Game, seat *store.Seat) time.Time {
	if st.Deadline.IsZero() || seat.Stage < store.Late {
		return st.Deadline
	}
	return st.stageAt(game, store.Missed)
}

// moved reports whether that time has been put back so far that its player should
// hear of it, and will not soon from the reminder.
func (st seatTime) moved(game *store.Game, seat *store.Seat) bool {
	const least, soon = time.Hour, 6 * time.Hour
	if st.Deadline.IsZero() || seat.Told.IsZero() || st.held != "" || st.failing != nil || seat.Stage == store.Missed {
		return false
	}
	reminder := st.stageAt(game, store.Reminded)
	return st.limit(game, seat).Sub(seat.Told) >= least && (seat.Stage > store.Asked || reminder.Sub(st.now) > soon || reminder.After(seat.Told))
}

// readClocks gives a report its reader's deadline, and says which clocks stand and
// what is proposed.
func (j *job) readClocks(reader *store.Seat, r *store.Report) error {
	t := j.table
	if t.ended() {
		return nil
	}
	if err := j.spare(reader); err != nil {
		return err
	}
	for _, seat := range t.people() {
		st, err := j.timeOf(seat)
		switch {
		case err != nil:
			return err
		case seat == reader:
			j.giveDeadline(seat, st, r)
		case st.missedQuestion() && t.stillAwaits(seat):
			notify(r, "My mail is not reaching %s, so that player's clock is stopped. If you have another way to tell them, please do.",
				seatLabel(t.Game, seat.Name))
		}
		j.describeAbsences(seat, reader, r)
	}
	j.describePause(reader, r)
	j.describeProposals(reader, r)
	return nil
}

func (j *job) giveDeadline(seat *store.Seat, st seatTime, r *store.Report) {
	t := j.table
	r.Deadline, seat.Told = st.Deadline, st.limit(t.Game, seat)
	if st.stageBy(t.Game, j.now) == store.Reminded {
		seat.Stage = max(seat.Stage, store.Reminded) // this report serves
	}
	switch last := st.stageAt(t.Game, store.Missed); {
	case !passed(st.Deadline, j.now):
	case last.After(j.now) && r.Reply != nil:
		notify(r, "Your deadline has passed. The grace period ends on %s, and then %s.", j.localTime(seat.Address, last), t.threat())
		fallthrough
	default:
		r.Deadline = time.Time{} // "reply by" a time that is gone would only puzzle
	}
}

func (j *job) describeAbsences(seat, reader *store.Seat, r *store.Report) {
	who := seatLabel(j.table.Game, seat.Name) + " is"
	if seat == reader {
		who = "you are"
	}
	for _, absence := range seat.Absences {
		if absence.Until.After(j.now) {
			notify(r, "Absence: %s away %s.", who, stretch(absence, j.now, j.zoneOf(reader.Address)))
		}
	}
}

// stretch words a span that has not ended.
func stretch(span store.Span, now time.Time, zone *time.Location) string {
	switch from, until := calendar.Start(span.From, zone), calendar.End(span.Until, zone); {
	case !span.From.After(now):
		return "until " + until
	case strings.HasSuffix(until, " "+from):
		return "on " + from
	default:
		return "from " + from + " until " + until
	}
}

func (j *job) describePause(reader *store.Seat, r *store.Report) {
	const meanwhile = "No clock runs, and orders are still taken."
	switch t := j.table; {
	case !t.HostPause.IsZero():
		notify(r, "The host has paused the game. %s", meanwhile)
	case !t.Pause.Covers(j.now):
	case t.Pause.Until.IsZero():
		notify(r, "The game is paused. %s Any player can end the pause with `resume`.", meanwhile)
	default:
		notify(r, "The game is paused %s. %s Any player can end the pause sooner with `resume`.",
			stretch(t.Pause, j.now, j.zoneOf(reader.Address)), meanwhile)
	}
}
