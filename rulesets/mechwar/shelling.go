package mechwar

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Impact is an impact marker, with all the hexes of its pattern.
type Impact struct {
	Side     int         `json:"side"`
	Hexes    []hex.Hex   `json:"hexes"`
	Caliber  kit.Caliber `json:"caliber"`
	OnTarget bool        `json:"on_target,omitzero"`
	// bombs says that it is an aircraft's, which leaves no marker, and jammed that their guidance is [26.55].
	bombs, jammed bool
}

func (b *Board) shelled(h hex.Hex) bool {
	return slices.ContainsFunc(b.Impacts, func(i Impact) bool { return slices.Contains(i.Hexes, h) })
}

// fallOfShot is the mover's indirect fire phase, once he has plotted [4.1].
type fallOfShot struct{}

func (fallOfShot) StepName() string { return "fall-of-shot" }

func (fallOfShot) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.acting()
	f.clearMarkers(side)
	if !f.rehearsing() {
		f.bombard(side)
		f.flyStrikes(side)
		f.rally(side)
		f.searchForCharges(side)
		f.endPhase()
		f.lookAround()
		f.turnDown()
	}
	f.Phase++
}

// bombard is a side's resolution segment. Smoke is laid once every gun has been observed, so that
// the order of the guns does not matter, and before anyone looks, so that a screen has no gap.
func (f *field) bombard(side *kit.Side) {
	lying := len(f.Impacts)
	var smoke []hex.Hex
	for _, gun := range f.gunsOf(side) {
		smoke = append(smoke, f.serve(gun)...)
	}
	for _, h := range smoke {
		f.addCloud(Cloud{Side: side.Index, Hex: h})
	}
	f.lookAround()
	for _, impact := range f.Impacts[lying:] { // [14.24]
		f.strike(impact)
	}
}

// clearMarkers lifts a side's smoke, starshell and shellfire, and the enemy's suppression [14.5] [16.2] [8.6].
func (b *Board) clearMarkers(side *kit.Side) {
	b.Impacts = lists.Except(b.Impacts, func(i Impact) bool { return i.Side == side.Index })
	b.Clouds = lists.Except(b.Clouds, func(c Cloud) bool { return c.Side == side.Index })
	b.Flares = lists.Except(b.Flares, func(f Flare) bool { return f.Side == side.Index })
	for u := range b.army(side.Enemy) {
		u.Suppressed = false
	}
}

// advance makes the plans that are due a gun's missions. One that repeats a target keeps its fall.
func (g *Gun) advance(turn int) {
	var due fireplot.Plans[Mission]
	due, g.Plans = g.Plans.Split(turn)
	for _, plan := range due {
		missions := slices.Clone(plan.Missions)
		for i, m := range missions {
			if at := slices.IndexFunc(g.Missions, func(old Mission) bool { return old.Hex == m.Hex }); at >= 0 {
				missions[i].Fell = g.Missions[at].Fell
			}
		}
		g.Missions = missions
	}
}

// serve has a gun fire its missions [14.23]. It returns the hexes in which they make smoke.
func (f *field) serve(gun *kit.Artillery) (smoke []hex.Hex) {
	g := &f.Guns[gun.Index]
	if g.advance(f.Turn); g.Missions == nil {
		return nil
	}
	if gun.Rests && g.Fired > 0 && g.Fired == f.Turn-1 {
		f.confide(gun.Side, "%s is reloading, and holds its mission for a turn [208.46].", gun.Name)
		return nil
	}
	if refusal := (*engine.Refusal)(nil); errors.As(f.mayShell(gun, g.Missions), &refusal) {
		f.confide(gun.Side, "%s gives up its fire mission: %s [%s].", gun.Name, refusal.Reason, refusal.Case)
		g.cease()
		return nil
	}
	g.Missions = slices.Clone(g.Missions)
	for i, m := range g.Missions {
		fell := f.scatter(gun, m)
		if g.Missions[i].Fell = hex.None; fell.observed {
			g.Missions[i].Fell = fell.apex
		}
		if f.mark(gun, m, fell); m.Smoke {
			smoke = append(smoke, fell.hexes...)
		}
	}
	if g.Fired = f.Turn; f.depletes(gun.Side, gun.Name, gun.Depletion, f.shells(gun)) {
		g.Used++
	}
	if g.Shots++; g.Shots == gun.Shots {
		f.confide(gun.Side, "%s has fired all that this scenario allows it.", gun.Name)
		g.cease()
	}
	return smoke
}

// mark tells where a mission has fallen. Shells leave a marker, and a missile strikes at once [14.22].
func (f *field) mark(gun *kit.Artillery, m Mission, fell fall) {
	f.announce(engine.Attacked, gun.Side, lists.With(fell.hexes, m.Hex), "%s %s %s on %s: %s", orders.Capitalized(gun.Caliber.String()), m.Pattern, m.load(), m.Hex, fell.account)
	switch impact := (Impact{Side: gun.Side.Index, Hexes: fell.hexes, Caliber: gun.Caliber, OnTarget: fell.onTarget}); {
	case m.Starshell && fell.apex != hex.None:
		f.Flares = lists.With(f.Flares, Flare{gun.Side.Index, fell.apex, flareRadius[gun.Caliber]})
	case m.Smoke || m.Starshell:
	case gun.Caliber.IsMissile():
		f.strike(impact)
	case fell.hexes != nil:
		f.Impacts = lists.With(f.Impacts, impact)
	}
}

