package kit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

var signalKeys = strings.Fields("radios finders telephone observatory motorcycles")

// signalsFile may be missing, as from the components that a game of the standard rules has stored.
const signalsFile = "signals.txt"

// School is whose rules an army's signals follow, where section 26.0 has one for NATO and one for the Soviets.
type School int

// The schools.
const (
	Western School = iota
	Soviet
)

// Emitter is a kind of unit that direction finding can locate.
type Emitter int

// The emitters.
const (
	BrigadeNet Emitter = iota
	BattalionNet
	ArtilleryNet
	SearchRadar
	JammerNoise
)

var emitterNames = strings.Fields("brigade battalion artillery radar jammer")

// Signals is what a scenario gives to electronic warfare.
type Signals struct {
	Schools [2]School
	// Detection has the radio detection value of each Emitter in each School, or 0.
	Detection [][]int
	// Finders has the unit that starts with each set of direction finding gear.
	Finders []UnitID
	Lines   []Line
	// Observatories has the levels that each adds to its hex [26.86].
	Observatories map[hex.Hex]int
	// Motorcycles has those of each headquarters, and Allowance their movement points.
	Motorcycles map[UnitID]int
	Allowance   int
	// Behind is how far off the map guns stand, unless their own data says.
	Behind int

	motorcycles [][]int
	jammer      *Type
}

// Line is a field telephone line that the scenario lays.
type Line struct {
	Side   *Side
	Buried bool
	// Hexes has all that it runs through, in order, and Posts those that the scenario names.
	Hexes, Posts []hex.Hex
}

// RadioData is what a data sheet says of signals.
type RadioData struct {
	// SearchRadar is for air defense [26.17]. Flags is signal equipment that its class would not have [26.83].
	SearchRadar, Flags bool
}

func (t *Type) readRadioData(data *component.Traits) {
	t.Radio = RadioData{SearchRadar: data.Flag("search-radar"), Flags: data.Flag("flags")}
}

func (k *Kit) readSignalCharts(set component.Set) error {
	if set[signalsFile] == "" {
		return nil
	}
	file, err := set.Parse(signalsFile)
	if err != nil {
		return err
	}
	s := &k.Signals
	s.Schools = [2]School{Soviet, Soviet}
	for _, row := range file.Rows("western", "") {
		for i, seat := range k.Seats {
			if slices.ContainsFunc(row.Fields, func(name string) bool { return strings.EqualFold(name, string(seat)) }) {
				s.Schools[i] = Western
			}
		}
	}
	var err1, err2 error
	s.Detection, err1 = readNamed(file, "detection", emitterNames, 2, cells{1, 6, counts.words})
	s.motorcycles, err2 = readNamed(file, "motorcycles", emitterNames[:ArtilleryNet], 2, counts)
	distances, err3 := readNamed(file, "distances", []string{"motorcycle", "guns"}, 1, cells{low: 1, high: 99})
	if err := cmp.Or(file.OnlyPlain("western", "detection", "motorcycles", "distances", "jammer"), err1, err2, err3); err != nil {
		return err
	}
	s.Allowance, s.Behind = distances[0][0], distances[1][0]
	rows := file.Rows("jammer", "")
	if len(rows) != 1 || rows[0].Word(1) != Jammer.String() {
		return file.Section("jammer", "").Errorf("[jammer] needs one row, for a type of the class jammer: write `NAME jammer POINTS DATA...`")
	}
	s.jammer, err = readType(rows[0], k.Charts)
	return err
}

