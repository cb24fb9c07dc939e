package playtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Scribbler writes random orders, by filling in forms such as "move U N".
type Scribbler struct {
	Rand  *rand.Rand
	Forms []string
	// Slots returns the words that each capital of a form may stand for. N is left to the scribbler:
	// it is a hex next to the last unit or hex of the order, as Locate places that.
	Slots  func(v engine.View) map[string][]string
	Locate func(v engine.View, name string) hex.Hex
	// Wanted are verbs whose forms come oftener until one is accepted. Accepted has each verb that
	// has been, and the kind of each question that has been asked, with a ? after it.
	Wanted   []string
	Accepted map[string]bool
}

func (s *Scribbler) order(v engine.View, grid hex.Grid) string {
	forms := slices.DeleteFunc(slices.Clone(s.Forms), func(form string) bool {
		verb, _, _ := strings.Cut(form, " ")
		return s.Accepted[verb] || !slices.Contains(s.Wanted, verb)
	})
	if len(forms) == 0 || s.Rand.IntN(2) == 0 {
		forms = s.Forms
	}
	words, slots := strings.Fields(forms[s.Rand.IntN(len(forms))]), s.Slots(v)
	slots["H"] = []string{grid.Hex(s.Rand.IntN(grid.Size())).String(), grid.Hex(s.Rand.IntN(grid.Size())).String()}
	slots["N"] = slots["H"]
	for i, word := range words {
		if choices := slots[word]; choices != nil {
			words[i] = choices[s.Rand.IntN(len(choices))]
		}
		last, isHex := hex.Parse(words[i])
		if !isHex {
			last = s.Locate(v, words[i])
		}
		if grid.Contains(last) {
			slots["N"] = strings.Fields(hex.Join(grid.Neighbors(last), " "))
		}
	}
	return strings.Join(words, " ")
}

// Letter grows by each random order that the check accepts. Every refusal must say what to do.
func (s *Scribbler) Letter(t testing.TB, rules engine.Rules, v engine.View) (letter []orders.Order) {
	t.Helper()
	const tries = 25
	grid := v.Sheet().Map.Grid
	for line := range tries {
		o, err := rules.Grammar().Parse(s.order(v, grid))
		if err != nil {
			t.Fatalf("%s: %v", o.Text, err)
		}
		if o.Line = line + 1; o.Role == orders.Query {
			_, _ = v.Advise(o) // it may be refused, but must not panic
			continue
		}
		o.Regardless = o.Role == orders.Turn && s.Rand.IntN(2) == 0
		problems := v.Check(append(slices.Clip(letter), o)).Problems
		if problems == nil {
			letter, s.Accepted[o.Verb] = append(letter, o), true
		} else if reason := problems[0].Reason; !strings.Contains(reason, ". ") || strings.Contains(reason, "%!") {
			t.Fatalf("`%s` is refused without a cure: %s", o.Text, reason)
		}
	}
	return letter
}

// Sometimes is a Recipe's Letter that writes half of the letters at random, and leaves the rest to the bot.
func (s *Scribbler) Sometimes(t testing.TB, rules engine.Rules) func(engine.View) string {
	return func(v engine.View) string {
		if s.Rand.IntN(2) == 0 {
			return ""
		}
		return orders.Apart(strings.Join(orders.Texts(s.Letter(t, rules, v)), "\n"))
	}
}

// WantAll fails unless each wanted verb was accepted, and each wanted question asked.
func (s *Scribbler) WantAll(t testing.TB) {
	t.Helper()
	for _, want := range s.Wanted {
		if !s.Accepted[want] && !t.Failed() {
			t.Errorf("no game had %s", want)
		}
	}
}

// Inspector holds the true position of a game, which may be over, to what must always be so.
type Inspector func(position engine.Position, over bool) error

// randomGame is a game whose seats write at random. Its twin is saved and loaded after each letter.
type randomGame struct {
	*engine.Game
	*Scribbler
	t       testing.TB
	env     engine.Env
	twin    *engine.Game
	inspect Inspector
	log     []string
}

// Play plays one game to its end, with random letters among those of duty and of the bot. The
// position is inspected after each.
func (s *Scribbler) Play(t testing.TB, rules engine.Rules, seed string, inspect Inspector) {
	t.Helper()
	const mostLetters = 40
	g := &randomGame{Scribbler: s, t: t, env: engine.Env{Dice: Dice(seed)}, inspect: inspect}
	g.Game, _ = engine.NewGame(rules, g.env)
	defer func() {
		if cause := recover(); cause != nil || t.Failed() {
			t.Logf("the last letters:\n%s", strings.Join(g.log[max(0, len(g.log)-2):], "\n--\n"))
			if cause != nil {
				panic(cause)
			}
		}
	}()
	for g.twin = g.reloaded(g.Game); g.Over() == nil; g.playLetter() {
		if len(g.log) > mostLetters*rules.Scenario().PlayerTurns {
			t.Fatal("the game does not end")
		}
	}
}

func (g *randomGame) reloaded(game *engine.Game) *engine.Game {
	return Edited(g.t, game, func(position engine.Position) {
		if err := g.inspect(position, game.Over() != nil); err != nil {
			g.t.Fatal(err)
		}
	})
}

// playLetter has any seat write at random, and then the one that is asked do its duty, or its bot play.
func (g *randomGame) playLetter() {
	seats := g.Rules().Scenario().Seats
	if seat := seats[g.Rand.IntN(len(seats))]; g.Rand.IntN(4) == 0 {
		g.send(seat, g.Letter(g.t, g.Rules(), g.View(seat)))
	}
	for _, write := range []func(engine.View) string{nil, []func(engine.View) string{engine.View.DutyLetter, engine.View.BotLetter}[g.Rand.IntN(4)/3]} {
		if g.Over() != nil {
			return
		}
		v := g.View(g.Questions()[0].Seat)
		if g.Accepted[g.Questions()[0].Kind+"?"] = true; write == nil {
			g.send(v.Seat(), g.Letter(g.t, g.Rules(), v))
		} else {
			g.send(v.Seat(), g.Rules().Grammar().Read(write(v), g.Rules().IsUnit).ForRules())
		}
	}
}

func (g *randomGame) send(seat engine.Seat, letter []orders.Order) {
	g.log = append(g.log, string(seat)+": "+strings.Join(orders.Texts(letter), "\n"))
	events, problems := g.Submit(seat, letter, g.env)
	if problems != nil {
		g.t.Fatalf("refused: %v", problems)
	}
	twinEvents, _ := g.twin.Submit(seat, letter, g.env)
	if diff := cmp.Diff(events, twinEvents); diff != "" {
		g.t.Fatalf("a game that was saved and loaded goes otherwise:\n%s", diff)
	}
	for _, e := range events {
		if strings.Contains(e.Text, "%!") || strings.Contains(e.Text, "0000") && e.Kind != engine.DiceKey {
			g.t.Fatalf("a garbled event: %s", e.Text)
		}
	}
	g.twin = g.reloaded(g.twin)
	one, _ := json.Marshal(g.Game)
	if other, _ := json.Marshal(g.twin); !bytes.Equal(one, other) {
		g.t.Fatalf("saving and loading changed the game:\n%s", cmp.Diff(string(one), string(other)))
	}
}

// Fault returns an error for the first of some faults of a thing that holds, or nil.
func Fault(thing fmt.Stringer, faults map[string]bool) error {
	for _, fault := range slices.Sorted(maps.Keys(faults)) {
		if faults[fault] {
			state, _ := json.Marshal(thing)
			return fmt.Errorf("%s %s: %s", thing, fault, state)
		}
	}
	return nil
}
