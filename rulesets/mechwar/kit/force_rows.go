package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

func (k *Kit) readForces(units *component.File) error {
	types, err := readTypes(units, k.Charts)
	if err = cmp.Or(units.Only("types", "formation"), units.Plain("types"), err); err != nil {
		return err
	}
	for _, row := range k.rows("force") {
		if err := k.readForce(row, units, types); err != nil {
			return err
		}
	}
	for _, s := range k.Sides {
		if !slices.ContainsFunc(k.Forces, func(f *Force) bool { return f.Side == s }) {
			return k.section.Errorf("%s has no units: add a `force` row", s.Name)
		}
	}
	return nil
}

func (k *Kit) readForce(row component.Row, units *component.File, types map[string]*Type) error {
	in := slices.IndexFunc(row.Fields, func(field string) bool { return strings.EqualFold(field, "in") })
	if in < 3 {
		return row.Errorf("write a force as `force SEAT FORMATION DATA... in AREA`")
	}
	side, err1 := k.seatIn(row)
	area, err2 := k.Map.ReadArea(row, row.Fields[in+1:])
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	rows := units.Rows("formation", row.Word(2))
	if rows == nil {
		return row.Errorf("there is no formation %+.40q: add it to units.txt or beside the scenario, under [formation NAME]", row.Fields[2])
	}
	f, data := &Force{Index: len(k.Forces), Side: side, Area: area}, row.Traits(row.Fields[3:in])
	f.largest = data.Number("tanks", 1, mostVehicles, mostVehicles)
	if err := k.muster(f, rows, types, companiesNamed(data, rows)); err != nil {
		return err
	}
	if f.HQ != 0 {
		data.Need("rating")
	}
	f.Rating, f.Near = data.Choice("rating", letters(RatingLetters), 0), cmp.Or(hexTrait(data, "near", k.Map.Grid), area.Middle())
	f.Arrives, f.Morale = data.Number("turn", 1, k.Turns, 0), data.Number("morale", 0, 3, 0)
	f.InColumn, f.Dismounted = data.Flag("column"), data.Flag("dismounted")
	k.readReadiness(f, data)
	if name, attached := data.Take("under"); attached {
		i := slices.IndexFunc(k.Forces, func(other *Force) bool {
			return strings.EqualFold(other.Name, name) && other.Side == side && other.HQ != 0 && k.Counter(other.HQ).Class == BrigadeHQ
		})
		if i < 0 {
			return row.Errorf("no row above has a brigade of %s called %+.20q: put its row first", side.Name, name)
		}
		f.Brigade = k.Forces[i]
	}
	posts := hexesTrait(data, "dummies-at", k.Map.Grid)
	data.Fail(k.addDummies(row, f, data.Number("dummies", 0, 99, 0)+len(posts), posts))
	k.Forces = append(k.Forces, f)
	return cmp.Or(data.Done(), k.vetRoom(row, f))
}

// companiesNamed returns the companies of a formation to which `only` keeps a force, or nil for all.
func companiesNamed(data *component.Traits, rows []component.Row) []string {
	value, given := data.Take("only")
	if !given {
		return nil
	}
	names := strings.Split(value, ",")
	for _, name := range names {
		if !slices.ContainsFunc(rows[1:], func(row component.Row) bool { return row.Word(0) == name }) {
			data.Fail(data.Row.Errorf("this formation has no company %+.20q: name its rows in units.txt, with commas between", name))
		}
	}
	return names
}

// readReadiness reads the state in which a force starts. The options for ambush and camouflage
// give those to every force that may set up in defilade.
func (k *Kit) readReadiness(f *Force, data *component.Traits) {
	prepared := f.Side.DigsIn && f.Arrives == 0
	f.Camouflaged = data.Flag("camouflaged") || prepared && k.Uses(OptionCamouflage)
	f.Ambushes = data.Flag("ambush") || prepared && k.Uses(OptionAmbush)
	f.Quality = Modifier(data.Choice("quality", modifierNames[:Green+1], int(f.Side.Quality)))
	f.Ammunition, f.RoadBound = data.Number("ammo", 0, FullAmmunition, FullAmmunition), data.Flag("road-bound")
	f.InColumn = f.InColumn || f.RoadBound
	spare := 0
	for _, id := range f.Units {
		if c := k.Counter(id); c.Class == Tank {
			spare += c.Full - 1
		}
	}
	f.Short = data.Number("short", 0, spare, 0)
	if f.Arrives > 0 && (f.Camouflaged || f.Ambushes) {
		data.Fail(data.Row.Errorf("reinforcements have no time to hide: remove `camouflaged` and `ambush`, or `turn`"))
	}
}

// StackingLimit is how many vehicle units a hex holds, and again how many of infantry [6.4].
const StackingLimit = 3

// vetRoom sees that a force can be placed, or can enter.
func (k *Kit) vetRoom(row component.Row, f *Force) error {
	room := 0
	for _, h := range f.Area.Hexes() {
		if f.Arrives > 0 && !k.Map.OnEdge(h) {
			return row.Errorf("%s is not on the edge of the map: give reinforcements only hexes that are", h)
		}
		if k.Passable(h) {
			room++
		}
	}
	if room == 0 {
		return row.Errorf("no unit could stand anywhere in this area: give the force other hexes")
	}
	if f.Arrives > 0 {
		return k.vetArrival(row, f)
	}
	platoons := map[bool]int{}
	for _, id := range f.Units {
		if c := k.Counter(id); c.Company != nil && !c.IsHQ() && !c.Engineer && c.Post == hex.None && c.StartsIn == 0 {
			platoons[c.OnFoot()]++
		}
	}
	if most := max(platoons[false], platoons[true]); most > room*StackingLimit {
		return row.Errorf("%d platoons will not fit in %s: give the force a larger area", most, orders.Counted(room, "hex"))
	}
	return nil
}

// vetArrival refuses a reinforcement the data of a force that sets up.
func (k *Kit) vetArrival(row component.Row, f *Force) error {
	if f.Dismounted {
		return row.Errorf("reinforcements enter mounted: remove `dismounted` or `turn`")
	}
	for _, id := range f.Units {
		if c := k.Counter(id); c.Post != hex.None && c.Company != nil {
			return row.Errorf("%s has a hex of its own in units.txt, so it cannot arrive later: remove its `at`, or `turn`", c.Name)
		}
	}
	return nil
}
