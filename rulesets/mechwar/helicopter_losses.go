package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Damage counts the hits that a helicopter has survived in the last phase in which it had any [20.8].
type Damage struct {
	Unit  kit.UnitID `json:"unit"`
	Clock int        `json:"clock"`
	Hits  int        `json:"hits"`
}

var jamCrippled = &jam{"20.8", "it has been hit three times in one phase"}

// crippled reports whether a unit is a helicopter that can no longer attack or observe [20.8].
func (b *Board) crippled(u *Unit) bool {
	return u.Flies() && slices.ContainsFunc(b.Sky.Damage, func(d Damage) bool { return d.Unit == u.ID && d.Hits >= cripplingHits })
}

// onRadar reports whether a unit's radar shows it a helicopter, whatever the weather [20.69].
func (b *Board) onRadar(u, target *Unit) bool {
	distance := u.Hex.Distance(target.Hex)
	return target.Flies() && slices.ContainsFunc(u.Weapons, func(w kit.Weapon) bool {
		return w.IsAirDefense() && b.Air.Systems[w.Grade].Radar && distance <= b.Air.Systems[w.Grade].Tracking
	}) && !b.radarOff(u) && (distance <= 1 || !b.smoky(u.Hex) && b.obstacleAloft(u.Hex, b.level(u), target.Hex, b.level(target), true) == hex.None)
}

// aimAloft is aim for a helicopter, which only air defense can fire on, and with no tracking [20.7].
func (b *Board) aimAloft(u *Unit, w *kit.Weapon, target *Unit, distance int) (attack, bool) {
	if !w.IsAirDefense() {
		return attack{}, false
	}
	system, altitude := kit.System(w.Grade), kit.NapOfEarth
	if target.Low {
		altitude = kit.Low
	}
	s := b.salvoAt(target.Air, altitude, distance, system, u.fireStrength(), u.Suppressed)
	inView := b.Air.Systems[system].Radar || distance <= b.visibility(b.body(u).Hex, target.Hex) && !b.blinds(system, target.Hex)
	return attack{strength: s.strength, salvo: s}, s.strength > 0 && inView
}

// chanceAloft is the chance that a salvo brings a helicopter down.
func (b *Board) chanceAloft(s salvo, target *Unit) chance {
	downs := throws / (6 * 6) * b.hitFaces(s) * (6 - s.lossNumber(target.Air))
	return chance{tells: uint8(downs), losses: uint16(downs)}
}

// fireAloft rolls a shot at a helicopter.
func (f *field) fireAloft(s shot) {
	u, target := s.firer, s.target.Unit
	account, hit, down := f.throwSalvo(s.salvo, target.Air)
	f.announce(engine.Fought, u.side(), []hex.Hex{target.Hex, f.body(u).Hex}, "%s %s on %s, range %d, str %d, %s", u, s.system().Arm, target, s.distance, s.strength, account)
	if hit {
		f.hitHelicopter(target, down)
	}
	f.expend(u, s.system())
}

// shellHelicopter attacks one at the nap of the earth. Any result is a hit, as by a gun [20.57] [20.8].
func (f *field) shellHelicopter(u *Unit, impact Impact) {
	dice := f.rollFor(u.side(), u.Up, 2)
	result, outcome, down := f.shellResult(impact, dice), "no effect", false
	if result != 0 {
		die := f.rollFor(u.side(), u.Up, 1)
		down = die > u.Air.GunLoss
		outcome = lossWords(die, down)
	}
	f.tellShelling(u, impact, fmt.Sprintf("Shells on %s in %s, dice %d: %s, %s", u, u.Hex, dice, resultWord(result), outcome))
	if result != 0 {
		f.hitHelicopter(u, down)
	}
}

// hitHelicopter destroys one, or counts a hit that it has survived [20.8].
func (f *field) hitHelicopter(u *Unit, down bool) {
	if down {
		f.lose(u, u.Strength, u.Up)
		return
	}
	if f.crippled(u) {
		return
	}
	now := Damage{Unit: u.ID, Clock: f.clock(), Hits: 1}
	for _, d := range f.Sky.Damage {
		if d.Unit == u.ID && d.Clock == now.Clock {
			now.Hits += d.Hits
		}
	}
	if f.Sky.Damage = lists.With(lists.Except(f.Sky.Damage, func(d Damage) bool { return d.Unit == u.ID }), now); f.crippled(u) {
		f.forgetSightings(u)
		f.report(u, "%s has been hit three times, and can no longer fire or spot [20.8].", u)
	}
}

// forgetSightings takes a unit from among those that observe the enemy.
func (b *Board) forgetSightings(u *Unit) {
	for enemy := range b.army(u.side().Enemy) {
		enemy.Spotters.put(u.ID, false)
	}
}
