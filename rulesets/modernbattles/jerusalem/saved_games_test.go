package jerusalem_test

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
)

// Samples stand for the games that hosts have stored, so none is ever replaced.
// After adding a step, add a sample: go test -run SavedGames -write-sample NAME
var writeSample = flag.String("write-sample", "", "write testdata/saved/NAME.json.gz from this release")

// sample is games as one release saved them, with the components they began with.
type sample struct {
	Scenario   string
	Components component.Set
	// Games has a game for each step, saved when that step was next.
	Games map[string]json.RawMessage
}

func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	if *writeSample != "" {
		makeSample(t, filepath.Join("testdata", "saved", *writeSample+".json.gz"))
	}
	paths, _ := filepath.Glob("testdata/saved/*.json.gz")
	// These two always run before the next question, so no stored game holds them.
	sampled := map[string]bool{"propose-deployment": true, "remark": true}
	var rules engine.Rules
	for _, path := range paths {
		s := readSample(t, path)
		var err error
		if rules, err = jerusalem.Ruleset().Open(s.Components, s.Scenario, nil); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for _, step := range slices.Sorted(maps.Keys(s.Games)) {
			sampled[step] = true
			game, err := engine.LoadGame(rules, s.Games[step])
			if err != nil {
				t.Fatalf("%s, at %s: %v", path, step, err)
			}
			var was, now any
			again, err := game.MarshalJSON()
			if err != nil || json.Unmarshal(s.Games[step], &was) != nil || json.Unmarshal(again, &now) != nil || !keeps(now, was) {
				t.Errorf("%s, at %s: loading loses something (%v)", path, step, err)
			}
			playOut(t, game, engine.Env{Dice: seededDice("later")})
		}
	}
	if rules == nil {
		t.Fatal("there is no sample")
	}
	for _, step := range rules.Steps() {
		if !sampled[step.StepName()] {
			t.Errorf("no sample holds the step %s", step.StepName())
		}
	}
}

// keeps reports whether a JSON value holds all of an older one. It may add fields.
func keeps(now, was any) bool {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range was {
			if !keeps(fields[name], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := now.([]any)
		return slices.EqualFunc(list, was, keeps)
	}
	return now == was
}

func seededDice(seed string) func(turn, n, sides int) int {
	return func(turn, n, sides int) int { return dice.Roll(dice.Key(seed), "", 1000*turn+n, sides) }
}

func send(t *testing.T, game *engine.Game, seat engine.Seat, text string, env engine.Env) {
	t.Helper()
	letter := game.Rules().Grammar().Read(text, game.Rules().IsUnit)
	if _, problems := game.Submit(seat, letter.ForRules(), env); problems != nil || letter.Problems != nil {
		t.Fatalf("%s was refused: %v %v", seat, problems, letter.Problems)
	}
}

func playOut(t *testing.T, game *engine.Game, env engine.Env) {
	t.Helper()
	send(t, game, "israel", "", env) // runs on to the next question
	for letters := 0; game.Over() == nil; letters++ {
		if letters > 1000 {
			t.Fatal("the game does not end")
		}
		seat := game.Questions()[0].Seat
		send(t, game, seat, game.View(seat).BotLetter(), env)
	}
}

func readSample(t *testing.T, path string) (s sample) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var text io.Reader
	if text, err = gzip.NewReader(file); err == nil {
		err = json.NewDecoder(text).Decode(&s)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return s
}

func makeSample(t *testing.T, path string) {
	t.Helper()
	s := sample{Scenario: "jerusalem/jihad", Components: jerusalem.Ruleset().Components(), Games: map[string]json.RawMessage{}}
	rules, err := jerusalem.Ruleset().Open(s.Components, s.Scenario, nil)
	if err != nil {
		t.Fatal(err)
	}
	// The last sighting of each step is kept, so that little is left to play.
	keep := func(g *engine.Game) {
		var saved struct{ Steps []struct{ Name string } }
		data, err := g.MarshalJSON()
		if err != nil || json.Unmarshal(data, &saved) != nil {
			t.Fatal(err)
		}
		if len(saved.Steps) > 0 {
			s.Games[saved.Steps[len(saved.Steps)-1].Name] = data
		}
	}
	for _, seed := range []string{"a", "b", "c"} {
		env := engine.Env{Dice: seededDice(seed), AfterStep: keep}
		game, _ := engine.NewGame(rules, env)
		send(t, game, "israel", "standing lose spare 1/Ari\ndeploy 1/Uri 0210\ndone", env)
		send(t, game, "jordan", "standing fpf when differential >= +4 use all\nstanding retreat for 25+ ask", env)
		playOut(t, game, env)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		t.Fatal(err)
	}
	packed := gzip.NewWriter(file)
	for _, err := range []error{json.NewEncoder(packed).Encode(s), packed.Close(), file.Close()} {
		if err != nil {
			t.Fatal(err)
		}
	}
}
