package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// assaultRounds is how many a close assault has in one phase [13.21].
const assaultRounds = 3

// approach is a step into a close assault.
type approach struct {
	From hex.Hex `json:"from"`
	To   hex.Hex `json:"to"`
}

// closeWith brings a stack into a hex that the enemy holds. All there are turned up, and are
// engaged if both sides prove real [13.23].
func (f *field) closeWith(stack []*Unit, from hex.Hex) {
	to, side := stack[0].Hex, stack[0].side()
	for _, u := range stack {
		u.Halted = true // [13.26]
	}
	if f.rehearsing() {
		return
	}
	down := func(u *Unit) bool { return u.Hex == to && !u.Up && !u.Flies() }
	if slices.ContainsFunc(stack, (*Unit).isReal) {
		f.turnUp(f.counters(side.Enemy, down))
	}
	if f.occupies(side.Enemy, to) {
		f.turnUp(f.counters(side, down))
	}
	for _, u := range stack {
		if u.Intruder = f.engaged(u); u.Intruder && !slices.Contains(f.Approaches, approach{from, to}) {
			f.Approaches = lists.With(f.Approaches, approach{from, to})
		}
	}
}

// fighters lists a side's units in a hex, with their passengers.
func (b *Board) fighters(side *kit.Side, h hex.Hex) (units []*Unit) {
	for _, u := range b.stack(side, h) {
		units = slices.Concat(units, []*Unit{u}, b.passengers(u))
	}
	return units
}

func (b *Board) contested(h hex.Hex) bool {
	return b.occupies(b.Sides[0], h) && b.occupies(b.Sides[1], h)
}

// closeAssault opens the fight in a hex, with the defenders' first fire if it is a new one [13.12] [13.27].
type closeAssault struct {
	Hex hex.Hex `json:"hex"`
}

func (closeAssault) StepName() string { return "close-assault" }

func (s closeAssault) Do(p *engine.Play) {
	f := fieldOf(p)
	if !f.contested(s.Hex) {
		return
	}
	mover := f.acting()
	f.announce(engine.Attacked, mover, []hex.Hex{s.Hex}, "Close assault in %s: %s against %s", s.Hex, roster.All(f.stack(mover, s.Hex)), roster.All(f.stack(mover.Enemy, s.Hex)))
	if !slices.Contains(f.Contested, s.Hex) {
		watchers := lists.Except(f.fighters(mover.Enemy, s.Hex), func(u *Unit) bool { return !f.onOverwatch(u) })
		f.volley(watchers, volley{at: f.stack(mover, s.Hex), moving: true, fresh: true, heading: "The defenders fire first [13.12]:"})
	}
	f.nextRound(s.Hex, 1)
}

// nextRound has both sides give their commands for a round [13.28], or ends the fight for this phase.
func (f *field) nextRound(h hex.Hex, round int) {
	if round < 1 || round > assaultRounds || !f.contested(h) {
		f.endAssault(h)
		return
	}
	var steps []engine.Step
	for _, side := range []*kit.Side{f.acting().Enemy, f.acting()} {
		for _, afoot := range []bool{false, true} {
			if choice := (assaultChoice{Hex: h, Round: round, Side: side.Index, OnFoot: afoot}); choice.units(f.Board) != nil {
				steps = append(steps, choice)
			}
		}
	}
	f.play.Push(append(steps, assaultRound{Hex: h, Round: round})...)
}

// assaultRound is an impulse of fire for each side, the mover's last, and then the withdrawals.
type assaultRound struct {
	Hex   hex.Hex `json:"hex"`
	Round int     `json:"round"`
}

func (assaultRound) StepName() string { return "assault-round" }

func (s assaultRound) Do(p *engine.Play) {
	f := fieldOf(p)
	if f.rehearsing() {
		return
	}
	mover := f.acting()
	heading := fmt.Sprintf("Round %d:", s.Round)
	for _, side := range []*kit.Side{mover.Enemy, mover} {
		if f.volley(f.fighters(side, s.Hex), volley{at: f.stack(side.Enemy, s.Hex), heading: heading}) {
			heading = ""
		}
	}
	if f.contested(s.Hex) {
		f.withdrawals(s.Hex)
	}
	for i := range f.Units {
		f.Units[i].Leaving, f.Units[i].Toward = false, hex.None
	}
	f.nextRound(s.Hex, s.Round+1)
}

func (f *field) endAssault(h hex.Hex) {
	var shaken []*kit.Company
	for _, side := range f.Sides {
		for _, u := range f.stack(side, h) {
			u.Column = false // [6.65]
			if u.Trapped && hasMorale(u.Company) && !slices.Contains(shaken, u.Company) {
				shaken = append(shaken, u.Company)
				f.company(u).Shaken++
				f.tellMorale(side, "%s could not withdraw, and its morale suffers [13.37].", u.Company.Name)
			}
		}
	}
	f.lookAround()
}

// volley is the fire of one side in a close assault, or on those who leave it.
type volley struct {
	at       []*Unit
	distance int
	moving   bool
	// fresh keeps it to weapons that have not fired in this phase.
	fresh bool
	// heading, if set, goes before its first shot.
	heading string
}

// volley has each vehicle fire one weapon, and infantry its rifles and one other [13.22]. At such
// a range no fire is withheld, and discipline only chooses among targets. It reports whether any fired.
func (f *field) volley(units []*Unit, v volley) (fired bool) {
	hexes := map[*Unit]hex.Hex{}
	for _, u := range v.at {
		hexes[u] = u.Hex
	}
	for _, u := range units {
		for _, rifles := range []bool{true, false} {
			// A headquarters that has been replaced is somewhere else.
			v.at = lists.Except(v.at, func(target *Unit) bool { return !target.Up || target.Hex != hexes[target] })
			s := f.closeShot(u, v, rifles)
			if s.firer == nil {
				continue
			}
			if !fired && v.heading != "" {
				f.announce(engine.Detail, u.side(), nil, "%s", v.heading)
			}
			fired = true
			f.commit(s)
			f.fire(s)
		}
	}
	return fired
}

func (f *field) closeShot(u *Unit, v volley, rifles bool) (best shot) {
	for weapon := range u.Weapons {
		w := &u.Weapons[weapon]
		if !u.inGame() || (w.Arm == kit.Rifles) != rifles || f.jammed(u, w) != nil || f.sheltered(u) { // [29.14]
			continue
		}
		if j := u.spent(weapon, u.Fired); j == jamPaired || j != nil && v.fresh { // [9.5] [8.12]
			continue
		}
		for _, target := range v.at {
			q := quarryIn(target, v.at, v.moving)
			s, possible := f.weigh(u, weapon, q, q, v.distance)
			s.rank, _ = f.rank(f.orders(u.side()).fire(u), target)
			if possible && !f.sheltered(target) && s.worth() > 0 && s.betterThan(&best) {
				best = s
			}
		}
	}
	return best
}
