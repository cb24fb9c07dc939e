package mechwar

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/sight"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var queryVerbs = []orders.Verb{
	sight.Verb(", and how near a unit there must be to be spotted. It goes by the ground, the smoke, the weather and starshell alone.", "sight 2914", "sight 2914 3320"),
	{
		Forms: []string{"odds UNIT [with UNIT]"}, Role: orders.Query,
		Help:     "Works out the shots that your units have at a face-up enemy, with their modifiers and chances, whatever their commands are.",
		Examples: []string{"odds 5B1", "odds 2914 with 1A"},
	},
	{
		Forms: []string{"reach UNIT"}, Role: orders.Query,
		Help:     "Lists every hex that one of your platoons, or a face-up enemy, could reach under Bound: with what it has left in its own phase, and otherwise with a whole move.",
		Examples: []string{"reach 1A2"},
	},
}

// Advise implements engine.Adviser.
func (r *rules) Advise(v engine.View, o orders.Order) (engine.Advice, error) {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if err := roster.VetWords("3.11", b.Map.Grid, o, nil); err != nil {
		return nil, err
	}
	switch hexes := o.Hexes(""); {
	case o.Verb == "sight" && len(hexes) == 1:
		return b.adviseOnView(hexes[0]), nil
	case o.Verb == "sight":
		return b.adviseOnLine(hexes[0], hexes[1]), nil
	case side == nil:
		return nil, engine.Refuse("", "Only a player can ask that").Try("You can ask for `sight`.")
	case o.Verb == "route":
		return b.adviseOnRoute(v, side, o)
	case o.Verb == "odds":
		return ahead(v).adviseOnOdds(side, o)
	}
	return ahead(v).adviseOnReach(side, o.Units("")[0])
}

// lookout is infantry in a hex, whose sight nothing but the hex limits.
func lookout(h hex.Hex) *Unit {
	return &Unit{Counter: &kit.Counter{Type: &kit.Type{Class: kit.Infantry}}, Hex: h}
}

func (b *Board) place(h hex.Hex) string {
	return fmt.Sprintf("%s (%s, height %d)", h, strings.ReplaceAll(string(b.ground(h).Kind), "-", " "), b.height(h))
}

func (b *Board) adviseOnView(from hex.Hex) engine.Advice {
	eye := lookout(from)
	return sight.Survey(b.Map.Grid, from, b.place(from), func(h hex.Hex) bool { return b.sees(eye, h) })
}

func (b *Board) adviseOnLine(from, to hex.Hex) (a engine.Advice) {
	distance := from.Distance(to)
	line := fmt.Sprintf("The line from %s to %s, %s,", b.place(from), b.place(to), orders.Counted(distance, "hex"))
	switch obstacle := b.obstacle(from, to, true); {
	case distance > b.visibility(from, to):
		a.Say("%s is longer than the %d that anyone can see [7.16].", line, b.visibility(from, to))
	case obstacle != hex.None && obstacle != b.obstacle(from, to, false):
		a.Say("%s is blocked by smoke in %s [16.1].", line, obstacle)
	case obstacle != hex.None:
		a.Say("%s is blocked by %s [7.34].", line, b.place(obstacle))
	case distance > 1 && b.dazzled(from):
		a.Say("%s starts in the glare of a searchlight, from which only the next hex can be seen [23.26].", line)
	case !b.sees(lookout(from), to):
		a.Say("%s starts in smoke, from which only the next hex can be seen [16.11].", line)
	default:
		a.Say("%s is clear.", line)
		within := func(vehicle, moving int, cover kit.Cover) string {
			p := profile{Unit: lookout(to), vehicle: vehicle, astir: moving, lighting: lighting{flare: b.flareOver(to)}}
			if hexes := b.rangeInGloom(lookout(from), p, cover); hexes < kit.Unlimited {
				return fmt.Sprint("within ", max(0, hexes))
			}
			return "at any range"
		}
		mounted, onFoot := b.coverFor(1, to), b.cover(to)
		a.Say("A vehicle there is spotted %s, or %s if it moves; infantry %s, or %s; a unit still in defilade %s [7.17]. One that fires is seen by all.",
			within(1, 0, mounted), within(1, 1, mounted), within(0, 0, onFoot), within(0, 1, onFoot), within(1, 0, kit.InDefilade))
	}
	return a
}

