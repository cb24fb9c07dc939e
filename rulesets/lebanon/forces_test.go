package lebanon_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/lebanon"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// shippedSetup reads a scenario from the game's own components.
func shippedSetup(t *testing.T, name string) *fm.Setup {
	t.Helper()
	game := lebanon.Ruleset()
	rules, err := game.Open(game.Components(), "lebanon/"+name, nil)
	if err != nil {
		t.Fatal(err)
	}
	position, _ := rules.Start()
	return position.(*fm.Board).Setup()
}

func shippedFile(t *testing.T, name string) *component.File {
	t.Helper()
	f, err := lebanon.Ruleset().Components().Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func countersOf(s *fm.Setup, group string) []*fm.Counter {
	return slices.DeleteFunc(slices.Clone(s.Counters), func(c *fm.Counter) bool { return c.Group != group })
}

// wantPosts holds a nation's set-up, in any order, to rows such as "3 fighters drawn within 3 hexes of 2925".
func wantPosts(t *testing.T, s *fm.Setup, nation string, want ...string) {
	t.Helper()
	var got []string
	for _, post := range s.Posts {
		if countersOf(s, post.Group)[0].Nation.Word != nation {
			continue
		}
		row := post.Group
		if post.Drawn {
			row = fmt.Sprintf("%d %s drawn", post.Count, post.Group)
		}
		if post.Area == nil {
			got = append(got, row+" off the map")
		} else {
			got = append(got, row+" "+strings.NewReplacer(`"`, "", "the region ", "").Replace(post.Area.Words))
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("%s sets up in %s:\n%s\nwant:\n%s", nation, s.Scenario.ID, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func oneFighterInEach(hexes string) (rows []string) {
	for h := range strings.FieldsSeq(hexes) {
		rows = append(rows, "1 fighters drawn in "+h)
	}
	return rows
}

func wantRule(t *testing.T, s *fm.Setup, name, values string) {
	t.Helper()
	if rows := s.Scenario.Rule(name); len(rows) != 1 || rows[0].Rest(2) != values {
		t.Errorf("%s needs the one row `rule %s %s`", s.Scenario.ID, name, values)
	}
}

func TestTheCombatTableKeepsItsPrintedCells(t *testing.T) { // [8.2.4]
	s := shippedSetup(t, "1982")
	// The printed lines all end in the last column, so these are counted from the right.
	printed := map[[2]int]string{}
	for _, line := range []struct {
		columns int
		rows    []string
	}{
		{8, []string{"Ex Ex D2 D2 D2 D3 De De", "- Ex Ex Ex D2 D2 D3 De", "A2 - Ex Ex"}},
		{9, []string{"- Ex Ex D2 D2 D2 D3 De De", "A2 - Ex Ex Ex D2 D2 D3 De", "A3"}},
		{10, []string{"A2 - Ex Ex D2 D2 D2 D3 De De", "A3 A2 - Ex Ex Ex D2 D2 D3"}},
		{12, []string{"(A) A3 A2 - Ex Ex D2 D2 D2 D3 De De", "(A) (A) A3 A2 -"}},
	} {
		for i, row := range line.rows {
			for j, want := range strings.Fields(row) {
				die, column := i+1, 12-line.columns+j
				printed[[2]int{die, column}] = want
				if got := s.Table.Result(column, die); string(got) != want {
					t.Errorf("die %d in column %s gives %s, want %s", die, s.Table.Heading(column), got, want)
				}
			}
		}
	}
	for i, row := range shippedFile(t, "charts.txt").Rows("table", "combat")[1:] {
		for column, source := range row.Sources[1:] {
			if _, want := printed[[2]int{i + 1, column}]; (source.Origin == component.Printed) != want {
				t.Errorf("die %d in column %s is marked %s", i+1, s.Table.Heading(column), source.Origin)
			}
		}
	}
	for column, least := range []int{-5, -4, -3, -2, -1, 0, 1, 2, 4, 6, 8, 10} {
		if s.Table.Column(least) != column || column > 0 && s.Table.Column(least-1) != column-1 {
			t.Errorf("column %d must begin at a differential of %+d", column+1, least)
		}
	}
}

func TestTheTerrainChartIsAsPrinted(t *testing.T) { // [10.2] [5.4.2] [8.2.2]
	s := shippedSetup(t, "1982")
	for kind, want := range map[terrain.Kind]struct {
		cost  chart.MP
		shift int
	}{
		"clear": {1, 0}, "rough": {2, 3}, "mountain": {3, 4}, "city": {2, 3}, "town": {1, 2}, "hill-town": {2, 3},
		"road": {1, 0}, "trail": {1, 0}, "river": {1, 3}, "bridge": {1, 3}, "bastion": {1, 0},
	} {
		if got := s.Ground[kind]; got != (chart.Effect{Cost: want.cost * chart.WholeMP, Shift: want.shift}) {
			t.Errorf("%s costs %s and shifts %d, want %d and %d", kind, got.Cost, got.Shift, int(want.cost), want.shift)
		}
	}
	if !s.Ground["sea"].Prohibited { // [8.3]
		t.Error("units may enter the sea")
	}
}

func TestCountersAgreeWithWhatIsPrinted(t *testing.T) {
	s := shippedSetup(t, "1982")
	var faces []string
	for _, c := range countersOf(s, "96th") {
		faces = append(faces, c.Faces[0].String())
	}
	if !slices.Equal(faces, []string{"8-7-7", "4-2-5"}) { // [11.1]
		t.Errorf("the 96th is %v", faces)
	}
	fighters := countersOf(s, "fighters")
	if len(fighters) != 20 || !slices.ContainsFunc(fighters, func(c *fm.Counter) bool { return c.Faces[0].Attack == 0 }) { // [10.5] [16.0]
		t.Errorf("the PLO has %d units, and needs 20, some with no attack strength", len(fighters))
	}
	if n := len(countersOf(s, "commandos")); n <= 10 { // [10.4]
		t.Errorf("Syria has %d commando battalions, and must have a choice of ten", n)
	}
	for _, c := range s.Counters {
		if c.Commando != (c.Group == "commandos") { // [17.0]
			t.Errorf("%s of the %s: commando is %t", c, c.Group, c.Commando)
		}
		if c.Nation.Word == "israel" && len(c.Faces) != 2 { // [18.0]
			t.Errorf("%s cannot be depleted", c)
		}
		if front, back := c.Faces[0], c.Faces[len(c.Faces)-1]; back.Attack > front.Attack || back.Defense > front.Defense {
			t.Errorf("%s gains by a loss: %s becomes %s", c, front, back)
		}
	}
	pieces := len(s.Counters)
	for _, n := range s.Nations {
		pieces += len(n.Pool)
	}
	if pieces > 100 { // [2.0]
		t.Errorf("%d units and markers would not fit the counter sheet", pieces)
	}
}

func TestIsraelHasTwelveMarkersAndSomeAreJets(t *testing.T) { // [13.1] [22.0]
	s := shippedSetup(t, "1982")
	israel, jets := s.Nation("israel"), 0
	for _, id := range israel.Pool {
		if s.Markers[id].Aircraft {
			jets++
		}
	}
	if len(israel.Pool) != 12 || jets == 0 || jets == 12 {
		t.Errorf("Israel has %d markers, of which %d are jets", len(israel.Pool), jets)
	}
	for _, n := range s.Nations {
		if draws := n.Allotment(1); draws == 0 || draws > len(n.Pool) { // [7.1]
			t.Errorf("%s draws %d of its %d markers", n.Name, draws, len(n.Pool))
		}
	}
}

func TestTheSetUpOf1982IsAsPrinted(t *testing.T) {
	for name, victory := range map[string]string{"1982": "elimination", "1982-three": "rivals"} { // [19.0] [19.1]
		s := shippedSetup(t, name)
		if s.Nation("israel").Side != 0 || s.Scenario.Turns != 30 { // [10.1] [18.0]
			t.Errorf("%s must last 30 turns, with Israel first", name)
		}
		wantPosts(t, s, "israel", // [10.3]
			"36th in sector 36", "90th in sector 90", "91st in sector 91", "162nd in sector 162", "252nd in sector 252", "96th off the map",
			"880th in sector 36, sector 90, sector 162 or sector 252")
		wantRule(t, s, "one-sector", "880th sector-36 sector-90 sector-162 sector-252")
		wantPosts(t, s, "plo", append(oneFighterInEach("3119 1219 1018 0818 2008 2312"), // [10.5]
			"3 fighters drawn within 3 hexes of 2925", "3 fighters drawn within 3 hexes of 1820", "3 fighters drawn within 3 hexes of 2518",
			"2 fighters drawn in coast from 1921 to 2925", "3 fighters drawn in Beirut")...)
		wantRule(t, s, "quota", "10 commandos 0908+2") // [10.4]
		wantRule(t, s, "victory", victory)
		for _, rule := range []string{"bastions", "sams", "pressure"} {
			wantRule(t, s, rule, "")
		}
	}
}

func TestSyriaSetsUpUnderItsSAMs(t *testing.T) { // [10.4]
	s := shippedSetup(t, "1982")
	all := s.Map.Region("sam-sites").Hexes()
	for group, sites := range map[string][]hex.Hex{"47th": {908}, "82nd": {908}, "brigades": all, "commandos": all} {
		want := survey{s.Map}.where(func(h hex.Hex) bool {
			return slices.ContainsFunc(sites, func(site hex.Hex) bool { return site.Distance(h) <= 2 })
		})
		i := slices.IndexFunc(s.Posts, func(post *fm.Post) bool { return post.Group == group })
		if i < 0 || s.Posts[i].Drawn || !slices.Equal(s.Posts[i].Area.Hexes(), want) {
			t.Errorf("all of the %s must set up within two hexes of %v", group, sites)
		}
	}
}

func TestTheSetUpOf2006IsAsPrinted(t *testing.T) {
	s := shippedSetup(t, "2006")
	israel := s.Nation("israel")
	if israel.Side != 0 || s.Nation("syria") != nil || s.Scenario.Uses("sams") || s.Scenario.Uses("bastions") { // [20.3] [20.4]
		t.Error("Israel must move first, against no Syrian, SAM site or bastion")
	}
	if !slices.Equal(s.InPlay.Hexes(), s.Map.Region("south-litani").Hexes()) { // [20.0]
		t.Errorf("the ground in play is %s", s.InPlay.Words)
	}
	const home = " in Israel, but not in Golan"
	wantPosts(t, s, "israel", "36th"+home, "162nd"+home, "252nd"+home) // [20.1] [21.0]
	wantRule(t, s, "together", "36th 162nd 252nd")
	wantPosts(t, s, "plo", append(oneFighterInEach("2925 3224 3222 3220 3420 3116 3418 3217 2816 3119 3121 3519"), // [20.2]
		"2 fighters drawn in Lebanon in 2006, but not between 0101 and 2526")...)
	if israel.Allotment(1) != 7 || israel.Allotment(5) != 7 || israel.Allotment(6) <= 7 || len(israel.Pool) != 12 { // [22.0]
		t.Error("Israel must draw 7 of its 12 markers for five turns, and more afterwards")
	}
	wantRule(t, s, "news-cycle", "")      // [23.0]
	wantRule(t, s, "victory", "die-roll") // [24.0]
}

func TestTheSetUpOf1976IsAsPrinted(t *testing.T) {
	s := shippedSetup(t, "1976")
	wantPosts(t, s, "syria", "47th in entry 1976", "82nd in entry 1976", "2 commandos drawn in entry 1976") // [25.1]
	wantPosts(t, s, "plo", "6 fighters drawn in Beirut", "1 fighters drawn in 1820")                        // [25.2]
	if s.Nation("israel") != nil || s.Scenario.Uses("bastions") {
		t.Error("1976 has neither Israel nor bastions")
	}
	if syria := s.Nation("syria"); len(syria.Pool) != 1 || s.Markers[syria.Pool[0]].Value != 4 || syria.Allotment(1) != 1 { // [26.0]
		t.Error("Syria must have a single marker, of +4")
	}
	wantRule(t, s, "victory", "capture 1820") // [27.0]
}

// The reader finds room for a unit whose proposed hex is taken, which would hide a slip here.
func TestEveryFreePlacementHasAHexOfItsOwnProposed(t *testing.T) {
	for _, name := range []string{"1982", "2006", "1976"} {
		rows := slices.DeleteFunc(shippedFile(t, "scenarios.txt").Rows("scenario", name), func(row component.Row) bool {
			return !slices.Contains([]string{"place", "draw", "hold"}, row.Word(0))
		})
		taken := map[string]bool{}
		for i, post := range shippedSetup(t, name).Posts {
			if post.Area == nil {
				continue
			}
			_, proposal, free := strings.Cut(rows[i].Rest(0), " propose ")
			if !free {
				proposal = hex.Join(post.Area.Hexes(), " ")
			}
			hexes := strings.Fields(proposal)
			if len(hexes) != post.Count {
				t.Errorf("line %d has %d hexes for %d units", rows[i].Line, len(hexes), post.Count)
			}
			for _, h := range hexes {
				if taken[h] {
					t.Errorf("line %d puts a second unit in %s", rows[i].Line, h)
				}
				taken[h] = true
			}
		}
	}
}
