package modernbattles

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// readAttack reads an attack. Before the first of a phase it returns instead the
// steps that open fire, after which the order is read again.
func (b *Board) readAttack(o orders.Order, later []orders.Order) ([]engine.Step, error) {
	var c Combat
	var steps []engine.Step
	if c.Table = tableOf(o); c.Table != "" {
		if err := b.mayUse(c.Table); err != nil {
			return nil, err
		}
	}
	if !b.Firing {
		if c.Table != "" && !b.rules.exclusive.TableForEachAttack() {
			steps = append(steps, chooseTable{Table: c.Table})
		}
		if b.rules.folio.BarragesFixedBy != "" {
			steps = append(steps, announceBarrages{Barrages: b.barragesIn(lists.With([]orders.Order{o}, later...))})
		}
		return append(steps, openFire{}), nil
	}
	// With `regardless`, whatever events have spoiled is left out.
	excuse := func(err error) error {
		if err == nil || !o.Regardless {
			return err
		}
		steps = append(steps, remark{Side: b.Phasing, Text: "Left out of the attack: " + err.Error()})
		return nil
	}
	var err error
	for _, h := range o.Hexes("") {
		if err = b.mayTarget(h); err == nil && !slices.Contains(c.Targets, h) {
			c.Targets = append(c.Targets, h)
		} else if excuse(err) != nil {
			return nil, err
		}
	}
	if c.Targets == nil {
		return nil, err
	}
	for _, name := range o.Units("with") {
		u, err := b.Find(b.Phasing, name)
		if err == nil {
			err = b.enlist(&c, u)
		}
		if err := excuse(err); err != nil {
			return nil, err
		}
	}
	if o.Regardless {
		for _, u := range b.stranded(c) {
			if b.enlist(&c, u) == nil {
				steps = append(steps, remark{Side: b.Phasing, Text: fmt.Sprintf("Added to the attack: %s, which must attack and has no other target", u)})
			}
		}
	}
	if err := excuse(b.addSupport(&c, o, later)); err != nil {
		return nil, err
	}
	b.complete(&c)
	if o.Has("up") && o.Units("with") == nil && c.Guns == nil && c.Support == 0 {
		text := fmt.Sprintf("No %s is left for the attack on %s", b.rules.air.Name, orders.ListHexes(c.Targets, "and"))
		return append(steps, remark{Side: b.Phasing, Text: text}), nil
	}
	if err := b.vetCombat(c); err != nil {
		return nil, err
	}
	// With `regardless`, an attack that has lost its right to the table goes ahead on the other.
	if bar := b.rules.exclusive.MobileOnly(b, c); bar != nil && c.Table == Active && !o.Regardless {
		return nil, engine.Refuse(bar.Case, "This attack cannot use the Active table: %s", bar.Reason).Try("Write `table mobile`.")
	}
	return append(steps, declareAttack{Combat: c}), nil
}

// defenders returns the units in a hex that can still be attacked [7.14]. They
// all defend together.
func (b *Board) defenders(h hex.Hex) []*Unit {
	var units []*Unit
	for u := range b.In(h) {
		if u.Side != b.Phasing && !u.Is(wasAttacked) {
			units = append(units, u)
		}
	}
	return units
}

// attackable reports whether a hex holds anything that can still be attacked.
func (b *Board) attackable(h hex.Hex) bool {
	if slices.Contains(b.Assailed, h) {
		return false
	}
	for u := range b.In(h) {
		if u.Side != b.Phasing && !u.Is(wasAttacked) {
			return true
		}
	}
	return b.rules.strongholdAgainst(b.Phasing, h) != nil
}

// mayTarget says why a hex cannot be attacked, if it cannot.
func (b *Board) mayTarget(h hex.Hex) error {
	switch {
	case b.attackable(h):
		return nil
	case b.Hostile(h, b.Phasing):
		return engine.Refuse("7.14", "What stands in %s has already been attacked in this phase", h).
			Try("Put everything that attacks a hex in one order.")
	}
	var near []hex.Hex
	for _, other := range b.rules.Neighbors(h) {
		if b.attackable(other) {
			near = append(near, other)
		}
	}
	refusal := engine.Refuse("7.0", "There is no enemy unit in %s", h)
	if near == nil {
		return refusal.Try("Name the hex that the defender is in.")
	}
	return refusal.Try("There is one in %s.", orders.ListHexes(near, "and"))
}

// mayFight says why a unit can take no further part in this phase, if so.
func (b *Board) mayFight(u *Unit) error {
	switch {
	case u.Hex == hex.None:
		return u.Present()
	case u.Is(hasAttacked):
		return engine.Refuse("7.14", "%s has already attacked in this phase", u).Try("Use it in one attack only.")
	case u.Type == Artillery && u.Is(displaced):
		return engine.Refuse("7.82", "%s was displaced, and cannot fire in this phase", u).Try("Leave it out.")
	}
	return nil
}

// enlist adds a unit to an attack, from an adjacent hex or by barrage.
func (b *Board) enlist(c *Combat, u *Unit) error {
	if err := b.mayFight(u); err != nil {
		return err
	}
	if slices.Contains(c.Attackers, u.ID) || slices.Contains(c.Guns, u.ID) {
		return engine.Refuse("7.3", "%s is named twice, and its strength counts once", u).Try("Name it once.")
	}
	if aim := b.aimOf(u); u.Type == Artillery && (aim != hex.None || !b.adjoinsAny(u, c.Targets)) {
		err := b.mayBarrage(u, c.Targets)
		if err == nil && aim == hex.None && b.barragesFixed() {
			err = b.refuseLateBarrage(u.Name)
		}
		if err == nil {
			c.Guns = append(c.Guns, u.ID)
		}
		return err
	}
	for _, h := range c.Targets {
		if err := b.mayAssault(u, h, len(c.Targets) > 1); err != nil {
			return err
		}
	}
	c.Attackers = append(c.Attackers, u.ID)
	return nil
}

