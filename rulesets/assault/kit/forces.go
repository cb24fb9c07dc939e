package kit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Force is how some counters come into the game [24.B].
type Force struct {
	// Turn is 0 for those that set up in the Area. Others enter by it.
	Turn int
	Area *terrain.Area
}

// mostStaffs bounds the sources of a side's operations points, and mostDummies those that it has at one force level.
const (
	mostStaffs  = 60
	mostDummies = 40
)

// readLevels reads the third field of a row: force levels, as 1-3 or 2,4,6.
func readLevels(row component.Row) (levels [ForceLevels]bool, err error) {
	for part := range strings.SplitSeq(row.Word(2), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.Atoi(from)
		last, err2 := strconv.Atoi(to)
		if err1 != nil || err2 != nil || first < 1 || last < first || last > ForceLevels {
			return levels, row.Errorf("%+.20q names no force levels: write some of 1 to 6, as in 1-6 or 2,4", row.Word(2))
		}
		for level := first; level <= last; level++ {
			levels[level-1] = true
		}
	}
	return levels, nil
}

// muster is a scenario's forces while they are read.
type muster struct {
	*organization
	zones map[string]*terrain.Area
	dummy *Type
	// dummies has each side's, for each force level.
	dummies [2][ForceLevels][]*Force
}

func (k *Kit) readForces(units *component.File, stock *equipment) (err error) {
	m := &muster{zones: map[string]*terrain.Area{}, dummy: dummyType(stock)}
	if m.organization, err = k.readOrganization(units, stock); err != nil {
		return err
	}
	given := component.Given{}
	for _, row := range k.rows("zone") {
		if err := cmp.Or(row.Want(3, "zone NAME AREA"), given.Once(row, "the zone "+row.Word(1))); err != nil {
			return err
		}
		if m.zones[row.Word(1)], err = k.Map.ReadArea(row, row.Fields[2:]); err != nil {
			return err
		}
	}
	for _, row := range k.rows("force") {
		if err := k.readForce(row, m); err != nil {
			return err
		}
	}
	return k.gather(m)
}

func (k *Kit) readOrganization(units *component.File, stock *equipment) (*organization, error) {
	o := &organization{formations: map[string]*Formation{}, regiments: map[string]string{}, named: map[string]*Counter{}, owners: map[string]*Side{}}
	given := component.Given{}
	for _, row := range k.rows("regiment") {
		if len(row.Fields) < 3 || !regimental(k.Sides[0], row.Word(1)) || slices.ContainsFunc(row.Fields[2:], func(n string) bool { return regimental(k.Sides[0], n) }) {
			return nil, row.Errorf("write a regiment's number, which is from 90 to 99, and then its battalions', as in `regiment 91 4 5 6`")
		}
		for _, battalion := range row.Fields[2:] {
			if err := given.Once(row, "a regiment to battalion "+battalion); err != nil {
				return nil, err
			}
			o.regiments[battalion] = row.Word(1)
		}
	}
	for _, section := range units.Sections {
		if section.Name != "counters" {
			continue
		}
		side := slices.Index(seats, strings.ToLower(section.Argument))
		if side < 0 {
			return nil, section.Errorf("say whose counters these are: write [counters soviet] or [counters us]")
		}
		for _, row := range section.Rows {
			if err := o.readCounters(row, k.Sides[side], stock); err != nil {
				return nil, err
			}
		}
	}
	return o, o.link()
}

func (k *Kit) readForce(row component.Row, m *muster) error {
	side, err1 := k.sideIn(row, "force SEAT LEVELS TURN ZONE UNIT...")
	levels, err2 := readLevels(row)
	turn, err3 := row.Int(3, 0, k.Turns)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	force := &Force{Turn: turn, Area: m.zones[row.Word(4)]}
	if force.Area == nil {
		return row.Errorf("there is no zone %+.20q: add a row `zone NAME AREA`", row.Word(4))
	}
	var data []string
	for _, word := range row.Fields[5:] {
		if strings.Contains(word, "=") {
			data = append(data, word)
		} else if err := k.assign(row, m.called(side, word), word, levels, force); err != nil {
			return err
		}
	}
	t := row.Traits(data)
	dummies := t.Number("dummies", 1, mostDummies, 0)
	if dummies > 0 && !k.fits(m.dummy, force) {
		t.Fail(row.Errorf("a dummy could stand in no hex of this zone: give it another"))
	}
	for level, present := range levels {
		if all := &m.dummies[side.Index][level]; present {
			if *all = append(*all, slices.Repeat([]*Force{force}, dummies)...); len(*all) > mostDummies {
				t.Fail(row.Errorf("force level %d has more than %d dummies: give it fewer", level+1, mostDummies))
			}
		}
	}
	return t.Done()
}

