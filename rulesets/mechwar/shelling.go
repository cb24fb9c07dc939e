package mechwar

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Impact is an impact marker, with all the hexes of its pattern.
type Impact struct {
	Side     int         `json:"side"`
	Hexes    []hex.Hex   `json:"hexes"`
	Caliber  kit.Caliber `json:"caliber"`
	OnTarget bool        `json:"on_target,omitzero"`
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
		f.lookAround()
		lying := len(f.Impacts)
		for _, gun := range f.gunsOf(side) {
			f.serve(gun)
		}
		for _, impact := range f.Impacts[lying:] { // [14.24]
			f.strike(impact)
		}
		f.rally(side)
		f.endPhase()
		f.lookAround()
		f.turnDown()
	}
	f.Phase++
}

// clearMarkers lifts a side's smoke and shellfire, and the enemy's suppression [14.5] [16.2] [8.6].
func (b *Board) clearMarkers(side *kit.Side) {
	if b.Impacts = without(b.Impacts, func(i Impact) bool { return i.Side == side.Index }); len(b.Impacts) == 0 {
		b.Impacts = nil
	}
	if b.Clouds = without(b.Clouds, func(c Cloud) bool { return c.Side == side.Index }); len(b.Clouds) == 0 {
		b.Clouds = nil
	}
	for u := range b.army(side.Enemy) {
		u.Suppressed = false
	}
}

// advance makes the plans that are due a gun's missions. One that repeats a target keeps its fall.
func (g *Gun) advance(turn int) {
	for len(g.Plans) > 0 && g.Plans[0].Turn <= turn {
		missions := slices.Clone(g.Plans[0].Missions)
		for i, m := range missions {
			if at := slices.IndexFunc(g.Missions, func(old Mission) bool { return old.Hex == m.Hex }); at >= 0 {
				missions[i].Fell = g.Missions[at].Fell
			}
		}
		if g.Missions, g.Plans = missions, g.Plans[1:]; len(g.Plans) == 0 {
			g.Plans = nil
		}
	}
}

// serve has a gun fire its missions, and places their markers [14.23].
func (f *field) serve(gun *kit.Artillery) {
	g := &f.Guns[gun.Index]
	if g.advance(f.Turn); g.Missions == nil {
		return
	}
	if refusal := (*engine.Refusal)(nil); errors.As(f.mayShell(gun, g.Missions), &refusal) {
		f.confide(gun.Side, "%s gives up its fire mission: %s [%s].", gun.Name, refusal.Reason, refusal.Case)
		g.cease()
		return
	}
	g.Missions = slices.Clone(g.Missions)
	for i, m := range g.Missions {
		fell := f.scatter(gun, m)
		if g.Missions[i].Fell = hex.None; fell.observed {
			g.Missions[i].Fell = fell.apex
		}
		f.mark(gun, m, fell)
	}
	if g.Shots++; g.Shots == gun.Shots {
		g.cease()
	}
}

func (f *field) mark(gun *kit.Artillery, m Mission, fell fall) {
	load := "fire"
	if m.Smoke {
		load = "smoke"
	}
	f.announce(engine.Attacked, gun.Side, with(fell.hexes, m.Hex), "%s %s %s on %s, %s", orders.Capitalized(gun.Caliber.String()), m.Pattern, load, m.Hex, fell.account)
	switch impact := (Impact{Side: gun.Side.Index, Hexes: fell.hexes, Caliber: gun.Caliber, OnTarget: fell.onTarget}); {
	case m.Smoke:
		for _, h := range fell.hexes {
			f.addCloud(Cloud{Side: gun.Side.Index, Hex: h})
		}
	case gun.Caliber.IsMissile():
		f.strike(impact)
	case fell.hexes != nil:
		f.Impacts = with(f.Impacts, impact)
	}
}

// strike attacks each unit of either side under an impact [14.33] [6.44], and then the ground.
func (f *field) strike(impact Impact) {
	for _, h := range impact.Hexes {
		// Those in view come first, so that where their lines fall says nothing of the rest.
		for _, up := range []bool{true, false} {
			for _, side := range f.Sides {
				for _, u := range f.counters(side, func(u *Unit) bool { return u.Hex == h && u.Up == up && u.isReal() }) {
					f.shell(u, impact)
				}
			}
		}
		f.crater(h, impact)
	}
}

// shellEntering attacks a unit that has moved into an impact hex [14.5].
func (f *field) shellEntering(u *Unit) {
	h := u.Hex
	for _, impact := range f.Impacts {
		switch {
		case u.Hex != h || !slices.Contains(impact.Hexes, h):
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
	side, open := u.side(), u.Up
	dice := f.rollFor(side, open, 2)
	result := f.shellResult(impact, dice)
	text := fmt.Sprintf("Shells on %s in %s, dice %d: %s,", u, u.Hex, dice, resultWord(result))
	var h harm
	if u.OnFoot() {
		modifier := f.ground(u.Hex).OnShelled
		if f.prone(u) {
			modifier += f.Modifiers[kit.InfantryDefilade] // [15.31]
		}
		die := f.rollFor(side, open, 1)
		h, text = resolve(f.Charts, result, die+modifier, onFoot, false), text+fmt.Sprintf(" die %d%s:", die, signed(modifier))
	} else {
		h = onVehicle(result, u.armorUnder(impact.Caliber))
	}
	text += " " + h.words(u)
	armed := !u.OnFoot() && !u.Disarmed && slices.ContainsFunc(u.Weapons, func(w kit.Weapon) bool { return w.Arm == kit.Missile })
	if armed && result >= 2 && h.lost < u.Strength { // [14.34]
		u.Disarmed, text = true, text+", missiles wrecked"
	}
	if open {
		f.announce(engine.Fought, f.Sides[impact.Side], []hex.Hex{u.Hex}, "%s", text)
	} else {
		f.confide(side, "%s", text)
	}
	f.suffer(u, h, open)
}

// armorUnder returns a vehicle's armor against shells [9.4].
func (u *Unit) armorUnder(caliber kit.Caliber) kit.Armor {
	switch {
	case u.OpenTop:
		return kit.Light
	case caliber == kit.Frog || caliber == kit.Scud:
		return min(kit.Light, max(kit.Hard, u.Armor)+1)
	}
	return u.Armor
}
