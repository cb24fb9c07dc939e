package kit

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// UnitID numbers the counters from 1.
type UnitID int

// FormationID numbers the formations from 1.
type FormationID int

// Role is what a counter's designation makes it [3.B.4] [3.B.5].
type Role int

// The roles.
const (
	Troops Role = iota
	HQ
	TOC
	OP
	Dummy
)

// Counter is one unit as it is printed.
type Counter struct {
	ID          UnitID
	Name, Label string
	Side        *Side
	*Type
	Role Role
	// Full is 2 steps for a platoon and 1 for a section.
	Full int
	// Platoon is the designation that a vehicle shares with what it carries.
	Platoon string
	// Company checks morale for it [17.A]. It is nil for a dummy.
	Company *Formation
	// Carrier is the vehicle in which it arrives.
	Carrier *Counter
	// Jeep is the vehicle of a senior headquarters once it has been replaced [4.C.3].
	Jeep *Counter
	// Forces says how it comes into the game at each force level. An entry is nil if it does not.
	Forces [ForceLevels]*Force

	// at is its row of units.txt.
	at component.Place
}

func (c *Counter) String() string { return c.Name }

// Commands returns the formation of a headquarters or a TOC.
func (c *Counter) Commands() *Formation { return c.Company.Parent }

// IsStaff reports whether it is a headquarters or a TOC.
func (c *Counter) IsStaff() bool { return c.Role == HQ || c.Role == TOC }

// Level is the size of a formation. From Company on, they are also the levels of command of artillery [19.B.3].
type Level int

// The levels. A Staff is a headquarters or a TOC with its vehicle, which check morale apart [17.C].
const (
	Staff Level = iota
	Company
	Battalion
	Regiment
)

var levels = strings.Fields("staff company battalion regiment division army front")

func (l Level) String() string { return levels[l] }

// Formation is a company, a battalion, a regiment or the staff of one.
type Formation struct {
	ID     FormationID
	Name   string
	Side   *Side
	Level  Level
	Parent *Formation
	// HQ and TOC may be nil.
	HQ, TOC *Counter
	// Members are the counters whose Company it is.
	Members []*Counter
}

func (f *Formation) String() string { return f.Name }

// Holds reports whether a counter is printed as part of the formation.
func (f *Formation) Holds(c *Counter) bool {
	for above := c.Company; above != nil; above = above.Parent {
		if above == f {
			return true
		}
	}
	return false
}

// Morale returns the level with which a company or a staff begins [17.A.1] [17.C].
func (f *Formation) Morale() int {
	var infantry, carriers bool
	for _, c := range f.Members {
		infantry, carriers = infantry || c.Kind == "infantry", carriers || c.Class == AFV && c.Hold != NoHold
	}
	switch {
	case f.Level == Staff:
		return 8
	case infantry && carriers:
		return 12
	}
	return 10
}

// designation is a platoon or a role, a company, a battalion or regiment, and our suffix [3.B] [3.C].
var designation = regexp.MustCompile(`^((HQ|TOC|OP|\d{0,2})([A-Z]{0,2})(\d{1,2}))([ivj]?)$`)

// regimental reports whether a number is that of a Soviet regiment [3.C.1].
func regimental(side *Side, number string) bool {
	return side.Soviet() && len(number) == 2 && number[0] == '9'
}

// organization is the whole order of battle, as units.txt has it.
type organization struct {
	counters []*Counter
	// formations are by name, and regiments by the number of each battalion.
	formations map[string]*Formation
	regiments  map[string]string
	named      map[string]*Counter
	// owners has the side of each battalion and regiment, by its number.
	owners map[string]*Side
}

func (o *organization) formation(side *Side, name string, level Level, parent *Formation) *Formation {
	key := plain(name)
	if level == Staff {
		key = "staff " + key
	}
	if o.formations[key] == nil {
		o.formations[key] = &Formation{Name: name, Side: side, Level: level, Parent: parent}
	}
	return o.formations[key]
}

// numbered returns a battalion or a regiment.
func (o *organization) numbered(side *Side, number string) *Formation {
	if regimental(side, number) {
		return o.formation(side, number+"RGT", Regiment, nil)
	}
	var regiment *Formation
	if above := o.regiments[number]; side.Soviet() && above != "" {
		regiment = o.numbered(side, above)
	}
	return o.formation(side, number+"BN", Battalion, regiment)
}

