package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

const fireVerb = "fire"

// roundOf returns the round that an order names, if it names one.
func roundOf(o orders.Order) (kit.Ammo, bool) {
	for a := range kit.Ammos {
		if slices.ContainsFunc(ammoNames(a), o.Has) {
			return a, true
		}
	}
	return 0, false
}

// obey takes the shots of one line of a side's fire orders. It returns the units that it speaks for,
// and why any that it names has no shot.
func (g *gunnery) obey(o orders.Order) (briefed []*Unit, err error) {
	if o.Has("default") {
		return nil, nil
	}
	order, targetErr := g.briefOf(o)
	for _, word := range o.Units("") {
		units, reason := g.named(g.side, word)
		if o.Has("none") {
			briefed, err = append(briefed, units...), cmp.Or(err, reason)
			continue
		}
		fired, weight := false, -1
		for _, u := range units {
			why := cmp.Or(present(u), targetErr)
			if why == nil {
				why = g.fireAsOrdered(u, o, order)
			}
			if why == nil {
				briefed, fired = append(briefed, u), true
			} else if u.prominence() > weight {
				reason, weight = why, u.prominence()
			}
		}
		if !fired {
			err = cmp.Or(err, reason)
		}
	}
	return briefed, err
}

// briefOf reads the targets of a line. Where it names several, they are dealt the attacks in turn.
func (g *gunnery) briefOf(o orders.Order) (order brief, err error) {
	words := o.Units("at")
	for _, word := range words {
		targets, missing := g.targets(g.side, word)
		order.targets, err = append(order.targets, targets...), cmp.Or(err, missing)
	}
	order.dealt = len(words) > 1
	order.most, _ = o.Number("shots")
	return order, err
}

// fireAsOrdered has one unit fire as a line says, or reports why it has no shot. Unless the line
// names a round, it uses conventional fire on an AFV only for want of any other.
func (g *gunnery) fireAsOrdered(u *Unit, o orders.Order, order brief) error {
	if err := g.mayFire(u, inFirePhase); err != nil {
		return err
	}
	rounds := those(u.Rounds, func(round *kit.Round) bool { return round.Ammo != kit.IS })
	if a, named := roundOf(o); named && u.Round(a) == nil {
		return engine.Refuse("12.C", "%s has no %s", u, a).Try("Name one of its rounds, or none.")
	} else if named {
		rounds = []*kit.Round{u.Round(a)}
	}
	if g.launched && !g.body(u).Up { // [10.A]
		if rounds = those(rounds, func(round *kit.Round) bool { return round.Ammo != kit.Msl }); rounds == nil {
			return engine.Refuse("10.A", "%s is face down, and did not declare that missile", u).Try("Name another round.")
		}
	}
	for _, desperate := range []bool{false, true} {
		order.may = func(round *kit.Round, target *Unit) bool {
			return slices.Contains(rounds, round) && (desperate || !target.isAFV() || isAntiArmor(round, target))
		}
		if n := g.fire(u, order); n > 0 && n < order.most {
			return engine.Refuse("12.D", "%s has only %s for this", u, orders.Counted(n, "fire")).Try("Give fewer `shots`.")
		} else if n > 0 {
			return nil
		}
	}
	// The round that came nearest to a shot gives the reason.
	var reason error
	worst := unhindered
	for _, round := range rounds {
		if why, _ := g.lineOfFire(u, round, order.targets[0], !g.says("roofs", u, "never")); why > worst {
			reason, worst = g.refuseShot(why, u, round, order.targets[0]), why
		}
	}
	return cmp.Or[error](reason, engine.Refuse("12.A", "%s has no round for %s", u, order.targets[0]).Try("Leave it out."))
}

// vetFire judges a line of fire orders below some others. Until the fire phase has come, only its names can be judged.
func (b *Board) vetFire(v engine.View, side *kit.Side, o orders.Order) error {
	if n, given := o.Number("shots"); given && n == 0 {
		return engine.Refuse("12.D", "This order is for no shots").Try("Write `fire %s none` to hold fire.", o.Units("")[0])
	}
	if o.Nothing() {
		return engine.Refuse("12.D", "A unit without fire orders fires by its standing orders, so I cannot tell what you mean").
			Try("Write `fire UNIT none` to hold a unit's fire, or `fire UNIT default` to leave it to them.")
	}
	if !b.Phase.isFire() {
		return nil
	}
	g := b.gunneryOf(side, v.Standing(), inFirePhase)
	g.resume()
	above, _ := v.Draft(fireVerb)
	for _, line := range above.Lines {
		_, _ = g.obey(line) // it has been judged already
	}
	_, err := g.obey(o)
	return err
}
