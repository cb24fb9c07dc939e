package kit

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

func (k *Kit) readRadios(row component.Row) error {
	side, err1 := k.seatIn(row)
	school, err2 := row.OneOf(row.Word(2), []string{"western", "soviet"})
	k.Signals.Schools[side.Index] = School(school)
	return cmp.Or(row.Exactly(3, "radios SEAT western|soviet"), err1, err2)
}

func (k *Kit) readFinders(row component.Row) error {
	side, err := k.seatIn(row)
	if err != nil {
		return err
	}
	var bearers []UnitID
	for _, name := range row.Fields[2:] {
		ids := k.Named(name)
		if len(ids) != 1 || k.Counter(ids[0]).Force.Side != side || k.Counter(ids[0]).Company == nil {
			return row.Errorf("%s has no single unit called %+.20q: name a headquarters or a platoon", side.Name, name)
		}
		bearers = append(bearers, ids[0])
	}
	if bearers == nil {
		bearers = k.seniors(side)
	}
	for _, id := range bearers {
		if slices.Contains(k.Signals.Finders, id) {
			return row.Errorf("%s has direction finding gear already: name it once", k.Counter(id).Name)
		}
		k.Signals.Finders = append(k.Signals.Finders, id)
	}
	return nil
}

func (k *Kit) readTelephone(row component.Row) error {
	if err := row.Want(5, "telephone SEAT buried|wire HEX HEX..."); err != nil {
		return err
	}
	side, err1 := k.seatIn(row)
	kind, err2 := row.OneOf(row.Word(2), []string{"buried", "wire"})
	posts, err3 := k.hexesFrom(row, 3)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	line := Line{Side: side, Buried: kind == 0, Hexes: []hex.Hex{posts[0]}, Posts: posts}
	for _, to := range posts[1:] {
		from := line.Hexes[len(line.Hexes)-1]
		// Along a hexside the line has two hexes at each distance, and takes the first on the map.
		for h := range from.Between(to) {
			if k.Map.Contains(h) && from.Distance(h) > from.Distance(line.Hexes[len(line.Hexes)-1]) {
				line.Hexes = append(line.Hexes, h)
			}
		}
		line.Hexes = append(line.Hexes, to)
	}
	k.Signals.Lines = append(k.Signals.Lines, line)
	return nil
}

func (k *Kit) readObservatory(row component.Row) error {
	if err := row.Want(3, "observatory high|low HEX..."); err != nil {
		return err
	}
	const low = 2
	higher, err1 := row.OneOf(row.Word(1), []string{"low", "high"})
	hexes, err2 := k.hexesFrom(row, 2)
	for _, h := range hexes {
		k.Signals.Observatories[h] = low + higher
	}
	return cmp.Or(err1, err2)
}

func (k *Kit) readMotorcycles(row component.Row) error {
	count, err := row.Int(2, 0, 9)
	if err = cmp.Or(row.Exactly(3, "motorcycles HEADQUARTERS COUNT"), err); err != nil {
		return err
	}
	ids := k.Named(row.Word(1))
	if len(ids) != 1 || !k.Counter(ids[0]).IsHQ() {
		return row.Errorf("there is no headquarters called %+.20q: name one of this scenario", row.Fields[1])
	}
	k.Signals.Motorcycles[ids[0]] = count
	return nil
}

// hexesFrom reads a row's fields from one on as hexes.
func (k *Kit) hexesFrom(row component.Row, first int) (hexes []hex.Hex, err error) {
	for _, word := range row.Fields[first:] {
		h, err := row.Hex(word, k.Map.Grid)
		if err != nil {
			return nil, err
		}
		hexes = append(hexes, h)
	}
	return hexes, nil
}