func (b *Board) adjoinsAny(u *Unit, targets []hex.Hex) bool {
	return slices.ContainsFunc(targets, func(h hex.Hex) bool { return b.adjoins(u.Hex, h) })
}

// assaultBar returns what keeps a unit from attacking a hex that it touches.
func (b *Board) assaultBar(u *Unit, h hex.Hex) *Bar {
	if bar := b.rules.exclusive.BarsArtillery(h); bar != nil && u.Type == Artillery {
		return bar
	}
	return b.rules.exclusive.BarsAttack(b, u, b.Crossing(u.Hex, h))
}

// mayAssault says why a unit cannot attack a hex from where it stands, if it cannot.
func (b *Board) mayAssault(u *Unit, h hex.Hex, oneOfSeveral bool) error {
	var refusal *engine.Refusal
	switch {
	case u.Hex.Touches(h):
		bar := b.assaultBar(u, h)
		if bar == nil {
			return nil
		}
		refusal = engine.Refuse(bar.Case, "%s cannot attack %s from %s: %s", u, h, u.Hex, bar.Reason)
	case u.Type == Artillery:
		refusal = engine.Refuse("8.32", "%s attacks from an adjacent hex, so it cannot also attack %s", u, h)
	case oneOfSeveral:
		refusal = engine.Refuse("7.23", "Every attacker must be adjacent to every hex attacked, and %s in %s is not adjacent to %s", u, u.Hex, h)
	default:
		refusal = engine.Refuse("7.15", "%s is in %s, which is not adjacent to %s", u, u.Hex, h)
	}
	if targets := b.targetsOf(u); targets != nil {
		return refusal.Try("It can attack %s.", orders.ListHexes(targets, "or")).ForGood()
	}
	return refusal.Try("Leave it out.").ForGood()
}

// addSupport sets the support that an order asks for, which includes any that is
// announced. An amount `up to` a limit gives way to the later orders.
func (b *Board) addSupport(c *Combat, o orders.Order, later []orders.Order) error {
	asked, _ := o.Number("support")
	_, permitted := b.announcedSupport(c.Targets)
	available := permitted
	if !b.barragesFixed() {
		left := b.supportLeft(b.Phasing)
		if o.Has("up") {
			left = max(0, left-b.supportReserved(c.Targets, later))
		}
		available += left
	}
	c.Support = min(asked, available, b.mostSupport(b.Phasing, c.Targets))
	if o.Has("up") || c.Support == asked {
		return nil
	}
	if err := b.mayStrike(c.Targets, asked, permitted); err != nil {
		return err
	}
	return b.refuseLateBarrage("This support")
}

// complete adds the defenders, and the barrages announced on the targets. These
// always join in, since nobody may weaken his own attack [7.52].
func (b *Board) complete(c *Combat) {
	c.Defenders = nil
	for _, h := range c.Targets {
		c.Defenders = append(c.Defenders, idsOf(b.defenders(h))...)
	}
	for _, br := range b.Barrages {
		if br.Optional || !slices.Contains(c.Targets, br.Hex) {
			continue
		}
		for _, gun := range b.units(br.Guns) {
			if !slices.Contains(c.Guns, gun.ID) && b.mayFight(gun) == nil {
				c.Guns = lists.With(c.Guns, gun.ID)
			}
		}
	}
	announced, _ := b.announcedSupport(c.Targets)
	c.Support = max(c.Support, announced)
}

// vetCombat checks what can be said only of a whole attack.
func (b *Board) vetCombat(c Combat) error {
	if c.Attackers == nil && c.Guns == nil && c.Support == 0 {
		refusal := engine.Refuse("7.0", "Nothing attacks %s", orders.ListHexes(c.Targets, "and"))
		if near := b.assailants(c.Targets[0]); near != nil {
			return refusal.Try("Add `with %s`.", roster.List(near))
		}
		return refusal.Try("Name the attackers after `with`.")
	}
	if c.Attackers == nil && len(c.Targets) > 1 {
		return engine.Refuse("8.13", "A barrage alone strikes one hex only").Try("Give each hex an attack of its own.").ForGood()
	}
	for _, h := range c.Targets {
		bar := b.rules.exclusive.BarsArtillery(h)
		if bar == nil || c.Guns == nil {
			bar = b.rules.exclusive.BarsAir(h)
			if bar == nil || c.Support == 0 {
				continue
			}
		}
		return engine.Refuse(bar.Case, "This attack would bring a barrage down on %s: %s", h, bar.Reason).Try("Attack that hex separately.")
	}
	// Fire that was announced on one hex may be barred by another of the same attack.
	for _, gun := range b.units(c.Guns) {
		if bar := b.rules.exclusive.BarsFire(b, b.Phasing, gun, c.Targets); bar != nil {
			return engine.Refuse(bar.Case, "This attack would bring in the barrage by %s: %s", gun, bar.Reason).Try("Attack its hex separately.")
		}
	}
	if err := b.rules.exclusive.VetAttack(b, c); err != nil {
		return err
	}
	return b.leavesObligationsPossible(c)
}
