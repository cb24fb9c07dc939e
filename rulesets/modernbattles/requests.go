package modernbattles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
	"github.com/umpire/umpire/engine/roster"
)

// Request is how a report puts a question. Its fields are those of engine.Sheet,
// and each example would be accepted now.
type Request = engine.Request

// standardDecision reports whether a question is one of the standard rules.
func standardDecision(decision engine.Decision) bool {
	switch decision.(type) {
	case deployment, playerTurn, protectiveFire, lossChoice, retreatChoice, displacementChoice, advanceChoice:
		return true
	}
	return false
}

func (b *Board) request(v engine.View, decision engine.Decision) Request {
	switch d := decision.(type) {
	case deployment:
		return b.requestDeployment(d)
	case playerTurn:
		r := b.requestTurn()
		b.adviseOnUndo(v, &r)
		b.queryExamples(&r)
		return r
	case protectiveFire:
		return b.requestFire(d.side(b))
	case lossChoice:
		return b.requestLosses(d)
	case retreatChoice:
		return b.requestRetreat(d)
	case displacementChoice:
		return b.requestDisplacement(d)
	case advanceChoice:
		return b.requestAdvance(d)
	}
	return b.rules.exclusive.Request(v)
}

func (b *Board) requestTurn() Request {
	r := Request{Wanted: "attack, or end your turn"}
	switch {
	case b.Phase == MovementPhase:
		r.Wanted = "move and attack"
		r.Say("Write your moves, then your attacks, then `done`.")
		b.requestArrivals(&r)
		b.showMove(&r)
	case b.rules.exclusive.TableForEachAttack():
		r.Say("Your combat phase is open. Attack, or write `done`.")
	default:
		r.Say("Your combat phase is open, on the %s table. Attack, or write `done`.", b.table().title())
	}
	fight := b.obliged()
	if units := fight.owing(); units != nil {
		r.Say("In contact, and bound to attack: %s [7.12].", roster.All(units))
	}
	if hexes := fight.owedHexes(); hexes != nil {
		r.Say("To be attacked: %s [7.11].", orders.ListHexes(hexes, "and"))
	}
	r.Text = append(r.Text, b.describeBarrages()...)
	unknown := b.rules.air.RolledAfterMovement && b.Phase == MovementPhase
	if left := b.supportLeft(b.Phasing); left > 0 && !b.barragesFixed() && !unknown {
		r.Say("You have %s to add with `support`.", orders.Counted(left, b.rules.air.Name))
	}
	if until := b.activeUntil(); b.Turn <= until {
		r.Say("You are bound to the Active table until turn %d is over [7.64].", until)
	}
	if turns := b.rules.Setup.Scenario.active[b.Phasing]; turns > 0 && b.activeUntil() == 0 && b.mayUse(Active) == nil {
		r.Say("You may take up the Active table once in the game, and must then keep to it for %s [7.64].", orders.Counted(turns, "game-turn"))
	}
	if b.rules.exclusive.TableForEachAttack() && b.mayUse(Active) == nil {
		r.Say("Each attack has its own table: end it with `table active`, or it is fought on the %s table.", b.table().title())
	}
	if !b.Firing && b.mayUse(Active) == nil {
		r.Show("table active")
	}
	if b.Phase == MovementPhase && b.rules.exclusive.MayEndMovement(b) != nil {
		return r
	}
	if c, owed := fight.mandatoryAttack(); owed {
		r.Show("%s", b.attackOrder(c))
	} else {
		fight.showAttack(&r)
		r.Show("done")
	}
	return r
}

// showAttack gives an attack that the player is free to make, if there is one.
func (b *Board) showAttack(r *Request) {
	for u := range b.OnMap(b.Phasing) {
		if targets := b.targetsOf(u); targets != nil && u.Attack > 0 {
			c := Combat{Targets: targets[:1], Attackers: []UnitID{u.ID}}
			if b.complete(&c); b.vetCombat(c) == nil {
				r.Show("attack %s with %s", targets[0], u)
				return
			}
		}
	}
}

// showMove gives a short move toward the enemy that starts no fight, if any unit has one.
func (b *Board) showMove(r *Request) {
	for u := range b.OnMap(b.Phasing) {
		if b.mayLeave(u) != nil {
			continue
		}
		reach := b.Reach(u)
		quiet := slices.DeleteFunc(reach.Hexes(), func(h hex.Hex) bool {
			return len(reach.Path(h)) != 2 || !b.HasRoom(u, h) || b.Controller(h, u.Side) != nil
		})
		if len(quiet) > 0 {
			front := slices.MinFunc(quiet, func(x, y hex.Hex) int { return b.safety(u.Side, x) - b.safety(u.Side, y) })
			r.Show("move %s %s", u, hex.Join(reach.Path(front), " "))
			return
		}
	}
}

