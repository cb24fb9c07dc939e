package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var demolishVerb = orders.Verb{
	Forms:    []string{"demolish UNIT HEX"},
	Help:     "Has engineers blow the bridge to a hex, once it is prepared. Any unit can wreck a footbridge.",
	Examples: []string{"demolish E1 2914"},
}

var demolishPolicy = orders.Policy{
	Kind: "demolish", Facts: []string{"turn"}, Answers: []string{"crossing|never"},
	Help:     "Whether engineers at a bridge that you have prepared blow it as an enemy counter is `crossing`, which is the default.",
	Examples: []string{"standing demolish for E1 never"},
}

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
	// Mobile says that a bridging unit has laid it.
	Mobile bool `json:"mobile,omitzero"`
	// Charges says which sides have prepared it for demolition.
	Charges [2]bool `json:"charges,omitzero"`
	Damage  int     `json:"damage,omitzero"`
	Down    bool    `json:"down,omitzero"`
}

func (s Span) String() string {
	if s.Ferry {
		return fmt.Sprintf("ferry %s-%s", s.Banks[0], s.Banks[1])
	}
	return fmt.Sprintf("bridge %s-%s", s.Banks[0], s.Banks[1])
}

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
	damage := max(b.damageIn(one), b.damageIn(other))
	return Span{Banks: [2]hex.Hex{min(one, other), max(one, other)}, Class: kit.HeaviestClass, Damage: damage, Down: damage >= levels}, true
}

// bridgeOver returns the bridge that stands between two hexes.
func (b *Board) bridgeOver(one, other hex.Hex) (Span, bool) {
	s, found := b.spanBetween(one, other)
	return s, found && !s.Down && !s.Ferry
}

// spansAt lists the bridges and ferries that stand with an end, or their middle, in a hex.
func (b *Board) spansAt(h hex.Hex) []Span {
	spans := without(b.Spans, func(s Span) bool { return !s.touches(h) && b.Channel(s.Banks[0], s.Banks[1]) != h })
	for _, next := range b.Map.Neighbors(h) {
		if s, found := b.spanBetween(h, next); found && !slices.Contains(spans, s) {
			spans = append(spans, s)
		}
	}
	return without(spans, func(s Span) bool { return s.Down })
}

