package pbem

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/store"
)

// twoGames starts "three" and "mill", and returns anna's reports of them.
func (c *club) twoGames(terms ...string) (mill, three *received) {
	c.triangle()
	three = c.anna.latest()
	c.duel(terms...)
	return c.anna.latest(), three
}

// answers posts a letter, and returns the reports that it brings, which must be so many.
func (p *person) answers(raw []byte, want Outcome, count int) []*received {
	p.Helper()
	p.readAll()
	p.post(raw, want)
	got := p.inbox[p.read:]
	if p.read = len(p.inbox); len(got) != count {
		for _, r := range got {
			p.Log(r.words())
		}
		p.Fatalf("%s has %d new reports, want %d", p.address, len(got), count)
	}
	return got
}

func TestEachGamesPartStandsByItself(t *testing.T) {
	c := newClub(t)
	mill, three := c.twoGames()
	anna := c.anna
	text := "Hello,\n" + three.gameLine() + "\nplot 0602\n\ngame mill\nmove R1 0909\ndone"
	check := c.unchanged()
	got := anna.answers(anna.write(mill, text), Refused, 2)
	got[0].says("[three]", "as accepted == plot 0602").omits("0909")
	got[1].says("[mill] Refused", "line 6: move R1 0909").omits("plot 0602")
	check()

	// Sent again with that line mended, it applies only what was refused.
	raw := anna.write(mill, strings.Replace(text, "0909", "0302", 1))
	got = anna.answers(raw, Accepted, 2)
	got[0].says("Already applied")
	got[1].says("R1 moves to 0302")
	anna.answers(raw, Ignored, 0)
}

func TestOrdersAboveTheFirstGameLineAreForTheReportAnswered(t *testing.T) {
	c := newClub(t)
	mill, three := c.twoGames()
	anna := c.anna
	m := anna.message(mill, "check\nmove R1 0302\n"+three.gameLine()+"\nplot 0602")
	m.Subject = "my orders"
	for _, r := range anna.answers(c.plain(m), Checked, 2) {
		r.says("no line is wrong")
	}
	for _, r := range anna.answers(anna.write(mill, "chek\nmove R1 0302\n"+three.gameLine()+"\nplot 0602"), Refused, 2) {
		r.says("line 1: chek")
	}
	got := anna.answers(anna.write(mill, "move R1 0302\n"+three.gameLine()+"\ncheck\nplot 0602"), Accepted, 2)
	got[0].says("[mill]", "as accepted == move R1 0302")
	got[1].says("[three] Check only")

	// These are letters for one game.
	anna.answer(mill, "plot 0602\n"+three.gameLine(), Accepted).says("[three]")
	anna.answer(mill, "game three\nstatus", Accepted).says("[three]")
	anna.answer(mill, "game three\nplot 0404", Refused).says("[three]", "no ticket")
	anna.answer(mill, three.gameLine()+"\nplot 0404\n"+mill.gameLine(), Accepted).says("[three]", "no orders below the `game` line of mill")
	anna.mail(mill.gameLine()+"\nmove R2 0102\n"+mill.gameLine()+"\ndone\nend\n"+three.gameLine()+"\nplot 0101", Accepted).
		says("move R2 0102 done", "Nothing below `end` is read")
}

func TestATicketServesOneGameAndALetterOneAuthor(t *testing.T) {
	c := newClub(t)
	c.triangle()
	annas, bens := c.anna.latest(), c.ben.latest()
	c.duel()
	anna, mill, before := c.anna, c.anna.latest(), c.state("three")
	for line, want := range map[string]string{
		"game three":    "no ticket",
		bens.gameLine(): "different addresses",
		strings.Replace(mill.gameLine(), "mill", "three", 1): "not one that I issued",
	} {
		m := anna.message(nil, mill.gameLine()+"\nstatus\n"+line+"\nplot 0602")
		m.From = c.ben.address
		anna.answers(c.plain(m), Refused, 2)[1].says("[three]", want)
		c.ben.hearsNothing()
	}
	if c.state("three") != before {
		t.Error("a part without its own ticket was applied")
	}
	var crowd strings.Builder
	for i := range maxGames + 1 {
		fmt.Fprintf(&crowd, "game g%d\nstatus\n", i)
	}
	anna.answer(annas, crowd.String(), Refused).says("more than 20 games")
}

