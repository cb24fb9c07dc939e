package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// relayRace has drill's words, and a turn that red and blue share: each moves, and then
// each attacks. An order only says that it ran. Red's attacks need blue's consent.
type relayRace struct{ engine.Rules }

func (r relayRace) Start() (engine.Position, []engine.Step) {
	position, _ := r.Rules.Start()
	return position, []engine.Step{meeting{red, blue}, leg{red, "move"}, leg{blue, "move"}, leg{red, "attack"}, leg{blue, "attack"}}
}

func (relayRace) Vet(engine.View, orders.Order) error { return nil }

// say announces a text, and in a trial whose it is.
type say string

func (say) StepName() string { return "say" }

func (s say) Do(p *engine.Play) {
	p.Announce(engine.Noted, "", nil, "%s", strings.TrimSpace(string(s)+" "+string(p.Author())))
}

type meeting []engine.Seat

func (meeting) StepName() string                                   { return "meeting" }
func (meeting) Default(engine.View, engine.Question) []engine.Step { return nil }
func (meeting) Occasion(engine.Position, engine.Seat) string       { return "meeting" }
func (meeting) PassOver(engine.View) ([]engine.Step, bool)         { return nil, true }

func (m meeting) Questions(engine.Position) (questions []engine.Question) {
	for _, seat := range m {
		questions = append(questions, engine.Question{Seat: seat, Kind: "meeting", Key: "meeting"})
	}
	return questions
}

func (meeting) Read(engine.View, engine.Question, orders.Order) (engine.Answer, error) {
	return engine.Answer{}, engine.ErrOtherQuestion
}

func (m meeting) Before(v engine.View, _ orders.Order) ([]engine.Step, bool) {
	if rest := slices.DeleteFunc(slices.Clone(m), func(s engine.Seat) bool { return s == v.Seat() }); len(rest) > 0 {
		return []engine.Step{rest}, true
	}
	return nil, true
}

type leg struct {
	Seat engine.Seat
	Verb string
}

func (leg) StepName() string                                   { return "leg" }
func (leg) Default(engine.View, engine.Question) []engine.Step { return nil }
func (leg) PassOver(engine.View) ([]engine.Step, bool)         { return nil, true }

func (l leg) Questions(engine.Position) []engine.Question {
	return []engine.Question{{Seat: l.Seat, Kind: l.Verb, Key: "race", Verbs: []string{l.Verb, "done"}}}
}

func (l leg) Before(_ engine.View, next orders.Order) ([]engine.Step, bool) {
	return nil, l.Verb == "move" && next.Branches()[0].Verb != "move"
}

func (l leg) Read(_ engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	switch {
	case o.Verb == "done":
		return engine.Then()
	case l == leg{red, "attack"}:
		return engine.Then(accord{Order: o.Text}, l)
	}
	return engine.Then(say(o.Text), l)
}

// accord asks blue to join red's attack. If it does, it is asked whether to advance.
type accord struct{ Order string }

func (accord) StepName() string { return "accord" }

func (accord) Questions(engine.Position) []engine.Question {
	return []engine.Question{{Seat: blue, Kind: "accord", Mode: engine.Choice}}
}

func (a accord) Claims(_ engine.View, _ []orders.Order, o orders.Order) bool {
	return o.Text == a.Order
}
func (accord) Default(engine.View, engine.Question) []engine.Step { return []engine.Step{veto{}} }

func (a accord) Read(engine.View, engine.Question, orders.Order) (engine.Answer, error) {
	return engine.Then(say("together "+a.Order), pursuit{})
}

type pursuit struct{}

func (pursuit) StepName() string                                   { return "pursuit" }
func (pursuit) Default(engine.View, engine.Question) []engine.Step { return nil }

func (pursuit) Questions(engine.Position) []engine.Question {
	return []engine.Question{{Seat: blue, Kind: "advance", Mode: engine.Choice, Verbs: []string{"advance"}}}
}

func (pursuit) Read(_ engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	return engine.Then(say(o.Text))
}

type veto struct{}

func (veto) StepName() string { return "veto" }

func (veto) Do(p *engine.Play) {
	if !p.Trial() {
		p.Halt(red, engine.Refuse("", "Blue says no"))
	}
}

func race(t *testing.T) *table { return sit(t, relayRace{open(t, "drill/duel")}) }

func wantTold(t *testing.T, events []engine.Event, want ...string) {
	t.Helper()
	var got []string
	for _, e := range events {
		got = append(got, e.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAlliesTakeThePartsByTurnsWhicheverWritesFirst(t *testing.T) {
	letters := map[engine.Seat]string{red: "move R1 0302\ndone", blue: "move B1 0403\nattack 0302 with B1\ndone"}
	for _, seats := range [][]engine.Seat{{red, blue}, {blue, red}} {
		tb := race(t)
		wantTold(t, tb.send(seats[0], letters[seats[0]]))
		if tb.asks(string(seats[1]) + " meeting"); tb.Occasion(seats[0]) != "meeting" {
			t.Errorf("%s has written, and its occasion is %q", seats[0], tb.Occasion(seats[0]))
		}
		wantTold(t, tb.send(seats[1], letters[seats[1]]), "move R1 0302", "move B1 0403", "attack 0302 with B1")
	}
}

func TestACheckPassesOverTheAllysPartsAndShowsNoneOfItsOrders(t *testing.T) {
	tb := race(t)
	tb.send(red, "move R1 0302\ndone")
	wantTold(t, tb.check(blue, "move B1 0403\nattack 0302 with B1").Preview.Events(), "move B1 0403 blue", "attack 0302 with B1 blue")
}

func TestAWaitingLetterIsReplacedUntilTheAllyHasWritten(t *testing.T) {
	tb := race(t)
	tb.send(blue, "move B1 0403")
	wantTold(t, tb.send(blue, "move B1 0401"), "Replaced by your later letter: move B1 0403")
	wantTold(t, tb.send(red, "done"), "move B1 0401")
	tb.asks("blue move")
}

func TestAClaimedOrderAnswersOutOfTurnAndBringsItsOwnAnswers(t *testing.T) {
	tb := race(t)
	tb.send(blue, "attack 0101 with B1\nattack 0202 with R1\nadvance B1\nadvance B2\nattack 0303 with R1\ndone")
	wantTold(t, tb.send(red, "attack 0202 with R1\nattack 0303 with R1\ndone"),
		"together attack 0202 with R1", "advance B1", "Not needed: advance B2", "together attack 0303 with R1", "attack 0101 with B1")
}

func TestAStepCanHaltALetter(t *testing.T) {
	tb := race(t)
	tb.send(blue, "done")
	events := tb.send(red, "attack 0202 with R1\ndone")
	wantTold(t, engine.VisibleTo(red, events).Events(), "Your letter halted. Blue says no.", "Not run: done")
	wantTold(t, engine.VisibleTo(blue, events).Events())
	tb.asks("red attack")
}
