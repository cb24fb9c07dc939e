package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// assaultChoice asks whether a side's vehicles, or its infantry, will leave a close assault
// after a round. To stay is to be given Overwatch, and to leave Bound [13.28] [13.29].
type assaultChoice struct {
	Hex    hex.Hex `json:"hex"`
	Round  int     `json:"round"`
	Side   int     `json:"side"`
	OnFoot bool    `json:"on_foot,omitzero"`
}

func (assaultChoice) StepName() string { return "assault-choice" }

func (s assaultChoice) units(b *Board) []*Unit {
	return b.counters(b.Sides[s.Side], func(u *Unit) bool { return u.Hex == s.Hex && u.OnFoot() == s.OnFoot && !u.Flies() })
}

func (s assaultChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	q := engine.Question{
		Seat: b.Seats[s.Side], Kind: "assault", Mode: engine.Choice, Verbs: []string{"stay", "withdraw"},
		About: []string{s.Hex.String()}, Facts: map[string]int{"round": s.Round},
	}
	for _, u := range s.units(b) {
		q.About = append(q.About, u.Name, u.Company.Name, u.Force.Name)
		q.Facts["strength"] += u.Strength
	}
	return []engine.Question{q}
}

func (s assaultChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := seen(v)
	units := s.units(b)
	barred := b.mayWithdraw(units)
	if o.Verb != "withdraw" && !o.Has("withdraw") {
		if i := slices.IndexFunc(units, b.mustLeave); i >= 0 && barred == nil {
			return engine.Answer{}, b.refuseStay(units[i])
		}
		return engine.Then()
	}
	if barred != nil {
		return engine.Answer{}, barred
	}
	command := assaultCommand{Choice: s}
	if toward := o.Hexes("toward"); toward != nil {
		command.Toward = toward[0]
	}
	return engine.Then(command)
}

// mayWithdraw reports why none of some units of one kind could leave their hex.
func (b *Board) mayWithdraw(units []*Unit) error {
	switch runners := lists.Except(units, func(u *Unit) bool { return !u.canRun() }); {
	case len(runners) == 0:
		return engine.Refuse("13.33", "Infantry at fatigue 2 cannot withdraw").Try("Write `stay`.")
	case b.waysOut(runners) == nil:
		return engine.Refuse("13.31", "No hex next to %s is open to %s", units[0].Hex, roster.All(units)).Try("Write `stay`.")
	}
	return nil
}

func (b *Board) refuseStay(u *Unit) error {
	const cure = "Write `withdraw`, or `withdraw toward HEX`."
	if b.routed(u) {
		return engine.Refuse("18.42", "%s is in morale state %d, and must leave after this round", u, b.company(u).Morale).Try(cure)
	}
	return engine.Refuse("5.4", "%s has been ordered to withdraw, and must leave after this round", u).Try(cure)
}

func (assaultChoice) Default(engine.View, engine.Question) []engine.Step { return nil }

// assaultCommand is the choice to leave.
type assaultCommand struct {
	Choice assaultChoice `json:"choice"`
	Toward hex.Hex       `json:"toward,omitzero"`
}

func (assaultCommand) StepName() string { return "assault-command" }

func (s assaultCommand) Do(p *engine.Play) {
	for _, u := range s.Choice.units(fieldOf(p).Board) {
		u.Leaving, u.Toward = u.canRun(), s.Toward
	}
}

func (u *Unit) canRun() bool { return u.Fatigue < 2 }

// routed reports whether a unit's morale drives it from a close assault. Infantry may cling to
// a town that it cannot leave for another [13.35] [18.42].
func (b *Board) routed(u *Unit) bool {
	if b.company(u).Morale < wavering {
		return false
	}
	return !u.OnFoot() || b.ground(u.Hex).Kind != kit.Town || slices.ContainsFunc(b.Map.Neighbors(u.Hex), func(h hex.Hex) bool {
		return b.ground(h).Kind == kit.Town && !b.occupies(u.side().Enemy, h)
	})
}

// mustLeave reports whether a unit has no choice but to withdraw [5.4].
func (b *Board) mustLeave(u *Unit) bool {
	c := b.company(u)
	if c.Morale >= wavering {
		return b.routed(u)
	}
	return c.Command == Withdraw || c.Retiring && c.Morale > 0
}

