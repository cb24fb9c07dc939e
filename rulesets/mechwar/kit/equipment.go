package kit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// The greatest strengths of a platoon.
const (
	MostVehicles = 5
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

var typeName = regexp.MustCompile(`^[A-Z][A-Z0-9]{0,4}$`)

func readTypes(file *component.File, charts *Charts) (map[string]*Type, error) {
	types, given := map[string]*Type{}, component.Given{}
	for _, row := range file.Rows("types", "") {
		t, err := readType(row, charts)
		if err != nil {
			return nil, err
		}
		if err := given.Once(row, "the type "+t.Name); err != nil {
			return nil, err
		}
		types[t.Name] = t
	}
	return types, nil
}

func readType(row component.Row, charts *Charts) (*Type, error) {
	if err := row.Want(3, "NAME CLASS POINTS DATA..."); err != nil {
		return nil, err
	}
	class, err1 := row.OneOf(row.Word(1), classNames[:Dummy])
	points, err2 := row.Int(2, 0, 999)
	t := &Type{Name: strings.ToUpper(row.Word(0)), Class: Class(class), Points: points}
	if !typeName.MatchString(t.Name) {
		return nil, row.Errorf("%+.20q will not fit a counter: name a type with up to five letters and digits", row.Fields[0])
	}
	data := row.Traits(row.Fields[3:])
	switch {
	case t.OnFoot():
		t.readInfantry(data)
	case t.Flies():
		t.readHelicopter(data)
	default:
		t.readVehicle(data)
	}
	t.readHeavyWeapons(data, charts)
	t.readIndirect(data)
	t.readAirData(data)
	t.readRadioData(data)
	t.readGear(data)
	return t, cmp.Or(err1, err2, data.Done())
}

func (t *Type) readInfantry(data *component.Traits) {
	data.Need("rifles")
	copy(t.Rifles[:], data.Numbers("rifles", len(t.Rifles), 0, 9))
	t.Allowance, t.Steps, t.Weapons = 1, data.Number("steps", 1, MostSteps, MostSteps), []Weapon{{Arm: Rifles}}
	if rating := data.Choice("rocket", letters("RBA"), -1); rating >= 0 {
		t.Weapons = append(t.Weapons, Weapon{Arm: Rocket, Grade: rating})
	}
}

func (t *Type) readVehicle(data *component.Traits) {
	data.Need("profile", "armor", "mp")
	t.Profile, t.Armor = data.Choice("profile", letters("ABCDE"), 0), Armor(data.Choice("armor", armorNames, 0))
	t.Allowance, t.Hold = data.Number("mp", 1, 30, 1), Hold(1+data.Choice("carries", []string{"hatch", "mixed"}, -1))
	t.Smoke, t.OpenTop = data.Flag("smoke"), data.Flag("open-top")
	for _, key := range []string{"mg", "second-mg"} {
		if mount := data.Choice(key, []string{"internal", "external"}, -1); mount >= 0 {
			t.Weapons = append(t.Weapons, Weapon{Arm: MachineGun, External: mount == 1})
		}
	}
	if data.Flag("coaxial") {
		t.Weapons = append(t.Weapons, Weapon{Arm: Coaxial})
	}
}

func (t *Type) readHelicopter(data *component.Traits) {
	t.Armor, t.Allowance = Light, Unlimited
	if t.Lifts = data.Number("lifts", 1, 9, 0); t.Lifts > 0 {
		t.Hold = Cabin
	}
	if data.Flag("pods") {
		const class3 = 2 // the rules give pods no table
		t.Weapons = append(t.Weapons, Weapon{Arm: Pods, Grade: class3})
	}
}

func (t *Type) readHeavyWeapons(data *component.Traits, charts *Charts) {
	guns := []string{"optical", "coincident", "laser", "class-1", "class-2", "class-3"}
	gun := Weapon{Arm: HeavyGun, Grade: data.Choice("gun", guns, -1), Secondary: data.Choice("secondary", guns[:Laser], 0), OnFoot: true}
	if gun.Grade > Laser {
		gun.Arm, gun.Grade = MediumGun, gun.Grade-Laser-1
	}
	if gun.External = !t.OnFoot() && !t.Flies() && t.Armor == Light; gun.Grade >= 0 {
		t.Weapons = append(t.Weapons, gun)
	}
	names := slices.Sorted(maps.Keys(charts.Missiles))
	missile := Weapon{Arm: Missile, External: data.Flag("exposed-missile"), OnFoot: data.Flag("dismounted-missile")}
	if i := data.Choice("missile", names, -1); i >= 0 && data.Fault() == nil {
		missile.Name, missile.Ranges = names[i], charts.Missiles[names[i]]
		t.Weapons = append(t.Weapons, missile)
	}
}

func (t *Type) readIndirect(data *component.Traits) {
	if t.Class == Mortar {
		data.Need("mortar")
	}
	if caliber := data.Choice("mortar", caliberNames[:Frog], -1); caliber >= 0 {
		data.Need("range")
		t.Indirect = &Indirect{Caliber: Caliber(caliber), Pattern: Pattern(data.Choice("pattern", patternNames, int(Section)))}
		if ends := data.Numbers("range", 2, 0, 999); ends != nil {
			t.Indirect.Shortest, t.Indirect.Longest = ends[0], ends[1]
		}
		if t.Indirect.Shortest > t.Indirect.Longest {
			data.Fail(data.Row.Errorf("this range ends before it begins: put the shortest first"))
		}
	}
}
