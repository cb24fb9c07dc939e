package firemove

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/scenario"
)

// muster takes from the counter sheet what the scenario's rows ask for.
func (s *Setup) muster(sheet *counterSheet) error {
	if err := s.readSides(sheet); err != nil {
		return err
	}
	if err := cmp.Or(s.readSeats(), s.readPools(sheet)); err != nil {
		return err
	}
	given := component.Given{}
	for _, row := range s.Scenario.rows("ground", "markers") {
		var err error
		if row.Word(0) == "ground" {
			s.InPlay, err = s.Map.ReadArea(row, row.Fields[1:])
		} else {
			err = s.readAllotment(row, given)
		}
		if err != nil {
			return err
		}
	}
	for _, row := range s.Scenario.rows("place", "draw", "hold") {
		if err := s.readPost(row, sheet); err != nil {
			return err
		}
	}
	for side := range sideCount {
		if scenario.Authored(s.Scenario.section) && !slices.ContainsFunc(s.Counters, func(c *Counter) bool { return c.Side() == side }) {
			return s.Scenario.rows("side")[side].Errorf("this side has no units: add a row `place GROUP at AREA`")
		}
	}
	s.absent = remaining(sheet.counters, s.Counters)
	s.allotGround()
	return s.readSetUpOrder()
}

func (s *Setup) readSides(sheet *counterSheet) error {
	rows := s.Scenario.rows("side")
	if len(rows) != int(sideCount) {
		return s.Scenario.Errorf("a scenario needs two rows `side NATION...`, the first player's first")
	}
	for side, row := range rows {
		for i := 1; i < len(row.Fields); i++ {
			n := sheet.nation(row.Word(i))
			if n == nil || slices.Contains(s.Nations, n) {
				return row.Errorf("%q cannot be on this side: name a nation of units.txt, once", row.Fields[i])
			}
			n.ID, n.Side = NationID(len(s.Nations)), Side(side)
			s.Nations = append(s.Nations, n)
		}
	}
	return nil
}

// nationIn returns the nation that field i of a row names.
func (s *Setup) nationIn(row component.Row, i int) (*Nation, error) {
	if n := s.Nation(row.Word(i)); n != nil {
		return n, nil
	}
	return nil, row.Errorf("this scenario has no nation %q: name one from its `side` rows", row.Word(i))
}

func (s *Setup) readSeats() error {
	for _, row := range s.Scenario.rows("seat") {
		if err := row.Want(3, "seat NAME NATION..."); err != nil {
			return err
		}
		for i := 2; i < len(row.Fields); i++ {
			n, err := s.nationIn(row, i)
			if err != nil {
				return err
			}
			if n.Seat != "" || n.Side != s.Nation(row.Word(2)).Side {
				return row.Errorf("this seat cannot play %s: give each nation one seat, and each seat one side", n.Word)
			}
			n.Seat = engine.Seat(row.Word(1))
		}
	}
	for _, n := range s.Nations {
		if n.Seat == "" {
			return s.Scenario.Errorf("nobody plays %s: add a row `seat NAME %[1]s`", n.Word)
		}
		if !slices.Contains(s.Seats[n.Side], n.Seat) {
			s.Seats[n.Side] = append(s.Seats[n.Side], n.Seat)
		}
	}
	return nil
}

// readPools gives each nation all its markers, or those that a `pool` row names.
func (s *Setup) readPools(sheet *counterSheet) error {
	pools := map[*Nation][]*Marker{}
	for _, m := range sheet.markers {
		pools[m.Nation] = append(pools[m.Nation], m)
	}
	given := component.Given{}
	for _, row := range s.Scenario.rows("pool") {
		n, err := s.nationIn(row, 1)
		if err := cmp.Or(err, given.Once(row, "a pool to "+row.Word(1))); err != nil {
			return err
		}
		left := pools[n]
		pools[n] = nil
		for _, name := range row.Fields[2:] {
			i := slices.IndexFunc(left, func(m *Marker) bool { return strings.EqualFold(m.Name, name) })
			if i < 0 {
				return row.Errorf("%s has no marker %q to spare: name one from units.txt by its kind and value, as in gun4", n.Word, name)
			}
			pools[n], left = append(pools[n], left[i]), lessOne(left, left[i])
		}
	}
	for _, n := range s.Nations {
		slices.SortStableFunc(pools[n], func(x, y *Marker) int { return y.Value - x.Value })
		for _, m := range pools[n] {
			if !slices.Contains(s.Markers, m) {
				m.ID, s.Markers = MarkerID(len(s.Markers)), append(s.Markers, m)
			}
			n.Pool = append(n.Pool, m.ID)
		}
		slices.Sort(n.Pool)
	}
	return nil
}

func (s *Setup) readAllotment(row component.Row, given component.Given) error {
	n, err := s.nationIn(row, 1)
	from, badTurn := row.Int(2, 1, mostTurns)
	markers, badCount := row.Int(3, 0, mostMarkers)
	if err := cmp.Or(row.Exactly(4, "markers NATION TURN N"), err, badTurn, badCount, given.Once(row, "markers to "+row.Word(1)+" from turn "+row.Word(2))); err != nil {
		return err
	}
	n.allotments = append(n.allotments, allotment{from: from, markers: markers})
	return nil
}

