package modernbattles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// request is how a report puts a question. Each example would be accepted now.
type request struct {
	wanted   string
	text     []string
	examples []string
}

func (r *request) say(format string, args ...any) {
	r.text = append(r.text, fmt.Sprintf(format, args...))
}

func (r *request) show(format string, args ...any) {
	r.examples = append(r.examples, fmt.Sprintf(format, args...))
}

func (b *Board) request(decision engine.Decision) request {
	switch d := decision.(type) {
	case deployment:
		return b.requestDeployment(d)
	case protectiveFire:
		return b.requestFire()
	case lossChoice:
		return b.requestLosses(d)
	case retreatChoice:
		return b.requestRetreat(d)
	case displacementChoice:
		return b.requestDisplacement(d)
	case advanceChoice:
		return b.requestAdvance(d)
	}
	return b.requestTurn()
}

func (b *Board) requestDeployment(d deployment) request {
	r := request{wanted: "deploy"}
	units := b.deployable(d.Side)
	var places []string
	for _, group := range b.byEntries(units) {
		places = append(places, nameAll(group)+" in "+listHexes(b.rules.exclusive.Entries(b, group[0]), "or"))
	}
	r.say("Before the first turn you may place %s. The map shows a proposal: change it with `deploy`, and end with `done`.",
		strings.Join(places, "; "))
	if h := b.quietEntry(units[0]); h != hex.None {
		r.show("deploy %s %s", units[0], h)
	}
	r.show("done")
	return r
}

func (b *Board) requestTurn() request {
	r := request{wanted: "attack, or end your turn"}
	if b.Phase == MovementPhase {
		r.wanted = "move and attack"
		r.say("Write your moves, then your attacks, then `done`.")
		b.requestArrivals(&r)
		b.showMove(&r)
	} else {
		r.say("Your combat phase is open, on the %s table. Attack, or write `done`.", b.table().title())
	}
	fight := b.obliged()
	if units := fight.owing(); units != nil {
		r.say("In contact, and bound to attack: %s [7.12].", nameAll(units))
	}
	if hexes := fight.owedHexes(); hexes != nil {
		r.say("To be attacked: %s [7.11].", listHexes(hexes, "and"))
	}
	r.text = append(r.text, b.describeBarrages()...)
	if left := b.supportLeft(b.Phasing); left > 0 && !b.barragesFixed() {
		r.say("You have %s to add with `support`.", count(left, b.rules.air.Name))
	}
	if until := b.activeUntil(); b.Turn <= until {
		r.say("You are bound to the Active table until turn %d is over [7.64].", until)
	}
	if !b.Firing && b.mayUse(Active) == nil {
		r.show("table active")
	}
	if c, owed := fight.mandatoryAttack(); owed {
		r.show("%s", b.attackOrder(c))
	} else {
		fight.showAttack(&r)
		r.show("done")
	}
	return r
}

// showAttack gives an attack that the player is free to make, if there is one.
func (b *Board) showAttack(r *request) {
	for u := range b.OnMap(b.Phasing) {
		if targets := b.targetsOf(u); targets != nil && u.Attack > 0 {
			r.show("attack %s with %s", targets[0], u)
			return
		}
	}
}

func (b *Board) requestArrivals(r *request) {
	var due []*Unit
	for i := range b.Units {
		if u := &b.Units[i]; b.due(u) {
			due = append(due, u)
		}
	}
	var arrivals []string
	for _, group := range b.byEntries(due) {
		entries := b.rules.exclusive.Entries(b, group[0])
		where := "in " + listHexes(entries, "or")
		switch {
		case entries == nil:
			r.say("With no hex in which to arrive: %s.", nameAll(group))
			continue
		case len(entries) > 1+int(hex.Directions):
			where = "wherever the rules for reinforcements allow"
		}
		arrivals = append(arrivals, fmt.Sprintf("Arriving %s: %s.", where, nameAll(group)))
	}
	if arrivals != nil {
		r.say("%s Bring them on with `move`, or they are placed for you where there is room outside enemy zones.", strings.Join(arrivals, " "))
	}
}

// byEntries groups the units that may come on in the same hexes.
func (b *Board) byEntries(units []*Unit) [][]*Unit {
	var groups [][]*Unit
	for _, u := range units {
		entries := b.rules.exclusive.Entries(b, u)
		i := slices.IndexFunc(groups, func(group []*Unit) bool { return slices.Equal(entries, b.rules.exclusive.Entries(b, group[0])) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], u)
	}
	return groups
}

