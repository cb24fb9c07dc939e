package lebanon

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// score says how the victory conditions stand, and what the game's length hangs on.
func (g *game) score(b *fm.Board) (lines []string) {
	switch g.victory.kind {
	case byElimination:
		lines = []string{"Israel wins by eliminating every Arab unit, and loses if one outlasts the game [19.0]."}
	case byRivalry:
		lines = g.scoreRivals(b)
	case byDieRoll:
		_, _, sums := g.modifiers(b)
		lines = []string{"At the end each side throws a die, and the higher total wins [24.0].", "As it stands " + sums + "."}
	case byCapture:
		lines = []string{"Syria wins by taking every objective, or by eliminating the PLO. Otherwise the PLO wins [27.0].", g.scoreObjectives(b)}
	}
	var left []string
	for _, n := range g.Nations {
		all := unitsOf(b, n, func(*fm.Unit) bool { return true })
		left = append(left, fmt.Sprintf("%s %d of %d", n.Name, len(unitsOf(b, n, (*fm.Unit).Alive)), len(all)))
	}
	lines = append(lines, "Units left: "+strings.Join(left, ", ")+".")
	if g.sites != nil {
		lines = append(lines, "SAM sites left: "+listOrNone(g.activeSites(b))+".")
	}
	return append(lines, g.scoreLength(b)...)
}

func listOrNone(hexes []hex.Hex) string {
	if len(hexes) == 0 {
		return "none"
	}
	return hex.Join(hexes, " ")
}

func (g *game) scoreRivals(b *fm.Board) []string {
	r := g.rivalry(b)
	return []string{
		"Israel wins by eliminating every Arab unit [19.0]. Otherwise the PLO wins with more hexes of Beirut free of Israeli units than Syria has SAM sites, " +
			"and Syria with fewer. A tie goes to the one that has eliminated more Israeli units, and then to Syria [19.1].",
		fmt.Sprintf("Of the allies %s leads: %s of Beirut against %s. Israeli units eliminated: %d by the PLO, %d by Syria.",
			g.NationsOf(g.judgeRivals(b).Winners[0])[0].Name, orders.Counted(r.beirut, "hex"), orders.Counted(r.sites, "site"), r.ploKills, r.syrianKills),
	}
}

func (g *game) scoreObjectives(b *fm.Board) string {
	left := except(g.victory.objectives, stateOf(b).Captured...)
	return fmt.Sprintf("Objectives, each held by the last side to enter it. Taken by Syria: %s. Still to take: %s.",
		listOrNone(except(g.victory.objectives, left...)), listOrNone(left))
}

func (g *game) scoreLength(b *fm.Board) (lines []string) {
	if g.Scenario.Uses(rulePressure) && pressure(b, g.israel)+pressure(b, g.syria) == 0 {
		lines = append(lines, "Israel's losses will shorten the game, and Syria's win the turns back [18.0].")
	} else if g.Scenario.Uses(rulePressure) {
		lines = append(lines, fmt.Sprintf("The last turn is now %d: Israel's losses take %d from %d and Syria's give back %d, at 1 for a reduced unit and 2 for an eliminated one [18.0].",
			g.LastTurn(b), pressure(b, g.israel), g.Scenario.Turns, min(pressure(b, g.israel), pressure(b, g.syria))))
		if spare := pressure(b, g.syria) - pressure(b, g.israel); spare > 0 {
			lines[0] += fmt.Sprintf(" Syria's would make up for %d more.", spare)
		}
	}
	if g.Scenario.Uses(ruleNewsCycle) {
		lines = append(lines, fmt.Sprintf("The last turn is now %d: each unit eliminated, of either side, takes 1 from %d [23.0].", g.LastTurn(b), g.Scenario.Turns))
	}
	return lines
}
