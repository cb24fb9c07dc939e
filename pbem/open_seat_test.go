package pbem

import (
	"fmt"
	"testing"
)

// openMill creates "mill" with anna, who has joined, as red, and blue open.
func (c *club) openMill(terms string) {
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue open\n"+terms, Accepted).says("open to anyone")
	c.anna.reply("join", Accepted).says("Waiting for blue to join")
}

func TestAStrangerFindsAnOpenSeatAndTakesIt(t *testing.T) {
	c := newClub(t)
	c.cleo.mail("games open", Accepted).says("No game has a free seat")
	c.openMill("deadline 3 days")
	c.cleo.mail("help", Accepted).says("`games open`")
	c.cleo.mail("games open", Accepted).says("mill (drill/duel) has room for blue", "3 days", "`join mill`").omits("anna@")
	offer := c.cleo.mail("join mill", Accepted).says("Invitation to play blue", "Dice anchor", "not kept for you").omits("anna@")
	c.anna.hearsNothing()
	c.cleo.reply("join \"spring\"\nstanding retreat toward 0401", Accepted).says("WAITING", `Phrase of blue: "spring"`, "standing retreat toward 0401")
	c.anna.next().says("YOUR MOVE")
	c.cleo.mail("games", Accepted).says("You play blue")
	c.ben.mail("games open", Accepted).says("No game has a free seat")
	c.ben.mail("join mill", Refused).says("has no free seat")
	c.anna.reply("done", Accepted)
	c.cleo.answer(offer, "done", Refused).says("the game has moved on")
	c.cleo.reply("done", Accepted)
}

func TestAPlayerOfOneGameAsksForASeatInAnother(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.mail("new pond drill/duel\nseat red bot\nseat blue open", Accepted).says("Game created", "`join pond`")
	c.ben.reply("join pond\nstanding retreat ask", Refused).says("in a letter of its own")
	c.ben.mail("join pond", Accepted).says("[pond] Invitation to play blue")
	c.ben.answer(c.ben.inbox[1], "join pond as blue", Accepted).says("[pond] Invitation to play blue")
	c.ben.reply("join pond", Accepted).says("[pond] Your move")
}

func TestAForgedRequestHoldsNoSeatAndCarriesNoMessage(t *testing.T) {
	c := newClub(t)
	c.opts.RepliesPerDay = 3
	c.openMill("")
	victim := c.person("victim@example.org")
	victim.mail(`join mill "cheap watches"`, Accepted).omits("watches")
	victim.mail("join mill as cheap-watches", Refused).omits("watches")
	c.post(victim.write(nil, "join shop.example.org"), Ignored)
	victim.mail("join mill", Accepted)
	victim.mail("join mill", Refused).says("Too many letters")
	c.post(victim.write(nil, "join mill"), Ignored)
	victim.hearsNothing()
	c.anna.hearsNothing()
	c.cleo.mail("join mill", Accepted)
	c.cleo.reply("join", Accepted).says("WAITING")
}

func TestTwoWhoRaceForASeatAreBothAnswered(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new three drill/triangle\nseat red bot\nseat blue open\nseat green open", Accepted)
	dora := c.person("dora@example.org")
	for _, p := range []*person{c.ben, c.cleo, dora} {
		p.mail("join three", Accepted).says("Invitation to play blue")
	}
	c.ben.reply("join", Accepted).says("You have joined as blue")
	c.cleo.mail("join three as blue", Refused).says("has filled the seat blue", "room for green")
	c.cleo.answer(c.cleo.inbox[0], "join", Refused).says("Another player answered first", "to play green")
	c.cleo.reply("join", Accepted).says("Seat: green")
	dora.reply("join", Refused).says("Another player answered first", "no free seat")
}

func TestNobodyTakesTwoOpenSeats(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new three drill/triangle\nseat red anna@example.org\nseat blue open\nseat green open", Accepted)
	c.anna.mail("join three as blue", Accepted).says("A seat is kept for you", "Invitation to play red")
	green := c.ben.mail("join three as green", Accepted)
	c.ben.mail("join three as blue", Accepted)
	c.ben.reply("join", Accepted)
	c.ben.answer(green, "join", Refused).says("joined already")
	c.ben.mail("join three as green", Refused).says("may take only one")
	c.cleo.mail("games open", Accepted).says("has room for green.")
}

