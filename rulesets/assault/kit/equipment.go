package kit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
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

// equipment is what units.txt defines, by name in lower case.
type equipment struct {
	types map[string]*Type
	guns  map[string]*Gun
	// ranges has the furthest range of each column of the fire data.
	ranges []int
}

func readEquipment(f *component.File) (*equipment, error) {
	if err := cmp.Or(f.Only("types", "ranges", "fire", "indirect", "counters"), f.Plain("types", "ranges", "fire", "indirect")); err != nil {
		return nil, err
	}
	e := &equipment{types: map[string]*Type{}, guns: map[string]*Gun{}}
	for _, section := range []struct {
		name string
		read func(component.Row) error
	}{{"indirect", e.readGun}, {"types", e.readType}, {"ranges", e.readRanges}, {"fire", e.readRound}} {
		for _, row := range f.Rows(section.name, "") {
			if err := section.read(row); err != nil {
				return nil, err
			}
		}
	}
	return e, nil
}

func (e *equipment) readGun(row component.Row) error {
	if e.guns[row.Word(0)] != nil {
		return row.Errorf("%s has indirect fire data above: remove one row", row.Fields[0])
	}
	t := row.Traits(row.Fields[1:])
	t.Need("value", "range", "supply")
	e.guns[row.Word(0)] = &Gun{
		Type: row.Fields[0], Value: t.Number("value", 1, 99, 0), Max: t.Number("max", 1, 20, 1), ICM: t.Number("icm", 1, 20, 0),
		Incendiary: t.Number("incendiary", 1, 20, 0), Chemical: t.Number("chemical", 1, 20, 0),
		Range: t.Number("range", 1, 999, 0), Supply: t.Number("supply", 1, 999, 0), Guided: t.Flag("guided"),
	}
	return t.Done()
}

var moveShape = regexp.MustCompile(`^(?:([twr])([1-9]\d?)(a?)|([ls]))$`)

func (e *equipment) readType(row component.Row) error {
	if err := row.Want(5, "NAME CLASS KIND POINTS move=T5"); err != nil {
		return err
	}
	if e.types[row.Word(0)] != nil {
		return row.Errorf("there is a type %s above: rename one", row.Fields[0])
	}
	class, err1 := row.OneOf(row.Word(1), strings.Fields("personnel weapon soft afv"))
	kind, err2 := row.OneOf(row.Word(2), Kinds)
	worth, err3 := row.Int(3, 0, 999)
	y := &Type{Name: row.Fields[0], Class: Class(class), Kind: Kinds[kind], Worth: worth, Gun: e.guns[row.Word(0)]}
	t := row.Traits(row.Fields[4:])
	move, _ := t.Take("move")
	if parts := moveShape.FindStringSubmatch(move); parts == nil {
		t.Fail(row.Errorf("move=%+.10q will not do: write T, W or R with an allowance and perhaps A, as in T5A, or else L or S", move))
	} else {
		points, _ := strconv.Atoi(parts[2]) // none is 0
		y.Mobility, y.Allowance, y.Amphibious = Mobility(strings.Index("twrls", parts[1]+parts[4])), chart.MP(points)*chart.WholeMP, parts[3] != ""
	}
	if y.IsVehicle() != (y.Class >= Soft) {
		t.Fail(row.Errorf("only the classes soft and afv are vehicles: give them T, W or R, and the others L or S"))
	}
	if y.Class == AFV {
		y.readArmor(t)
	}
	if y.IsVehicle() {
		y.Hold = Hold(t.Choice("carries", []string{"nothing", "leg", "static"}, int(NoHold)))
	}
	y.Recon, y.Thermal, y.ThermalMissile, y.Periscope = t.Flag("recon"), t.Flag("thermal"), t.Flag("thermal-missile"), t.Flag("periscope")
	e.types[row.Word(0)] = y
	return cmp.Or(err1, err2, err3, t.Done())
}

func (t *Type) readArmor(data *component.Traits) {
	data.Need("armor")
	if values := data.Numbers("armor", 2, 0, 99); values != nil {
		t.Front.Value, t.Flank.Value = values[0], values[1]
	}
	// Chobham adds 0 to confirm a hit, laminate 2 and plain armor 4 [13.B.3].
	makes := []string{"chobham", "laminate", "plain"}
	t.Front.Addition, t.Flank.Addition = 2*data.Choice("front", makes, 2), 2*data.Choice("flank", makes, 2)
}

func (e *equipment) readRanges(row component.Row) error {
	for i := range row.Fields {
		least := 0
		if len(e.ranges) > 0 {
			least = e.ranges[len(e.ranges)-1] + 1
		}
		n, err := row.Int(i, least, 199)
		if err != nil {
			return err
		}
		e.ranges = append(e.ranges, n)
	}
	return nil
}

func (e *equipment) typeIn(row component.Row) (*Type, error) {
	if y := e.types[row.Word(0)]; y != nil {
		return y, nil
	}
	return nil, row.Errorf("there is no type %+.20q: add it under [types]", row.Fields[0])
}

func (e *equipment) readRound(row component.Row) error {
	y, err := e.typeIn(row)
	if err := cmp.Or(err, row.Exactly(4+len(e.ranges), "TYPE ROUND RATE SUPPLY, and a cell for each column of [ranges]")); err != nil {
		return err
	}
	ammo, err1 := row.OneOf(row.Word(1), AmmoWords)
	rate, err2 := row.Int(2, 1, 9)
	r := &Round{Ammo: Ammo(ammo), Rate: rate, Pool: Ammo(ammo)}
	if err := cmp.Or(err1, err2, r.readSupply(row, y)); err != nil {
		return err
	}
	if y.Round(r.Ammo) != nil {
		return row.Errorf("%s has %s above: remove one row", y.Name, r.Ammo)
	}
	for i, furthest := range e.ranges {
		var cell Effect
		switch {
		case row.Word(4+i) == "x":
		case r.Ammo.AntiArmor():
			cell.Value, cell.Penetration, err = pair(row, row.Word(4+i), ":", 99)
		default:
			cell.Value, err = row.Int(4+i, 1, 99)
		}
		if err != nil {
			return err
		}
		for len(r.effects) <= furthest {
			r.effects = append(r.effects, cell)
		}
	}
	for len(r.effects) > 0 && r.effects[r.Reach()].Value == 0 {
		r.effects = r.effects[:r.Reach()]
	}
	y.Rounds = append(y.Rounds, r)
	return nil
}

func (r *Round) readSupply(row component.Row, y *Type) (err error) {
	switch shared := slices.Index(AmmoWords, row.Word(3)); {
	case row.Word(3) == "shells" && y.Gun != nil:
		r.Supply, r.Pool = y.Gun.Supply, Shells
	case shared >= 0 && y.Round(Ammo(shared)) != nil:
		r.Supply, r.Pool = y.Round(Ammo(shared)).Supply, y.Round(Ammo(shared)).Pool
	default:
		if r.Supply, err = row.Int(3, 1, 999); err != nil {
			err = fmt.Errorf("%w, or a round that this type has above, or `shells` if it is under [indirect]", err)
		}
	}
	return err
}

// Shells is the pool of a unit's indirect fire, which follows those of its rounds.
const Shells = Ammos
