package kit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// MostUnits bounds a scenario's counters, dummies included.
const MostUnits = 511

// UnitID numbers a scenario's counters from 1. Zero is none.
type UnitID int

// Counter is a platoon or a dummy as it starts.
type Counter struct {
	*Type
	ID UnitID
	// Name hides that of the Type.
	Name string
	Full int
	// Company is nil for a dummy.
	Company *Company
	Force   *Force
	// StartsIn is the carrier that it begins the game aboard.
	StartsIn UnitID
	// Post, if set, is where it must start.
	Post hex.Hex
	// Plows counts its mine plows, and Snorkeled says that it starts so.
	Plows     int
	Snorkeled bool
}

// Company is the units that share a command.
type Company struct {
	Index int
	Name  string
	Force *Force
	Units []UnitID
	// Independent says that it has no morale of its own.
	Independent bool
	// Opening, if set, is the keyword of the command with which it starts.
	Opening string
	// Weakened says that one of its platoons has been detached [205.24].
	Weakened bool
}

// Force is a battalion, or a brigade's own troops, as one scenario uses it.
type Force struct {
	Index int
	Name  string
	Side  *Side
	// HQ is zero if it has none. Rating is the column of 18.9.
	HQ     UnitID
	Rating int
	// Brigade is the force that it answers to, if any.
	Brigade   *Force
	Companies []*Company
	// Units has its dummies too.
	Units []UnitID
	// Area is where it sets up, about the hex Near, or where it enters from game-turn Arrives on.
	Area    *terrain.Area
	Near    hex.Hex
	Arrives int
	// InColumn, Dismounted and Morale say how it starts.
	InColumn, Dismounted bool
	Morale               int
	Quality              Modifier
	// Ammunition is the level at which it starts, and Short the vehicles that its owner must take from it [208.16].
	Ammunition, Short int
	// Camouflaged and Ambushes say what it may do before the game.
	Camouflaged, Ambushes bool
	// RoadBound keeps it to roads, in column, until its side has seen the enemy [209.26].
	RoadBound bool

	// largest caps the strength of its platoons of tanks.
	largest int
}

var commandNames = []string{"bound", "overwatch", "bounding", "withdraw", "rally"}

var unitName = regexp.MustCompile(`^(\d[A-Z]{1,2}\d?|\d[A-Z]{3}|[A-Z]{1,2}\d{1,2}|[A-Z]\d{3})$`)

// claim gives a name to some units, or with none to a battery.
func (k *Kit) claim(row component.Row, name string, units []UnitID) error {
	if _, taken := k.names[name]; taken {
		return row.Errorf("the name %s is used twice in the scenario %s: rename one", name, k.ID)
	}
	if !unitName.MatchString(name) {
		return row.Errorf("orders could not tell %+.20q from a word or a hex: use up to four letters and digits, as in 1A, 1A2 or G4", name)
	}
	k.names[name] = units
	return nil
}

// Named returns the counters that a name stands for: a unit's, a company's or a force's.
func (k *Kit) Named(name string) []UnitID { return k.names[strings.ToUpper(name)] }

// Counter returns one counter.
func (k *Kit) Counter(id UnitID) *Counter { return k.Counters[id-1] }

func (k *Kit) addCounter(row component.Row, c *Counter) error {
	if len(k.Counters) == MostUnits {
		return row.Errorf("the scenario %s has more than %d counters: take some away", k.ID, MostUnits)
	}
	if c.Post != hex.None && !k.InPlay(c.Post) {
		return row.Errorf("%s is out of bounds in the scenario %s: give %s another hex", c.Post, k.ID, c.Name)
	}
	c.ID = UnitID(len(k.Counters) + 1)
	k.Counters, c.Force.Units = append(k.Counters, c), append(c.Force.Units, c.ID)
	return k.claim(row, c.Name, []UnitID{c.ID})
}

// muster gives a force the companies of a formation of units.txt.
// If any are named, it takes only those.
func (k *Kit) muster(f *Force, rows []component.Row, types map[string]*Type, only []string) error {
	if rows[0].Word(0) != "called" || len(rows[0].Fields) != 2 || len(rows) == 1 {
		return rows[0].Errorf("a formation starts with its name, as in `called 1BN`, and then has a row for each company")
	}
	for _, row := range rows[1:] {
		if only != nil && !slices.Contains(only, row.Word(0)) {
			continue
		}
		if err := k.addCompany(f, row, types); err != nil {
			return err
		}
	}
	f.Name = strings.ToUpper(rows[0].Word(1))
	return k.claim(rows[0], f.Name, slices.Clone(f.Units))
}

