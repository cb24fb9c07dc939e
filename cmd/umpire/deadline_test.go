package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
)

// silentClub is a game whose players have joined, and then write nothing.
func silentClub(t *testing.T, scenario engine.Scenario, policy string, terms ...string) *club {
	c := &club{T: t, now: time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)}
	c.service = newServiceDrawing(t, 1, &c.now, blankPicture)
	lines := []string{"new friday " + scenario.ID, "deadline 1 hour", "grace 0 hours", "missed " + policy}
	lines = append(lines, terms...)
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
			for end := c.now.Add(24 * time.Hour); !strings.Contains(first.latest(), "deadlines in a row"); c.runFor(10 * time.Minute) {
				if c.now.After(end) {
					t.Fatalf("the game was not paused:\n%s", first.latest())
				}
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

// runFor lets time pass with the daemon up.
func (c *club) runFor(d time.Duration) {
	for end := c.now.Add(d); c.now.Before(end); {
		c.now = c.now.Add(10 * time.Minute)
		_, err := c.service.Tick(c.now)
		must(c.T, err)
		_, err = c.service.Flush(c.Context(), c)
		must(c.T, err)
	}
}

func TestANuclearDraftIsSealedAtTheDeadlineUnderEveryPolicy(t *testing.T) {
	const draft = "plot 1317 with 20kt"
	for policy, miss := range map[string]string{
		"wait": "goes on waiting", "defaults": "demand of that seat", "bot": "loses the seat", "forfeit": "it forfeits",
	} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			scenario := engine.Scenario{ID: "bundeswehr/invasion", Seats: []engine.Seat{"soviet", "nato"}}
			c := silentClub(t, scenario, policy, "option nuclear")
			soviet, nato := c.people[0], c.people[1]
			heard := func(p *person, phrase string) bool {
				return strings.Contains(strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(p.reports, " "), "|", " ")), " "), phrase)
			}
			soviet.reply(draft)
			nato.reply(nato.view().DutyLetter())
			nato.reply("plot nothing")
			c.runFor(time.Hour)
			if !heard(soviet, "your draft will be sealed") || !heard(nato, "its draft is sealed") || heard(nato, miss) || heard(nato, draft) {
				t.Fatalf("the draft was not sealed in secret, and at no cost:\n%s", nato.latest())
			}
			c.runFor(time.Hour)
			if !heard(nato, miss) {
				t.Fatalf("the turn had no deadline of its own:\n%s", nato.latest())
			}
			if policy == "wait" {
				soviet.reply(soviet.view().DutyLetter())
			}
			if policy != "forfeit" {
				nato.reply(nato.view().DutyLetter())
				for _, p := range c.people {
					if policy != "bot" || p == nato {
						p.reply("plot nothing")
					}
				}
				if !heard(nato, draft) {
					t.Errorf("the plot was not opened:\n%s", nato.latest())
				}
				nato.reply("resign friday")
			}
			if finding := c.verify(); !strings.HasPrefix(finding, "VERIFIED") {
				t.Error(finding)
			}
		})
	}
}
