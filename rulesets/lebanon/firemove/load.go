package firemove

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// LoadPosition checks what it reads, since a record's host may have written anything there.
func (r *rules) LoadPosition(data []byte) (engine.Position, error) {
	b := &Board{rules: r, Local: r.exclusive.NewLocal(), cells: make([]cell, r.Map.Size())}
	if err := json.Unmarshal(data, b); err != nil {
		return nil, err
	}
	_, seated := r.SideOf(b.Acting)
	switch {
	case len(b.Units) != len(r.Counters) || len(b.Hands) != len(r.Nations):
		return nil, fmt.Errorf("it has %d units of %d nations, and its components have %d of %d", len(b.Units), len(b.Hands), len(r.Counters), len(r.Nations))
	case b.Turn < 1 || b.Turn > mostTurns || b.Phasing < 0 || b.Phasing >= sideCount || !seated || b.Phase > MobileCombat:
		return nil, errors.New("it is at a point that the sequence of play does not have")
	case !b.markersFit():
		return nil, errors.New("its markers do not fit its components")
	case slices.ContainsFunc(lists.With(b.Pact.Declined, b.Combat, b.Pact.Combat), r.impossible):
		return nil, errors.New("it has a combat that does not fit its components")
	}
	for i, c := range r.Counters {
		u, h := &b.Units[i], b.Units[i].Hex
		u.Counter, u.Hex = c, hex.None
		if h != hex.None && (!r.Open(h) || b.At(h) != nil) || int(u.Post) > len(r.Posts) || u.Is(Reduced) && len(c.Faces) == 1 ||
			!within(u.Victor, len(r.Nations)+1) || u.Due != 0 && (u.Post == 0 || b.PostOf(u).Entry == nil) {
			return nil, fmt.Errorf("what it says of %s does not fit its components", c)
		}
		b.Put(u, h)
	}
	return b, nil
}

// within reports whether a number is a place in a list of some length.
func within[T ~int8 | ~int16](i T, length int) bool { return i >= 0 && int(i) < length }

// markersFit reports whether each nation holds only markers of its pool, and whether those
// that are spent or lost exist.
func (b *Board) markersFit() bool {
	for _, n := range b.rules.Nations {
		if hand := b.Hands[n.ID]; len(hand) > len(n.Pool) || len(remaining(hand, n.Pool)) > 0 {
			return false
		}
	}
	gone := slices.Concat(b.Spent, b.Lost)
	return len(gone) <= mostMarkers && !slices.ContainsFunc(gone, func(id MarkerID) bool { return !within(id, len(b.rules.Markers)) })
}

// impossible reports whether a combat has units or markers that do not exist, or too many.
func (r *rules) impossible(c Combat) bool {
	noUnit := func(id UnitID) bool { return !within(id, len(r.Counters)) }
	noMarker := func(chit Chit) bool {
		return !within(chit.Nation, len(r.Nations)) || !slices.Contains(r.Nations[chit.Nation].Pool, chit.Marker)
	}
	return len(c.Attackers) > len(r.Counters) || len(c.Chits) > int(sideCount)*markersPerCombat || len(c.Bids) > len(r.Nations) || len(c.Path) > longestRetreat+1 ||
		slices.ContainsFunc(lists.With(c.Attackers, c.Defender), noUnit) || slices.ContainsFunc(c.Chits, noMarker) || !within(c.Credit, len(r.Nations)) ||
		slices.ContainsFunc(lists.With(c.Path, c.Target), func(h hex.Hex) bool { return h != hex.None && !r.Map.Contains(h) })
}
