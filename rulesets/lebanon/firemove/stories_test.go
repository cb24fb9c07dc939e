package firemove_test

import (
	_ "embed"
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/lebanon/firemove"
	"github.com/umpire/umpire/rulesets/lebanon/sandtable"
)

//go:embed testdata/charts.txt
var charts string

var system = sandtable.Table{Game: &firemove.Folio{Game: "system"}, Charts: charts, Rows: []string{"side blue", "side red"}}

func TestStories(t *testing.T) { story.Run(t, "testdata/stories/*.txtar", system.Build) }
