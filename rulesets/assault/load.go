package assault

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// LoadPosition holds a saved board to its components, since a record's snapshot may come from anyone.
func (r *rules) LoadPosition(data []byte) (engine.Position, error) {
	b := &Board{}
	if err := json.Unmarshal(data, b); err != nil {
		return nil, err
	}
	k := r.kit
	switch b.rules, b.Kit = r, k; {
	case len(b.Units) != len(k.Counters) || len(b.Formations) != len(k.Formations) || len(b.Guns) != len(k.Batteries) || len(b.Claims) != len(k.Objectives):
		return nil, fmt.Errorf("it does not have the forces of %s", k.ID)
	case !between(b.Turn, 0, k.Turns) || b.Phase >= Phases || !between(b.Levels[0], 0, kit.ForceLevels) || !between(b.Levels[1], 0, kit.ForceLevels):
		return nil, fmt.Errorf("it is at no point of the sequence of play of %s", k.ID)
	case !b.markersFit():
		return nil, errors.New("it has a marker or a fire mission that cannot be")
	case !b.commandFits():
		return nil, errors.New("what it says of command and morale cannot be so")
	}
	for i, c := range k.Counters {
		u := &b.Units[i]
		if u.Counter = c; !b.unitFits(u) {
			return nil, fmt.Errorf("what it says of %s cannot be so", u)
		}
	}
	return b, nil
}

func between[N ~int](n N, low, high int) bool { return low <= int(n) && int(n) <= high }

func (b *Board) isUnitOrNone(id kit.UnitID) bool { return between(id, 0, len(b.Units)) }

func (b *Board) unitFits(u *Unit) bool {
	placed := lists.Every([]hex.Hex{u.Hex, u.Began, u.Left}, func(h hex.Hex) bool { return h == hex.None || b.Map.Contains(h) })
	return placed && lists.Every([]kit.UnitID{u.Rides, u.Escort, u.Dropped}, b.isUnitOrNone) &&
		(u.Rides == 0 || !u.onMap() && b.Counters[u.Rides-1].Takes(u.Type)) && (!u.waiting() || b.force(u) != nil) &&
		max(u.Facing, u.Shield) < Facings && between(u.Strength, 0, u.Full) && between(u.Spent, 0, hex.Unlimited) && u.Mood <= Broken && u.Task <= Executing &&
		between(u.Attached, 0, len(b.Formations)) && (u.isReal() || u.Attached == 0) && between(u.Rating.Command, 0, 99) && between(u.Saved, 0, 99)
}

func (b *Board) markersFit() bool {
	plansFit := func(p Plan) bool {
		return lists.Every(p.Missions, func(m Mission) bool { return b.Map.Contains(m.Hex) && m.Shell <= Guided && m.Vertex < Facings })
	}
	return b.Wind.Toward < hex.Directions && between(b.Wind.Speed, 0, int(kit.Strong)) &&
		lists.Every(b.Entrenchments, func(e Entrenchment) bool { return b.Map.Contains(e.Hex) && between(e.Side, 0, 1) }) &&
		lists.Every(b.Barrages, func(x Barrage) bool { return b.Map.Contains(x.Hex) }) &&
		lists.Every(b.Clouds, func(c Cloud) bool { return b.Map.Contains(c.Hex) && c.Vertex < Facings }) &&
		lists.Every(b.Guns, func(g Gun) bool { return lists.Every(g.Plans, plansFit) && lists.Every(g.Timetable, plansFit) }) &&
		lists.Every(b.Claims, func(c Claim) bool {
			return max(c.Holder, c.Public, c.Believed[0], c.Believed[1]) <= Holder(len(b.Sides))
		}) &&
		lists.Every(b.Missiles, func(s Shot) bool {
			return s.Ammo == kit.Msl && lists.Every(lists.With(s.Targets, s.Firer), func(id kit.UnitID) bool { return id != 0 && b.isUnitOrNone(id) }) && b.Counters[s.Firer-1].Round(s.Ammo) != nil
		}) && b.Blips == nil
}

func (b *Board) commandFits() bool {
	for i, f := range b.Formations {
		// Only a company is attached, and to a battalion, so no chain of command is a ring.
		if f.Morale > Broken || f.Attached != 0 && (!between(f.Attached, 1, len(b.Formations)) || b.Kit.Formations[i].Level != kit.Company || b.formation(f.Attached).Level != kit.Battalion) {
			return false
		}
	}
	return len(b.Purse.Sources) <= mostSources &&
		lists.Every(b.Purse.Sources, func(s Source) bool {
			return b.isUnitOrNone(s.Unit) && b.isUnitOrNone(s.Plans) && between(s.Points, 0, 200) && (s.Unit == 0 || b.Map.Contains(s.Eye.Hex) && b.Counters[s.Unit-1].IsStaff())
		}) &&
		lists.Every(b.Purse.Charges, func(c Charge) bool {
			return lists.Every(c.Paid, func(i int) bool { return between(i, 0, len(b.Purse.Sources)-1) })
		})
}
