package modernbattles_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/story"
)

// The Active table [7.63] and the Mobile table [7.64], a row for each die.
var resultTables = map[string]string{
	"active": `
		A1 A1 A1 Br Ex Ax D2 D3 D4 D4 D4 De
		A1 A1 A1 A1 Br Ex Ax D2 D2 D3 D3 De
		A1 A1 A1 A1 A1 Br Ex Ax Ax D2 D3 D4
		A1 A1 A1 A1 A1 Br Br Ex Ex Ax D2 D3
		Ae A1 A1 A1 A1 A1 A1 Ex Ex Ex Ex D3
		Ae Ae A1 A1 A1 A1 A1 Br Br Ex Ex Ex`,
	"mobile": `
		A1 A1 A1 Br Br D1 D2 D2 D3 D3 D4 De
		A1 A1 A1 A1 Br D1 D1 D2 D2 D3 D3 D4
		A1 A1 A1 A1 A1 Br D1 D1 D2 D2 D3 D3
		A1 A1 A1 A1 A1 Br Br D1 D1 D2 D2 D3
		Ae A1 A1 A1 A1 A1 Br Br D1 D1 D1 D2
		Ae Ae A1 A1 A1 A1 A1 Br Br Br D1 D1`,
}

// resultColumns gives the differentials at both edges of each column.
var resultColumns = []struct {
	heading       string
	differentials []int
}{
	{"-7", []int{-9, -7}}, {"-6,5", []int{-6, -5}}, {"-4,3", []int{-4, -3}},
	{"-2", []int{-2}}, {"-1", []int{-1}}, {"0", []int{0}}, {"+1", []int{1}},
	{"+2,3", []int{2, 3}}, {"+4,5", []int{4, 5}}, {"+6,8", []int{6, 8}}, {"+9,11", []int{9, 11}}, {"+12", []int{12, 30}},
}

// aftermaths says what each result does [7.65] to A in 0103 and C in 0104, on a
// map of one column, when both have orders to advance as far as they may.
var aftermaths = map[string]string{
	"Ae": "A eliminated\nC at 0103",
	"A1": "A at 0102\nC at 0103",
	"Br": "A at 0102\nC at 0105",
	"Ax": "A eliminated\nC at 0105",
	"Ex": "A eliminated\nC eliminated",
	"D1": "A at 0104\nC at 0105",
	"D2": "A at 0105\nC at 0106",
	"D3": "A at 0106\nC at 0107",
	"D4": "A at 0107\nC at 0108",
	"De": "A at 0104\nC eliminated",
}

const oneCombat = `-- map --
size 1 10
-- position --
blue A %[1]d-1-8 0103
red  C 1-10-8 0104
-- dice --
%[2]d
-- orders red --
standing advance full
-- orders blue --
table %[3]s
attack 0104 with A
advance A full
-- expect --
%[1]d against 10, column %[4]s, die %[2]d: %[5]s
%[6]s
`

func TestEveryCellOfBothTables(t *testing.T) {
	for table, text := range resultTables {
		cells := strings.Fields(text)
		if len(cells) != 6*len(resultColumns) {
			t.Fatalf("the %s table has %d cells", table, len(cells))
		}
		for i, result := range cells {
			die, column := 1+i/len(resultColumns), resultColumns[i%len(resultColumns)]
			for _, differential := range column.differentials {
				text := fmt.Sprintf(oneCombat, 10+differential, die, table, column.heading, result, aftermaths[result])
				if err := story.Play(text, standardGame); err != nil {
					t.Errorf("%s table at %+d, die %d: %v", table, differential, die, err)
				}
			}
		}
	}
}

// crowdedCombat has two units on each side, a distant gun, and FPF.
const crowdedCombat = `-- scenario --
support red 1 %[2]d
-- position --
blue A 3-1-8 0405
blue B 4-1-8 0605
blue G %[1]d-1-9/1-6 0101
red  C 1-2-8 0505
red  D 1-2-8 0506
-- orders red --
standing fpf use support %[2]d
-- dice --
%[3]d
-- orders blue --
table active
attack 0505 0506 with A, B, G
-- expect --
die %[3]d: %[4]s
G at 0101
%[5]s
`

// A result falls on every unit of the combat [7.65], and never on a distant gun [8.14].
// An exchange costs the 4 of both defenders, without their FPF.
func TestEveryResultWithSeveralUnitsOnEachSide(t *testing.T) {
	const (
		attackersStay = "A at 0405;B at 0605;"
		attackersGo   = "A retreats;B retreats;"
		oneIsPaid     = "A at 0405;B eliminated;"
		defendersStay = "C at 0505;D at 0506"
		defendersGo   = "C retreats;D retreats"
		defendersDie  = "C eliminated;D eliminated"
	)
	for _, c := range []struct {
		barrage, fpf, die int
		result, want      string
	}{
		{2, 12, 5, "Ae", "A eliminated;B eliminated;" + defendersStay},
		{2, 12, 1, "A1", attackersGo + defendersStay},
		{2, 2, 6, "Br", attackersGo + defendersGo},
		{2, 2, 3, "Ax", oneIsPaid + defendersGo},
		{2, 2, 4, "Ex", oneIsPaid + defendersDie},
		{2, 2, 2, "D2", attackersStay + defendersGo},
		{11, 2, 1, "De", attackersStay + defendersDie},
	} {
		text := fmt.Sprintf(crowdedCombat, c.barrage, c.fpf, c.die, c.result, strings.ReplaceAll(c.want, ";", "\n"))
		if err := story.Play(text, standardGame); err != nil {
			t.Errorf("%s: %v", c.result, err)
		}
	}
}
