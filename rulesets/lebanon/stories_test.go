package lebanon_test

import (
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/lebanon"
	"github.com/umpire/umpire/rulesets/lebanon/sandtable"
)

// exclusive sets stories up with the game's own charts, of which they may rely on the
// printed cells alone.
var exclusive = sandtable.Table{
	Game: lebanon.Ruleset(), Charts: lebanon.Ruleset().Components()["charts.txt"],
	Rows:    []string{"side israel", "side plo syria", "rule victory elimination"},
	Regions: []string{"coast", "lebanon", "bastions", "sam-sites"},
}

func TestStories(t *testing.T) { story.Run(t, "testdata/stories/*.txtar", exclusive.Build) }
