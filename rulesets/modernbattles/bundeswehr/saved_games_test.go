package bundeswehr_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles/bundeswehr"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	sandtable.SavedGames(t, bundeswehr.Ruleset(),
		playtest.Recipe{Scenario: "bundeswehr/invasion", Options: []string{"nuclear"}},
		playtest.Recipe{Scenario: "bundeswehr/assault"})
}
