package jerusalem

import (
	"fmt"
	"maps"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// The figures of 23.16.
const (
	lastDecisiveTurn = 6
	bearableLosses   = 6
	turnsOnCoast     = 2
)

// level is how well Israel has done. At or below defeat, Jordan wins.
type level int

const (
	defeat level = iota
	marginal
	tactical
	decisive
)

func (l level) String() string { return [...]string{"no", "a marginal", "a tactical", "a decisive"}[l] }

// Entered keeps track of who holds Jerusalem, and ends the game when a Jordanian
// unit enters Tel Aviv.
func (r *rules) Entered(b *mb.Board, u *mb.Unit, h hex.Hex) *engine.Verdict {
	if s := stateOf(b); r.city.Contains(h) && s.Captured[h] != (u.Side == r.israel) {
		s.Captured = maps.Clone(s.Captured)
		s.Captured[h] = u.Side == r.israel
	}
	if u.Side == r.jordan && r.telAviv.Contains(h) {
		return r.jordanWins(fmt.Sprintf("%s has entered Tel Aviv", u))
	}
	return nil
}

func (r *rules) jordanWins(why string) *engine.Verdict {
	return &engine.Verdict{Winners: []engine.Seat{r.Seat(r.jordan)}, Text: "Jordan wins a decisive victory: " + why + " [23.16]."}
}

// uncaptured returns the hexes of Jerusalem that Israel has still to take.
func (r *rules) uncaptured(b *mb.Board) []hex.Hex {
	return slices.DeleteFunc(slices.Clone(r.city.Hexes()), func(h hex.Hex) bool { return stateOf(b).Captured[h] })
}

// losses counts the Israeli units destroyed.
func (r *rules) losses(b *mb.Board) int {
	n := 0
	for _, u := range b.Units {
		if u.Side == r.israel && u.Is(mb.Eliminated) {
			if n++; u.Has(countsDouble) {
				n++
			}
		}
	}
	return n
}

func (r *rules) Judge(b *mb.Board) *engine.Verdict {
	if s := stateOf(b); b.Phasing == r.jordan {
		if s.OnCoast++; !slices.ContainsFunc(r.coast.Hexes(), func(h hex.Hex) bool { return b.Holds(r.jordan, h) }) {
			s.OnCoast = 0
		}
		if s.OnCoast == turnsOnCoast {
			return r.jordanWins("it has held the coast for a second game-turn")
		}
	}
	bridges, city := len(standing(b)) == 0, len(r.uncaptured(b)) == 0
	switch {
	case bridges && city && b.GameTurnEnds() && b.Turn <= lastDecisiveTurn:
		return r.verdict(b, decisive, "holds Jerusalem and has destroyed every bridge by the end of turn 6")
	case !b.LastPlayerTurn():
		return nil
	case bridges && city:
		return r.verdict(b, tactical, "holds Jerusalem and has destroyed every bridge")
	case bridges:
		return r.verdict(b, marginal, "has destroyed every bridge")
	case city:
		return r.verdict(b, marginal, "holds Jerusalem")
	}
	return r.jordanWins("Israel has neither taken Jerusalem nor destroyed every bridge")
}

// verdict lowers what Israel has earned by one level for each loss too many.
func (r *rules) verdict(b *mb.Board, earned level, feat string) *engine.Verdict {
	lost := r.losses(b)
	won := earned - level(max(0, lost-bearableLosses))
	if won < earned {
		feat += fmt.Sprintf(", but its %d losses forfeit %s victory", lost, earned)
	}
	if won <= defeat {
		return r.jordanWins("Israel " + feat)
	}
	return &engine.Verdict{Winners: []engine.Seat{r.Seat(r.israel)}, Text: fmt.Sprintf("Israel wins %s victory: it %s [23.16].", won, feat)}
}
