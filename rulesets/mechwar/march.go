package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// march is the move of one unit or stack, hex by hex.
type march struct {
	Units []kit.UnitID `json:"units"`
	Path  []hex.Hex    `json:"path"`
	Pace  pace         `json:"pace"`
	// Push sheds suppression at the cost of a step [8.62]. Column forms one first, where that is free.
	Push   bool `json:"push,omitzero"`
	Column bool `json:"column,omitzero"`
	// Exit leaves the map from the last hex.
	Exit bool `json:"exit,omitzero"`
	// Screen makes smoke in the hexes ScreenIn, or if there are none all the way [16.53].
	Screen   bool             `json:"screen,omitzero"`
	ScreenIn []hex.Hex        `json:"screen_in,omitempty"`
	Drill    discipline.Drill `json:"drill,omitzero"`
	Reserved []kit.UnitID     `json:"reserved,omitempty"`

	Daring daring `json:"daring,omitzero"`
	// Altitude is the word for the one at which a helicopter is to fly, if the order gave it.
	Altitude string `json:"altitude,omitzero"`
	// Ferry says that its one step is from bank to bank.
	Ferry bool `json:"ferry,omitzero"`
}

func (march) StepName() string { return "march" }

func (s march) sparing(reserved []kit.UnitID) deed {
	s.Reserved = reserved
	return s
}

// prepare has a unit get ready for a march. It may be done twice.
func (b *Board) prepare(u *Unit, s march) {
	if s.Push && u.OnFoot() && u.Suppressed {
		u.Suppressed, u.Strength = false, u.Strength-1
	}
	u.Column = u.Column || s.Column || u.waiting() && (u.Force.InColumn && !u.Flies() || u.Snorkel)
	u.Daring, u.Ferried = s.Daring, s.Ferry
	if s.Altitude != "" {
		u.Low = s.Altitude == "low"
	}
}

func (s march) assume(b *Board) {
	entering := b.unit(s.Units[0]).waiting()
	for _, u := range b.units(s.Units) {
		b.prepare(u, s)
		n, after := b.walkable(u, s.Path, s.Pace)
		b.countCrossings(u, u.Hex, s.Path[:n])
		if *u = after; s.Exit {
			b.leave(u)
		}
	}
	if entering {
		b.Entries = lists.With(b.Entries, s.Path[0])
	}
}

func (s march) Do(p *engine.Play) {
	f := fieldOf(p)
	stack := slices.DeleteFunc(f.units(s.Units), func(u *Unit) bool { return !u.inGame() || u.Halted })
	if len(stack) == 0 {
		return
	}
	f.segment, f.reserved, f.leg = true, s.Reserved, &facedown.Leg[*Unit]{Mover: stack[0].side().Seat, From: stack[0].Hex}
	f.pushing = s.Push
	for _, u := range stack {
		if s.Push && u.OnFoot() && u.Suppressed {
			f.pushOn(u)
		}
		f.prepare(u, s)
	}
	if s.Drill.Act == "" {
		s.Drill = f.orders(stack[0].side()).drill(stack[0])
	}
	s.screen(f, stack, stack[0].Hex)
	going := s.run(f, stack)
	f.tellLeg()
	if f.leg = nil; s.Exit {
		f.exit(f.setOff(going, hex.None), s.Pace)
	}
	f.turnDown()
}

// run takes a stack along the path, and returns those that get to its end.
func (s march) run(f *field, stack []*Unit) []*Unit {
	side, halting := stack[0].side(), false
	for i, to := range s.Path {
		sighted := f.sighted[side.Index]
		going, firedOn := s.enter(f, stack, to)
		if len(going) < len(stack) && (i < len(s.Path)-1 || firedOn) {
			f.upset(stack)
		}
		if stack = going; len(stack) == 0 {
			return nil
		}
		act := s.Drill.Upon(firedOn, f.sighted[side.Index] > sighted)
		switch halting = halting || act == discipline.Halt; {
		case act == discipline.FallBack:
			s.fallBack(f, stack)
			return nil
		case halting && (i < len(s.Path)-1 || s.Exit) && to != stack[0].Began && f.hasRoom(stack):
			f.halt(stack, "halted in %s on contact.", to)
			return nil
		}
	}
	return stack
}

func (f *field) halt(stack []*Unit, format string, args ...any) {
	f.upset(stack)
	for _, u := range stack {
		u.Halted = true
	}
	f.confide(stack[0].side(), roster.All(stack)+" "+format, args...)
}

// upset notes that events have kept some units from ending where they were told to.
func (b *Board) upset(units []*Unit) {
	for _, u := range units {
		if u.isReal() {
			b.company(u).Upset = b.clock()
		}
	}
}

