package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var ambushVerb = orders.Verb{
	Forms: []string{"ambush UNIT... HEX", "ambush UNIT... off"},
	Help: "In the set-up, has companies lie in wait for a hex that they can see. They are on overwatch, but fire only into that hex and those next to it, " +
		"all together and before any answer. The ambush ends when one of them is spotted, or with a new `command`.",
	Examples: []string{"ambush 1A 2914"},
	Everyday: true,
}

var ambushPolicy = orders.Policy{
	Kind: "ambush", Answers: []string{"keep|dissolve"},
	Help: "Whether a company gives up its ambush when you lose your radios. The default is to keep it. If it is then cut off, and its platoons are out of " +
		"short-range radio with one another, it must fire on the first enemy to enter the ambush hex, and on no other.",
	Examples: []string{"standing ambush for 1A dissolve"},
}

func (r *reading) readAmbush() error {
	target := hex.None
	if hexes := r.order.Hexes(""); hexes != nil {
		target = hexes[0]
	}
	for _, word := range r.order.Units("") {
		units, err := r.able([]string{word}, r.mayAmbush)
		switch {
		case err != nil:
			return err
		case len(units) == 1 && len(units[0].Company.Units) > 1:
			return engine.Refuse("27.0", "%s is a platoon, and an ambush is laid by a whole company", units[0]).Try("Name %s.", units[0].Company.Name)
		}
		for _, c := range companiesOf(units) {
			if err := r.vetAmbushHex(c, target); err != nil {
				return err
			}
			r.add(layAmbush{Company: c.Index, Hex: target})
		}
	}
	return nil
}

func (b *Board) mayAmbush(u *Unit) error {
	switch {
	case !u.Force.Ambushes:
		return cmp.Or(b.needs(kit.OptionAmbush, "27.0", "ambushes for "+u.Force.Name),
			error(engine.Refuse("27.0", "Only a force that may set up in defilade has the time to lay an ambush").Try("Leave the order out.")))
	case u.isDummy() || u.Weapons == nil:
		return engine.Refuse("27.0", "%s has no weapon for direct fire", u).Try("Leave it out.")
	}
	return b.mayPlot(u.Company, Overwatch)
}

func (b *Board) vetAmbushHex(c *kit.Company, target hex.Hex) error {
	if target == hex.None || slices.ContainsFunc(b.platoons(c), func(u *Unit) bool { return b.openGround(b.body(u).Hex, target) }) {
		return nil
	}
	return engine.Refuse("27.0", "No platoon of %s has a line of sight to its ambush hex, %s", c.Name, target).
		Try("`sight %s` lists what one can see, and `ambush %s off` gives the ambush up.", b.body(b.platoons(c)[0]).Hex, c.Name)
}

// vetAmbushes refuses a set-up in which a company has been moved from where it could see its hex.
func (b *Board) vetAmbushes() error {
	for _, c := range b.Kit.Companies {
		if err := b.vetAmbushHex(c, b.Companies[c.Index].Ambush); err != nil {
			return err
		}
	}
	return nil
}

// layAmbush is no line of the command plot, since that is opened when the first turn ends.
type layAmbush struct {
	Company int     `json:"company"`
	Hex     hex.Hex `json:"hex,omitzero"`
}

func (layAmbush) StepName() string { return "lay-ambush" }

func (s layAmbush) assume(b *Board) {
	state := &b.Companies[s.Company]
	if state.Ambush = s.Hex; s.Hex != hex.None {
		state.Command, state.Retiring = Overwatch, false
	}
}

func (s layAmbush) Do(p *engine.Play) {
	f := fieldOf(p)
	c := f.Kit.Companies[s.Company]
	if s.assume(f.Board); s.Hex == hex.None {
		f.confide(c.Force.Side, "%s has no ambush.", c.Name)
	} else {
		f.confide(c.Force.Side, "%s lies in ambush for %s.", c.Name, s.Hex)
	}
}

