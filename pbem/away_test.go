package pbem

import (
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/transport"
)

// The club's games begin on Friday 5 June 2026, soon after 09:00 UTC.

func TestAbsenceStopsTheClockAndIsShownInEachZone(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	due := c.now.Add(3 * day)
	c.ben.reply("timezone UTC-4", Accepted)
	c.anna.reply("away 6 June to 12 June\ntimezone Berlin", Accepted).
		says("you are away from Saturday 6 June until the end of Friday 12 June", "14 days of absence left", "Monday 15 June 2026, 11:03 CEST")
	c.ben.next().says("An absence of 7 days", "red is away from Friday 5 June at 18:00 UTC-04:00 until Friday 12 June at 18:00 UTC-04:00")
	c.anna.reply("away June 6-12", Accepted).says("14 days of absence left")
	c.ben.hearsNothing()
	c.runDaemonTo(due.Add(6*day - time.Second))
	c.anna.hearsNothing()
	c.runDaemonTo(due.Add(8 * day))
	c.hasLapses("mill", "missed red forfeit", "resigned red")
}

func TestCancelledAbsenceReturnsItsUnusedDays(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "allowance 10 days")
	due := c.now.Add(3 * day)
	c.anna.reply("away for 2 weeks", Refused).says("takes 14 days, and you have 10 left", "Monday 15 June")
	c.anna.reply("away for a week\naway 1 July to 4 July", Refused).says("takes 4 days, and you have 3 left")
	c.anna.reply("away for a week\naway 1 July to 3 July", Accepted).says("0 days of absence left")
	c.anna.reply("away 9 July", Refused).says("no days of absence left")
	c.runDaemonFor(2*day - 2*time.Minute)
	c.anna.reply("away cancel", Accepted).says("8 days of absence left").isDue(due.Add(2 * day)).omits("you are away")
	c.ben.latest().says("The absence of red is cancelled")
	c.anna.reply("away", Accepted).says("In mill you have 8 days")
}

func TestAbsenceCoversAllOfAPlayersGames(t *testing.T) {
	c := newClub(t)
	c.timedTriangle("deadline 3 days", "allowance 2 days")
	c.duel("deadline 3 days")
	c.post(c.anna.write(c.anna.latest(), "away until Wednesday"), Accepted)
	c.anna.latest().says("In mill your clock stands for 6 days", "In three your clock stands ONLY until the end of Saturday 6 June")
	c.cleo.next().says("red is away until the end of Saturday 6 June").omits("mill")
}

func TestPlayerIsRemindedOnComingBack(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.runDaemonFor(2*day + time.Hour)
	c.anna.reply("away for 5 days", Accepted)
	c.runDaemonFor(5*day - time.Second)
	c.anna.hearsNothing()
	c.runDaemonFor(time.Second)
	c.anna.next().says("Reminder")
}

func TestUnclearDatesAndZonesAreAskedAbout(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	defer c.unchanged()()
	for text, want := range map[string]string{
		"away until 07/08":      "could be 7 August or 8 July",
		"away 31 June":          "30 June 2026 and 1 July 2026",
		"away 1 June to 9 June": "1 June 2026 is past",
		"Away until Mnday.":     "Perhaps you meant Monday",
		"away until whenever":   "`until Monday`",
		"away from Monday":      "not when it ends",
		"timezone IST":          "Asia/Jerusalem, Asia/Kolkata or Europe/Dublin",
		"timezone Europe/Berln": "Perhaps you meant Europe/Berlin",
	} {
		c.anna.reply(text, Refused).says(want)
	}
	c.anna.reply(strings.Repeat("away tomorrow\n", 6), Refused).says("line 6", "5 `away` lines")
	c.anna.mail("away until Monday", Refused).says("no ticket")
	c.anna.mail("timezone Tokyo", Refused).says("no ticket")
}

func TestChatAboutBeingAwayDoesNoHarm(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.anna.reply(takeMillford+"\nAway until Monday, sorry.", Accepted).says("not read as orders == Away until Monday, sorry.", "6 against 3").omits("you are away")
	c.ben.next().omits("absence")
	c.ben.reply("standing advance ask\n\nBy the way, I'm away for two weeks.", Accepted).says("has stopped no clock", "`away 3 March to 10 March`")
	c.ben.reply("vacation 10 June to 17 June", Refused).says("has stopped no clock")
	c.ben.reply("standing advance always\n\nYou will not get away with that for long.", Accepted).omits("has stopped no clock")
}

func TestDaysThatPassWhileTheDaemonIsDownCostNoTurn(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	in := transport.Incoming{Raw: c.anna.write(c.anna.latest(), "away tomorrow\n"+takeMillford), Received: c.now}
	c.stopDaemonFor(5 * day)
	_, err := c.Receive(in)
	must(t, err)
	c.flush()
	c.anna.next().says("`away tomorrow` changed nothing", "6 against 3").omits("REFUSED")
	c.ben.next().says("Your move").omits("absence")
}

func TestAShortReportTellsItsAnnouncementOnce(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.anna.reply("away tomorrow", Accepted)
	if r := c.ben.next().omits("== Score =="); strings.Count(r.body.Verbatim, "An absence of 1 day") != 1 {
		t.Error(r.body.Verbatim)
	}
}
