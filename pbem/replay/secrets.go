package replay

import (
	"slices"

	"github.com/umpire/umpire/engine"
)

// sheets are one moment of a game, as each seat and the onlooker know it.
type sheets struct {
	seats []engine.Seat
	of    map[engine.Seat]engine.Sheet
}

// opened returns the sheet of one who knows every secret. Each seat's own sheet shows its
// side truly, so no ruleset need have such a reader. The score is left to sortOut.
func (s sheets) opened() engine.Sheet {
	sheet := s.of[engine.Onlooker]
	public := sheet.Counters
	sheet.Sides, sheet.Counters, sheet.Score = slices.Clone(sheet.Sides), nil, nil
	for i, side := range sheet.Sides {
		counters := public
		if own, seated := s.of[side.Seat]; seated {
			counters, sheet.Sides[i] = own.Counters, own.Sides[i]
		}
		for _, c := range counters {
			if c.Seat == side.Seat {
				c.FaceDown = false
				sheet.Counters = append(sheet.Counters, c)
			}
		}
	}

	markers, ownMarkers := sortOut(s, func(s engine.Sheet) []engine.Marker { return s.Markers }, equal)
	areas, ownAreas := sortOut(s, func(s engine.Sheet) []engine.Area { return s.Areas }, sameArea)
	// A seat's own are worded for it, as "your on-call target", so they must say whose they are.
	for _, seat := range s.seats {
		whose := sheet.SideName(seat) + ": "
		for _, m := range ownMarkers[seat] {
			m.Meaning = whose + m.Meaning
			markers = append(markers, m)
		}
		for _, a := range ownAreas[seat] {
			a.Meaning = whose + a.Meaning
			areas = append(areas, a)
		}
	}
	sheet.Markers, sheet.Areas = markers, areas
	return sheet
}

// sortOut parts a list of the sheets into what every seat has, and what each is told that the
// onlooker is not. That drops a public guess, such as "holds 3 markers", where a seat knows better.
func sortOut[T any](s sheets, list func(engine.Sheet) []T, same func(a, b T) bool) (common []T, own map[engine.Seat][]T) {
	has := func(seat engine.Seat, item T) bool {
		return slices.ContainsFunc(list(s.of[seat]), func(other T) bool { return same(item, other) })
	}
	own = map[engine.Seat][]T{}
	for i, seat := range s.seats {
		for _, item := range list(s.of[seat]) {
			everyone := !slices.ContainsFunc(s.seats, func(other engine.Seat) bool { return !has(other, item) })
			switch {
			case everyone && i == 0:
				common = append(common, item)
			case !everyone && !has(engine.Onlooker, item):
				own[seat] = append(own[seat], item)
			}
		}
	}
	return common, own
}

func equal[T comparable](a, b T) bool { return a == b }

func sameArea(a, b engine.Area) bool { return a.Meaning == b.Meaning && slices.Equal(a.Hexes, b.Hexes) }

// unspared drops the events that only tell the others less than their seat was told.
func unspared(events []engine.Event) []engine.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e engine.Event) bool { return e.Spared })
}