// fits reports whether a type could stand in any hex of a force's zone.
func (k *Kit) fits(t *Type, force *Force) bool {
	return slices.ContainsFunc(force.Area.Hexes(), func(h hex.Hex) bool { return k.Admits(t, h) })
}

// called returns the counters of a platoon or a formation, but for jeeps.
func (m *muster) called(side *Side, word string) []*Counter {
	formation, one := m.formations[plain(word)], m.named[plain(word)]
	return slices.DeleteFunc(slices.Clone(m.counters), func(c *Counter) bool {
		return c.Side != side || c.Name == c.Platoon+"j" || c != one && plain(c.Platoon) != plain(word) && (formation == nil || !formation.Holds(c))
	})
}

func (k *Kit) assign(row component.Row, counters []*Counter, word string, levels [ForceLevels]bool, force *Force) error {
	if len(counters) == 0 {
		return row.Errorf("this side has no unit or formation %+.20q: add it under [counters] in units.txt", word)
	}
	for _, c := range counters {
		if !slices.Contains(counters, c.Carrier) && !k.fits(c.Type, force) {
			return row.Errorf("%s could stand in no hex of this zone: give it another", c)
		}
		for level, present := range levels {
			if present && c.Forces[level] != nil {
				return row.Errorf("force level %d has %s already: take it out of one row", level+1, c)
			} else if present {
				c.Forces[level] = force
			}
		}
	}
	return nil
}

// gather keeps the counters that a game may need, and numbers them and their formations.
func (k *Kit) gather(m *muster) error {
	used := func(c *Counter) bool { return c.Forces != [ForceLevels]*Force{} }
	// A vehicle and its load come together, and a staff before the companies that it commands.
	slices.SortStableFunc(m.counters, func(a, b *Counter) int {
		return cmp.Or(a.Side.Index-b.Side.Index, slices.Compare(a.lineage(), b.lineage()), strings.Compare(a.Name, b.Name))
	})
	dummies := 0
	for _, side := range k.Sides {
		staffs := 0
		for _, c := range m.counters {
			hq := m.named[plain(c.Platoon)]
			if c.Side == side && (used(c) || c.IsStaff() || hq != nil && hq.Jeep == c && used(hq)) {
				k.keep(c)
			}
			if c.Side == side && c.IsStaff() {
				staffs++
			}
		}
		if staffs > mostStaffs {
			return k.section.Errorf("%s has more than %d headquarters and TOCs: remove some from units.txt", side.Name, mostStaffs)
		}
		for i := 0; slices.ContainsFunc(m.dummies[side.Index][:], func(forces []*Force) bool { return len(forces) > i }); i++ {
			dummies++
			c := &Counter{Name: dummyName(dummies), Label: dummyName(dummies), Side: side, Type: m.dummy, Role: Dummy, Full: 1}
			for level, forces := range m.dummies[side.Index] {
				if i < len(forces) {
					c.Forces[level] = forces[i]
				}
			}
			if k.Counter(c.Name) != nil || k.Formation(c.Name) != nil {
				return k.section.Errorf("%s is the name of a dummy: give that company another letter", c)
			}
			k.keep(c)
		}
	}
	return nil
}

// lineage names the formations above a counter, largest first.
func (c *Counter) lineage() (names []string) {
	for f := c.Company; f != nil; f = f.Parent {
		names = slices.Insert(names, 0, strconv.Itoa(int(f.Level))+f.Name)
	}
	return names
}

func (k *Kit) keep(c *Counter) {
	k.Counters = append(k.Counters, c)
	c.ID, k.counters[plain(c.Name)], k.counters[plain(c.Label)] = UnitID(len(k.Counters)), c, c
	if c.Company != nil {
		c.Company.Members = append(c.Company.Members, c)
	}
	for f := c.Company; f != nil && f.ID == 0; f = f.Parent {
		k.Formations = append(k.Formations, f)
		if f.ID = FormationID(len(k.Formations)); f.Level != Staff {
			k.formations[plain(f.Name)] = f
		}
	}
}
