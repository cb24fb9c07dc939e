package yugoslavia_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

var scenarios = []string{"thrust", "relief", "zagreb", "civil-war"}

func open(tb testing.TB, name string) engine.Rules {
	tb.Helper()
	return playtest.Open(tb, yugoslavia.Ruleset(), name)
}

func setupOf(t *testing.T, name string) *mb.Setup {
	t.Helper()
	position, _ := open(t, name).Start()
	return position.(*mb.Board).Setup()
}

// listing writes a counter as one line: whose it is, when and where it comes, and
// its type and MP as in 21.0.
func listing(c *mb.Counter) string {
	country := "nato"
	if c.Has("soviet") {
		country = "soviet"
	} else if c.Has("yugoslav") {
		country = "yugoslav"
	}
	kind := c.Values
	if c.Untried {
		letters := map[mb.Type]string{mb.Armor: "T", mb.Mechanized: "M", mb.Infantry: "I", mb.Paratroop: "P", mb.Cavalry: "C"}
		kind = letters[c.Type] + "-" + c.Movement.String()
	}
	when, where := strconv.Itoa(c.Arrives), c.Start.String()
	if c.Has("variable") {
		when += "v"
	}
	if c.Area != nil {
		hexes := c.Area.Hexes()
		first, last := hexes[0], hexes[len(hexes)-1]
		if where = first.String(); len(hexes) > 1 {
			where += "-" + last.String()
		}
		if len(hexes) != (last.Column()-first.Column()+1)*(last.Row()-first.Row()+1) {
			where += "-with-gaps"
		}
	}
	switch {
	case c.Deploys:
		when = "set-up"
	case c.Arrives == mb.Held:
		when, where = "drop", "-"
	}
	return strings.Join([]string{country, when, where, kind}, " ")
}

// listings spells out lines of `COUNTRY WHEN WHERE (KIND)N...` and of `COUNTRY KIND: HEX...`.
func listings(lines []string) (all []string) {
	for _, line := range lines {
		fields := strings.Fields(line)
		if kind, placed := strings.CutSuffix(fields[1], ":"); placed {
			for _, h := range fields[2:] {
				all = append(all, fields[0]+" 0 "+h+" "+kind)
			}
			continue
		}
		for _, field := range fields[3:] {
			kind, count, _ := strings.Cut(field[1:], ")")
			n, _ := strconv.Atoi(count)
			all = append(all, slices.Repeat([]string{strings.Join(fields[:3], " ") + " " + kind}, n)...)
		}
	}
	return all
}

