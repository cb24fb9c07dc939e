package pbem

import (
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/store"
)

func (c *club) seedGames(seed uint64) {
	c.opts.NewSecret = func() dice.Secret { return dice.SecretFromSeed(seed) }
}

func TestEveryOutcomeOfALotIsAsLikely(t *testing.T) {
	const draws = 6000
	outcomes := map[string]int{}
	for seed := range uint64(draws) {
		c := charter{Game: &store.Game{Seats: []store.Seat{{Name: "red"}, {Name: "blue"}, {Name: "green"}}}}
		for _, seat := range c.Seats {
			c.Lot, c.places = append(c.Lot, seat.Name), append(c.places, store.Seat{Address: string(seat.Name)})
		}
		c.drawLot(dice.SecretFromSeed(seed))
		outcomes[c.Seats[0].Address+c.Seats[1].Address]++
	}
	for outcome, n := range outcomes {
		if len(outcomes) != 6 || n < 900 || n > 1100 {
			t.Errorf("%s is one of %d outcomes, and came %d times in %d", outcome, len(outcomes), n, draws)
		}
	}
}

// lotLobby plays a lobby up to its last `join`, and returns all its mail without the
// codes and hashes, and then the side that anna is given.
func lotLobby(t *testing.T, seed uint64) (mail []string, side string) {
	c := clubFor(t)
	c.seedGames(seed)
	c.anna.mail("new three drill/triangle\nlot anna@example.org ben@example.org open\ndeadline 3 days\nobservers anyone", Accepted).says("a side drawn by lot")
	c.anna.reply("join as red", Refused)
	c.anna.reply("join three as red", Refused).says("cannot be chosen")
	c.anna.reply("join\nstanding retreat for R1 ask", Refused).says("stay secret")
	c.anna.reply("join", Accepted).says("2 more players")
	for _, probe := range []string{`press red "hi"`, `press all "hi"`, "map", "standing list", "history", "json", "draw three", "handover three to bot"} {
		c.anna.reply(probe, Refused).says("stay secret")
	}
	for _, query := range []string{"status", "games", "games open", "resend"} {
		c.anna.reply(query, Accepted)
	}
	c.cleo.mail("join three as blue", Refused).says("by lot")
	c.cleo.mail("join three", Accepted)
	c.cleo.reply("join", Accepted)
	c.cleo.reply("resign three", Accepted)
	c.cleo.mail("join three", Accepted)
	c.cleo.reply("join", Accepted)
	c.ben.reply("away 20 June to 25 June", Accepted)
	c.anna.reply("away 1 July to 2 July", Accepted)
	for range 4 {
		c.now = c.now.Add(day)
		_, err := c.Tick(c.now)
		must(t, err)
		c.flush()
	}
	random := regexp.MustCompile(`[0-9a-f]{64}|[0-9A-Z]{4}(-[0-9A-Z]{4})+`)
	for _, p := range []*person{c.anna, c.ben, c.cleo} {
		for _, r := range p.inbox {
			mail = append(mail, random.ReplaceAllString(r.Subject+"\n"+r.body.Verbatim, "#"))
		}
	}
	c.readAll()
	c.ben.reply("join", Accepted).says("were drawn by lot", "The lot gives you")
	side = regexp.MustCompile(`The lot gives you (\w+)`).FindStringSubmatch(c.anna.next().words())[1]
	c.anna.latest().says("Seat: " + side)
	return mail, side
}

func TestNothingInTheLobbyDependsOnTheLot(t *testing.T) {
	t.Parallel()
	first, side := lotLobby(t, 1)
	for seed := uint64(2); ; seed++ {
		second, other := lotLobby(t, seed)
		if len(first) != len(second) {
			t.Fatalf("one lot gives %d mails, and another %d", len(first), len(second))
		}
		for i := range first {
			if first[i] != second[i] {
				t.Fatalf("one lot gives\n%s\nand another\n%s", first[i], second[i])
			}
		}
		if other != side {
			return
		}
		if seed > 10 {
			t.Fatalf("anna is always given %s", side)
		}
	}
}

func TestALotTakesTheSeatsThatAreLeft(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new three drill/triangle\nlot bot, ben@example.org\nseat blue anna@example.org", Accepted).says("Invitation to play blue", "by lot ben@example.org")
	c.anna.reply("join\npress red \"who are you?\"", Refused).says("stay secret")
	c.anna.reply("join\nstanding retreat ask", Accepted).says("1 more player")
	c.ben.reply("join", Accepted).says("The sides red and green were drawn by lot").omits("gives you blue")
}

func TestWrongLotsCreateNothing(t *testing.T) {
	c := newClub(t)
	for terms, want := range map[string]string{
		"lot anna@example.org bot":                                         "needs 3 holders, and has 2",
		"lot anna@example.org anna@example.org bot":                        "named twice",
		"lot anna@example.org bot\nseat red anna@example.org":              "named twice",
		"lot anna@example.org\nseat red bot\nseat blue bot":                "two seats or more",
		"lot bot bot bot":                                                  "Every seat is a bot's",
		"lot anna@example.org a@b@c open":                                  "not a mail address",
		"lot open open open\nobservers anyone\nobservers cleo@example.org": "Keep one of the two",
	} {
		c.anna.mail("new x drill/triangle\n"+terms, Refused).says(want)
	}
	if c.state("x") != "" {
		t.Error("the game was created")
	}
}

func TestTheHostCannotProbeALotByExtendingASeat(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nlot anna@example.org ben@example.org\ndeadline 3 days", Accepted)
	c.anna.reply("join", Accepted)
	for _, seat := range []string{"red", "blue"} {
		if err := c.Extend("mill", seat, day); err == nil || !strings.Contains(err.Error(), "drawn by lot") {
			t.Errorf("extending %s gave %v", seat, err)
		}
	}
	must(t, c.Extend("mill", "", day))
}