// readPost reads `place GROUP at AREA`, `draw N GROUP at AREA` or `hold GROUP`. In the
// first two, `turn N` before `at` makes the units reinforcements.
func (s *Setup) readPost(row component.Row, sheet *counterSheet) (err error) {
	post, at := &Post{Drawn: row.Word(0) == "draw", Case: caseOf(row), row: row}, 2
	if post.Drawn {
		if post.Count, err = row.Int(1, 1, mostUnits); err != nil {
			return fmt.Errorf("%w: write `draw N GROUP at AREA`", err)
		}
		at++
	}
	post.Group = row.Word(at - 1)
	group := sheet.group(post.Group)
	if group == nil || !slices.Contains(s.Nations, group[0].Nation) {
		var groups []string
		for _, c := range sheet.counters {
			if slices.Contains(s.Nations, c.Nation) {
				groups = append(groups, c.Group)
			}
		}
		return row.Errorf("no nation of this scenario has a group %q: %sname one from units.txt, or add a section [units NATION %[1]s]", post.Group, scenario.Perhaps(post.Group, groups))
	}
	left := len(group)
	for _, other := range s.Posts {
		if other.Group == post.Group {
			left -= other.Count
		}
	}
	if !post.Drawn {
		post.Count = len(group)
	}
	if post.Count > left {
		return row.Errorf("this needs %d counters of %s, and the rows above leave %d: take fewer", post.Count, post.Group, left)
	}
	if left == len(group) {
		for _, c := range group {
			c.ID, s.Counters = UnitID(len(s.Counters)), append(s.Counters, c)
		}
	}
	if s.Posts = append(s.Posts, post); row.Word(0) == "hold" {
		return row.Exactly(2, "hold GROUP")
	}
	if row.Word(at) == "turn" {
		if post.Turn, err = row.Int(at+1, 1, mostTurns); err != nil {
			return err
		}
		if err := scenario.VetTurn(row, post.Turn, s.Scenario.Turns); err != nil {
			return err
		}
		at += 2
	}
	if row.Word(at) != "at" {
		return row.Errorf("`at` is missing: write `%s at AREA [propose HEX...]`", strings.Join(row.Fields[:at], " "))
	}
	if err := s.readGround(post, row.Fields[at+1:]); err != nil || post.Turn == 0 {
		return err
	}
	if post.Entry, post.Area = post.Area, nil; !slices.ContainsFunc(post.Entry.Hexes(), s.Open) {
		return row.Errorf("no unit could arrive %s: name land that is in play", post.Entry.Words)
	}
	return nil
}

var caseNumber = regexp.MustCompile(`^\d+(\.\d+)+`)

// caseOf returns the case with which the printed source of a row begins, or else the
// system's own rule of set-up.
func caseOf(row component.Row) string {
	if source := row.Sources[0]; source.Origin == component.Printed && caseNumber.MatchString(source.Note) {
		return caseNumber.FindString(source.Note)
	}
	return "3.0"
}

// allotGround works out where the units of each post may start. A post that needs all its
// hexes keeps them from the others.
func (s *Setup) allotGround() {
	keepers := map[hex.Hex]*Post{}
	for _, post := range s.Posts {
		if post.Area == nil {
			continue
		}
		if post.starts = lists.Where(post.Area.Hexes(), s.Open); len(post.starts) <= post.Count {
			for _, h := range post.starts {
				keepers[h] = cmp.Or(keepers[h], post)
			}
		}
	}
	for _, post := range s.Posts {
		post.starts = slices.DeleteFunc(post.starts, func(h hex.Hex) bool { return cmp.Or(keepers[h], post) != post })
	}
}

// readGround reads a post's area, and the hexes proposed for it.
func (s *Setup) readGround(post *Post, terms []string) (err error) {
	var proposed []string
	if i := slices.IndexFunc(terms, func(term string) bool { return strings.EqualFold(term, "propose") }); i >= 0 {
		terms, proposed = terms[:i], terms[i+1:]
	}
	if post.Area, err = s.Map.ReadArea(post.row, terms); err != nil {
		return err
	}
	for _, text := range proposed {
		var h hex.Hex
		if h, err = post.row.Hex(text, s.Map.Grid); err != nil {
			return err
		}
		if !post.Area.Contains(h) || !s.Open(h) {
			return post.row.Errorf("these units cannot start in %s: propose ground that they can enter, %s", h, post.Area.Words)
		}
		post.proposal = append(post.proposal, h)
	}
	return nil
}

// readSetUpOrder lists the seats as the `setup` row has their nations, and then the rest.
func (s *Setup) readSetUpOrder() error {
	var first, all []engine.Seat
	for _, row := range s.Scenario.rows("setup") {
		for i := 1; i < len(row.Fields); i++ {
			n, err := s.nationIn(row, i)
			if err != nil {
				return err
			}
			first = append(first, n.Seat)
		}
	}
	for _, n := range s.Nations {
		all = append(all, n.Seat)
	}
	s.setUp = deploy.Sequence(first, all)
	return nil
}
