package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var airDefensePolicy = orders.Policy{
	Kind: "air-defense", Facts: []string{"turn", "strength"}, Answers: []string{"[hold|free] [within N] [odds N]"},
	Help: "When units on overwatch fire at aircraft. A gun has a shot for every 5 hexes that it tracks, and a missile for every 15, and keeps that until the aircraft is `within` your range " +
		"with your `odds`, in percent, of a hit. By default a unit that is still hidden waits for 30%, and any other takes what it can. `free` takes any chance. " +
		"Fire on helicopters goes by `standing fire`.",
	Examples: []string{"standing air-defense for Z1 within 5", "standing air-defense hold"},
}

const (
	// The hexes that a gun, and a missile, must track for each shot [20.7].
	gunTrack     = 5
	missileTrack = 15
	// lowLevel is the height of an aircraft at low altitude [20.68].
	lowLevel = 6
	// cripplingHits in one phase end an air unit's fighting [20.8].
	cripplingHits = 3
	// waryOdds is the least chance of a hit for which a unit gives itself away, unless its owner has said.
	waryOdds = 30
)

var (
	jamWoods     = &jam{"20.71", "it is in heavy woods"}
	jamUnwatched = &jam{"20.72", "air defense needs overwatch"}
	jamSeeker    = &jam{"20.78", "that missile cannot find a target in the dark, in rain or in thick fog"}
	jamRadar     = &jam{"26.17", "its radar is off"}
)

func (b *Board) vetAirDefense(side *kit.Side, o orders.Order) error {
	odds, _ := o.Number("odds")
	switch flight := slices.IndexFunc(o.Units("for"), b.IsFlight); {
	case len(b.flightsOf(side.Enemy)) == 0:
		return engine.Refuse("20.7", "%s has no aircraft in this scenario", side.Enemy.Name).Try("Leave the order out. Fire on helicopters goes by `standing fire`.")
	case flight >= 0:
		_, err := b.named(side, o.Units("for")[flight])
		return err
	case !slices.ContainsFunc(o.Words[1:], func(w orders.Word) bool { return w.Clause != "for" && w.Clause != "when" }):
		return engine.Refuse("20.7", "This order says nothing about air defense").Try("Add `hold`, `free` or a limit such as `within 5`.")
	case odds > 100:
		return engine.Refuse("20.7", "Odds are in percent").Try("Give a number from 0 to 100.")
	}
	return nil
}

// airJam says why a unit's air defense system is not fit to fire, beyond what holds for any weapon.
func (b *Board) airJam(u *Unit, w *kit.Weapon) *jam {
	switch body := b.body(u); {
	case !body.onMap():
	case b.ground(body.Hex).Kind == kit.HeavyWoods:
		return jamWoods
	case b.mayFire(u) && !b.onOverwatch(u):
		return jamUnwatched
	case b.blinds(kit.System(w.Grade), body.Hex):
		return jamSeeker
	case b.radarOff(u):
		return jamRadar
	}
	return nil
}

// blinds reports whether the light or the weather in a hex rules a system out [20.78].
func (b *Board) blinds(system kit.System, h hex.Hex) bool {
	return (system == kit.Missile3 || system == kit.Missile4) && (b.dark() || b.Weather.Rain || b.Air.Blizzard || b.fogIn(h) >= kit.MediumFog)
}

// skyLine reports whether there is a line of sight between the ground in one hex and an aircraft over another [20.67] [20.68].
func (b *Board) skyLine(ground, air hex.Hex, altitude kit.Altitude) bool {
	return altitude == kit.High || ground.Distance(air) <= 1 || b.obstacleAloft(ground, b.height(ground), air, lowLevel, true) == hex.None
}

// looksDown is skyLine for the pilot, who sees nothing from within smoke [16.11] [16.13].
func (b *Board) looksDown(ground, air hex.Hex, altitude kit.Altitude) bool {
	return (altitude == kit.High || b.smokeTop(air) < lowLevel) && b.skyLine(ground, air, altitude)
}

