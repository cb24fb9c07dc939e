package calendar

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

const examples = "write dates like `3 March to 10 March`, `until Monday` or `for 2 weeks`"

var (
	twoNumbers = regexp.MustCompile(`^(?:until )?\d\d? - \d\d?$`)

	openers    = strings.Fields("from starting")
	separators = strings.Fields("to until till til through thru back - – —")
)

// ParsePeriod reads a stretch of days such as "3 March to 10 March", "March 3-10",
// "until Monday", "tomorrow" or "for 2 weeks", as it is meant in the zone of now.
// The last day counts whole. The stretch begins no earlier than now.
func ParsePeriod(text string, now time.Time) (from, until time.Time, err error) {
	p := period{now: now, today: civil(now.Date())}
	if from, until, err = p.read(periodWords(text)); err == nil && until.Sub(now) > Longest {
		err = fmt.Errorf("that ends on %s, more than a year from now; the latest date is %s",
			spell(until.Add(-time.Minute)), spell(p.today.Add(Longest-2*Day)))
	}
	return from, until, err
}

type period struct{ now, today time.Time }

func (p period) read(words []string) (from, until time.Time, err error) {
	opened := len(words) > 0 && slices.Contains(openers, words[0])
	if opened {
		words = words[1:]
	}
	text, monday := strings.Join(words, " "), nextMonday(p.today)
	if _, _, ends := cut(words, append([]string{"for"}, separators...)); opened && !ends {
		return from, until, errors.New("that says when it begins, and not when it ends. Add the last day, as in `from Friday to 10 March`")
	}
	switch strings.TrimPrefix(text, "for ") {
	case "next week":
		return p.days(monday, monday.AddDate(0, 0, 6))
	case "this week":
		return p.days(p.today, monday.AddDate(0, 0, -1))
	case "weekend", "this weekend":
		return p.days(monday.AddDate(0, 0, -2), monday.AddDate(0, 0, -1))
	}
	if twoNumbers.MatchString(text) {
		return from, until, errors.New("two numbers could be two days, or a day and a month. Which do you mean? Write the month as a word")
	}
	if _, isLength := readLength(text); isLength {
		return p.lasting(nil, words)
	}
	if start, rest, found := cut(words, []string{"for"}); found {
		length, later, postponed := cut(rest, openers)
		if postponed {
			start = slices.Concat(start, later)
		}
		return p.lasting(start, length)
	}
	start, end, ranged := cut(words, separators)
	if !ranged {
		day, err := p.first(start)
		if err != nil {
			return from, until, err
		}
		return p.days(day, day)
	}
	return p.between(start, end)
}

func cut(words, at []string) (before, after []string, found bool) {
	i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(at, word) })
	if i < 0 {
		return words, nil, false
	}
	return words[:i], words[i+1:], true
}

// first reads the day on which a stretch begins.
func (p period) first(words []string) (time.Time, error) {
	d, err := readDate(words)
	if err != nil {
		return time.Time{}, err
	}
	return p.upcoming(d)
}

func (p period) upcoming(d date) (time.Time, error) {
	day, err := d.resolve(p.today, p.today)
	if err != nil || !day.Before(p.today) {
		return day, err
	}
	choices := "today, which is " + spell(p.today)
	if again := day.AddDate(1, 0, 0); d.near == 0 && !again.Before(p.today) {
		choices += ", or " + spell(again)
	}
	return day, fmt.Errorf("%s is past; the nearest that you can give is %s", spell(day), choices)
}

func (p period) between(start, end []string) (from, until time.Time, err error) {
	opening := date{near: place("today", nearDays)}
	if len(start) > 0 {
		if opening, err = readDate(start); err != nil {
			return from, until, err
		}
	}
	closing, err := readDate(p.lastDay(end))
	if err != nil {
		return from, until, err
	}
	if opening.day != 0 && opening.month == 0 {
		opening.month = closing.month
	}
	if opening.month != 0 && opening.year == 0 && closing.year != 0 {
		if opening.year = closing.year; closing.month != 0 && opening.month > closing.month {
			opening.year--
		}
	}
	first, err := p.upcoming(opening)
	if err != nil {
		return from, until, err
	}
	var last time.Time
	if first.Equal(p.today) {
		last, err = p.upcoming(closing)
	} else {
		last, err = closing.resolve(first, p.today)
	}
	switch {
	case err != nil:
		return from, until, err
	case last.Before(first):
		return from, until, fmt.Errorf("that ends on %s, before it begins on %s; put the earlier date first", spell(last), spell(first))
	}
	return p.days(first, last)
}

// lastDay words the end of a week or a month as a date.
func (p period) lastDay(words []string) []string {
	stretch, ends := strings.CutPrefix(strings.Join(words, " "), "end ")
	month := place(stretch, months)
	switch stretch = strings.TrimPrefix(stretch, "this "); {
	case !ends:
		return words
	case stretch == "week":
		return []string{"this", "sunday"}
	case stretch == "month":
		month = int(p.today.Month())
	case month == 0:
		return words
	}
	last := civil(p.today.Year(), time.Month(month+1), 0)
	if last.Before(p.today) {
		last = civil(p.today.Year()+1, time.Month(month+1), 0)
	}
	return []string{last.Format(time.DateOnly)}
}

func (p period) lasting(start, length []string) (from, until time.Time, err error) {
	text := strings.TrimPrefix(strings.Join(length, " "), "next ")
	d, err := ParseDuration(text)
	if err != nil && !strings.ContainsAny(text, "0123456789") {
		return from, until, &NoDateError{Reason: err.Error()}
	}
	if from = p.now; err == nil && len(start) > 0 {
		var first time.Time
		first, err = p.first(start)
		from = p.dawn(first)
	}
	// Whole days end at the same time of day, even if the clocks change.
	until = from.AddDate(0, 0, int(d/Day)).Add(d % Day)
	return from, until, err
}

func (p period) days(first, last time.Time) (from, until time.Time, err error) {
	return p.dawn(first), p.dawn(last.AddDate(0, 0, 1)), nil
}

// dawn returns the first moment of a day that is not past.
func (p period) dawn(day time.Time) time.Time {
	if !day.After(p.today) {
		return p.now
	}
	t := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, p.now.Location())
	if t.Day() != day.Day() { // the clocks skip midnight
		t = t.Add(time.Hour)
	}
	return t
}
