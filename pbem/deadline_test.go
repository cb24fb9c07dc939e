package pbem

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/store"
)

// tickOnce is the end of a poll by a daemon that would poll again within some time.
func (c *club) tickOnce(poll time.Duration) time.Time {
	c.Helper()
	c.opts.Poll = poll
	next, err := c.Tick(c.now)
	must(c, err)
	return next
}

// runDaemonTo lets time pass with the daemon up, waking whenever it asks to.
func (c *club) runDaemonTo(end time.Time) {
	c.Helper()
	for range 1000 {
		c.tickOnce(999 * day)
		c.flush()
		if c.now.Equal(end) {
			return
		}
		c.now = earliest(c.tickOnce(999*day), end)
	}
	c.Fatal("the daemon is woken again and again")
}

func (c *club) runDaemonFor(d time.Duration) {
	c.Helper()
	c.runDaemonTo(c.now.Add(d))
}

// stopDaemonFor lets time pass with the daemon down. It has not yet polled afterwards.
func (c *club) stopDaemonFor(d time.Duration) {
	c.tickOnce(time.Minute)
	c.now = c.now.Add(d)
	c.restart()
}

// timedTriangle is triangle with terms.
func (c *club) timedTriangle(terms ...string) {
	c.anna.mail("new three drill/triangle\nseat red anna@example.org\nseat blue ben@example.org\nseat green cleo@example.org\n"+
		strings.Join(terms, "\n"), Accepted)
	for _, p := range []*person{c.anna, c.ben, c.cleo} {
		p.reply("join", Accepted)
	}
	c.readAll()
}

// lapses lists a game's ledger entries that come of its clocks, as "KIND SEAT".
func (c *club) lapses(game string) (kinds []string) {
	must(c, c.opts.Store.View(func(tx *store.Tx) error {
		entries, err := tx.Ledger(game)
		for _, e := range entries {
			if slices.Contains([]string{engine.EntryMissed, engine.EntryProxy, engine.EntryHolder, engine.EntryResigned, engine.EntryHost}, e.Kind) {
				kinds = append(kinds, strings.Join(strings.Fields(e.Kind+" "+e.Seat+" "+engine.Term(e, "policy")), " "))
			}
		}
		return err
	}))
	return kinds
}

func (c *club) hasLapses(game string, want ...string) {
	c.Helper()
	if got := c.lapses(game); !slices.Equal(got, want) {
		c.Errorf("the ledger has %q, want %q", got, want)
	}
}

func TestTermsOfTimeAreShownAndFixed(t *testing.T) {
	c := newClub(t)
	const game = "new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org\n"
	c.anna.mail(game+"missed forfeit\ngrace 1 day", Refused).says("`missed` means nothing", "`grace` means nothing")
	c.anna.mail(game+"deadline 2 days\ngrace 3 weeks\nallowance 91 days\nmissed bot\nmissed wait", Refused).says("14 days at most", "90 days at most", "Keep one")
	c.anna.mail(game+"deadline 2 days\nmissed bot\nallowance 2 weeks", Accepted)
	c.ben.next().says("2 days for each answer, and 16 hours of grace", "the bot takes the seat", "14 days for each player")
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		entries, err := tx.Ledger("mill")
		if !strings.Contains(entries[0].Text, "\ndeadline 48\ngrace 16\nallowance 14\nmissed bot\n") {
			t.Errorf("the first entry is %q", entries[0].Text)
		}
		return err
	}))
}

func TestOneReminderBeforeAndOneAfter(t *testing.T) {
	c := newClub(t)
	missed := 0
	c.opts.OnMissed = func() { missed++ }
	c.duel("deadline 3 days")
	due := c.now.Add(3 * day)
	c.anna.reply("timezone Tokyo", Accepted).says("Asia/Tokyo", "Monday 8 June 2026, 18:03 JST")

	c.runDaemonTo(due.Add(-day - time.Second))
	c.anna.hearsNothing()
	c.runDaemonTo(due.Add(-time.Second))
	c.anna.next().says("Reminder: your move is due Monday 8 June at 18:03 JST").omits("== Map")
	c.restart()
	c.runDaemonTo(due.Add(day - time.Second))
	c.anna.next().says("Overdue", "ends on Tuesday 9 June at 18:03 JST", "go on waiting").omits("Reply by")
	c.ben.hearsNothing()
	c.hasLapses("mill")

	c.runDaemonFor(60 * day)
	c.anna.next().says("The deadline of red has passed")
	c.ben.next().says("The deadline of red has passed")
	c.hasLapses("mill", "missed red wait")
	if next := c.tickOnce(day); !next.IsZero() || missed != 1 {
		t.Errorf("the next alarm is at %v, and %d misses were counted", next, missed)
	}
	c.anna.reply(takeMillford, Accepted)
	c.ben.next().isDue(c.now.Add(3 * day))
}