// setSpan puts a span in place of any between the same banks.
func (b *Board) setSpan(s Span) {
	b.Spans = with(without(b.Spans, func(old Span) bool { return sameBanks(old.Banks, s.Banks[0], s.Banks[1]) }), s)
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

// roomOn returns how many more units a bridge takes in this phase.
func (b *Board) roomOn(one, other hex.Hex) int {
	return max(0, bridgeTraffic-len(without(b.Crossed, func(banks [2]hex.Hex) bool { return !sameBanks(banks, one, other) })))
}

// bridgeUsed returns the bridge onto which a unit steps in going from one hex to the next, if any.
func (b *Board) bridgeUsed(u *Unit, from, to hex.Hex) (Span, bool) {
	if from == hex.None || !u.filesAlong() || u.Flies() {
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
		if !s.Ferry && !s.Down && s.touches(bank) && b.Channel(s.Banks[0], s.Banks[1]) == channel {
			return s, true
		}
	}
	return Span{}, false
}

// countCrossings notes the bridges that a unit uses on a path from its hex.
func (b *Board) countCrossings(u *Unit, path []hex.Hex) {
	for from, i := u.Hex, 0; i < len(path) && b.Uses(kit.OptionRiverCrossing); from, i = path[i], i+1 {
		if s, used := b.bridgeUsed(u, from, path[i]); used {
			b.Crossed = with(b.Crossed, s.Banks)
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

func (r *reading) readDemolish() error {
	far := r.order.Hexes("")[0]
	units, err := r.able(r.order.Units(""), func(u *Unit) error { return r.mayDemolish(u, far) })
	if len(units) > 0 {
		r.add(demolish{Unit: units[0].ID, Far: far})
	}
	return err
}

func refuseNoBridge(rule string, u *Unit, far hex.Hex) error {
	return mishap{engine.Refuse(rule, "No bridge stands between %s in %s and %s", u, u.Hex, far).Try("Put it at one end of a bridge, and name the other.")}
}

// mayDemolish reports why a unit cannot destroy the bridge to a hex, if it cannot [24.23] [29.51].
func (b *Board) mayDemolish(u *Unit, far hex.Hex) error {
	if err := b.inHex(u); err != nil {
		return err
	}
	switch s, stands := b.bridgeOver(u.Hex, far); {
	case !stands:
		return refuseNoBridge("24.23", u, far)
	case s.Class == 0 && u.isReal() && !u.Flies():
		return nil
	case !u.Engineer:
		return engine.Refuse("24.23", "%s is no squad of engineers, and cannot blow a bridge of class %d", u, s.Class).Try("Name a squad at one end of it.")
	case !s.Charges[u.side().Index]:
		return mishap{engine.Refuse("29.51", "The %s is not prepared for demolition", s).Try("`work %s prepare %s` does that in three turns.", u, far)}
	case u.Suppressed || b.engaged(u):
		return mishap{engine.Refuse("29.15", "%s cannot blow a bridge while it is suppressed or in close assault", u).Try("Name another squad.")}
	}
	return nil
}

type demolish struct {
	Unit kit.UnitID `json:"unit"`
	Far  hex.Hex    `json:"far"`
}

func (demolish) StepName() string { return "demolish" }

func (s demolish) assume(b *Board) {
	span, _ := b.bridgeOver(b.unit(s.Unit).Hex, s.Far)
	span.Down, span.Charges = true, [2]bool{}
	b.setSpan(span)
}

func (s demolish) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	if span, stands := f.bridgeOver(u.Hex, s.Far); stands {
		f.wreck(span, u.side(), "demolished")
	}
}

// blowAhead lets the enemy's engineers blow a bridge that a counter is about to cross, which only stops it [29.51].
func (f *field) blowAhead(u *Unit, to hex.Hex) {
	enemy := u.side().Enemy
	span, used := f.bridgeUsed(u, u.Hex, to)
	if !used || !span.Charges[enemy.Index] || f.rehearsing() {
		return
	}
	if f.counters(enemy, func(squad *Unit) bool {
		return span.touches(squad.Hex) && squad.Engineer && f.mayDemolish(squad, span.farFrom(squad.Hex)) == nil && !f.orders(enemy).says("demolish", squad, "never")
	}) != nil {
		f.wreck(span, enemy, "demolished")
	}
}

// searchForCharges has a side's units try to remove the enemy's charges from a bridge that they have
// watched since their last indirect fire phase, and starts the watch of those that have just come [29.54].
func (f *field) searchForCharges(side *kit.Side) {
	if len(f.Spans) == 0 {
		return
	}
	for _, u := range f.counters(side, f.keepsVigil) {
		for _, span := range f.spansAt(u.Hex) {
			if !u.Vigil || !span.Charges[side.Enemy.Index] {
				continue
			}
			die := f.rollFor(side, false, 1)
			if f.confide(side, "%s searches the %s for charges, die %d", u, span, die); die == 1 {
				f.defuse(span, side)
			}
		}
		u.Vigil = len(f.spansAt(u.Hex)) > 0
	}
}

// keepsVigil reports whether a unit is as 29.54 asks it to be all through a game-turn.
func (b *Board) keepsVigil(u *Unit) bool {
	return u.isReal() && !u.Flies() && !u.Suppressed && b.onOverwatch(u)
}

func (f *field) defuse(span Span, by *kit.Side) {
	span.Charges[by.Enemy.Index] = false
	f.setSpan(span)
	f.announce(engine.Noted, by, span.Banks[:], "The %s is no longer prepared for demolition.", span)
}