// fallBack retraces a stack's steps until no enemy that it knows of has a line of sight to it.
func (s march) fallBack(f *field, stack []*Unit) {
	all, trail, met := stack, stack[0].Path, stack[0].Hex
	for i := len(trail) - 2; i >= 0 && trail[i] != all[0].Began && len(stack) > 0; i-- {
		at := stack[0].Hex
		if f.counters(stack[0].side().Enemy, func(e *Unit) bool { return e.Up && f.clearSight(e.Hex, at) }) == nil {
			break
		}
		stack, _ = s.enter(f, stack, trail[i])
	}
	if slices.ContainsFunc(all, func(u *Unit) bool { return u.onMap() && u.Hex != met }) {
		f.halt(all, "fell back from %s on contact.", met)
	} else if all = lists.Except(all, func(u *Unit) bool { return !u.onMap() }); len(all) > 0 {
		f.halt(all, "halted in %s on contact.", met)
	}
}

// enter moves a stack one hex, and plays all that follows: shellfire, spotting, and the
// exchange of fire. It returns those that can go on.
func (s march) enter(f *field, stack []*Unit, to hex.Hex) (going []*Unit, firedOn bool) {
	from := stack[0].Hex
	if stack = f.setOff(stack, to); len(stack) == 0 {
		return nil, false
	}
	if stack = s.stepInto(f, stack, to); len(stack) == 0 {
		return nil, false
	}
	s.screen(f, stack, to)
	f.breakCover(stack)
	if !stack[0].Flies() && f.occupies(stack[0].side().Enemy, to) {
		f.closeWith(stack, from)
	}
	for _, u := range stack {
		f.arrive(u, from, to)
		if u.Hex == to {
			f.shellEntering(u)
		}
	}
	f.lookAfter(stack)
	firedOn = f.exchange(stack, true)
	return lists.Except(stack, func(u *Unit) bool { return u.Hex != to || u.Halted || u.OnFoot() && u.Suppressed }), firedOn
}

// setOff plays what befalls a stack as it makes to leave its hex for another or for none, and returns those that are still there.
func (f *field) setOff(stack []*Unit, to hex.Hex) []*Unit {
	if len(stack) == 0 || !stack[0].onMap() {
		return stack
	}
	from := stack[0].Hex
	if to != hex.None && f.blowAhead(stack[0], to) {
		f.upset(stack)
	}
	return lists.Except(stack, func(u *Unit) bool { return !f.leaveMines(u, to) || u.Hex != from })
}

// arrive plays what the ground does to a counter that has come into a hex, and what it does to the ground.
func (f *field) arrive(u *Unit, from, to hex.Hex) {
	lost := u.Lost
	for _, then := range []func(*Unit){
		f.overrunFerries, func(u *Unit) { f.crossDitch(u, from) }, f.meetMines, f.claimGround, func(u *Unit) { f.signalsAt(u, from) },
	} {
		if replaced := u.IsHQ() && u.Lost > lost; u.Hex == to && !replaced {
			then(u)
		}
	}
}

// stepInto moves those of a stack that can afford the next hex, and returns them.
func (s march) stepInto(f *field, stack []*Unit, to hex.Hex) (moved []*Unit) {
	from, l := stack[0].Hex, f.leg
	var steps []step
	for _, u := range stack {
		next := f.stepTo(u, to)
		if _, affords := f.afford(u, next, s.Pace); affords {
			moved = append(moved, u)
			steps = append(steps, next)
			f.countCrossings(u, from, []hex.Hex{to})
		} else if next.bar != nil {
			f.confide(u.side(), "%s cannot enter %s, because of %s [%s].", u, to, next.bar.what, next.bar.rule)
		} else {
			f.confide(u.side(), "%s has too few MP left to enter %s.", u, to)
		}
	}
	if moved == nil {
		return nil
	}
	if !slices.Equal(f.movers, moved) {
		f.tellLeg()
	}
	if len(l.Path) == 0 {
		f.movers = moved
		l.Sort(f.play, moved, (*Unit).isUp)
	}
	l.Path = append(l.Path, to)
	for i, u := range moved {
		cost, _ := f.afford(u, steps[i], s.Pace)
		f.advance(u, to, steps[i], cost)
	}
	if from == hex.None {
		f.Entries = lists.With(f.Entries, to)
	}
	return moved
}

func (s march) screen(f *field, stack []*Unit, h hex.Hex) {
	if s.Screen && h != hex.None && (s.ScreenIn == nil || slices.Contains(s.ScreenIn, h)) {
		for _, u := range stack {
			f.makeSmoke(u)
		}
	}
}

// tireOrRest settles a unit's fatigue as the segment ends [6.77].
func (f *field) tireOrRest(u *Unit) {
	if !u.OnFoot() || !u.inGame() {
		return
	}
	was := u.Fatigue
	switch {
	case u.Spent > int(walk):
		u.Fatigue = min(2, u.Fatigue+u.Spent-int(walk))
	case u.Spent == 0 && !f.engaged(u):
		u.Fatigue = max(0, u.Fatigue-1)
	}
	if u.Fatigue != was {
		f.confide(u.side(), "%s is now at fatigue %d.", u, u.Fatigue)
	}
}
