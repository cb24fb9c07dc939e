package calendar

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

// now is a Wednesday, and Berlin's clocks go forward on 28 March.
var now = time.Date(2027, 2, 24, 15, 30, 0, 0, Location("Europe/Berlin"))

const stamp = "2006-01-02 15:04"

var periods = map[string]string{
	"3 March to 10 March":             "2027-03-03 00:00, 2027-03-11 00:00",
	"from the 3rd of March till 10th": "2027-03-03 00:00, 2027-03-11 00:00",
	"March 3-10":                      "2027-03-03 00:00, 2027-03-11 00:00",
	"3–10 Mar.":                       "2027-03-03 00:00, 2027-03-11 00:00",
	"between 3 and 10 March":          "2027-03-03 00:00, 2027-03-11 00:00",
	"Wed 3 March - Wed 10 March":      "2027-03-03 00:00, 2027-03-11 00:00",
	"2027-03-03 to 2027-03-10":        "2027-03-03 00:00, 2027-03-11 00:00",
	"2027-03-03-2027-03-10":           "2027-03-03 00:00, 2027-03-11 00:00",
	"March 3rd, 2027 through 10 Mar":  "2027-03-03 00:00, 2027-03-11 00:00",
	"03/03 to 13/03":                  "2027-03-03 00:00, 2027-03-14 00:00",
	"3/13/27 - 20.3.2027":             "2027-03-13 00:00, 2027-03-21 00:00",
	"until Monday":                    "2027-02-24 15:30, 2027-03-02 00:00",
	"until next Monday":               "2027-02-24 15:30, 2027-03-02 00:00",
	"until the 2nd":                   "2027-02-24 15:30, 2027-03-03 00:00",
	"today":                           "2027-02-24 15:30, 2027-02-25 00:00",
	"tomorrow":                        "2027-02-25 00:00, 2027-02-26 00:00",
	"on Friday":                       "2027-02-26 00:00, 2027-02-27 00:00",
	"Friday to Friday":                "2027-02-26 00:00, 2027-03-06 00:00",
	"next week":                       "2027-03-01 00:00, 2027-03-08 00:00",
	"for the weekend":                 "2027-02-27 00:00, 2027-03-01 00:00",
	"for 2 weeks":                     "2027-02-24 15:30, 2027-03-10 15:30",
	"for the next ten days":           "2027-02-24 15:30, 2027-03-06 15:30",
	"3 days":                          "2027-02-24 15:30, 2027-02-27 15:30",
	"for a week from 25 March":        "2027-03-25 00:00, 2027-04-01 00:00",
	"from Monday for a fortnight":     "2027-03-01 00:00, 2027-03-15 00:00",
	"28 Dec to 3 Jan":                 "2027-12-28 00:00, 2028-01-04 00:00",
	"3.3.-13.3.":                      "2027-03-03 00:00, 2027-03-14 00:00",
	"4/3/27 to 13/3/27":               "2027-03-04 00:00, 2027-03-14 00:00",
	"3/4-3/13":                        "2027-03-04 00:00, 2027-03-14 00:00",
	"3-Mar to 10-Mar-2027 please":     "2027-03-03 00:00, 2027-03-11 00:00",
	"March 3-March 10":                "2027-03-03 00:00, 2027-03-11 00:00",
	"2027-03-03..2027-03-10":          "2027-03-03 00:00, 2027-03-11 00:00",
	"2027-03-03/2027-03-10":           "2027-03-03 00:00, 2027-03-11 00:00",
	"3 March, back on the 10th":       "2027-03-03 00:00, 2027-03-11 00:00",
	"until Monday evening":            "2027-02-24 15:30, 2027-03-02 00:00",
	"up to 1 March at 5 pm":           "2027-02-24 15:30, 2027-03-02 00:00",
	"until the end of the month":      "2027-02-24 15:30, 2027-03-01 00:00",
	"until the end of this week":      "2027-02-24 15:30, 2027-03-01 00:00",
	"20 March to end of March":        "2027-03-20 00:00, 2027-04-01 00:00",
	"Dec 28 - Jan 3, 2028":            "2027-12-28 00:00, 2028-01-04 00:00",
}

var wrongPeriods = map[string]string{
	"03/04":                  "could be 3 April or 4 March",
	"until 3.4.2027":         "could be 3 April or 4 March",
	"3-10":                   "two days, or a day and a month",
	"until Wednesday":        "today, or 3 March 2027",
	"until next Friday":      "26 February 2027 or 5 March 2027",
	"Monday 3 March":         "is a Wednesday. Do you mean that day, or Monday 1 March 2027",
	"29 February":            "28 February 2027 and 1 March 2027",
	"2027-04-31":             "30 April 2027 and 1 May 2027",
	"32 March":               "from 1 to 31",
	"13/13":                  "is not a date",
	"20 February to 3 March": "20 February 2027 is past; the nearest that you can give is today, which is 24 February 2027, or 20 February 2028",
	"until 31 December 2026": "is past",
	"yesterday":              "is past",
	"10 March to 3 March":    "before it begins",
	"until 1 June 2029":      "more than a year",
	"until Marhc 3":          "Perhaps you meant March",
	"until March":            "the day is missing",
	"3 March 10 March":       "is not one date",
	"for 0 days":             "out of range",
	"for 999999 weeks":       "out of range",
	"for 3":                  "its unit",
	"for a month":            "like 12 hours, 3 days or 2 weeks",
	"until Christmas":        `"christmas" is no part`,
	"until next week":        "which days you mean",
	"from Friday":            "not when it ends",
	"starting next week":     "not when it ends",
	"3/4 to 5/4":             "could be 3 April or 4 March",
	"":                       "the day is missing",
}

