package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// counts reports whether a unit can meet a victory condition of its own side [206.35].
func (b *Board) counts(u *Unit) bool {
	return u.isReal() && u.inCompany() && b.company(u).Morale < panicked && b.company(u).Command != Withdraw
}

// bears reports whether a counter, or any unit that it carries, counts.
func (b *Board) bears(u *Unit) bool { return slices.ContainsFunc(with(b.passengers(u), u), b.counts) }

// breaksThrough reports whether a unit wins the game by leaving the map from where it stands.
func (b *Board) breaksThrough(u *Unit) bool {
	v := b.Victory
	return u.side() == v.Breaker && v.Exit.Holds(b.Map.Grid, u.Hex) && b.bears(u)
}

func (b *Board) breakthrough(u *Unit) engine.Verdict {
	return wins(u.side(), "a unit has left by the %s edge", b.Victory.Exit)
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

// earns reports whether an award would be paid now.
func (b *Board) earns(a kit.Award) bool {
	there := func(u *Unit) bool { return u.isReal() && a.Area.Contains(u.Hex) }
	return b.counters(a.Side.Enemy, there) == nil && (!a.Held || slices.ContainsFunc(b.counters(a.Side, there), b.bears))
}

// wouldEarn is earns for a game that ends early. The side that is left could go where it liked.
func (b *Board) wouldEarn(a kit.Award) bool {
	return b.retains(a.Side, func(u *Unit) bool { return !a.Held || u.inCompany() })
}

// retains reports whether a side has a real unit in the game that passes a test.
func (b *Board) retains(side *kit.Side, test func(*Unit) bool) bool {
	return slices.ContainsFunc(slices.Collect(b.army(side)), func(u *Unit) bool { return u.inGame() && u.isReal() && test(u) })
}

func (u *Unit) inCompany() bool { return !u.Company.Independent }

// verdict judges the game as a movement phase ends. It ends early once nothing could change that.
func (b *Board) verdict(last bool) (engine.Verdict, bool) {
	if breaker := b.Victory.Breaker; breaker != nil {
		over := last || !b.retains(breaker, (*Unit).inCompany)
		return wins(breaker.Enemy, "%s has not broken through", breaker.Name), over
	}
	if !last && b.retains(b.Sides[0], anyUnit) && b.retains(b.Sides[1], anyUnit) {
		return engine.Verdict{}, false
	}
	points := [2]int{b.kills(b.Sides[0]), b.kills(b.Sides[1])}
	for _, a := range b.Victory.Awards {
		if last && b.earns(a) || !last && b.wouldEarn(a) {
			points[a.Side.Index] += a.Points
		}
	}
	for _, side := range b.Sides {
		if own, other := points[side.Index], points[side.Enemy.Index]; own > other {
			return wins(side, "%d victory points to %d", own, other), true
		}
	}
	return engine.Verdict{Text: fmt.Sprintf("A draw: %d victory points each.", points[0])}, true
}

// finish ends the game, and turns everything up.
func (f *field) finish(v engine.Verdict) {
	if f.tellLeg(); !f.play.Trial() {
		f.tellTracks()
		f.openCommands(kit.Unlimited)
		for i := range f.Units {
			u := &f.Units[i]
			u.Up = u.onMap()
			f.disclose(u)
		}
	}
	f.play.Finish(v)
}
