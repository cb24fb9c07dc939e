package mechwar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// stateFire is a shot that the mover has ordered for the final fire [8.17].
type stateFire struct {
	Unit   kit.UnitID `json:"unit"`
	Weapon int        `json:"weapon"`
	Target kit.UnitID `json:"target"`
}

func (stateFire) StepName() string { return "state-fire" }

func (s stateFire) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Stated = lists.With(u.Stated, s)
	u.take(watching)
}

func (s stateFire) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	if u, target := f.unit(s.Unit), f.unit(s.Target); p.Trial() {
		shot, _ := f.estimate(u, s.Weapon, target)
		f.confide(u.side(), "%s will use its %s on %s in the final fire: %s.", u, shot.system().Arm, target, shot.prospect())
	}
}

// promised has a bit for each weapon that is kept for a stated shot.
func (u *Unit) promised() (weapons uint8) {
	for _, s := range u.Stated {
		weapons |= 1 << s.Weapon
	}
	return weapons
}

// estimate works out a shot at a face-up enemy from what anyone can see of that.
func (b *Board) estimate(u *Unit, weapon int, target *Unit) (shot, bool) {
	seeming := quarryIn(target, b.counters(target.side(), (*Unit).isUp), target.seemsMoving())
	seeming.guessed = true
	return b.weigh(u, weapon, seeming, seeming, b.body(u).Hex.Distance(target.Hex))
}

// maySight reports whether a unit may have a face-up enemy in its sights, as far as its owner can tell.
func (b *Board) maySight(u, target *Unit) bool {
	return b.hasInSight(b.body(u), b.profileOf(target, target.OnFoot(), target.Moved))
}

func (r *reading) readFire() error {
	targets, err := r.targets(r.side, r.order.Units("at")[0])
	if err != nil {
		return r.excuse(err)
	}
	can := func(u *Unit) error {
		_, err := r.shotAmong(u, targets)
		return err
	}
	units, err := r.able(r.order.Units(""), can)
	if err != nil {
		return err
	}
	units = r.spareOne(units, watching, func(u *Unit) int {
		s, _ := r.shotAmong(u, targets)
		return s.worth()
	})
	return r.inTurn(units, can, func(u *Unit) deed {
		s, _ := r.shotAmong(u, targets)
		return stateFire{Unit: u.ID, Weapon: s.weapon, Target: s.target.ID}
	})
}

// shotAmong returns a unit's best shot at any of some enemies, or why it has none at the first.
func (r *reading) shotAmong(u *Unit, targets []*Unit) (best shot, reason error) {
	for _, target := range targets {
		if s, err := r.shotAt(u, target); err != nil {
			reason = cmp.Or(reason, err)
		} else if s.betterThan(&best) {
			best = s
		}
	}
	if best.firer != nil {
		return best, nil
	}
	return best, reason
}

// mayEngage reports why a unit cannot fire on a face-up enemy with any weapon.
func (b *Board) mayEngage(u, target *Unit) error {
	switch body := b.body(u); {
	case u.Weapons == nil:
		return engine.Refuse("8.0", "%s has no weapon for direct fire", u).Try("Leave it out.")
	case !body.onMap():
		return b.inHex(body)
	case b.engaged(u):
		return mishap{engine.Refuse("13.24", "%s is in close assault, and fires only in that", u).Try("Leave it out: it fights there unbidden.")}
	case b.engaged(target):
		return mishap{engine.Refuse("13.25", "%s is in close assault, and cannot be fired on from outside", target).Try("Name another target.")}
	case b.sheltered(target):
		return mishap{engine.Refuse("29.1", "%s is part of the infantry in its hex, and cannot be fired on by itself", target).Try("Name the infantry.")}
	case !b.watches(u, target.Hex):
		return mishap{engine.Refuse("27.0", "%s lies in ambush, and fires only into %s and the hexes next to it", u, b.company(u).Ambush).Try("A new `command` ends the ambush.")}
	case b.onRadar(body, target):
	case !b.seesUnit(body, target):
		return mishap{engine.Refuse("8.42", "%s has no line of sight to %s", u, target).Try("`sight %s %s` says why.", body.Hex, target.Hex)}
	case b.unheardOf(body, target):
		return mishap{engine.Refuse("26.57", "%s has not spotted %s, and is in touch with no unit that has", u, target).Try("Fire with one that has, or is within 2 hexes of one.")}
	case !b.maySight(u, target):
		return mishap{engine.Refuse("8.18", "%s is too far from %s to pick it out", u, target).Try("Fire with a unit that has spotted it, or is nearer.")}
	}
	return nil
}

// shotAt returns the shot of the weapon that the order names, or else of a unit's best.
func (r *reading) shotAt(u, target *Unit) (shot, error) {
	if u.Weapons != nil && !r.mayFire(u) {
		if r.command(u) == Bounding {
			return shot{}, engine.Refuse("5.31", "%s has the bounding part of its company's command, and cannot fire", u).Try("Fire with a platoon that stays on overwatch.")
		}
		if r.Uses(kit.OptionShortHalt) && r.mayPause(u) == nil {
			return shot{}, engine.Refuse("8.11", "%s is under Bound, and fires only from a short halt", u).Try("Write `halt %s` first.", u)
		}
		return shot{}, mishap{r.refuseCommand(u, "fire", Overwatch)}
	}
	if err := r.mayEngage(u, target); err != nil {
		return shot{}, err
	}
	named := r.order.Values("with", orders.Keyword)
	var best shot
	var reason error
	for i, w := range u.Weapons {
		if named != nil && !slices.Contains(named, w.Arm.String()) {
			continue
		}
		s, err := r.tryWeapon(u, i, target)
		if err != nil && (reason == nil || w.Arm != kit.Coaxial && w.IsAirDefense() == target.Flies()) {
			reason = err
		} else if err == nil && s.betterThan(&best) {
			best = s
		}
	}
	switch {
	case best.firer != nil:
		return best, nil
	case reason == nil:
		return shot{}, engine.Refuse("8.0", "%s has no %s", u, named[1]).Try("Leave `with` out, and it uses its best weapon.")
	}
	return shot{}, reason
}