func TestAReminderTakesOrders(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.runDaemonFor(3*day + time.Hour)
	c.anna.latest().says("you will forfeit")
	c.anna.reply("status", Accepted).says("The grace period ends")
	c.anna.reply(takeMillford, Accepted)
	c.runDaemonFor(day)
	c.hasLapses("mill")
}

func TestNothingFiresThatFellDueAfterThePollBegan(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "grace 0 hours", "missed forfeit")
	c.runDaemonFor(3*day - time.Second)
	drained := c.now
	c.now = c.now.Add(time.Minute)
	next, err := c.Tick(drained)
	if err != nil || next.After(c.now) {
		t.Errorf("the next alarm is at %v (%v)", next, err)
	}
	c.anna.reply(takeMillford, Accepted)
	c.runDaemonFor(time.Hour)
	c.hasLapses("mill")
}

func TestLettersThatDoNotEndTheTurnBuyNoTime(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	due := c.now.Add(3 * day)
	for _, text := range []string{"standing advance ask", `press blue "Soon."`, "move R1 0302", "attack 0402 with R1", "advance R1"} {
		c.now = c.now.Add(time.Hour)
		c.anna.reply(text, Accepted).isDue(due)
	}
}

func TestATurnSentAtTheLastMinuteLeavesTimeForItsQuestion(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.runDaemonFor(4*day - 2*time.Minute)
	c.anna.reply("standing advance ask\nmove R1 0302\nattack 0402 with R1\ndone", Accepted).
		says("YOUR MOVE", "The grace period ends on Wednesday 10 June at 09:02 UTC")
	c.runDaemonFor(day - time.Second)
	c.hasLapses("mill")
	c.runDaemonFor(time.Second)
	c.hasLapses("mill", "missed red forfeit", "resigned red")
}

func TestForfeitAndBotAtTheDeadline(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.timedTriangle("deadline 3 days", "missed bot")
	c.anna.reply("plot nothing", Accepted)
	c.ben.reply("plot nothing", Accepted)
	c.runDaemonFor(4 * day)
	c.hasLapses("mill", "missed red forfeit", "resigned red")
	c.hasLapses("three", "missed green bot", "holder green")
	c.cleo.latest().says("my bot has your seat")
	c.anna.latest().says("Your move", "The deadline of green has passed")
	c.ben.inbox[len(c.ben.inbox)-2].says("you win", "forfeits")
}

func TestDefaultsPlayOneTurnAndAbsentPlayersEndInAPause(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed defaults", "option long")
	c.runDaemonFor(4 * day)
	c.hasLapses("mill", "missed red defaults", "proxy red")
	c.ben.next().says("Your move: turn 1", "only what the rules demand").isDue(c.now.Add(3 * day))

	c.runDaemonFor(300 * day)
	if n := len(c.lapses("mill")); n != 2*2*mostMisses {
		t.Errorf("the ledger has %q", c.lapses("mill"))
	}
	c.ben.latest().says("3 deadlines in a row", "`resume`")
	c.anna.reply("resume", Accepted).says("turn 4 of 4").isDue(c.now.Add(3 * day))
}

func TestDeadlineSealsASoundDraftAndRemindsOnlyWhoIsAwaited(t *testing.T) {
	c := newClub(t)
	c.timedTriangle("deadline 3 days", "missed forfeit")
	c.plotNothing()
	c.anna.reply("done\nplot 0101", Accepted)
	c.ben.reply("done", Accepted)
	c.cleo.reply("done", Accepted)
	due := c.now.Add(3 * day)
	c.ben.reply("plot nothing", Accepted)
	c.readAll()
	c.runDaemonTo(due.Add(-time.Second))
	c.anna.next().says("your draft will be sealed").omits("forfeit")
	c.cleo.next().says("you will forfeit").omits("0101")
	c.ben.hearsNothing()

	c.runDaemonTo(due)
	c.hasLapses("three", "missed red draft", "proxy red")
	c.cleo.next().says("Overdue").omits("plot 0101")
	c.cleo.reply("plot nothing", Accepted).says("`plot 0101`")
	c.anna.latest().says("Your move").isDue(c.now.Add(3 * day))
}

