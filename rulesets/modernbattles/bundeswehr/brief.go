package bundeswehr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

func (r *rules) Brief(b *mb.Board, _ mb.Side, sheet *engine.Sheet) {
	mb.Paint(sheet, "soviet", engine.Red)
	if r.Scenario.JudgedAsPrinted() {
		sheet.Score = r.score(b)
		r.showCities(b, sheet)
	}
	sheet.Score = slices.Concat(sheet.Score, r.describeBridges(b), b.Timetable(nil))
	for _, s := range stateOf(b).Strikes {
		if s.Fell == b.Turn {
			sheet.Markers = append(sheet.Markers, engine.Marker{Hex: s.Hex, Label: "BLAST", Meaning: "a nuclear weapon fell here in this game-turn"})
		}
	}
	for i := range b.Units {
		if u := &b.Units[i]; u.Has(shocked) && !u.Is(mb.Gone) {
			sheet.Counters[i].Notes = append(sheet.Counters[i].Notes, "shocked")
		}
	}
	if b.Turn <= r.slowRoads {
		sheet.Key["road"] += ", but 1 MP for the Soviets"
	}
}

func (r *rules) showCities(b *mb.Board, sheet *engine.Sheet) {
	for _, c := range r.cities {
		sheet.Focus = append(sheet.Focus, c.hexes...)
		for _, h := range c.hexes {
			if r.taken(b, h) {
				sheet.Markers = append(sheet.Markers, engine.Marker{Hex: h, Label: "TAKEN", Meaning: "an objective in Soviet hands"})
			}
		}
	}
}

// score says how the victory conditions stand.
func (r *rules) score(b *mb.Board) []string {
	t := r.tally(b)
	var scale []string
	for n := range 1 + len(r.cities) {
		scale = append(scale, fmt.Sprintf("%d %s", n, r.levelFor(n).name()))
	}
	lines := []string{
		fmt.Sprintf("As things stand: %s [%s].", r.level(t), r.victoryCase()),
		"The result by the number of Soviet cities: " + strings.Join(scale, ", ") + ".",
		"A city counts only with a line to the east edge, clear of NATO units and of vacant hexes in their zones.",
	}
	for _, group := range []struct {
		title  string
		cities []city
	}{{"Soviet", t.held}, {"Soviet, but cut off", t.cut}, {"NATO", t.free}} {
		if group.cities != nil {
			lines = append(lines, group.title+": "+nameCities(group.cities)+".")
		}
	}
	for _, s := range r.shifts(t) {
		rate, gainer := "Each is", "NATO"
		if s.per > 1 {
			rate = fmt.Sprintf("Every %d are", s.per)
		}
		if s.toward > draw {
			gainer = "the Soviets"
		}
		lines = append(lines, fmt.Sprintf("%s: %d. %s worth a level to %s.", s.what, s.count, rate, gainer))
	}
	return lines
}

// describeBridges keeps the record that 12.24 asks for.
func (r *rules) describeBridges(b *mb.Board) []string {
	var blown, safe []terrain.Bridge
	for _, bridge := range r.Map.Bridges {
		if slices.Contains(b.Blown, bridge.Entrance) {
			blown = append(blown, bridge)
		} else if slices.Contains(stateOf(b).Safe, bridge.Entrance) {
			safe = append(safe, bridge)
		}
	}
	var lines []string
	if blown != nil {
		lines = append(lines, "Bridges blown: "+listBridges(blown)+".")
	}
	if safe != nil {
		lines = append(lines, "Bridges that stand for good: "+listBridges(safe)+".")
	}
	return lines
}