func (b *Board) adviseOnOdds(side *kit.Side, o orders.Order) (a engine.Advice, err error) {
	targets, err := b.targets(side, o.Units("")[0])
	if err != nil {
		return nil, err
	}
	named := o.Units("with")
	for _, word := range named {
		if _, err := b.named(side, word); err != nil {
			return nil, err
		}
	}
	for _, target := range targets {
		a = append(a, b.oddsAgainst(target, named)...)
	}
	return a, nil
}

// oddsAgainst lists the shots at a unit: of all its enemies, or of some that are named.
func (b *Board) oddsAgainst(target *Unit, named []string) (a engine.Advice) {
	a.Say("Shots at %s in %s:", b.describe(target), target.Hex)
	for u := range b.army(target.side().Enemy) {
		if u.isDummy() || !u.inGame() || named != nil && !b.among(named, u) {
			continue
		}
		err := b.mayEngage(u, target)
		if err == nil {
			err = b.sayShots(&a, u, target)
		}
		if err != nil && named != nil {
			a.Say("%s", err)
		}
	}
	if len(a) == 1 {
		a.Say("None of your units has one.")
	}
	return a
}

// sayShots adds a line for each weapon that a unit could use, or says why it has none.
func (b *Board) sayShots(a *engine.Advice, u, target *Unit) (reason error) {
	lines := len(*a)
	for i := range u.Weapons {
		s, err := b.tryWeapon(u, i, target)
		if err != nil {
			if reason == nil || u.Weapons[i].IsAirDefense() == target.Flies() {
				reason = err
			}
			continue
		}
		terms := []string{"range " + b.rangeWords(s), "strength " + s.String()}
		if m := (modifiers{told: &terms}); target.Flies() {
			m.add("die", s.salvo.modifier)
		} else {
			b.modify(&m, u, s.system(), b.body(u).Hex, s.target)
		}
		line := fmt.Sprintf("%s %s, %s: %s", u, s.system().Arm, strings.Join(terms, ", "), s.prospect())
		if !b.mayFire(u) {
			line += ", if it were on overwatch"
		}
		a.Say("%s.", line)
	}
	if len(*a) > lines {
		return nil
	}
	return reason
}

func (b *Board) adviseOnReach(side *kit.Side, word string) (a engine.Advice, err error) {
	units, err := b.named(side, word)
	if enemies, unseen := b.targets(side, word); unseen == nil {
		units, err = enemies[:1], nil
	}
	if err != nil {
		return nil, err
	}
	for _, named := range units {
		if u := *b.body(named); len(units) == 1 || named.Rides == 0 && u.inGame() {
			if u.side() != b.acting() {
				u.Activity = Activity{}
			}
			b.sayReach(&a, &u)
		}
	}
	return a, nil
}

func (b *Board) sayReach(a *engine.Advice, u *Unit) {
	if err := present(u); err != nil {
		a.Say("%s", err)
		return
	}
	switch {
	case b.engaged(u):
		a.Say("%s is in close assault, and can leave only by withdrawing from it [13.26].", u)
		return
	case u.Flies():
		a.Say("%s is a helicopter, and can reach any hex [20.5].", u)
		return
	case u.Halted:
		a.Say("%s has been halted, and its move is over.", u)
		return
	case u.OnFoot() && u.Suppressed:
		a.Say("%s is suppressed, and while it is can move only with `push`, at the cost of a step [8.62].", u)
	}
	if u.waiting() && u.Force.InColumn {
		u.Column = true
	}
	byCost := map[int][]hex.Hex{}
	for _, c := range b.waysOf(u).choices(charge, false) {
		byCost[c.cost] = append(byCost[c.cost], c.hex)
	}
	left := b.allowance(u, charge) - u.Spent
	if len(byCost) == 0 {
		a.Say("%s has %d MP, and can reach no other hex.", u, max(0, left))
		return
	}
	a.Say("%s has %d MP, and can reach:", u, left)
	for cost := range left + 1 {
		pace := ""
		if u.OnFoot() && u.Spent+cost > int(walk) {
			pace = " (" + paceWord(u.Spent+cost) + ")"
		}
		if byCost[cost] != nil {
			a.Say("For %d MP%s: %s", cost, pace, hex.Runs(byCost[cost]))
		}
	}
}
