package modernbattles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/orders"
)

func adviseOnOdds(v engine.View, o orders.Order) (advice engine.Advice, err error) {
	k, targets := present(v), o.Hexes("")
	if err := k.onMap(targets...); err != nil {
		return nil, err
	}
	_, reader := Seen(v)
	if side := k.attackerOf(reader, o); !k.playing(side) {
		var comes bool
		if k, comes = k.nextTurn(side, 0); !comes {
			return nil, engine.Refuse("4.1", "%s has no turn left in which to attack", k.rules.SideName(side)).Try("Leave the line out.")
		}
	}
	units, moves, err := k.bringUp(o)
	if err != nil {
		return nil, err
	}
	unrolled := k.later || k.Phase == MovementPhase && k.rules.air.RolledAfterMovement
	if k.Phase == MovementPhase {
		k = k.after(append(slices.Clip(moves), beginCombat{})...)
	}
	tables := slices.DeleteFunc([]Table{Mobile, Active}, func(t Table) bool { return k.mayUse(t) != nil || tableOf(o) != "" && t != tableOf(o) })
	spare := min(k.supportLeft(k.Phasing), k.mostSupport(k.Phasing, targets))
	if k.barragesFixed() {
		spare = 0
	}
	k, c, objection, err := k.declare(withUnits(o, units))
	if err != nil {
		return nil, err
	}

	advice.Say("The odds for %s against %s%s.%s", k.rules.SideName(k.Phasing), k.nameTargets(c), k.when(), k.describeApproach(moves))
	advice.Say("%s", k.describeSums(c))
	advice = append(advice, k.describeChances(c, tables)...)
	advice = append(advice, k.describeProtection(c, tables)...)
	if !o.Has("support") && spare > 0 {
		advice.Say("It could have up to %s more, with `support`.", orders.Counted(spare, k.rules.air.Name))
	}
	if unrolled && spare+k.withAllFire(c).FireSupport > 0 {
		advice.Say("Any support that is still to be rolled for is counted at its highest.")
	}
	if objection != nil {
		advice.Say("As an order by itself, this attack would be refused: %s", objection)
	}
	return advice, nil
}

// attackerOf returns the reader's side, unless he asks about a hex that he holds. Then
// it is the enemy whose unit he names, or the next to attack.
func (b *Board) attackerOf(reader Side, o orders.Order) Side {
	h := o.Hexes("")[0]
	if s := b.rules.strongholdAgainst(NoSide, h); !b.Holds(reader, h) && (s == nil || s.Side != reader) {
		return reader
	}
	enemy := b.Phasing
	if enemy == reader {
		enemy = b.nextSide()
	}
	for _, name := range o.Units("with") {
		if u, err := b.findAny(enemy, name); err == nil {
			return u.Side
		}
	}
	return enemy
}

// bringUp returns the units of an attack, and the moves that they need to make it.
func (k outlook) bringUp(o orders.Order) ([]*Unit, []engine.Step, error) {
	m := newMuster(k.Board, o.Hexes(""))
	for _, h := range m.targets {
		if err := m.mayTarget(h); err != nil {
			return nil, nil, err
		}
	}
	named, err := m.findAll(m.Phasing, o.Units("with"))
	if err != nil {
		return nil, nil, err
	}
	for _, u := range named {
		if !m.add(u) {
			return nil, nil, m.refuse(u)
		}
	}
	if named != nil {
		return m.march(k.Board)
	}
	m.addAll()
	units, moves, _ := m.march(k.Board)
	if units == nil && !o.Has("support") {
		return nil, nil, engine.Refuse("7.15", "No unit of %s can get to attack %s%s", k.rules.SideName(k.Phasing), orders.ListHexes(m.targets, "and"), k.when()).
			Try("`reach UNIT` shows what a unit can attack.")
	}
	return units, moves, nil
}

// withUnits turns a query into the order for an attack by some units.
func withUnits(query orders.Order, units []*Unit) orders.Order {
	attack := orders.Order{Verb: "attack"}
	attack.Words = slices.DeleteFunc(slices.Clone(query.Words), func(w orders.Word) bool { return w.Slot == orders.Unit })
	for _, u := range units {
		attack.Words = append(attack.Words, orders.Word{Clause: "with", Slot: orders.Unit, Value: u.Name})
	}
	return attack
}

