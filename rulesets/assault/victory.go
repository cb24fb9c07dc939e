package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Holder is a side's index plus one, or 0 for nobody.
type Holder uint8

func holderOf(side *kit.Side) Holder {
	if side == nil {
		return 0
	}
	return Holder(side.Index + 1)
}

// Claim is who holds an objective. A face-down counter may be a dummy, so each side has its belief too.
type Claim struct {
	Holder   Holder    `json:"holder,omitzero"`
	Believed [2]Holder `json:"believed,omitzero"`
	// Public is the last side that was seen to hold it.
	Public Holder `json:"public,omitzero"`
}

// claimsFor returns the claims as a side believes them. An onlooker goes by what both have seen.
func (b *Board) claimsFor(own *kit.Side) []Claim {
	claims := make([]Claim, len(b.Claims))
	for i, c := range b.Claims {
		if claims[i].Holder = c.Public; own != nil {
			claims[i].Holder = c.Believed[own.Index]
		}
	}
	return claims
}

// claimObjectives gives each objective to a side that ends a movement phase with a real, unbroken
// unit in it, and no enemy counter there [24.E].
func (f *field) claimObjectives() {
	f.Claims = slices.Clone(f.Claims)
	for i, o := range f.Objectives {
		for _, side := range f.Sides {
			holders := f.counters(side, func(u *Unit) bool { return o.Contains(u.Hex) && u.isReal() && f.morale(u) != Broken })
			if holders == nil || slices.ContainsFunc(f.positions(side.Enemy), o.Contains) {
				continue
			}
			c, holder := &f.Claims[i], holderOf(side)
			if c.Holder = holder; c.Believed[side.Index] != holder {
				f.confide(side, "You hold %s.", o.Name)
			}
			if c.Believed[side.Index] = holder; !slices.ContainsFunc(holders, (*Unit).isUp) {
				continue
			}
			if c.Public = holder; c.Believed[side.Enemy.Index] != holder {
				c.Believed[side.Enemy.Index] = holder
				f.publish(engine.Event{Kind: engine.Noted, Spared: true, Text: fmt.Sprintf("%s holds %s.", side.Name, o.Name)}, side)
			}
		}
	}
}

// tally is a side's victory points before its multiplier.
type tally struct{ kills, ground, exits int }

func (t tally) sum() int { return t.kills + t.ground + t.exits }

func (b *Board) tally(side *kit.Side) (t tally) {
	for i := range b.Units {
		switch u := &b.Units[i]; {
		case u.Side != side:
			t.kills += u.Lost * u.Worth
		case u.Left != hex.None && u.Left.Column() == side.Enemy.Home && u.isReal() && u.Class != kit.Soft:
			t.exits += u.Strength * side.Exit
		}
	}
	for i, o := range b.Objectives {
		if b.Claims[i].Holder == holderOf(side) {
			t.ground += o.Points
		}
	}
	return t
}

// multiplier returns that of a side's force level, in tenths.
func (b *Board) multiplier(side *kit.Side) int { return side.Multipliers[b.Levels[side.Index]-1] }

func tenths(n int) string { return fmt.Sprintf("%d.%d", n/10, n%10) }

// score words how a side stands. Its multiplier is left out where that is not known.
func (b *Board) score(side *kit.Side) string {
	t := b.tally(side)
	words := fmt.Sprintf("%s: %d for losses, %d for ground", side.Name, t.kills, t.ground)
	if side.Exit > 0 {
		words += fmt.Sprintf(", %d for exits", t.exits)
	}
	if level := b.Levels[side.Index]; level > 0 {
		return words + fmt.Sprintf("; %d times %s for force level %d is %s", t.sum(), tenths(b.multiplier(side)), level, tenths(t.sum()*b.multiplier(side)))
	}
	return words + fmt.Sprintf("; %d, times a secret multiplier", t.sum())
}

// scoreLines words the score and how it is made.
func (b *Board) scoreLines() []string {
	lines := []string{b.score(b.Sides[0]), b.score(b.Sides[1])}
	if !b.Over {
		lines = append(lines, "That is as far as you know: the enemy may have losses, ground and exits that you have not seen.")
	}
	var places []string
	for i, o := range b.Objectives {
		holder := "nobody"
		if h := b.Claims[i].Holder; h > 0 {
			holder = b.Sides[h-1].Name
		}
		places = append(places, fmt.Sprintf("%s %s (%d, %s)", o.Name, o.Middle(), o.Points, holder))
	}
	if places != nil {
		lines = append(lines, "Objectives: "+orders.List(places, "and")+".")
	}
	for _, side := range b.Sides {
		if side.Exit > 0 {
			lines = append(lines, fmt.Sprintf("%s gets %s for each step, but for trucks, that leaves from column %02d.", side.Name, orders.Counted(side.Exit, "point"), side.Enemy.Home))
		}
	}
	return lines
}

// finish shows everything, and gives the verdict [24.E].
func (f *field) finish() {
	if f.rehearsing() {
		f.play.Finish(engine.Verdict{})
		return
	}
	f.Over = true
	var points [2]int
	for _, side := range f.Sides {
		points[side.Index] = f.tally(side).sum() * f.multiplier(side)
		f.announce(engine.Noted, side, nil, "%s.", f.score(side))
	}
	if points[0] == points[1] {
		f.play.Finish(engine.Verdict{Text: fmt.Sprintf("A draw, with %s victory points each.", tenths(points[0]))})
		return
	}
	winner := f.Sides[raised(points[1] > points[0])]
	f.play.Finish(engine.Verdict{
		Winners: []engine.Seat{winner.Seat},
		Text:    fmt.Sprintf("%s wins: %s victory points to %s.", winner.Name, tenths(points[winner.Index]), tenths(points[winner.Enemy.Index])),
	})
}
