package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// sortie is one aircraft on its way over the map. It all happens within one step, so none of it is saved.
type sortie struct {
	*field
	flight  *kit.Flight
	mission Strike
	plan    flightPlan
	way     airway

	bearing
	altitude kit.Altitude
	path     []bearing
	hits     int
	bombs    bool
	// cannon and missiles are its two weapons for direct fire.
	cannon, missiles airWeapon
	attacks          int

	// watched holds the counter that it has had ahead for watch hexes. focus, if set, is the only hex in which it looks.
	acquired unitSet
	watched  hex.Hex
	watch    int
	focus    hex.Hex
	trackers []tracker
}

// flyStrikes sends over, one at a time, a side's aircraft that are due [20.12].
func (f *field) flyStrikes(side *kit.Side) {
	for _, flight := range f.unflown(side) {
		switch mission := f.strikeOf(flight); {
		case mission.Turn != f.Turn:
		case f.keepsDown(side):
			f.confide(side, "%s cannot fly in this weather [203.4], and may be plotted again.", flight)
			f.setStrike(Strike{Flight: flight.Index})
		default:
			s := f.newSortie(flight, mission)
			s.fly()
			f.setStrike(s.mission)
		}
	}
	for u := range f.army(side.Enemy) {
		u.Exposed = false // the phase in which it fired is ending [7.12]
	}
}

func (f *field) newSortie(flight *kit.Flight, mission Strike) *sortie {
	mission.Flown = true
	s := &sortie{field: f, flight: flight, mission: mission, plan: f.planFor(f.play.Standing(flight.Side.Seat), mission), bombs: mission.Load.IsBombs()}
	s.way, s.altitude, s.trackers = f.airwayOf(flight, s.plan), s.plan.cruise, f.trackersOf(flight.Side.Enemy)
	s.cannon = airWeapon{name: "cannon", level: kit.FullAmmunition, depletion: flight.CannonAmmo}
	switch mission.Load { // [202.3]
	case kit.Missiles:
		s.missiles = airWeapon{name: "missile", level: kit.FullAmmunition, depletion: flight.MissileAmmo}
	case kit.Mavericks:
		s.missiles = airWeapon{name: "missile", level: kit.FullAmmunition, depletion: flight.MaverickAmmo}
	}
	return s
}

// able reports whether it can still observe and attack [20.8].
func (s *sortie) able() bool { return !s.mission.Down && s.hits < cripplingHits }

// hunting reports whether it is looking for something to use its cannon or missiles on.
func (s *sortie) hunting() bool {
	return s.able() && s.plan.hunts && s.hits < max(1, s.plan.enough) && s.cannon.level+s.missiles.level > 0
}

func (s *sortie) fly() {
	c, whole := s.runIn(s.mission, s.plan)
	if !whole {
		s.confide(s.flight.Side, "%s cannot turn tightly enough to pass all its waypoints [20.15], and leaves them out.", s.flight)
	}
	if c.path != nil {
		s.follow(c.path[:c.passed[len(c.passed)-1]], s.able)
	}
	for range s.plan.passes {
		if !s.hunting() || !s.pass() {
			break
		}
	}
	var last []gate
	if s.path == nil { // with nothing to attack, it still comes
		last = []gate{gateAt(s.plan.center)}
	}
	s.focus = hex.None
	c, _ = s.way.find(s.bearing, last)
	if s.follow(c.path, func() bool { return true }); !s.mission.Down {
		s.runScreens() // [20.16]
	}
	ending := "and leaves"
	if s.mission.Down {
		ending = "where it falls"
	}
	s.announce(engine.Detail, s.flight.Side, nil, "%s has flown %s by %s, %s.", s.flight, orders.Counted(len(s.path), "hex"), hex.Join(corners(s.path), " "), ending)
}

// follow flies a path for as long as there is a reason to.
func (s *sortie) follow(path []bearing, reason func() bool) {
	for _, p := range path {
		if s.mission.Down || !reason() {
			return
		}
		s.enter(p)
	}
}