// strike attacks each unit of either side under an impact [14.33] [6.44], and then the ground.
func (f *field) strike(impact Impact) {
	for _, h := range impact.Hexes {
		f.shellHex(h, impact)
		f.crater(h, impact)
		f.shellWires(h, impact)
	}
}

func (f *field) shellHex(h hex.Hex, impact Impact) {
	for _, u := range f.underFire(h) {
		if u.isReal() {
			f.shell(u, impact)
		} else {
			f.feignShelling(u, impact)
		}
	}
}

// underFire lists the counters that a fall of shot finds in a hex. Those in view come first, so that
// where their lines fall says nothing of the rest. Only a headquarters that has just replaced
// one killed by this fire is Halted, and it comes too late to be hit.
func (b *Board) underFire(h hex.Hex) (units []*Unit) {
	for _, up := range []bool{true, false} {
		for _, side := range b.Sides {
			units = append(units, b.counters(side, func(u *Unit) bool { return u.Hex == h && u.Up == up && !u.Halted })...)
		}
	}
	return units
}

// feignShelling has a dummy that is told to pose as infantry go to ground when infantry would
// [8.62]. Otherwise a face-down counter that did so would be known to be real.
func (f *field) feignShelling(u *Unit, impact Impact) {
	if !u.onMap() || u.Defilade || isFort(f.ground(u.Hex)) || !f.orders(u.side()).says("pose", u, "infantry") {
		return
	}
	result := f.shellResult(impact, f.rollFor(u.side(), false, 2))
	if resolve(f.Charts, result, f.rollFor(u.side(), false, 1)+f.shelledModifier(u, impact), onFoot, false).suppressed {
		f.goToGround(u)
		f.confide(u.side(), "%s goes to ground under the shells in %s, as infantry would.", u, u.Hex)
	}
}

// shelledModifier totals the starred lines of 12.3 for infantry [14.33] [15.31].
func (b *Board) shelledModifier(u *Unit, impact Impact) int {
	sum := b.ground(u.Hex).OnShelled
	if b.prone(u) {
		sum += b.Modifiers[kit.InfantryDefilade]
	}
	if impact.jammed {
		sum-- // [26.55]
	}
	return sum
}

// shellEntering attacks a unit that has moved into an impact hex [14.5].
func (f *field) shellEntering(u *Unit) {
	h, lost := u.Hex, u.Lost
	for _, impact := range f.Impacts {
		switch replaced := u.IsHQ() && u.Lost > lost; {
		case u.Hex != h || replaced || u.Low || !slices.Contains(impact.Hexes, h):
		case f.rehearsing():
			f.confide(u.side(), "%s would be shelled in %s [14.5].", u, h)
		case u.isReal():
			f.shell(u, impact)
		}
	}
}

// shellResult reads 14.31 or 14.32. A missile that is on target counts as the heaviest shell.
func (b *Board) shellResult(impact Impact, dice int) int {
	if impact.OnTarget {
		return b.OnTarget.At(dice, int(min(impact.Caliber, kit.SuperHeavy)))
	}
	return b.OffTarget.At(dice, int(min(impact.Caliber, kit.Frog)))
}

// shell attacks one unit. The dice for a face-down one are its owner's secret, or they would show it to be real.
func (f *field) shell(u *Unit, impact Impact) {
	switch {
	case u.Low || u.Flies() && impact.bombs || f.sheltered(u): // [20.57] [20.2] [29.1]
		return
	case u.Flies():
		f.shellHelicopter(u, impact)
		return
	}
	side, open := u.side(), u.Up
	dice := f.rollFor(side, open, 2)
	result := f.shellResult(impact, dice)
	what := "Shells"
	if impact.bombs {
		what = "Bombs"
	}
	text := fmt.Sprintf("%s on %s in %s, dice %d: %s,", what, u, u.Hex, dice, resultWord(result))
	var h harm
	if u.OnFoot() {
		die, modifier := f.rollFor(side, open, 1), f.shelledModifier(u, impact)
		h, text = resolve(f.Charts, result, die+modifier, onFoot, false), text+fmt.Sprintf(" die %d%s:", die, signed(modifier))
	} else {
		if impact.jammed { // a vehicle has no loss die, so the result itself is lessened [26.55] [12.12]
			result, text = max(0, result-1), text+" jamming -1,"
		}
		h = onVehicle(result, u.armorUnder(impact.Caliber))
	}
	text += " " + h.words(u)
	armed := !u.OnFoot() && !u.Disarmed && slices.ContainsFunc(u.Weapons, func(w kit.Weapon) bool { return w.Arm == kit.Missile })
	if armed && result >= 2 && h.lost < u.Strength { // [14.34]
		u.Disarmed, text = true, text+", missiles wrecked"
	}
	if u.Snorkel && result != 0 && h.lost < u.Strength { // [24.53]
		u.Snorkel, text = false, text+", snorkels wrecked"
	}
	f.tellShelling(u, impact, text)
	f.suffer(u, h, open)
}

// tellShelling tells everyone what has fallen on a face-up unit, and otherwise its owner.
func (f *field) tellShelling(u *Unit, impact Impact, text string) {
	if u.Up {
		f.announce(engine.Fought, f.Sides[impact.Side], []hex.Hex{u.Hex}, "%s", text)
	} else {
		f.confide(u.side(), "%s", text)
	}
}

// armorUnder returns a vehicle's armor against shells [9.4].
func (u *Unit) armorUnder(caliber kit.Caliber) kit.Armor {
	switch {
	case u.OpenTop:
		return kit.Light
	case caliber == kit.Frog || caliber == kit.Scud:
		return min(kit.Light, u.Armor+1)
	}
	return u.Armor
}
