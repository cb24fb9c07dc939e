package kit

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/chart"
)

// Class is a unit's defense class [14.A].
type Class int

// The classes. Classes is their number.
const (
	Personnel Class = iota
	Weapon
	Soft // a vehicle without armor
	AFV
	Classes
)

// Mobility is a unit's mobility category [7.D].
type Mobility int

// The categories, with those of vehicles first.
const (
	Tracked Mobility = iota
	Wheeled
	RoadBound
	Leg
	Static
)

// Hold is what a unit can transport [8.B].
type Hold int

// The holds. One for static units takes leg units too.
const (
	NoHold Hold = iota
	HoldsLeg
	HoldsStatic
)

// Ammo is a kind of round for direct fire [12.C].
type Ammo int

// The rounds. Those before HE are for armor. Ammos is their number.
const (
	KP Ammo = iota
	TP
	Msl
	API
	HE
	SA
	APERS
	IS
	Ammos
)

// AmmoWords names each round in orders and files.
var AmmoWords = strings.Fields("kp tp msl api he sa apers is")

func (a Ammo) String() string {
	if a == Msl {
		return "Msl"
	}
	return strings.ToUpper(AmmoWords[a])
}

// AntiArmor reports whether the round has hit numbers and penetrations [13].
func (a Ammo) AntiArmor() bool { return a < HE }

// Kinds are the words by which standing orders know targets.
var Kinds = strings.Fields("tanks carriers scouts launchers artillery observers headquarters infantry guns trucks")

// Type is what all counters of one equipment share.
type Type struct {
	Name  string
	Class Class
	Kind  string
	// Worth is the victory points for each step.
	Worth      int
	Mobility   Mobility
	Allowance  chart.MP
	Amphibious bool
	// Front and Flank are an AFV's [13.B.2].
	Front, Flank Armor
	Hold         Hold
	Recon        bool
	// Thermal sees through chemical smoke. ThermalMissile does so only to spot and to aim missiles [20.B.2].
	Thermal, ThermalMissile bool
	// Periscope is for a launcher that fires from behind its cover [13.A.2].
	Periscope bool
	// Rounds are in the order of the fire data. Gun is nil unless it has indirect fire.
	Rounds []*Round
	Gun    *Gun
}

// Armor is that of one aspect.
type Armor struct {
	Value int
	// Addition is added to confirm a hit on it [13.B.3].
	Addition int
}

// Round is one line of the fire data chart [12.A].
type Round struct {
	Ammo Ammo
	Rate int
	// Supply is its basic load, which is counted against the round Pool [23.A].
	Supply int
	Pool   Ammo
	// effects has an entry for each range at which it may be listed.
	effects []Effect
}

// Effect is a cell of that chart. Value is a hit number or a conventional value, and 0 for an X.
type Effect struct{ Value, Penetration int }

// At returns the round's effect at a range [12.B.1].
func (r *Round) At(distance int) Effect {
	if distance >= len(r.effects) {
		return Effect{}
	}
	return r.effects[distance]
}

// Reach returns the longest range at which it has any effect.
func (r *Round) Reach() int { return len(r.effects) - 1 }

// Gun is one line of the indirect fire data chart [19.C.2].
type Gun struct {
	Type string
	// Value is for each step, and so are the screens. Max and ICM multiply it; ICM is 0 if it has none.
	Value, Max, ICM      int
	Incendiary, Chemical int
	Range, Supply        int
	Guided               bool
}

// Round returns the type's round of one kind, or nil.
func (t *Type) Round(a Ammo) *Round {
	if i := slices.IndexFunc(t.Rounds, func(r *Round) bool { return r.Ammo == a }); i >= 0 {
		return t.Rounds[i]
	}
	return nil
}

// IsVehicle reports whether it has a movement allowance.
func (t *Type) IsVehicle() bool { return t.Mobility < Leg }

// Shells is the pool of a unit's indirect fire, which follows those of its rounds.
const Shells = Ammos
