package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// counts reports whether a unit can meet a victory condition of its own side [206.35].
func (b *Board) counts(u *Unit) bool {
	return u.isReal() && !u.Company.Independent && b.company(u).Morale < panicked && b.company(u).Command != Withdraw
}

// breaksThrough reports whether a unit wins the game by leaving the map from where it stands.
func (b *Board) breaksThrough(u *Unit) bool {
	v := b.Victory
	return u.side() == v.Breaker && v.Exit.Holds(b.Map.Grid, u.Hex) && slices.ContainsFunc(with(b.passengers(u), u), b.counts)
}

func (b *Board) breakthrough(u *Unit) engine.Verdict {
	return wins(u.side(), "a unit has left by the %s edge", b.Victory.Exit)
}

func wins(side *kit.Side, format string, args ...any) engine.Verdict {
	return engine.Verdict{Winners: []engine.Seat{side.Seat}, Text: side.Name + " wins: " + fmt.Sprintf(format, args...) + "."}
}

// kills returns a side's points for the enemy's losses [206.31]. On a seat's copy those are the known ones.
func (b *Board) kills(side *kit.Side) (points int) {
	for u := range b.army(side.Enemy) {
		points += u.Lost * u.Points
	}
	return points
}

// earns reports whether an award would be paid now.
func (b *Board) earns(a kit.Award) bool {
	there := func(u *Unit) bool { return u.isReal() && a.Area.Contains(u.Hex) }
	return b.counters(a.Side.Enemy, there) == nil && (!a.Held || slices.ContainsFunc(b.counters(a.Side, there), b.counts))
}

// verdict judges the game as a movement phase ends. It ends early once nothing could change that.
func (b *Board) verdict(last bool) (engine.Verdict, bool) {
	lacks := func(side *kit.Side, test func(*Unit) bool) bool {
		return !slices.ContainsFunc(slices.Collect(b.army(side)), func(u *Unit) bool { return u.inGame() && u.isReal() && test(u) })
	}
	if breaker := b.Victory.Breaker; breaker != nil {
		over := last || lacks(breaker, func(u *Unit) bool { return !u.Company.Independent })
		return wins(breaker.Enemy, "%s has not broken through", breaker.Name), over
	}
	if !last && !lacks(b.Sides[0], anyUnit) && !lacks(b.Sides[1], anyUnit) {
		return engine.Verdict{}, false
	}
	points := [2]int{b.kills(b.Sides[0]), b.kills(b.Sides[1])}
	for _, a := range b.Victory.Awards {
		if b.earns(a) {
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
