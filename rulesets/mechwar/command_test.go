package mechwar_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// commandGround is a story's set-up, up to the line of the company whose command is tried.
const commandGround = `
-- options --
short-halt
-- types --
ENG infantry 2 rifles=2-1-0-0 steps=1 engineer
AVLB bridger 4 profile=E armor=hard mp=10 span=avlb
-- map --
size 10 10
light-woods 0202 0302
river 0202-0102
-- position --
red R1 BOX 3 0204
blue K1 TRUCK 3 0202
`

// A story that shows an order refused under one command says nothing of the other four.
func TestEachCommandAllowsWhatItShouldAndNoMore(t *testing.T) {
	for _, deed := range []struct{ kind, orders, shown, allowed string }{
		{"TANK", "move 1A1 0201", "1A1 at 0201", "bound bounding withdraw"},            // [5.11] [5.4] [5.5]
		{"TANK", "exit 1A1 0201", "1A1: left the map", "bound bounding withdraw"},      // [206.32]
		{"TANK", "column 1A1", "1A1: column", "bound bounding withdraw"},               // [5.13]
		{"INF", "mount 1A1 in K1", "1A1: in K1", "bound bounding withdraw"},            // [5.13]
		{"TANK", "defilade 1A1", "1A1: defilade", "bound overwatch bounding withdraw"}, // [5.13] [5.23]
		{"INF", "defilade 1A1", "1A1: defilade", "bound overwatch bounding withdraw"},  // [5.23]
		{"TANK", "move 1A1 0203 0204", "1A1 at 0204", "bound bounding"},                // [5.15] [5.4]
		{"TANK", "move 1A1 0201\nhalt 1A1", "1A1: short halt", "bound bounding"},       // [21.0]
		{"TANK", "fire 1A1 at R1", "asked blue: turn", "overwatch bounding"},           // [5.21] [8.11]; it waits for the final fire
		{"ENG", "work 1A1 abatis", "1A1: building abatis", "bound"},                    // [29.16]
		{"AVLB", "span 1A1 0102", "1A1 starts bridging", "bound"},                      // [24.3]
		{"MORT", "plot 1A1 0206", "draft blue: plot 1A1", "overwatch"},                 // [14.62]
	} {
		for _, command := range []string{"bound", "overwatch", "bounding", "withdraw", "rally"} {
			company := "1A %s 1,1 0202,0302 %s"
			if deed.kind == "ENG" || deed.kind == "AVLB" {
				if company = "1A1 %s 1 0202 %s"; command == "bounding" { // [5.32]
					continue
				}
			}
			t.Run(deed.kind+" "+deed.orders+" under "+command, func(t *testing.T) {
				t.Parallel()
				outcome := "-- refused --\n1A1 is under"
				if slices.Contains(strings.Fields(deed.allowed), command) {
					outcome = "-- expect blue --\n" + deed.shown
				}
				text := fmt.Sprintf(commandGround+"blue "+company+"\n-- orders blue --\n%s\n%s\n", deed.kind, command, deed.orders, outcome)
				if err := story.Play(text, sandtable.Build); err != nil {
					t.Error(err)
				}
			})
		}
	}
}
