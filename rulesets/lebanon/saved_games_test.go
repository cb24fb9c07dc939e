package lebanon_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/lebanon"
)

// A game is stored only while it waits, so each decision must be sampled, with the steps
// that are pending behind it. The samples are of 1982 for three and of a crowded map, on
// which random letters soon reach any new decision.
func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	t.Parallel()
	table, ruleset := exclusive, &firstOpened{Ruleset: lebanon.Ruleset()}
	table.Game = ruleset
	sections := crowdedMap(rand.New(rand.NewPCG(2, 1)))
	rules, err := table.Build(sections)
	if err != nil {
		t.Fatal(err)
	}
	decisions := slices.DeleteFunc(rules.Steps(), func(s engine.Step) bool {
		_, decides := s.(engine.Decision)
		return !decides
	})
	playtest.SavedGames(t, ruleset, decisions, playtest.Recipe{
		Scenario: rules.Scenario().ID, Options: strings.Fields(sections["options"]), Letter: newRandomGame(t, rules, 1).acceptedLetter, OnlyQuestions: true,
	})
}

// firstOpened is a ruleset whose components are those that it was first opened with.
type firstOpened struct {
	engine.Ruleset
	files component.Set
}

func (r *firstOpened) Components() component.Set { return r.files }

func (r *firstOpened) Open(files component.Set, scenario string, options []string) (engine.Rules, error) {
	if r.files == nil {
		r.files = files
	}
	return r.Ruleset.Open(files, scenario, options)
}

func (g *randomGame) acceptedLetter(v engine.View) string {
	letter := mend(g.parse(scribble(v, g.random).letter()...), func(letter []orders.Order) []orders.Problem { return v.Check(letter).Problems })
	return strings.Join(orders.Texts(letter), "\n\n") // so that no `support` is taken for the rest of the line above
}
