package lebanon_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/lebanon"
)

var randomGames = flag.Int("random-games", 1, "multiplies the random games that are played; above 1, those of the printed scenarios go to their end")

func TestRandomPlayOfThePrintedScenarios(t *testing.T) {
	catalog := engine.Catalog{lebanon.Ruleset()}
	scenarios, err := catalog.Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	for i, scenario := range scenarios {
		for j, option := range append([]string{""}, scenario.Options...) {
			t.Run(strings.TrimSuffix(scenario.ID+"+"+option, "+"), func(t *testing.T) {
				t.Parallel()
				rules, err := catalog.Open(scenario.ID, strings.Fields(option))
				if err != nil {
					t.Fatal(err)
				}
				for n := range *randomGames {
					g := newRandomGame(t, rules, 100*n+10*i+j).withTwin()
					for g.Over() == nil && (*randomGames > 1 || g.PlayerTurn <= 4) {
						g.playLetter()
					}
				}
			})
		}
	}
}

func TestRandomPlayOnCrowdedMaps(t *testing.T) {
	t.Parallel()
	asked := map[string]bool{}
	// play reports whether a game asks by mail a kind of question that none has before.
	play := func(g *randomGame) (novel bool) {
		for ; g.Over() == nil; g.playLetter() {
			kind := g.Questions()[0].Kind
			novel, asked[kind] = novel || !asked[kind], true
		}
		return novel
	}
	unasked := func(p orders.Policy) bool { return !asked[p.Kind] }
	// After the first few, a game is worth the cost of a twin only if it has something rare.
	for seed, few := 0, 5**randomGames; seed < few || slices.ContainsFunc(vocabulary.Policies, unasked); seed++ {
		if seed > few+mostSeeds {
			t.Fatalf("some kind of question is never asked by mail, only %v", asked)
		}
		if seed < few || play(crowdedGame(t, seed)) {
			play(crowdedGame(t, seed).withTwin())
		}
	}
}

// mostSeeds is how many games may be searched for a rare case.
const mostSeeds = 200

// randomGame is a game whose seats write at random, and which is held to the invariants.
type randomGame struct {
	*engine.Game
	t       *testing.T
	seed    int
	random  *rand.Rand
	env     engine.Env
	letters int
	// twin, if there is one, gets the same letters, and is saved and loaded after every step.
	twin      *engine.Game
	reloading engine.Env
	// last is the latest letter, for the report of a failure.
	last string
}

func newRandomGame(t *testing.T, rules engine.Rules, seed int) *randomGame {
	g := &randomGame{t: t, seed: seed, random: rand.New(rand.NewPCG(uint64(seed), 2)), env: engine.Env{Dice: playtest.Dice(fmt.Sprint(seed))}}
	g.Game, _ = engine.NewGame(rules, g.env)
	return g
}

func crowdedGame(t *testing.T, seed int) *randomGame {
	rules, err := exclusive.Build(crowdedMap(rand.New(rand.NewPCG(uint64(seed), 1))))
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return newRandomGame(t, rules, seed)
}

func (g *randomGame) withTwin() *randomGame {
	w := &watch{randomGame: g}
	g.reloading = engine.Env{Dice: g.env.Dice, AfterStep: func(twin *engine.Game) {
		saved := g.save(twin)
		if err := twin.Restore(saved); err != nil {
			g.failf("%v", err)
		}
		w.afterStep(twin, g.wholeBoard(saved))
	}}
	g.twin, _ = engine.NewGame(g.Rules(), g.reloading)
	return g
}

func (g *randomGame) failf(format string, args ...any) {
	g.t.Helper()
	g.t.Fatalf("seed %d: %s\nThe last letter was from %s", g.seed, fmt.Sprintf(format, args...), g.last)
}

func (g *randomGame) save(game *engine.Game) []byte {
	saved, err := game.MarshalJSON()
	if err != nil {
		g.failf("saving: %v", err)
	}
	return saved
}

func (g *randomGame) load(saved []byte) *engine.Game {
	game, err := engine.LoadGame(g.Rules(), saved)
	if err != nil {
		g.failf("loading: %v", err)
	}
	return game
}

// parse returns the orders among some lines, numbered as they stand.
func (g *randomGame) parse(lines ...string) (letter []orders.Order) {
	for i, line := range lines {
		if o, err := g.Rules().Grammar().Parse(line); err == nil && o.Role != orders.Query {
			o.Line = i + 1
			letter = append(letter, o)
		}
	}
	return letter
}

// playLetter has some seat write, which is usually one that is asked.
func (g *randomGame) playLetter() {
	questions, seats := g.Questions(), g.Rules().Scenario().Seats
	if g.letters++; len(questions) == 0 || g.letters > 300*g.PlayerTurn {
		g.failf("a dead end after %d letters, with the questions %v", g.letters, questions)
	}
	for _, seat := range seats {
		for _, policy := range vocabulary.Policies {
			if g.letters == 1 && (g.random.IntN(3) > 0 || policy.Kind == "displace") {
				g.send(seat, g.parse("standing "+policy.Kind+" ask"))
			}
		}
	}
	v := g.View(oneOf(g.random, questions...).Seat)
	if g.twin != nil {
		g.checkReports(v)
	}
	switch g.random.IntN(25) {
	case 0:
		g.insist(v.Seat(), v.BotLetter())
		return
	case 1:
		g.insist(v.Seat(), v.DutyLetter())
		return
	case 2, 3, 4:
		v = g.View(oneOf(g.random, seats...))
	}
	mend(g.parse(scribble(v, g.random).letter()...), func(letter []orders.Order) []orders.Problem { return g.send(v.Seat(), letter) })
}

