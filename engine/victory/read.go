package victory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

// Limits on a scenario, which may be a stranger's. Points have three digits at most, so
// that a row which lacks them cannot take a hex for them.
const (
	mostRows   = 100
	mostPoints = 999
	mostScore  = 99_999
)

// Choices ends an error about a scenario that has no victory conditions.
const Choices = "add `points` with rows such as `award SEAT POINTS AIM AREA`, or `win SEAT AIM AREA`"

// Read reads the victory conditions among a scenario's rows. It returns nil if there are none.
func Read(rows []component.Row, field Field) (*Terms, error) {
	if rows = Rows(rows); len(rows) == 0 {
		return nil, nil
	}
	if len(rows) > mostRows {
		return nil, rows[mostRows].Errorf("a scenario may have %d victory conditions: join some areas, and pay for `each-hex`", mostRows)
	}
	t, given := &Terms{field: field, margin: 1}, component.Given{}
	var decider *component.Row
	for _, row := range rows {
		if key := row.Word(0); key == "points" || key == "printed" || key == "win" {
			if decider != nil && (key != "win" || decider.Word(0) != key || decider.Word(1) != row.Word(1)) {
				return nil, row.Errorf("line %d says already how the game is won: keep `points`, `printed`, or one seat's `win` rows, and write `sudden` for any other way to win", decider.Line)
			}
			decider = &row
		}
		if err := cmp.Or(given.Once(row, "`"+strings.ToLower(row.Rest(0))+"`"), t.readRow(row)); err != nil {
			return nil, err
		}
	}
	return t, t.vetPoints(decider)
}

func (t *Terms) readRow(row component.Row) (err error) {
	c := &condition{row: row}
	switch row.Word(0) {
	case "printed":
		t.printed = true
		return row.Exactly(1, "printed")
	case "points":
		traits := row.Traits(row.Fields[1:])
		t.byPoints, t.margin = true, traits.Number("margin", 1, mostScore, 1)
		return traits.Done()
	case "win", "sudden":
		err = t.readWin(c)
	case "award":
		err = t.readAward(c)
	case "objective":
		err = t.readObjective(c)
	case "kills":
		err = t.readKills(c)
	case "exits":
		c.aim, c.each = exit, true
		if err = t.readPayment(c, 4, "exits SEAT POINTS EDGE"); err == nil {
			err = t.readArea(c, row.Fields[3:])
		}
	}
	t.conditions = append(t.conditions, c)
	return err
}

// readSide reads field i as a seat, or as one of some other words, which stand for nobody.
func (t *Terms) readSide(row component.Row, i int, others ...string) (int, error) {
	var seats []string
	for side, s := range t.field.Sides {
		if slices.Contains(s.Seats, engine.Seat(row.Word(i))) {
			return side, nil
		}
		for _, seat := range s.Seats {
			seats = append(seats, string(seat))
		}
	}
	if slices.Contains(others, row.Word(i)) {
		return nobody, nil
	}
	return 0, row.Errorf("this scenario has no seat %+.30q: write %s", row.Word(i), orders.List(append(seats, others...), "or"))
}

func readPoints(row component.Row, i int, form string) (int, error) {
	points, err := row.Int(i, 1, mostPoints)
	if err != nil || strings.HasPrefix(row.Word(i), "0") {
		return 0, row.Errorf("%+.30q is not a number of points from 1 to %d: write `%s`", row.Word(i), mostPoints, form)
	}
	return points, nil
}

// readPayment reads the seat and the points with which a row of some least length begins.
func (t *Terms) readPayment(c *condition, least int, form string) error {
	var noSeat, noPoints error
	c.side, noSeat = t.readSide(c.row, 1)
	c.points, noPoints = readPoints(c.row, 2, form)
	return cmp.Or(c.row.Want(least, form), noSeat, noPoints)
}

func (t *Terms) readWin(c *condition) (err error) {
	row, key := c.row, c.row.Word(0)
	if err := row.Want(4, key+" SEAT AIM AREA` or `"+key+" SEAT points N"); err != nil {
		return err
	}
	if c.side, err = t.readSide(row, 1); err != nil {
		return err
	}
	if c.effect = winsAtEnd; key == "sudden" {
		c.effect = winsAtOnce
	}
	if row.Word(2) == "points" {
		c.aim = score
		c.points, err = row.Int(3, 1, mostScore)
		return cmp.Or(err, row.Exactly(4, key+" SEAT points N"))
	}
	terms := row.Fields[2:]
	if i := slices.IndexFunc(terms, func(term string) bool { return strings.Contains(term, "=") }); i > 0 {
		if c.effect == winsAtEnd {
			return row.Errorf("`win` is judged as the game ends, and takes no %.30s: remove that, or write `sudden`", terms[i])
		}
		traits := row.Traits(terms[i:])
		if terms, c.turns = terms[:i], traits.Number("turns", 1, t.field.Turns, 0); traits.Done() != nil {
			return traits.Done()
		}
	}
	if err := t.readAim(c, terms, "points"); err != nil {
		return err
	}
	if c.turns > 0 && c.lasts() {
		return row.Errorf("`%s` is met once and for all: remove turns=%d, or write occupy, held or control", aimNames[c.aim], c.turns)
	}
	return nil
}