func (o *organization) readCounters(row component.Row, side *Side, stock *equipment) error {
	y, err := stock.typeIn(row)
	if err != nil {
		return err
	}
	steps, err := row.Int(1, 1, 2)
	err = cmp.Or(row.Want(3, "TYPE STEPS DESIGNATION..."), err)
	for i := 2; i < len(row.Fields) && err == nil; i++ {
		err = o.enlist(row, &Counter{Name: strings.ReplaceAll(row.Fields[i], "-", ""), Side: side, Type: y, Full: steps, at: row.Place})
	}
	return err
}

// enlist places a counter by its designation [3.A].
func (o *organization) enlist(row component.Row, c *Counter) error {
	parts := designation.FindStringSubmatch(c.Name)
	if parts == nil {
		return row.Errorf("%+.20q is no designation: write a platoon, company and battalion, as in 2C1, HQC1, HQ1, TOC1, OPC1 or 2C1i", c.Name)
	}
	role, company, number, suffix := map[string]Role{"HQ": HQ, "TOC": TOC, "OP": OP}[parts[2]], parts[3], parts[4], parts[5]
	above := o.numbered(c.Side, number)
	switch tocLevel := []Level{Regiment, Battalion}[c.Side.Index]; {
	case o.owners[number] == c.Side.Enemy:
		return row.Errorf("the other side has a formation numbered %s: give %s another number", number, c)
	case role == Troops && company == "":
		return row.Errorf("%s has no company: put a letter before its battalion's number", c)
	case role == HQ && company != "" && c.Side.Soviet(): // [3.C.2]
		return row.Errorf("Soviet companies have no headquarters: remove %s", c)
	case role == TOC && (company != "" || above.Level != tocLevel): // [3.B.4] [3.C.3]
		return row.Errorf("on this side only a %s has a TOC: remove %s", tocLevel, c)
	case company != "":
		above = o.formation(c.Side, company+number, Company, above)
	case role == OP: // it belongs to no company, and checks morale alone
		above = o.formation(c.Side, parts[1], Company, above)
	}
	o.owners[number] = c.Side
	if c.Platoon, c.Company = parts[1], above; role == HQ || role == TOC {
		c.Company = o.formation(c.Side, c.Platoon, Staff, above)
	}
	if suffix == "" {
		c.Role = role
	}
	return o.add(row, c)
}

// mostLabel is how many characters a map has for a counter.
const mostLabel = 4

// mostCounters bounds units.txt. The box has 480, with its markers [1.C].
const mostCounters = 1000

func (o *organization) add(row component.Row, c *Counter) error {
	if c.Label = c.Name; len(c.Label) > mostLabel {
		c.Label = strings.NewReplacer("HQ", "H", "TOC", "T", "OP", "O", "AT", "T").Replace(c.Name)
	}
	if len(c.Label) > mostLabel {
		return row.Errorf("%s is too long for the map: give it a shorter designation", c)
	}
	if len(o.counters) == mostCounters {
		return row.Errorf("there are more than %d counters: remove some", mostCounters)
	}
	for _, name := range []string{c.Name, c.Label} {
		if other := o.named[plain(name)]; other != nil && other != c {
			return row.Errorf("orders could not tell %s from %s: rename one", c, other)
		}
		o.named[plain(name)] = c
	}
	o.counters = append(o.counters, c)
	return nil
}

// link ties each counter to its carrier, its jeep and the formation that it commands.
func (o *organization) link() error {
	for _, c := range o.counters {
		switch c.Role {
		case HQ:
			c.Commands().HQ, c.Jeep = c, o.named[plain(c.Name+"j")]
		case TOC:
			c.Commands().TOC = c
		}
		if c.Carrier = o.named[plain(c.Name+"v")]; c.Name == c.Platoon+"i" {
			c.Carrier = o.named[plain(c.Platoon)]
		}
		for _, vehicle := range []*Counter{c.Carrier, c.Jeep} {
			if vehicle != nil && (!vehicle.Takes(c.Type) || vehicle.Full < c.Full) {
				return vehicle.at.Errorf("%s cannot carry %s: give it a type that can, with as many steps", vehicle, c)
			}
		}
	}
	return nil
}

// Takes reports whether the type can transport another [8.A] [8.B].
func (t *Type) Takes(load *Type) bool {
	return load.Mobility == Leg && t.Hold != NoHold || load.Mobility == Static && t.Hold == HoldsStatic
}

// dummyType moves as well as any tracked vehicle of the game [10.F].
func dummyType(stock *equipment) *Type {
	y := &Type{Name: "dummy", Class: Soft, Mobility: Tracked, Amphibious: true}
	for _, real := range stock.types {
		if real.Mobility == Tracked {
			y.Allowance = max(y.Allowance, real.Allowance)
		}
	}
	return y
}

func dummyName(n int) string { return "Z" + strconv.Itoa(n) }
