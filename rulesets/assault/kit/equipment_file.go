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
