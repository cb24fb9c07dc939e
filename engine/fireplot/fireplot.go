// Package fireplot is indirect fire that is plotted in one turn and comes in a later one. A gun
// goes on with a plan until the next is due. What a mission is, and how long it takes to come,
// is for the rules to say. The JSON of its types is stored.
package fireplot

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// Verb is the order in which fire is plotted, and Cease the form that stops it.
const (
	Verb  = "plot"
	Cease = "plot UNIT none [turn N]"
)

// Plan is what a gun will fire from a game-turn on. With no missions, it ceases then.
type Plan[Mission any] struct {
	Turn     int       `json:"turn"`
	Missions []Mission `json:"missions,omitempty"`
}

// Schedule sets the plan's turn from a line of a plot: the one that it names, or else the
// earliest. last is the game's last turn.
func (p *Plan[Mission]) Schedule(rule, gun string, o orders.Order, earliest, last int) error {
	named, given := o.Number("turn")
	switch p.Turn = max(earliest, named); {
	case given && named < earliest:
		return engine.Refuse(rule, "The fire of %s cannot come before turn %d", gun, earliest).Try("Leave the turn out, and it comes as soon as it can.")
	case p.Turn > last && p.Missions != nil:
		return engine.Refuse(rule, "This fire would come in turn %d, when the game is over", p.Turn).Try("Leave it out.")
	}
	return nil
}

// Follows refuses a plan that is due no later than one above it in the same plot.
func (p Plan[Mission]) Follows(rule, gun string, above Plan[Mission]) error {
	if above.Turn >= p.Turn {
		return engine.Refuse(rule, "%s fires one mission at a time, and has one above for turn %d", gun, above.Turn).Try("Take one out, or give this a later `turn`.")
	}
	return nil
}

// Plans are a gun's, in the order of their turns. A list is never edited, so copies may share it.
type Plans[Mission any] []Plan[Mission]

// With returns the list with a plan in place of any that was due no sooner.
func (ps Plans[Mission]) With(p Plan[Mission]) Plans[Mission] {
	due, _ := ps.Split(p.Turn - 1)
	return append(slices.Clip(due), p)
}

// Split parts the plans that are due by a turn from those that are not. Neither is empty but not nil.
func (ps Plans[Mission]) Split(turn int) (due, later Plans[Mission]) {
	switch i := slices.IndexFunc(ps, func(p Plan[Mission]) bool { return p.Turn > turn }); i {
	case -1:
		return ps, nil
	case 0:
		return nil, ps
	default:
		return ps[:i], ps[i:]
	}
}
