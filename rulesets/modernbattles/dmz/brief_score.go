package dmz

import (
	"fmt"

	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// score says how the victory conditions stand.
func (r *rules) score(b *mb.Board) []string {
	result, why := r.standing(b)
	now := fmt.Sprintf("As things stand it is %s: %s.", result, why)
	if r.Scenario.Uses(counterstrokeRule) {
		lines := []string{
			fmt.Sprintf("The South wins by taking units off the northwest edge (row 01) with `exit`: marginally with 1, substantively with %d, decisively with %d.",
				exitsForSubstantive, exitsForDecisive),
			"Otherwise the North wins: substantively if no southern unit ends beyond the DMZ, and decisively if it has also lost fewer units.",
			now,
		}
		if held(b, onAlarm) != nil {
			lines = append(lines, "The North's armor comes once a southern unit enters Chorwon or a hex marked n [22.35].")
		}
		if held(b, afterChorwon) != nil {
			lines = append(lines, "The South's 9th Division comes two turns after a southern unit enters Chorwon [22.34].")
		}
		return lines
	}
	lines := []string{
		"The North wins decisively on entering Seoul. At the end it wins substantively if it was last to enter Uijongbu and Chorwon, " +
			"and marginally with a unit in one of them if no southern unit is beyond its air defense line (in a hex marked n or Z).",
		fmt.Sprintf("The South wins marginally with a unit in one of those cities and one beyond that line, substantively with both cities and %d beyond it, "+
			"and decisively with both and %d beyond the DMZ.", beyondLineForSubstantive, beyondZoneForDecisive),
		fmt.Sprintf("The result shifts a level to the North for %d U.S. units lost (now %d) and for %d northern exits by road or trail from row %02d (now %d), "+
			"and one to the South for any exit from row 01 (now %d).",
			costlyUSLosses, usLosses(b), breakthroughExits, r.Map.Rows, r.exits(b, r.north, r.Map.Rows), r.exits(b, r.south, 1)),
	}
	if taken, _, _ := r.cities(b); taken != nil {
		lines = append(lines, fmt.Sprintf("The North was last to enter %s.", orders.List(taken, "and")))
	}
	return append(lines, now)
}

// supplies says what both sides have of ground support, replacements and bombers.
func (r *rules) supplies(b *mb.Board) []string {
	if b.Phase == mb.Deployment {
		return nil
	}
	until := "to the end"
	for turn := r.Scenario.Turns; turn > b.Turn; turn-- {
		if _, rolls := r.supportPeriod[turn]; rolls {
			until = fmt.Sprintf("until the roll of turn %d", turn)
		}
	}
	lines := []string{
		fmt.Sprintf("Ground support %s: South %d, North %d. It is halved as FPF, against a city, and behind the enemy's air defense line [17.2].",
			until, r.Support(b, r.south), r.Support(b, r.north)),
		fmt.Sprintf("The North has %s.", orders.Counted(r.replacementPoints(b), "replacement point")),
	}
	if next := r.nextStrike(b); next > 0 {
		lines = append(lines, fmt.Sprintf("The South's next %s strike is on turn %d.", r.bomber(), next))
	}
	return lines
}