func TestNobodyWinsByADeadlineThatAllMiss(t *testing.T) {
	c := newClub(t)
	c.timedTriangle("deadline 3 days", "missed forfeit")
	c.runDaemonFor(50 * day)
	c.hasLapses("three")
	c.cleo.latest().says("nobody forfeits")
	c.cleo.reply("resume\nplot nothing", Accepted)
	c.runDaemonFor(4 * day)
	c.hasLapses("three", "missed red forfeit", "resigned red", "missed blue forfeit", "resigned blue")
}

func TestDeadlineInTheLobby(t *testing.T) {
	for policy, want := range map[string]string{"wait": "goes on waiting", "bot": "Called off"} {
		c := clubFor(t)
		c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org\ndeadline 3 days\nmissed "+policy, Accepted)
		c.anna.reply("join", Accepted)
		c.readAll()
		c.runDaemonFor(2 * day)
		if r := c.ben.next().says("Reminder", `join "any phrase`); strings.Count(r.words(), "To accept") != 1 || strings.Count(r.words(), "Monday 8 June") != 1 {
			t.Errorf("the reminder repeats itself:\n%s", r.body.Verbatim)
		}
		c.runDaemonFor(9 * day)
		c.anna.next().says(want)
		c.hasLapses("mill", "missed blue "+policy)
	}
}

func TestGameOfAnOlderFormatGetsItsAlarm(t *testing.T) {
	c := newClub(t)
	c.timedTriangle("deadline 3 days")
	c.anna.reply("plot nothing", Accepted)
	must(t, c.opts.Store.Update(func(tx *store.Tx) error {
		game, err := tx.Game("three")
		must(t, err)
		game.Timing = store.Timing{DeadlineHours: 72}
		for i, seat := range game.Seats {
			game.Seats[i].Watch = store.Watch{Since: seat.Since}
		}
		must(t, tx.SetAlarm(store.Alarm{Game: "three"}))
		return tx.PutGame(game)
	}))
	c.runDaemonFor(2 * day)
	c.anna.hearsNothing()
	c.ben.next().says("Reminder")
	c.runDaemonFor(day)
	c.hasLapses("three", "missed blue wait", "missed green wait")
}

func TestAStoreOfFormat2GetsItsRemindersAfterTheUpgrade(t *testing.T) {
	c := newClub(t)
	c.openSample(2)
	c.flush()
	c.readAll()
	c.runDaemonFor(2 * day)
	c.ben.next().says("Reminder", "Monday 8 June")
	c.anna.hearsNothing()
	c.runDaemonFor(day)
	c.hasLapses("mill", "missed blue wait")
	c.ben.reply("retreat B1 0401", Accepted)
}

func TestFaultAtOneDeadlineStopsNoOtherAndIsTriedAgain(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new ice drill/duel\nseat red anna@example.org\nseat blue bot\ndeadline 1 day\nmissed defaults", Accepted)
	c.anna.reply("join", Accepted)
	c.duel("deadline 2 days")
	c.restart(patched{drill.Ruleset(), func(r engine.Rules) engine.Rules { return badBot{r} }})
	c.runDaemonFor(30 * day)
	c.person(host).next().says("A deadline of ice failed")
	c.hasLapses("ice")
	c.hasLapses("mill", "missed red wait")
	c.restart(drill.Ruleset())
	c.runDaemonFor(day)
	c.hasLapses("ice", "missed red defaults", "proxy red")
}

func TestFrozenGameGetsItsTimeBack(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new three drill/triangle\nseat red anna@example.org\nseat blue ben@example.org\nseat green bot\ndeadline 3 days\nmissed forfeit", Accepted)
	c.anna.reply("join", Accepted)
	c.ben.reply("join", Accepted)
	due := c.now.Add(3 * day)
	raw := c.anna.write(c.anna.latest(), "plot nothing")
	must(t, c.opts.Store.Update(func(tx *store.Tx) error { return tx.Hold(store.Held{Game: "three", Raw: raw, Received: c.now}) }))
	c.readAll()
	c.runDaemonFor(10 * day)
	c.ben.hearsNothing()
	c.restart()
	c.flush()
	c.ben.next().isDue(due.Add(10 * day))
	c.runDaemonTo(due.Add(11 * day))
	c.hasLapses("three", "host", "missed blue forfeit", "resigned blue")
}
