package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// counts reports whether a unit can meet a victory condition of its own side [206.35].
func (b *Board) counts(u *Unit) bool {
	return u.isReal() && u.inCompany() && b.company(u).Morale < panicked && b.company(u).Command != Withdraw
}

// bears reports whether a counter on the ground, or any unit that it carries, counts.
func (b *Board) bears(u *Unit) bool {
	return !u.Flies() && slices.ContainsFunc(lists.With(b.passengers(u), u), b.counts)
}

func wins(side *kit.Side, format string, args ...any) engine.Verdict {
	return engine.Verdict{Winners: []engine.Seat{side.Seat}, Text: side.Name + " wins: " + fmt.Sprintf(format, args...) + "."}
}

// kills returns a side's points for the enemy's losses [206.31]. On a seat's copy those are the known ones.
func (b *Board) kills(side *kit.Side) (points int) {
	points = b.airKills(side)
	for u := range b.army(side.Enemy) {
		lost := u.Lost
		if u.IsHQ() { // one that is off the table is worth nothing
			lost = min(lost, 1+(len(kit.RatingLetters)-1-u.Force.Rating)/reliefShift)
		}
		points += lost * u.Points
	}
	return points
}

// meets reports whether a condition is met now. On a seat's copy that is as far as the seat knows.
func (b *Board) meets(c kit.Condition) bool {
	there := func(u *Unit) bool { return u.isReal() && !u.Flies() && c.Area.Contains(u.Hex) }
	switch c.Aim {
	case kit.Cleared:
		return b.counters(c.Side.Enemy, there) == nil
	case kit.Held:
		return b.counters(c.Side.Enemy, there) == nil && slices.ContainsFunc(b.counters(c.Side, there), b.bears)
	case kit.Occupy:
		return slices.ContainsFunc(b.counters(c.Side, there), b.bears)
	case kit.Control:
		return !slices.ContainsFunc(c.Area.Hexes(), func(h hex.Hex) bool { return b.holder(h) != c.Side })
	case kit.Unseen:
		return b.watchers(c) == nil
	case kit.KeepFerry, kit.SinkFerry:
		return slices.ContainsFunc(b.ferriesOf(c), func(s Span) bool { return s.Down == (c.Aim == kit.SinkFerry) })
	}
	_, done := b.claimed(c)
	return done
}

// ferriesOf lists those that a condition is about, whole or not.
func (b *Board) ferriesOf(c kit.Condition) []Span {
	return lists.Except(b.Spans, func(s Span) bool { return !s.Ferry || s.Side != c.FerryOwner().Index || !b.Serves(s.Banks, c.Area) })
}

// watchers lists the enemy's counters that keep a side from having an area unseen.
func (b *Board) watchers(c kit.Condition) []*Unit {
	return b.counters(c.Side.Enemy, func(u *Unit) bool { return b.bears(u) && b.overlooks(u.Hex, c.Area.Hexes()) })
}

// overlooks reports whether a hex has a line of sight to any of some others. Weather shortens the
// line, and smoke does not block it [206.34].
func (b *Board) overlooks(from hex.Hex, hexes []hex.Hex) bool {
	return slices.ContainsFunc(hexes, func(h hex.Hex) bool { return from.Distance(h) <= b.visibility(from, h) && b.openGround(from, h) })
}

// wouldMeet is meets for a game that ends early. The side that is left could go where it liked.
func (b *Board) wouldMeet(c kit.Condition) bool {
	switch {
	case c.Aim.Lasts() && b.meets(c):
		return true
	case !b.retains(c.Side, anyUnit):
		return false
	case c.Aim == kit.KeepFerry:
		return b.meets(c)
	}
	return !c.Aim.NeedsCompany() || b.meets(c) || b.retains(c.Side, (*Unit).inCompany)
}

// retains reports whether a side has a real unit in the game that passes a test.
func (b *Board) retains(side *kit.Side, test func(*Unit) bool) bool {
	return slices.ContainsFunc(slices.Collect(b.army(side)), func(u *Unit) bool { return u.inGame() && u.isReal() && test(u) })
}

func (u *Unit) inCompany() bool { return !u.Company.Independent }

// verdict judges the game as a movement phase ends. It ends early once nothing could change that.
func (f *field) verdict(last bool) (engine.Verdict, bool) {
	if f.claimStands(); f.Victory.Win != nil {
		return f.decision(*f.Victory.Win, last)
	}
	leaving := func(c kit.Condition) bool { return f.retains(c.Side, (*Unit).inCompany) }
	if !last && (f.retains(f.Sides[0], anyUnit) && f.retains(f.Sides[1], anyUnit) || slices.ContainsFunc(f.Victory.Exits, leaving)) {
		return engine.Verdict{}, false
	}
	return f.tally(last)
}

// decision judges a game that one condition decides.
func (b *Board) decision(c kit.Condition, last bool) (engine.Verdict, bool) {
	switch {
	case last:
	case c.Aim.Lasts() && b.meets(c):
	case c.Aim.NeedsCompany() && !b.retains(c.Side, (*Unit).inCompany) && !b.meets(c):
	case c.Aim == kit.Unseen && !b.retains(c.Side.Enemy, (*Unit).inCompany):
	default:
		return engine.Verdict{}, false
	}
	if b.meets(c) {
		return wins(c.Side, "%s", wordsOf(c).met), true
	}
	return wins(c.Side.Enemy, "%s", wordsOf(c).unmet), true
}

// pays reports whether an award is paid in a game that has ended, on its last turn or before.
func (b *Board) pays(c kit.Condition, last bool) bool {
	if last {
		return b.meets(c)
	}
	return b.wouldMeet(c)
}

// tally judges a game on points that has ended.
func (b *Board) tally(last bool) (engine.Verdict, bool) {
	points := [2]int{b.kills(b.Sides[0]), b.kills(b.Sides[1])}
	for _, c := range b.Victory.Exits {
		worth, _ := b.claimed(c)
		points[c.Side.Index] += worth
	}
	for _, c := range b.Victory.Awards {
		if b.pays(c, last) {
			points[c.Side.Index] += c.Points
		}
	}
	for _, side := range b.Sides {
		if own, other := points[side.Index], points[side.Enemy.Index]; own > other {
			return wins(side, "%s to %d", orders.Counted(own, "victory point"), other), true
		}
	}
	return engine.Verdict{Text: fmt.Sprintf("A draw: %d victory points each.", points[0])}, true
}

// finish ends the game, and turns everything up.
func (f *field) finish(v engine.Verdict) {
	if f.tellLeg(); !f.play.Trial() {
		f.tellTracks()
		f.openClaims()
		f.openCommands(kit.Unlimited)
		for i := range f.Units {
			u := &f.Units[i]
			u.Up = u.onMap()
			f.disclose(u)
		}
	}
	f.play.Finish(v)
}