func TestOrdersOfBattle(t *testing.T) {
	const infantryDivision = " (I-8)12 (T-12)1 (3-2-2/1-4)1 (3-3-7/1-9)1 (3-1-7/1-9)1 (3-1-11/1-9)1"
	invasion := []string{
		"soviet set-up 3701-3926 (M-12)18 (3-1-7/1-9)2 (4-0-8/1-9)2",     // [21.13] [21.33]
		"yugoslav 3 0126-3926 (T-12)2 (M-12)6 (3-1-7/1-9)1 (3-0-8/1-9)1", // [21.14] [21.34]
		"soviet drop - (P-4)9", // [21.16] [21.36]
		"soviet 4 3907-3921 (T-12)3 (M-12)3 (5-1-7/1-9)1 (4-0-8/1-9)1",
		"soviet 6v 3907-3921 (3-1-7/1-9)1 (7-2-7/1-9)1",
		"soviet 7v 2301 (M-12)3",
	}
	for name, printed := range map[string][]string{
		// NATO has nothing on the map [21.12].
		"thrust": append([]string{
			"yugoslav set-up 0101-3526" + infantryDivision, // [21.11]
			"nato drop - (P-4)1",                           // [21.15]
			"nato 5 0101-0126 (C-12)3 (1-2-7/2-12)1 (2-3-2/2-30)1",
			"nato 6v 0101-0126 (T-12)2 (M-12)2 (1-2-7/2-12)1",
			"nato 8v 0101-0126 (T-12)1 (M-12)3 (1-2-7/2-12)1 (2-1-7/1-12)1 (2-1-13/1-12)2", // the range is a ruling
			"nato 11v 0101-0126 (T-12)2 (M-12)1 (1-2-7/2-12)1 (2-1-7/1-12)1",
			"nato 12v 0101-0126 (I-8)3 (1-2-5/1-9)1",
		}, invasion...),
		// No Yugoslav unit arrives [21.24].
		"relief": {
			"yugoslav I-8: 1404 1406 1603 1607 1803 1807 2004 2006", // [21.21]
			"yugoslav T-12: 1705", "yugoslav 3-2-2/1-4: 1805", "yugoslav 3-3-7/1-9: 1605",
			"nato P-4: 1706", // [21.22]
			"soviet M-12: 0209 0223 0410 0522 0611 0619 0713 0715 0717 1203 1206 1309 1609 1711 1713 1909 1912 2108", // [21.23]
			"soviet T-12: 1413 1512 1614", "soviet P-4: 1502 1801 2103 2205", "soviet 3-1-7/1-9: 0725 0907 2210",
			"soviet 4-0-8/1-9: 0709 1913 2408", "soviet 7-2-7/1-9: 0909", "soviet 5-1-7/1-9: 1613",
			"nato 1 0111-0122 (T-12)4 (M-12)6 (C-12)1 (1-2-7/2-12)3 (2-1-7/1-12)1", // [21.25]
			"nato 4 0111-0122 (T-12)1 (C-12)3 (2-3-2/2-30)1 (1-2-7/2-12)1 (2-1-13/1-12)2 (2-1-7/1-12)1 (I-8)3 (1-2-5/1-9)1",
			"soviet drop - (P-4)3", "soviet 3v 1101 (M-12)3", // [21.26]
		},
		"zagreb": append([]string{
			"yugoslav set-up 0501-3526" + infantryDivision,                              // [21.31]
			"nato set-up 0101-0326 (T-12)5 (M-12)6 (C-12)1 (1-2-7/2-12)3 (2-1-7/1-12)1", // [21.32]
			"nato drop - (P-4)1", // [21.35]
			"nato 11v 0101-0126 (C-12)3 (1-2-7/2-12)1 (2-3-2/2-30)1",
			"nato 12v 0101-0126 (I-8)3 (1-2-5/1-9)1",
		}, invasion...),
		// Neither power starts on the map [21.42] [21.43], and no Yugoslav unit arrives [21.44].
		"civil-war": {
			"yugoslav I-8: 0621 0920 0923 1513 1811 1813 2204 2503 2605 2816 3016 3018", // [21.41]
			"yugoslav M-12: 2206 2404 2417 2419 2607 2620", "yugoslav T-12: 1716 2406 2618",
			"yugoslav 3-0-8/1-9: 2408", "yugoslav 3-3-7/1-9: 2421", "yugoslav 3-4-4/1-9: 2201",
			"yugoslav 3-2-2/1-4: 2704", "yugoslav 3-1-7/1-9: 0821 3215",
			"nato drop - (P-4)1", // [21.45]
			"nato 5 0101-0126 (C-12)3 (1-2-7/2-12)1 (2-3-2/2-30)1",
			"nato 6 0101-0126 (I-8)3 (1-2-5/1-9)1",
			"nato 7 0101-0126 (T-12)1 (M-12)3 (1-2-7/2-12)2",
			"soviet drop - (P-4)9", // [21.46]
			"soviet 6 3901-3926 (T-12)1 (M-12)9 (3-1-7/1-9)1 (4-0-8/1-9)1",
		},
	} {
		setup, want := setupOf(t, name), listings(printed)
		for _, c := range setup.Counters {
			line := listing(c)
			if i := slices.Index(want, line); i < 0 {
				t.Errorf("%s: the rulebook has no %s (%s)", name, line, c)
			} else {
				want = slices.Delete(want, i, i+1)
			}
			seat, _, _ := strings.Cut(line, " ")
			if seat == "yugoslav" && name != "zagreb" { // [21.18] [21.28]
				seat = "nato"
			}
			if got := setup.Seat(c.Side); name != "civil-war" && got != engine.Seat(seat) {
				t.Errorf("%s: %s belongs to %s, want %s", name, c, got, seat)
			}
			if (c.Symbol == mb.Helicopter) != (c.Values == "2-3-2/2-30") {
				t.Errorf("%s: %s is a %s with the values %s [16.11]", name, c, c.Symbol, c.Values)
			}
		}
		if len(want) > 0 {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}

// Each scenario is played through with no move and every die a 1.
func TestSequenceAndGroundSupportSchedule(t *testing.T) {
	for name, want := range map[string]struct{ setUp, turn, periods string }{
		"thrust":    {"nato soviet", "soviet nato", "AABBBCCCDDDDEEEE"},                   // [21.17] [21.18]
		"relief":    {"", "nato soviet", "DDDDEEEFFFGG"},                                  // [21.27] [21.28]
		"zagreb":    {"soviet nato yugoslav", "soviet nato yugoslav", "DDDDDEEEEEFFFGGG"}, // [21.37] [21.38]
		"civil-war": {"", "serbian croatian", "----DDDEEEGG"},                             // [21.47] [21.48]
	} {
		var wanted, got []string
		for seat := range strings.FieldsSeq(want.setUp) {
			wanted = append(wanted, seat+" -")
		}
		for _, letter := range want.periods {
			for seat := range strings.FieldsSeq(want.turn) {
				wanted = append(wanted, seat+" "+string(letter))
			}
		}
		rules, env := open(t, name), engine.Env{Dice: func(int, int, int) int { return 1 }}
		rolled := regexp.MustCompile(`^Ground support, period (.)`)
		for game, _ := engine.NewGame(rules, env); game.Over() == nil; {
			seat, letter, text := game.Questions()[0].Seat, "-", "done"
			// Every seat may use the Active table in every turn that has combat [19.0].
			if game.View(seat).Sheet().Wanted == "move and attack" {
				text = "table active\ndone"
			}
			for _, e := range playtest.Send(t, game, seat, text, env) {
				if found := rolled.FindStringSubmatch(e.Text); found != nil {
					letter = found[1]
				}
			}
			got = append(got, string(seat)+" "+letter)
		}
		if !slices.Equal(got, wanted) {
			t.Errorf("%s runs\n%q, want\n%q", name, got, wanted)
		}
	}
}

func TestSpecialRulesOfEachScenario(t *testing.T) {
	for name, want := range map[string]struct{ harassed, victory string }{
		"thrust":    {"soviet", "[21.19]"},      // [15.11]
		"relief":    {"soviet", "[21.29]"},      // [15.12]
		"zagreb":    {"soviet nato", "[21.39]"}, // [21.38]
		"civil-war": {"serbian", "[21.49]"},     // [21.48]
	} {
		setup := setupOf(t, name)
		rules, err := yugoslavia.Ruleset().Exclusive(setup)
		if err != nil {
			t.Fatal(err)
		}
		position, _ := open(t, name).Start()
		b := position.(*mb.Board)
		var harassed []string
		for side := range setup.Sides() {
			street := mb.Crossing{From: hex.At(17, 12), To: hex.At(17, 13), Ground: "town", Road: true}
			if cost, _ := rules.Passage(&mb.Counter{Side: side, Movement: 12 * mb.WholeMP}, street); cost == 6*mb.WholeMP {
				harassed = append(harassed, string(setup.Seat(side)))
			}
		}
		if got := strings.Join(harassed, " "); got != want.harassed {
			t.Errorf("%s: a street costs 6 MP for %q, want %q", name, got, want.harassed)
		}
		var sheet engine.Sheet
		sheet.Key = map[string]string{}
		if rules.Brief(b, 0, &sheet); !strings.Contains(strings.Join(sheet.Score, " "), want.victory) {
			t.Errorf("%s is not won by %s: %q", name, want.victory, sheet.Score)
		}
	}
}

func TestPrintedRowsOfTheGroundSupportTable(t *testing.T) {
	rows := setupOf(t, "thrust").Tables.Rows("ground-support", "")
	for i, want := range []string{ // [17.1]
		"die A B C D E F G",
		"1 *9/0 *9/0 *9/0 *7/0 *7/0 5/0 8/0",
		"2 *9/0 *9/0 *7/0 5/3 *3/0 0/0 4/0",
		"3 *9/0 *9/0 7/3 4/4 0/0 0/0 0/0",
	} {
		if got := rows[i].Rest(0); got != want {
			t.Errorf("the table has %q, want %q", got, want)
		}
	}
}

func TestPoolsHaveThePrintedMeans(t *testing.T) {
	// Attack and defense, in halves. Of the 24 Soviet mechanized units, each of the two
	// whole rifle divisions has three at 3-2, and the rest are 1-2.
	means := map[string][2]int{
		"soviet armor": {8, 4}, "soviet mechanized": {3, 4}, "soviet paratroop": {4, 4}, // [22.1]
		"american armor": {6, 4}, "american mechanized": {4, 6}, "american cavalry": {6, 6}, "american paratroop": {4, 4}, // [22.2]
		"italian infantry": {2, 4},                                                             // [22.3]
		"yugoslav armor":   {6, 4}, "yugoslav mechanized": {2, 4}, "yugoslav infantry": {2, 4}, // [22.4]
	}
	for _, name := range scenarios {
		for _, c := range setupOf(t, name).Counters {
			if c.Untried == (c.Type == mb.Artillery) {
				t.Fatalf("%s: all but artillery and the helicopter are untried, and %s is %s [11.0]", name, c, c.Values)
			}
			if !c.Untried {
				continue
			}
			var sum [2]int
			for _, s := range c.Pool.Strengths {
				sum[0], sum[1] = sum[0]+2*s.Attack, sum[1]+2*s.Defense
			}
			countries := slices.DeleteFunc([]string{"soviet", "american", "italian", "yugoslav"}, func(n string) bool { return !c.Has(n) })
			want, n := means[fmt.Sprint(countries[0], " ", c.Type)], len(c.Pool.Strengths)
			if sum != [2]int{n * want[0], n * want[1]} {
				t.Errorf("%s: the pool of %s sums to %v halves in %d counters, want a mean of %v", name, c, sum, n, want)
			}
		}
	}
}

func TestBadComponentsNameTheirCure(t *testing.T) {
	for _, c := range []struct{ file, old, edit, want string }{
		{"tables.txt", "*3/0", "3-0", `"3-0" is not a cell: write Soviet/NATO points`},
		{"tables.txt", "3   *9/0  *9/0", "3   *9/0", "then a cell for each of the 7 periods"},
		{"tables.txt", "\n6 ", "\n# ", "a row for each face of the die"},
		{"tables.txt", "[ground-support]", "[air]", "this file takes ground-support"},
		{"scenarios.txt", "period 3 B", "period 3 Q", "with the letter of a column"},
		{"scenarios.txt", "period 3 B", "period 1 B", "in the order of their turns"},
		{"scenarios.txt", "period 3 B", "period", "a number from 1 to 16 is missing"},
		{"scenarios.txt", "harassed soviet", "harassed red", `"red" is not a seat`},
		{"scenarios.txt", "harassed soviet", "harassed", "rule harassed SEAT..."},
		{"scenarios.txt", "harassed soviet", "victory stalemate", "`stalemate` for three seats"},
		{"scenarios.txt", "harassed soviet", "civil-war", "with `rule civil-war` serbian and croatian"},
		{"map.txt", "\nzagreb ", "\ncity ", "list its hexes under [regions]"},
		{"units.txt", " yugoslav pool", " pool", "YI1 of [units 2nd-infantry] must have one country"},
	} {
		game := yugoslavia.Ruleset()
		files := game.Components()
		_, err := game.Open(files.With(component.Set{c.file: strings.Replace(files[c.file], c.old, c.edit, 1)}), "yugoslavia/thrust", nil)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.file) {
			t.Errorf("%q in %s gives %v, want %q", c.edit, c.file, err, c.want)
		}
	}
}
