package lebanon

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/terrain"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// setUpLimit is a rule on how one group sets up as a whole.
type setUpLimit struct {
	group string
	// demand words it for a report.
	demand string
	broken func(units []*fm.Unit) *engine.Refusal
}

func (g *game) readLimits() error {
	for _, rule := range []struct {
		name string
		read func(component.Row) error
	}{{ruleQuota, g.readQuota}, {ruleOneSector, g.readOneSector}, {ruleTogether, g.readTogether}} {
		for _, row := range g.Scenario.Rule(rule.name) {
			if err := rule.read(row); err != nil {
				return err
			}
		}
	}
	return nil
}

// deployed returns how many counters of a group the scenario sets up on the map, or an
// error at a row if there are none.
func (g *game) deployed(row component.Row, group string) (count int, err error) {
	for _, post := range g.Posts {
		if post.Group == group && post.Area != nil {
			count += post.Count
		}
	}
	if count == 0 {
		return 0, row.Errorf("this scenario sets up no group %q: name one from its `place` or `draw` rows", group)
	}
	return count, nil
}

func (g *game) addLimit(row component.Row, limit setUpLimit) error {
	g.limits = append(g.limits, limit)
	_, err := g.deployed(row, limit.group)
	return err
}

// readQuota reads `rule quota N GROUP AREA...` [10.4].
func (g *game) readQuota(row component.Row) error {
	if err := row.Want(5, "rule quota N GROUP AREA..."); err != nil {
		return err
	}
	most, err := g.deployed(row, row.Word(3))
	if err != nil {
		return err
	}
	least, err := row.Int(2, 1, most)
	if err != nil {
		return err
	}
	area, err := g.Map.ReadArea(row, row.Fields[4:])
	if err != nil {
		return err
	}
	demand := "At least " + strconv.Itoa(least) + " of the " + row.Word(3) + " must start " + area.Words
	return g.addLimit(row, setUpLimit{group: row.Word(3), demand: demand + " [10.4]", broken: func(units []*fm.Unit) *engine.Refusal {
		outside := slices.DeleteFunc(slices.Clone(units), func(u *fm.Unit) bool { return area.Contains(u.Hex) })
		inside := len(units) - len(outside)
		if inside >= least {
			return nil
		}
		return engine.Refuse("10.4", "%s, and you have %d there", demand, inside).Try("Deploy %d more there, from %s.", least-inside, roster.All(outside))
	}})
}

// readOneSector reads `rule one-sector GROUP REGION...` [10.3].
func (g *game) readOneSector(row component.Row) error {
	if err := row.Want(4, "rule one-sector GROUP REGION..."); err != nil {
		return err
	}
	var sectors []*terrain.Region
	for _, name := range row.Fields[3:] {
		if !g.Map.HasRegion(name) {
			return row.Errorf("the map has no region %q: name one from its [regions]", name)
		}
		sectors = append(sectors, g.Map.Region(name))
	}
	demand := "The whole " + row.Word(2) + " must start in one sector: " + strings.ReplaceAll(orders.List(row.Fields[3:], "or"), "-", " ")
	return g.addLimit(row, setUpLimit{group: row.Word(2), demand: demand + " [10.3]", broken: func(units []*fm.Unit) *engine.Refusal {
		if slices.ContainsFunc(sectors, func(sector *terrain.Region) bool {
			return !slices.ContainsFunc(units, func(u *fm.Unit) bool { return !sector.Contains(u.Hex) })
		}) {
			return nil
		}
		return engine.Refuse("10.3", "%s", demand).Try("Deploy %s in the same one.", roster.All(units))
	}})
}

// readTogether reads `rule together GROUP...` [20.1].
func (g *game) readTogether(row component.Row) error {
	for i := 2; i < len(row.Fields); i++ {
		group := row.Word(i)
		err := g.addLimit(row, setUpLimit{group: group, demand: "Each unit must start next to another of its division [20.1]", broken: straggler})
		if err != nil {
			return err
		}
	}
	return row.Want(3, "rule together GROUP...")
}

func straggler(units []*fm.Unit) *engine.Refusal {
	for _, u := range units {
		if len(units) > 1 && !slices.ContainsFunc(units, func(other *fm.Unit) bool { return other.Hex.Touches(u.Hex) }) {
			return engine.Refuse("20.1", "%s in %s is next to no other unit of the %s", u, u.Hex, u.Group).Try("Deploy %s side by side.", roster.All(units))
		}
	}
	return nil
}

// bound returns those of a seat's units that a limit is about.
func (l setUpLimit) bound(b *fm.Board, seat engine.Seat) []*fm.Unit {
	return slices.DeleteFunc(b.Deployable(seat), func(u *fm.Unit) bool { return u.Group != l.group })
}

func (g *game) VetSetUp(b *fm.Board, seat engine.Seat) error {
	for _, limit := range g.limits {
		if units := limit.bound(b, seat); len(units) > 0 {
			if refusal := limit.broken(units); refusal != nil {
				return refusal
			}
		}
	}
	return nil
}
