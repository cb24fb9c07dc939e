package pbem

import (
	"regexp"
	"testing"
)

var relocationCode = regexp.MustCompile(`(?m) ([0-9A-Z]{4}-[0-9A-Z]{4})\r?$`)

func (r *received) code() string {
	r.Helper()
	found := relocationCode.FindStringSubmatch(r.body.Verbatim)
	if found == nil {
		r.Fatalf("there is no code in:\n%s", r.body.Verbatim)
	}
	return found[1]
}

func TestPlayerMovesAllGamesWithBothCodes(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new later drill/duel\nseat red anna@example.org\nseat blue bot", Accepted)
	c.duel()
	moved := c.person("anna@example.net")
	const line = "relocate anna@example.net "
	c.anna.mail("game mill\n"+line, Refused).says("no ticket")
	moved.hearsNothing()

	old := c.anna.reply(line, Accepted)
	here, there := old.code(), moved.next().omits("ticket").code()
	c.anna.answer(old, line+here+" "+here, Refused).says("codes are wrong")
	c.anna.answer(old, "relocate eve@example.org "+here+" "+there, Refused).says("codes are wrong")
	c.anna.answer(old, line+here+" "+there, Accepted).says("Your games have moved").omits("ticket")
	c.ben.hearsNothing()
	if n := len(moved.inbox) - moved.read; n != 2 {
		t.Fatalf("the new address has %d reports, want one for each game", n)
	}
	moved.inbox[moved.read].says("Invitation to play red")
	fresh := moved.latest().says("Your move", "now come to this address")

	check := c.unchanged()
	c.anna.answer(old, takeMillford, Refused)
	moved.answer(fresh, line+here+" "+there, Refused)
	check()
	moved.answer(fresh, takeMillford, Accepted)
	c.anna.hearsNothing()

	// The old mailbox holds red's secrets, and its tickets stay dead if the seat returns there.
	c.ben.reply("relocate anna@example.org", Refused).says("has held another seat")
	c.ben.reply("handover mill to anna@example.org", Refused).says("has held another seat")
	there = moved.reply("relocate anna@example.org", Accepted).code() + " " + c.anna.next().code()
	c.post(moved.write(moved.latest(), "relocate anna@example.org "+there), Accepted)
	c.anna.answer(old, `press blue "Hello"`, Refused)
}

func TestKeyMovesWithItsPlayer(t *testing.T) {
	c := newClub(t)
	c.duel()
	report := c.anna.latest()
	c.anna.register()
	moved := c.person("anna@example.net")
	moved.key, moved.signs = c.anna.key, true
	c.post(c.plain(c.anna.message(report, "relocate anna@example.net")), Refused)
	codes := c.anna.answer(report, "relocate anna@example.net", Accepted).code() + " " + moved.next().code()
	c.anna.reply("relocate anna@example.net "+codes, Accepted)
	if !moved.next().encrypted {
		t.Error("the report to the new address is in clear")
	}
	c.post(c.plain(moved.message(moved.latest(), takeMillford)), Refused)
	moved.reply(takeMillford, Accepted)
}

func TestRelocationHasBounds(t *testing.T) {
	c := newClub(t)
	c.duel()
	codes := c.anna.reply("relocate ben@example.org", Accepted).code() + " " + c.ben.next().code()
	c.anna.reply("relocate ben@example.org "+codes, Refused).says("games or a key of its own")
	for range mostRelocations - 1 {
		codes = c.anna.reply("relocate cleo@example.org", Accepted).code() + " " + c.cleo.next().code()
	}
	c.anna.reply("relocate cleo@example.org", Refused).says("5 changes of address a day")
	c.now = c.now.Add(offerLife)
	c.anna.reply("relocate cleo@example.org "+codes, Refused).says("more than a week old")
}

func TestANewAddressKeepsTheZoneTheAbsenceAndWhatIsWatched(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new others drill/duel\nseat red ben@example.org\nseat blue bot", Accepted)
	others := c.ben.latest()
	c.duel("deadline 3 days")
	report := c.anna.reply("timezone Asia/Tokyo\naway until 12 June\ndraw mill\nwatch others", Accepted)
	deadline := regexp.MustCompile(`Reply by .*JST`).FindString(report.body.Verbatim)
	moved := c.person("anna@example.net")
	here := c.anna.reply("relocate anna@example.net", Accepted).code()
	c.anna.reply("relocate anna@example.net "+here+" "+moved.next().code(), Accepted)
	moved.next().says("JST", deadline, "The offer to call the game a draw waits for blue")

	c.ben.answer(others, "join", Accepted)
	moved.next().says("Watching")
	c.anna.hearsNothing()
}
