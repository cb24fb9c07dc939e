package mechwar

import "github.com/umpire/umpire/rulesets/mechwar/kit"

// Claims is what units have done toward the victory conditions.
type Claims struct{}

// claimsFor returns what a side, or with nil an onlooker, may know of it.
func (b *Board) claimsFor(*kit.Side) Claims { return Claims{} }

// claimsFit reports whether a saved one fits the components.
func (b *Board) claimsFit() bool { return true }

// claimGround follows a counter's entry into a hex.
func (f *field) claimGround(*Unit) {}

// claimExit comes just before a real unit leaves the map from its hex.
func (f *field) claimExit(*Unit) {}