// salvo is one attack on 20.74.
type salvo struct {
	system             kit.System
	strength, modifier int
}

// salvoAt reads 20.77 and 20.76 for some vehicles or steps. Its strength is 0 if they have no attack.
func (b *Board) salvoAt(target kit.AirData, altitude kit.Altitude, distance int, system kit.System, number int, suppressed bool) salvo {
	s := salvo{system, b.Air.Systems[system].Strength(distance, altitude), b.Air.ByNumber[number] + b.Air.ByAltitude[altitude] + b.Air.ByClass[target.Class]}
	if suppressed {
		s.modifier += b.Air.IfSuppressed
	}
	return s
}

func (b *Board) hitsOn(s salvo, die int) bool {
	return s.strength > 0 && b.Air.Hits.At(die+s.modifier, s.strength-1) > 0
}

// hitFaces counts the faces of the die on which a salvo hits.
func (b *Board) hitFaces(s salvo) (faces int) {
	for die := 1; die <= 6; die++ {
		if b.hitsOn(s, die) {
			faces++
		}
	}
	return faces
}

// lossNumber returns the highest die with which an air unit survives a hit of the salvo [20.8].
func (s salvo) lossNumber(target kit.AirData) int {
	if s.system.IsGun() {
		return target.GunLoss
	}
	return target.MissileLoss
}

// throwSalvo rolls one, and for a hit the loss die [20.75] [20.8].
func (f *field) throwSalvo(s salvo, target kit.AirData) (account string, hit, down bool) {
	die := f.roll(1)
	if account = fmt.Sprintf("die %d%s: ", die, signed(s.modifier)); !f.hitsOn(s, die) {
		return account + "miss", false, false
	}
	loss := f.roll(1)
	down = loss > s.lossNumber(target)
	return account + "hit, " + lossWords(loss, down), true, down
}

func lossWords(die int, down bool) string {
	if down {
		return fmt.Sprintf("loss die %d: shot down", die)
	}
	return fmt.Sprintf("loss die %d: survives", die)
}

// tracker is an air defense system, and the hexes for which it has tracked an aircraft since its last shot.
type tracker struct {
	*Unit
	weapon *kit.Weapon
	hexes  int
}

// trackersOf lists the systems of a side whose command and place let them fire at aircraft [20.72].
func (b *Board) trackersOf(side *kit.Side) (trackers []tracker) {
	for _, u := range b.shooters(side) {
		for i := range u.Weapons {
			if u.Weapons[i].IsAirDefense() && b.onOverwatch(u) && !b.inAmbush(u) {
				trackers = append(trackers, tracker{Unit: u, weapon: &u.Weapons[i]})
			}
		}
	}
	// The order of their fire must say nothing of who they are.
	slices.SortStableFunc(trackers, func(x, y tracker) int { return int(b.body(x.Unit).Hex - b.body(y.Unit).Hex) })
	return trackers
}

// drawFire has the defenses on the map track the aircraft through its hex, and fire if they can and will [20.7].
func (s *sortie) drawFire() {
	for i := range s.trackers {
		t := &s.trackers[i]
		body, system := s.body(t.Unit), kit.System(t.weapon.Grade)
		if s.mission.Down || !t.inGame() || body.Hex.Distance(s.at) > s.Air.Systems[system].Tracking {
			continue
		}
		if t.hexes++; t.hexes < gunTrack || t.hexes < missileTrack && !system.IsGun() {
			continue
		}
		distance := body.Hex.Distance(s.at)
		shot := s.salvoAt(s.flight.AirData, s.altitude, distance, system, t.fireStrength(), t.Suppressed)
		// The fire of the others may have left it the part of its company that must bound [5.3].
		if s.onOverwatch(t.Unit) && s.worthFiring(t.Unit, shot, distance) && s.jammed(t.Unit, t.weapon) == nil && s.laysOn(body.Hex, system) {
			t.hexes = 0
			s.underFlak(t, shot)
		}
	}
}