// mend strikes out the lines of a letter that are refused, until it is accepted.
func mend(letter []orders.Order, try func([]orders.Order) []orders.Problem) []orders.Order {
	for problems := try(letter); problems != nil; problems = try(letter) {
		left := slices.DeleteFunc(slices.Clone(letter), func(o orders.Order) bool {
			return slices.ContainsFunc(problems, func(p orders.Problem) bool { return p.Line == o.Line })
		})
		if len(left) == len(letter) {
			panic(fmt.Sprintf("%v names no line of %q", problems, orders.Texts(letter)))
		}
		letter = left
	}
	return letter
}

func (g *randomGame) insist(seat engine.Seat, text string) {
	if problems := g.send(seat, g.Rules().Grammar().Read(text, g.Rules().IsUnit).ForRules()); problems != nil {
		g.failf("a letter of the umpire's own was refused: %v", problems)
	}
}

var (
	citesCase = regexp.MustCompile(`\[\d+\.[\d.]+\]`)
	// noRule matches the refusals for which no rule of the game is the cause.
	noRule = regexp.MustCompile(`take back|taken back|You have no unit in|No unit is called|named twice|listed twice`)
)

func (g *randomGame) send(seat engine.Seat, letter []orders.Order) []orders.Problem {
	g.last = fmt.Sprintf("%s:\n%s", seat, strings.Join(orders.Texts(letter), "\n"))
	defer func() {
		if cause := recover(); cause != nil {
			g.t.Logf("seed %d, in the letter of %s", g.seed, g.last)
			panic(cause)
		}
	}()
	if g.twin == nil {
		_, problems := g.Submit(seat, letter, g.env)
		return problems
	}
	before := g.save(g.Game)
	events, problems := g.Submit(seat, letter, g.env)
	for _, p := range problems {
		if g.wantPlain(p.Reason); !citesCase.MatchString(p.Reason) && !noRule.MatchString(p.Reason) {
			g.failf("the refusal of `%s` cites no case: %s", p.Text, p.Reason)
		}
	}
	after := g.save(g.Game)
	if problems != nil {
		if events != nil || !bytes.Equal(before, after) {
			g.failf("a refused letter changed the game")
		}
		return problems
	}
	for _, e := range events {
		g.wantPlain(e.Text)
	}
	again, _ := g.twin.Submit(seat, letter, g.reloading)
	if diff := cmp.Diff(events, again); diff != "" || !bytes.Equal(after, g.save(g.twin)) {
		g.failf("saving and loading changed the game\n%s", diff)
	}
	g.wantNoSecretInSteps(after)
	return nil
}

var garbled = regexp.MustCompile(`%!|[^ -~]|<nil>`)

func (g *randomGame) wantPlain(texts ...string) {
	for _, text := range texts {
		if garbled.MatchString(text) {
			g.failf("%q is not fit for a report", text)
		}
	}
}

// checkReports wants a question put, with examples that are accepted. Anyone's sheet and
// queries must be in plain words, and leave the view alone.
func (g *randomGame) checkReports(asked engine.View) {
	random := rand.New(rand.NewPCG(uint64(g.seed), uint64(g.letters))) // its own, so that the game goes as it would unwatched
	other := g.View(oneOf(random, slices.Concat(g.Rules().Scenario().Seats, []engine.Seat{engine.Onlooker})...))
	sheet := asked.Sheet()
	if sheet.Wanted == "" || sheet.Request == nil || sheet.Examples == nil {
		g.failf("a question is open and the report does not put it")
	}
	for _, example := range sheet.Examples {
		o, err := g.Rules().Grammar().Parse(example)
		if err == nil && o.Role == orders.Query {
			_, err = asked.Advise(o)
		}
		if problems := asked.Check(g.parse(example)).Problems; err != nil || problems != nil {
			g.failf("the example `%s` is refused: %v %v\n%s", example, err, problems, strings.Join(sheet.Request, "\n"))
		}
	}
	before, _ := json.Marshal(other.Position())
	g.wantPlain(slices.Concat(sheet.Request, sheet.Score, other.Sheet().Request, other.Sheet().Score)...)
	if other.Seat() != engine.Onlooker {
		g.wantPlain(g.advice(other, scribble(other, random).order("odds", "reach"))...)
	}
	if after, _ := json.Marshal(other.Position()); !bytes.Equal(before, after) {
		g.failf("a report or a query changed the view")
	}
}

// advice returns the answer to a query, or its refusal.
func (g *randomGame) advice(v engine.View, query string) (answer []string) {
	o, err := g.Rules().Grammar().Parse(query)
	if err == nil {
		answer, err = v.Advise(o)
	}
	if err != nil {
		return []string{err.Error()}
	}
	if answer == nil {
		g.failf("`%s` gets no answer", query)
	}
	return strings.Split(strings.Join(answer, "\n"), "\n")
}
