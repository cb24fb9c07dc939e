package pbem

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

func TestHostCreatesAGameWithNoOrganiserAndNoLimit(t *testing.T) {
	c := newClub(t)
	c.opts.InvitationsPerDay = 1
	account, err := c.Create("new Mill drill/duel\n# the finalists\nseat red ben@example.org\nseat blue cleo@example.org\ndeadline 3 days\n")
	must(t, err)
	if !strings.Contains(account, "The game mill is created") || !strings.Contains(account, "cleo@example.org") {
		t.Errorf("the account is %q", account)
	}
	c.flush()
	c.ben.next().says("You are invited to play red", "The host created this game", "3 days")
	c.ben.reply("join", Accepted)
	c.cleo.reply("join", Accepted)
	c.ben.next().says("YOUR MOVE")
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		entries, err := tx.Ledger("mill")
		if entries[1].Kind != engine.EntryHost {
			t.Errorf("the second entry is of the kind %s", entries[1].Kind)
		}
		return err
	}))
}

func TestHostIsToldOfEveryWrongLine(t *testing.T) {
	c := newClub(t)
	for lines, wants := range map[string][]string{
		"new x drill/duel\nseat pink bot\nDear umpire\nstatus\nseat red a@b@c": {
			"Nobody has the seat blue", "line 2: seat pink bot", `"Dear" is not an order`, "`status` is no term", "line 5",
		},
		"seat red bot": {"`new NAME SCENARIO` is missing"},
		"new x":        {"line 1: new x", "a scenario"},
	} {
		_, err := c.Create(lines)
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gave %v, want %q in it", lines, err, want)
			}
		}
	}
	account, err := c.Create("check\nnew x drill/duel\nseat red bot\nseat blue ben@example.org")
	must(t, err)
	if c.flush(); c.state("x") != "" || !strings.Contains(account, "No line is wrong") {
		t.Errorf("a check gave %q, or created the game", account)
	}
	c.ben.hearsNothing()
}

func TestNobodyCanInviteAnAddressThatHasUnsubscribed(t *testing.T) {
	c := newClub(t)
	c.cleo.mail(c.cleo.mail("unsubscribe", Accepted).order("unsubscribe"), Accepted)
	c.anna.mail("new x drill/duel\nlot anna@example.org cleo@example.org", Refused).says("has asked not to be written to")
	if _, err := c.Create("new x drill/duel\nseat red bot\nseat blue cleo@example.org"); err == nil {
		t.Error("the host could")
	}
	c.flush()
	c.cleo.hearsNothing()
}
