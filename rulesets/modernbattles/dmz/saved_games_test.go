package dmz_test

import (
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/dmz"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

// raidCampCasey opens the war with an air raid, which releases the units there. The
// report's first example is the commando's move.
func raidCampCasey(v engine.View) string {
	if b, _ := mb.Seen(v); v.Seat() != "north" || b.Turn != 1 || b.Phase != mb.MovementPhase {
		return ""
	}
	return v.Sheet().Examples[0] + "\nattack 1618 support 2\ndone\n"
}

func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	sandtable.SavedGames(t, dmz.Ruleset(),
		playtest.Recipe{Scenario: "dmz/seoul"},
		playtest.Recipe{Scenario: "dmz/counterstroke", Options: []string{"b1"}},
		playtest.Recipe{Scenario: "dmz/seoul-historical", Letter: raidCampCasey})
}
