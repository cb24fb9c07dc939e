package mechwar

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Dispatch is a command or a line of a fire plot on its way To a company or a gun [26.96].
type Dispatch struct {
	Side      int        `json:"side"`
	To        string     `json:"to"`
	Directive *Directive `json:"directive,omitempty"`
	Plan      *Plan      `json:"plan,omitempty"`
	// Written is the clock at which it was first sent, and From the headquarters that has given it to a messenger.
	Written int        `json:"written,omitzero"`
	From    kit.UnitID `json:"from,omitzero"`
	// Bearer is the unit that is to carry it, and Held says that that has collected it.
	Bearer kit.UnitID `json:"bearer,omitzero"`
	Held   bool       `json:"held,omitzero"`
	// Due counts the command phases until it is read. It is 0 unless a motorcycle has it, or it has been delivered.
	Due int `json:"due,omitzero"`
	// Left is the clock at which its motorcycle set out.
	Left int `json:"left,omitzero"`
}

func (d Dispatch) String() string {
	if d.Plan != nil {
		return fmt.Sprintf("%s for %s", planWords(*d.Plan), d.To)
	}
	return fmt.Sprintf("%s for %s", d.Directive.Command, d.To)
}

// outdates reports whether it is a later order of the same kind for the same company or gun.
func (d Dispatch) outdates(old Dispatch) bool {
	return old.To == d.To && (old.Plan == nil) == (d.Plan == nil) && old.Written < d.Written
}

func (b *Board) companyCalled(name string) *kit.Company {
	if i := slices.IndexFunc(b.Kit.Companies, func(c *kit.Company) bool { return c.Name == name }); i >= 0 {
		return b.Kit.Companies[i]
	}
	return nil
}

// supersede drops the messages that an order which has arrived makes stale.
func (f *field) supersede(d Dispatch) {
	for _, old := range f.Nets.Dispatches {
		if d.outdates(old) && old.From != 0 {
			f.confide(f.Sides[d.Side], "A messenger's %s is void, since a later order has got there first [26.95].", old)
		}
	}
	f.Nets.Dispatches = lists.Except(f.Nets.Dispatches, d.outdates)
}

// holdForMessenger keeps an order that could not be sent until the command phase's messengers leave, unless its like is under way.
func (f *field) holdForMessenger(d Dispatch) {
	f.Nets.Dispatches = lists.Except(f.Nets.Dispatches, func(old Dispatch) bool { return d.outdates(old) && !old.Held && old.Due == 0 })
	for _, old := range slices.Backward(f.Nets.Dispatches) {
		if !d.outdates(old) {
			continue
		}
		if reflect.DeepEqual(old.Directive, d.Directive) && (d.Plan == nil || old.Plan.Turn <= d.Plan.Turn && slices.Equal(old.Plan.Missions, d.Plan.Missions)) {
			f.confide(f.Sides[d.Side], "A messenger is on his way with that already.")
			return
		}
		break
	}
	f.Nets.Dispatches = lists.With(f.Nets.Dispatches, d)
}

// names reports whether a word of a signal plot stands for the company or gun of some name.
func (b *Board) names(word, name string) bool {
	return strings.EqualFold(roster.Bare(word), name) || slices.ContainsFunc(b.units(b.Named(roster.Bare(word))), func(u *Unit) bool { return u.isReal() && u.Company.Name == name })
}

func (b *Board) vetMessenger(side *kit.Side, o orders.Order) error {
	bearers := o.Units("by")
	for _, word := range o.Units("") {
		switch gun := b.Battery(roster.Bare(word)); {
		case gun == nil || gun.Side != side || gun.Unit != 0:
			if _, err := b.addressed(side, word); err != nil {
				return err
			}
		case bearers != nil:
			return engine.Refuse("26.97", "%s is off the map, and a unit that went to it could not come back", gun.Name).Try("Write `signal %s by motorcycle`.", gun.Name)
		}
	}
	if bearers == nil {
		return nil
	}
	units, err := b.addressed(side, bearers[0])
	switch {
	case err != nil:
		return err
	case len(units) > 1:
		return engine.Refuse("26.91", "A messenger is one unit, and %s has %d", bearers[0], len(units)).Try("Name one, such as %s.", units[0])
	}
	return present(units[0])
}

// sendMessengers gives each order that has not got through to the messenger whom the signal plot names, or to a motorcycle [26.95].
func (f *field) sendMessengers(side *kit.Side, lines []orders.Order) {
	var kept []Dispatch
	for _, d := range f.Nets.Dispatches {
		if d.Side != side.Index || d.From != 0 {
			kept = append(kept, d)
			continue
		}
		var means orders.Order
		for _, o := range lines {
			if o.Has("by") && slices.ContainsFunc(o.Units(""), func(word string) bool { return f.names(word, d.To) }) {
				means = o
			}
		}
		switch bearers := means.Units("by"); {
		case means.Has("none"):
		case bearers != nil:
			kept = append(kept, f.entrust(d, f.unit(f.Named(roster.Bare(bearers[0]))[0]))...)
		default:
			kept = append(kept, f.sendMotorcycle(d, kept)...)
		}
	}
	f.Nets.Dispatches = kept
}

// entrust leaves a message at its headquarters for a unit to collect, if there is a headquarters.
func (f *field) entrust(d Dispatch, bearer *Unit) []Dispatch {
	hq := f.chief(f.companyCalled(d.To))
	if hq == nil {
		f.confide(bearer.side(), "Not sent: %s, which has no headquarters on the map [26.95].", d)
		return nil
	}
	d.From, d.Bearer = hq.ID, bearer.ID
	f.confide(bearer.side(), "%s is to `collect` from %s, and `deliver`: %s [26.91].", bearer, hq, d)
	return []Dispatch{d}
}

// receiveMessages has the messages read whose bearers came in the last movement phase [26.95]. It returns the commands among them.
func (f *field) receiveMessages(side *kit.Side) (commands []Dispatch) {
	f.rideOn(side)
	var kept, come []Dispatch
	for _, d := range f.Nets.Dispatches {
		if d.Side == side.Index && d.Due > 0 {
			if d.Due--; d.Due == 0 {
				come = append(come, d)
				continue
			}
		}
		kept = append(kept, d)
	}
	f.Nets.Dispatches = kept
	for _, d := range come {
		f.supersede(d)
		if d.Plan != nil {
			// Its delay runs from now.
			gun, plan := f.Battery(d.To), *d.Plan
			plan.Turn = max(plan.Turn, f.plotTurn(side)+f.delay(gun, plan.Missions))
			f.Guns[gun.Index].Plans = f.Guns[gun.Index].Plans.With(plan)
			f.confide(side, "A messenger brings %s its plot: %s [26.95].", d.To, planWords(plan))
		} else if refusal := (*engine.Refusal)(nil); errors.As(f.mayPlot(f.companyCalled(d.To), d.Directive.Command), &refusal) {
			f.confide(side, "A messenger brings %s too late: %s [%s].", d, refusal.Reason, refusal.Case)
		} else {
			f.confide(side, "A messenger brings %s [26.95].", d)
			commands = append(commands, d)
		}
	}
	return commands
}

// loseMessages drops those that a unit was to carry.
func (f *field) loseMessages(u *Unit) {
	borne := func(d Dispatch) bool { return d.Bearer == u.ID }
	for _, d := range f.Nets.Dispatches {
		if borne(d) {
			f.confide(u.side(), "Lost with %s: %s.", u, d)
		}
	}
	f.Nets.Dispatches = lists.Except(f.Nets.Dispatches, borne)
}
