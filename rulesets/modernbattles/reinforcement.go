package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/terrain"
)

// EdgeRules say how units come onto the map and leave it. Each is the case that
// brings a rule into play, or "" in a game without it.
type EdgeRules struct {
	// ColumnCase makes a reinforcement pay for its entry hex, and for a hex off the
	// map for each unit that has come on there before it in the turn.
	ColumnCase string
	// DetourCase opens the nearest hex of the edge in place of one that is blocked.
	DetourCase string
	// WithholdCase leaves a reinforcement off the map until it is given an order.
	WithholdCase string
	// ExitCase lets units march off the map.
	ExitCase string
}

// due reports whether a unit is waiting to come on in this movement phase [4.1].
func (b *Board) due(u *Unit) bool {
	return u.Hex == hex.None && !u.Is(Gone) && u.Side == b.Phasing && b.Phase == MovementPhase && u.Arrives <= b.Turn
}

// overEdge is the step between an edge hex and the ground beyond the map, either
// way. A road or a trail in the hex leads on.
func (s *Setup) overEdge(h hex.Hex, into terrain.Kind) Crossing {
	return Crossing{From: h, To: h, Ground: into, Road: s.Map.Passes(h, terrain.Road), Trail: s.Map.Passes(h, terrain.Trail)}
}

// ahead counts the units that have come on at a hex in this turn.
func (b *Board) ahead(h hex.Hex) int { return len(b.Arrivals) - len(lists.Without(b.Arrivals, h)) }

// entryCost returns what the next unit of the column at a hex pays to enter it.
func (b *Board) entryCost(u *Unit, h hex.Hex) MP {
	if b.rules.folio.Edges.ColumnCase == "" {
		return 0
	}
	entry, _ := b.rules.exclusive.Passage(u.Counter, b.rules.overEdge(h, b.rules.Map.Kind(h)))
	beyond, _ := b.rules.exclusive.Passage(u.Counter, b.rules.overEdge(h, offMap))
	return entry + MP(b.ahead(h))*beyond
}

// blocked reports whether the enemy keeps reinforcements from a hex: he holds it,
// or pins a friend there.
func (b *Board) blocked(side Side, h hex.Hex) bool {
	return b.Hostile(h, side) || b.rules.folio.Edges.ColumnCase != "" && b.Holds(side, h) && b.Controller(h, side) != nil
}

// mayComeOn reports whether a reinforcement could enter the map at a hex.
func (b *Board) mayComeOn(u *Unit, h hex.Hex) bool {
	if b.rules.folio.Edges.ColumnCase == "" {
		return !b.blocked(u.Side, h)
	}
	_, bar := b.rules.exclusive.Passage(u.Counter, b.rules.overEdge(h, b.rules.Map.Kind(h)))
	return bar == nil && !b.blocked(u.Side, h) && !b.shuns(u, h)
}

// OpenEntries returns those of some scheduled hexes that a unit can use now, to set
// up or to arrive, followed by any that stand in for blocked ones.
func (b *Board) OpenEntries(u *Unit, scheduled []hex.Hex) []hex.Hex {
	if b.Phase == Deployment {
		return slices.DeleteFunc(slices.Clone(scheduled), func(h hex.Hex) bool { return b.Hostile(h, u.Side) || !b.Fits(u, h) })
	}
	open := slices.DeleteFunc(slices.Clone(scheduled), func(h hex.Hex) bool { return !b.mayComeOn(u, h) })
	for _, h := range scheduled {
		if b.rules.folio.Edges.DetourCase == "" || !b.blocked(u.Side, h) {
			continue
		}
		for _, other := range b.detours(u, h) {
			if !slices.Contains(open, other) {
				open = append(open, other)
			}
		}
	}
	return open
}

// detours returns the first open hex along the edge from a blocked one, on the side
// of the friend nearest to it. If neither side is nearer to him, both will do.
func (b *Board) detours(u *Unit, blocked hex.Hex) []hex.Hex {
	edge := b.rules.Map.Edge()
	at := slices.Index(edge, blocked)
	if at < 0 {
		return nil
	}
	friend := hex.None
	for other := range b.OnMap(u.Side) {
		if other.Hex != blocked && (friend == hex.None || other.Hex.Distance(blocked) < friend.Distance(blocked)) {
			friend = other.Hex
		}
	}
	along := func(steps int) hex.Hex { return edge[(at+steps+len(edge))%len(edge)] }
	var found []hex.Hex
	for _, way := range []int{-1, 1} {
		if friend != hex.None && straightLine(along(way), friend) > straightLine(along(-way), friend) {
			continue
		}
		for n := 1; n < len(edge); n++ {
			if h := along(n * way); b.mayComeOn(u, h) {
				found = append(found, h)
				break
			}
		}
	}
	return found
}

// straightLine orders hexes by their true distance, which tells apart directions
// that a count of hexes does not.
func straightLine(from, to hex.Hex) int {
	across, down := from.Column()-to.Column(), from.Depth()-to.Depth()
	return 3*across*across + down*down
}

// quietEntry returns the best hex with room in which a unit can arrive without
// having to fight, or hex.None.
func (b *Board) quietEntry(u *Unit) hex.Hex {
	for _, h := range b.rules.exclusive.Entries(b, u) {
		if b.HasRoom(u, h) && b.Controller(h, u.Side) == nil {
			return h
		}
	}
	return hex.None
}

// placeLatecomers brings on the reinforcements that their owner gave no order,
// unless he may withhold them. It reports whether the game goes on.
func placeLatecomers(p *engine.Play) bool {
	b := BoardOf(p)
	var held []*Unit
	withhold := b.rules.folio.Edges.WithholdCase
	for i := range b.Units {
		u := &b.Units[i]
		if !b.due(u) {
			continue
		}
		h := hex.None
		if withhold == "" {
			h = b.quietEntry(u)
		}
		if h == hex.None {
			held = append(held, u)
			continue
		}
		p.Announce(engine.Moved, b.seat(u.Side), []hex.Hex{h}, "%s arrives in %s", u, h)
		if !walkInPlay(p, u, h) {
			return false
		}
	}
	switch {
	case held == nil:
	case withhold != "":
		p.Tell(engine.Noted, b.seat(b.Phasing), "Withheld, and free to enter in a later turn: %s [%s]", roster.Many(held), withhold)
	default:
		p.Tell(engine.Noted, b.seat(b.Phasing), "Kept off the map, for want of a hex with room outside enemy zones: %s", roster.All(held))
	}
	return true
}
