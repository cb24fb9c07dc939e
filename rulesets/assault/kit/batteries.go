package kit

import (
	"cmp"
	"regexp"
)

// Battery is an indirect fire unit [19.A].
type Battery struct {
	Index int
	Name  string
	Side  *Side
	*Gun
	// Unit is its counter, or nil if it is off the map. OP is its own observation post, or nil.
	Unit, OP *Counter
	// Level is its level of command [19.B.3].
	Level Level
	// The rest is for one off the map: its distance from the edge, the turn from which it takes
	// missions, and the force levels that have it [24.C].
	Behind, Ready int
	Present       [ForceLevels]bool
}

func (b *Battery) String() string { return b.Name }

var gunName = regexp.MustCompile(`^[A-Z]{1,2}\d{1,2}$`)

func (k *Kit) readBatteries(stock *equipment) error {
	for _, c := range k.Counters {
		if c.Gun != nil {
			k.Batteries = append(k.Batteries, &Battery{Index: len(k.Batteries), Name: c.Name, Side: c.Side, Gun: c.Gun, Unit: c, OP: k.Counter("OP" + c.Company.Name), Level: c.Company.Parent.Level})
		}
	}
	for _, row := range k.rows("guns") {
		side, err1 := k.sideIn(row, "guns SEAT LEVELS NAME TYPE")
		present, err2 := readLevels(row)
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		gun := &Battery{Index: len(k.Batteries), Name: row.Fields[3], Side: side, Gun: stock.guns[row.Word(4)], Present: present}
		t := row.Traits(row.Fields[5:])
		gun.Behind, gun.Ready, gun.Level = t.Number("behind", 0, 999, 0), t.Number("ready", 1, k.Turns, 1), Company+Level(t.Choice("level", append([]string{"battery"}, levels[Battalion:]...), 1))
		if name, given := t.Take("op"); given {
			if gun.OP = k.Counter(name); gun.OP == nil || gun.OP.Role != OP || gun.OP.Side != side {
				t.Fail(row.Errorf("this side has no observation post %+.20q in the scenario: name one that a force has", name))
			}
		}
		switch {
		case gun.Gun == nil:
			t.Fail(row.Errorf("there is no gun %+.20q: add it under [indirect] in units.txt", row.Fields[4]))
		case !gunName.MatchString(gun.Name) || k.Battery(gun.Name) != nil || k.Counter(gun.Name) != nil || k.Formation(gun.Name) != nil:
			t.Fail(row.Errorf("orders could not name the guns %+.20q: give them a letter and number of their own, as in G1", gun.Name))
		}
		if err := t.Done(); err != nil {
			return err
		}
		k.Batteries = append(k.Batteries, gun)
	}
	return nil
}
