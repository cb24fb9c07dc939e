package dmz_test

import (
	"fmt"
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/modernbattles/dmz"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

var build = sandtable.Builder(dmz.Ruleset(), "north", "south")

func TestStories(t *testing.T) {
	story.Run(t, "testdata/stories/*.txtar", build)
}

// play runs a story that a test has filled in.
func play(t *testing.T, format string, args ...any) {
	t.Helper()
	if err := story.Play(fmt.Sprintf(format, args...), build); err != nil {
		t.Errorf("%v: %v", args, err)
	}
}
