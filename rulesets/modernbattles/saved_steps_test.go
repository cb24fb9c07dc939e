package modernbattles_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
)

// Each game's own test opens its samples. This one wants every standard step among them.
func TestEveryStandardStepIsInSomeSample(t *testing.T) {
	rules, err := standardGame(map[string]string{"position": "blue A 1-1-8 0101"})
	if err != nil {
		t.Fatal(err)
	}
	sampled := playtest.SampledSteps(t, "*/testdata/saved/*.json.gz")
	for _, step := range rules.Steps() {
		if !sampled[step.StepName()] {
			t.Errorf("no sample holds the step %s", step.StepName())
		}
	}
}

// A forged record could bring these, and the audit would search or allocate without end.
func TestImpossibleGamesAreNotLoaded(t *testing.T) {
	rules, err := standardGame(map[string]string{"position": "blue A 1-1-8 0101"})
	if err != nil {
		t.Fatal(err)
	}
	game, _ := engine.NewGame(rules, engine.Env{})
	saved, err := game.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := rules.LoadPosition([]byte(`{"turn":2000000000,"units":[{}]}`)); err == nil || !strings.Contains(err.Error(), "game-turn 2000000000") {
		t.Errorf("a far turn: got %v", err)
	}
	for name, c := range map[string]struct{ data, want string }{
		"retreat-units":  {`{"units":[0],"distance":5}`, "no combat makes 1 unit retreat 5 hexes"},
		"retreat-choice": {`{"units":[0],"distance":-1}`, "no combat makes 1 unit retreat -1 hexes"},
		"take-losses":    {`{"units":[0],"need":2000000000}`, "no combat takes a strength of 2000000000"},
		"loss-choice":    {`{"units":[0],"need":2000000000}`, "no combat takes a strength of 2000000000"},
	} {
		forged := bytes.Replace(saved, []byte(`"steps":[`), []byte(`"steps":[{"name":"`+name+`","data":`+c.data+`},`), 1)
		if _, err := engine.LoadGame(rules, forged); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
