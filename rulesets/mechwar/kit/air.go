package kit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

// airFile may be missing, as from the components that a game without air units has stored.
const airFile = "air.txt"

var airKeys = strings.Fields("aircraft air-defenses")

// Air is a scenario's aircraft and air defenses.
type Air struct {
	AirCharts
	Flights []*Flight
	Screens []Screen
	// Busy says that the scenario has aircraft or helicopters.
	Busy bool
	// Blizzard says that not even RABFAC lets aircraft fly [20.24].
	Blizzard bool
}

// AirData is what a data sheet says of air defense, or of an air unit as a target.
type AirData struct {
	// Class is the defense class, and 0 for A.
	Class int
	// GunLoss and MissileLoss are the highest dice with which it survives a hit [20.8].
	GunLoss, MissileLoss int
	// Controller says that it can carry RABFAC [20.24].
	Controller bool
}

// Ordnance is what an aircraft carries besides its cannon. The values are stored.
type Ordnance int

// The loads of 202.3.
const (
	Unloaded Ordnance = iota
	Bombs
	SmartBombs
	Missiles
	Mavericks
)

// OrdnanceNames has the word for each Ordnance.
var OrdnanceNames = strings.Fields("guns bombs smart-bombs missiles mavericks")

func (l Ordnance) String() string { return OrdnanceNames[l] }

// IsBombs reports whether the load needs a target hex.
func (l Ordnance) IsBombs() bool { return l == Bombs || l == SmartBombs }

// Aircraft is the data sheet of a fixed-wing type.
type Aircraft struct {
	AirData
	Model            string
	Points, TurnMode int
	// Bombs is its column of 14.31. It strafes OnVehicles on a column of 10.3, and OnInfantry on one of 9.3.
	Bombs                  Caliber
	OnVehicles, OnInfantry int
	// These are the depletion numbers of its cannon, and of its two kinds of missile [202.3].
	CannonAmmo, MissileAmmo, MaverickAmmo int
}

// Flight is one aircraft of a scenario, which makes one strike.
type Flight struct {
	*Aircraft
	Index int
	Name  string
	Side  *Side
	// Loads has those that it may carry, the usual one first.
	Loads []Ordnance
	// From is the first turn in which it may be plotted. Preplots says that it may be in the set-up, for any turn.
	From     int
	Preplots bool
}

func (f *Flight) String() string { return f.Name }

// Screen is some air defense units of one kind beyond an edge of the map.
type Screen struct {
	Side            *Side
	Edge            Edge
	System          System
	Units, Vehicles int
}

func (t *Type) readAirData(data *component.Traits) {
	if t.Flies() {
		const classE = 4
		t.Air = AirData{Class: classE, GunLoss: 2, MissileLoss: 1}
		t.Air.read(data)
		return
	}
	exposed := !t.OnFoot() && data.Flag("exposed-air-defense")
	if gun := data.Choice("flak", systemNames[:Missile1], -1); gun >= 0 {
		t.Weapons = append(t.Weapons, Weapon{Arm: AirGun, Grade: gun, External: exposed})
	}
	if missile := data.Choice("sam", systemNames[Missile1:], -1); missile >= 0 {
		t.Weapons = append(t.Weapons, Weapon{Arm: AirMissile, Grade: int(Missile1) + missile, External: exposed})
	}
	t.Air.Controller = !t.OnFoot() && data.Flag("rabfac")
}

func (a *AirData) read(data *component.Traits) {
	a.Class = data.Choice("defense", letters("ABCDEF"), a.Class)
	if losses := data.Numbers("losses", 2, 0, 6); losses != nil {
		a.GunLoss, a.MissileLoss = losses[0], losses[1]
	}
}

// IsAirDefense reports whether a weapon fires at air units, and at nothing else.
func (w Weapon) IsAirDefense() bool { return w.Arm == AirGun || w.Arm == AirMissile }

