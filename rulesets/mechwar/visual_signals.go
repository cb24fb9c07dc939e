package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The limits of a lamp [26.83] and of any signal to guns off the map, and the level of their signalmen [26.87].
const (
	lampRange      = 30
	gunSignalRange = 50
	gunSignalLevel = 3
)

// post is where a signalman stands. tower is the level that he can climb to for flags and lamps.
type post struct {
	hex          hex.Hex
	level, tower int
}

func (p post) levelFor(by medium) int {
	if by == byHand {
		return p.level
	}
	return p.tower
}

// postsOf lists a station's. A headquarters has signalmen in the hexes about it [26.88].
func (n *net) postsOf(s *station) []post {
	if s.posts != nil {
		return s.posts
	}
	radius := map[kit.Class]int{kit.BattalionHQ: 1, kit.BrigadeHQ: 2}[s.Class]
	climbs := n.Uses(kit.OptionObservatories) && n.steady(s.Unit) && (s.IsHQ() || s.Indirect != nil || s.OnFoot() || s.Class == kit.Scout || s.Class == kit.Jammer)
	for _, h := range n.hexesWithin(s.hex, radius) {
		p := post{hex: h, level: n.height(h)}
		if h == s.hex {
			p.level = n.level(n.body(s.Unit))
		}
		if p.tower = p.level; climbs {
			p.tower = max(p.level, n.height(h)+n.storeys(h))
		}
		s.posts = append(s.posts, p)
	}
	return s.posts
}

// storeys returns the levels that the buildings of a hex add for a signalman [26.86].
func (b *Board) storeys(h hex.Hex) int {
	if levels := b.Signals.Observatories[h]; levels > 0 || b.ground(h).Kind != kit.Town {
		return levels
	}
	return 1
}

// visualMedia lists the signals that a unit can make, those that carry least far first [26.81] [26.82] [26.83].
func (b *Board) visualMedia(u *Unit) []medium {
	if u.Suppressed || slices.Contains(b.Nets.Furled, u.ID) {
		return nil
	}
	equipped := u.IsHQ() || u.Indirect != nil || u.Engineer || u.Radio.Flags || u.Class == kit.Jammer || u.Class == kit.AirDefense || u.Class == kit.Scout ||
		!u.OnFoot() && b.school(u.side()) == kit.Soviet
	switch at := b.body(u).Hex; {
	case !equipped || !b.steady(u):
	case !b.dark():
		return []medium{byHand, byFlags}
	case !b.flareOver(at) && !b.dazzled(at):
		return []medium{byHand, byLamp}
	}
	return []medium{byHand}
}

// signalRange returns how far a signal from one hex carries toward another by day: as far as moving
// infantry is seen for a hand, and a moving vehicle for the rest [26.82] [26.83].
func (b *Board) signalRange(by medium, from, toward hex.Hex) int {
	vehicle, cover, limit := 1, b.cover(from), b.visibility(from, toward)
	switch by {
	case byHand:
		vehicle = 0
	case byLamp:
		limit = min(limit, lampRange)
	}
	if murk := b.murkBetween(from, toward); murk != kit.NoFog {
		limit = min(limit, b.Murk[murk][vehicle][1][cover])
	}
	return min(limit, b.Observation[vehicle][1][cover])
}

// reads reports whether a unit's signalman at one post can make out a signal from another.
func (b *Board) reads(reader *Unit, at post, by medium, sender *Unit, from post) bool {
	distance, low, high := from.hex.Distance(at.hex), from.levelFor(by), at.levelFor(by)
	switch {
	case distance > b.signalRange(by, from.hex, at.hex):
		return false
	case by == byHand && b.dark() &&
		!b.within(&Unit{Counter: reader.Counter, Hex: at.hex}, b.profileOf(&Unit{Counter: sender.Counter, Hex: from.hex}, true, true), regular):
		return false
	case distance <= 1:
		return true
	case b.smoky(at.hex) || b.dazzled(at.hex): // [16.11] [23.26]
		return false
	case low == b.height(from.hex) && high == b.height(at.hex):
		return b.clearSight(from.hex, at.hex)
	}
	return b.obstacleAloft(from.hex, low, at.hex, high, true) == hex.None
}

// signal returns how one station can signal to another, if it can.
func (n *net) signal(s, t *station) (hop, bool) {
	for _, by := range n.visualMedia(s.Unit) {
		for _, from := range n.postsOf(s) {
			for _, at := range n.postsOf(t) {
				if n.reads(t.Unit, at, by, s.Unit, from) {
					return hop{from: s.Unit, to: t.Unit, by: by, at: from, toward: at.hex}, true
				}
			}
		}
	}
	return hop{}, false
}

// behind returns how many hexes beyond its side's edge a gun stands, for a signal or a messenger.
func (b *Board) behind(gun *kit.Artillery) int {
	if gun.Behind > 0 {
		return gun.Behind
	}
	return b.Signals.Behind
}

// edgeHexes lists those along one side of the map.
func (b *Board) edgeHexes(edge kit.Edge) (hexes []hex.Hex) {
	for i := range b.Map.Size() {
		if h := b.Map.Hex(i); edge.Holds(b.Map.Grid, h) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// signalGuns returns how a unit can signal to guns off the map, if it can. Their signalmen line a whole
// hexrow, so a line through any hex of the edge will do [26.87].
func (n *net) signalGuns(u *Unit, gun *kit.Artillery, edge []hex.Hex) (hop, bool) {
	s := &n.stations[slices.IndexFunc(n.stations, func(s station) bool { return s.Unit == u })]
	for _, by := range n.visualMedia(u) {
		for _, from := range n.postsOf(s) {
			inside := gun.Side.Guns.Distance(n.Map.Grid, from.hex) - 1
			for _, through := range edge {
				span := n.behind(gun) + 1
				switch {
				case inside > 0:
					span = (inside + span) * from.hex.Distance(through) / inside
				case through != from.hex:
					continue
				}
				reach := min(gunSignalRange, n.signalRange(by, from.hex, through))
				if span <= reach && (by != byHand || !n.dark()) && n.clearOffMap(from.hex, from.levelFor(by), through, span) {
					return hop{from: u, by: by, at: from, toward: through}, true
				}
			}
		}
	}
	return hop{}, false
}

// clearOffMap is the test of 7.34 for a line that leaves the map by a hex of its edge, and ends at the
// guns' signalmen after so many hexes in all.
func (b *Board) clearOffMap(from hex.Hex, level int, through hex.Hex, span int) bool {
	base, rise := min(level, gunSignalLevel), max(level, gunSignalLevel)-min(level, gunSignalLevel)
	blocks := func(h hex.Hex) bool {
		if h == from || !b.Map.Contains(h) {
			return false
		}
		top, out := max(int(b.rules.obstacles[b.Map.Index(h)]), b.smokeTop(h)), from.Distance(h)
		if level > gunSignalLevel {
			out = span - out
		}
		return top > base && 40*rise*out < (40*(top-base)-3)*span
	}
	for h := range from.Between(through) {
		if blocks(h) {
			return false
		}
	}
	return !blocks(through)
}
