package mechwar

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var ferryVerb = orders.Verb{
	Forms: []string{"ferry UNIT"},
	Help: "Puts a unit in column aboard your ferry at its hex. It lands as the segment ends, or on a large river or the canal as your next one does. " +
		"The ferry needs three squads of engineers under Bound at its ends.",
	Examples: []string{"ferry 1A1"},
	Everyday: true,
}

// ferryAt returns a side's ferry that has an end in a hex.
func (b *Board) ferryAt(side *kit.Side, h hex.Hex) (Span, bool) {
	for _, s := range b.Spans {
		if s.Ferry && !s.Down && s.Side == side.Index && s.touches(h) {
			return s, true
		}
	}
	return Span{}, false
}

// ferryOver returns a side's ferry that a step from a bank would follow.
func (b *Board) ferryOver(side *kit.Side, from, to hex.Hex) (Span, bool) {
	ferry, found := b.ferryAt(side, from)
	return ferry, found && (ferry.touches(to) || b.leadsInto(ferry, from, to))
}

func (r *reading) readFerry() error {
	jobFor := func(u *Unit) Job {
		ferry, _ := r.ferryAt(r.side, u.Hex)
		return Job{Task: ferrying, Far: ferry.farFrom(u.Hex)}
	}
	units, err := r.able(r.order.Units(""), func(u *Unit) error {
		if err := r.mayStart(u, jobFor(u)); err != nil {
			return err
		}
		if u.Moved || u.Spent > 0 {
			return engine.Refuse("24.1", "A crossing takes a whole phase, and %s has begun its move", u).Try("Ferry it in your next phase.")
		}
		return r.stalled(u, jobFor(u))
	})
	if len(units) > 0 { // of a company, the first that can
		r.add(startJob{Unit: units[0].ID, Job: jobFor(units[0])})
	}
	return err
}

// mayFerry reports why no ferry could take a unit from its hex, whoever manned it.
func (b *Board) mayFerry(u *Unit) error {
	ferry, found := b.ferryAt(u.side(), u.Hex)
	aboard := b.counters(u.side(), func(other *Unit) bool { return other != u && other.Job.Task == ferrying && ferry.touches(other.Hex) })
	switch {
	case !found:
		return mishap{engine.Refuse("24.1", "You have no ferry at %s, where %s is", u.Hex, u).Try("Move it to one end of a ferry. Only a scenario can give you those.")}
	case u.Flies():
		return engine.Refuse("24.1", "%s is a helicopter, and needs no ferry", u).Try("Give it a `move`.")
	case !u.filesAlong():
		return mishap{engine.Refuse("24.12", "%s is not in column, and cannot use the ferry", u).Try("Write `column %s` first.", u)}
	case b.groping(u, true):
		return mishap{refuseGroping(u).Try("Leave it under Bound until then.")}
	case aboard != nil:
		return mishap{engine.Refuse("24.11", "The %s takes one unit at a time, and has %s aboard", ferry, aboard[0]).Try("Wait until that has landed.")}
	}
	far := ferry.farFrom(u.Hex)
	if bar := b.acrossEdge(u, far).bar; bar != nil {
		return engine.Refuse(bar.rule, "%s cannot land in %s, because of %s", u, far, bar.what).Try("%s", cmp.Or(bar.remedy(u), "Find it another way over."))
	}
	for _, bank := range ferry.Banks {
		if !u.OnFoot() && b.walledOff(ferry, bank) {
			return engine.Refuse("201.27", "The canal escarpment at %s keeps vehicles from the ferry", bank).Try("Have engineers there `work` to `clear` it.")
		}
	}
	return nil
}

// walledOff reports whether the canal escarpment stands between a ferry and one of its banks [201.27].
func (b *Board) walledOff(ferry Span, bank hex.Hex) bool {
	side, touches := bank.Toward(b.Channel(ferry.Banks[0], ferry.Banks[1]))
	return touches && b.escarped(bank, side)
}

// ferryPhases returns how long a crossing takes [24.1]. The canal is as a large river.
func (b *Board) ferryPhases(from, far hex.Hex) int {
	if b.WidthAt(from, far) == kit.LargeRiver {
		return 2
	}
	return 1
}

// overrunFerries destroys the enemy's ferries at a hex that a unit has entered [24.14].
func (f *field) overrunFerries(u *Unit) {
	if len(f.Spans) == 0 || !u.onMap() || u.isDummy() || u.Flies() {
		return
	}
	for _, s := range f.spansAt(u.Hex) {
		if s.Ferry && s.Side != u.side().Index {
			f.wreck(s, u.side(), "overrun and destroyed [24.14]")
		}
	}
}
