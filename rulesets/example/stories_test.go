package example

import (
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/story"
)

func TestStories(t *testing.T) {
	story.Run(t, "testdata/stories/*.txtar", func(sections map[string]string) (engine.Rules, error) {
		units := component.Set{"units.txt": "[units]\n" + story.Source + sections["position"]}
		return Ruleset().Open(Ruleset().Components().With(units), skirmish.ID, nil)
	})
}
