// Package calendar reads dates, lengths of time and time zones as people type
// them, and words them back. What could mean two things is an error that gives
// both. The package has no clock, and knows no game and no player.
package calendar

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/umpire/umpire/engine/orders"
)

// Day is 24 hours, whatever the clocks do.
const Day = 24 * time.Hour

// Longest bounds a length of time, and how far ahead a date may lie.
const Longest = 366 * Day

var units = map[string]time.Duration{
	"m": time.Minute, "min": time.Minute, "minute": time.Minute, "h": time.Hour, "hr": time.Hour, "hour": time.Hour,
	"d": Day, "day": Day, "w": 7 * Day, "wk": 7 * Day, "week": 7 * Day, "fortnight": 14 * Day,
}

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen")

var lengthPart = regexp.MustCompile(`^(\d{1,6} ?|[a-z]+ )([a-z]+) ?(?:and )?`)

// ParseDuration reads a length of time such as "3 days", "a week", "36h" or
// "1d12h". It is more than nothing, and at most Longest.
func ParseDuration(text string) (time.Duration, error) {
	total, ok := readLength(strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " "))), " "))
	switch {
	case !ok:
		return 0, fmt.Errorf("%q is not a length of time; give a number and its unit, like 12 hours, 3 days or 2 weeks", text)
	case total == 0 || total > Longest:
		return 0, fmt.Errorf("%q is out of range; give between a minute and %s", text, Length(Longest))
	}
	return total, nil
}

// readLength gives more than Longest for any length that is.
func readLength(text string) (total time.Duration, ok bool) {
	for rest := text; rest != ""; {
		part := lengthPart.FindStringSubmatch(rest)
		if part == nil {
			return 0, false
		}
		n, unit := count(strings.TrimSpace(part[1])), units[strings.TrimSuffix(part[2], "s")]
		if n < 0 || unit == 0 || part[2] == "ms" {
			return 0, false
		}
		total = min(total+min(time.Duration(n), Longest/unit+1)*unit, 2*Longest)
		rest = rest[len(part[0]):]
	}
	return total, text != ""
}

// count reads a number in figures or words, or returns -1.
func count(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	if word == "a" || word == "an" {
		return 1
	}
	return slices.Index(numberWords, word)
}

// Length words a length of time to the minute: "3 days", "36 hours".
func Length(d time.Duration) string {
	minutes := int(d.Round(time.Minute) / time.Minute)
	switch hours := minutes / 60; {
	case minutes%60 != 0 && hours == 0:
		return orders.Counted(minutes, "minute")
	case minutes%60 != 0:
		return Length(time.Duration(hours)*time.Hour) + " " + orders.Counted(minutes%60, "minute")
	case hours%24 == 0:
		return orders.Counted(hours/24, "day")
	default:
		return orders.Counted(hours, "hour")
	}
}

// Days counts the days that a stretch takes up, a part as a whole. The hour that
// a change of the clocks adds is not a part.
func Days(from, until time.Time) int {
	if !until.After(from) {
		return 0
	}
	return max(1, int((until.Sub(from)-time.Hour+Day-1)/Day))
}

// Moment words a time in a zone: "Monday 8 June at 11:00 CEST".
func Moment(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("Monday 2 January at 15:04 MST")
}

// Start words when a stretch begins, as a date alone if that is at midnight.
func Start(t time.Time, zone *time.Location) string {
	if t = t.In(zone); t.Hour()+t.Minute() == 0 {
		return t.Format("Monday 2 January")
	}
	return Moment(t, zone)
}

// End words when a stretch ends. At midnight, that is the end of the day before.
func End(t time.Time, zone *time.Location) string {
	if t = t.In(zone); t.Hour()+t.Minute() == 0 {
		return "the end of " + t.Add(-time.Minute).Format("Monday 2 January")
	}
	return Moment(t, zone)
}
