package modernbattles_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/bundeswehr"
	"github.com/umpire/umpire/rulesets/modernbattles/dmz"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

var choices = []string{"fpf", "retreat", "displace", "lose", "advance"}

func TestRandomPlayOfThePrintedScenarios(t *testing.T) {
	catalog := engine.Catalog{jerusalem.Ruleset(), yugoslavia.Ruleset(), bundeswehr.Ruleset(), dmz.Ruleset()}
	scenarios, err := catalog.Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	for i, scenario := range scenarios {
		t.Run(scenario.ID, func(t *testing.T) {
			t.Parallel()
			rules, err := catalog.Open(scenario.ID, scenario.Options)
			if err != nil {
				t.Fatal(err)
			}
			limit := noStacking
			if gameOf(rules.Scenario()) == "jerusalem" {
				limit = jerusalemStacking
			}
			for n := range *randomGames {
				playAtRandom(t, rules, limit, uint64(100*n+i), map[string]int{})
			}
		})
	}
}

var randomGames = flag.Int("random-games", 1, "how many random games to play of each printed scenario")

func gameOf(s engine.Scenario) string { return path.Dir(s.ID) }

// Small crowded maps bring on the rare cases: chains of displacement, trapped
// units, and attacks that events spoil.
func TestRandomPlayOnCrowdedMaps(t *testing.T) {
	for _, game := range []struct {
		folio    *mb.Folio
		seats    []engine.Seat
		stacking stacking
	}{
		{&mb.Folio{Game: "standard"}, []engine.Seat{"blue", "red"}, noStacking},
		{frontier, []engine.Seat{"blue", "red", "green"}, noStacking},
		{jerusalem.Ruleset(), []engine.Seat{"israel", "jordan"}, jerusalemStacking},
	} {
		t.Run(game.folio.Game, func(t *testing.T) {
			t.Parallel()
			asked := map[string]int{}
			for seed := range uint64(crowdedGames) {
				sections := crowdedMap(rand.New(rand.NewPCG(seed, 1)), game.seats)
				rules, err := sandtable.Builder(game.folio, game.seats...)(sections)
				if err != nil {
					t.Fatal(err)
				}
				playAtRandom(t, rules, game.stacking, seed, asked)
			}
			for _, kind := range append(choices, "undo") {
				if asked[kind] == 0 {
					t.Errorf("no game asked a %s question by mail: %v", kind, asked)
				}
			}
		})
	}
}

const crowdedGames = 20

func crowdedMap(random *rand.Rand, seats []engine.Seat) map[string]string {
	grid := hex.Grid{Columns: 7, Rows: 7}
	ground := "size 7 7\nroad 0401 0402 0403 0404 0405 0406 0407\nbridge 0402-0401 Ford\nriver 0302-0301 0502-0501\nregion jerusalem 0104 0204\n"
	position := ""
	for i := range grid.Size() {
		h := grid.Hex(i)
		if kinds := []string{"rough", "town", "mixed"}; random.IntN(4) == 0 {
			ground += fmt.Sprintln(kinds[random.IntN(len(kinds))], h)
		}
		if h.Row() == 4 || random.IntN(4) == 0 {
			continue
		}
		values := fmt.Sprintf("%d-%d-4", 1+random.IntN(7), 1+random.IntN(3))
		kind := []string{"infantry", "infantry", "armor", ""}[random.IntN(4)]
		if kind == "" {
			values = "3-2-4/1-4"
		}
		seat := seats[min(1, 4/h.Row())]
		if len(seats) > 2 {
			seat, values, kind = threeSided(random, seats, h, values, kind)
		}
		position += fmt.Sprintf("%s U%d %s %s %s\n", seat, i, values, h, kind)
	}
	return map[string]string{
		"map": ground, "position": position, "pools": "mixed" + strings.Repeat(" 0-1 2-3 6-2", 16),
		"scenario": fmt.Sprintf("support %s 1 3\nsupport %s 2 2\n", seats[0], seats[1]),
	}
}

// threeSided gives a unit to one of three seats, and makes some untried and some late.
func threeSided(random *rand.Rand, seats []engine.Seat, h hex.Hex, values, kind string) (engine.Seat, string, string) {
	if kind != "" && random.IntN(2) == 0 {
		values, kind = "U-4", kind+" pool=mixed"
	}
	if h.Row() == 1 || h.Row() == 7 {
		kind += fmt.Sprintf(" turn=%d", 1+random.IntN(2))
	}
	return seats[(h.Row()/4+h.Column()/4)%3], values, kind
}

// noStacking lets only the units of a camp share a hex.
func noStacking(_ *mb.Board, u *mb.Unit) int {
	if u.Has(mb.Stacked) && u.Hex == u.Start {
		return 0
	}
	return 1
}

// stacking gives the limit of a unit's hex, or 0 if the unit does not count.
type stacking func(*mb.Board, *mb.Unit) int

func jerusalemStacking(b *mb.Board, u *mb.Unit) int {
	m := b.Setup().Map
	limit := map[engine.Seat]int{"israel": 3, "jordan": 2}[b.Setup().Seat(u.Side)]
	switch {
	case u.Has("company") || u.Type == mb.Garrison && !u.Has("city-brigade"):
		return 0
	case m.Region("jerusalem").Contains(u.Hex):
		return 3
	case m.Kind(u.Hex) == "rough" || m.Kind(u.Hex) == "mountain":
		return limit - 1
	}
	return limit
}

