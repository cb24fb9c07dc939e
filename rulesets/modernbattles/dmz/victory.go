package dmz

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// level is a grade of victory: the North's above zero, and the South's below.
type level int

const (
	drawn level = iota
	marginal
	substantive
	decisive
)

// The figures of 22.19, and then those of 22.39.
const (
	beyondLineForSubstantive = 3
	beyondZoneForDecisive    = 6
	costlyUSLosses           = 7
	breakthroughExits        = 4

	exitsForSubstantive = 7
	exitsForDecisive    = 14
)

func (l level) String() string {
	if l == drawn {
		return "a draw"
	}
	winner := "North"
	if l < drawn {
		winner, l = "South", -l
	}
	return fmt.Sprintf("a %s victory for the %s", [...]string{marginal: "marginal", substantive: "substantive", decisive: "decisive"}[l], winner)
}

// shifted moves a result some levels toward the North. The two marginal victories
// are neighbours, since the rules name no level between them.
func (l level) shifted(by level) level {
	moved := l + by
	if l != drawn && moved*l <= 0 {
		moved += level(cmp.Compare(by, 0))
	}
	return min(max(moved, -decisive), decisive)
}

func (r *rules) verdict(result level, why string) *engine.Verdict {
	v := &engine.Verdict{Text: fmt.Sprintf("The game ends in %s: %s.", result, why)}
	if result > drawn {
		v.Winners = []engine.Seat{r.Seat(r.north)}
	} else if result < drawn {
		v.Winners = []engine.Seat{r.Seat(r.south)}
	}
	return v
}

// Entered keeps track of the two cities, and ends an invasion that reaches Seoul
// [22.19]. The commando takes no ground.
func (r *rules) Entered(b *mb.Board, u *mb.Unit, h hex.Hex) *engine.Verdict {
	switch s := stateOf(b); {
	case u.Type == mb.Commando || r.Scenario.Uses(counterstrokeRule):
	case u.Side == r.north && r.seoul.Contains(h):
		return r.verdict(decisive, fmt.Sprintf("%s has entered Seoul [22.19]", u))
	case r.uijongbu.Contains(h) || r.chorwon.Contains(h):
		if s.Taken = slices.DeleteFunc(slices.Clone(s.Taken), func(taken hex.Hex) bool { return taken == h }); u.Side == r.north {
			s.Taken = append(s.Taken, h)
		}
	}
	return nil
}

func (r *rules) Judge(b *mb.Board) *engine.Verdict {
	if !b.LastPlayerTurn() {
		return nil
	}
	return r.verdict(r.standing(b))
}

// standing returns the result if the game ended now, and the reason.
func (r *rules) standing(b *mb.Board) (level, string) {
	if r.Scenario.Uses(counterstrokeRule) {
		return r.counterstrokeStanding(b)
	}
	result, why := r.groundHeld(b)
	var by level
	var reasons []string
	for _, modifier := range []struct {
		count, least int
		by           level
		what         string
	}{
		{usLosses(b), costlyUSLosses, 1, "U.S. losses"},
		{r.exits(b, r.north, r.Map.Rows), breakthroughExits, 1, "the North's exits"},
		{r.exits(b, r.south, 1), 1, -1, "the South's exit"},
	} {
		if modifier.count >= modifier.least {
			by, reasons = by+modifier.by, append(reasons, modifier.what)
		}
	}
	if reasons != nil {
		why += fmt.Sprintf(", which makes %s before the shift for %s", result, orders.List(reasons, "and"))
	}
	return result.shifted(by), why + " [22.19]"
}

// groundHeld returns the level of 22.19 before its modifiers.
func (r *rules) groundHeld(b *mb.Board) (level, string) {
	taken, occupied, held := r.cities(b)
	beyondLine, beyondZone := r.southernersIn(b, r.northernAir), r.southernersIn(b, r.northKorea)
	south := fmt.Sprintf("the South holds %s, with %s beyond", orders.List(held, "and"), orders.Counted(beyondLine, "unit"))
	switch {
	case len(taken) == 2:
		return substantive, "the North has " + orders.List(taken, "and")
	case len(occupied) == 1 && beyondLine == 0:
		return marginal, "the North occupies " + occupied[0] + ", and no southern unit is beyond its air defense line"
	case len(held) == 2 && beyondZone >= beyondZoneForDecisive:
		return -decisive, fmt.Sprintf("the South holds both cities, with %d units beyond the DMZ", beyondZone)
	case len(held) == 2 && beyondLine >= beyondLineForSubstantive:
		return -substantive, south + " the North's air defense line"
	case len(held) > 0 && beyondLine > 0:
		return -marginal, south + " the North's air defense line"
	}
	return drawn, "neither side has met its conditions"
}

// cities names those that the North was last to enter, those of them that it still
// occupies, and those in which a southern unit stands.
func (r *rules) cities(b *mb.Board) (taken, occupied, held []string) {
	for _, city := range []struct {
		name   string
		region *terrain.Region
	}{{"Uijongbu", r.uijongbu}, {"Chorwon", r.chorwon}} {
		garrisoned := func(h hex.Hex) bool { return b.Holds(r.north, h) && !commandoIn(b, []hex.Hex{h}) }
		switch {
		case r.southernersIn(b, city.region) > 0:
			held = append(held, city.name)
		case slices.ContainsFunc(city.region.Hexes(), garrisoned):
			taken, occupied = append(taken, city.name), append(occupied, city.name)
		case slices.ContainsFunc(stateOf(b).Taken, city.region.Contains):
			taken = append(taken, city.name)
		}
	}
	return taken, occupied, held
}

func (r *rules) counterstrokeStanding(b *mb.Board) (level, string) {
	exits := r.exits(b, r.south, 1)
	left := orders.Counted(exits, "southern unit") + " left by the northwest edge [22.39]"
	northLost, southLost := r.losses(b, r.north), r.losses(b, r.south)
	switch {
	case exits >= exitsForDecisive:
		return -decisive, left
	case exits >= exitsForSubstantive:
		return -substantive, left
	case exits > 0:
		return -marginal, left
	case r.southernersIn(b, r.northKorea) > 0:
		return marginal, "the South is beyond the DMZ, but no unit has left by the northwest edge [22.39]"
	}
	result := substantive
	if northLost < southLost {
		result = decisive
	}
	return result, fmt.Sprintf("no southern unit is beyond the DMZ, and the North has lost %d to the South's %d [22.39]", northLost, southLost)
}

func (r *rules) southernersIn(b *mb.Board, region *terrain.Region) int {
	return len(b.Where(func(u *mb.Unit) bool { return u.Side == r.south && region.Contains(u.Hex) }))
}

// exits counts a side's units that have left the map from its first or its last row [14.13].
func (r *rules) exits(b *mb.Board, side mb.Side, row int) int {
	return len(b.Where(func(u *mb.Unit) bool { return u.Side == side && u.Is(mb.Exited) && u.LeftAt.Row() == row }))
}

func usLosses(b *mb.Board) int {
	return len(b.Where(func(u *mb.Unit) bool { return u.Is(mb.Eliminated) && u.Has(american) }))
}

// losses counts a side's units destroyed, whether or not they were then replaced.
func (r *rules) losses(b *mb.Board, side mb.Side) int {
	lost := len(b.Where(func(u *mb.Unit) bool { return u.Side == side && u.Is(mb.Eliminated) }))
	if side == r.north {
		lost += len(stateOf(b).Replaced)
	}
	return lost
}
