package playtest

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// Samples stand for the games that hosts have stored, so none is ever replaced.
// After adding a step or a field, add a sample: go test -run SavedGames -write-sample NAME
var writeSample = flag.String("write-sample", "", "add testdata/saved/NAME-*.json.gz for the steps and fields that no sample holds")

// sample is games as one release saved them, with the components they began with.
type sample struct {
	Scenario   string
	Options    []string `json:",omitempty"`
	Components component.Set
	// Games has a game for each step, saved when that step was next, and for each field.
	Games map[string]json.RawMessage
}

// SavedGames opens each game in testdata/saved, sees that loading loses nothing,
// and has the bots play it out. Each of some steps must be among them, and each
// field of the recipes.
func SavedGames(t testing.TB, ruleset engine.Ruleset, steps []engine.Step, recipes ...Recipe) {
	t.Helper()
	const pattern = "testdata/saved/*.json.gz"
	for i, recipe := range recipes {
		if *writeSample != "" {
			recipe.Fields = unsampledFields(t, pattern, recipe.Fields)
			recipe.write(t, ruleset, fmt.Sprintf("testdata/saved/%s-%d.json.gz", *writeSample, i+1), SampledSteps(t, pattern))
		}
	}
	paths, _ := filepath.Glob(pattern)
	if paths == nil {
		t.Fatal("there is no sample")
	}
	for _, path := range paths {
		s := readSample(t, path)
		rules, err := ruleset.Open(s.Components, s.Scenario, s.Options)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for _, step := range slices.Sorted(maps.Keys(s.Games)) {
			game, err := engine.LoadGame(rules, s.Games[step])
			if err != nil {
				t.Fatalf("%s, at %s: %v", path, step, err)
			}
			var was, now any
			again, err := game.MarshalJSON()
			if err != nil || json.Unmarshal(s.Games[step], &was) != nil || json.Unmarshal(again, &now) != nil || !keeps(now, was) {
				t.Errorf("%s, at %s: loading loses something (%v)", path, step, err)
			}
			Recipe{}.playOut(t, game, engine.Env{Dice: Dice("later")})
		}
	}
	sampled := SampledSteps(t, pattern)
	for _, step := range steps {
		if !sampled[step.StepName()] && !opensTheGame(t, ruleset, recipes, step) {
			t.Errorf("no sample holds the step %s", step.StepName())
		}
	}
	var fields []string
	for _, recipe := range recipes {
		fields = append(fields, recipe.Fields...)
	}
	for _, field := range unsampledFields(t, pattern, slices.Compact(slices.Sorted(slices.Values(fields)))) {
		t.Errorf("no sample holds the field %s", field)
	}
}

// unsampledFields returns those of some fields that no sample holds.
func unsampledFields(t testing.TB, pattern string, fields []string) []string {
	t.Helper()
	fields = slices.Clone(fields)
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		for _, game := range readSample(t, path).Games {
			fields = slices.DeleteFunc(fields, heldBy(t, game))
		}
	}
	return fields
}

// heldBy returns a test of whether a saved game's position has a value in a field.
func heldBy(t testing.TB, game []byte) func(field string) bool {
	var saved struct{ Position any }
	if err := json.Unmarshal(game, &saved); err != nil {
		t.Fatal(err)
	}
	return func(field string) bool { return holds(saved.Position, strings.Split(field, ".")) }
}

func holds(value any, path []string) bool {
	if list, isList := value.([]any); isList {
		return slices.ContainsFunc(list, func(item any) bool { return holds(item, path) })
	}
	if len(path) == 0 {
		return value != nil
	}
	fields, _ := value.(map[string]any)
	return holds(fields[path[0]], path[1:])
}

// opensTheGame reports whether a step is the very first of some scenario. It runs
// before the game is ever stored.
func opensTheGame(t testing.TB, ruleset engine.Ruleset, recipes []Recipe, step engine.Step) bool {
	return slices.ContainsFunc(recipes, func(r Recipe) bool {
		rules, err := ruleset.Open(r.components(ruleset), r.Scenario, r.Options)
		if err != nil {
			t.Fatal(err)
		}
		_, steps := rules.Start()
		return steps[0].StepName() == step.StepName()
	})
}

// SampledSteps returns the names of the steps that are pending in some samples.
func SampledSteps(t testing.TB, pattern string) map[string]bool {
	t.Helper()
	sampled := map[string]bool{}
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		for _, game := range readSample(t, path).Games {
			for _, name := range pendingSteps(t, game) {
				sampled[name] = true
			}
		}
	}
	return sampled
}

// pendingSteps names the steps of a saved game, the next one last.
func pendingSteps(t testing.TB, game []byte) (names []string) {
	var saved struct{ Steps []struct{ Name string } }
	if err := json.Unmarshal(game, &saved); err != nil {
		t.Fatal(err)
	}
	for _, step := range saved.Steps {
		names = append(names, step.Name)
	}
	return names
}

// keeps reports whether a JSON value holds all of an older one. It may add fields,
// and add to the end of a list.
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
		return len(list) >= len(was) && slices.EqualFunc(list[:len(was)], was, keeps)
	}
	return now == was
}

func readSample(t testing.TB, path string) (s sample) {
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
