package yugoslavia_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	sandtable.SavedGames(t, yugoslavia.Ruleset(),
		playtest.Recipe{Scenario: "yugoslavia/zagreb"}, playtest.Recipe{Scenario: "yugoslavia/civil-war"})
}
