package main

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestAnObserverFollowsARealGameAndVerifiesIt(t *testing.T) {
	t.Parallel()
	c := &club{T: t, now: time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)}
	c.service = newService(t, 1, &c.now)
	anna, dora := &person{club: c, address: "anna@example.org"}, &person{club: c, address: "dora@example.org"}
	c.people = []*person{anna, dora}
	_, err := c.service.Create("new friday bundeswehr/invasion\nlot open bot\nobservers anyone")
	must(t, err)
	dora.insist("games open")
	dora.insist("watch friday")
	dora.insist(regexp.MustCompile(`watch friday \S+`).FindString(dora.latest()))
	anna.insist("join friday")
	anna.reply("join")
	before := len(dora.reports)
	for letters := 0; len(dora.reports) == before; letters++ {
		if letters > 20 {
			t.Fatal("the observer has had no news of a whole turn")
		}
		anna.reply(anna.view().BotLetter())
	}
	if news := dora.latest(); !strings.Contains(news, "YOU ARE WATCHING") || !strings.Contains(news, "== Map") || gameLine.MatchString(news) {
		t.Errorf("the observer was sent:\n%s", news)
	}
	anna.reply("resign friday")
	// The list of open games and the answers to `watch` are of no game.
	c.mail = c.mail[3:]
	c.verify()
}
