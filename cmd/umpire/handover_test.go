package main

import (
	"strings"
	"testing"
)

// The bot inherits the standing orders, so it is asked everything, and has the whole
// game to finish on the last player's letter.
func TestARealGameChangesHandsInMidTurnAndTheBotFinishesIt(t *testing.T) {
	t.Parallel()
	c := newClub(t, 1, "jerusalem/historical")
	for _, p := range c.people {
		p.reply("join\n" + strings.Join(askEverything(c.grammar), "\n"))
	}
	mover := c.people[0]
	if _, _, asked := mover.view().Asked(); !asked {
		mover = c.people[1]
	}
	first, _, _ := strings.Cut(mover.view().BotLetter(), "\n")
	mover.reply(first)
	newcomer := &person{club: c, address: "dora@example.org", seat: mover.seat}
	c.people = append(c.people, newcomer)
	mover.reply("handover friday to " + newcomer.address)
	newcomer.reply("join")
	if report := newcomer.latest(); !strings.Contains(report, "standing fpf ask") || !strings.Contains(report, "Dice salt") {
		t.Errorf("the newcomer lacks the seat's secrets or history:\n%s", report)
	}
	for _, p := range c.people {
		if p != mover {
			p.reply("handover friday to bot")
		}
	}
	if finding := c.verify(); !strings.HasPrefix(finding, "VERIFIED") || strings.Count(finding, "went to the bot") != 2 {
		t.Error(finding)
	}
}
