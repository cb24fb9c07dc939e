package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Claims is what units have done toward the victory conditions, with the latest last.
type Claims []Claim

// Claim says that a side has had a platoon in a hex, or has taken platoons off the map from it.
type Claim struct {
	Side int     `json:"side"`
	Hex  hex.Hex `json:"hex"`
	Exit bool    `json:"exit,omitzero"`
	// Points is what those that left were worth.
	Points int `json:"points,omitzero"`
	// Seeming says that this is only what the enemy saw. He cannot tell a platoon's morale or
	// command, nor what it carries, so it scores nothing.
	Seeming bool `json:"seeming,omitzero"`
}

// add puts a claim last, in place of any like it.
func (claims Claims) add(c Claim) Claims {
	var kept Claims
	for _, old := range claims {
		if points := old.Points; old == (Claim{c.Side, c.Hex, c.Exit, points, c.Seeming}) {
			c.Points += points
		} else {
			kept = append(kept, old)
		}
	}
	return append(kept, c)
}

// both returns a claim as a fact and as what was seen.
func (c Claim) both() []Claim {
	fact, seeming := c, c
	fact.Seeming, seeming.Seeming = false, true
	return []Claim{fact, seeming}
}

// claimsFor returns what a side, or with nil an onlooker, may know. What it saw of another stands for fact.
func (b *Board) claimsFor(own *kit.Side) (known Claims) {
	for _, c := range b.Claims {
		switch mine := b.Sides[c.Side] == own; {
		case mine && !c.Seeming:
			known = append(known, c)
		case !mine && c.Seeming:
			known = append(known, c.both()...)
		}
	}
	return known
}

// openClaims lets everyone know the facts, as the game ends.
func (b *Board) openClaims() {
	var opened Claims
	for _, c := range b.Claims {
		if !c.Seeming {
			opened = append(opened, c.both()...)
		}
	}
	b.Claims = opened
}

// claimsFit reports whether a saved one fits the components.
func (b *Board) claimsFit() bool {
	return !slices.ContainsFunc(b.Claims, func(c Claim) bool { return !between(c.Side, 0, 1) || !b.allOnMap(c.Hex) || c.Points < 0 })
}

// holder returns the side that was last in a hex, or nil [206.33].
func (b *Board) holder(h hex.Hex) *kit.Side {
	for _, c := range slices.Backward(b.Claims) {
		if c.Hex == h && !c.Exit && !c.Seeming {
			return b.Sides[c.Side]
		}
	}
	return nil
}

// claimed reports whether a side has been in a condition's area, or left the map from it if that
// is the aim, and what those that left were worth.
func (b *Board) claimed(c kit.Condition) (points int, done bool) {
	for _, claim := range b.Claims {
		if claim.Side == c.Side.Index && claim.Exit == (c.Aim == kit.Exit) && !claim.Seeming && c.Area.Contains(claim.Hex) {
			points, done = points+claim.Points, true
		}
	}
	return points, done
}

// claimGround follows a counter's entry into a hex. One that the enemy is in changes no hands until he is gone.
func (f *field) claimGround(u *Unit) {
	for _, c := range f.Victory.All {
		switch {
		case c.Aim != kit.Control && c.Aim != kit.Enter, !c.Area.Contains(u.Hex):
		case c.Aim == kit.Enter && c.Side == u.side(), c.Aim == kit.Control && !f.engaged(u):
			claim := Claim{Side: u.side().Index, Hex: u.Hex}
			if f.bears(u) {
				f.Claims = f.Claims.add(claim)
			}
			if claim.Seeming = true; u.Up && u.isReal() && u.inCompany() {
				f.Claims = f.Claims.add(claim)
			}
		}
	}
}

// claimStands has every counter claim the hex that it is in, however it came there or came to count.
func (f *field) claimStands() {
	for i := range f.Units {
		if u := &f.Units[i]; u.onMap() {
			f.claimGround(u)
		}
	}
}

// claimExit comes just before a real unit leaves the map from its hex.
func (f *field) claimExit(u *Unit) {
	if !f.isWayOut(u.side(), u.Hex) {
		return
	}
	claim := Claim{Side: u.side().Index, Hex: u.Hex, Exit: true}
	if !f.bears(u) {
		f.confide(u.side(), "%s does not count toward victory [206.35].", u)
	} else {
		for _, leaver := range lists.With(f.passengers(u), u) {
			if f.counts(leaver) {
				claim.Points += leaver.Strength * leaver.Points
			}
		}
		f.Claims = f.Claims.add(claim)
	}
	// A way out that wins the game would have ended it.
	if claim.Points, claim.Seeming = u.Strength*u.Points, true; u.inCompany() && f.Victory.Win == nil {
		f.Claims = f.Claims.add(claim)
	}
}

// isWayOut reports whether a side gains anything by leaving the map from a hex.
func (b *Board) isWayOut(side *kit.Side, h hex.Hex) bool {
	return slices.ContainsFunc(b.Victory.All, func(c kit.Condition) bool { return c.Side == side && c.Aim == kit.Exit && c.Area.Contains(h) })
}