// showMove gives a short move toward the enemy that starts no fight, if any unit has one.
func (b *Board) showMove(r *request) {
	for u := range b.OnMap(b.Phasing) {
		if b.mayLeave(u) != nil {
			continue
		}
		reach := b.search(u, u.Movement-u.Spent, u.Hex)
		quiet := slices.DeleteFunc(reach.Hexes(), func(h hex.Hex) bool {
			return len(reach.Path(h)) != 2 || !b.hasRoom(u, h) || b.Controller(h, u.Side) != nil
		})
		if len(quiet) > 0 {
			front := slices.MinFunc(quiet, func(x, y hex.Hex) int { return b.safety(u.Side, x) - b.safety(u.Side, y) })
			r.show("move %s %s", u, hex.Join(reach.Path(front), " "))
			return
		}
	}
}

func (b *Board) requestFire() request {
	r := request{wanted: "give final protective fire"}
	c := b.Combat
	all := b.withAllFire(c)
	r.say("%s attacks %s, on the %s table: %s. By die: %s.", b.rules.SideName(b.Phasing), b.nameTargets(c),
		b.table().title(), b.odds(c), b.outcomes(c))
	var guns []string
	for _, gun := range b.units(all.Fire) {
		guns = append(guns, fmt.Sprintf("%s (%d)", gun, gun.FPF))
	}
	if all.FireSupport > 0 {
		guns = append(guns, count(all.FireSupport, b.rules.air.Name))
	}
	r.say("You may add FPF from %s. With all of it: %s. By die: %s. A gun fires once in a phase.",
		strings.Join(guns, ", "), b.odds(all), b.outcomes(all))
	if all.Fire != nil {
		r.show("fpf %s", b.Unit(all.Fire[0]))
		r.show("fpf all")
	}
	if all.Fire != nil && all.FireSupport > 0 {
		r.show("fpf all support %d", all.FireSupport)
	}
	if all.FireSupport > 0 {
		r.show("fpf support %d", all.FireSupport)
	}
	r.show("fpf none")
	return r
}

func (b *Board) requestLosses(l lossChoice) request {
	r := request{wanted: "choose your losses"}
	units := b.units(l.Units)
	if l.Crowding {
		r.say("%s is overfull after the retreat. Lose %d of %s [%s].", units[0].Hex, l.Need, nameAll(units), l.Case)
	} else {
		var worths []string
		for _, u := range units {
			worths = append(worths, fmt.Sprintf("%s (%d)", u, u.Attack))
		}
		r.say("The exchange costs you an attack strength of %d or more, from %s [%s].", l.Need, strings.Join(worths, ", "), l.Case)
	}
	r.show("lose %s", nameList(l.cheapest(b, byNumber)))
	return r
}

func (b *Board) requestRetreat(c retreatChoice) request {
	r := request{wanted: "retreat"}
	for _, u := range b.units(c.Units) {
		routes := b.routes(u, c.Distance)
		switch where := listHexes(ends(routes), "or"); routes[0].fate {
		case escapes:
			r.say("%s must retreat %s from %s. It can go to %s.", u, count(c.Distance, "hex"), u.Hex, where)
		case crowds:
			r.say("%s must retreat from %s to %s, where there is no room: a unit will be lost.", u, u.Hex, where)
		case trapped:
			r.say("%s cannot retreat %s from %s, and will be eliminated in %s.", u, count(c.Distance, "hex"), u.Hex, where)
		}
		path := pick(b, u.Side, routes, hex.None).path
		r.show("retreat %s %s", u, hex.Join(path[min(1, len(path)-1):], " "))
	}
	return r
}

func (b *Board) requestDisplacement(c displacementChoice) request {
	r := request{wanted: "make way for a retreat"}
	r.say("A retreating unit needs room in %s, so one unit there must be displaced [7.81].", c.Hex)
	shoves := b.shoves(c.gangway)
	for _, u := range b.movers(shoves) {
		hexes := ends(shovesOf(u, shoves))
		r.say("%s can go to %s.", u, listHexes(hexes, "or"))
		r.show("displace %s %s", u, hexes[0])
	}
	return r
}

func (b *Board) requestAdvance(c advanceChoice) request {
	r := request{wanted: "advance after combat"}
	for _, u := range b.units(c.Units) {
		r.say("%s may advance to %s.", u, listHexes(ends(b.advances(u)), "or"))
	}
	first := b.Unit(c.Units[0])
	r.show("advance %s to %s", first, b.advances(first)[0].end())
	r.show("advance none")
	if c.Side == b.Phasing {
		r.wanted = "advance, and go on with your turn"
		turn := b.requestTurn()
		r.text = append(r.text, turn.text...)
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
