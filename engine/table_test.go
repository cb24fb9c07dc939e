package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/orders"
)

const (
	red   engine.Seat = "red"
	blue  engine.Seat = "blue"
	green engine.Seat = "green"
)

// storm beats B1 at a differential of +3, whatever the die. B1 can then retreat
// to 0401, 0403, 0502 or 0503, and goes to 0403 by default.
const storm = "move R1 0302\nattack 0402 with R1\n"

// table is a game of drill whose dice all show 1, and are counted.
type table struct {
	*testing.T
	*engine.Game
	env   engine.Env
	rolls int
}

func open(t *testing.T, scenario string, options ...string) engine.Rules {
	t.Helper()
	rules, err := engine.Catalog{drill.Ruleset()}.Open(scenario, options)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func sit(t *testing.T, rules engine.Rules) *table {
	tb := &table{T: t}
	tb.env.Dice = func(_, _, _ int) int { tb.rolls++; return 1 }
	tb.Game, _ = engine.NewGame(rules, tb.env)
	return tb
}

func duel(t *testing.T) *table { return sit(t, open(t, "drill/duel")) }

func read(t *testing.T, rules engine.Rules, text string) []orders.Order {
	t.Helper()
	letter := rules.Grammar().Read(text, rules.IsUnit)
	if len(letter.Problems)+len(letter.Prose) > 0 {
		t.Fatalf("the test's letter does not parse: %v %q", letter.Problems, letter.Prose)
	}
	return letter.ForRules()
}

// send submits a letter that must be accepted.
func (t *table) send(seat engine.Seat, text string) []engine.Event {
	t.Helper()
	events, problems := t.Submit(seat, read(t.T, t.Rules(), text), t.env)
	if len(problems) > 0 {
		t.Fatalf("%s's letter was refused: %v", seat, problems)
	}
	return events
}

// refuse submits a letter that must be refused for exactly these lines, and
// must leave no trace.
func (t *table) refuse(seat engine.Seat, text string, lines ...int) []orders.Problem {
	t.Helper()
	before, rolls := t.saved(), t.rolls
	events, problems := t.Submit(seat, read(t.T, t.Rules(), text), t.env)
	var got []int
	for _, p := range problems {
		got = append(got, p.Line)
	}
	if !slices.Equal(got, lines) {
		t.Fatalf("want problems on lines %v, got %v", lines, problems)
	}
	if len(events) > 0 || t.rolls != rolls || t.saved() != before {
		t.Fatalf("a refused letter left a trace: %v, %d dice", events, t.rolls-rolls)
	}
	return problems
}

func (t *table) check(seat engine.Seat, text string) engine.Trial {
	t.Helper()
	return t.View(seat).Check(read(t.T, t.Rules(), text))
}

func (t *table) saved() string {
	t.Helper()
	data, err := t.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// asks holds the open questions to a list such as "red turn".
func (t *table) asks(want ...string) {
	t.Helper()
	var got []string
	for _, q := range t.Questions() {
		got = append(got, string(q.Seat)+" "+q.Kind)
	}
	same(t.T, "open questions", got, want...)
}

func (t *table) stands(unit, where string) {
	t.Helper()
	counters := t.View(red).Sheet().Counters
	i := slices.IndexFunc(counters, func(c engine.Counter) bool { return c.Name == unit })
	if i < 0 || counters[i].Hex.String() != where {
		t.Errorf("want %s in %s, got %v", unit, where, counters)
	}
}

// told returns the texts that a seat sees: of some kinds, or else of all.
func told(seat engine.Seat, events []engine.Event, kinds ...engine.EventKind) []string {
	var texts []string
	for _, e := range engine.VisibleTo(seat, events).Events() {
		if len(kinds) == 0 || slices.Contains(kinds, e.Kind) {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

func lines(list []orders.Order) []string {
	var texts []string
	for _, o := range list {
		texts = append(texts, o.Text)
	}
	return texts
}

func same(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func failsWith(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("want an error with %q, got %v", want, err)
	}
}
