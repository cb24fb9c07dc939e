package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/playtest"
)

// doubleBlind says whether a scenario's ID, or a test's name, is that of a game in which all counters start face down.
func doubleBlind(name string) bool {
	return strings.Contains(name, "mechwar/") || strings.Contains(name, "assault/")
}

// variantsOf lists a scenario plain and with each of its options. A double-blind game is long, and has them all at once.
func variantsOf(scenario engine.Scenario) [][]string {
	if doubleBlind(scenario.ID) {
		return [][]string{nil, scenario.Options}
	}
	return append([][]string{nil}, slices.Collect(slices.Chunk(scenario.Options, 1))...)
}

// forEachVariant runs a test on each of those, for every scenario.
func forEachVariant(t *testing.T, test func(*testing.T, engine.Rules, *rand.Rand)) {
	t.Helper()
	games := append(catalog(), drill.Ruleset())
	scenarios, err := games.Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	for i, scenario := range scenarios {
		ruleset, err := games.Ruleset(scenario.ID)
		if err != nil {
			t.Fatal(err)
		}
		for j, options := range variantsOf(scenario) {
			t.Run(strings.Join(append([]string{scenario.ID}, options...), "+"), func(t *testing.T) {
				t.Parallel()
				rules, err := ruleset.Open(ruleset.Components(), scenario.ID, options)
				if err != nil {
					t.Fatal(err)
				}
				test(t, rules, rand.New(rand.NewPCG(uint64(i), uint64(j))))
			})
		}
	}
}

func envOf(random *rand.Rand) engine.Env {
	return engine.Env{Dice: func(_, _, sides int) int { return 1 + random.IntN(sides) }}
}

var dutyLine = regexp.MustCompile(`^(default|done|regardless|(deploy|move|defilade|column|mount) .*|attack [\d ]+ with .*)$`)

// compelsMove matches the refusals of `done` that a move can cure.
var compelsMove = regexp.MustCompile(`\[22\.1|would do\.$`)

// sendDuty plays a seat's duty letter, and holds each line to being compulsory.
func sendDuty(t *testing.T, game *engine.Game, seat engine.Seat, env engine.Env) {
	t.Helper()
	v := game.View(seat)
	text := v.DutyLetter()
	done := game.Rules().Grammar().Read("done", game.Rules().IsUnit).ForRules()
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if !dutyLine.MatchString(line) || strings.Contains(line, " support") || strings.Contains(line, " table") {
			t.Fatalf("%s: `%s` is no duty", seat, line)
		}
		verb, _, _ := strings.Cut(line, " ")
		if slices.Contains([]string{"default", "done", "regardless"}, verb) {
			continue
		}
		problems := v.Check(done).Problems
		if problems == nil || verb == "move" && !compelsMove.MatchString(problems[0].Reason) {
			t.Fatalf("%s: `%s` is voluntary, since `done` gets %v", seat, line, problems)
		}
	}
	playtest.Send(t, game, seat, text, env)
}

func TestDutyLettersAloneFinishEveryGame(t *testing.T) {
	forEachVariant(t, func(t *testing.T, rules engine.Rules, random *rand.Rand) {
		env := envOf(random)
		game, _ := engine.NewGame(rules, env)
		for letters := 0; game.Over() == nil; letters++ {
			if letters > 4*rules.Scenario().PlayerTurns {
				t.Fatalf("no end after %d letters", letters)
			}
			sendDuty(t, game, game.Questions()[0].Seat, env)
		}
		if text := game.View(rules.Scenario().Seats[0]).DutyLetter(); text != "" {
			t.Errorf("a finished game has the duty %q", text)
		}
	})
}

// One seat is often late, before its turn or part way through it, and wants to be
// asked everything. An onlooker watches.
func TestDutyLettersTakeOverAnywhereWhileAnOnlookerWatches(t *testing.T) {
	forEachVariant(t, func(t *testing.T, rules engine.Rules, random *rand.Rand) {
		env, seats := envOf(random), rules.Scenario().Seats
		game, _ := engine.NewGame(rules, env)
		late := seats[random.IntN(len(seats))]
		for _, line := range askEverything(rules.Grammar()) {
			game.Submit(late, rules.Grammar().Read(line, nil).ForRules(), env) // some are not for every seat
		}
		if len(game.View(late).Standing()) < 2 {
			t.Fatalf("%s has the standing orders %v", late, game.View(late).Standing())
		}
		for letters, begun := 0, 0; game.Over() == nil; letters++ {
			if letters > 40*rules.Scenario().PlayerTurns {
				t.Fatalf("no end after %d letters", letters)
			}
			seat := game.Questions()[0].Seat
			switch {
			case seat != late:
				playtest.Send(t, game, seat, game.View(seat).BotLetter(), env)
			case begun != game.PlayerTurn && random.IntN(3) > 0:
				begun = game.PlayerTurn
				all := rules.Grammar().Read(game.View(seat).BotLetter(), rules.IsUnit).ForRules()
				game.Submit(seat, all[:random.IntN(len(all))], env) // a part that is refused changes nothing
			default:
				begun = game.PlayerTurn
				sendDuty(t, game, seat, env)
			}
			if letters%5 == 0 || game.Over() != nil {
				wantOnlyPublic(t, game.View(engine.Onlooker))
			}
		}
	})
}

var heldMarker = regexp.MustCompile(`holds [a-z]+\d+`)

func wantOnlyPublic(t *testing.T, v engine.View) {
	t.Helper()
	sheet := v.Sheet()
	if len(v.Standing())+len(v.Waiting())+len(v.Drafts())+len(v.Sealed())+len(sheet.Request)+len(sheet.Examples) > 0 || sheet.Wanted != "" {
		t.Fatalf("an onlooker has orders, or is asked for them: %q %q", sheet.Request, sheet.Examples)
	}
	// In a double-blind game no counter is known until one is on the map for both to see.
	if sheet.Map == nil || sheet.Counters == nil && !doubleBlind(v.Scenario().ID) || sheet.Score == nil {
		t.Fatal("an onlooker's sheet lacks the map, the counters or the score")
	}
	if hand := heldMarker.FindString(fmt.Sprint(sheet.Score)); hand != "" {
		t.Fatalf("an onlooker is told that a seat %s", hand)
	}
	for _, c := range sheet.Counters {
		if c.FaceDown && c.Type+c.Values != "" || slices.Contains(c.Notes, "hidden") {
			t.Fatalf("an onlooker sees %+v", c)
		}
	}
}