// tryWeapon works out a shot with one weapon, or says why there is none.
func (b *Board) tryWeapon(u *Unit, weapon int, target *Unit) (shot, error) {
	w := &u.Weapons[weapon]
	j := cmp.Or(b.jammed(u, w), u.spent(weapon, u.Fired|u.promised()))
	if j == jamFired && u.promised()&(1<<weapon) != 0 {
		j = jamPromised
	}
	if j != nil {
		return shot{}, mishap{engine.Refuse(j.rule, "%s cannot fire its %s, since %s", u, w.Arm, j.what).Try("Leave it out.")}
	}
	s, possible := b.estimate(u, weapon, target)
	rule := map[kit.Arm]string{kit.Rifles: "9.0", kit.MachineGun: "9.0", kit.Coaxial: "9.0", kit.Rocket: "11.4", kit.Missile: "11.0"}[w.Arm]
	switch {
	case possible:
		return s, nil
	case target.Flies() && !w.IsAirDefense():
		return s, engine.Refuse("20.7", "%s cannot fire its %s at a helicopter", u, w.Arm).Try("Use a unit that has air defense. `odds %s` lists who can.", target)
	case w.IsAirDefense() && !target.Flies():
		return s, engine.Refuse("20.7", "The %s of %s is only for air defense", w.Arm, u).Try("Name a helicopter, or leave it out.")
	case w.IsAirDefense() && b.blinds(kit.System(w.Grade), target.Hex):
		return s, mishap{engine.Refuse(jamSeeker.rule, "%s cannot fire its %s at %s, since %s", u, w.Arm, target, jamSeeker.what).Try("Leave it out.")}
	case w.IsAirDefense():
		rule = "20.77"
	case target.OnFoot() && w.Arm == kit.Missile:
		rule = "11.14"
		fallthrough
	case target.OnFoot() && w.Arm == kit.Rocket:
		return s, engine.Refuse(rule, "%s cannot fire its %s at infantry", u, w.Arm).Try("Name a vehicle.")
	case target.OnFoot() && w.IsGun() && !u.OnFoot() && u.side().NoShell:
		return s, engine.Refuse("206.5", "%s has no high explosive in this scenario, and cannot fire its gun at infantry", u).Try("Use its machine gun.")
	case rule == "" && target.OnFoot():
		rule = "10.2"
	case b.overWater(s) > 0:
		rule = "11.11"
	}
	return s, mishap{engine.Refuse(cmp.Or(rule, "10.1"), "%s cannot use its %s on %s at a range of %s", u, w.Arm, target, b.rangeWords(s)).
		Try("`odds %s` lists who can.", target)}
}

// overWater returns the hexes that water adds to a shot's range [11.11].
func (b *Board) overWater(s shot) int {
	if s.system().Arm != kit.Missile {
		return 0
	}
	return b.beyondWater(b.body(s.firer).Hex, s.target.Hex)
}

func (b *Board) rangeWords(s shot) string {
	if more := b.overWater(s); more > 0 {
		return fmt.Sprintf("%d (%d over water)", s.distance, s.distance+more)
	}
	return fmt.Sprint(s.distance)
}

// statedShot returns the first of a side's stated shots that can be made now.
func (f *field) statedShot(side *kit.Side, marks []mark, due func(*Unit, *kit.Weapon) bool) (shot, bool) {
	if side != f.acting() {
		return shot{}, false
	}
	for _, u := range f.shooters(side) {
		for _, stated := range u.Stated {
			w, body := &u.Weapons[stated.Weapon], f.body(u)
			i := slices.IndexFunc(marks, func(m mark) bool { return m.ID == stated.Target })
			if i < 0 {
				u.Stated = lists.Except(u.Stated, func(s stateFire) bool { return s == stated })
				f.confide(side, "%s no longer has %s for a target.", u, f.unit(stated.Target))
				continue
			}
			if !due(u, w) || f.jammed(u, w) != nil || !f.hasInSight(body, marks[i].profile) {
				continue
			}
			if s, possible := f.weigh(u, stated.Weapon, marks[i].quarry, marks[i].seeming, body.Hex.Distance(marks[i].Hex)); possible {
				u.Stated = lists.Except(u.Stated, func(s stateFire) bool { return s == stated })
				return s, true
			}
		}
	}
	return shot{}, false
}

// excuseStated tells the mover of the stated shots that events have prevented.
func (f *field) excuseStated() {
	for u := range f.army(f.acting()) {
		for _, stated := range u.Stated {
			f.confide(u.side(), "%s could not make its shot at %s.", u, f.unit(stated.Target))
		}
		u.Stated = nil
	}
}