// playAtRandom plays one game twice over, letter for letter. The twin is saved
// and loaded after every step.
func playAtRandom(t *testing.T, rules engine.Rules, limit stacking, seed uint64, asked map[string]int) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 2))
	w := &watch{t: t, seed: seed, limit: limit, eliminated: map[mb.UnitID]bool{}}
	roll := func(turn, n, sides int) int { return dice.Roll(dice.Key(fmt.Sprint(seed, turn)), "", n, sides) }
	env := engine.Env{Dice: roll, AfterStep: w.afterStep}
	reloading := engine.Env{Dice: roll, AfterStep: func(g *engine.Game) {
		if err := g.Restore(w.save(g)); err != nil {
			w.failf("%v", err)
		}
	}}
	game, _ := engine.NewGame(rules, env)
	twin, _ := engine.NewGame(rules, reloading)

	send := func(seat engine.Seat, text string, sure bool) {
		letter := rules.Grammar().Read(text, rules.IsUnit)
		if letter.Problems != nil || letter.Prose != nil {
			w.failf("%q does not parse: %v", text, letter.Problems)
		}
		before := w.save(game)
		events, problems := game.Submit(seat, letter.ForRules(), env)
		switch {
		case problems != nil && sure:
			w.failf("a legal letter was refused:\n%s\n%v", text, problems)
		case problems != nil && !bytes.Equal(before, w.save(game)):
			w.failf("a refused letter changed the game:\n%s", text)
		case problems == nil:
			again, _ := twin.Submit(seat, letter.ForRules(), reloading)
			if diff := cmp.Diff(events, again); diff != "" || !bytes.Equal(w.save(game), w.save(twin)) {
				w.failf("saving and loading changed the game, after\n%s\n%s", text, diff)
			}
		}
	}
	for _, seat := range rules.Scenario().Seats {
		for _, kind := range choices {
			if random.IntN(3) > 0 {
				send(seat, "standing "+kind+" ask", true)
			}
		}
	}
	for letters := 0; game.Over() == nil; letters++ {
		questions := game.Questions()
		if len(questions) == 0 || letters > 500*rules.Scenario().PlayerTurns {
			w.failf("a dead end after %d letters, with the questions %v", letters, questions)
		}
		seat := questions[0].Seat
		asked[questions[0].Kind]++
		w.checkExamples(game.View(seat), rules.Grammar())
		w.askAtRandom(game, random)
		text, sure := mb.RandomLetter(game.View(seat), random)
		if text == "" || random.IntN(30) == 0 {
			// The bot must be able to take over a seat at any point.
			send(seat, game.View(seat).BotLetter(), true)
			continue
		}
		if random.IntN(15) == 0 {
			send(seat, game.View(seat).DutyLetter(), true)
			continue
		}
		before := game.View(seat)
		send(seat, text, sure)
		if q, _ := game.Question(seat); q.Kind == "turn" && game.View(seat).Revocable() != nil && random.IntN(3) == 0 {
			asked["undo"]++
			w.takeBack(game, before, random, send)
		}
	}
}

// takeBack undoes some moves at random, and sometimes then the rest. If they are all
// that has happened since an earlier view, the board must be as it was in that.
func (w *watch) takeBack(game *engine.Game, before engine.View, random *rand.Rand, send func(engine.Seat, string, bool)) {
	seat := before.Seat()
	v := game.View(seat)
	units, was, is := v.Revocable(), before.Position().(*mb.Board), v.Position().(*mb.Board)
	onlyThese := before.Revocable() == nil && is.Phase == mb.MovementPhase && len(is.Where(func(u *mb.Unit) bool {
		return u.Is(mb.HasMoved|mb.Exited) && !was.Unit(u.ID).Is(mb.HasMoved|mb.Exited)
	})) == len(units)
	for range 2 {
		send(seat, []string{"undo", "undo " + units[random.IntN(len(units))]}[random.IntN(2)], false)
	}
	if random.IntN(2) == 0 || !onlyThese {
		return
	}
	if game.View(seat).Revocable() != nil {
		send(seat, "undo all", true)
	}
	was.Announced = true
	want, _ := json.Marshal(was)
	if got, _ := json.Marshal(game.View(seat).Position()); !bytes.Equal(got, want) {
		w.failf("`undo all` left the board\n%s\nwhich had been\n%s", got, want)
	}
}

// askAtRandom has some seat put queries, which may be refused but must leave its view alone.
func (w *watch) askAtRandom(game *engine.Game, random *rand.Rand) {
	if random.IntN(20) > 0 {
		return
	}
	seats := game.Rules().Scenario().Seats
	v := game.View(seats[random.IntN(len(seats))])
	units := v.Position().(*mb.Board).Units
	one, other := units[random.IntN(len(units))], units[random.IntN(len(units))]
	target := max(one.Hex, hex.At(1, 1))
	before, _ := json.Marshal(v.Position())
	for _, text := range []string{"reach " + one.Name, fmt.Sprint("odds ", target), fmt.Sprintf("odds %s with %s support up to 2", target, other.Name)} {
		o, err := game.Rules().Grammar().Parse(text)
		if err != nil {
			w.failf("%s: %v", text, err)
		}
		if advice, err := v.Advise(o); advice == nil && err == nil || strings.Contains(fmt.Sprint(advice, err), "%!") {
			w.failf("`%s` is answered with %q, %v", text, advice, err)
		}
	}
	if after, _ := json.Marshal(v.Position()); !bytes.Equal(before, after) {
		w.failf("a query changed the view")
	}
}
