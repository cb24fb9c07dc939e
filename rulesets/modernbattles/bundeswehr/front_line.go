package bundeswehr

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// targetsEach is how many Soviet units each German gun must start in range of [18.33].
const targetsEach = 2

// rollContact decides how many German units start next to the Soviets [18.33].
type rollContact struct{}

func (rollContact) StepName() string { return "roll-contact" }

func (rollContact) Do(p *engine.Play) {
	_, s, r := inPlay(p)
	if die, rolled := p.Roll(chart.DieSides); rolled {
		s.ContactDie = die
		p.Announce(engine.Noted, r.Seat(r.nato), nil, "For the German set-up, die %d: from %d to %d units start next to Soviet units [18.33]", die, die-1, die+1)
	}
}

// front is the German set-up of 18.33 while it is being made.
type front struct {
	*rules
	b *mb.Board
}

// frontOf returns the set-up that a side is making, if 18.33 binds it.
func (r *rules) frontOf(b *mb.Board, side mb.Side) (front, bool) {
	return front{r, b}, side == r.nato && b.Phase == mb.Deployment && stateOf(b).ContactDie > 0
}

// targets counts the Soviet units within some distance of a hex.
func (f front) targets(h hex.Hex, distance int) int {
	n := 0
	for u := range f.b.OnMap(f.soviet) {
		if u.Hex.Distance(h) <= distance {
			n++
		}
	}
	return n
}

func (f front) touches(h hex.Hex) bool { return f.targets(h, 1) > 0 }

func (f front) apart(h hex.Hex) bool { return !f.touches(h) }

// units returns the units being set up that pass a test.
func (f front) units(test func(*mb.Unit) bool) []*mb.Unit {
	return slices.DeleteFunc(slices.Collect(f.b.OnMap(f.nato)), func(u *mb.Unit) bool { return !u.Deploys || !test(u) })
}

func (f front) inContact() []*mb.Unit {
	return f.units(func(u *mb.Unit) bool { return f.touches(u.Hex) })
}

// serves reports whether a hex gives a unit the targets that it needs.
func (f front) serves(u *mb.Unit, h hex.Hex) bool {
	return line(u.Counter) || f.targets(h, u.Range) >= targetsEach
}

// nearest returns the nearest vacant hex that serves a unit and passes a test, or hex.None.
func (f front) nearest(u *mb.Unit, test func(hex.Hex) bool) hex.Hex {
	best := hex.None
	for _, h := range f.Entries(f.b, u) {
		if (best == hex.None || h.Distance(u.Hex) < best.Distance(u.Hex)) && !f.b.Holds(f.nato, h) && f.serves(u, h) && test(h) {
			best = h
		}
	}
	return best
}

// idleGuns returns the guns that lack targets, and have a hex in which they would not.
func (f front) idleGuns() []*mb.Unit {
	return f.units(func(u *mb.Unit) bool {
		return !f.serves(u, u.Hex) && slices.ContainsFunc(f.Entries(f.b, u), func(h hex.Hex) bool { return f.serves(u, h) })
	})
}

// closing returns the line unit that could most easily be put next to the Soviets,
// and where. There is none if their set-up has left no such hex.
func (f front) closing() (unit *mb.Unit, to hex.Hex) {
	for _, u := range f.units(func(u *mb.Unit) bool { return line(u.Counter) && f.apart(u.Hex) }) {
		if h := f.nearest(u, f.touches); h != hex.None && (unit == nil || u.Hex.Distance(h) < unit.Hex.Distance(to)) {
			unit, to = u, h
		}
	}
	return unit, to
}

// Propose bends the German set-up to the Soviet one and to the die.
func (r *rules) Propose(b *mb.Board, side mb.Side) {
	f, binds := r.frontOf(b, side)
	if !binds {
		return
	}
	shift := func(u *mb.Unit) {
		if h := f.nearest(u, f.apart); h != hex.None {
			b.Place(u, h)
		}
	}
	die := stateOf(b).ContactDie
	for _, u := range f.units(func(u *mb.Unit) bool { return !line(u.Counter) && (!f.serves(u, u.Hex) || f.touches(u.Hex)) }) {
		shift(u)
	}
	// The Soviets move first, so contact is kept to the least that the die allows.
	contact := f.inContact()
	for _, u := range contact[min(len(contact), die-1):] {
		shift(u)
	}
	for u, h := f.closing(); u != nil && len(f.inContact()) < die-1; u, h = f.closing() {
		b.Place(u, h)
	}
}

// VetSetUp holds the German set-up to 18.33.
func (r *rules) VetSetUp(b *mb.Board, side mb.Side) error {
	f, binds := r.frontOf(b, side)
	if !binds {
		return nil
	}
	try := func(refusal *engine.Refusal, u *mb.Unit, h hex.Hex) error {
		if h == hex.None {
			return refusal.Try("Make room for %s where it may start.", u)
		}
		return refusal.Try("Write for instance `deploy %s %s`.", u, h)
	}
	die, contact := stateOf(b).ContactDie, f.inContact()
	if guns := f.idleGuns(); len(guns) > 0 {
		refusal := engine.Refuse("18.33", "Each gun must start with two Soviet units in range, and that is not so of %s", roster.All(guns))
		return try(refusal, guns[0], f.nearest(guns[0], f.apart))
	}
	if len(contact) > die+1 {
		refusal := engine.Refuse("18.33", "At most %d of your units may start next to Soviet units, and %s do", die+1, roster.All(contact))
		return try(refusal, contact[0], f.nearest(contact[0], f.apart))
	}
	if len(contact) < die-1 {
		if u, h := f.closing(); u != nil {
			return try(engine.Refuse("18.33", "At least %d of your units must start next to Soviet units, and you have %d there", die-1, len(contact)), u, h)
		}
	}
	return nil
}
