package modernbattles_test

import (
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

var standardGame = sandtable.Builder(&modernbattles.Folio{Game: "standard"}, "blue", "red")

func TestStories(t *testing.T) {
	story.Run(t, "testdata/stories/*.txtar", standardGame)
}

// TestExclusiveStories covers the parts of the standard rules that come into
// play only when a game's own rules call for them.
func TestExclusiveStories(t *testing.T) {
	folio := &modernbattles.Folio{Game: "roomy", Exclusive: func(s *modernbattles.Setup) (modernbattles.Exclusive, error) {
		return roomyRules{modernbattles.Standard{Setup: s}}, nil
	}}
	story.Run(t, "testdata/stories/exclusive/*.txtar", sandtable.Builder(folio, "blue", "red"))
}

// roomyRules let two units stack in a town, and a unit start next to its hex.
type roomyRules struct{ modernbattles.Standard }

func (r roomyRules) StackLimit(_ modernbattles.Side, h hex.Hex) (int, string) {
	if r.Map.Kind(h) == "town" {
		return 2, "5.31"
	}
	return 1, "5.31"
}

func (r roomyRules) Entries(_ *modernbattles.Board, u *modernbattles.Unit) []hex.Hex {
	return append([]hex.Hex{u.Start}, r.Neighbors(u.Start)...)
}
