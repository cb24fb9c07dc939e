package pbem

import (
	"strings"
	"testing"
)

func TestGameBeginsWhenAllHaveJoined(t *testing.T) {
	c := newClub(t)
	own := c.anna.mail("new Mill drill/duel\nseat red anna@example.org\nseat blue Ben@Example.org\ndeadline 3 days\noption long", Accepted)
	own.says("Invitation to play red", "Dice anchor")
	invitation := c.ben.next().says("anna@example.org invites you to play blue", "3 days for each answer", "long", "Monday 8 June 2026")
	if invitation.attachment(KeyFile) == nil {
		t.Error("the invitation lacks the umpire's key")
	}
	c.ben.reply(`join "a wet Tuesday"`, Accepted).says("Waiting for red to join")
	c.anna.hearsNothing()
	c.ben.answer(invitation, "join", Refused).says("joined already")
	c.anna.reply("join", Accepted).says("Your move: turn 1 of 4", `Phrase of blue: "a wet Tuesday"`, "Monday 8 June 2026")
	c.ben.next().says("Waiting for Red").omits("Reply by")
}

func TestOrganiserNeedNotPlay(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red ben@example.org\nseat blue bot", Accepted).says("Game created").omits("ticket")
	c.ben.next().says("the umpire's bot")
}

func TestWrongTermsCreateNothing(t *testing.T) {
	c := newClub(t)
	c.duel()
	const seats = "\nseat red anna@example.org\nseat blue ben@example.org"
	for text, want := range map[string][]string{
		"new mill drill/duel" + seats:                                        {"called mill already"},
		"new 1967 drill/duel" + seats:                                        {"starts with a letter"},
		"new x drill/siege" + seats:                                          {"drill/duel or drill/triangle"},
		"new x drill/duel\nseat red bot":                                     {"Nobody has the seat blue"},
		"new x drill/duel\nseat red bot\nseat blue bot":                      {"Every seat is a bot's"},
		"new x drill/duel" + seats + "\nseat pink bot\nseat red bot":         {`no seat "pink"`, "given twice"},
		"new x drill/duel\nseat red umpire@example.org\nseat blue a@b@c":     {"my own address", "not a mail address"},
		"new x drill/duel" + seats + "\noption fog\ndeadline 0 days\njoin":   {`no option "fog"`, "an hour or more", "your invitation"},
		"new x drill/duel" + seats + "\nmove R1 0302\nnew y drill/duel":      {"Send it separately", "creates one game"},
		"new x drill/duel\nseat red anna@example.org\nseat blue\noption fog": {"line 3", "line 4"},
		"seat red bot": {"`new NAME SCENARIO`"},
	} {
		c.anna.mail(text, Refused).says(want...)
	}
	c.anna.mail("check\nnew x drill/duel"+seats, Checked)
	c.ben.hearsNothing()
	if c.state("x") != "" {
		t.Error("the game was created")
	}
	c.ben.mail("new x drill/duel"+seats, Refused).says("may not create games")
}

func TestStandingOrdersRideWithJoin(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red bot\nseat blue anna@example.org", Accepted)
	c.anna.reply("standing retreat toward 0401", Refused).says("Add the line `join`")
	c.anna.reply("join\nstanding retreat toward 0909\nmove B1 0401", Refused).says("0909 is not on the map", "has not begun")
	// The bot attacks in the very transaction that starts the game.
	c.anna.reply("join\nstanding retreat toward 0401", Accepted).says("B1 retreats to 0401", "Your move: turn 1")
}

func TestDecliningCallsTheGameOff(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted)
	c.ben.reply("resign mill", Accepted).says("Called off")
	c.anna.next().says("Called off", "blue has withdrawn")
	c.anna.reply("join", Refused).says("game is over")
	c.anna.mail("status", Accepted).says("No game is in progress")
}

func TestHelpShowsAnOrganiserALetterThatWorks(t *testing.T) {
	c := newClub(t)
	help := c.anna.mail("help", Accepted).says("drill/triangle: red, blue, green")
	if help.attachment(KeyFile) == nil {
		t.Error("help lacks the umpire's key")
	}
	scenarios, err := c.opts.Catalog.Scenarios()
	must(t, err)
	example := FirstLetter(scenarios[0], c.anna.address)
	help.says(strings.Join(strings.Fields(example), " "))
	c.anna.mail(example, Accepted).says("Invitation")
	c.anna.reply("help atack", Refused).says("`help attack`")
	c.anna.reply("help attack", Accepted).says("Attacks an adjacent enemy")
}