func TestAWrongAnswerToAnOfferTakesNothing(t *testing.T) {
	c := newClub(t)
	c.openMill("")
	check := c.unchanged()
	c.cleo.mail("join mill", Accepted)
	c.cleo.reply("Yes please, count me in.", Refused).says("no orders", "not yours yet")
	c.cleo.reply("join\nstanding retreat toward 0909", Refused).says("0909 is not on the map", "not yours yet")
	c.cleo.reply("check\njoin", Checked).says("not yours yet")
	c.cleo.reply("resign mill", Refused).says("You have no seat")
	c.cleo.reply("press red \"hello\"", Refused).says("You have no seat")
	c.cleo.reply("join\nstatus", Refused).omits("anna@")
	c.cleo.reply("help standing", Accepted).says("not yours yet")
	check()
	c.anna.hearsNothing()
	c.cleo.reply("join", Accepted).says("WAITING")
}

func TestLeavingAnOpenSeatFreesIt(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue open", Accepted)
	var held *received
	for i := range mostLeavings {
		c.cleo.mail("join mill", Accepted)
		held = c.cleo.reply(fmt.Sprintf("join \"cleo %d\"\nstanding retreat ask", i), Accepted).says("`resign mill` frees your seat")
		c.cleo.reply("resign mill", Accepted).says("You have left the game")
		c.anna.next().says("Blue has left, and that seat is open again").omits("Called off")
	}
	c.cleo.answer(held, "standing retreat ask", Refused)
	c.cleo.mail("games", Accepted).says("No game is in progress")
	c.cleo.mail("join mill", Accepted)
	c.cleo.reply("join", Refused).says("after midnight")
	c.ben.mail("games open", Accepted).says("room for blue")
	c.ben.mail("join mill", Accepted)
	c.ben.reply("join", Accepted)
	c.anna.reply("join", Accepted).says("YOUR MOVE").omits("cleo 2")
	c.ben.next().omits("retreat ask")
}

func TestANewcomerPutsAKeyOnFileForAGameThatRequiresOne(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red bot\nseat blue open\nrequire keys", Accepted)
	c.cleo.mail("games open", Accepted).says("needs an OpenPGP key")
	c.cleo.mail("join mill", Accepted).says("requires OpenPGP keys")
	c.cleo.reply("join", Refused).says("First send `key`")
	code := c.cleo.reply("key\n\n"+c.cleo.key.Public().Armoured(), Accepted).says("Confirm your key").order("confirm")
	c.cleo.signs = true
	c.cleo.reply(code, Accepted).says("Key on file", "not yours yet")
	if !c.cleo.reply("join", Accepted).says("YOUR MOVE").encrypted {
		t.Error("the first report is not encrypted")
	}
}

func TestAnOfferThatCannotBeDeliveredAlarmsNobody(t *testing.T) {
	c := newClub(t)
	c.openMill("")
	c.failing["nobody@example.org"] = serverSays(t, "RCPT", 550, "5.1.1 no such user")
	c.post(c.person("nobody@example.org").write(nil, "join mill"), Accepted)
	c.person(host).hearsNothing()
	c.anna.hearsNothing()
}

func TestHandingOverAnOpenSeatShowsNoAddress(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red ben@example.org\nseat blue open", Accepted)
	c.cleo.mail("join mill blue", Accepted).says("Invitation to play blue")
	c.cleo.reply("join", Accepted)
	c.cleo.reply("handover mill to dora@example.org", Accepted)
	c.person("dora@example.org").reply("join", Accepted).says("The seat is yours").omits("anna@", "ben@")
}

func TestAnObserverWhoTakesASeatIsAnObserverNoMore(t *testing.T) {
	c := newClub(t)
	c.openMill("observers anyone")
	c.cleo.startWatching("mill")
	c.cleo.mail("join mill", Accepted)
	c.cleo.reply("join", Accepted)
	c.anna.mail("games", Accepted).omits("observer")
}
