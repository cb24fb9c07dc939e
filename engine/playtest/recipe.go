package playtest

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// Recipe says how to play the games from which a new sample is taken.
type Recipe struct {
	Scenario string
	Options  []string
	// Components, if set, stand for the ruleset's own.
	Components component.Set
	// Fields are paths into a position's JSON that some sample must hold, such as
	// "units.job". A list holds what any of its items does.
	Fields []string
	// Letter, if set, may write a seat's next letter in place of the bot's, to reach
	// a step that the bot does not. It returns "" to leave it to the bot.
	Letter func(v engine.View) string
	// OnlyQuestions samples a game only where it asks something, which is where a host
	// stores it.
	OnlyQuestions bool
}

func (r Recipe) components(ruleset engine.Ruleset) component.Set {
	if r.Components != nil {
		return r.Components
	}
	return ruleset.Components()
}

func (r Recipe) playOut(t testing.TB, game *engine.Game, env engine.Env) {
	t.Helper()
	rules := game.Rules()
	seat, text := rules.Scenario().Seats[0], "" // runs on to the next question
	for letters := 0; letters < 2000; letters++ {
		if Send(t, game, seat, text, env); game.Over() != nil {
			return
		}
		if seat, text = game.Questions()[0].Seat, ""; r.Letter != nil {
			text = r.Letter(game.View(seat))
		}
		if text == "" {
			text = game.View(seat).BotLetter()
		}
	}
	t.Fatal("the game does not end")
}

// write plays a few games, and keeps a game for each step that no sample holds yet,
// and for each of its fields.
func (r Recipe) write(t testing.TB, ruleset engine.Ruleset, path string, sampled map[string]bool) {
	t.Helper()
	lacking, holders := slices.Clone(r.Fields), map[string][]byte{}
	s := sample{Scenario: r.Scenario, Options: r.Options, Components: r.components(ruleset), Games: map[string]json.RawMessage{}}
	rules, err := ruleset.Open(s.Components, s.Scenario, s.Options)
	if err != nil {
		t.Fatal(err)
	}
	// The last sighting of each is kept, so that little is left to play.
	keep := func(g *engine.Game) {
		if r.OnlyQuestions && g.Questions() == nil {
			return
		}
		data, err := g.MarshalJSON()
		if err != nil {
			t.Fatal(err)
		}
		if steps := pendingSteps(t, data); steps != nil && !sampled[steps[len(steps)-1]] {
			s.Games[steps[len(steps)-1]] = data
		}
		held := heldBy(t, data)
		for _, field := range lacking {
			if held(field) {
				holders[field] = data
			}
		}
	}
	for _, seed := range []string{"a", "b", "c"} {
		env := engine.Env{Dice: Dice(seed), AfterStep: keep}
		game, _ := engine.NewGame(rules, env)
		r.playOut(t, game, env)
	}
	// One game serves for all the fields that it holds.
	for len(lacking) > 0 {
		field := lacking[0]
		if lacking = lacking[1:]; holders[field] != nil {
			s.Games["field "+field] = holders[field]
			lacking = slices.DeleteFunc(lacking, heldBy(t, holders[field]))
		}
	}
	if len(s.Games) == 0 {
		return
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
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