func (t *Terms) readAward(c *condition) error {
	const form = "award SEAT POINTS [each-hex] [each-turn] AIM AREA"
	if err := t.readPayment(c, 5, form); err != nil {
		return err
	}
	i := 3
	for ; c.row.Word(i) == "each-hex" || c.row.Word(i) == "each-turn"; i++ {
		c.each, c.eachTurn = c.each || c.row.Word(i) == "each-hex", c.eachTurn || c.row.Word(i) == "each-turn"
	}
	if err := c.row.Want(i+2, form); err != nil {
		return err
	}
	switch err := t.readAim(c, c.row.Fields[i:], "each-hex", "each-turn"); {
	case err != nil:
		return err
	case c.each && c.aim != occupy && c.aim != control:
		return c.row.Errorf("`%s` is met by the area as a whole: remove each-hex, or write occupy or control", aimNames[c.aim])
	case c.eachTurn && c.lasts():
		return c.row.Errorf("`%s` is met once and for all: remove each-turn, or write occupy, held or control", aimNames[c.aim])
	}
	return nil
}

// readAim reads an aim and its area. Some other words could have stood in its place.
func (t *Terms) readAim(c *condition, terms []string, others ...string) error {
	i, err := c.row.OneOf(terms[0], slices.Concat(aimNames, others))
	if err != nil {
		return err
	}
	c.aim = aim(i)
	return t.readArea(c, terms[1:])
}

func (t *Terms) readObjective(c *condition) error {
	const form = "objective AREA HOLDER POINTS [each-turn]"
	row, last := c.row, len(c.row.Fields)-1
	if c.aim, c.eachTurn = objective, row.Word(last) == "each-turn"; c.eachTurn {
		last--
	}
	if last < 3 {
		return row.Errorf("too few values in %q: write `%s`, with the seat that holds it at the start, or none", row.Rest(0), form)
	}
	var noSeat, noPoints error
	c.points, noPoints = readPoints(row, last, form)
	c.side, noSeat = t.readSide(row, last-1, "none")
	if err := cmp.Or(noPoints, noSeat); err != nil {
		return err
	}
	return t.readArea(c, row.Fields[1:last-1])
}

func (t *Terms) readKills(c *condition) error {
	c.aim, c.each = kill, true
	if err := t.readPayment(c, 3, "kills SEAT POINTS [UNITS...]"); err != nil {
		return err
	}
	var known []string
	for _, counter := range t.field.Counters {
		if counter.Side != c.side {
			known = append(known, counter.Words...)
		}
	}
	for i := 3; i < len(c.row.Fields); i++ {
		word := c.row.Word(i)
		if c.victims = append(c.victims, word); slices.Contains(known, word) {
			continue
		}
		cure := "name one of the enemy's, or none to count them all"
		if near := orders.Nearest(word, known); near != "" {
			cure = "write " + near + ", or " + cure
		}
		return c.row.Errorf("no enemy of %s has a unit, a group or a type %+.30q: %s", c.row.Word(1), c.row.Fields[i], cure)
	}
	c.where = orders.List(c.row.Fields[3:], "or")
	return nil
}

// vetPoints refuses points that decide nothing, and a score that nothing adds to.
func (t *Terms) vetPoints(decider *component.Row) error {
	paying, asking := t.having(pays), t.where(func(c *condition) bool { return c.aim == score })
	switch {
	case t.byPoints && len(paying) == 0:
		return decider.Errorf("nothing earns a point: add a row `award`, `objective`, `kills` or `exits`")
	case len(paying) > 0 && !t.byPoints && len(asking) == 0 && decider == nil:
		return paying[0].row.Errorf("nothing says what these points are for: add a row `points`, for the higher score to win, or `win SEAT points N`")
	case len(paying) > 0 && !t.byPoints && len(asking) == 0:
		return paying[0].row.Errorf("this scenario is not won on points: remove this row, or write `points` in place of line %d", decider.Line)
	}
	for _, c := range asking {
		if most := t.most(c.side); c.points > most {
			return c.row.Errorf("%s can score %d at most: ask for less, or add a row `award`, `objective`, `kills` or `exits`", c.row.Word(1), most)
		}
	}
	return nil
}

// most returns what a side would score if it met every condition from the start.
func (t *Terms) most(side int) (total int) {
	for _, c := range t.having(pays) {
		if c.side == side || c.aim == objective {
			total += c.points * t.mostTimes(c)
		}
	}
	return total
}

// mostTimes returns how often a condition could pay.
func (t *Terms) mostTimes(c *condition) int {
	times := 1
	switch {
	case c.aim == kill || c.aim == exit && c.each:
		times = len(slices.DeleteFunc(slices.Clone(t.field.Counters), func(u Counter) bool {
			return c.aim == kill && !c.counts(u) || c.aim == exit && u.Side != c.side
		}))
	case c.each:
		times = len(c.area.Hexes())
	}
	if c.eachTurn {
		times *= t.field.Turns
	}
	return times
}
