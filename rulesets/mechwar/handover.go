package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var transferVerb = orders.Verb{
	Forms:    []string{"transfer UNIT to UNIT"},
	Help:     "Passes direction finding gear to a headquarters that has none, in the same hex or the next.",
	Examples: []string{"transfer B5 to 5HQ"},
	Everyday: true,
}

// Handover says which unit now has one of the scenario's sets of gear, or with 0 that it is lost.
type Handover struct {
	Set  int        `json:"set"`
	Unit kit.UnitID `json:"unit,omitzero"`
}

// gearOf returns the set that a unit bears, or -1.
func (b *Board) gearOf(u *Unit) int {
	for set, bearer := range b.Signals.Finders {
		if i := slices.IndexFunc(b.Nets.Handovers, func(h Handover) bool { return h.Set == set }); i >= 0 {
			bearer = b.Nets.Handovers[i].Unit
		}
		if bearer == u.ID {
			return set
		}
	}
	return -1
}

func (b *Board) passGear(set int, to kit.UnitID) {
	b.Nets.Handovers = lists.With(lists.Except(b.Nets.Handovers, func(h Handover) bool { return h.Set == set }), Handover{set, to})
}

// loseGear has a set perish with its bearer. A new headquarters comes without it [26.19].
func (f *field) loseGear(u *Unit) {
	if set := f.gearOf(u); set >= 0 {
		f.passGear(set, 0)
		f.confide(u.side(), "The direction finding gear of %s is lost with it [26.19].", u)
	}
}

func (r *reading) readHandover() error {
	if !r.Finds(r.side) {
		return refuseNoFinder(r.side)
	}
	givers, err := r.able(r.order.Units(""), func(u *Unit) error {
		if r.gearOf(u) < 0 {
			return mishap{engine.Refuse("26.19", "%s has no direction finding gear", u).Try("Name the unit that the roster shows with `direction finder`.")}
		}
		return r.inHex(r.body(u))
	})
	if len(givers) == 0 {
		return err
	}
	giver := givers[0]
	takers, err := r.able(r.order.Units("to"), func(u *Unit) error {
		switch {
		case !u.IsHQ():
			return engine.Refuse("26.19", "%s is no headquarters", u).Try("Name one.")
		case r.gearOf(u) >= 0:
			return engine.Refuse("26.19", "%s has direction finding gear already", u).Try("Name a headquarters that has none.")
		case !u.onMap() || u.Hex.Distance(r.body(giver).Hex) > 1:
			return mishap{engine.Refuse("26.19", "%s is not with or next to %s", u, giver).Try("Move them together first.")}
		}
		return nil
	})
	if len(takers) > 0 {
		r.add(handOver{From: giver.ID, To: takers[0].ID})
	}
	return err
}

// handOver moves a set of gear.
type handOver struct {
	From kit.UnitID `json:"from"`
	To   kit.UnitID `json:"to"`
}

func (handOver) StepName() string { return "hand-over" }

func (s handOver) assume(b *Board) { b.passGear(b.gearOf(b.unit(s.From)), s.To) }

func (s handOver) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.confide(f.unit(s.To).side(), "%s takes the direction finding gear of %s [26.19].", f.unit(s.To), f.unit(s.From))
}