func TestEachPartCountsAgainstTheAllowance(t *testing.T) {
	c := newClub(t)
	c.twoGames()
	c.now = c.now.Add(day)
	c.opts.RepliesPerDay = 1
	got := c.anna.answers(c.anna.write(nil, "game mill\nstatus\ngame three\nstatus\ngame other\nstatus"), Refused, 2)
	got[1].says("Too many letters")
}

func TestACrashBetweenPartsLosesAndRepeatsNothing(t *testing.T) {
	c := newClub(t)
	mill, three := c.twoGames()
	raw := c.anna.write(mill, "move R1 0302\n"+three.gameLine()+"\nplot 0602")
	j := &job{Service: c.Service, now: c.now}
	var err error
	j.in, err = readArrival(incoming(raw), c.grammar, umpire, nil)
	must(t, err)
	j.from, err = c.identify(j.in)
	must(t, err)
	parts, err := j.divide()
	must(t, err)
	must(t, parts[0].runPart())

	c.restart()
	got := c.anna.answers(raw, Accepted, 2)
	got[0].says("as accepted == move R1 0302")
	got[1].says("as accepted == plot 0602")
	c.anna.answers(raw, Ignored, 0)
}

// soundDrill is the drill once its fault is mended.
type soundDrill struct{ engine.Ruleset }

func (d soundDrill) Open(files component.Set, id string, _ []string) (engine.Rules, error) {
	return d.Ruleset.Open(files, id, nil)
}

func TestAFaultInOnePartFreezesOnlyItsGame(t *testing.T) {
	c := newClub(t)
	mill, three := c.twoGames("option faulty")
	raw := c.anna.write(mill, "sabotage\n"+three.gameLine()+"\nplot 0602\npress blue \"once\"")
	got := c.anna.answers(raw, Failed, 2)
	got[0].says("[mill] Game frozen")
	got[1].says("as accepted == plot 0602")
	c.anna.answers(raw, Ignored, 0)

	before := c.state("three")
	c.readAll()
	c.restart(soundDrill{drill.Ruleset()})
	c.flush()
	c.anna.next().says("[mill]", "is mended")
	c.ben.next().says("[mill]").omits("once")
	if c.state("three") != before {
		t.Error("the retry changed the other game")
	}
}

func TestASignedLetterKeepsEachGamesOrdersOutOfTheOthersRecord(t *testing.T) {
	c := newClub(t)
	anna := c.anna
	anna.register()
	mill, three := c.twoGames()

	// The subject is not signed, so its ticket serves no part.
	got := anna.answers(c.signed(anna.message(mill, "game mill\ndone\n"+three.gameLine()+"\nstanding fire hold"), anna.key), Refused, 2)
	got[0].says("inside the signed text")

	raw, err := compose.Build(anna.message(nil, mill.gameLine()+"\nmove R1 0302\n"+three.gameLine()+"\nplot 0602"), anna.key, c.opts.Key.Public())
	must(t, err)
	anna.answers(raw, Accepted, 2)
	anna.answers(anna.write(mill, "move R2 0102\n"+three.gameLine()+"\nplot 0404"), Accepted, 2)
	anna.answer(mill, "done\nend\n"+three.gameLine()+"\nplot 0101", Accepted)
	var entries []byte
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		ledger, err := tx.Ledger("mill")
		entries, _ = json.Marshal(ledger)
		return err
	}))
	if text := string(entries); strings.Contains(text, "plot 0") || strings.Contains(text, "game three") || strings.Count(text, EntryLetterHash) != 3 {
		t.Errorf("the ledger of mill is %s", text)
	}
}

func TestReadOrdersShowsEveryPart(t *testing.T) {
	c := newClub(t)
	const text = "regardless\ngame mill\ndone\ngame three\ncheck\nplot 0602"
	lines, problems, err := ReadOrders(c.opts.Catalog, umpire, c.anna.write(nil, text))
	if got := strings.Join(lines, "\n"); got != text || problems != nil || err != nil {
		t.Errorf("the lines are %q, the problems %v and the error %v", got, problems, err)
	}
}
