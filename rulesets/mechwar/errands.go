package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var collectVerb = orders.Verb{
	Forms: []string{"collect UNIT [from UNIT]"},
	Help: "Has a messenger, named by `signal ... by`, pick up its messages in the hex of their headquarters. It costs a vehicle 1 MP. " +
		"With `from`, any unit takes over those of a messenger in its hex, and moves no further in the phase.",
	Examples: []string{"collect S1", "collect 1A2 from S1"},
	Everyday: true,
}

var deliverVerb = orders.Verb{
	Forms:    []string{"deliver UNIT"},
	Help:     "Has a messenger drop the messages for the companies that have a platoon in its hex. It costs a vehicle 1 MP. They take effect in your next command phase.",
	Examples: []string{"deliver S1"},
	Everyday: true,
}

// Call is the one hex in which a helicopter has collected messages in this phase, or the one in which it has Delivered any [26.92].
type Call struct {
	Helicopter kit.UnitID `json:"helicopter"`
	Hex        hex.Hex    `json:"hex"`
	Delivered  bool       `json:"delivered,omitzero"`
}

// readErrand reads `collect` or `deliver`.
func (r *reading) readErrand() error {
	if err := r.needsThreat(r.side, "26.9", "messengers"); err != nil {
		return err
	}
	s := passMessages{Delivers: r.order.Verb == "deliver"}
	if words := r.order.Units("from"); words != nil {
		givers, err := r.able(words, func(u *Unit) error {
			if !slices.ContainsFunc(r.Nets.Dispatches, func(d Dispatch) bool { return d.Bearer == u.ID && d.Held }) {
				return mishap{engine.Refuse("26.91", "%s carries no message", u).Try("Name a unit whose roster line has `carries`.")}
			}
			return r.mayHandle(u, true)
		})
		if len(givers) == 0 {
			return err
		}
		s.From = givers[0].ID
	}
	by := func(u *Unit) passMessages {
		s.Unit = u.ID
		return s
	}
	units, err := r.able(r.order.Units(""), func(u *Unit) error { return cmp.Or(r.mayHandle(u, s.Delivers), by(u).vet(r.Board)) })
	if len(units) > 0 {
		r.add(by(units[0]))
	}
	return err
}

// mayHandle reports why a unit cannot pick up a message or drop one, if it cannot [26.91] [26.92].
func (r *reading) mayHandle(u *Unit, drops bool) error {
	elsewhere := func(c Call) bool { return c.Helicopter == u.ID && c.Delivered == drops && c.Hex != u.Hex }
	switch {
	case u.isDummy():
		return engine.Refuse("6.81", "%s is a dummy, and carries no message", u).Try("Name a real unit.")
	case !u.onMap():
		return r.inHex(u)
	case u.Low:
		return engine.Refuse("26.92", "%s must be at the nap of the earth for a message", u).Try("Write `altitude %s noe` first.", u)
	case slices.ContainsFunc(r.Nets.Calls, elsewhere):
		return engine.Refuse("26.92", "%s carries messages from one hex to one other in a phase", u).Try("Leave the rest for your next.")
	case u.OnFoot() || u.Flies():
		return nil
	case r.command(u) == Rally:
		return r.refuseCommand(u, "spend a movement point on a message", Bound)
	}
	return r.maySpend(u, 1)
}

// passMessages has a unit collect messages, From another unit or else at their headquarters, or deliver them.
type passMessages struct {
	Unit     kit.UnitID `json:"unit"`
	From     kit.UnitID `json:"from,omitzero"`
	Delivers bool       `json:"delivers,omitzero"`
}

func (passMessages) StepName() string { return "pass-messages" }

// concerns reports whether a message is one of those that change hands.
func (s passMessages) concerns(b *Board, d Dispatch) bool {
	at := b.unit(s.Unit).Hex
	switch {
	case s.From != 0:
		return d.Bearer == s.From && d.Held && s.From != s.Unit && b.unit(s.From).Hex == at
	case d.Bearer != s.Unit || d.Held != s.Delivers:
		return false
	case s.Delivers:
		return slices.ContainsFunc(b.platoons(b.companyCalled(d.To)), func(u *Unit) bool { return b.body(u).Hex == at })
	}
	return b.unit(d.From).Hex == at
}

func (s passMessages) vet(b *Board) error {
	switch u := b.unit(s.Unit); {
	case slices.ContainsFunc(b.Nets.Dispatches, func(d Dispatch) bool { return s.concerns(b, d) }):
		return nil
	case s.From != 0:
		return mishap{engine.Refuse("26.91", "%s is not a second unit in the hex of %s", u, b.unit(s.From)).Try("Move them together first.")}
	case s.Delivers:
		return mishap{engine.Refuse("26.96", "%s carries no message for anyone in %s", u, u.Hex).Try("Move it into the hex of any platoon of the company first.")}
	default:
		return mishap{engine.Refuse("26.91", "No message waits for %s in %s", u, u.Hex).Try("Plot `signal COMPANY by %s` with the command, and then move it into the hex of the headquarters.", u)}
	}
}

func (s passMessages) assume(b *Board) {
	b.Nets.Dispatches = slices.Clone(b.Nets.Dispatches)
	for i, d := range b.Nets.Dispatches {
		if !s.concerns(b, d) {
			continue
		}
		if d.Bearer, d.Held = s.Unit, true; s.Delivers {
			d.Bearer, d.Held, d.Due = 0, false, 1
		}
		b.Nets.Dispatches[i] = d
	}
	u := b.unit(s.Unit)
	if b.handleMessages(u, s.Delivers); s.From != 0 {
		b.handleMessages(b.unit(s.From), true)
		u.Halted, u.Changed = true, true
	}
}

func (b *Board) handleMessages(u *Unit, drops bool) {
	if u.Flies() {
		b.Nets.Calls = lists.With(b.Nets.Calls, Call{u.ID, u.Hex, drops})
	} else if !u.OnFoot() {
		u.Spent++
	}
}

func (s passMessages) Do(p *engine.Play) {
	f := fieldOf(p)
	u, verb := f.unit(s.Unit), "collects"
	if s.Delivers {
		verb = "delivers"
	}
	for _, d := range f.Nets.Dispatches {
		if s.concerns(f.Board, d) {
			f.confide(u.side(), "%s %s %s.", u, verb, d)
		}
	}
	s.assume(f.Board)
}