func (k *Kit) readAir(set component.Set) error {
	k.Air.Busy = len(k.rows("aircraft")) > 0 || slices.ContainsFunc(k.Counters, func(c *Counter) bool { return c.Flies() })
	if set[airFile] == "" {
		if k.Air.Busy || len(k.rows("air-defenses")) > 0 {
			return k.section.Errorf("air units need the file %s: add that, or remove them", airFile)
		}
		return nil
	}
	if k.Air.Busy {
		k.chosen[OptionAmmunition] = true // [22.14]
	}
	file, err := set.Parse(airFile)
	if err != nil {
		return err
	}
	models, err := readAircraft(file)
	if err = cmp.Or(file.OnlyPlain("tracking", "strength", "hits", "modifiers", "aircraft"), k.Air.read(file), err); err != nil {
		return err
	}
	for _, row := range k.section.Rows {
		switch row.Word(0) {
		case "wind":
			k.Air.Blizzard = row.Word(1) == "blizzard"
		case "aircraft":
			err = k.readFlight(row, models)
		case "air-defenses":
			err = k.readScreen(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readAircraft(file *component.File) (map[string]*Aircraft, error) {
	models, given := map[string]*Aircraft{}, component.Given{}
	for _, row := range file.Rows("aircraft", "") {
		if err := row.Want(3, "NAME POINTS DATA..."); err != nil {
			return nil, err
		}
		points, err := row.Int(1, 0, 999)
		a, data := &Aircraft{Model: strings.ToUpper(row.Word(0)), Points: points}, row.Traits(row.Fields[2:])
		data.Need("defense", "losses", "turn-mode", "bombs", "strafe-vehicles", "strafe-infantry")
		a.read(data)
		a.TurnMode, a.Bombs = data.Number("turn-mode", 1, 5, 1), Caliber(data.Choice("bombs", caliberNames[:Frog], 0))
		a.OnVehicles, a.OnInfantry = data.Choice("strafe-vehicles", letters(ColumnLetters), 0), data.Number("strafe-infantry", 0, 9, 0)
		a.CannonAmmo = data.Number("strafe-ammo", 1, 6, 0)
		if numbers := data.Numbers("missile-ammo", 2, 1, 6); numbers != nil {
			a.MissileAmmo, a.MaverickAmmo = numbers[0], numbers[1]
		}
		if err = cmp.Or(err, data.Done(), given.Once(row, a.Model)); err != nil {
			return nil, err
		}
		models[a.Model] = a
	}
	return models, nil
}

var flightName = regexp.MustCompile(`^[A-Z]+[0-9]+$`)

func (k *Kit) readFlight(row component.Row, models map[string]*Aircraft) error {
	if err := row.Want(4, "aircraft SEAT NAME TYPE DATA..."); err != nil {
		return err
	}
	side, err := k.seatIn(row)
	f := &Flight{Aircraft: models[strings.ToUpper(row.Word(3))], Index: len(k.Air.Flights), Name: strings.ToUpper(row.Word(2)), Side: side}
	switch {
	case f.Aircraft == nil:
		return row.Errorf("%s has no aircraft %+.20q: add it there, or write %s", airFile, row.Fields[3], orders.List(slices.Sorted(maps.Keys(models)), "or"))
	case !flightName.MatchString(f.Name):
		return row.Errorf("%+.20q could be taken for a word of an order: name an aircraft with letters and then digits, as in F1", row.Fields[2])
	}
	data := row.Traits(row.Fields[4:])
	f.From, f.Preplots = data.Number("turn", 1, k.Turns, 1), data.Flag("preplot")
	if f.Preplots && f.From > 1 {
		data.Fail(row.Errorf("an aircraft that comes later cannot be plotted in the set-up: remove `preplot` or `turn`"))
	}
	loads, _ := data.Take("loads")
	for name := range strings.SplitSeq(cmp.Or(loads, "bombs,missiles"), ",") {
		load, err := row.OneOf(name, OrdnanceNames)
		data.Fail(err)
		f.Loads = append(f.Loads, Ordnance(load))
	}
	k.Air.Flights = append(k.Air.Flights, f)
	return cmp.Or(err, data.Done(), k.claim(row, f.Name, nil))
}

func (k *Kit) readScreen(row component.Row) error {
	if err := row.Want(5, "air-defenses SEAT EDGE COUNT SYSTEM vehicles=N"); err != nil {
		return err
	}
	side, err1 := k.seatIn(row)
	edge, err2 := row.OneOf(row.Word(2), edgeNames)
	units, err3 := row.Int(3, 1, 30)
	system, err4 := row.OneOf(row.Word(4), systemNames)
	data := row.Traits(row.Fields[5:])
	data.Need("vehicles")
	k.Air.Screens = append(k.Air.Screens, Screen{side, Edge(edge), System(system), units, data.Number("vehicles", 1, mostVehicles, 1)})
	return cmp.Or(err1, err2, err3, err4, data.Done())
}

// Flight returns the aircraft with a name, or nil.
func (k *Kit) Flight(name string) *Flight {
	for _, f := range k.Air.Flights {
		if strings.EqualFold(f.Name, name) {
			return f
		}
	}
	return nil
}

// IsFlight reports whether a name is that of an aircraft.
func (k *Kit) IsFlight(name string) bool { return k.Flight(name) != nil }
