package pbem

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/umpire/umpire/store"
)

// order finds the line with a verb and a code that a mail asks its reader to send.
func (r *received) order(verb string) string {
	r.Helper()
	line := regexp.MustCompile(`\b` + verb + ` (\S+ )?\w{4}-\w{4}`).FindString(r.body.Verbatim)
	if line == "" {
		r.Fatalf("the mail has no `%s` line:\n%s", verb, r.body.Verbatim)
	}
	return line
}

// startWatching asks and confirms, and leaves nothing unread.
func (p *person) startWatching(game string) {
	p.Helper()
	p.post(p.write(nil, p.mail("watch "+game, Accepted).order("watch")), Accepted)
	p.readAll()
}

func TestAnObserverHasPublicNewsEachPlayerTurnAndTheRecord(t *testing.T) {
	c := newClub(t)
	c.duel("observers anyone")
	asked := c.cleo.mail("watch mill", Accepted).says("nothing is done yet")
	c.anna.hearsNothing()
	c.post(c.cleo.write(asked, "watch mill"), Accepted)
	c.cleo.inbox[1].says("YOU ARE WATCHING", "turn 1")
	c.anna.next().says("now has an observer").omits("cleo")
	c.readAll()

	c.anna.reply("move R1 0302\nattack 0402 with R1\npress all \"for the table\"", Accepted)
	c.cleo.hearsNothing()
	c.anna.reply("standing retreat toward 0101\ndone", Accepted)
	news := c.cleo.next().says("0302", "Dice key 1", "To stop watching").omits("for the table", "toward 0101", "ticket", "anna@")
	c.cleo.answer(news, "done", Refused).says("no ticket")
	c.ben.reply("resign mill", Accepted)
	if c.cleo.next().says("THE GAME IS OVER", "last mail").attachment(RecordFile) == nil {
		t.Error("the observer was not sent the record")
	}
	c.cleo.mail("games", Accepted).says("No game is in progress")
	c.cleo.mail("watch mill", Refused).says("is over")
}

func TestASeatsPrivateActSendsAnObserverNothing(t *testing.T) {
	c := newClub(t)
	c.duel("observers cleo@example.org")
	c.cleo.startWatching("mill")
	c.ben.reply("standing retreat ask", Accepted)
	c.ben.reply(`press red "between us"`, Accepted)
	c.anna.reply("check\n"+takeMillford, Checked)
	c.anna.reply("move R1 0909", Refused)
	c.anna.reply("status", Accepted)
	c.cleo.hearsNothing()
	c.anna.reply("done", Accepted)
	c.cleo.next().omits("between us", "retreat ask")
}

func TestWatchingAndUnwatchingTakeTheCode(t *testing.T) {
	c := newClub(t)
	c.duel("observers anyone")
	dora := c.person("dora@example.org")
	dora.mail(c.cleo.mail("watch mill", Accepted).order("watch"), Accepted).says("not the code")
	c.cleo.startWatching("mill")
	c.cleo.mail("unwatch mill", Accepted).says("nothing is done yet")
	c.anna.reply("done", Accepted)
	dora.hearsNothing()
	c.cleo.answer(c.cleo.next(), "unwatch mill", Accepted).says("no more of the game")
	c.ben.reply("done", Accepted)
	c.cleo.hearsNothing()
	c.cleo.mail("unwatch mill", Refused).says("You watch no game called mill")

	c.readAll()
	c.post(c.cleo.write(nil, c.cleo.inbox[0].order("watch")), Accepted)
	c.anna.hearsNothing()
	c.cleo.mail(c.cleo.latest().order("unwatch"), Accepted).says("no more of the game")
}

func TestOnlyThoseWhomTheTermsAllowMayWatch(t *testing.T) {
	c := newClub(t)
	dora := c.person("dora@example.org")
	created := c.anna.mail("new mill drill/duel\nseat red ben@example.org\nseat blue bot\nobservers cleo@example.org", Accepted)
	c.ben.next().says("may watch cleo@example.org")
	c.ben.reply("watch mill", Refused).says("You have a seat")
	dora.mail("watch mill", Refused).says("You may watch no game called mill").omits("Perhaps")
	dora.mail("watch mil", Refused).omits("mill")
	c.anna.mail(created.order("watch"), Accepted).says("You are watching mill")
	c.cleo.startWatching("mill")
	c.ben.reply("join", Accepted)
	c.anna.next().says("YOU ARE WATCHING", "Dice salt")
	c.cleo.next().says("YOU ARE WATCHING")
}

func (c *club) addObservers(game string, n int) {
	must(c, c.intervene(game, func(j *job) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = j.addObserver(fmt.Sprintf("fan%d@example.org", i))
		}
		return err
	}))
	c.flush()
	c.readAll()
}

func TestAGameTakesOnlySoManyObservers(t *testing.T) {
	c := newClub(t)
	c.duel("observers anyone")
	c.addObservers("mill", mostObservers)
	c.cleo.mail("watch mill", Refused).says("20 observers")
}

func TestObserversWaitWhenTheirShareOfTheDaysMailIsUsed(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.addObservers("mill", 4)
	c.opts.SendsPerDay = 4 * observersDivisor
	fan := c.person("fan0@example.org")
	c.anna.reply("done", Accepted)
	fan.next()
	c.ben.reply("move B1 0401\ndone", Accepted)
	fan.hearsNothing()
	c.now = c.now.Add(day)
	c.anna.reply("done", Accepted)
	fan.next().says("0401", "Dice key 2", "Dice key 3")
}

func TestFailedMailToAnObserverStopsNoClock(t *testing.T) {
	c := newClub(t)
	c.duel("observers anyone")
	c.cleo.startWatching("mill")
	c.failing[c.cleo.address] = serverSays(t, "RCPT", 550, "5.1.1 no such user")
	c.anna.reply("done", Accepted)
	c.person(host).hearsNothing()
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		stop, err := tx.Unreachable(c.cleo.address)
		if stop != nil {
			t.Error("the observer's clocks in other games are stopped")
		}
		return err
	}))
}

func TestWatchingFollowsAChangeOfAddressAndEndsWithUnsubscribing(t *testing.T) {
	c := newClub(t)
	c.duel("observers cleo@example.org")
	c.cleo.startWatching("mill")
	moved := c.person("cleo@example.net")
	must(t, c.sit(func(j *job) error { return j.refollow(c.cleo.address, moved.address) }))
	c.anna.reply("done", Accepted)
	c.cleo.hearsNothing()
	moved.next().says("YOU ARE WATCHING")
	moved.mail("games", Accepted).says("You watch")
	moved.mail(moved.mail("unsubscribe", Accepted).order("unsubscribe"), Accepted)
	c.ben.reply("done", Accepted)
	moved.hearsNothing()
	c.ben.mail("games", Accepted).omits("observer")
}

func TestATicketOfAnotherGameProvesWhoWantsToWatch(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.mail("new pond drill/duel\nseat red cleo@example.org\nseat blue bot\nobservers anyone", Accepted)
	c.ben.reply("watch pond", Accepted).says("[mill]", "You are watching pond")
	c.cleo.reply("join", Accepted)
	c.ben.next().says("[pond]", "YOU ARE WATCHING")
}