func TestPeriods(t *testing.T) {
	for text, want := range periods {
		from, until, err := ParsePeriod(text, now)
		if got := from.Format(stamp) + ", " + until.Format(stamp); err != nil || got != want {
			t.Errorf("%q is %s (%v), want %s", text, got, err, want)
		}
	}
	for text, want := range wrongPeriods {
		if _, _, err := ParsePeriod(text, now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{"until Monday, sorry.", "for a while.", "we go!"} {
		if _, _, err := ParsePeriod(text, now); !errors.As(err, new(*NoDateError)) {
			t.Errorf("%q gives %v, and is not known for prose", text, err)
		}
	}
}

func TestYearEnds(t *testing.T) {
	from, until, err := ParsePeriod("2 Jan to 5 Jan", time.Date(2026, 12, 30, 9, 0, 0, 0, time.UTC))
	if err != nil || from.Year() != 2027 || Days(from, until) != 4 {
		t.Error(from, until, err)
	}
	if _, _, err = ParsePeriod("30 Dec to 5 Jan", time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)); err == nil || !strings.Contains(err.Error(), "2026 is past") {
		t.Error(err)
	}
}

func TestDaysOnWhichTheClocksChangeAreWholeDays(t *testing.T) {
	for _, c := range []struct {
		zone, text string
		hours      time.Duration
	}{{"Europe/Berlin", "28 March", 23}, {"Europe/Berlin", "31 October", 25}, {"America/Havana", "14 March", 23}} {
		zone := Location(c.zone)
		from, until, err := ParsePeriod(c.text, now.In(zone))
		if err != nil || until.Sub(from) != c.hours*time.Hour || Days(from, until) != 1 || !strings.HasSuffix(End(until, zone), c.text) {
			t.Errorf("%v is %v to %v (%v)", c, from, until, err)
		}
	}
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]string{
		"3 days": "3 days", "3d": "3 days", "36H": "36 hours", "a week": "7 days", "1d12h": "36 hours", "two days and 1 hour": "49 hours",
		"90m": "1 hour 30 minutes", "3": "", "-3d": "", "0h": "", "1.5 days": "", "5ms": "", "53 weeks": "", "": "",
	} {
		if d, err := ParseDuration(text); (err != nil) != (want == "") || err == nil && Length(d) != want {
			t.Errorf("%q is %v (%v), want %q", text, d, err, want)
		}
	}
}

var zones = map[string]string{
	"europe/berlin": "Europe/Berlin", "New York": "America/New_York", "America/New_York": "America/New_York", "Mumbai": "Asia/Kolkata",
	"buenos aires": "America/Argentina/Buenos_Aires", "EST": "America/New_York", "Pacific time": "America/Los_Angeles", "utc": "UTC",
	"UTC+2": "UTC+02:00", "gmt - 3:30": "UTC-03:30", "+0545": "UTC+05:45", "Tokyo.": "Asia/Tokyo",
	"Eastern Standard Time": "America/New_York", "Central European Summer Time": "Europe/Paris", "São Paulo": "America/Sao_Paulo",
}

func TestZones(t *testing.T) {
	for text, want := range zones {
		if got, err := ParseZone(text); got != want || Location(got).String() != want {
			t.Errorf("%q is %q (%v), want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"CST": "America/Chicago, America/Havana or Asia/Shanghai", "Lodnon": "meant Europe/London", "America/Boston": "America/New_York",
		"Paris, France": "meant Europe/Paris", "UTC+15": "UTC-12 to UTC+14", "Middle Earth": "a large city", "Local": "no time zone",
		"Canada": "more than one time zone", "wherever the ship may be": "that I know. Give",
	} {
		if _, err := ParseZone(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	if got := Moment(now, Location("UTC+05:30")); got != "Wednesday 24 February at 20:00 UTC+05:30" {
		t.Error(got)
	}
}

func TestEveryNameStandsForAZoneThatLoads(t *testing.T) {
	for _, name := range slices.AppendSeq(strings.Fields(zoneNames), maps.Keys(otherNames)) {
		if _, err := time.LoadLocation(name); err != nil {
			t.Error(err)
		}
	}
}

func FuzzCalendar(f *testing.F) {
	for _, texts := range []map[string]string{periods, wrongPeriods, zones} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if from, until, err := ParsePeriod(text, now); err == nil && (from.Before(now) || !until.After(from) || until.Sub(now) > Longest) {
			t.Errorf("%q is %v to %v", text, from, until)
		}
		if d, err := ParseDuration(text); err == nil && (d <= 0 || d > Longest) {
			t.Errorf("%q is %v", text, d)
		}
		if zone, err := ParseZone(text); err == nil && Location(zone).String() != zone {
			t.Errorf("%q is %s, which does not load", text, zone)
		}
	})
}
