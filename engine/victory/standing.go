package victory

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Standing is how the conditions stand in one position.
type Standing struct {
	*Terms
	tally *Tally
	units []Unit
}

// Standing holds the conditions against a tally and the units on the map.
func (t *Terms) Standing(tally *Tally, units []Unit) Standing { return Standing{t, tally, units} }

func (s Standing) index(c *condition) int { return slices.Index(s.conditions, c) }

// inside returns the hexes of a condition's area that hold a side's units, and those that hold its enemies'.
func (s Standing) inside(c *condition, side int) (own, enemy []hex.Hex) {
	for _, u := range s.units {
		switch {
		case !c.area.Contains(u.Hex):
		case u.Side == side && !slices.Contains(own, u.Hex):
			own = append(own, u.Hex)
		case u.Side != side && !slices.Contains(enemy, u.Hex):
			enemy = append(enemy, u.Hex)
		}
	}
	return own, enemy
}

// controls reports whether a side is in a hex, or was the last to be.
func (s Standing) controls(side int, h hex.Hex) bool {
	if i := slices.IndexFunc(s.units, func(u Unit) bool { return u.Hex == h }); i >= 0 {
		return s.units[i].Side == side
	}
	return s.tally.Last[h] == side+1
}

// holder returns the side that would have an objective if the player-turn ended now.
func (s Standing) holder(c *condition) int {
	for side := range s.field.Sides {
		if own, enemy := s.inside(c, side); own != nil && enemy == nil {
			return side
		}
	}
	if taker := s.tally.Counts[s.index(c)] - 1; taker >= 0 && taker < len(s.field.Sides) {
		return taker
	}
	return c.side
}

// times returns how many times over a side meets a condition: once at most, unless it pays for each hex or unit.
func (s Standing) times(c *condition, side int) int {
	once := func(met bool) int {
		if met {
			return 1
		}
		return 0
	}
	var n int
	switch {
	case c.aim == objective:
		return once(s.holder(c) == side)
	case c.side != side:
		return 0
	case c.aim == score:
		return once(s.Score(side) >= c.points)
	case c.aim == kill || c.lasts():
		n = s.tally.Counts[s.index(c)]
	case c.aim == control:
		for _, h := range c.area.Hexes() {
			n += once(s.controls(side, h))
		}
		if !c.each {
			return once(n == len(c.area.Hexes()))
		}
	default:
		own, enemy := s.inside(c, side)
		if n = len(own); c.aim != occupy {
			return once(enemy == nil && (own != nil || c.aim == cleared))
		}
	}
	if c.each {
		return n
	}
	return min(n, 1)
}

func (s Standing) met(c *condition) bool { return s.times(c, c.side) > 0 }

// Score returns a side's points: those of past game-turns, and what it would be paid if the game ended now.
func (s Standing) Score(side int) int { return s.tally.Banked[side] + s.pay(side, false) }

func (s Standing) pay(side int, eachTurn bool) (points int) {
	for _, c := range s.conditions {
		if c.effect == pays && c.eachTurn == eachTurn {
			points += c.points * s.times(c, side)
		}
	}
	return points
}

// Settle notes where the units stand. A game calls it when they have been set up.
func (s Standing) Settle() {
	for _, u := range s.units {
		s.Entered(s.tally, u)
	}
	for i, c := range s.conditions {
		if c.aim == objective {
			set(&s.tally.Counts, i, s.holder(c)+1)
		}
	}
}

// Moment says what ends with a player-turn.
type Moment struct{ GameTurn, Game bool }

// Close scores the end of a player-turn, and returns the verdict if that ends the game.
// Under the printed conditions it gives none but a sudden one.
func (s Standing) Close(p *engine.Play, ends Moment) *engine.Verdict {
	if s.Settle(); ends.GameTurn {
		s.closeGameTurn(p)
	}
	for i, c := range s.conditions {
		if c.effect == winsAtOnce && s.met(c) && s.tally.Runs[i] >= c.turns {
			return s.verdict(c.side, s.feat(c))
		}
	}
	wins := s.having(winsAtEnd)
	missed := slices.IndexFunc(wins, func(c *condition) bool { return !s.met(c) })
	switch {
	case len(wins) > 0 && missed < 0 && (ends.Game || !slices.ContainsFunc(wins, func(c *condition) bool { return !c.lasts() })):
		return s.verdict(wins[0].side, s.feats(wins))
	case !ends.Game || s.printed:
		return nil
	case len(wins) > 0:
		return s.defeat(wins[missed])
	case s.byPoints:
		return s.onPoints()
	}
	return &engine.Verdict{Text: "The game is drawn: no side has met its conditions." + s.tail()}
}

func (s Standing) closeGameTurn(p *engine.Play) {
	for side, named := range s.field.Sides {
		if points := s.pay(side, true); points > 0 {
			set(&s.tally.Banked, side, s.tally.Banked[side]+points)
			p.Announce(engine.Noted, "", nil, "%s scores %d for this game-turn", named.Name, points)
		}
	}
	for i, c := range s.conditions {
		if c.turns > 0 && s.met(c) {
			set(&s.tally.Runs, i, s.tally.Runs[i]+1)
		} else {
			set(&s.tally.Runs, i, 0)
		}
	}
}

// leader returns the side whose score is ahead of every other by the margin, or nobody.
func (s Standing) leader() int {
	var scores []int
	for side := range s.field.Sides {
		scores = append(scores, s.Score(side))
	}
	ranked := slices.Sorted(slices.Values(scores))
	if best := ranked[len(ranked)-1]; best-ranked[len(ranked)-2] >= s.margin {
		return slices.Index(scores, best)
	}
	return nobody
}