// enter flies one hex, at one altitude. The aircraft looks and attacks, and then the defenses fire.
func (s *sortie) enter(p bearing) {
	if s.bearing, s.path = p, append(s.path, p); len(s.path) == 1 {
		s.announce(engine.Attacked, s.flight.Side, nil, "Air strike: %s (%s) comes in at %s, %s.", s.flight, s.flight.Model, p.at, s.altitude)
		if s.runScreens(); s.mission.Down { // [20.12]
			return
		}
	}
	s.cannon.circle(s.Board, p)
	s.missiles.circle(s.Board, p)
	s.altitude = s.chooseAltitude()
	if s.look(); s.bombs && s.able() && s.mission.releases(p) {
		s.dropBombs()
	}
	s.launch()
	s.strafe()
	s.drawFire()
}

// chooseAltitude returns the one that an attack or a search needs in this hex, or else that of the plan [20.13].
func (s *sortie) chooseAltitude() kit.Altitude {
	switch {
	case slices.Contains(s.plan.climb, s.at):
		s.plan.cruise = kit.High
	case slices.Contains(s.plan.dive, s.at):
		s.plan.cruise = kit.Low
	}
	switch {
	case s.bombs && s.able() && s.mission.Load == kit.SmartBombs && s.mission.releases(s.bearing): // [20.22]
		return kit.High
	case s.strafeTarget() != nil: // [20.31]
		return kit.Low
	case s.plan.cruise == kit.Low && s.hunting() && s.prey(s.ready) == nil && s.prey(s.inSearch) != nil: // [20.64]
		return kit.High
	}
	return s.plan.cruise
}

// ready reports whether a counter can be attacked, and is in any hex on which the aircraft is bent.
func (s *sortie) ready(u *Unit) bool {
	return (s.focus == hex.None || u.Hex == s.focus) && s.attackable(u)
}

// pass lines the aircraft up on a counter, acquires it if need be, and attacks. It reports whether there was one to try.
func (s *sortie) pass() bool {
	attacks := s.attacks
	unspent := func() bool { return s.hunting() && s.attacks == attacks }
	first := s.prey(func(u *Unit) bool { return s.attackable(u) || s.acquirable(u) })
	if first == nil {
		return false
	}
	s.focus = first.Hex
	if s.prey(s.ready) == nil {
		var gates []gate
		for i := range acquisitionRun {
			gates = append(gates, gate{open: func(p bearing) bool { return p.facesWithin(s.focus, acquisitionRange) }, next: i > 0})
		}
		c, found := s.way.find(s.bearing, append(gates, s.attackGate(s.focus, s.missiles.level > 0)))
		if !found {
			return false
		}
		s.follow(c.path[:c.passed[acquisitionRun-1]], func() bool { return unspent() && s.prey(s.ready) == nil })
	}
	u := s.prey(s.ready)
	if u == nil || !unspent() {
		return true
	}
	h, weapon := u.Hex, &s.cannon
	if s.takesMissile(u) {
		weapon = &s.missiles
	}
	gates := []gate{s.attackGate(h, weapon == &s.missiles)}
	if slices.Contains(weapon.used, u.ID) { // [20.18]
		gates = slices.Insert(gates, 0, gate{open: func(p bearing) bool { return p.hasAstern(h) }})
	}
	c, found := s.way.find(s.bearing, gates)
	if found {
		s.follow(c.path[:c.passed[len(gates)-1]], unspent)
	}
	return found
}

// attackGate is where a missile could be launched at a hex, or the cannon fired.
func (s *sortie) attackGate(h hex.Hex, missile bool) gate {
	return gate{open: func(p bearing) bool {
		if missile {
			return p.facesWithin(h, acquisitionRange) && s.looksDown(h, p.at, s.plan.cruise)
		}
		return p.linesUpOn(h) && s.looksDown(h, p.at, kit.Low)
	}}
}
