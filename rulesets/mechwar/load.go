package mechwar

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// LoadPosition holds a saved board to its components, since a record's snapshot may come from anyone.
func (r *rules) LoadPosition(data []byte) (engine.Position, error) {
	b := &Board{}
	if err := json.Unmarshal(data, b); err != nil {
		return nil, err
	}
	k := r.kit
	for _, id := range b.Detached {
		if !between(int(id), 1, len(k.Counters)) || k.Counter(id).Company == nil || k.Counter(id).Company.Independent || k.Counter(id).Company.Weakened {
			return nil, errors.New("it has a platoon detached that cannot be")
		}
		k = k.Detaching(id)
	}
	switch b.rules, b.Kit = r, k; {
	case len(b.Units) != len(k.Counters) || len(b.Companies) != len(k.Companies) || len(b.Staffs) != len(k.Forces) || len(b.Guns) != len(k.Batteries):
		return nil, fmt.Errorf("it does not have the forces of %s", k.ID)
	case !between(b.Turn, 0, k.Turns) || !between(b.Move, 0, kit.MovementPhases-1) || !between(b.Phase, 0, len(phaseLetters)-1):
		return nil, fmt.Errorf("it is at no point of the sequence of play of %s", k.ID)
	case !b.markersFit():
		return nil, errors.New("it has a marker that is not on the map")
	}
	for i, c := range k.Counters {
		u := &b.Units[i]
		if u.Counter = c; !b.unitFits(u) {
			return nil, fmt.Errorf("what it says of %s cannot be so", u)
		}
	}
	if !b.skyFits() || !b.netsFit() || !b.claimsFit() {
		return nil, errors.New("what it says of aircraft, signals or victory cannot be so")
	}
	return b, nil
}

func between(n, low, high int) bool { return low <= n && n <= high }

func (b *Board) allOnMap(hexes ...hex.Hex) bool {
	return !slices.ContainsFunc(hexes, func(h hex.Hex) bool { return !b.Map.Contains(h) })
}

func (b *Board) unitFits(u *Unit) bool {
	carried := u.Rides == 0 || between(int(u.Rides), 1, len(b.Units)) && u.OnFoot() && !u.onMap() && b.Counter(u.Rides).Hold != kit.NoHold
	return carried && (!u.onMap() || b.allOnMap(u.Hex)) && b.allOnMap(u.Path...) && u.Facing < hex.Directions &&
		between(u.Strength, 0, u.Full) && between(u.Fatigue, 0, 2) && between(u.Spent, 0, kit.Unlimited) &&
		(u.Job.Task == "" || u.onMap()) && b.allOnMap(lists.Except([]hex.Hex{u.Job.Far, u.Fixes, u.Holds}, func(h hex.Hex) bool { return h == hex.None })...)
}

func (b *Board) markersFit() bool {
	return !slices.ContainsFunc(b.Impacts, func(i Impact) bool { return !b.allOnMap(i.Hexes...) }) &&
		!slices.ContainsFunc(b.Clouds, func(c Cloud) bool { return !b.allOnMap(c.Hex) }) &&
		!slices.ContainsFunc(b.Craters, func(c Crater) bool { return !b.allOnMap(c.Hex) }) &&
		!slices.ContainsFunc(b.Mines, func(m Minefield) bool {
			return !b.allOnMap(m.Hex) || !between(int(m.Kind), 0, int(kit.DummyMines)) || !between(m.Side, 0, 1)
		}) &&
		!slices.ContainsFunc(b.Spans, func(s Span) bool { return !b.allOnMap(s.Banks[:]...) || !between(s.Side, 0, 1) }) &&
		!slices.ContainsFunc(b.Gaps, func(g Gap) bool { return !b.allOnMap(g.Hex) || !between(g.Side, 0, 1) }) &&
		!slices.ContainsFunc(b.Flares, func(f Flare) bool { return !b.allOnMap(f.Hex) }) &&
		b.allOnMap(b.Glare...) && between(int(b.Weather.Fog), 0, int(kit.HeavyFog))
}
