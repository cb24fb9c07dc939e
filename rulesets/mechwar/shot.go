package mechwar

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// shot is one weapon's attack on one unit [8.15].
type shot struct {
	firer    *Unit
	weapon   int
	target   quarry
	distance int
	attack
	// chance is as the firer can judge it, and rank the target's place among his priorities.
	chance chance
	rank   int
}

func (s *shot) system() *kit.Weapon { return &s.firer.Weapons[s.weapon] }

// betterThan compares two shots of one unit. The other may be none.
func (s *shot) betterThan(other *shot) bool {
	return other.firer == nil || s.rank < other.rank || s.rank == other.rank && s.worth() > other.worth()
}

func (s *shot) worth() int { return s.chance.worth(s.target.Unit) }

// prospect quotes its chance.
func (s *shot) prospect() string {
	if s.target.OnFoot() {
		return fmt.Sprintf("%d%% for a loss or suppression", s.chance.percent())
	}
	return fmt.Sprintf("%d%% for a loss", s.chance.percent())
}

// weigh works out a shot, if it can be made. seeming is the target as the firer knows it.
func (b *Board) weigh(u *Unit, weapon int, target, seeming quarry, distance int) (shot, bool) {
	s := shot{firer: u, weapon: weapon, target: target, distance: distance}
	var possible bool
	if s.attack, possible = b.aim(u, s.system(), target.Unit, distance); possible {
		var m modifiers
		b.modify(&m, u, s.system(), b.body(u).Hex, seeming)
		s.chance = b.chanceOf(s.attack, target.Unit, m.sum)
	}
	return s, possible
}

// commit uses a weapon up, which gives its unit away and binds it to the overwatch [5.31].
func (f *field) commit(s shot) {
	u := s.firer
	u.Fired |= 1 << s.weapon
	if !f.engaged(u) {
		u.take(watching)
	}
	f.spring(u)
	f.signalsOfShot(u, s.target.Unit)
	f.expose(f.body(u))
	f.disclose(u)
}

// fire rolls a shot and applies its result at once [8.16].
func (f *field) fire(s shot) {
	if s.target.Flies() {
		f.fireAloft(s)
		return
	}
	u, target, from := s.firer, s.target, f.body(s.firer).Hex
	table := f.Automatic
	if s.armorPiercing {
		table = f.Hits
	}
	var m modifiers
	f.modify(&m, u, s.system(), from, target)
	dice := f.roll(2)
	result, die := table.At(dice, s.column), f.roll(1) // [12.0]
	h := resolve(f.Charts, result, die+m.sum, target.build(), s.armorPiercing)
	f.announce(engine.Fought, u.side(), []hex.Hex{target.Hex, from}, "%s %s on %s, range %d, str %s, dice %d: %s, die %d%s: %s",
		u, s.system().Arm, target, s.distance, s.attack, dice, resultWord(result), die, signed(m.sum), h.words(target.Unit))
	others := f.overflow(target, func(other *Unit) bool {
		return other.Up && (s.distance <= 1 || f.hasInSight(f.body(u), f.profileOf(other, false, f.moving(other))))
	})
	f.disturb(target.Unit)
	f.inflict(u.side(), target.Unit, h, others)
	f.expend(u, s.system())
}

// inflict applies the result of a side's direct fire to a unit, and what that cannot take to some others [12.13].
func (f *field) inflict(side *kit.Side, u *Unit, h harm, others []*Unit) {
	spare, at := h.cost(u)-u.Strength, u.Hex
	f.suffer(u, h, u.Up)
	for _, next := range others {
		if spare <= 0 {
			return
		}
		more := harm{lost: spare, suppressed: true}
		if text := fmt.Sprintf("The rest falls on %s [12.13]: %s", next, more.words(next)); next.Up {
			f.announce(engine.Detail, side, []hex.Hex{at}, "%s", text)
		} else {
			f.confide(side.Enemy, "%s", text)
		}
		spare -= next.Strength
		f.suffer(next, more, next.Up)
	}
}

// overflow lists the vehicles that must take the losses which a target cannot, dearest first [12.13].
func (b *Board) overflow(target quarry, visible func(*Unit) bool) []*Unit {
	others := lists.Except(target.beside, func(u *Unit) bool {
		alike := u.Armor == target.Armor && u.Profile == target.Profile
		weaker := b.Uses(kit.OptionSpillover) && u.Armor >= target.Armor && u.Profile >= target.Profile
		return u.OnFoot() || !alike && !weaker || !visible(u)
	})
	slices.SortStableFunc(others, func(x, y *Unit) int { return y.Points - x.Points })
	return others
}

func resultWord(result int) string {
	switch result {
	case 0:
		return "-"
	case kit.Suppressed:
		return "S"
	}
	return strconv.Itoa(result)
}

// words tells what it will do to a unit.
func (h harm) words(u *Unit) string {
	switch lost := h.cost(u); {
	case lost >= u.Strength:
		return "destroyed"
	case lost > 0:
		return fmt.Sprintf("%d lost", lost)
	case h.suppressed:
		return "suppressed"
	}
	return "no effect"
}
