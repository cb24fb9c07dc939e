package mechwar

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// address says what is wanted of a view's seat, with examples that would be accepted now.
func (b *Board) address(v engine.View) (r engine.Request) {
	side := b.SideOf(v.Seat())
	if decision, _, asked := v.Asked(); asked {
		r = b.request(v, decision)
	} else if b.Turn > 0 && side != b.acting() {
		r.Say("Your commands are sealed when %s's orders come. Until then you can change them, and your standing orders.", side.Enemy.Name)
		b.showCommand(&r, side)
	}
	discipline.WarnOfIdle(&r, v.Standing(), func(wider, narrower []string) bool { return b.includes(side, wider, narrower) })
	r.Show("standing fire within 10 odds 40")
	r.Show("standing contact halt under fire")
	r.KeepLegal(v)
	return r
}

func (b *Board) request(v engine.View, decision engine.Decision) (r engine.Request) {
	side := b.SideOf(v.Seat())
	switch d := decision.(type) {
	case setUp:
		return b.requestSetUp(side)
	case engine.Sealing:
		r.Wanted = "give your commands"
		r.Say("Write your %s. A company that you leave out keeps its command. `default` seals what you have written before.", d.Name)
		r.Show("default")
		b.showCommand(&r, side)
	case assaultChoice:
		r.Wanted = "stay or withdraw"
		r.Say("Round %d of the close assault in %s is next. Say whether %s will stay after it, or withdraw under fire [13.29].", d.Round, d.Hex, roster.All(d.units(b)))
		r.Show("stay")
		r.Show("withdraw")
	case overstack:
		alike := b.overfull()
		r.Wanted = "choose a unit to lose"
		r.Say("%s is over the stacking limit, and one of %s must be lost [6.48].", alike[0].Hex, roster.Any(alike))
		r.Show("lose %s", alike[0])
	default:
		return ahead(v).requestMove(side)
	}
	return r
}

func (b *Board) requestSetUp(side *kit.Side) (r engine.Request) {
	r.Wanted = "deploy"
	if b.counters(side, anyUnit) == nil {
		r.Say("Your forces will enter the map once the game has begun. End this letter with `done`.")
	} else {
		r.Say("Set up your forces. The roster shows my proposal, which %s does not see: change what you like, and accept the rest with `done`.", side.Enemy.Name)
	}
	for _, force := range b.Forces {
		if units := lists.Except(b.units(force.Units), func(u *Unit) bool { return !u.setsUp() }); force.Side == side && len(units) > 0 {
			r.Say("%s sets up %s.", force.Name, force.Area.Words)
			if u := units[len(units)/2]; r.Examples == nil {
				r.Show("deploy %s %s", u, u.Hex)
			}
		}
	}
	b.requestPreparations(&r, side)
	r.Say("In the same letter give your companies their first commands, if you want others than the roster shows.")
	b.showCommand(&r, side)
	if guns := b.gunsOf(side); len(guns) > 0 {
		if b.callsAhead(side) {
			r.Say("You may choose %s [14.7].", orders.Counted(side.OnCall, "on-call target"))
			r.Show("plot call %s", b.aimingPoint(side))
		}
		if side.Preplots {
			r.Say("You may plot fire now, to fall in turn 1 [14.13].")
			r.Show("plot %s %s", guns[0].Name, b.aimingPoint(side))
		}
	}
	b.requestAir(&r, side)
	b.requestSignals(&r, side)
	r.Show("done")
	return r
}

// aimingPoint returns a hex at which a side might well fire.
func (b *Board) aimingPoint(side *kit.Side) hex.Hex {
	for u := range b.army(side) {
		if u.onMap() {
			return b.threatTo(u)
		}
	}
	return side.Goal
}

