package story_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/story"
)

const assault = `Red takes the town.
-- orders red --
move R1 0302 0402
-- refused --
line 1
-- dice --
3
-- orders red --
move R1 0302
attack 0402 with R1
advance R1
done
-- expect --
R1 at 0402
!B1 at 0402
asked blue
`

func duel(map[string]string) (engine.Rules, error) {
	return engine.Catalog{drill.Ruleset()}.Open("drill/duel", nil)
}

func TestATrueStoryPasses(t *testing.T) {
	if err := story.Play(assault, duel); err != nil {
		t.Error(err)
	}
}

func TestEveryWayOfBeingWrongFails(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"R1 at 0402", "R1 at 0302", "missing: R1 at 0302"},
		{"R1 at 0402", "1 at 0402", "missing: 1 at 0402"},
		{"R1 at 0402", "R1 at 040", "missing: R1 at 040"},
		{"!B1 at 0402", "!B1 at 0403", "unwanted: B1 at 0403"},
		{"line 1", "line 2", "missing: line 2"},
		{"move R1 0302 0402", "move R1 0302", "the letter was accepted"},
		{"attack 0402", "attack 0603", "the letter was refused"},
		{"advance R1\n", "onward, then\n", "not read as an order"},
		{"\n3\n", "\n3 4\n", "never thrown"},
		{"\n3\n", "\n", "more dice"},
		{assault, "-- orders red --\ndone\n", "expects nothing"},
	} {
		if err := story.Play(strings.Replace(assault, c.old, c.new, 1), duel); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q for %q: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}
