package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// missileColumn is S, the column of 10.3 for every air-to-surface missile [20.4].
const missileColumn = 16

// airWeapon is an aircraft's cannon, or its missiles.
type airWeapon struct {
	name             string
	level, depletion int
	// used has the units that it has attacked, and that it has not since had astern.
	used []kit.UnitID
}

// circle frees it for another attack on the units that the aircraft has left behind [20.18].
func (w *airWeapon) circle(b *Board, p bearing) {
	w.used = slices.DeleteFunc(w.used, func(id kit.UnitID) bool { return !b.unit(id).onMap() || p.hasAstern(b.unit(id).Hex) })
}

// dropBombs makes the bombing strike, which needs no acquisition and never scatters [20.2].
func (s *sortie) dropBombs() {
	side, h, smart := s.flight.Side, s.mission.Hex, s.mission.Load == kit.SmartBombs
	impact := Impact{Side: side.Index, Caliber: s.flight.Bombs, OnTarget: true, bombs: true, jammed: smart && s.offTheAir(side)} // [26.55]
	blind, how := s.Weather.Rain || s.fogIn(h) >= kit.MediumFog, ""
	if blind && s.guidesTo(side, h) {
		blind, impact.Caliber, how = false, directedBombs, " by RABFAC"
	}
	// Medium fog hides only the units [203.4].
	spans := smart && len(s.spansAt(h)) > 0 && (!blind || !s.Weather.Rain && s.fogIn(h) < kit.HeavyFog)
	if s.bombs = false; blind && !spans {
		s.play.Tell(engine.Detail, side.Seat, "%s cannot bomb %s in this weather [203.4].", s.flight, h)
		return
	}
	if s.at != h {
		how += " from " + s.at.String()
	}
	s.announce(engine.Detail, side, []hex.Hex{h}, "%s drops %s on %s%s, as a %s.", s.flight, s.mission.Load, h, how, impact.Caliber)
	if !blind {
		if slices.ContainsFunc(s.stack(side.Enemy, h), func(u *Unit) bool { return !u.Up && !u.Lurking }) {
			s.play.Tell(engine.Detail, side.Seat, "You see no result on a face-down counter, unless it is destroyed.")
		}
		s.shellHex(h, impact)
	}
	if spans {
		s.bombSpan(s.spansAt(h)[0], impact)
	}
}

// bombSpan throws the separate dice of a smart bomb against a bridge or a ferry [20.23] [26.55].
func (s *sortie) bombSpan(span Span, impact Impact) {
	const wrecks = 2
	dice := s.roll(2)
	result := s.shellResult(impact, dice)
	text, destroyed := fmt.Sprintf("Bombs on the %s, dice %d: %s", span, dice, resultWord(result)), result >= wrecks
	if destroyed && impact.jammed {
		die := s.roll(1)
		text, destroyed = text+fmt.Sprintf(", jamming die %d", die), die > 1
	}
	if !destroyed {
		text += ", no effect"
	}
	if s.announce(engine.Fought, s.flight.Side, span.Banks[:], "%s", text); destroyed {
		s.wreck(span, s.flight.Side, "destroyed by bombs")
	}
}

// attackable reports whether the aircraft has a weapon for a counter, and may use that on it [20.61] [20.24].
func (s *sortie) attackable(u *Unit) bool {
	if !s.acquired.has(u.ID) && !s.guidesTo(s.flight.Side, u.Hex) || s.engaged(u) || s.known(u) && s.sheltered(u) { // [13.25] [29.1]
		return false
	}
	return s.cannon.level > 0 || s.takesMissile(u)
}

// takesMissile reports whether it has a missile that it could launch at a counter [20.4]. RABFAC directs none.
func (s *sortie) takesMissile(u *Unit) bool {
	return s.missiles.level > 0 && s.acquired.has(u.ID) && !u.OnFoot() && !s.veiled(u.Hex)
}

