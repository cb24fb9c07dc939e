package pbem

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestGamesListsThoseThatWantTheReaderFirst(t *testing.T) {
	c := newClub(t)
	begin := func(name, red, blue, terms string) {
		_, err := c.Create(fmt.Sprintf("new %s drill/duel\nseat red %s\nseat blue %s\n%s", name, red, blue, terms))
		must(t, err)
		c.flush()
		c.person(red).reply("join", Accepted)
		c.person(blue).reply("join", Accepted)
	}
	anna, ben, cleo := c.anna.address, c.ben.address, c.cleo.address
	begin("alder", ben, anna, "")
	begin("birch", anna, ben, "")
	begin("cedar", anna, ben, "deadline 9 days")
	begin("aspen", ben, cleo, "observers anyone")
	c.anna.reply("timezone Europe/Zagreb", Accepted)
	c.anna.startWatching("aspen")
	c.anna.mail("new elm drill/duel\nseat red open\nseat blue ben@example.org", Accepted)
	c.anna.mail("new fir drill/duel\nseat red anna@example.org\nseat blue bot\ndeadline 2 days", Accepted)
	c.readAll()

	list := c.anna.mail("games", Accepted).says(
		"Your games: 3 answers wanted",
		"fir (drill/duel) You play red and organise. Not begun: red to join. YOU ARE INVITED",
		"cedar (drill/duel) You play red. Turn 1 of 2. YOUR MOVE. Reply by Sunday 14 June at 11:06 CEST",
		"alder (drill/duel) You play blue. Turn 1 of 2. Waiting for red.",
		"aspen (drill/duel) You watch. Turn 1 of 2. Waiting for red. It has 1 observer.",
		"elm (drill/duel) You organise. Not begun: red and blue to join.",
	).omits("ticket", "ben@")
	var names []string
	for _, found := range regexp.MustCompile(`(\w+) \(drill`).FindAllStringSubmatch(list.words(), -1) {
		names = append(names, found[1])
	}
	if got, want := strings.Join(names, " "), "fir cedar birch alder aspen elm"; got != want {
		t.Errorf("the order is %s, want %s", got, want)
	}
	c.ben.hearsNothing()
}

func TestGamesSaysWhoIsAwayInTheReadersZone(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.ben.reply("timezone Asia/Tokyo", Accepted)
	c.anna.reply("away 5 June to 9 June", Accepted)
	list := c.ben.mail("games", Accepted).says("Waiting for red (away until Wednesday 10 June at 09:00 JST)").omits("Reply by")
	for line := range strings.Lines(list.body.Verbatim) {
		if line[0] == ' ' && len(strings.TrimRight(line, "\r\n")) > 72 {
			t.Errorf("%q is too long", line)
		}
	}
}

func TestGamesBesideAMoveDoesNotContradictIt(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply("games\ndone", Accepted).says("WAITING", "This report says how it stands").omits("YOUR MOVE")
}

func TestAMistypedGameIsMetWithOwnAndOpenGamesOnly(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.mail("new pond drill/duel\nseat red open\nseat blue bot", Accepted)
	c.ben.mail("game mil\nstatus", Refused).says("Perhaps you meant mill")
	c.cleo.mail("join pnod", Refused).says("Perhaps you meant pond")
	c.cleo.mail("join mil", Refused).omits("mill")
	private, missing := c.cleo.mail("join mill", Refused).words(), c.cleo.mail("join hill", Refused).words()
	if strings.ReplaceAll(private, "mill", "hill") != missing {
		t.Errorf("a private game gives\n%s\nand none gives\n%s", private, missing)
	}
}

func TestOpenGamesComeInPages(t *testing.T) {
	c := newClub(t)
	for i := range mostOpenListed + 1 {
		_, err := c.Create(fmt.Sprintf("new g%02d drill/duel\nlot open bot", i))
		must(t, err)
	}
	c.cleo.mail("games open", Accepted).says("g24 (drill/duel) has room for 1 place by lot", "`games open from g25`").omits("g25 (")
	c.cleo.mail("games open from g25", Accepted).says("g25 (").omits("g24", "There are more")
}

func TestGamesMarksASeatThatHasResigned(t *testing.T) {
	c := newClub(t)
	c.triangle()
	c.ben.reply("resign three", Accepted)
	c.ben.mail("games", Accepted).says("none waits for you", "You have resigned blue.").omits("You play")
}
