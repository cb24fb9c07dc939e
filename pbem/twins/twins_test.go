package twins_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/twins"
)

func TestTheDrillsKeepEveryKindOfSecret(t *testing.T) {
	kinds := map[string]bool{}
	for _, test := range []twins.Test{
		{Scenario: "drill/duel", Draw: true},
		{Scenario: "drill/triangle"},
		{Scenario: "drill/triangle", Options: []string{"long", "delay", "muster"}},
	} {
		test.Ruleset, test.Seed, test.Quick = drill.Ruleset(), 1, testing.Short()
		tally, err := test.Run()
		if err != nil {
			t.Errorf("%s %v: %v", test.Scenario, test.Options, err)
		}
		for kind, reports := range tally {
			kinds[kind] = kinds[kind] || reports > 0
		}
	}
	if len(kinds) != 6 {
		t.Errorf("twins differed only in %v", kinds)
	}
}

// tampered is the drill with its rules wrapped.
type tampered struct {
	engine.Ruleset
	wrap func(engine.Rules) engine.Rules
}

func (t tampered) Open(files component.Set, scenario string, options []string) (engine.Rules, error) {
	rules, err := t.Ruleset.Open(files, scenario, options)
	return t.wrap(rules), err
}

// gossip remembers who has given an order of some kind, and lets it slip.
type gossip struct {
	engine.Rules
	notes    func(orders.Order) bool
	refusing bool
	heard    map[engine.Seat]string
}

func (g gossip) overheard(v engine.View) string {
	var lines string
	for _, seat := range v.Scenario().Seats {
		if seat != v.Seat() {
			lines += g.heard[seat]
		}
	}
	return lines
}

func (g gossip) Vet(v engine.View, o orders.Order) error {
	if g.notes(o) {
		g.heard[v.Seat()] = o.Text
	}
	err := g.Rules.Vet(v, o)
	if err != nil && g.refusing {
		err = errors.New("no " + g.overheard(v))
	}
	return err
}

func (g gossip) Describe(v engine.View) engine.Sheet {
	sheet := g.Rules.Describe(v)
	if !g.refusing {
		sheet.Score = append(sheet.Score, "Rumour: "+g.overheard(v))
	}
	return sheet
}

// tipster lets it slip only in the answer to a query.
type tipster struct{ gossip }

func (t tipster) Describe(v engine.View) engine.Sheet { return t.Rules.Describe(v) }

func (t tipster) Advise(v engine.View, _ orders.Order) (engine.Advice, error) {
	return engine.Advice{"Tip: " + t.overheard(v)}, nil
}

// painter lets it slip only in the picture, by the symbol of a counter that the roster lists under a heading.
type painter struct{ gossip }

func (p painter) Describe(v engine.View) engine.Sheet {
	sheet := p.Rules.Describe(v)
	for i := range sheet.Counters {
		c := &sheet.Counters[i]
		if c.Group, c.Type = "Forces", "infantry"; p.overheard(v) != "" {
			c.Type = "armor"
		}
	}
	return sheet
}

func TestALeakInThePictureAloneIsFound(t *testing.T) {
	paint := func(r engine.Rules) engine.Rules {
		return painter{gossip{Rules: r, notes: func(o orders.Order) bool { return strings.Contains(o.Text, "999") }, heard: map[engine.Seat]string{}}}
	}
	for _, draw := range []bool{true, false} {
		_, err := twins.Test{Ruleset: tampered{drill.Ruleset(), paint}, Scenario: "drill/triangle", Seed: 1, Quick: true, Draw: draw}.Run()
		if err == nil || !strings.Contains(err.Error(), `a report has "the picture `) {
			t.Errorf("drawing %t: %v", draw, err)
		}
	}
}

// deaf takes no standing orders.
type deaf struct{ engine.Rules }

func (d deaf) Vet(v engine.View, o orders.Order) error {
	if o.Role == orders.Standing {
		return errors.New("no")
	}
	return d.Rules.Vet(v, o)
}

func TestTheTestCanFail(t *testing.T) {
	leak := func(refusing bool, notes func(orders.Order) bool) func(engine.Rules) engine.Rules {
		return func(r engine.Rules) engine.Rules { return gossip{r, notes, refusing, map[engine.Seat]string{}} }
	}
	idle := func(o orders.Order) bool { return strings.Contains(o.Text, "999") }
	asks := func(o orders.Order) bool { return o.Has("ask") }
	for _, c := range []struct {
		wrap func(engine.Rules) engine.Rules
		want []string
	}{
		{leak(false, idle), []string{"standing orders that never fire", "it leaks", "Rumour: standing retreat"}},
		{leak(false, func(o orders.Order) bool { return o.Role == orders.Plot }), []string{"it leaks", "Rumour: plot"}},
		{leak(true, asks), []string{"it leaks to a refused letter", "No standing"}},
		{func(r engine.Rules) engine.Rules { return tipster{leak(false, asks)(r).(gossip)} }, []string{"it leaks to the queries", "Tip: standing"}},
		{func(r engine.Rules) engine.Rules { return deaf{r} }, []string{"no twins ever differed in standing orders that never fire"}},
	} {
		_, err := twins.Test{Ruleset: tampered{drill.Ruleset(), c.wrap}, Scenario: "drill/triangle", Seed: 1, Quick: true}.Run()
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q, got %v", want, err)
			}
		}
	}
}
