package kit

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

func readCharts(f *component.File) (*Charts, error) {
	c := &Charts{Terrain: map[terrain.Kind]*Ground{}, ratings: map[string][Die]Rating{}}
	sections := []struct {
		name string
		read func([]component.Row) error
	}{
		{"terrain", c.readTerrain}, {"spotting", c.readSpotting}, {"concealment", c.readConcealment}, {"spotting-modifiers", c.readModifiers},
		{"defense", c.readDefense(Direct)}, {"indirect-defense", c.readDefense(Indirect)},
		{"results", c.readResults}, {"ratings", c.readRatings}, {"delays", c.readDelays}, {"wind", c.readWind},
	}
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	if err := f.OnlyPlain(names...); err != nil {
		return nil, err
	}
	for _, s := range sections {
		rows := f.Rows(s.name, "")
		if rows == nil {
			return nil, f.Section(s.name, "").Errorf("there are no rows under [%s]: add that chart", s.name)
		}
		if err := s.read(rows); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// eachOf has a function read the one row that starts with each of some keys of so many words.
func eachOf(rows []component.Row, keys []string, read func(i int, row component.Row) error) error {
	given := component.Given{}
	for _, row := range rows {
		words := min(len(row.Fields), len(strings.Fields(keys[0])))
		i, err := row.OneOf(strings.Join(row.Fields[:words], " "), keys)
		if err == nil {
			err = cmp.Or(given.Once(row, "`"+keys[i]+"`"), read(i, row))
		}
		if err != nil {
			return err
		}
	}
	for _, key := range keys {
		if given["`"+key+"`"] == 0 {
			return rows[0].Errorf("this chart lacks a row: add one for `%s`", key)
		}
	}
	return nil
}

// pair reads two numbers from 1 up, with a sign between.
func pair(row component.Row, text, between string, high int) (first, second int, err error) {
	a, b, _ := strings.Cut(text, between)
	first, err1 := strconv.Atoi(a)
	second, err2 := strconv.Atoi(b)
	if err1 != nil || err2 != nil || min(first, second) < 1 || max(first, second) > high {
		return 0, 0, row.Errorf("%+.20q will not do: write N%sN, with N from 1 to %d", text, between, high)
	}
	return first, second, nil
}

func (c *Charts) readSpotting(rows []component.Row) error {
	for i, row := range rows {
		within, err1 := row.Int(0, 0, 999)
		die, err2 := row.Int(1, -99, 99)
		if err := cmp.Or(row.Exactly(2, "RANGE DIE"), err1, err2); err != nil {
			return err
		}
		if i > 0 && within <= c.spotting[i-1].within {
			return row.Errorf("this range is no longer than the one above: list them from the shortest")
		}
		c.spotting = append(c.spotting, struct{ within, die int }{within, die})
	}
	return nil
}

func (c *Charts) readModifiers(rows []component.Row) error {
	into := []*int{&c.Spot.Moving, &c.Spot.Firing, &c.Spot.Missile, &c.Spot.Recon, &c.Spot.OP, &c.Spot.Armored}
	return eachOf(rows, strings.Fields("moving firing missile recon op armored"), func(i int, row component.Row) (err error) {
		*into[i], err = row.Int(1, -99, 99)
		return cmp.Or(row.Exactly(2, "NAME N"), err)
	})
}

func (c *Charts) readResults(rows []component.Row) error {
	head := rows[0]
	if head.Word(0) != "odds" || len(head.Fields) < 2 || len(rows) != 1+Die {
		return head.Errorf("this table needs a row `odds 1:2 1:1 ...`, and then one for each die from 1 to %d", Die)
	}
	for i, text := range head.Fields[1:] {
		fire, defense, err := pair(head, text, ":", 99)
		if err != nil {
			return err
		}
		if i > 0 && fire*c.Columns[i-1].Defense <= defense*c.Columns[i-1].Fire {
			return head.Errorf("%s is no better than the column before it: list the odds from the weakest", text)
		}
		c.Columns = append(c.Columns, Column{Fire: fire, Defense: defense})
	}
	for die, row := range rows[1:] {
		if _, err := row.Int(0, die+1, die+1); err != nil || len(row.Fields) != len(head.Fields) {
			return row.Errorf("the row for a die of %d should come here: write %[1]d, and a result for each of the %d columns", die+1, len(c.Columns))
		}
		for i, cell := range row.Fields[1:] {
			result, err := row.OneOf(cell, []string{"-", "S", "H", "E"})
			if err != nil {
				return err
			}
			c.Columns[i].Results[die] = Result(result)
		}
	}
	return nil
}

func (c *Charts) readRatings(rows []component.Row) error {
	const most = 99
	keys := []string{"us company", "us battalion", "us toc", "soviet battalion", "soviet regiment", "soviet toc"}
	return eachOf(rows, keys, func(i int, row component.Row) error {
		var ratings [Die]Rating
		err := row.Exactly(2+Die, keys[i]+", and a rating for each die from 1 to 10")
		for die := 0; die < Die && err == nil; die++ {
			if r := &ratings[die]; row.Word(1) == "toc" {
				r.Command, r.Planning, err = pair(row, row.Fields[2+die], "/", most)
			} else {
				r.Command, err = row.Int(2+die, 0, most)
			}
		}
		c.ratings[keys[i]] = ratings
		return err
	})
}

func (c *Charts) readDelays(rows []component.Row) error {
	return eachOf(rows, seats, func(side int, row component.Row) error {
		err := row.Exactly(1+int(Observers), "SIDE SELF OWN-OP OP HQ OTHER")
		for i := 0; i < int(Observers) && err == nil; i++ {
			if row.Word(1+i) != "-" {
				c.Delays[side][i], err = row.Int(1+i, 1, 20)
			}
		}
		return err
	})
}

func (c *Charts) readWind(rows []component.Row) error {
	return eachOf(rows, []string{"toward", "speed"}, func(i int, row component.Row) error {
		err := row.Exactly(1+Die, row.Word(0)+", and an entry for each die from 1 to 10")
		for die, n := 0, 0; die < Die && err == nil; die++ {
			if i == 0 {
				n, err = row.OneOf(row.Word(1+die), strings.Fields("n ne se s sw nw"))
				c.WindToward[die] = hex.Direction(n)
			} else {
				n, err = row.OneOf(row.Word(1+die), speeds)
				c.WindSpeed[die] = Speed(n)
			}
		}
		return err
	})
}