// laysOn reports whether a system in a hex can see the aircraft. Radar is not hindered by the weather [20.71] [20.69].
func (s *sortie) laysOn(from hex.Hex, system kit.System) bool {
	switch distance := from.Distance(s.at); {
	case s.blinds(system, s.at):
		return false
	case s.altitude == kit.High: // [20.67]
		return true
	case !s.Air.Systems[system].Radar && distance > s.visibility(from, s.at), distance > 1 && s.smoky(from): // [16.11]
		return false
	}
	return s.skyLine(from, s.at, s.altitude)
}

// worthFiring reports whether a unit's standing orders have it take a shot at an aircraft.
func (f *field) worthFiring(u *Unit, shot salvo, distance int) bool {
	o, _ := f.orders(u.side()).first(airDefensePolicy.Kind, u)
	least, given := o.Number("odds")
	if body := f.body(u); !given && !o.Has("free") && !body.Up && !body.Exposed {
		least = waryOdds
	}
	within, limited := o.Number("within")
	faces := f.hitFaces(shot)
	return faces > 0 && (100*faces+3)/6 >= least && !o.Has("hold") && (!limited || distance <= within)
}

// underFlak makes one unit's shot. That shows it to the enemy on the ground who has a line of sight
// to it [7.11], and to the aircraft if that is high [20.65].
func (s *sortie) underFlak(t *tracker, shot salvo) {
	body := s.body(t.Unit)
	t.take(watching)
	if body.Lurking || body.Camouflaged { // [202.12] [28.12]
		s.expose(body)
	} else if !body.Exposed {
		body.Exposed = true
		s.field.look(s.counters(s.flight.Side, (*Unit).isReal), []*Unit{body})
	}
	who := "A counter in " + body.Hex.String()
	if body.Up {
		who = t.Name
	}
	account, hit, down := s.throwSalvo(shot, s.flight.AirData)
	distance := body.Hex.Distance(s.at)
	s.announce(engine.Fought, t.side(), []hex.Hex{body.Hex}, "%s fires %s over %s, %s, range %d, str %d, %s", who, shot.system, s.at, s.altitude, distance, shot.strength, account)
	s.takeHit(hit, down)
	s.expend(t.Unit, t.weapon)
	if s.able() && s.altitude == kit.High && distance <= acquisitionRange && !s.veiled(body.Hex) && !s.acquired.has(body.ID) && (s.hunting() || !body.Up) {
		s.acquire(body, "by its fire")
	}
}

// takeHit counts what a salvo has done to the aircraft [20.8].
func (s *sortie) takeHit(hit, down bool) {
	if s.mission.Down = down; !hit || down {
		return
	}
	if s.hits++; s.hits == cripplingHits {
		s.announce(engine.Detail, s.flight.Side, nil, "%s has been hit three times, and can no longer attack [20.8].", s.flight)
	}
}

// runScreens has each unit beyond the edge fire once, as the aircraft comes in or goes out there [20.12] [20.16].
func (s *sortie) runScreens() {
	for _, screen := range s.screensAt(s.flight.Side, s.at) {
		shot := s.salvoAt(s.flight.AirData, s.altitude, kit.OffMap, screen.System, screen.Vehicles, false)
		if s.mission.Down || s.hitFaces(shot) == 0 || s.blinds(screen.System, s.at) {
			continue
		}
		var dice []string
		hits, down := 0, false
		for len(dice) < screen.Units && !down {
			die := s.roll(1)
			word := fmt.Sprint(die)
			if s.hitsOn(shot, die) {
				loss := s.roll(1)
				hits, down, word = hits+1, loss > shot.lossNumber(s.flight.AirData), fmt.Sprintf("%d (hit, loss die %d)", die, loss)
			}
			dice = append(dice, word)
		}
		outcome := "survives"
		if down {
			outcome = "shot down"
		}
		s.announce(engine.Fought, screen.Side, nil, "Off the %s edge, %s on %s, %s, str %d, modifier %+d, dice %s: %s",
			screen.Edge, screen.System, s.flight, s.altitude, shot.strength, shot.modifier, strings.Join(dice, ", "), outcome)
		for range hits {
			s.takeHit(true, down)
		}
	}
}