func (b *Board) requestFire(side Side) Request {
	r := Request{Wanted: "give final protective fire"}
	c := b.Combat
	all := b.fireOf(side, c)
	r.Say("%s attacks %s, on the %s table: %s. By die: %s.", b.rules.SideName(b.Phasing), b.nameTargets(c),
		b.tableFor(c).title(), b.odds(c), b.outcomes(c))
	var guns []string
	for _, gun := range b.units(all.Guns) {
		guns = append(guns, fmt.Sprintf("%s (%d)", gun, gun.FPF))
	}
	if all.Support > 0 {
		guns = append(guns, orders.Counted(all.Support, b.rules.air.Name))
	}
	r.Say("You may add FPF from %s. With all of it: %s. By die: %s. A gun fires once in a phase.",
		strings.Join(guns, ", "), b.odds(c.plus(all)), b.outcomes(c.plus(all)))
	if all.Guns != nil {
		r.Show("fpf %s", b.Unit(all.Guns[0]))
		r.Show("fpf all")
	}
	if all.Guns != nil && all.Support > 0 {
		r.Show("fpf all support %d", all.Support)
	}
	if all.Support > 0 {
		r.Show("fpf support %d", all.Support)
	}
	r.Show("fpf none")
	return r
}

func (b *Board) requestLosses(l lossChoice) Request {
	r := Request{Wanted: "choose your losses"}
	units := b.units(l.Units)
	if l.Crowding {
		r.Say("%s is overfull after the retreat. Lose %d of %s [%s].", units[0].Hex, l.Need, roster.All(units), l.Case)
	} else {
		var worths []string
		for _, u := range units {
			worths = append(worths, fmt.Sprintf("%s (%d)", u, l.worth(u)))
		}
		r.Say("The exchange costs you an attack strength of %d or more, from %s [%s].", l.Need, strings.Join(worths, ", "), l.Case)
	}
	r.Show("lose %s", roster.List(l.cheapest(b, byNumber)))
	return r
}

func (b *Board) requestRetreat(c retreatChoice) Request {
	r := Request{Wanted: "retreat"}
	for _, u := range b.units(c.Units) {
		routes := b.routes(u, c.Distance)
		switch where := orders.ListHexes(retreat.Ends(routes), "or"); routes[0].fate {
		case escapes:
			r.Say("%s must retreat %s from %s. It can go to %s.", u, orders.Counted(c.Distance, "hex"), u.Hex, where)
		case crowds:
			r.Say("%s must retreat from %s to %s, where there is no room: a unit will be lost.", u, u.Hex, where)
		case trapped:
			r.Say("%s cannot retreat %s from %s, and will be eliminated in %s.", u, orders.Counted(c.Distance, "hex"), u.Hex, where)
		}
		path := pick(b, u.Side, routes, hex.None).Path
		r.Show("retreat %s %s", u, hex.Join(path[min(1, len(path)-1):], " "))
	}
	return r
}

func (b *Board) requestDisplacement(c displacementChoice) Request {
	r := Request{Wanted: "make way for a retreat"}
	r.Say("A retreating unit needs room in %s, so one unit there must be displaced [7.81].", c.Hex)
	shoves := b.shoves(c.gangway)
	for _, u := range b.movers(shoves) {
		hexes := retreat.Ends(shovesOf(u, shoves))
		r.Say("%s can go to %s.", u, orders.ListHexes(hexes, "or"))
		r.Show("displace %s %s", u, hexes[0])
	}
	return r
}

func (b *Board) requestAdvance(c advanceChoice) Request {
	r := Request{Wanted: "advance after combat"}
	for _, u := range b.units(c.Units) {
		r.Say("%s may advance to %s.", u, orders.ListHexes(retreat.Ends(b.advances(u)), "or"))
	}
	first := b.Unit(c.Units[0])
	r.Show("advance %s to %s", first, b.advances(first)[0].End())
	r.Show("advance none")
	if c.Side == b.Phasing {
		r.Wanted = "advance, and go on with your turn"
		turn := b.requestTurn()
		r.Text = append(r.Text, turn.Text...)
	}
	return r
}

// standingExamples shows standing orders with the side's own units in them.
func (b *Board) standingExamples(side Side) []string {
	units := slices.Collect(b.OnMap(side))
	if units == nil {
		return nil
	}
	return []string{"standing fpf when differential >= +2 use all", fmt.Sprintf("standing retreat for %s ask", units[0])}
}
