package victory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

func (t *Terms) name(side int) string { return t.field.Sides[side].Name }

// feat words what it is to meet a condition, as a clause about "it".
func (t *Terms) feat(c *condition) string {
	var text string
	switch c.aim {
	case cleared:
		text = "no enemy unit is " + c.where
	case occupy:
		text = "it has a unit " + c.where
	case held:
		text = "it alone has units " + c.where
	case control:
		if text = "it was the last to have a unit "; len(c.area.Hexes()) > 1 {
			text += "in every hex "
		}
		text += c.where
	case enter:
		text = "a unit of its own has been " + c.where
	case exit:
		text = "a unit of its own has left the map " + c.where
	default:
		text = "it has " + orders.Counted(c.points, "point") + " or more"
	}
	if c.turns == 1 {
		text += " as a game-turn ends"
	} else if c.turns > 1 {
		text += fmt.Sprintf(" at the end of %d game-turns running", c.turns)
	}
	return text
}

func (t *Terms) feats(conditions []*condition) string {
	var all []string
	for _, c := range conditions {
		all = append(all, t.feat(c))
	}
	return strings.Join(all, ", and ")
}

func (s Standing) verdict(side int, why string) *engine.Verdict {
	return &engine.Verdict{Winners: slices.Clone(s.field.Sides[side].Seats), Text: s.name(side) + " wins: " + why + "." + s.tail()}
}

// defeat gives the game to the enemies of a side that has missed a condition.
func (s Standing) defeat(missed *condition) *engine.Verdict {
	v := &engine.Verdict{}
	var names []string
	for side, other := range s.field.Sides {
		if side != missed.side {
			v.Winners, names = append(v.Winners, other.Seats...), append(names, other.Name)
		}
	}
	verb := "wins"
	if len(names) > 1 {
		verb = "win"
	}
	v.Text = fmt.Sprintf("%s %s: %s has not met the condition that %s.%s", orders.List(names, "and"), verb, s.name(missed.side), s.feat(missed), s.tail())
	return v
}

func (s Standing) onPoints() *engine.Verdict {
	switch leader := s.leader(); {
	case leader != nobody:
		return s.verdict(leader, "it has the higher score")
	case s.margin > 1:
		return &engine.Verdict{Text: fmt.Sprintf("The game is drawn: no side leads by %d points.%s", s.margin, s.tail())}
	}
	return &engine.Verdict{Text: "The game is drawn on points." + s.tail()}
}

// tail gives the score after a sentence, if there is one.
func (s Standing) tail() string {
	if len(s.having(pays)) == 0 {
		return ""
	}
	var scores []string
	for side := range s.field.Sides {
		scores = append(scores, fmt.Sprintf("%s %d", s.name(side), s.Score(side)))
	}
	return " Score: " + strings.Join(scores, ", ") + "."
}

// Brief heads a sheet's score with the conditions and how they stand, and marks their
// ground on its map.
func (s Standing) Brief(sheet *engine.Sheet) {
	sheet.Score = append(s.lines(), sheet.Score...)
	small := s.where(func(c *condition) bool { return c.area != nil && c.aim != exit && compact(c.area) })
	large := slices.DeleteFunc(s.Ground(), func(h hex.Hex) bool {
		return slices.ContainsFunc(small, func(c *condition) bool { return c.area.Contains(h) })
	})
	var exits []hex.Hex
	for side := range s.field.Sides {
		exits = append(exits, s.Exits(side)...)
	}
	sheet.Focus = append(sheet.Focus, hexesOf(small)...)
	// Wide ground goes last, so that it hides none of the game's own.
	sheet.Areas = slices.DeleteFunc(slices.Concat([]engine.Area{
		{Hexes: hexesOf(small), Mark: 'O', Meaning: "an objective of the victory conditions"},
		{Hexes: exits, Mark: 'E', Meaning: "an exit of the victory conditions"},
	}, sheet.Areas, []engine.Area{
		{Hexes: large, Mark: 'o', Meaning: "part of an area in the victory conditions"},
	}), func(a engine.Area) bool { return len(a.Hexes) == 0 })
}

func (s Standing) lines() (lines []string) {
	switch wins := s.having(winsAtEnd); {
	case len(wins) > 0:
		now := "As things stand it loses."
		if !slices.ContainsFunc(wins, func(c *condition) bool { return !s.met(c) }) {
			now = "As things stand it wins."
		}
		lines = append(lines, fmt.Sprintf("%s wins if at the end %s, and otherwise loses. %s%s", s.name(wins[0].side), s.feats(wins), now, s.tail()))
	case s.byPoints && s.margin > 1:
		lines = append(lines, fmt.Sprintf("A lead of %d points at the end wins, and less is a draw.%s", s.margin, s.tail()))
	case s.byPoints:
		lines = append(lines, "The higher score at the end wins."+s.tail())
	case !s.printed:
		lines = append(lines, "The game is drawn unless a side wins before its end."+s.tail())
	case s.tail() != "":
		lines = append(lines, strings.TrimSpace(s.tail()))
	}
	for i, c := range s.conditions {
		switch {
		case c.effect == pays:
			lines = append(lines, s.payment(c))
		case c.effect == winsAtOnce && c.turns > 0:
			lines = append(lines, fmt.Sprintf("%s wins at once if %s. So far: %d.", s.name(c.side), s.feat(c), s.tally.Runs[i]))
		case c.effect == winsAtOnce:
			lines = append(lines, fmt.Sprintf("%s wins at once if, as any player-turn ends, %s.", s.name(c.side), s.feat(c)))
		}
	}
	return lines
}

// payment words a condition that pays points, and what it comes to now.
func (s Standing) payment(c *condition) string {
	when := " at the end"
	if c.eachTurn {
		when = " as each game-turn ends"
	}
	var what string
	switch {
	case c.aim == objective:
		holder := "nobody"
		if side := s.holder(c); side != nobody {
			holder = s.name(side)
		}
		return fmt.Sprintf("The last side to end a player-turn alone %s scores %d%s. Now: %s.", c.where, c.points, when, holder)
	case c.aim == kill && c.victims == nil:
		what = " for each enemy unit eliminated"
	case c.aim == kill:
		what = " for each enemy unit eliminated (" + c.where + " only)"
	case c.aim == exit && c.each:
		what = " for each of its units that leaves the map " + c.where
	case c.lasts():
		what = " if " + s.feat(c)
	case c.each && c.aim == control:
		what = when + " for each hex " + c.where + " that it was the last to be in"
	case c.each:
		what = when + " for each hex " + c.where + " in which it has a unit"
	default:
		what = when + " if " + s.feat(c)
	}
	return fmt.Sprintf("%s scores %d%s. Now: %d.", s.name(c.side), c.points, what, c.points*s.times(c, c.side))
}
