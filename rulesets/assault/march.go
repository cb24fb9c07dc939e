package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// march is the move of one stack [7.B].
type march struct {
	Units []kit.UnitID `json:"units"`
	// Facings has one for each hex of the Path. If the stack Turns at the end, it is to Final.
	Path    []hex.Hex `json:"path,omitempty"`
	Facings []Facing  `json:"facings,omitempty"`
	Turns   bool      `json:"turns,omitzero"`
	Final   Facing    `json:"final,omitzero"`
	// Orderly says that it was not broken when it was given the order.
	Orderly bool `json:"orderly,omitzero"`
	// Exit says that it then leaves the map.
	Exit  bool             `json:"exit,omitzero"`
	Drill discipline.Drill `json:"drill,omitzero"`
}

func (march) StepName() string { return "march" }

func (s march) assume(b *Board) {
	stack := b.units(s.Units)
	s.begin(b, stack)
	for i, to := range s.Path {
		b.convoyOf(stack).enter(to, s.Facings[i])
	}
	s.end(b, stack)
}

func (s march) begin(b *Board, stack []*Unit) {
	for _, u := range stack {
		b.setOff(u)
		u.Driven = !u.isReal() && len(s.Path) > 1
	}
}

func (s march) end(b *Board, stack []*Unit) {
	for _, u := range stack {
		if s.Turns {
			u.Facing, u.Spent = s.Final, min(u.Spent+turnCost, u.Allowance)
		}
		if s.Exit {
			b.exit(u)
		}
	}
}

// enter takes the stack into the next hex.
func (c *convoy) enter(to hex.Hex, facing Facing) {
	from := c.units[0].Hex
	side, _ := from.Toward(to)
	for _, u := range c.units {
		t, byRoad := c.tollOf(u, from, side, to)
		u.Hex, u.Stance, u.Aloft = to, Stance{Combat: u.Combat, Facing: facing}, false
		u.Spent, u.ByRoad, u.Climbed = min(u.Spent+t.mp, u.Allowance), u.ByRoad || byRoad, t.tires
	}
}

// exit takes a unit off the map for good, with all that it carries.
func (b *Board) exit(u *Unit) {
	for _, gone := range append(b.passengers(u), u) {
		if gone.Left = u.Hex; gone.Up {
			b.disclose(gone)
		}
		gone.Hex, gone.Rides, gone.Up, gone.Stance = hex.None, 0, false, Stance{}
	}
}

func (s march) Do(p *engine.Play) {
	f := fieldOf(p)
	// Fire on an earlier stack of the same order may have changed things.
	stack := lists.Where(f.units(s.Units), func(u *Unit) bool {
		broke := s.Orderly && f.morale(u) == Broken
		if broke && u.inGame() {
			f.confide(u.Side, "Not moved: %s has broken before it could set off [17.A.2].", u)
		}
		return u.inGame() && u.Rides == 0 && !broke
	})
	if stack == nil {
		return
	}
	if s.Drill.Act == "" {
		o, _ := f.standing("contact", stack[0])
		s.Drill = discipline.DrillOf(o)
	}
	s.begin(f.Board, stack)
	m := &mover{field: f, stack: stack, fleeing: f.morale(stack[0]) == Broken && !stack[0].Combat}
	f.leg = &facedown.Leg[*Unit]{Mover: stack[0].Side.Seat, From: stack[0].Hex}
	if f.engaged(stack[0]) { // [15.A]
		f.partingShots(stack)
	}
	arrived := m.follow(s)
	f.tellLeg()
	if f.leg = nil; !arrived {
		return
	}
	if s.Exit {
		f.Tracks.Add(p, facedown.Track{From: m.stack[0].Hex, Count: len(lists.Where(m.stack, func(u *Unit) bool { return !u.Up }))})
		f.report(m.stack, func(units []*Unit) string {
			return roster.All(units) + verb(units, " leave") + " the map from " + units[0].Hex.String() + "."
		})
	}
	s.end(f.Board, m.stack)
}

// mover is a stack on its way.
type mover struct {
	*field
	stack []*Unit
	// fleeing says that it was broken before it set off.
	fleeing bool
	// trail has the hexes that it has entered.
	trail []hex.Hex
}

