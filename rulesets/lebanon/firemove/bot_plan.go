package firemove

import "github.com/umpire/umpire/engine/hex"

// StepWorth is the scale of a Plan: what an ordinary step is worth.
const StepWorth = 100

// Plan is what a game tells the bot of one seat. Allies work out each other's moves from
// it, so only Standing may differ between them. The zero Plan keeps to cover, and
// attacks when that pays.
type Plan struct {
	// Worth rates the loss of some steps by a unit of either side. Nil means StepWorth each.
	Worth func(u *Unit, steps int) int
	// Hunt sends the units after the enemy's, wherever those are.
	Hunt bool
	// Goals are hexes to take or to hold, and Sites those whose sites are worth bombarding.
	Goals, Sites []Goal
	// Shelter rates a hex for a unit beyond what the combat table says of it. It may be nil.
	Shelter func(u *Unit, h hex.Hex) int
	// Caution is what each unit of an attack must be expected to gain by it.
	Caution int
	// Reserve is how many markers are kept for answers and for defense. Risk is the cost
	// of using one where it may be lost.
	Reserve, Risk int
	// Entries returns the hexes in which a unit that is off the map could arrive, by the
	// order `EntryVerb UNIT HEX`. It may be nil.
	Entries   func(u *Unit) []hex.Hex
	EntryVerb string
	// Standing are standing orders, each without its first word. The bot leaves out any
	// of a kind that the seat already has.
	Standing []string

	// leavers is how many units may march off the map in this turn.
	leavers int
}

// Goal is a hex that is worth something.
type Goal struct {
	Hex   hex.Hex
	Worth int
	// Nation is the one that cares for it, or nil for the whole side.
	Nation *Nation

	crew int // how many pieces it needs, if more than one
}

func (g Goal) concerns(u *Unit) bool { return g.Nation == nil || g.Nation == u.Nation }

func (p *Plan) worth(u *Unit, steps int) int {
	if p.Worth == nil {
		return steps * StepWorth
	}
	return p.Worth(u, steps)
}
