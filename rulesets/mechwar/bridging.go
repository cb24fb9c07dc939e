package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var bridgeVerb = orders.Verb{
	Forms: []string{"span UNIT HEX"},
	Help: "Has a bridging unit under Bound start a bridge over the river or ditch to a hex. It goes on by itself in each phase in which it keeps still. " +
		"A TPP or PMP needs three squads of engineers in its hex.",
	Examples: []string{"span P1 5312"},
	Everyday: true,
}

// fullCrew is the squads of engineers that a pontoon bridge or a ferry needs [29.21] [29.22].
const fullCrew = 3

// bridgingPhases has the movement phases of 24.3, by equipment and then by the river's width.
var bridgingPhases = map[kit.Span][kit.LargeRiver + 1]int{kit.AVLB: {0, 2, 2, 2}, kit.TPP: {0, 6, 12, 16}, kit.PMP: {0, 2, 4, 8}}

// sections counts those that a bridging unit has left. It loses one with each vehicle [24.33].
func (u *Unit) sections() int { return max(0, u.Strength-u.Laid) }

func (r *reading) readBridge() error {
	job := Job{Task: bridging, Far: r.order.Hexes("")[0]}
	return r.each(func(u *Unit) error {
		if u.Class != kit.Bridger {
			return engine.Refuse("24.3", "%s is no bridging unit", u).Try("Name one from the roster. Only a scenario can give you those.")
		}
		return r.mayStart(u, job)
	}, func(u *Unit) deed { return startJob{Unit: u.ID, Job: job} })
}

// mayBridge reports why a bridging unit could not lay a bridge to a hex, however long it took.
func (b *Board) mayBridge(u *Unit, far hex.Hex) error {
	old, once := b.spanBetween(u.Hex, far)
	switch width := b.WidthAt(u.Hex, far); {
	case b.Map.Kind(far) == kit.Canal || b.Channel(u.Hex, far) != hex.None:
		return engine.Refuse("201.35", "The canal cannot be bridged in the time of a game").Try("Use a ferry, if the scenario has one.")
	case !b.Bridgeable(u.Hex, far):
		return mishap{engine.Refuse("24.3", "No river or ditch runs between %s in %s and %s", u, u.Hex, far).Try("Move it to the bank, and name the hex on the other side.")}
	case once && !old.Down:
		return mishap{engine.Refuse("24.3", "The %s is there already", old).Try("Name another hexside.")}
	case u.sections() < int(width):
		return mishap{engine.Refuse("24.33", "%s has %s left, and a %s river takes %d", u, orders.Counted(u.sections(), "section"), width, width).Try("Use another bridging unit.")}
	case u.Span == kit.AVLB && width == kit.LargeRiver && !b.hasPiers(u.Hex, far):
		return engine.Refuse("24.3", "%s can span a large river only where a fixed bridge has been destroyed", u).Try("Use a TPP or a PMP.")
	}
	return nil
}

// hasPiers reports whether a fixed bridge has ever joined two hexes [24.3].
func (b *Board) hasPiers(one, other hex.Hex) bool {
	s, once := b.spanBetween(one, other)
	return once && !s.Ferry && (!s.Mobile || s.OnPiers)
}

// crewOf lists the squads of a side that are fit to work in some hexes.
func (b *Board) crewOf(side *kit.Side, hexes ...hex.Hex) []*Unit {
	return b.counters(side, func(u *Unit) bool {
		return u.Engineer && slices.Contains(hexes, u.Hex) && u.Job.Task == "" && b.unfitToWork(u) == nil
	})
}

// shortHanded refuses a unit work for which the crew is too small. It is no part of that itself.
func (b *Board) shortHanded(rule, what string, u *Unit, hexes ...hex.Hex) error {
	if squads := len(lists.Except(b.crewOf(u.side(), hexes...), func(squad *Unit) bool { return squad == u })); squads < fullCrew {
		return mishap{engine.Refuse(rule, "%s needs %d squads of engineers in %s, and has %d", what, fullCrew, orders.ListHexes(hexes, "or"), squads).
			Try("They must be dismounted, out of defilade, unsuppressed and under Bound.")}
	}
	return nil
}

// layBridge finishes a mobile bridge, which is of the heaviest class [24.31] [24.35].
func (f *field) layBridge(u *Unit, far hex.Hex) {
	u.Laid += int(f.WidthAt(u.Hex, far))
	span := Span{Banks: [2]hex.Hex{u.Hex, far}, Class: kit.HeaviestClass, Mobile: true, OnPiers: f.hasPiers(u.Hex, far)}
	f.setSpan(span)
	f.announce(engine.Noted, u.side(), span.Banks[:], "%s lays the %s [24.31].", u.side().Name, span)
}