func (k *Kit) addCompany(f *Force, row component.Row, types map[string]*Type) error {
	if err := row.Want(3, "NAME TYPE STRENGTH..."); err != nil {
		return err
	}
	kind := types[strings.ToUpper(row.Word(1))]
	if kind == nil {
		return row.Errorf("there is no type %+.20q: add it under [types]", row.Fields[1])
	}
	end := 3
	for end < len(row.Fields) && strings.Trim(row.Fields[end], "0123456789") == "" {
		end++
	}
	data := row.Traits(row.Fields[end:])
	company := &Company{Index: len(k.Companies), Name: strings.ToUpper(row.Word(0)), Force: f, Independent: end == 3}
	k.Companies, f.Companies = append(k.Companies, company), append(f.Companies, company)
	carriers, mounted := data.Take("rides")
	posts := hexesTrait(data, "at", k.Map.Grid)
	switch {
	case len(posts) > end-2:
		data.Fail(row.Errorf("`at` has more hexes than %s has platoons: give one for each", company.Name))
	case posts != nil && mounted:
		data.Fail(row.Errorf("%s starts wherever its carriers do: remove `at` or `rides`", company.Name))
	}
	if i := data.Choice("command", commandNames, -1); i >= 0 {
		company.Opening = commandNames[i]
	}
	plows, snorkeled := kind.readFittings(data, end-2)
	for i := range end - 2 {
		c := &Counter{Type: kind, Name: company.Name, Company: company, Force: f, Plows: plows, Snorkeled: snorkeled}
		if !company.Independent {
			c.Name += strconv.Itoa(i + 1)
		}
		var err error
		c.Full, err = row.Int(2+i, 1, kind.mostStrength())
		if err != nil && kind.mostStrength() == 1 {
			err = row.Errorf("a unit of the type %s counts as one vehicle or step: give it the strength 1", kind.Name)
		}
		if data.Fail(err); kind.Class == Tank {
			c.Full = min(c.Full, f.largest)
		}
		if posts != nil {
			c.Post = posts[min(i, len(posts)-1)]
		}
		if mounted {
			data.Fail(k.embark(row, c, k.Named(carriers), i))
		}
		data.Fail(k.addCounter(row, c))
		company.Units = append(company.Units, c.ID)
	}
	if kind.IsHQ() {
		if f.HQ != 0 || !company.Independent {
			data.Fail(row.Errorf("a formation has one headquarters: remove the others"))
		}
		f.HQ = company.Units[0]
	}
	if !company.Independent {
		data.Fail(k.claim(row, company.Name, company.Units))
	}
	return data.Done()
}

// readFittings reads what a company's vehicles have for one scenario, and sees that a type
// which is always an independent command is one [204.13] [204.14] [26.22].
func (t *Type) readFittings(data *component.Traits, platoons int) (plows int, snorkeled bool) {
	plows, snorkeled = data.Number("plows", 0, mostVehicles, 0), data.Flag("snorkeled")
	switch {
	case plows > 0 && (t.OnFoot() || t.Flies()):
		data.Fail(data.Row.Errorf("only vehicles have mine plows: remove `plows`"))
	case snorkeled && !t.Snorkels:
		data.Fail(data.Row.Errorf("the type %s cannot snorkel: remove `snorkeled`, or add `snorkels` to the type", t.Name))
	case platoons > 1 && (t.Engineer || t.Commando || t.Class > Infantry):
		data.Fail(data.Row.Errorf("a unit of the type %s is an independent command: give each a row of its own", t.Name))
	}
	return plows, snorkeled
}

// mostStrength is 1 for a headquarters [18.76], and for artillery that has no direct fire [14.61] [14.68].
func (t *Type) mostStrength() int {
	switch {
	case t.Class == Bridger:
		return int(LargeRiver) // a vehicle for each section [24.33]
	case t.IsHQ(), t.Flies(), t.Class == Jammer, t.Indirect != nil && !slices.ContainsFunc(t.Weapons, Weapon.IsGun):
		return 1
	case t.OnFoot():
		return t.Steps
	}
	return mostVehicles
}

// embark seats the nth platoon of a company in the nth of some carriers.
func (k *Kit) embark(row component.Row, c *Counter, carriers []UnitID, n int) error {
	if len(carriers) == 1 && k.Counter(carriers[0]).Flies() {
		n = 0
	}
	if n >= len(carriers) || !c.OnFoot() {
		return row.Errorf("%s has nothing to ride: `rides` is for infantry, and names a company above it with as many platoons", c.Name)
	}
	carrier := k.Counter(carriers[n])
	var load Load
	for _, other := range k.Counters {
		if other.StartsIn == carrier.ID {
			load.Add(other.Type, other.Full)
		}
	}
	if load.Add(c.Type, c.Full); carrier.Force != c.Force || !load.Fits(carrier.Type, carrier.Full) {
		return row.Errorf("%s cannot carry %s: name carriers of this formation with a vehicle for each step", carrier.Name, c.Name)
	}
	c.StartsIn = carrier.ID
	return nil
}

// addDummies numbers them through the whole scenario. They move as the force's fastest vehicle.
func (k *Kit) addDummies(row component.Row, f *Force, count int, posts []hex.Hex) error {
	kind := &Type{Name: "dummy", Class: Dummy, Allowance: MostSteps}
	for _, id := range f.Units {
		if c := k.Counter(id); !c.Flies() {
			kind.Allowance, kind.Swims = max(kind.Allowance, c.Allowance), max(kind.Swims, c.Swims)
		}
	}
	for i := range count {
		k.dummies++
		c := &Counter{Type: kind, Name: "D" + strconv.Itoa(k.dummies), Full: 1, Force: f}
		if i < len(posts) {
			c.Post = posts[i]
		}
		if err := k.addCounter(row, c); err != nil {
			return err
		}
	}
	return nil
}
