package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// What a bridge costs a vehicle, and how many units it takes in a phase [24.22].
const (
	bridgeCost    = 2
	bridgeTraffic = 3
)

// Span is a bridge or a ferry. One of the map's bridges has an entry only once something has befallen it.
type Span struct {
	Banks [2]hex.Hex `json:"banks"`
	Class int        `json:"class,omitzero"`
	Ferry bool       `json:"ferry,omitzero"`
	// Side is that of a ferry, or the one that Placed a bridge in its set-up.
	Side   int  `json:"side,omitzero"`
	Placed bool `json:"placed,omitzero"`
	// Mobile says that a bridging unit has laid it, and OnPiers that a fixed bridge stood there before.
	Mobile  bool `json:"mobile,omitzero"`
	OnPiers bool `json:"on_piers,omitzero"`
	// Charges says which sides have prepared it for demolition.
	Charges [2]bool `json:"charges,omitzero"`
	// Shelled sums the artillery results on each bank while it has stood [14.84].
	Shelled [2]int `json:"shelled,omitzero"`
	Down    bool   `json:"down,omitzero"`
}

func (s Span) noun() string {
	if s.Ferry {
		return "ferry"
	}
	return "bridge"
}

func (s Span) String() string { return fmt.Sprintf("%s %s-%s", s.noun(), s.Banks[0], s.Banks[1]) }

func (s Span) touches(h hex.Hex) bool { return s.Banks[0] == h || s.Banks[1] == h }

func (s Span) farFrom(h hex.Hex) hex.Hex {
	if s.Banks[0] == h {
		return s.Banks[1]
	}
	return s.Banks[0]
}

func sameBanks(banks [2]hex.Hex, one, other hex.Hex) bool {
	return banks == [2]hex.Hex{one, other} || banks == [2]hex.Hex{other, one}
}

// spanBetween returns the bridge or ferry that joins two hexes, or once did.
func (b *Board) spanBetween(one, other hex.Hex) (Span, bool) {
	for _, s := range b.Spans {
		if sameBanks(s.Banks, one, other) {
			return s, true
		}
	}
	if side, touches := one.Toward(other); !touches || !b.Map.Has(one, side, terrain.Bridged) {
		return Span{}, false
	}
	s := Span{Banks: [2]hex.Hex{min(one, other), max(one, other)}, Class: kit.HeaviestClass}
	s.Shelled = [2]int{b.damageIn(s.Banks[0]), b.damageIn(s.Banks[1])}
	s.Down = slices.Max(s.Shelled[:]) >= levels
	return s, true
}

// bridgeOver returns the bridge that stands between two hexes.
func (b *Board) bridgeOver(one, other hex.Hex) (Span, bool) {
	s, found := b.spanBetween(one, other)
	return s, found && !s.Down && !s.Ferry
}

// spansAt lists the bridges and ferries that stand with an end, or their middle, in a hex.
func (b *Board) spansAt(h hex.Hex) []Span {
	spans := lists.Except(b.Spans, func(s Span) bool { return !s.touches(h) && b.Channel(s.Banks[0], s.Banks[1]) != h })
	for _, next := range b.Map.Neighbors(h) {
		if s, found := b.spanBetween(h, next); found && !slices.Contains(spans, s) {
			spans = append(spans, s)
		}
	}
	return lists.Except(spans, func(s Span) bool { return s.Down })
}

// setSpan puts a span in place of any between the same banks.
func (b *Board) setSpan(s Span) {
	b.Spans = lists.With(lists.Except(b.Spans, func(old Span) bool { return sameBanks(old.Banks, s.Banks[0], s.Banks[1]) }), s)
}

// wreck destroys a bridge or a ferry, and tells how.
func (f *field) wreck(s Span, by *kit.Side, how string) {
	s.Down, s.Charges = true, [2]bool{}
	f.setSpan(s)
	f.announce(engine.Noted, by, s.Banks[:], "The %s is %s.", s, how)
}

