package jerusalem_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	sandtable.SavedGames(t, jerusalem.Ruleset(), playtest.Recipe{Scenario: "jerusalem/jihad"})
}