// readSignals reads a scenario's rows, which turn on the rules that they need. An option that the
// players have chosen gives its equipment to a side that has none [210.9].
func (k *Kit) readSignals() error {
	s := &k.Signals
	s.Observatories, s.Motorcycles = map[hex.Hex]int{}, map[UnitID]int{}
	readers := map[string]func(component.Row) error{
		"radios": k.readRadios, "finders": k.readFinders, "telephone": k.readTelephone, "observatory": k.readObservatory, "motorcycles": k.readMotorcycles,
	}
	for _, row := range k.section.Rows {
		if read := readers[row.Word(0)]; read != nil {
			if err := read(row); err != nil {
				return err
			}
		}
	}
	for _, side := range k.Sides {
		if k.Uses(OptionDirectionFinding) && !k.Finds(side) {
			s.Finders = append(s.Finders, k.seniors(side)...)
		}
	}
	jams := k.Jams(k.Sides[0]) || k.Jams(k.Sides[1])
	// These two govern visual signals, which are made only by a side that has lost its radios.
	if s.Finders == nil && (k.Uses(OptionInterception) || k.Uses(OptionObservatories)) {
		k.chosen[OptionJamming] = true
	}
	switch {
	case s.Finders == nil && !jams && !k.Uses(OptionJamming):
		return nil
	case s.jammer == nil:
		return k.section.Errorf("direction finding and jamming need the file %s: add that", signalsFile)
	case k.Uses(OptionJamming) && !jams:
		if err := cmp.Or(k.issueJammer(k.Sides[0]), k.issueJammer(k.Sides[1])); err != nil {
			return err
		}
	}
	k.chosen[OptionDirectionFinding], k.chosen[OptionJamming] = s.Finders != nil, jams || k.Uses(OptionJamming)
	for _, c := range k.Counters {
		if _, given := s.Motorcycles[c.ID]; c.IsHQ() && !given {
			net, _ := c.Emits()
			s.Motorcycles[c.ID] = s.motorcycles[net][s.Schools[c.Force.Side.Index]]
		}
	}
	return nil
}

// Emits returns the kind of emitter that a type is, if it is any.
func (t *Type) Emits() (Emitter, bool) {
	switch {
	case t.Class == BrigadeHQ:
		return BrigadeNet, true
	case t.Class == BattalionHQ:
		return BattalionNet, true
	case t.Class == Jammer:
		return JammerNoise, true
	case t.Radio.SearchRadar:
		return SearchRadar, true
	}
	return ArtilleryNet, t.Indirect != nil
}

// Finds reports whether a side starts with any direction finding gear.
func (k *Kit) Finds(side *Side) bool {
	return slices.ContainsFunc(k.Signals.Finders, func(id UnitID) bool { return k.Counter(id).Force.Side == side })
}

// Jams reports whether a side starts with any jammer.
func (k *Kit) Jams(side *Side) bool {
	return slices.ContainsFunc(k.Counters, func(c *Counter) bool { return c.Class == Jammer && c.Force.Side == side })
}

// seniors returns a side's brigade headquarters, or else its first battalion's, or else its first unit [26.19].
func (k *Kit) seniors(side *Side) (brigades []UnitID) {
	var battalion, first UnitID
	for _, c := range k.Counters {
		switch {
		case c.Force.Side != side || c.Company == nil:
		case c.Class == BrigadeHQ:
			brigades = append(brigades, c.ID)
		case c.Class == BattalionHQ:
			battalion = cmp.Or(battalion, c.ID)
		default:
			first = cmp.Or(first, c.ID)
		}
	}
	if brigades == nil {
		return []UnitID{cmp.Or(battalion, first)}
	}
	return brigades
}

// issueJammer adds a jammer to the first of a side's forces to be on the map.
func (k *Kit) issueJammer(side *Side) error {
	own := slices.DeleteFunc(slices.Clone(k.Forces), func(f *Force) bool { return f.Side != side })
	f := slices.MinFunc(own, func(x, y *Force) int { return x.Arrives - y.Arrives })
	name := ""
	for n, taken := 1, true; taken; n++ {
		name = "J" + strconv.Itoa(n)
		_, taken = k.names[name]
	}
	company := &Company{Index: len(k.Companies), Name: name, Force: f, Independent: true}
	c := &Counter{Type: k.Signals.jammer, Name: name, Full: 1, Company: company, Force: f}
	err := k.addCounter(k.section.Rows[0], c)
	company.Units, k.names[f.Name] = []UnitID{c.ID}, append(k.names[f.Name], c.ID)
	k.Companies, f.Companies = append(k.Companies, company), append(f.Companies, company)
	return err
}
