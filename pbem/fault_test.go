package pbem

import (
	"encoding/json"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
)

// patched is the drill with its rules wrapped.
type patched struct {
	engine.Ruleset
	wrap func(engine.Rules) engine.Rules
}

func (p patched) Open(files component.Set, id string, options []string) (engine.Rules, error) {
	rules, err := p.Ruleset.Open(files, id, options)
	return p.wrap(rules), err
}

type badBot struct{ engine.Rules }

func (badBot) Bot(engine.View) string { return "move B1 0909" }

type noPicture struct{ engine.Rules }

func (noPicture) Describe(engine.View) engine.Sheet { panic("no picture") }

func TestPanicFreezesOnlyItsGame(t *testing.T) {
	c := newClub(t)
	c.triangle()
	three := c.anna.latest()
	c.duel("option faulty")
	mill, bens := c.anna.latest(), c.ben.latest()
	defer c.unchanged()()

	raw := c.anna.write(mill, "move R1 0302\nsabotage\npress blue \"unsent\"")
	c.post(raw, Failed)
	c.anna.next().says("Game frozen", "Your letter is kept").omits("sabotage")
	c.ben.next().says("Game frozen").omits("sabotage", "unsent", "Your letter")
	c.person(host).next().says("mill is frozen", "drill: sabotage")
	c.post(raw, Ignored)

	c.anna.answer(mill, "done", Refused).says("frozen")
	c.ben.answer(bens, "status", Refused).says("frozen")
	c.anna.answer(three, "plot nothing", Accepted)

	// The same release fails in the same way, and troubles nobody again.
	c.readAll()
	c.restart()
	c.flush()
	for _, p := range c.people {
		p.hearsNothing()
	}
	c.anna.answer(mill, "done", Refused).says("frozen")
}

func TestHeldLetterGoesThroughOnceTheFaultIsMended(t *testing.T) {
	t.Parallel()
	final := map[bool]string{}
	key := clubFor(t).opts.Key // the ledger names it
	for _, faulty := range []bool{false, true} {
		c := clubFor(t)
		c.opts.Key = key
		c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue bot", Accepted)
		c.anna.reply("join", Accepted)
		if faulty {
			c.restart(patched{drill.Ruleset(), func(r engine.Rules) engine.Rules { return badBot{r} }})
			c.anna.reply(takeMillford, Failed).omits("die ")
			c.restart(drill.Ruleset())
			c.flush()
			c.anna.next().says("is mended", "The host has had the held letter tried again", "6 against 3", "Your move: turn 2")
		} else {
			c.anna.reply(takeMillford, Accepted)
		}
		c.anna.reply("done", Accepted)
		// The ledgers differ, by the entry that announces the retry.
		var saved struct{ Game json.RawMessage }
		must(t, json.Unmarshal([]byte(c.state("mill")), &saved))
		final[faulty] = string(saved.Game)
	}
	if final[true] != final[false] || final[true] == "" {
		t.Errorf("the fault changed the game from\n%s\nto\n%s", final[false], final[true])
	}
}

func TestFaultThatNoDieCanShowFreezesNothing(t *testing.T) {
	c := newClub(t)
	c.duel()
	report := c.anna.latest()
	c.restart(patched{drill.Ruleset(), func(r engine.Rules) engine.Rules { return noPicture{r} }})
	c.anna.answer(report, "map 0303", Failed).says("no mistake of yours")
	c.person(host).next().says("no picture")
	c.anna.answer(report, "status", Accepted).says("keeps the position out", "game mill ticket")
	c.restart(drill.Ruleset())
	c.ben.hearsNothing()
	c.anna.reply(takeMillford, Accepted)
}
