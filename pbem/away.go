package pbem

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

// An absence is a person's, so it covers all that player's games, each from its own
// allowance. Someone who packs for a holiday must not forfeit the game they forgot.

func awayRequest() request {
	return request{
		forms: []string{"away", "away cancel", "away [from|until|for|on] DATE..."}, needs: needsTicket,
		help: "Stops your clock in all your games for the days that you give, the last included, and tells the other players. Each game " +
			"has an allowance of days. Dates are read in your time zone. `away cancel` ends all your absences and returns the unused " +
			"days. `away` by itself says how many you have left.",
		examples: []string{"away 3 March to 10 March", "away until Monday", "away for 2 weeks", "away cancel"},
		vet:      vetAway, apply: applyAway,
	}
}

// afterVerb returns the rest of an order as it was written.
func afterVerb(o orders.Order) string {
	_, rest, _ := strings.Cut(o.Text, " ")
	return rest
}

// errOvertaken is for days that passed while their letter lay unread.
var errOvertaken = errors.New("those days passed before I could read the letter")

// period reads the dates of an order as they were meant when the letter came.
func (c call) period() (store.Span, error) {
	from, until, err := calendar.ParsePeriod(afterVerb(c.Order), c.in.Received.In(c.zone()))
	if err == nil && !until.After(c.now) {
		err = errOvertaken
	}
	return store.Span{From: latest(from, c.now).UTC(), Until: until.UTC()}, err
}

// isIdle reports whether a line that gives no days to come is no mistake either: it
// was overtaken, or it is a sentence like "Away for a bit, sorry." It must not cost
// its author the rest of the letter.
func isIdle(o orders.Order, err error) bool {
	var noDate *calendar.NoDateError
	return errors.Is(err, errOvertaken) || errors.As(err, &noDate) && unicode.IsUpper(rune(o.Text[0])) && strings.ContainsAny(o.Text[len(o.Text)-1:], ".,!?)")
}

// passOver answers such a line. A sentence goes from the letter's orders to what was not read.
func (c call) passOver(why error) error {
	if errors.Is(why, errOvertaken) {
		notify(c.reply, "`%s` changed nothing, since %v. No clock runs while I read no mail.", c.Text, why)
		return nil
	}
	if account := c.reply.Reply; account != nil {
		account.Orders = slices.DeleteFunc(account.Orders, func(text string) bool { return text == c.Text })
		account.Prose = append(account.Prose, c.Text)
	}
	notify(c.reply, "I took %q for a remark, so it has stopped no clock. For that, write a line like `%s until Monday`.", c.Text, c.Verb)
	return nil
}

// absenceRemark finds a line of prose whose author may think that it has stopped a clock.
var absenceRemark = regexp.MustCompile(`(?i)(?:^|\bI(?:'m| am|'ll be| will be) )(?:away|absent|(?:on )?(?:holiday|vacation))\b.*` +
	`(?:\b\d\d?(?:st|nd|rd|th)?\b|\b(?:until|till|for|next|tomorrow|all)\b|day|week)`)

// remarkOnAbsence warns of such a line on the first screen, since the list of what
// was not read comes below the map.
func (j *job) remarkOnAbsence() error {
	t, account := j.table, j.reply.Reply
	if t == nil || t.DeadlineHours == 0 || t.ended() || j.reply.Seat == "" || account == nil || says(j.in.lines, "away") {
		return nil
	}
	if slices.ContainsFunc(account.Prose, absenceRemark.MatchString) {
		notify(j.reply, "I took your line about being away for a remark, so it has stopped no clock. For that, write the dates "+
			"alone, like `away 3 March to 10 March`.")
	}
	return nil
}

func vetAway(c call) error {
	const mostLines = 5
	lines := slices.DeleteFunc(slices.Clone(c.letter.Orders), func(o orders.Order) bool { return o.Verb != c.Verb || o.Line > c.Line })
	if len(lines) > mostLines {
		return c.object("I take %d `away` lines in a letter. Send this one in another", mostLines)
	}
	seat := *c.seat
	// The lines above this one come out of the same allowance.
	for _, o := range lines {
		line := c
		line.Order = o
		switch absence, err := line.period(); {
		case len(o.Words) == 0:
		case o.Has("cancel"):
			cancelAbsences(&seat, c.now)
		case o.Line < c.Line && err == nil:
			addAbsence(c.table.Game, &seat, absence)
		case o.Line < c.Line || isIdle(o, err):
		case err != nil:
			return c.refuseFor(err)
		case !c.table.ended() && !c.table.resigned(c.seat):
			return c.vetAllowance(seat, absence)
		}
	}
	return nil
}

// refuseFor objects with an error of package calendar.
func (c call) refuseFor(err error) error {
	if reason := orders.Capitalized(err.Error()); strings.HasSuffix(reason, "?") {
		return c.object("%s Write the date alone", reason)
	}
	return c.object("%s", orders.Capitalized(err.Error()))
}