// ambushOf returns the hex for which a unit lies in wait, or hex.None.
func (b *Board) ambushOf(u *Unit) hex.Hex {
	if u.isDummy() {
		return hex.None
	}
	return b.company(u).Ambush
}

func (b *Board) inAmbush(u *Unit) bool { return b.ambushOf(u) != hex.None }

// watches reports whether a unit's ambush, if it has one, lets it fire into a hex [27.0] [26.46].
func (b *Board) watches(u *Unit, h hex.Hex) bool {
	if !b.inAmbush(u) {
		return true
	}
	distance := b.company(u).Ambush.Distance(h)
	return distance == 0 || distance == 1 && !b.rigid(u)
}

// rigid reports whether a unit's ambush has lost its radios, and so all choice of when to fire [26.46] [26.74].
func (b *Board) rigid(u *Unit) bool {
	if !b.inAmbush(u) || !b.cutOff(u.Company) {
		return false
	}
	n := b.netOf(u.side())
	return !lists.Every(b.platoons(u.Company), func(mate *Unit) bool {
		_, linked := n.trace(only(b.platoons(u.Company)[0]), only(mate), "", byRadio|byRelay)
		return linked
	})
}

// flushAmbush ends such an ambush as soon as one of its units is fired on [26.46].
func (f *field) flushAmbush(u *Unit) {
	if f.rigid(u) {
		f.company(u).Ambush = hex.None
		f.confide(u.side(), "%s is fired on, and goes from its ambush to Overwatch [26.46].", u.Company.Name)
	}
}

// dissolveAmbushes ends those that a side's standing orders give up as it loses its radios [26.46].
func (f *field) dissolveAmbushes(side *kit.Side) {
	for u := range f.army(side) {
		if f.inAmbush(u) && u.inGame() && f.orders(side).says(ambushPolicy.Kind, u, "dissolve") {
			f.company(u).Ambush = hex.None
			f.confide(side, "%s has lost its radios, and goes from its ambush to Overwatch [26.46].", u.Company.Name)
		}
	}
}

// compelled is the discipline of a unit that must fire if it can.
var compelled = discipline.AtWill()

// disciplineOf returns what governs a unit's fire: its standing orders, until its ambush is sprung [27.15] or cut off [26.46].
func (f *field) disciplineOf(u *Unit) *discipline.Fire {
	if f.company(u).Sprung || f.rigid(u) {
		return compelled
	}
	return f.orders(u.side()).fire(u)
}

// spring commits every company that waits for the same hex as a unit which has fired [27.15].
func (f *field) spring(u *Unit) {
	state := f.company(u)
	if !f.inAmbush(u) || state.Sprung || f.engaged(u) {
		return
	}
	f.announce(engine.Noted, u.side(), []hex.Hex{state.Ambush}, "%s springs an ambush on %s [27.11].", u.side().Name, state.Ambush)
	for _, c := range f.Kit.Companies {
		if other := &f.Companies[c.Index]; c.Force.Side == u.side() && other.Ambush == state.Ambush {
			other.Sprung = true
		}
	}
}

// ambushVolley makes a shot, and then all that the rest of its ambush has, before anyone can
// answer. Even missiles arrive first [27.11].
func (f *field) ambushVolley(first shot, marks func() []mark) {
	sprung := func(u *Unit, w *kit.Weapon) bool { return f.company(u).Sprung && f.mayInterrupt(u, w) }
	for s, found := first, true; found; s, found = f.bestShot(first.firer.side(), marks(), sprung) {
		f.commit(s)
		f.fire(s)
	}
}

// endAmbushes puts on plain Overwatch each company of which a unit was spotted in the phase [27.13].
func (f *field) endAmbushes() {
	for _, c := range f.Kit.Companies {
		state := &f.Companies[c.Index]
		if state.Ambush != hex.None && state.Found {
			state.Ambush = hex.None
			f.confide(c.Force.Side, "%s has been spotted, and goes from its ambush to Overwatch [27.13].", c.Name)
		}
		state.Found, state.Sprung = false, false
	}
}