// launch fires a missile, if there is a vehicle ahead for one [20.4] [20.41].
func (s *sortie) launch() {
	if !s.hunting() || s.missiles.level == 0 {
		return
	}
	u := s.prey(func(u *Unit) bool {
		return s.takesMissile(u) && s.attackable(u) && !slices.Contains(s.missiles.used, u.ID) &&
			s.facesWithin(u.Hex, acquisitionRange) && s.looksDown(u.Hex, s.at, s.altitude)
	})
	if u != nil {
		s.attack(&s.missiles, u, missileColumn)
	}
}

// strafeTarget returns the counter that it would strafe from this hex, or nil [20.3].
func (s *sortie) strafeTarget() *Unit {
	if !s.hunting() || s.cannon.level == 0 {
		return nil
	}
	return s.prey(func(u *Unit) bool {
		return s.linesUpOn(u.Hex) && s.attackable(u) && !slices.Contains(s.cannon.used, u.ID) && s.looksDown(u.Hex, s.at, kit.Low)
	})
}

func (s *sortie) strafe() {
	u := s.strafeTarget()
	if u == nil || s.altitude != kit.Low { // [20.31]
		return
	}
	onVehicles, onInfantry := s.flight.OnVehicles, s.flight.OnInfantry
	if s.veiled(u.Hex) {
		onVehicles, onInfantry = directedOnVehicles, directedOnInfantry
	}
	if !s.acquired.has(u.ID) {
		u = s.pickLike(u)
		if s.acquire(u, "by RABFAC"); !u.onMap() || s.sheltered(u) {
			return
		}
	}
	if u.OnFoot() {
		s.attack(&s.cannon, u, onInfantry)
	} else {
		s.attack(&s.cannon, u, onVehicles)
	}
}

// attack is direct fire on a column of 10.3, or against infantry of 9.3. What it costs a face-down
// unit is its owner's secret, as under shellfire.
func (s *sortie) attack(w *airWeapon, u *Unit, column int) {
	side, at, open := s.flight.Side, u.Hex, u.Up
	table, heading := s.Automatic, fmt.Sprint(column)
	if !u.OnFoot() {
		table, heading = s.Hits, string(kit.ColumnLetters[column])
	}
	target := quarryIn(u, s.stack(u.side(), at), false)
	dice, modifier := s.roll(2), s.modifierOn(target)
	result, die := table.At(dice, column), s.rollFor(u.side(), open, 1)
	h := resolve(s.Charts, result, die+modifier, u.build(), !u.OnFoot())
	what := s.callIt(u)
	if !open && !u.OnFoot() {
		what = "a vehicle" // its profile has been told
	}
	text := fmt.Sprintf("%s %s on %s in %s from %s, %s, col %s, dice %d: %s", s.flight, w.name, what, at, s.at, s.altitude, heading, dice, resultWord(result))
	outcome := fmt.Sprintf("die %d%s: %s", die, signed(modifier), h.words(u))
	if open {
		s.announce(engine.Fought, side, []hex.Hex{at}, "%s, %s", text, outcome)
	} else {
		s.announce(engine.Fought, side, []hex.Hex{at}, "%s", text)
		s.play.Tell(engine.Detail, u.side().Seat, "That is %s, %s", u, outcome)
	}
	s.disturb(u)
	s.inflict(side, u, h, s.overflow(target, func(other *Unit) bool { return s.acquired.has(other.ID) }))
	s.attacks, w.used = s.attacks+1, append(w.used, u.ID)
	if s.depletes(side, s.flight.Name+" "+w.name, w.depletion, w.level) { // [20.18]
		w.level--
	}
}

// modifierOn totals the lines of 12.3 that can bear on an attack from the air. Nobody is moving in
// this phase, and nobody stands against the sky.
func (s *sortie) modifierOn(q quarry) int {
	level := lowLevel // [15.23]
	if s.altitude == kit.High {
		level = kit.Unlimited // [15.24]
	}
	var m modifiers
	s.apply(&m, s.Uses(kit.OptionQuality), s.flight.Side.Quality)
	s.modifyForTarget(&m, q, s.at, level)
	s.modifyForGround(&m, q)
	return m.sum
}
