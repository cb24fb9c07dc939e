package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// conditionWords has a condition's terms, which follow "wins" or "gains 100", and what is said
// when it is met and when it is not.
type conditionWords struct{ terms, met, unmet string }

func wordsOf(c kit.Condition) conditionWords {
	const ends, platoon = "if the game ends with ", "a platoon of one of its companies"
	var w conditionWords
	switch c.Aim {
	case kit.Cleared:
		w = conditionWords{ends + "no enemy unit {where}", "{enemy} has no unit {where}", "{enemy} has a unit {where}"}
	case kit.Held:
		w = conditionWords{ends + platoon + ", and no enemy unit, {where}", "{side} holds the ground {where}", "{side} does not hold the ground {where}"}
	case kit.Occupy:
		w = conditionWords{ends + platoon + " {where}", "{side} has a platoon {where}", "{side} has no platoon {where}"}
	case kit.Control:
		w = conditionWords{"if it is the last to have had " + platoon + " {each}{where}", "{side} was last {each}{where}", "{side} was not last {each}{where}"}
	case kit.Unseen:
		w = conditionWords{
			"if, as the game ends, no platoon of an enemy company has a line of sight to any hex {where}",
			"{enemy} has no line of sight to any hex {where}", "{enemy} has a line of sight to a hex {where}",
		}
	case kit.KeepFerry:
		w = conditionWords{ends + "its ferry {where} still there", "the ferry {where} stands", "the ferry {where} is gone"}
	case kit.Exit:
		w = conditionWords{"if " + platoon + " leaves the map {where}", "a unit has left {where}", "{side} has not broken through"}
	case kit.Enter:
		w = conditionWords{"if " + platoon + " is ever {where}", "{side} has had a platoon {where}", "{side} has had no platoon {where}"}
	case kit.SinkFerry:
		w = conditionWords{"if the enemy's ferry {where} is destroyed", "the ferry {where} is gone", "the ferry {where} stands"}
	}
	each := ""
	if len(c.Area.Hexes()) > 1 {
		each = "in every hex "
	}
	fill := strings.NewReplacer("{side}", c.Side.Name, "{enemy}", c.Side.Enemy.Name, "{where}", c.Area.Words, "{each}", each).Replace
	return conditionWords{fill(w.terms), fill(w.met), fill(w.unmet)}
}

// score says how the game is won, and how that stands as far as the reader knows.
func (b *Board) score(own *kit.Side, over bool) (lines []string) {
	v := b.Victory
	if c := v.Win; c != nil {
		lines = append(lines, fmt.Sprintf("%s wins %s. Otherwise %s wins, after turn %d.%s", c.Side.Name, wordsOf(*c).terms, c.Side.Enemy.Name, b.Turns, b.standing(*c, own, over)))
	} else {
		lines = append(lines, fmt.Sprintf("The side with more victory points after turn %d wins.", b.Turns))
		lines = append(lines, b.pointsSoFar(own, over)...)
	}
	for _, c := range v.Awards {
		lines = append(lines, fmt.Sprintf("%s gains %d %s.%s", c.Side.Name, c.Points, wordsOf(c).terms, b.standing(c, own, over)))
	}
	if !over && slices.ContainsFunc(v.All, func(c kit.Condition) bool { return c.Aim.NeedsCompany() || c.Aim == kit.Unseen }) {
		lines = append(lines, "A platoon does not count for this under Withdraw or in morale state 3, and an independent command never does [206.35].")
	}
	return lines
}

func (b *Board) pointsSoFar(own *kit.Side, over bool) (lines []string) {
	unsure := func(knower *kit.Side) string {
		if over || knower == own {
			return ""
		}
		return ", as far as is known"
	}
	for _, side := range b.Sides {
		lines = append(lines, fmt.Sprintf("%s has %s for enemy losses%s.", side.Name, orders.Counted(b.kills(side), "victory point"), unsure(side.Enemy)))
	}
	for _, c := range b.Victory.Exits {
		worth, _ := b.claimed(c)
		lines = append(lines, fmt.Sprintf("%s gains the points of each vehicle or step of a company that leaves the map %s. It has %d for that%s.",
			c.Side.Name, c.Area.Words, worth, unsure(c.Side)))
	}
	return lines
}

// standing says whether a condition is met, in a sentence to follow its terms.
func (b *Board) standing(c kit.Condition, own *kit.Side, over bool) string {
	met := b.meets(c)
	if over && c.Points > 0 {
		met = b.pays(c, b.Turn == b.Turns && b.Move == kit.MovementPhases-1)
	}
	switch {
	case b.Turn == 0, over && c.Points == 0, !met && c.Aim == kit.Exit && !over:
		return ""
	case over && met:
		return " It has them."
	case over:
		return " It does not have them."
	}
	lead, state := " Now", "that is not so"
	if met {
		state = "that is so"
	}
	if !b.isSure(c, own) {
		lead = " As far as is known,"
	}
	return lead + " " + state + b.doubts(c, own, met) + "."
}

// isSure reports whether a reader's copy has all that bears on a condition.
func (b *Board) isSure(c kit.Condition, own *kit.Side) bool {
	switch c.Aim {
	case kit.KeepFerry, kit.SinkFerry:
		return true
	case kit.Cleared, kit.Unseen:
		return own == c.Side.Enemy
	case kit.Held, kit.Control:
		return false
	}
	return own == c.Side
}

// doubts names the counters that a player would look for: those that overlook an area, and the face-down ones in it.
func (b *Board) doubts(c kit.Condition, own *kit.Side, met bool) string {
	const most = 6
	matters, stake, verb := c.Area.Contains, c.Side.Enemy, "there"
	switch {
	case c.Aim == kit.Unseen && !met:
		var hexes []hex.Hex
		for _, u := range b.watchers(c) {
			hexes = append(hexes, u.Hex)
		}
		slices.Sort(hexes)
		if hexes = slices.Compact(hexes); len(hexes) > most {
			return fmt.Sprintf(": it is seen from %d hexes", len(hexes))
		}
		return ": it is seen from " + orders.ListHexes(hexes, "and")
	case c.Aim == kit.Unseen:
		matters, verb = func(h hex.Hex) bool { return b.overlooks(h, c.Area.Hexes()) }, "with such a line"
	case c.Aim == kit.Occupy && !met:
		stake = c.Side
	case c.Aim != kit.Cleared && c.Aim != kit.Held, !met:
		return ""
	}
	if n := len(lists.Except(b.Blips, func(blip Blip) bool { return blip.Side != stake.Index || blip.Flies || !matters(blip.Hex) })); n > 0 && stake != own {
		return fmt.Sprintf(", but %s has %s %s", stake.Name, orders.Counted(n, "face-down counter"), verb)
	}
	return ""
}
