package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Gun is the state of one indirect fire unit.
type Gun struct {
	// Plans are its observed missions, and Timetable those that were written before the game [21].
	Plans     fireplot.Plans[Mission] `json:"plans,omitempty"`
	Timetable fireplot.Plans[Mission] `json:"timetable,omitempty"`
	// Fired is the last turn in which it did. Maxed says that it has had its turn at the maximum rate [19.D.1].
	Fired int  `json:"fired,omitzero"`
	Maxed bool `json:"maxed,omitzero"`
	// Used counts the ammunition of one that is off the map.
	Used int `json:"used,omitzero"`
}

// gunOf returns the state of a unit that has indirect fire.
func (b *Board) gunOf(u *Unit) *Gun { return &b.Guns[b.Battery(u.Name).Index] }

// gunsOf lists the indirect fire units that a side has drawn, and not lost.
func (b *Board) gunsOf(side *kit.Side) []*kit.Battery {
	return lists.Where(b.Batteries, func(gun *kit.Battery) bool {
		level := b.Levels[side.Index]
		return gun.Side == side && level > 0 && (gun.Unit == nil && gun.Present[level-1] || gun.Unit != nil && b.unit(gun.Unit.ID).inGame())
	})
}

// gunIn returns the one that a line of a plot names: by itself, or by its company or hex if that has no other.
func (b *Board) gunIn(side *kit.Side, o orders.Order) (*kit.Battery, error) {
	name, guns := o.Units("")[0], b.gunsOf(side)
	if gun := b.Battery(roster.Bare(name)); slices.Contains(guns, gun) {
		return gun, nil
	}
	switch meant := lists.Where(guns, func(gun *kit.Battery) bool { return gun.Unit != nil && b.answersTo(b.unit(gun.Unit.ID), name) }); {
	case len(meant) == 1:
		return meant[0], nil
	case meant != nil:
		return nil, engine.Refuse("19.B.1", "A fire mission is for one unit, and %s has several", name).Try("Name %s.", roster.Any(meant))
	case guns == nil:
		return nil, engine.Refuse("19.A", "You have no artillery").Try("Leave the order out.")
	}
	return nil, engine.Refuse("19.A", "You have no artillery called %s", name).Try("Name %s.", roster.Any(guns))
}

// gunSteps returns a gun's strength. One off the map is always at full [19.C.2].
func (b *Board) gunSteps(gun *kit.Battery) int {
	if gun.Unit == nil {
		return 2
	}
	return b.unit(gun.Unit.ID).Strength
}

// mayServe reports why a gun could not fire some missions in a turn, as things stand [19.E] [19.F].
func (b *Board) mayServe(gun *kit.Battery, missions []Mission, turn int) error {
	switch {
	case gun.Unit == nil && turn < gun.Ready:
		return engine.Refuse("19.E", "%s is not deployed, and takes no mission, before turn %d", gun, gun.Ready).Try("Plot its fire then.")
	case gun.Unit != nil && !b.unit(gun.Unit.ID).Deployed && b.writesTimetable(gun.Side):
		return engine.Refuse("19.E", "%s does not start the game deployed", gun).Try("Leave it out of the timetable.")
	case gun.Unit != nil && !b.unit(gun.Unit.ID).Deployed:
		return engine.Refuse("19.E", "%s is not deployed", gun).Try("Write `plot %s emplace`, and its mission in a later turn.", gun)
	case b.shellsLeft(gun) == 0:
		return engine.Refuse("23.B", "%s has no ammunition left", gun).Try("Leave it out.")
	}
	for _, m := range missions {
		if distance := b.gunRange(gun, m.Hex); distance > gun.Range {
			return engine.Refuse("19.F", "%s is %d hexes from %s, whose range is %d", m.Hex, distance, gun, gun.Range).Try("Name a nearer hex.")
		}
	}
	return nil
}

// gunRange returns how far a hex is from a deployed gun. One off the map is behind every hex of its side's edge [19.F].
func (b *Board) gunRange(gun *kit.Battery, h hex.Hex) int {
	if gun.Unit != nil {
		return b.unit(gun.Unit.ID).Hex.Distance(h)
	}
	return gun.Behind + 1 + max(h.Column()-gun.Side.Home, gun.Side.Home-h.Column())
}

// mayWork reports why the crew of a gun on the map cannot fire it, if they cannot.
func (b *Board) mayWork(gun *kit.Battery) error {
	if gun.Unit == nil {
		return nil
	}
	switch u := b.unit(gun.Unit.ID); {
	case b.morale(u) == Broken:
		return engine.Refuse("17.A.2", "%s is broken", u)
	case u.Suppressed && !u.IsVehicle():
		return engine.Refuse("11.A.1", "%s is suppressed", u)
	}
	return nil
}
