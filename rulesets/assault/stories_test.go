package assault_test

import (
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

func TestStories(t *testing.T) {
	story.Run(t, "testdata/stories/*/*.txtar", sandtable.Build)
}
