package calendar

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/umpire/umpire/engine/orders"
)

// A day of the calendar is kept as its midnight in UTC, so that days can be added
// and compared without regard to daylight saving.

func civil(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func spell(day time.Time) string { return day.Format("2 January 2006") }

var (
	months   = strings.Fields("january february march april may june july august september october november december")
	weekdays = strings.Fields("sunday monday tuesday wednesday thursday friday saturday")
	// nearDays are in order from yesterday.
	nearDays = []string{"yesterday", "today", "tomorrow"}

	figuresShape = regexp.MustCompile(`^(\d+)[-/.](\d+)(?:[-/.](\d+))?$`)
	dayShape     = regexp.MustCompile(`^(\d{1,2})(?:st|nd|rd|th)?$`)
	yearShape    = regexp.MustCompile(`^2\d{3}$`)
)

// date is as much of one as was written.
type date struct {
	year, day int
	month     time.Month
	// weekday counts from 1 for Sunday, and near from 1 for yesterday.
	weekday, near int
	// which is "this" or "next", if one came before the weekday.
	which string
}

// place returns the number, from 1, of the name that a word is or abbreviates, or 0.
func place(word string, names []string) int {
	const shortest = 3
	return 1 + slices.IndexFunc(names, func(name string) bool { return len(word) >= shortest && strings.HasPrefix(name, word) })
}

// readDate reads the words of one date, in any order.
func readDate(words []string) (d date, err error) {
	for _, word := range words {
		was := d
		var repeated bool
		switch {
		case figuresShape.MatchString(word):
			if d, err = readFigures(word); err != nil {
				return d, err
			}
			d.weekday, d.year, repeated = was.weekday, cmp.Or(d.year, was.year), was.day != 0 || was.month != 0
		case dayShape.MatchString(word):
			if d.day, _ = strconv.Atoi(dayShape.FindStringSubmatch(word)[1]); d.day == 0 || d.day > 31 {
				return d, fmt.Errorf("no month has a day %d; give one from 1 to 31", d.day)
			}
			repeated = was.day != 0
		case yearShape.MatchString(word):
			d.year, _ = strconv.Atoi(word)
			repeated = was.year != 0
		case place(word, months) > 0:
			d.month, repeated = time.Month(place(word, months)), was.month != 0
		case place(word, weekdays) > 0:
			d.weekday, repeated = place(word, weekdays), was.weekday != 0
		case slices.Contains(nearDays, word) || word == "now":
			d.near, repeated = cmp.Or(place(word, nearDays), place("today", nearDays)), was.near != 0
		case word == "this" || word == "next":
			d.which = word
		default:
			return d, unknownWord(word)
		}
		if repeated {
			return d, fmt.Errorf("%q is not one date; %s", strings.Join(words, " "), examples)
		}
	}
	switch {
	case d.near != 0 && d != (date{near: d.near}), d.which != "" && d != (date{which: d.which, weekday: d.weekday}):
		return d, fmt.Errorf("%q is not one date; %s", strings.Join(words, " "), examples)
	case d.near == 0 && d.day == 0 && (d.weekday == 0 || d.month != 0 || d.year != 0):
		return d, fmt.Errorf("the day is missing; %s", examples)
	}
	return d, nil
}

// NoDateError is for a text with a word that is nothing like a date, as prose has.
type NoDateError struct{ Reason string }

func (e *NoDateError) Error() string { return e.Reason }

func unknownWord(word string) error {
	const shortest = 4
	if word == "week" || word == "weekend" || word == "month" {
		return &NoDateError{Reason: fmt.Sprintf("I cannot tell which days you mean by that %s; %s", word, examples)}
	}
	meant := orders.Nearest(word, slices.Concat(months, weekdays, nearDays))
	if meant != "" && len(word) >= shortest && meant[0] == word[0] {
		return fmt.Errorf("%q is no part of a date that I know. Perhaps you meant %s", word, orders.Capitalized(meant))
	}
	return &NoDateError{Reason: fmt.Sprintf("%q is no part of a date that I know; %s", word, examples)}
}

// readFigures reads 2027-03-04, or 13/04 with or without a year. It takes the day
// and the month in whichever order makes a date, and asks if both do.
func readFigures(word string) (date, error) {
	part := figuresShape.FindStringSubmatch(word)
	var n [3]int
	for i := range n {
		n[i], _ = strconv.Atoi(part[i+1])
	}
	if len(part[3]) == 2 && len(part[1]) < 4 {
		n[2] += 2000
	}
	readings := []date{{year: n[2], month: time.Month(n[1]), day: n[0]}, {year: n[2], month: time.Month(n[0]), day: n[1]}}
	if len(part[1]) == 4 {
		readings = []date{{year: n[0], month: time.Month(n[1]), day: n[2]}}
	}
	readings = slices.DeleteFunc(slices.Compact(readings), func(d date) bool {
		return d.month < time.January || d.month > time.December || d.day < 1 || d.day > 31 || d.year != 0 && d.year/1000 != 2
	})
	switch len(readings) {
	case 0:
		return date{}, fmt.Errorf("%s is not a date; %s", word, examples)
	case 1:
		return readings[0], nil
	}
	a, b := readings[0], readings[1]
	return date{}, fmt.Errorf("%s could be %d %s or %d %s. Which do you mean? Write the month as a word", word, a.day, a.month, b.day, b.month)
}

// recent is how far back a date without a year is taken to be past, and not to be
// next year's.
const recent = 45

// resolve finds the day that a date means, which is the first such from a day on.
// It may be earlier, if the date says so or is recent.
func (d date) resolve(from, today time.Time) (time.Time, error) {
	switch {
	case d.near != 0:
		return today.AddDate(0, 0, d.near-place("today", nearDays)), nil
	case d.day == 0:
		return d.resolveWeekday(from, today)
	}
	month := civil(cmp.Or(d.year, from.Year()), cmp.Or(d.month, from.Month()), 1)
	switch {
	case d.month == 0 && d.day < from.Day():
		month = month.AddDate(0, 1, 0)
	case d.month != 0 && d.year == 0:
		month = month.AddDate(-1, 0, 0)
		for month.AddDate(0, 0, d.day-1+recent).Before(from) {
			month = month.AddDate(1, 0, 0)
		}
	}
	day, following := month.AddDate(0, 0, d.day-1), month.AddDate(0, 1, 0)
	if !day.Before(following) {
		return day, fmt.Errorf("there is no %d %s; the nearest dates are %s and %s",
			d.day, month.Format("January 2006"), spell(following.AddDate(0, 0, -1)), spell(following))
	}
	if meant := time.Weekday(d.weekday - 1); d.weekday != 0 && day.Weekday() != meant {
		nearest := day.AddDate(0, 0, (int(meant-day.Weekday())+10)%7-3)
		return day, fmt.Errorf("%s is a %s. Do you mean that day, or %s %s?", spell(day), day.Weekday(), meant, spell(nearest))
	}
	return day, nil
}

func (d date) resolveWeekday(from, today time.Time) (time.Time, error) {
	if d.which != "" {
		from = today
	}
	day := from.AddDate(0, 0, (d.weekday-1-int(from.Weekday())+7)%7)
	later := day.AddDate(0, 0, 7)
	switch {
	case d.which == "this":
	case day.Equal(from) && (d.which == "next" || from.After(today)):
		return later, nil
	case day.Equal(today):
		return day, fmt.Errorf("today is a %s. Do you mean today, or %s? Write the one or the other", day.Weekday(), spell(later))
	case d.which == "next" && day.Before(nextMonday(today)):
		return day, fmt.Errorf("next %s could be %s or %s. Which do you mean? Write the date", day.Weekday(), spell(day), spell(later))
	}
	return day, nil
}

func nextMonday(today time.Time) time.Time {
	return today.AddDate(0, 0, 7-(int(today.Weekday())+6)%7)
}