var (
	barBridge  = &barrier{"6.2", "a bridge, which only a unit in column can cross"}
	barWeight  = &barrier{"24.2", "a bridge that will not bear it"}
	barTraffic = &barrier{"24.22", "a bridge that has had its three units in this phase"}
)

// overBridge adds to a step what a bridge asks [24.21] [24.22].
func (b *Board) overBridge(u *Unit, span Span, s step) step {
	switch {
	case !u.filesAlong():
		s.bar = barBridge
	case !b.Uses(kit.OptionRiverCrossing):
	case u.Weight > span.Class:
		s.bar = barWeight
	case b.roomOn(span.Banks[0], span.Banks[1]) == 0:
		s.bar = barTraffic
	case !u.OnFoot():
		s.cost += bridgeCost
	}
	return s
}

// overCanal amends a step onto a bridge over the canal, or off one, which leads only to its banks [201.35].
func (b *Board) overCanal(u *Unit, from, to hex.Hex, s step) step {
	if span, found := b.canalBridge(from, to); found {
		over := b.onRoute(u, true)
		over.bridged = true
		if over = b.overBridge(u, span, over); over.bar == nil || u.Swims == kit.NoSwimmer {
			return over
		}
	}
	if b.Map.Kind(from) == kit.Canal && u.Swims == kit.NoSwimmer && !slices.ContainsFunc(b.Spans, func(span Span) bool { return b.leadsInto(span, to, from) }) {
		s.bar = barCanal
	}
	return s
}

// leadsInto reports whether a span has an end on a bank, and its middle in a hex of the canal.
func (b *Board) leadsInto(s Span, bank, channel hex.Hex) bool {
	return s.touches(bank) && b.Channel(s.Banks[0], s.Banks[1]) == channel
}

// roomOn returns how many more units a bridge takes in this phase.
func (b *Board) roomOn(one, other hex.Hex) int {
	return max(0, bridgeTraffic-len(lists.Except(b.Crossed, func(banks [2]hex.Hex) bool { return !sameBanks(banks, one, other) })))
}

// bridgeUsed returns the bridge onto which a unit steps in going from one hex to the next, if any.
// A dummy with no marker crosses as a lone vehicle would.
func (b *Board) bridgeUsed(u *Unit, from, to hex.Hex) (Span, bool) {
	if from == hex.None || !u.filesAlong() && u.isReal() || u.Flies() {
		return Span{}, false
	}
	if s, found := b.canalBridge(from, to); found {
		return s, true
	}
	return b.bridgeOver(from, to)
}

// canalBridge returns the bridge that leads from a bank into a hex of the canal [201.35].
func (b *Board) canalBridge(bank, channel hex.Hex) (Span, bool) {
	for _, s := range b.Spans {
		if !s.Ferry && !s.Down && b.leadsInto(s, bank, channel) {
			return s, true
		}
	}
	return Span{}, false
}

// countCrossings notes the bridges that a unit uses on a path from a hex.
func (b *Board) countCrossings(u *Unit, from hex.Hex, path []hex.Hex) {
	for i := 0; i < len(path) && b.Uses(kit.OptionRiverCrossing); from, i = path[i], i+1 {
		if s, used := b.bridgeUsed(u, from, path[i]); used && u.Weight <= s.Class {
			b.Crossed = lists.With(b.Crossed, s.Banks)
		}
	}
}

// vetTraffic refuses a stack a path over a bridge that could take only some of it.
func (b *Board) vetTraffic(stack []*Unit, path []hex.Hex) error {
	for from, i := stack[0].Hex, 0; i < len(path) && b.Uses(kit.OptionRiverCrossing); from, i = path[i], i+1 {
		if s, used := b.bridgeUsed(stack[0], from, path[i]); used && len(stack) > b.roomOn(s.Banks[0], s.Banks[1]) {
			return engine.Refuse("24.22", "The %s takes only %s more in this phase", s, orders.Counted(b.roomOn(s.Banks[0], s.Banks[1]), "unit")).Try("Move fewer over it.")
		}
	}
	return nil
}
