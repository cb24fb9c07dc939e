package mechwar_test

import (
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

func TestStories(t *testing.T) {
	story.Run(t, "testdata/stories/*/*.txtar", sandtable.Build)
}
