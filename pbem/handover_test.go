package pbem

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestANewcomerAcceptsASeatAndGetsItsSecrets(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.anna.reply("move R1 0302\ndone", Accepted)
	c.ben.reply("standing retreat toward 0604", Accepted)
	c.readAll()
	c.ben.reply("handover mill to cleo@example.org", Accepted).says("I have invited cleo@example.org")
	invitation := c.cleo.next().says("Invitation to take over blue", "join").omits("0604", "anna@example.org")
	c.anna.hearsNothing()

	// Until then the seat is the old player's.
	c.cleo.answer(invitation, "done", Refused).says("with one order")
	old := c.ben.reply("standing advance always", Accepted)

	c.now = c.now.Add(48 * time.Hour)
	first := c.cleo.answer(invitation, "join", Accepted)
	first.says("YOUR MOVE", "standing retreat toward 0604", "standing advance always", "0302", "10 June")
	c.ben.next().says("cleo@example.org has accepted")
	c.anna.next().says("The player of blue has handed the seat to another player.")

	check := c.unchanged()
	c.ben.answer(old, "done", Refused).says("has gone to another address").omits("0604")
	c.ben.mail("game mill\nstatus", Refused).omits("0604")
	c.cleo.answer(invitation, "done", Refused).says("You have that seat already")
	check()
	c.cleo.answer(first, "done", Accepted)
}

func TestOldTicketsStayDeadWhenASeatComesBack(t *testing.T) {
	c := newClub(t)
	c.duel()
	old := c.anna.latest()
	c.replace("mill", "red", c.cleo.address)
	c.replace("mill", "red", c.anna.address)
	fresh := c.anna.latest()
	c.anna.answer(old, takeMillford, Refused).says("before the seat red last changed hands")
	c.anna.answer(old, `press blue "Hello"`, Refused)
	c.anna.answer(fresh, takeMillford, Accepted)
}

func TestAnInvitationCanBeDeclinedWithdrawnOrLeftToLapse(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	invite := func() *received {
		c.ben.reply("handover mill to cleo@example.org", Accepted)
		return c.cleo.latest()
	}
	declined := invite()
	c.cleo.answer(declined, "resign mill", Accepted).says("Invitation declined")
	c.ben.next().says("declines to take over")
	c.cleo.answer(declined, "join", Refused).says("lapsed, or was withdrawn")

	withdrawn := invite()
	c.ben.reply("handover mill withdraw", Accepted).says("is withdrawn")
	c.cleo.answer(withdrawn, "join", Refused)

	lapsed := invite()
	c.now = c.now.Add(offerLife)
	c.cleo.answer(lapsed, "join", Refused)
	c.anna.hearsNothing()
}

func TestNobodyComesToHoldTwoSeats(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.ben.reply("handover mill to anna@example.org", Refused).says("secrets of both")
	c.ben.reply("handover mill to cleo@example.org", Accepted)
	toBlue := c.cleo.latest()
	c.anna.reply("handover mill to cleo@example.org", Accepted)
	c.cleo.reply("join", Accepted).says("You now play red")
	c.cleo.answer(toBlue, "join", Refused).says("another seat of this game")
	c.ben.reply("handover mill to anna@example.org", Refused).says("secrets of both")
	c.ben.reply("relocate anna@example.org", Refused).says("knows its secrets")
}

func TestHandoversCannotStallOrFlood(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	holder := c.anna
	for i := range mostHandovers {
		next := c.person(fmt.Sprintf("anna%d@example.org", i))
		holder.reply("handover mill to "+next.address, Accepted)
		c.now = c.now.Add(24 * time.Hour)
		next.reply("join", Accepted).says("Tuesday 9 June")
		holder = next
	}
	holder.reply("handover mill to cleo@example.org", Refused).says("Ask the host")
	for range mostSuccessors {
		c.ben.reply("handover mill to cleo@example.org", Accepted)
	}
	c.ben.reply("handover mill to cleo@example.org", Refused).says("after midnight")
	c.ben.reply("handover mill to bot\nstanding retreat ask", Refused).says("nothing else but press")
}

func TestAPlayerWhoHandsOverToTheBotStillGetsTheRecord(t *testing.T) {
	c := newClub(t)
	c.duel()
	old := c.anna.latest()
	c.post(c.anna.write(old, "handover mill to bot\npress blue \"Sorry.\""), Accepted)
	c.anna.inbox[len(c.anna.inbox)-1].omits("ticket")
	c.ben.next().says("handed the seat to the umpire's bot", "Sorry.", "YOUR MOVE")
	c.anna.answer(old, "done", Refused).says("My bot has the seat red")
	c.ben.reply("concede mill", Accepted)
	endsWithRecord(c.anna.next())
}

func TestUnsentReportsDoNotFollowALostMailbox(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.failing[c.ben.address] = errors.New("mailbox full")
	c.anna.reply("press blue \"Are you there?\"\ndone", Accepted)
	c.replace("mill", "blue", c.cleo.address)
	c.cleo.next().says("Are you there?", "YOUR MOVE")
	delete(c.failing, c.ben.address)
	c.now = c.now.Add(24 * time.Hour)
	c.flush()
	c.ben.next().says("You no longer have your seat").omits("Are you there?")
}

func TestANewcomerGetsASealedPlot(t *testing.T) {
	c := newClub(t)
	c.triangle()
	c.ben.reply("plot 0404", Accepted)
	c.replace("three", "blue", "dora@example.org")
	c.person("dora@example.org").next().says("plot 0404", "sealed")
	c.anna.next().omits("0404")
}

func TestASeatInTheLobbyIsFilled(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new three drill/triangle\nseat red anna@example.org\nseat blue bne@example.org\nseat green open", Accepted)
	c.anna.reply("join", Accepted)
	c.replace("three", "blue", c.ben.address)
	c.ben.next().says("Invitation to play blue")
	c.ben.reply("join", Accepted)
	c.replace("three", "green", "bot")
	c.anna.next().says("YOUR MOVE")
}

func TestANewcomerNeedsAKeyOnlyWhereTheGameRequiresOne(t *testing.T) {
	c := newClub(t)
	c.anna.register()
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue bot\nrequire keys", Accepted)
	c.anna.reply("join", Accepted)
	c.anna.reply("handover mill to cleo@example.org", Accepted)
	invitation := c.cleo.next().says("requires OpenPGP keys")
	c.cleo.answer(invitation, "join", Refused).says("requires a key")
	c.cleo.register()
	if !c.cleo.answer(invitation, "join", Accepted).says("You now play red").encrypted {
		t.Error("the seat's secrets went in clear")
	}
	c.replace("mill", "red", c.ben.address)
	first := c.ben.next()
	c.ben.answer(first, "done", Refused).says("requires a key")
	c.ben.register()
	c.ben.answer(first, "done", Accepted)
}
