package lebanon_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/story"
)

// printedCells are the rulebook's lines laid over one another, from the left. A `?` is not printed.
var printedCells = []string{
	"(A) A3  A2 -  Ex Ex D2 D2 D2 D3 De De",
	"(A) (A) A3 A2 -  Ex Ex Ex D2 D2 D3 De",
	"?   ?   ?  A3 A2 -  Ex Ex",
}

// headings are the differentials of the clear line's columns. Any other line lacks the first few.
var headings = [][]int{{-5}, {-4}, {-3}, {-2}, {-1}, {0}, {1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}, {10}}

func TestEveryPrintedCellIsThrownOnEachLineOfTheTable(t *testing.T) { // [8.2.2] [10.2] [15.0]
	for ground, first := range map[string]int{
		"clear 0505": -5, "town 0505": -3, "rough 0505": -2, "hill-town 0505": -2, "city 0505": -2, "river 0504-0505": -2, "mountain 0505": -1,
	} {
		t.Run(ground, func(t *testing.T) {
			t.Parallel()
			line := headings[first+5:]
			for row, cells := range printedCells {
				for column, cell := range strings.Fields(cells) {
					if cell == "?" || column >= len(line) {
						continue
					}
					// The first two rows try a column's two differentials, and then one beyond the table.
					differential := line[column][min(row, len(line[column])-1)]
					if row == 1 && column == 0 {
						differential -= 3
					} else if row == 1 && column == len(line)-1 {
						differential += 3
					}
					text := fmt.Sprintf("-- map --\n%s\n-- position --\nisrael A %d-1-4 0504\nplo P 1-9-4 0505\n"+
						"-- dice --\n%d\n-- orders israel --\nattack 0505 with A\n-- expect --\ndie %[3]d: %s\n", ground, 9+differential, row+1, cell)
					if err := story.Play(text, exclusive.Build); err != nil {
						t.Errorf("at %+d: %v", differential, err)
					}
				}
			}
		})
	}
}

// Ae and A1 are in no printed cell, so each result gets a table of its own.
func TestALandingEndsAsItsResultSays(t *testing.T) { // [11.3]
	const repulsed = "M goes back to the amphibious box\nP at 0505\n"
	for result, want := range map[string]string{
		"De":  "P eliminated\nM at 0505\n!M is reduced",
		"D3":  "P retreats\nM at 0505\n!M is reduced",
		"D2":  "P retreats\nM at 0505\n!M is reduced",
		"Ex":  repulsed + "M is reduced\nP is reduced",
		"-":   repulsed + "!M is reduced",
		"A1":  repulsed + "!M is reduced",
		"A2":  repulsed + "!M is reduced",
		"A3":  repulsed + "!M is reduced",
		"(A)": repulsed + "M is reduced\n!P is reduced",
		"Ae":  "M eliminated\nP at 0505\n!M goes back",
	} {
		table := exclusive
		table.Charts = regexp.MustCompile(`(?m)^1 .*`).ReplaceAllString(table.Charts, "1"+strings.Repeat(" "+result, len(headings)))
		err := story.Play("-- map --\nregion coast 0505\n-- position --\nisrael M 8-7-7/4-4-7 hold\nplo P 2-2-4/1-1-4 0505\nplo Q 1-1-4 0101\n"+
			"-- dice --\n1\n-- orders israel --\nland M 0505\ndone\n-- expect --\nasked plo: turn\n"+want+"\n", table.Build)
		if err != nil {
			t.Errorf("%s: %v", result, err)
		}
	}
}
