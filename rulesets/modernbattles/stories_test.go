package modernbattles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

var standardGame = sandtable.Builder(&modernbattles.Folio{Game: "standard"}, "blue", "red")

func TestStories(t *testing.T) {
	story.Run(t, "testdata/stories/*.txtar", standardGame)
}

// The stories mostly have blue act on red. With the seats listed the other way round, they
// show that no rule holds for only one of the two sides.
func TestStoriesWithTheSeatsExchanged(t *testing.T) {
	exchanged := sandtable.Builder(&modernbattles.Folio{Game: "standard"}, "red", "blue")
	story.Run(t, "testdata/stories/*.txtar", func(sections map[string]string) (engine.Rules, error) {
		if !strings.Contains(sections["scenario"], "first ") && !strings.Contains(sections["scenario"], "seats ") {
			sections["scenario"] += "first blue\n"
		}
		return exchanged(sections)
	})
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

// frontier is a game with every rule of the map's edge. Its bridges are mined, and
// go up when any unit enters the hex where one starts.
var frontier = &modernbattles.Folio{
	Game:  "frontier",
	Edges: modernbattles.EdgeRules{ColumnCase: "F1", DetourCase: "F2", WithholdCase: "F3", ExitCase: "F4"},
	Steps: []engine.Step{mine{}},
	Exclusive: func(s *modernbattles.Setup) (modernbattles.Exclusive, error) {
		return frontierRules{modernbattles.Standard{Setup: s}}, nil
	},
}

func TestFrontierStories(t *testing.T) {
	story.Run(t, "testdata/stories/frontier/*.txtar", sandtable.Builder(frontier, "blue", "red"))
}

type frontierRules struct{ modernbattles.Standard }

func (r frontierRules) Reactions(b *modernbattles.Board, _ *modernbattles.Unit, h hex.Hex) []engine.Step {
	if slices.ContainsFunc(r.Map.Bridges, func(bridge terrain.Bridge) bool { return bridge.Entrance == h }) && !slices.Contains(b.Blown, h) {
		return []engine.Step{mine{h}}
	}
	return nil
}

type mine struct{ Hex hex.Hex }

func (mine) StepName() string { return "mine" }

func (s mine) Do(p *engine.Play) {
	p.BarUndo("a mine has gone up")
	if b := modernbattles.BoardOf(p); !p.Trial() && !slices.Contains(b.Blown, s.Hex) {
		b.Blow(s.Hex)
		p.Announce(engine.Noted, "", nil, "The bridge at %s goes up", s.Hex)
	}
}