// follow takes the stack along its path, and reports whether any of it got to the end.
func (m *mover) follow(s march) bool {
	for i, to := range s.Path {
		from := m.stack[0].Hex
		if !m.step(to, s.Facings[i]) {
			return false
		}
		firedOn, sighted := m.meet()
		if m.keep(m.fit); m.stack == nil {
			return false
		}
		switch act := s.Drill.Upon(firedOn, sighted); {
		case m.engaged(m.stack[0]):
			return i == len(s.Path)-1 && !s.Exit
		case m.fleeing:
		case act == discipline.FallBack && from != hex.None:
			m.fallBack(from)
			return false
		case act != discipline.GoOn && (i < len(s.Path)-1 || s.Exit):
			m.confide(m.stack[0].Side, "%s halted in %s on contact.", roster.All(m.stack), to)
			return false
		}
	}
	m.keep(m.fit)
	return m.stack != nil
}

// fit reports whether fire has left a unit able to go on.
func (m *mover) fit(u *Unit) bool {
	return !u.pinned() && (m.fleeing || m.morale(u) != Broken)
}

// keep drops from the stack those that are lost, or fail a test.
func (m *mover) keep(goesOn func(*Unit) bool) {
	m.stack = lists.Where(m.stack, func(u *Unit) bool {
		goes := u.inGame() && goesOn(u)
		if !goes && u.onMap() {
			m.confide(u.Side, "%s gets no further than %s.", u, u.Hex)
		}
		return goes
	})
}

// step takes into a hex those of the stack that still can, and reports whether there are any.
func (m *mover) step(to hex.Hex, facing Facing) bool {
	if m.keep(m.fit); m.stack == nil {
		return false
	}
	from, whole := m.stack[0].Hex, m.convoyOf(m.stack)
	side, _ := from.Toward(to)
	m.keep(func(u *Unit) bool {
		alone := m.convoyOf([]*Unit{u})
		alone.onRoads, alone.jammed, alone.flight = whole.onRoads, whole.jammed, nil
		t, _ := alone.tollOf(u, from, side, to)
		return alone.allows(from, side, to) && (m.trail == nil || !u.onFoot() && u.Spent+t.mp <= u.Allowance) && m.struggles(u, to, t)
	})
	if m.stack == nil {
		return false
	}
	if !slices.Equal(m.movers, m.stack) {
		m.tellLeg()
	}
	if len(m.leg.Path) == 0 {
		m.movers = m.stack
		m.leg.Sort(m.play, m.stack, (*Unit).isUp)
	}
	whole.units = m.stack
	whole.enter(to, facing)
	m.leg.Path, m.trail = append(m.leg.Path, to), append(m.trail, to)
	return true
}

// struggles rolls for a leg unit in hard going, and reports whether it gets in [7.E].
func (m *mover) struggles(u *Unit, to hex.Hex, t toll) bool {
	if t.die == kit.Die {
		return true
	}
	if m.rehearsing() {
		m.confide(u.Side, "%s needs a die of %d or less to enter %s.", u, t.die, to)
		return true
	}
	die := m.rollOwn(u.Side)
	m.confide(u.Side, "%s needs %d or less to enter %s: die %d.", u, t.die, to, die)
	return die <= t.die
}

// meet plays out what the stack finds in the hex that it has entered.
func (m *mover) meet() (firedOn, sighted bool) {
	if m.play.Trial() {
		m.warnOfBarrage(m.stack)
		return false, false
	}
	sighted = m.collide(m.stack)
	sighted = m.autospot(m.stack) || sighted
	firedOn = m.passThrough(lists.Where(m.stack, (*Unit).onMap))
	return m.opportunityFire(lists.Where(m.stack, (*Unit).onMap), m.trail) || firedOn, sighted
}

// fallBack returns the stack to the hex that it has just left, if it has the points.
func (m *mover) fallBack(to hex.Hex) {
	lead := m.stack[0]
	m.confide(lead.Side, "%s made contact in %s, and would fall back.", roster.All(m.stack), lead.Hex)
	if side, _ := lead.Hex.Toward(to); m.step(to, facingAcross(side, lead.Combat, to, lead.Hex)) {
		m.meet()
	}
}
