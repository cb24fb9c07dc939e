// Package story runs tests that are written as a few lines of play: a position,
// dice, orders and what should come of them. Every ruleset shares it, and it
// knows none by name. It sees a game only as a player does, through the order
// parser, visible events and the sheet of a report.
//
// A story is a txtar file. Its comment says what it shows, and cites the case.
// These sections run in order, and may repeat:
//
//	dice           rolls to be thrown next. All must be used. Those that come
//	               first are there for the game's opening steps too. Secret
//	               dice come from the same list.
//	orders SEAT    a letter, which must be accepted unless `refused` follows.
//	refused        lines that its problems must contain, as "line 2: reason".
//	expect [SEAT]  lines that the game must now show to a seat, or to anyone.
//
// Sections of any other name set the game up, and go to the ruleset's Builder
// under their whole name, as in "file tables.txt".
//
// An expected line must occur, on word boundaries, within one line of the game's
// account. A line that starts with "!" must not, and one that starts with "#" is
// a comment. The account holds the events since the last `expect`, or the preview
// of a `check`, with the answers to any queries, and then these facts:
//
//	A at 0204, A eliminated, A off map    also with the seat first: blue A at 0204
//	A: must attack                        each note of the roster
//	asked red: retreat                    the kind of each open question
//	draft red: plot 0404                  each draft, and as `sealed red:` each unopened plot
//	winner blue
//
// After them come the clock, request, examples, score, remarks and markers of the sheet.
// The game is saved and loaded again after every step.
package story

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// Builder opens a game from a story's set-up sections, by name.
type Builder func(sections map[string]string) (engine.Rules, error)

// Run plays every story that matches a file pattern, as a subtest.
func Run(t *testing.T, pattern string, build Builder) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no story matches %s (%v)", pattern, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err == nil {
				err = Play(string(text), build)
			}
			if err != nil {
				t.Errorf("%s: %v", path, err)
			}
		})
	}
}

// Play runs one story, and returns the first way in which the game departs from it.
func Play(text string, build Builder) (err error) {
	setUp := map[string]string{}
	var script []txtar.File
	for _, section := range txtar.Parse([]byte(text)).Files {
		switch verb, _, _ := strings.Cut(section.Name, " "); verb {
		case "dice", "orders", "refused", "expect":
			script = append(script, section)
		default:
			setUp[section.Name] += string(section.Data)
		}
	}
	rules, err := build(setUp)
	if err != nil {
		return err
	}
	r := &runner{}
	for i, section := range script {
		if r.game == nil && section.Name != "dice" {
			if r.game, r.events = engine.NewGame(rules, r.env()); r.fault != nil {
				return fmt.Errorf("as the game starts: %w", r.fault)
			}
		}
		refusal := i+1 < len(script) && script[i+1].Name == "refused"
		if err := r.section(section, refusal); err != nil {
			return fmt.Errorf("at step %d, -- %s --: %w", i+1, section.Name, err)
		}
	}
	switch {
	case len(r.dice) > 0:
		return fmt.Errorf("the dice %v were never thrown", r.dice)
	case r.checks == 0:
		return fmt.Errorf("the story expects nothing")
	}
	return r.fault
}

type runner struct {
	game     *engine.Game
	dice     []int
	events   []engine.Event // since the last expect
	problems []string       // of the last letter
	checks   int
	fault    error
}

func (r *runner) env() engine.Env {
	return engine.Env{
		Dice: func(int, int, int) int {
			if len(r.dice) == 0 {
				r.fault = fmt.Errorf("the game throws more dice than the story gives")
				return 1
			}
			die := r.dice[0]
			r.dice = r.dice[1:]
			return die
		},
		AfterStep: func(g *engine.Game) {
			saved, err := json.Marshal(g)
			if err == nil {
				err = g.Restore(saved)
			}
			if err != nil {
				r.fault = err
			}
		},
	}
}

func (r *runner) section(section txtar.File, refusalFollows bool) error {
	verb, seat, _ := strings.Cut(section.Name, " ")
	text := string(section.Data)
	switch verb {
	case "dice":
		for _, field := range strings.Fields(text) {
			die, err := strconv.Atoi(field)
			if err != nil {
				return err
			}
			r.dice = append(r.dice, die)
		}
		return nil
	case "orders":
		return r.send(engine.Seat(seat), text, refusalFollows)
	case "refused":
		return r.compare(text, r.problems)
	}
	account := r.account(engine.Seat(seat))
	r.events = nil
	return r.compare(text, account)
}

// ask answers a letter's queries, as events that their author alone may see.
func (r *runner) ask(seat engine.Seat, letter orders.Letter) (problems []orders.Problem) {
	for _, o := range letter.Orders {
		if o.Role != orders.Query {
			continue
		}
		advice, err := r.game.View(seat).Advise(o)
		if err != nil {
			problems = append(problems, orders.Problem{Line: o.Line, Reason: err.Error()})
		}
		for line := range strings.Lines(strings.Join(advice, "\n")) {
			r.events = append(r.events, engine.Event{Kind: engine.Noted, To: []engine.Seat{seat}, Text: strings.TrimSpace(line)})
		}
	}
	return problems
}

func (r *runner) send(seat engine.Seat, text string, refusalFollows bool) error {
	rules := r.game.Rules()
	if !rules.Scenario().HasSeat(seat) {
		return fmt.Errorf("the seats are %q", rules.Scenario().Seats)
	}
	letter := rules.Grammar().Read(text, rules.IsUnit)
	if letter.Prose != nil {
		return fmt.Errorf("%q is not read as an order", letter.Prose)
	}
	problems := slices.Concat(letter.Problems, r.ask(seat, letter))
	switch {
	case problems != nil:
	case letter.Check:
		trial := r.game.View(seat).Check(letter.ForRules())
		r.events, problems = append(r.events, trial.Preview.Events()...), trial.Problems
	default:
		var events []engine.Event
		events, problems = r.game.Submit(seat, letter.ForRules(), r.env())
		r.events = append(r.events, events...)
	}
	r.problems = nil
	for _, p := range problems {
		r.problems = append(r.problems, fmt.Sprintf("line %d: %s", p.Line, p.Reason))
	}
	switch {
	case r.fault != nil:
		return fmt.Errorf("%w:\n%s", r.fault, strings.Join(r.account(""), "\n"))
	case refusalFollows && r.problems == nil:
		return fmt.Errorf("the letter was accepted:\n%s", strings.Join(r.account(""), "\n"))
	case !refusalFollows && r.problems != nil:
		return fmt.Errorf("the letter was refused:\n%s", strings.Join(r.problems, "\n"))
	}
	return nil
}
