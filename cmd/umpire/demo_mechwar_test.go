package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The scenarios and seeds are chosen for short games.
func TestMechWarDemosShowNightAndAirStrikes(t *testing.T) {
	for _, c := range []struct {
		scenario, seed string
		patterns       []string
	}{
		{"mechwar/tapline", "2", []string{`night under a quarter moon`, `switches on its infrared searchlight`}},
		{"mechwar/jordan", "1", []string{`Air strike: F1 \(F4\) comes in`, `F1 drops smart-bombs on \d{4}`, `F1 has flown \d+ hexes`}},
	} {
		t.Run(c.scenario, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			umpire(t, "", 0, "demo", c.scenario, "--seed", c.seed, "--out", folder, "--text-only")
			wantIn(t, verifyFolder(t, folder), "VERIFIED: game demo, "+c.scenario, "binds the host to the whole ledger")
			reports := reportsSavedFor(t, folder, "syria")
			for _, pattern := range c.patterns {
				if !regexp.MustCompile(pattern).MatchString(reports) {
					t.Errorf("no report to Syria has %q", pattern)
				}
			}
		})
	}
}

// reportsSavedFor joins the reports that a demo saved for a seat, on one line.
func reportsSavedFor(t *testing.T, folder, seat string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, seat, "*-report.eml"))
	must(t, err)
	var words []string
	for _, path := range paths {
		mail, err := os.ReadFile(path)
		must(t, err)
		words = append(words, strings.Fields(string(mail))...)
	}
	return strings.Join(words, " ")
}
