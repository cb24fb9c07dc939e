package bundeswehr

import (
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
)

// readTables reads tables.txt.
func (r *rules) readTables() error {
	if r.Tables == nil {
		return errors.New("tables.txt is missing: Bundeswehr needs its sections [air-supremacy] and [nuclear]")
	}
	if err := r.Tables.OnlyPlain("air-supremacy", "nuclear"); err != nil {
		return err
	}
	for _, row := range r.Tables.Rows("air-supremacy", "") {
		if die, err := row.Int(0, 1, chart.DieSides); err != nil || die != len(r.airTable)+1 {
			return row.Errorf("write one row for each die from 1 to %d, in order, with its air points: `3 4`", chart.DieSides)
		}
		points, err := row.Int(1, 0, 99)
		if err != nil {
			return err
		}
		if err := row.Exactly(2, "DIE POINTS"); err != nil {
			return err
		}
		r.airTable = append(r.airTable, points)
	}
	if len(r.airTable) < chart.DieSides {
		return r.Tables.Section("air-supremacy", "").Errorf("[air-supremacy] needs a row for each die from 1 to 6")
	}
	return r.readWeapons(r.Tables.Rows("nuclear", ""))
}

// readWeapons reads the chart of 15.1, and keeps the weapons that the options allow.
func (r *rules) readWeapons(rows []component.Row) error {
	heavy := r.Scenario.Uses("nuclear-heavy")
	nuclear := heavy || r.Scenario.Uses("nuclear")
	for _, row := range rows {
		var w weapon
		for i, into := range []*int{&w.yield, &w.inner, &w.outer, &w.stock[r.nato], &w.stock[r.soviet]} {
			var err error
			if *into, err = row.Int(i, 0, 999); err != nil {
				return err
			}
		}
		switch kind := strings.ToLower(row.Rest(5)); {
		case kind != "" && kind != "heavy":
			return row.Errorf("after the five figures write `heavy` or nothing")
		case w.outer < w.inner:
			return row.Errorf("the distance at -2 is less than that at +12: give the inner one first")
		case slices.ContainsFunc(r.weapons, func(other weapon) bool { return other.yield == w.yield }):
			return row.Errorf("there is already a row for %s: remove one", w)
		case nuclear && (heavy || kind == ""):
			r.weapons = append(r.weapons, w)
		}
	}
	if nuclear && r.weapons == nil {
		return r.Tables.Section("nuclear", "").Errorf("[nuclear] has no weapon for the option: add a row such as `5 0 2 12 5`")
	}
	return nil
}
