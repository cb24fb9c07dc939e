package fireplot_test

import (
	"fmt"
	"testing"

	"github.com/umpire/umpire/engine/fireplot"
)

type plans = fireplot.Plans[string]

func plan(turn int, missions ...string) fireplot.Plan[string] {
	return fireplot.Plan[string]{Turn: turn, Missions: missions}
}

func firing(ps plans) (text string) {
	for turn := 1; turn <= 6; turn++ {
		var missions []string
		if due, _ := ps.Split(turn); due != nil {
			missions = due[len(due)-1].Missions
		}
		text += fmt.Sprint(missions)
	}
	return text
}

func TestAGunGoesOnUntilItsNextPlanIsDue(t *testing.T) {
	first := plans{}.With(plan(2, "a")).With(plan(4, "b")).With(plan(6))
	if got := firing(first); got != "[][a][a][b][b][]" {
		t.Errorf("it fires %s", got)
	}
	if got := firing(first.With(plan(4, "c"))); got != "[][a][a][c][c][c]" {
		t.Errorf("with a new plan it fires %s", got)
	}
	if got := firing(first); got != "[][a][a][b][b][]" {
		t.Errorf("the old list has become %s", got)
	}
}
