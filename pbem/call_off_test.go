package pbem

import (
	"strings"
	"testing"
)

func TestAnOrganiserWithoutASeatCallsAGameOffWithACode(t *testing.T) {
	c := newClub(t)
	created := c.anna.mail("new mill drill/duel\nseat red ben@example.org\nseat blue open\nobservers anyone", Accepted)
	c.cleo.startWatching("mill")
	c.anna.mail("cancel mill", Accepted).says("nothing is done yet")
	c.anna.mail("cancel mil", Refused).says("Perhaps you meant mill")
	c.anna.mail(created.order("watch"), Accepted)
	c.anna.mail(created.order("cancel")+"\n"+c.anna.latest().order("unwatch"), Refused).says("a letter of its own")
	c.anna.mail(c.anna.inbox[len(c.anna.inbox)-2].order("unwatch"), Accepted)
	c.cleo.mail(created.order("cancel"), Refused).says("Only its organiser")
	c.ben.hearsNothing()
	c.anna.mail(created.order("cancel"), Accepted).says("is called off")
	c.ben.next().says("Called off", "The organiser has called the game off")
	c.cleo.next().says("Called off")
	c.cleo.mail("games open", Accepted).says("No game has a free seat")
	c.cleo.mail("join mill", Refused).says("is over")
	c.anna.mail("games", Accepted).says("No game is in progress")
}

func TestAnOrganiserWithASeatCallsAGameOffByReply(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted).says("`cancel mill`")
	c.anna.reply("cancel mill\njoin", Refused).says("a letter of its own")
	c.anna.reply("cancel mill", Accepted).says("Called off")
	c.ben.latest().says("Called off")
}

func TestAGameThatHasBegunCannotBeCalledOff(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	c.anna.reply("cancel mill", Refused).says("has begun")
	if err := c.CallOff("mill"); err == nil || !strings.Contains(err.Error(), "has begun") {
		t.Errorf("the host's calling off gave %v", err)
	}
}

func TestAnOrganiserLearnsThatAGameIsOff(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red ben@example.org\nseat blue bot", Accepted)
	c.ben.reply("resign mill", Accepted)
	c.anna.next().says("Called off", "red has withdrawn")
	c.anna.mail("new pond drill/duel\nseat red open\nseat blue bot", Accepted)
	must(t, c.CallOff("pond"))
	c.flush()
	c.anna.next().says("The host has called the game off")
}
