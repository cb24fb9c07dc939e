package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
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

// breadth ranks a word by how much it names: a counter, then a hex, a company, a battalion and a regiment.
func (b *Board) breadth(word string) int {
	name := roster.Bare(word)
	if b.Counter(name) != nil {
		return 0
	}
	if f := b.Formation(name); f != nil {
		return 1 + int(f.Level)
	}
	return 1
}

// excepted reports whether some lines name a unit more narrowly than a word does. It heeds only the narrowest.
func (b *Board) excepted(u *Unit, word string, lines []orders.Order) bool {
	return slices.ContainsFunc(lines, func(o orders.Order) bool {
		return slices.ContainsFunc(o.Units(""), func(other string) bool { return b.breadth(other) < b.breadth(word) && b.answersTo(u, other) })
	})
}

// obey takes the shots of one of some lines of fire orders. It returns the units that the line speaks
// for, and why any that it names has no shot.
func (g *gunnery) obey(o orders.Order, lines []orders.Order) (briefed []*Unit, err error) {
	if o.Has("default") {
		return nil, nil
	}
	order, targetErr := g.briefOf(o)
	for _, word := range o.Units("") {
		units, reason := g.named(g.side, word)
		units = lists.Where(units, func(u *Unit) bool { return !g.excepted(u, word, lines) })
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
			if u.hasFired() {
				briefed = append(briefed, u)
			}
			if why == nil {
				fired = true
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

// roundsFor returns those of a unit's rounds that a line lets it use. White phosphorus must be named.
func roundsFor(u *Unit, o orders.Order) ([]*kit.Round, error) {
	switch a, named := roundOf(o); {
	case len(u.Rounds) == 0:
		return nil, unarmed(u)
	case !named:
		return lists.Where(u.Rounds, func(round *kit.Round) bool { return round.Ammo != kit.IS }), nil
	case u.Round(a) == nil:
		return nil, engine.Refuse("12.C", "%s has no %s", u, a).Try("Name one of its rounds, or none.")
	default:
		return []*kit.Round{u.Round(a)}, nil
	}
}

// fireAsOrdered has one unit fire as a line says, or reports why it has no shot. Unless the line
// names a round, it uses conventional fire on an AFV only for want of any other.
func (g *gunnery) fireAsOrdered(u *Unit, o orders.Order, order brief) error {
	rounds, err := roundsFor(u, o)
	if err := cmp.Or(g.mayFire(u, inFirePhase), err); err != nil {
		return err
	}
	wanted, n := order.most, g.claimMissiles(u, rounds, order)
	for _, desperate := range []bool{false, true} {
		order.may = func(round *kit.Round, target *Unit) bool {
			return slices.Contains(rounds, round) && !g.undeclared(u, round) && (desperate || !target.isAFV() || isAntiArmor(round, target))
		}
		if order.most = max(0, wanted-n); wanted == 0 || n < wanted {
			n += g.fire(u, order)
		}
		if n > 0 && n < wanted {
			return engine.Refuse("12.D", "%s has only %s for this", u, orders.Counted(n, "fire")).Try("Give fewer `shots`.")
		} else if n > 0 {
			return nil
		}
	}
	return g.whyNoShot(u, rounds, order.targets, g.climbs(u))
}

// claimMissiles counts as a line's own the missiles that a unit has already declared by it.
func (g *gunnery) claimMissiles(u *Unit, rounds []*kit.Round, order brief) (n int) {
	g.launched = lists.Where(g.launched, func(s Shot) bool {
		its := s.Firer == u.ID && slices.Contains(rounds, u.Round(kit.Msl)) && (order.most == 0 || n < order.most) &&
			lists.Every(g.units(s.Targets), func(target *Unit) bool { return slices.Contains(order.targets, target) })
		n += raised(its)
		return !its
	})
	return n
}

// whyNoShot gives the reason of the round and the target that came nearest to a shot.
func (b *Board) whyNoShot(u *Unit, rounds []*kit.Round, targets []*Unit, climbs bool) error {
	var reason error = engine.Refuse("12.A", "%s has no round for %s", u, targets[0]).Try("Leave it out.")
	nearest := unhindered
	for _, target := range targets {
		for _, round := range rounds {
			why, _ := b.lineOfFire(u, round, target, climbs)
			if why == unhindered && b.undeclared(u, round) {
				return engine.Refuse("10.A", "%s is face down, and did not declare that missile", u).Try("Name another round.")
			} else if why > nearest {
				reason, nearest = b.refuseShot(why, u, round, target), why
			}
		}
	}
	return reason
}

// vetFire judges a line of fire orders below some others. Until the fire phase has come, only its names and its round can be judged.
func (b *Board) vetFire(v engine.View, side *kit.Side, o orders.Order) error {
	if n, given := o.Number("shots"); given && n == 0 {
		return engine.Refuse("12.D", "This order is for no shots").Try("Write `fire %s none` to hold fire.", o.Units("")[0])
	}
	if o.Nothing() {
		return engine.Refuse("12.D", "A unit without fire orders fires by its standing orders, so I cannot tell what you mean").
			Try("Write `fire UNIT none` to hold a unit's fire, or `fire UNIT default` to leave it to them.")
	}
	if !b.Phase.isFire() {
		return b.vetRounds(side, o)
	}
	g := b.gunneryOf(side, v.Standing(), inFirePhase)
	g.resume()
	above, _ := v.Draft(fireVerb)
	lines := lists.With(above.Lines, o)
	for _, line := range above.Lines {
		_, _ = g.obey(line, lines) // it has been judged already
	}
	_, err := g.obey(o, lines)
	return err
}

// vetRounds refuses a line that names units none of which could ever obey it.
func (b *Board) vetRounds(side *kit.Side, o orders.Order) error {
	for _, word := range o.Units("") {
		units, err := b.named(side, word)
		if err != nil || o.Units("at") == nil {
			continue // who is in a hex may change
		}
		armed := func(u *Unit) bool { _, err = roundsFor(u, o); return err == nil }
		if _, isHex := hex.Parse(word); !isHex && !slices.ContainsFunc(units, armed) {
			return err
		}
	}
	return nil
}