// declare reads an attack as a turn would. If all that is wrong is that it would leave
// other duties unmet, it returns the combat with that objection.
func (k outlook) declare(attack orders.Order) (_ outlook, c Combat, objection, err error) {
	if !k.Firing {
		opening, err := k.readAttack(attack, nil)
		if err != nil {
			return k, c, nil, err
		}
		k = k.after(opening...)
	}
	steps, err := k.readAttack(attack, nil)
	var refusal *engine.Refusal
	if errors.As(err, &refusal) && slices.Contains([]string{"7.12", "7.21", "8.31"}, refusal.Case) {
		free := k.clone()
		for i := range free.Units {
			free.Units[i].Status &^= mustAttack | mustBeAttacked
		}
		objection = err
		steps, err = free.readAttack(attack, nil)
	}
	if err != nil {
		return k, c, nil, err
	}
	switch last := steps[len(steps)-1].(type) {
	case declareAttack:
		return k, last.Combat, objection, nil
	case remark:
		return k, c, nil, engine.Refuse("", "%s", last.Text)
	}
	return k, c, nil, engine.Refuse("", "The game would be over before this attack")
}

func (b *Board) describeApproach(moves []engine.Step) string {
	var parts []string
	for _, step := range moves {
		move := step.(moveUnit)
		parts = append(parts, fmt.Sprintf("%s to %s", b.Unit(move.Unit), move.end()))
	}
	if parts == nil {
		return ""
	}
	return " They suppose that it moves " + orders.List(parts, "and") + "."
}

// describeSums lists what each side of a combat is made of.
func (b *Board) describeSums(c Combat) string {
	var attack, defense []string
	strength := func(u *Unit, whole, rest int) string {
		if u.Untried {
			return fmt.Sprintf("%s (about %s)", u, tenths(100*whole+rest))
		}
		return fmt.Sprintf("%s (%d)", u, whole)
	}
	for _, u := range b.units(slices.Concat(c.Attackers, c.Guns)) {
		attack = append(attack, strength(u, u.Attack, u.attackRest))
	}
	if c.Support > 0 {
		attack = append(attack, fmt.Sprintf("%s (%d)", orders.Counted(c.Support, b.rules.air.Name), b.supportStrength(b.Phasing, c.Targets, c.Support)))
	}
	for _, u := range b.units(c.Defenders) {
		defense = append(defense, strength(u, u.Defense, u.defenseRest))
	}
	for _, h := range c.Targets {
		if s := b.rules.strongholdAgainst(b.Phasing, h); s != nil {
			defense = append(defense, fmt.Sprintf("%s (%d)", s.Name, s.Strength))
		}
	}
	text := "The attack is " + orders.List(attack, "and") + ". The defense is " + orders.List(defense, "and") + "."
	if b.odds(c).guessed {
		text += " An untried unit counts at the mean of its pool, so the real column may differ."
	}
	return text
}

// describeProtection says what all the FPF in reach would make of a combat [8.4].
func (b *Board) describeProtection(c Combat, tables []Table) (advice engine.Advice) {
	if !b.mayProtect(c) {
		return engine.Advice{"No FPF can be given against it."}
	}
	all := b.withAllFire(c)
	fire := fmt.Sprintf("Final protective fire from %s could add up to %d to the defense", b.nameFire(all.Fire, all.FireSupport), b.odds(all).defense-b.odds(c).defense)
	for _, t := range tables {
		if c.Table, all.Table = t, t; b.odds(all).column != b.odds(c).column {
			return append(engine.Advice{fire + ". With all of it:"}, b.describeChances(all, tables)...)
		}
	}
	return engine.Advice{fire + ", which would not change the column."}
}

// describeChances gives a combat's column and results on each of some tables that it
// can be fought on.
func (b *Board) describeChances(c Combat, tables []Table) (advice engine.Advice) {
	var shown []Table
	for _, c.Table = range tables {
		o := b.odds(c)
		if slices.Contains(shown, o.table) {
			continue
		}
		shown = append(shown, o.table)
		var faces [chart.DieSides]string
		for i := range faces {
			if faces[i] = string(o.result(i + 1)); b.void(c, o.result(i+1)) {
				faces[i] = "no effect"
			}
		}
		advice.Say("%s table: %s. By die: %s. That is %s.", o.table.title(), o, b.outcomes(c), chart.Chances(faces))
	}
	return advice
}
