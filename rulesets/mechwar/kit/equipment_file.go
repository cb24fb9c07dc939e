package kit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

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