// showCommand adds an example that changes the command of a fighting company.
func (b *Board) showCommand(r *engine.Request, side *kit.Side) {
	for _, c := range b.Kit.Companies {
		command := Overwatch
		if b.Companies[c.Index].Command == Overwatch {
			command = Bound
		}
		if c.Force.Side == side && !c.Independent && b.mayPlot(c, command) == nil {
			r.Show("command %s %s", c.Name, string(command))
			return
		}
	}
}

func (b *Board) requestMove(side *kit.Side) (r engine.Request) {
	r.Wanted = "move"
	r.Say("It is your %s movement phase of turn %d. End it with `done`.", ordinal(b.Move/2), b.Turn)
	must, may := b.movers(side)
	if must != nil {
		r.Say("Under Bound, and must move or change status [5.1]: %s.", orders.List(must, "and"))
	}
	if may != nil {
		r.Say("Free to move: %s.", orders.List(may, "and"))
	}
	if must == nil && may == nil {
		r.Say("No company has a command that lets it move now. Those on overwatch can enter defilade, and fire.")
	}
	r.Say("The commands in this letter govern %s's next phase and your own after it. Only units on overwatch fire, which they do by your standing orders.", side.Enemy.Name)
	if names := slices.Concat(must, may); names != nil {
		r.Show("move %s toward %s on contact halt", strings.Fields(names[0])[0], side.Goal)
	}
	b.showFire(&r, side)
	b.showCommand(&r, side)
	if guns := b.gunsOf(side); len(guns) > 0 {
		if b.plotTurn(side) == b.Turn {
			r.Say("Your indirect fire phase comes first, so plot any new fire missions in this letter.")
		}
		r.Show("plot %s %s", guns[0].Name, b.aimingPoint(side))
	}
	b.requestAir(&r, side)
	b.requestSignals(&r, side)
	r.Show("done")
	return r
}

// movers names the companies that have yet to bound, and the others that can move.
func (b *Board) movers(side *kit.Side) (must, may []string) {
	for _, c := range b.Kit.Companies {
		idle := lists.Except(b.platoons(c), func(u *Unit) bool {
			return u.side() != side || u.Rides != 0 || u.Force.Arrives > b.Turn || !b.idle(u)
		})
		switch {
		case len(idle) == 0:
		case !slices.ContainsFunc(idle, (*Unit).onMap):
			may = append(may, c.Name+" (to enter)")
		case b.command(idle[0]) == Bound:
			must = append(must, c.Name)
		case b.command(idle[0]) == Bounding && !slices.ContainsFunc(b.platoons(c), func(u *Unit) bool { return u.Role == bounding }):
			must = append(must, c.Name+" (in part)")
		case b.mayBound(idle[0], "move") == nil:
			may = append(may, c.Name)
		}
	}
	return must, may
}

// showFire adds an example of a shot, or else of going to ground.
func (b *Board) showFire(r *engine.Request, side *kit.Side) {
	shooters := b.shooters(side)
	for _, target := range b.exposable(side.Enemy, anyUnit) {
		for _, u := range shooters {
			if s := b.bestEstimate(u, target); s.firer != nil && s.chance.percent() >= discipline.ReadyOdds {
				r.Show("fire %s at %s", u, target)
				r.Show("odds %s", target)
				return
			}
		}
	}
	if i := slices.IndexFunc(shooters, func(u *Unit) bool { return u.onMap() && !u.Defilade && b.defiladeBar(u) == nil }); i >= 0 {
		r.Show("defilade %s", shooters[i])
	}
	if len(shooters) > 0 {
		r.Show("sight %s", b.body(shooters[0]).Hex)
	}
}

// bestEstimate returns a unit's best shot at a face-up enemy, whatever its command, or none.
func (b *Board) bestEstimate(u, target *Unit) (best shot) {
	if !b.maySight(u, target) {
		return best
	}
	for i := range u.Weapons {
		if s, possible := b.estimate(u, i, target); possible && b.jammed(u, s.system()) == nil && s.betterThan(&best) {
			best = s
		}
	}
	return best
}
