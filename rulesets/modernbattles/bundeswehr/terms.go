package bundeswehr

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// specialRules are the options, and the `rule` rows of scenarios.txt.
var specialRules = append([]string{
	"nuclear", "nuclear-heavy", "soviet-first-use", "air-supremacy", "soviet-start", "british-start", "slow-roads",
	"cautious-germans", "front-line", "tried", "blown", "no-demolition", "exhaustion",
}, victoryRules...)

// victoryRules are those that belong to the printed victory conditions.
var victoryRules = []string{"captured", "levels", "soviet-exits", "nato-exits", "gun-losses"}

// forms shows the rules that take values.
var forms = []string{
	"air-supremacy TURN", "soviet-start MP", "slow-roads TURN", "soviet-exits N", "nato-exits N", "gun-losses N",
	"blown HEXSIDE...", "captured HEX...", "levels LEVEL...",
}

// terms are the special rules of one scenario. A figure of 0 means no such rule.
type terms struct {
	sovietFirstUse  bool // [18.26]
	airSupremacy    int  // the last game-turn of it [17.0]
	sovietStart     int  // MP on the first game-turn [18.17]
	britishStart    bool // [18.17]
	slowRoads       int  // the last game-turn of them [18.17] [18.26]
	cautiousGermans bool // [18.26]
	frontLine       bool // [18.33]
	// tried, blown, noDemolition and exhaustion are parts of 18.37.
	tried, noDemolition, exhaustion bool
	blown                           []terrain.Bridge
	// captured is the objective hexes that start in Soviet hands.
	captured []hex.Hex
	// levels has the level of victory for each number of cities, from none.
	levels []level
	// sovietExits, natoExits and gunLosses are how many units shift that level by one.
	sovietExits, natoExits, gunLosses int
}

func (r *rules) readTerms() error {
	uses := r.Scenario.Uses
	r.terms = terms{
		sovietFirstUse: uses("soviet-first-use"), britishStart: uses("british-start"), cautiousGermans: uses("cautious-germans"),
		frontLine: uses("front-line"), tried: uses("tried"), noDemolition: uses("no-demolition"), exhaustion: uses("exhaustion"),
	}
	given := component.Given{}
	figure := func(into *int) func(component.Row) error {
		return func(row component.Row) (err error) {
			*into, err = row.Int(2, 1, 99)
			return cmp.Or(err, given.Once(row, "`rule "+row.Fields[1]+"`"))
		}
	}
	for _, term := range []struct {
		name string
		read func(component.Row) error
	}{
		{"air-supremacy", figure(&r.airSupremacy)}, {"soviet-start", figure(&r.sovietStart)}, {"slow-roads", figure(&r.slowRoads)},
		{"soviet-exits", figure(&r.sovietExits)}, {"nato-exits", figure(&r.natoExits)}, {"gun-losses", figure(&r.gunLosses)},
		{"blown", r.readBlown}, {"captured", r.readCaptured}, {"levels", r.readLevels},
	} {
		for _, row := range r.Scenario.Rows(term.name) {
			if err := term.read(row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *rules) readBlown(row component.Row) error {
	for _, field := range row.Fields[2:] {
		i := slices.IndexFunc(r.Map.Bridges, func(bridge terrain.Bridge) bool {
			return field == bridge.Entrance.String()+"-"+bridge.Far.String() || field == bridge.Far.String()+"-"+bridge.Entrance.String()
		})
		if i < 0 {
			return row.Errorf("%q is not a bridge: name a hexside from [bridges] in map.txt", field)
		}
		r.blown = append(r.blown, r.Map.Bridges[i])
	}
	return row.Want(3, "rule blown 1601-1702")
}

func (r *rules) readCaptured(row component.Row) error {
	for _, field := range row.Fields[2:] {
		h, err := row.Hex(field, r.Map.Grid)
		if err != nil {
			return err
		}
		if !r.objective(h) {
			return row.Errorf("%s is not an objective: name a hex of the region `objectives` in map.txt", h)
		}
		r.captured = append(r.captured, h)
	}
	return row.Want(3, "rule captured 1414")
}

func (r *rules) readLevels(row component.Row) error {
	if len(row.Fields[2:]) != 1+len(r.cities) {
		return row.Errorf("give %d levels: one for each number of cities from 0 to %d", 1+len(r.cities), len(r.cities))
	}
	if r.levels != nil {
		return row.Errorf("the levels are given twice: remove one of the two rows")
	}
	for i := 2; i < len(row.Fields); i++ {
		n, err := row.Int(i, -int(decisive), int(decisive))
		if err != nil {
			return err
		}
		r.levels = append(r.levels, level(n))
	}
	return nil
}
