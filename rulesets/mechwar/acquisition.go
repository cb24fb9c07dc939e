package mechwar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The hexes for which an aircraft must have a counter ahead [20.6], and how far off that may be [20.64].
const (
	acquisitionRun   = 5
	acquisitionRange = 15
)

// known reports whether the pilot can tell infantry from a vehicle in a counter.
func (s *sortie) known(u *Unit) bool { return u.Up || s.acquired.has(u.ID) }

// priority places a counter among the plan's targets, lowest first, by nothing that its face hides.
func (s *sortie) priority(u *Unit) int {
	for i, word := range s.plan.targets {
		if _, isHex := hex.Parse(word); (isHex || u.Up) && s.among([]string{word}, u) {
			return i
		}
	}
	if u.Exposed && s.known(u) {
		return len(s.plan.targets)
	}
	return len(s.plan.targets) + 1
}

// wanted reports whether the plan has any use for a counter, as far as the pilot can tell.
func (s *sortie) wanted(u *Unit) bool {
	switch {
	case u.Lurking || u.Flies(): // [202.12] [20.7]
		return false
	case s.priority(u) < len(s.plan.targets):
		return true
	case s.known(u) && s.plan.kind != "" && u.OnFoot() != (s.plan.kind == "infantry"):
		return false
	}
	return u.Hex.Distance(s.plan.center) <= s.plan.radius
}

// prey returns the enemy counter that the pilot most wants of those that pass a test, or nil.
func (s *sortie) prey(test func(*Unit) bool) *Unit {
	found := s.counters(s.flight.Side.Enemy, func(u *Unit) bool { return s.wanted(u) && test(u) })
	if found == nil {
		return nil
	}
	unknown := func(u *Unit) int {
		switch {
		case s.acquired.has(u.ID):
			return 0
		case u.Up:
			return 1
		}
		return 2
	}
	return slices.MinFunc(found, func(x, y *Unit) int {
		return cmp.Or(s.priority(x)-s.priority(y), min(1, unknown(x))-min(1, unknown(y)),
			x.Hex.Distance(s.plan.center)-y.Hex.Distance(s.plan.center), int(x.Hex-y.Hex), unknown(x)-unknown(y))
	})
}

// veiled reports whether the weather keeps aircraft from acquiring anything in a hex [20.66] [203.4].
func (b *Board) veiled(h hex.Hex) bool { return b.murkIn(h) != kit.NoFog }

// acquirable reports whether the aircraft could try to acquire a counter, and would have a use for it.
func (s *sortie) acquirable(u *Unit) bool {
	switch {
	case s.acquired.has(u.ID) || s.veiled(u.Hex) || s.engaged(u):
		return false
	case u.Up && (s.sheltered(u) || u.OnFoot() && s.cannon.level == 0):
		return false
	}
	return !s.dark() || s.flareOver(u.Hex)
}

// inSearch reports whether a counter is one that the aircraft could be acquiring in this hex.
func (s *sortie) inSearch(u *Unit) bool {
	return (s.focus == hex.None || u.Hex == s.focus) && s.facesWithin(u.Hex, acquisitionRange) && s.acquirable(u)
}

// look carries on the acquisition of one counter, or starts that of another [20.6] [20.63].
func (s *sortie) look() {
	if s.altitude != kit.High || !s.hunting() { // [20.64]
		s.watch = 0
		return
	}
	u := s.prey(func(u *Unit) bool { return u.Hex == s.watched && s.inSearch(u) })
	if u == nil || s.watch == 0 {
		if u, s.watch = s.prey(s.inSearch), 0; u == nil {
			return
		}
	}
	if s.watched, s.watch = u.Hex, s.watch+1; s.watch < acquisitionRun {
		return
	}
	u, s.watch = s.pickLike(u), 0
	die := s.roll(1)
	how := fmt.Sprintf("die %d", die)
	if die > s.concealment(u) {
		if !s.staysHidden(u) { // [28.0]
			s.acquire(u, how)
			return
		}
		how += ": camouflaged"
	}
	s.announce(engine.Detail, s.flight.Side, []hex.Hex{u.Hex}, "%s fails to acquire %s in %s, %s.", s.flight, s.callIt(u), u.Hex, how)
}

// pickLike returns a counter, or by lot any in its hex that the pilot cannot tell from it. To take
// them in order would say which are the dummies.
func (s *sortie) pickLike(u *Unit) *Unit {
	alike := lists.Except(s.stack(u.side(), u.Hex), func(other *Unit) bool { return s.known(other) || other.Lurking })
	if s.known(u) || len(alike) == 1 {
		return u
	}
	lot, _ := s.play.RollOwn(u.side().Seat, len(alike))
	return alike[lot-1]
}

// concealment returns the die that an acquisition must beat: what the ground takes from the loss
// die. Smoke does as light woods [16.11].
func (s *sortie) concealment(u *Unit) int {
	value := func(g *kit.Ground) int {
		if u.OnFoot() || u.isDummy() && s.posesOnFoot(u) {
			return -g.OnInfantry
		}
		return -g.OnVehicle
	}
	if s.smoky(u.Hex) {
		return max(value(s.ground(u.Hex)), value(s.Terrain[kit.LightWoods]))
	}
	return value(s.ground(u.Hex))
}

// acquire marks a counter for the rest of the flight [20.61]. It stays face down, and a dummy is removed [20.62].
func (s *sortie) acquire(u *Unit, how string) {
	s.acquired.put(u.ID, true)
	u.Camouflaged = false // [28.13]
	s.announce(engine.Detail, s.flight.Side, []hex.Hex{u.Hex}, "%s acquires %s in %s, %s.", s.flight, s.callIt(u), u.Hex, how)
	if u.isDummy() {
		s.remove(u)
	}
}

// callIt names a counter as the pilot knows it [20.62].
func (s *sortie) callIt(u *Unit) string {
	switch {
	case u.Up:
		return u.Name
	case !s.known(u):
		return "a counter"
	case u.isDummy():
		return "a dummy"
	case u.OnFoot():
		return "infantry"
	}
	return fmt.Sprintf("a vehicle of profile %c", 'A'+u.Profile)
}
