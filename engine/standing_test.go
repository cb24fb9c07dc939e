package engine_test

import (
	"strings"
	"testing"
)

// standing turns "a; b" into the lines `standing a` and `standing b`.
func standing(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split("standing "+strings.ReplaceAll(list, "; ", "\nstanding "), "\n")
}

func TestTheFirstStandingOrderThatMatchesAnswers(t *testing.T) {
	for list, where := range map[string]string{
		"retreat toward 0602; retreat for b1 toward 0401":                           "0401",
		"retreat toward 0602; retreat for B2 toward 0401":                           "0502",
		"retreat toward 0602; retreat for B2 B1 toward 0401":                        "0401",
		"retreat toward 0602; retreat for B1 default":                               "0403",
		"retreat toward 0602; retreat when differential >= +3 toward 0401":          "0401",
		"retreat toward 0602; retreat when differential > 3 toward 0401":            "0502",
		"retreat for B1 when differential < 3 toward 0401":                          "0403",
		"retreat for B2 when differential = 3 toward 0401":                          "0403",
		"retreat when differential = 3 toward 0602; retreat for B1 toward 0401":     "0502",
		"retreat for B1 toward 0401; retreat when differential = 3 toward 0602":     "0401",
		"advance ask; fire for B1 default; retreat for B2 ask; retreat toward 0602": "0502",
	} {
		t.Run(list, func(t *testing.T) {
			tb := duel(t)
			tb.send(blue, strings.Join(standing(list), "\n"))
			tb.send(red, storm)
			tb.stands("B1", where)
		})
	}
}

func TestALetterAmendsTheStandingOrders(t *testing.T) {
	const first = "retreat ask; retreat for B1 ask; advance always; retreat when differential >= +2 ask"
	for second, want := range map[string]string{
		"retreat for B2 default":                 "retreat for B2 default; retreat for B1 ask; retreat when differential >= +2 ask; retreat ask; advance always",
		"retreat for b1 default":                 "retreat for b1 default; retreat when differential >= +2 ask; retreat ask; advance always",
		"retreat when differential >= 2 default": "retreat when differential >= 2 default; retreat for B1 ask; retreat ask; advance always",
		"retreat toward 0401; retreat default":   "retreat for B1 ask; retreat when differential >= +2 ask; retreat default; advance always",
		"clear retreat":                          "advance always",
		"clear":                                  "",
		"fire hold; clear; advance ask":          "advance ask",
	} {
		tb := duel(t)
		tb.send(red, "standing advance default")
		tb.send(blue, strings.Join(standing(first), "\n"))
		earlier := tb.View(blue)
		before := lines(earlier.Standing())
		tb.send(blue, strings.Join(standing(second), "\n"))
		same(t, second, lines(tb.View(blue).Standing()), standing(want)...)
		same(t, "red's", lines(tb.View(red).Standing()), "standing advance default")
		same(t, "an earlier view", lines(earlier.Standing()), before...)
	}
}