func (c call) vetAllowance(seat store.Seat, absence store.Span) error {
	const instead = "For a longer break, propose a `pause`"
	left := daysLeft(c.table.Game, &seat)
	_, cost := withAbsence(&seat, absence)
	switch covered := addAbsence(c.table.Game, &seat, absence); {
	case covered == absence:
		return nil
	case covered.IsZero():
		return c.object("You have no days of absence left in this game. %s", instead)
	default:
		return c.object("That takes %s, and you have %d left in this game, which would last until %s. %s",
			orders.Counted(cost, "day"), left, calendar.End(covered.Until, c.zone()), instead)
	}
}

func daysLeft(game *store.Game, seat *store.Seat) int { return awayDays(game) - seat.DaysAway }

func daysOf(absences []store.Span) (days int) {
	for _, absence := range absences {
		days += calendar.Days(absence.From, absence.Until)
	}
	return days
}

// withAbsence returns a seat's absences with one more, and the days that it adds.
func withAbsence(seat *store.Seat, absence store.Span) (all []store.Span, cost int) {
	all = merged(append(slices.Clone(seat.Absences), absence))
	return all, daysOf(all) - daysOf(seat.Absences)
}

// addAbsence books as much of an absence as the allowance covers, and returns that.
// In a game without a deadline it is only news, and has no limit.
func addAbsence(game *store.Game, seat *store.Seat, absence store.Span) store.Span {
	for ; absence.Until.After(absence.From); absence.Until = absence.Until.Add(-day) {
		if all, cost := withAbsence(seat, absence); game.DeadlineHours == 0 || cost <= daysLeft(game, seat) {
			seat.Absences, seat.DaysAway = all, seat.DaysAway+cost
			return absence
		}
	}
	return store.Span{}
}

// cancelAbsences ends them all now, returns the days not begun, and reports whether
// there were any to end.
func cancelAbsences(seat *store.Seat, now time.Time) bool {
	kept := slices.Clone(seat.Absences)
	for i := range kept {
		kept[i].Until = earliest(kept[i].Until, now)
	}
	kept = merged(kept)
	changed := !slices.Equal(kept, seat.Absences)
	seat.Absences, seat.DaysAway = kept, seat.DaysAway-daysOf(seat.Absences)+daysOf(kept)
	return changed
}

func applyAway(c call) error {
	var absence store.Span
	if len(c.Words) > 0 && !c.Has("cancel") {
		var err error
		if absence, err = c.period(); isIdle(c.Order, err) {
			return c.passOver(err)
		}
	}
	address := c.from.player.Address
	if len(c.from.player.Games) == 0 {
		notify(c.reply, "You have no game in progress, so no clock of yours is running.")
	}
	for _, name := range c.from.player.Games {
		game, _ := c.tx.Game(name) // a damaged game must not stop a letter for another
		if game == nil || game.Over || c.tx.Frozen(name) {
			notify(c.reply, "The game %s cannot be changed just now. Send the line again when it goes on.", name)
			continue
		}
		if err := c.atTable(name, func(there *job) error {
			for _, seat := range there.table.people() {
				if seat.Address == address && !there.table.resigned(seat) {
					notify(c.reply, "%s", c.changeAbsences(there.table, seat, absence))
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// changeAbsences carries out `away` at one seat, and returns what to tell its player.
func (c call) changeAbsences(t *table, seat *store.Seat, absence store.Span) string {
	who, before, outcome := seatLabel(t.Game, seat.Name), seat.Absences, ""
	switch {
	case len(c.Words) == 0:
	case c.Has("cancel") && cancelAbsences(seat, c.now):
		t.announceNotice(seat.Name, fmt.Sprintf("The absence of %s is cancelled.", who), "act back")
		outcome = "your absence is cancelled"
	case c.Has("cancel"):
		outcome = "you had no absence to cancel"
	default:
		covered := addAbsence(t.Game, seat, absence)
		if covered.Covers(c.now) && seat.Stage == store.Reminded {
			seat.Stage = store.Asked // to be reminded on coming back
		}
		days := orders.Counted(calendar.Days(covered.From, covered.Until), "day")
		if !slices.Equal(before, seat.Absences) {
			t.announceNotice(seat.Name, fmt.Sprintf("An absence of %s is booked for %s.", days, who), "act away",
				"from "+covered.From.Format(time.RFC3339), "until "+covered.Until.Format(time.RFC3339))
		}
		switch outcome = "your clock stands for " + days; {
		case t.DeadlineHours == 0:
			outcome = "the other players know of your absence"
		case covered.IsZero():
			outcome = "your clock will NOT stand, so propose a `pause` there"
		case covered != absence:
			outcome = "your clock stands ONLY until " + calendar.End(covered.Until, c.zone()) + ", so propose a `pause` there"
		}
	}
	left := "have " + orders.Counted(daysLeft(t.Game, seat), "day") + " of absence left"
	if t.DeadlineHours == 0 {
		left = "have no deadline, and need no allowance"
	}
	if outcome == "" {
		return fmt.Sprintf("In %s you %s.", t.Name, left)
	}
	return fmt.Sprintf("In %s %s. You %s.", t.Name, outcome, left)
}
