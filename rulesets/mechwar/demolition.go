package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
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
	case u.isDummy() || u.Flies():
		return engine.Refuse("24.23", "%s cannot destroy a bridge", u).Try("Name a real unit on the ground.")
	case !stands:
		return refuseNoBridge("24.23", u, far)
	case s.Class == 0:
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

// blowAhead lets the enemy's engineers blow a bridge that a counter is about to cross, which only
// stops it [29.51]. It reports whether they do.
func (f *field) blowAhead(u *Unit, to hex.Hex) bool {
	enemy := u.side().Enemy
	span, used := f.bridgeUsed(u, u.Hex, to)
	if !used || !span.Charges[enemy.Index] {
		return false
	}
	if f.rehearsing() {
		f.confide(u.side(), "The %s is prepared for demolition, and may be blown before %s is over [29.51].", span, u)
		return false
	}
	squads := f.counters(enemy, func(squad *Unit) bool {
		return span.touches(squad.Hex) && squad.Engineer && f.mayDemolish(squad, span.farFrom(squad.Hex)) == nil && !f.orders(enemy).says("demolish", squad, "never")
	})
	if squads != nil {
		f.wreck(span, enemy, "demolished [29.51]")
	}
	return squads != nil
}

// searchForCharges has a side's units try to remove the enemy's charges from a bridge that they have
// watched since their last indirect fire phase, and starts the watch of those that have just come [29.54].
func (f *field) searchForCharges(side *kit.Side) {
	if len(f.Spans) == 0 && !slices.ContainsFunc(f.Counters, func(c *kit.Counter) bool { return c.Engineer }) {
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
