package kit

import (
	"cmp"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// Caliber is a kind of artillery. Those before Frog are in the order of the columns of
// 14.31, and the rest in that of 14.28.
type Caliber int

// The calibers.
const (
	LightMortar Caliber = iota
	MediumMortar
	LightHowitzer
	MediumHowitzer
	HeavyHowitzer
	SuperHeavy
	Frog
	HonestJohn
	Lance
	Scud
)

var caliberNames = strings.Fields("light-mortar medium-mortar light-howitzer medium-howitzer heavy-howitzer super-heavy-howitzer frog honest-john lance scud")

func (c Caliber) String() string { return strings.ReplaceAll(caliberNames[c], "-", " ") }

// IsMissile tells missiles from conventional artillery.
func (c Caliber) IsMissile() bool { return c >= Frog }

// Pattern is the ground that a fire mission covers.
type Pattern int

// The patterns, from the smallest.
const (
	Section Pattern = iota
	Battery
	Battalion
)

var patternNames = []string{"section", "battery", "battalion"}

func (p Pattern) String() string { return patternNames[p] }

// Artillery is one unit that can fire indirectly.
type Artillery struct {
	Indirect
	Index int
	Name  string
	Side  *Side
	// Unit is zero for artillery that is off the map.
	Unit UnitID
	// Smoke says that it has smoke shell, and Splits that it may fire as three of the next size down.
	Smoke, Splits bool
	// Starshell says that it has illumination rounds.
	Starshell bool
	// Shots is how often it may fire, or zero for no limit. Rests says that it cannot in two turns running.
	Shots int
	Rests bool
	// Behind is how many hexes it stands beyond its side's edge, if its range is limited.
	Behind int
}

// Battery returns the artillery with a name, or nil.
func (k *Kit) Battery(name string) *Artillery {
	for _, a := range k.Batteries {
		if strings.EqualFold(a.Name, name) {
			return a
		}
	}
	return nil
}

func (k *Kit) readArtillery() error {
	for _, row := range k.rows("guns") {
		if err := row.Want(5, "guns SEAT NAME CALIBER PATTERN DATA..."); err != nil {
			return err
		}
		side, err1 := k.seatIn(row)
		caliber, err2 := row.OneOf(row.Word(3), caliberNames)
		pattern, err3 := row.OneOf(row.Word(4), patternNames)
		data := row.Traits(row.Fields[5:])
		a := &Artillery{
			Indirect: Indirect{Caliber: Caliber(caliber), Pattern: Pattern(pattern), Longest: data.Number("range", 1, Unlimited, Unlimited)},
			Index:    len(k.Batteries), Name: strings.ToUpper(row.Word(2)), Side: side,
			Smoke: data.Flag("smoke"), Splits: data.Flag("split"), Shots: data.Number("shots", 1, 99, 0), Behind: data.Number("behind", 0, Unlimited, 0),
			Starshell: data.Flag("starshell"), Rests: data.Flag("rests"),
		}
		if err := cmp.Or(err1, err2, err3, data.Done(), k.vetGuns(row, a), k.claim(row, a.Name, nil)); err != nil {
			return err
		}
		k.Batteries = append(k.Batteries, a)
	}
	for _, c := range k.Counters {
		if side := c.Force.Side; c.Indirect != nil {
			k.Batteries = append(k.Batteries, &Artillery{
				Indirect: *c.Indirect, Index: len(k.Batteries), Name: c.Name, Side: side, Unit: c.ID,
				Smoke: side.Smoke && !k.Smokeless, Starshell: side.Starshell && c.Indirect.Caliber <= MediumHowitzer,
			})
		}
	}
	return nil
}

// vetGuns refuses data that could have no effect.
func (k *Kit) vetGuns(row component.Row, a *Artillery) error {
	switch {
	case a.Smoke && a.Caliber.IsMissile():
		return row.Errorf("a missile cannot carry smoke: remove `smoke`")
	case a.Smoke && k.Smokeless:
		return row.Errorf("the scenario has the row `no-smoke`: remove that, or `smoke` here")
	case a.Starshell && a.Caliber > MediumHowitzer:
		return row.Errorf("nothing heavier than a medium howitzer fires starshell: remove `starshell`")
	case a.Splits && a.Pattern == Section:
		return row.Errorf("a section has no smaller parts: remove `split`")
	case a.Behind >= a.Longest:
		return row.Errorf("these guns could not reach the map: give them a `range` greater than `behind`")
	}
	return nil
}
