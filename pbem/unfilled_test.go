package pbem

import "testing"

func TestAGameThatNobodyJoinsIsCalledOff(t *testing.T) {
	c := newClub(t)
	c.opts.Poll = openDays * day
	c.openMill("")
	c.anna.mail("new pond drill/duel\nlot open open", Accepted).says("until 4 August, and then it is called off")
	c.anna.mail("new full drill/duel\nseat red open\nseat blue ben@example.org", Accepted)
	c.cleo.mail("join full", Accepted)
	c.cleo.reply("join", Accepted).omits("it is called off")
	after := func(days int) {
		c.readAll()
		for range days {
			c.now = c.now.Add(day)
			_, err := c.Tick(c.now)
			must(t, err)
		}
		c.flush()
	}
	after(openDays - 1)
	c.anna.hearsNothing()
	offer := c.cleo.mail("join mill", Accepted)
	after(1)
	c.anna.inbox[c.anna.read].says("[mill] Called off", "still open after 60 days")
	c.anna.latest().says("[pond] Called off", "still open after 60 days")
	c.ben.hearsNothing()
	c.cleo.answer(offer, "join", Refused).says("mill is over")
	c.cleo.mail("games open", Accepted).says("No game has a free seat")
	c.ben.reply("join", Accepted).says("WAITING")
}
