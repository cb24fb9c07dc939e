package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// readAttack reads a ground attack [8.2]. It may name an ally's units, for which consent is sought.
func (b *Board) readAttack(o orders.Order, later []orders.Order) (engine.Answer, error) {
	c, steps, err := b.gather(o)
	if err != nil {
		return engine.Answer{}, err
	}
	if _, _, given := parseBid(o); given {
		trial := b.forBidding()
		trial.Combat = c
		bid, err := trial.readBid(b.Acting, o, later)
		if err != nil {
			return engine.Answer{}, err
		}
		steps = append(steps, setBid{bid})
	}
	return engine.Then(append(steps, proposeAttack{Combat: c, Regardless: o.Regardless})...)
}

// gather makes a combat of an order's hex and units. With `regardless`, it leaves out
// the units that events have spoiled, and returns remarks on those.
func (b *Board) gather(o orders.Order) (c Combat, remarks []engine.Step, err error) {
	c.Target = o.Hexes("")[0]
	if err := b.aim(&c); err != nil {
		return c, nil, err
	}
	joiners := idsOf(b.rules.exclusive.Joiners(b, c.Target))
	var spoiled error
	for _, name := range o.Units("with") {
		u, err := b.findFriend(b.Acting, name)
		switch {
		case err != nil:
			err = underCaseOf(o, err)
		case slices.Contains(c.Attackers, u.ID):
			err = engine.Refuse("8.2", "%s is named twice, and its strength counts once", u).Try("Name it once.").ForGood()
		case !slices.Contains(joiners, u.ID):
			err = b.MayAttack(u, c.Target)
		}
		switch {
		case err == nil:
			c.Attackers = append(c.Attackers, u.ID)
		case !o.Regardless:
			return c, nil, err
		default:
			spoiled, remarks = err, append(remarks, remark{Seat: b.Acting, Text: "Left out of the attack: " + err.Error()})
		}
	}
	c.Attackers = append(c.Attackers, lists.Where(joiners, func(id UnitID) bool { return !slices.Contains(c.Attackers, id) })...)
	switch {
	case slices.ContainsFunc(b.units(c.Attackers), func(u *Unit) bool { return u.Seat() == b.Acting }):
		return c, remarks, nil
	case spoiled != nil:
		return c, nil, spoiled
	}
	refusal := engine.Refuse("8.2", "No unit of yours attacks %s", c.Target).ForGood()
	if able := b.Assailants(b.Acting, c.Target); able != nil {
		return c, nil, refusal.Try("Add `with %s`.", roster.List(able))
	}
	return c, nil, refusal.Try("Move a unit next to it, and name that after `with`.")
}

// aim sets a combat's defender, or says why its hex cannot be attacked.
func (b *Board) aim(c *Combat) error {
	defender := b.EnemyAt(c.Target, b.Phasing)
	switch {
	case defender == nil:
		refusal := engine.Refuse("8.0", "There is no enemy unit in %s", c.Target)
		if near := b.Adjacent(c.Target, b.Phasing.Enemy()); near != nil {
			return refusal.Try("%s is next to it, in %s.", near[0], near[0].Hex)
		}
		return refusal.Try("Name the hex that the defender is in.")
	case !defender.Is(WasAttacked):
		c.Defender = defender.ID
		return nil
	}
	refusal := engine.Refuse("8.0", "%s in %s has already been attacked in this phase", defender, c.Target)
	if b.Phase == GroundCombat {
		return refusal.Try("Put all its attackers in one order, or write `phase mobile` above this line for a second attack by mobile units.")
	}
	return refusal.Try("Put all that attacks it in one order.")
}

// MayAttack says why a unit cannot attack a hex in this phase, if it cannot [8.2].
func (b *Board) MayAttack(u *Unit, target hex.Hex) error {
	if err := u.Present(); err != nil {
		return err
	}
	side, touches := u.Hex.Toward(target)
	switch {
	case b.Phase == MobileCombat && !u.Mobile:
		return engine.Refuse("4.1", "%s is a leg unit, and this attack falls in the mobile combat phase", u).Try("Put its attack above the mobile moves.").ForGood()
	case u.Is(HasAttacked):
		return engine.Refuse("8.2", "%s has already attacked in this turn", u).Try("Use it in one attack only.").ForGood()
	case u.Is(Displaced):
		return engine.Refuse("8.3.1", "%s was displaced, and cannot attack in this turn", u).Try("Leave it out.")
	case !touches && b.unseenAlly && u.Seat() != b.Acting && !u.Is(HasMoved):
		return nil // its own orders may bring it up
	case !touches:
		return engine.Refuse("8.2", "%s is in %s, which is not adjacent to %s", u, u.Hex, target).Try("Move it there first, or leave it out.")
	}
	if _, ok := b.groundCost(u.Hex, side); !ok {
		return engine.Refuse("8.2", "%s cannot attack across the hexside between %s and %s, which no unit may cross", u, u.Hex, target).Try("Leave it out.")
	}
	return nil
}

// Assailants returns a seat's units that could attack a hex now.
func (b *Board) Assailants(seat engine.Seat, target hex.Hex) []*Unit {
	side, _ := b.rules.SideOf(seat)
	return lists.Where(b.Adjacent(target, side), func(u *Unit) bool { return u.Seat() == seat && b.MayAttack(u, target) == nil })
}