// waysOut lists the hexes to which some units of one kind can withdraw together [13.31] [13.32].
func (b *Board) waysOut(units []*Unit) (hexes []hex.Hex) {
	u := units[0]
	enemy := u.side().Enemy
	for _, h := range b.Map.Neighbors(u.Hex) {
		side, _ := u.Hex.Toward(h)
		switch {
		case b.occupies(enemy, h), enemy == b.acting() && slices.Contains(b.Approaches, approach{h, u.Hex}):
		case b.Map.Has(u.Hex, side, terrain.River|terrain.Lake|terrain.Bridged), b.IsWater(h), !b.fits(h, units...):
		case slices.ContainsFunc(b.spansAt(h), func(s Span) bool { return s.touches(u.Hex) }):
		case !slices.ContainsFunc(units, func(u *Unit) bool { return b.stepFrom(u, u.Hex, side, h).bar != nil }):
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// wayOut chooses among them: as ordered, or else back the way they came, or away from the enemy.
// Infantry looks to cover first, since it must face the withdrawal fire on foot.
func (b *Board) wayOut(units []*Unit) hex.Hex {
	u, ways := units[0], b.waysOut(units)
	if ways == nil {
		return hex.None
	}
	if safe := lists.Except(ways, func(h hex.Hex) bool { return b.perilous(u, u.Hex, h) }); len(safe) > 0 {
		ways = safe
	}
	came, threat := hex.None, b.threatTo(u)
	if n := len(u.Path); n > 1 {
		came = u.Path[n-2]
	}
	if goal := cmp.Or(u.Toward, came); goal != hex.None {
		return goal.Nearest(ways)
	}
	return slices.MaxFunc(ways, func(x, y hex.Hex) int {
		further := x.Distance(threat) - y.Distance(threat)
		if u.OnFoot() {
			return cmp.Or(b.ground(y).OnInfantry-b.ground(x).OnInfantry, further)
		}
		return cmp.Or(further, int(b.cover(x)-b.cover(y)))
	})
}

// withdrawals ends a round. The mover goes first [13.29], and a unit that must go takes the
// others of its kind along [13.3].
func (f *field) withdrawals(h hex.Hex) {
	for _, side := range f.Sides {
		stack := f.stack(side, h)
		for _, u := range stack {
			follows := func(other *Unit) bool { return other.OnFoot() == u.OnFoot() && f.mustLeave(other) }
			u.Leaving = u.Leaving || f.mustLeave(u) || u.canRun() && slices.ContainsFunc(stack, follows)
		}
	}
	for _, side := range []*kit.Side{f.acting(), f.acting().Enemy} {
		for _, afoot := range []bool{false, true} {
			f.withdraw(f.counters(side, func(u *Unit) bool { return u.Hex == h && u.Leaving && u.OnFoot() == afoot }))
		}
	}
}

// withdraw takes some units of one kind out of a close assault, under the fire of those who stay [13.34].
func (f *field) withdraw(units []*Unit) {
	if units == nil {
		return
	}
	side, from, to := units[0].side(), units[0].Hex, hex.None
	going := lists.Except(units, func(u *Unit) bool { return !u.canRun() })
	if len(going) > 0 {
		to = f.wayOut(going)
	}
	for _, u := range units {
		if to == hex.None || !u.canRun() {
			f.trap(u)
		}
	}
	if to == hex.None {
		return
	}
	f.announce(engine.Detail, side, []hex.Hex{from, to}, "Withdrawn to %s: %s", to, roster.All(going))
	going = lists.Except(going, func(u *Unit) bool { return !f.leaveMines(u, to) })
	for _, u := range going {
		u.Hex, u.Retreated, u.Intruder, u.Column, u.Defilade, u.Facing = to, true, false, false, false, 0
		u.uproot()
		u.Moved = u.Moved || side == f.acting() // [7.18] [12.51]
		if u.OnFoot() {
			u.Fatigue++ // [13.33]
		}
		if u.OnFoot() && u.Suppressed {
			f.pushOn(u)
		}
		f.arrive(u, from, to)
	}
	staying := lists.Except(f.fighters(side.Enemy, from), func(u *Unit) bool { return f.body(u).Leaving })
	f.volley(staying, volley{at: going, distance: 1, moving: true, heading: "Withdrawal fire:"})
}

// trap deals with a unit that must leave and cannot. If the enemy has gone, it may stay [13.29].
func (f *field) trap(u *Unit) {
	switch {
	case !f.engaged(u):
	case f.routed(u):
		f.announce(engine.Detail, u.side(), []hex.Hex{u.Hex}, "%s cannot withdraw, and is eliminated [18.42].", u)
		f.lose(u, u.Strength, true)
	default:
		u.Trapped = true
	}
}
