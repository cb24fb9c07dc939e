package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
)

// silentClub is a game whose players have joined, and then write nothing.
func silentClub(t *testing.T, scenario engine.Scenario, policy string) *club {
	c := &club{T: t, now: time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)}
	c.service = newService(t, 1, &c.now)
	lines := []string{"new friday " + scenario.ID, "deadline 1 hour", "grace 0 hours", "missed " + policy}
	for i, seat := range scenario.Seats {
		p := &person{club: c, address: []string{"anna", "ben", "cleo"}[i] + "@example.org", seat: seat}
		c.people, lines = append(c.people, p), append(lines, fmt.Sprintf("seat %s %s", seat, p.address))
	}
	c.people[0].insist(strings.Join(lines, "\n"))
	for _, p := range c.people {
		p.reply("join")
	}
	return c
}

func TestRealGamesPlayedByDefaultPassTheAudit(t *testing.T) {
	scenarios, err := catalog().Scenarios()
	must(t, err)
	tried := map[string]bool{}
	for _, scenario := range scenarios {
		game, _, _ := strings.Cut(scenario.ID, "/")
		if tried[game] {
			continue
		}
		tried[game] = true
		t.Run(scenario.ID, func(t *testing.T) {
			t.Parallel()
			c := silentClub(t, scenario, "defaults")
			first := c.people[0]
			for end := c.now.Add(24 * time.Hour); !strings.Contains(first.latest(), "deadlines in a row"); c.now = c.now.Add(10 * time.Minute) {
				if c.now.After(end) {
					t.Fatalf("the game was not paused:\n%s", first.latest())
				}
				_, err := c.service.Tick(c.now)
				must(t, err)
				_, err = c.service.Flush(t.Context(), c)
				must(t, err)
			}
			for _, p := range c.people[1:] {
				p.reply("resign friday")
			}
			if finding := c.verify(); !strings.HasPrefix(finding, "VERIFIED") {
				t.Error(finding)
			}
		})
	}
}
