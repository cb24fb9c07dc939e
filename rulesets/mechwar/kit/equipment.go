package kit

import "strings"

// The greatest strengths of a platoon.
const (
	mostVehicles = 5
	MostSteps    = 3
)

// Class is what a unit is for.
type Class int

// The classes.
const (
	Tank Class = iota
	Carrier
	Scout
	Launcher
	Mortar
	BattalionHQ
	BrigadeHQ
	Infantry
	TowedGun
	AirDefense
	Bridger
	Jammer
	Helicopter
	Dummy
)

var classNames = strings.Fields("tank carrier scout launcher mortar battalion brigade infantry gun air-defense bridger jammer helicopter dummy")

func (c Class) String() string { return classNames[c] }

// Armor is a vehicle's armor class, in the order of the columns of 12.11.
type Armor int

// The armor classes.
const (
	Chobham Armor = iota
	Hard
	Protected
	Light
)

var armorNames = []string{"chobham", "hard", "protected", "light"}

func (a Armor) String() string { return armorNames[a] }

// Arm is a kind of weapon system.
type Arm int

// The kinds of weapon system.
const (
	Rifles Arm = iota
	MachineGun
	Coaxial
	HeavyGun
	MediumGun
	Rocket
	Missile
	Pods
	AirGun
	AirMissile
)

// String gives the word by which orders and reports know it.
func (a Arm) String() string {
	return [...]string{"rifles", "mg", "coax", "gun", "gun", "rocket", "missile", "pods", "flak", "sam"}[a]
}

// Laser is the Grade of a heavy gun with a laser rangefinder.
const Laser = 2

// Weapon is one weapon system.
type Weapon struct {
	Arm Arm
	// Slot is its place among the weapons of its type.
	Slot int
	// Grade is its place among the three sights, gun classes or rocket ratings of its table.
	Grade int
	// Secondary is the Grade of a laser that smoke has blinded.
	Secondary int
	// External says that the crew must open up to fire it.
	External bool
	// OnFoot says that it cannot be fired from a carrier.
	OnFoot bool
	// Name and Ranges are a missile's row of 11.3.
	Name   string
	Ranges Table
	// Depletion is the highest die that costs it a level of ammunition, or 0 [22.11].
	Depletion int
}

// IsGun reports whether it is a main gun, heavy or medium.
func (w Weapon) IsGun() bool { return w.Arm == HeavyGun || w.Arm == MediumGun }

// Hold is how a vehicle's passengers fight from it.
type Hold int

// The mounted combat classes. NoHold carries nobody, and nobody fights from the Cabin of a helicopter.
const (
	NoHold Hold = iota
	Hatch
	Mixed
	Cabin
)

// Type is one line of a data sheet.
type Type struct {
	Name   string
	Class  Class
	Points int
	// Profile is 0 for A.
	Profile   int
	Armor     Armor
	Allowance int
	Weapons   []Weapon
	// Rifles is infantry's full strength at 0, 1, 2-3 and 4-5 hexes, and Steps its full size.
	Rifles [4]int
	Steps  int
	Hold   Hold
	// Smoke says that it can make its own, and OpenTop that shells find it Light.
	Smoke, OpenTop bool
	// Indirect is set for on-map artillery.
	Indirect *Indirect

	Gear
	Air   AirData
	Radio RadioData
}

// Indirect is the data of on-map artillery.
type Indirect struct {
	Caliber           Caliber
	Shortest, Longest int
	Pattern           Pattern
	// Depletion is as for a Weapon.
	Depletion int
}

// OnFoot reports whether the type is infantry.
func (t *Type) OnFoot() bool { return t.Class == Infantry }

// Flies reports whether the type is a helicopter.
func (t *Type) Flies() bool { return t.Class == Helicopter }

// IsHQ reports whether the type is a headquarters.
func (t *Type) IsHQ() bool { return t.Class == BattalionHQ || t.Class == BrigadeHQ }
