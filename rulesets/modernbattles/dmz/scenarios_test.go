package dmz_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/dmz"
)

var scenarios = []string{"seoul", "seoul-historical", "withdrawal", "total-withdrawal", "counterstroke"}

func open(tb testing.TB, name string, options ...string) engine.Rules {
	tb.Helper()
	return playtest.Open(tb, dmz.Ruleset(), name, options...)
}

// sitting is a scenario in which the set-ups are accepted and every die is a 4.
type sitting struct {
	*engine.Game
	t      *testing.T
	events []engine.Event
}

var fours = engine.Env{Dice: func(_, _, sides int) int { return min(4, sides) }}

func sit(t *testing.T, name string) *sitting {
	t.Helper()
	s := &sitting{t: t}
	s.Game, s.events = engine.NewGame(open(t, name), fours)
	for s.board().Phase == mb.Deployment {
		s.send("done")
	}
	return s
}

func (s *sitting) seat() engine.Seat { return s.Questions()[0].Seat }

func (s *sitting) board() *mb.Board {
	b, _ := mb.Seen(s.View("north"))
	return b
}

func (s *sitting) send(text string) {
	s.t.Helper()
	s.events = append(s.events, playtest.Send(s.t, s.Game, s.seat(), text, fours)...)
}

func (s *sitting) allows(text string) bool {
	return s.View(s.seat()).Check(s.Rules().Grammar().Read(text, s.Rules().IsUnit).ForRules()).Problems == nil
}

func (s *sitting) units(seat engine.Seat) (units []*mb.Unit) {
	b := s.board()
	for i := range b.Units {
		if b.Setup().Seat(b.Units[i].Side) == seat {
			units = append(units, &b.Units[i])
		}
	}
	return units
}

// kind words a unit as the rulebook lists it: a gun by its designation, and any
// other by its division, type and face.
func kind(u *mb.Unit) string {
	formation := u.Trait("division")
	if u.Has("us") {
		formation = "US"
	}
	if u.Type == mb.Artillery {
		return u.Name
	}
	return strings.TrimPrefix(fmt.Sprintf("%s-%s-%s", formation, u.Type, u.Values), "-")
}

// whence says where and when a unit comes into the game.
func whence(u *mb.Unit) string {
	where := u.Start.String()
	if u.Area != nil {
		where = strings.NewReplacer("in the region ", "", `"`, "").Replace(u.Area.Words)
	}
	switch u.Arrives {
	case 0:
		return where
	case mb.Held:
		return "held " + where
	}
	return fmt.Sprintf("turn %d %s", u.Arrives, where)
}

// tally reads lines of the form `WHENCE: KIND*COUNT...`.
func tally(text string) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		where, kinds, _ := strings.Cut(line, ":")
		for _, field := range strings.Fields(kinds) {
			name, times, _ := strings.Cut(field, "*")
			n := 1
			_, _ = fmt.Sscan(times, &n) // with no count there is one
			counts[where+": "+name] += n
		}
	}
	return counts
}

// The South's orders of battle, typed from the rulebook.
const (
	// [22.12] [22.14]
	seoulSouth = `
South within 3 of the DMZ: 9-infantry-U-8*9 C-infantry-U-8*9 armor-U-12*2
South within 5 of the DMZ: 30/9 50/9 51/9 966/9 10/C 60/C 61/C 628/C
0724: RR-infantry-U-8
0725: RR-infantry-U-8
0923: RR-infantry-U-8
1022: RR-infantry-U-8
1122: RR-infantry-U-8
1221: RR-infantry-U-8
0625: RR
0823: 15/2 38/2
1618: US-infantry-U-8*2 US-armor-U-12
1619: US-infantry-U-8*2 37/2 c/37/2
2214: US-mechanized-U-12*2 US-infantry-U-8
2314: US-armor-U-12 17/2
turn 5 in 0126: 2M-infantry-U-8*4 2M`

	// [22.22]
	withdrawalSouth = `
South within 3 of the DMZ: 9-infantry-U-8*9 C-infantry-U-8*9 armor-U-12*2 2M-infantry-U-8*4 2M
South within 3 of the DMZ: 30/9 50/9 51/9 966/9 10/C 60/C 61/C 628/C
South Korea, but not northern air defense: RR-infantry-U-8*6 RR`

	allAmericans = `US-infantry-U-8*5 US-mechanized-U-12*2 US-armor-U-12*2 15/2 38/2 37/2 c/37/2 17/2`

	// [22.33] [22.34]
	counterstrokeSouth = `
within 7 hexes of 0126: RR-infantry-U-8*6 RR C-infantry-U-8*3 10/C 628/C
turn 1 in 1926: 2M-infantry-U-8*4 2M armor-U-12*2
turn 1 in 0126 or 1926: C-infantry-U-8*3 60/C
turn 2 in 0126 or 1926: C-infantry-U-8*3 61/C
held in 3914: 9-infantry-U-8*9 9-armor-U-12 30/9 50/9 51/9 966/9
turn 2 in 3126: ` + allAmericans
)

func TestTheSouthsOrdersOfBattle(t *testing.T) {
	for name, want := range map[string]string{
		"seoul":            seoulSouth,
		"withdrawal":       withdrawalSouth + "\nturn 9 southeast roads: " + allAmericans, // [22.24]
		"total-withdrawal": withdrawalSouth,
		"counterstroke":    counterstrokeSouth,
	} {
		got := map[string]int{}
		for _, u := range sit(t, name).units("south") {
			got[whence(u)+": "+kind(u)]++
		}
		if diff := cmp.Diff(tally(want), got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestTheHistoricalSouth(t *testing.T) {
	want := strings.Fields(`1/28/9:0111 2/28/9:0310 3/28/9:0308 1/29/9:0507 2/29/9:0706 3/29/9:0905 1/30/9:1204 2/30/9:1404
		3/30/9:1604 Tk/9:1803 1/C/C:2003 2/C/C:2203 3/C/C:2403 1/1/C:2603 2/1/C:2803 3/1/C:3003 1/26/C:3203 2/26/C:3403
		3/26/C:3603 Tk/C:3803 1/30RR:0724 2/30RR:0725 3/30RR:0923 1/35RR:1022 2/35RR:1122 3/35RR:1221 RR:0625
		15/2:0823 38/2:0823 1/72A/2:1618 2/9/2:1618 1/32/2:1618 1/9/2:1619 1/23/2:1619 37/2:1619 c/37/2:1619
		1/17/2:2214 1/31/2:2214 1/38/2:2214 4/7C/2:2314 17/2:2314`)
	var got []string
	for _, u := range sit(t, "seoul-historical").units("south") {
		if !u.Deploys && u.Arrives == 0 {
			got = append(got, u.Name+":"+u.Hex.String())
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhereTheNorthSetsUp(t *testing.T) {
	historical := map[string]hex.Hex{"27": 107, "3": 303, "19": 602, "9": 1001, "18": 1401, "8": 1901, "1A": 2401, "15": 2901, "2": 3501}
	counterstroke := map[string]hex.Hex{"9": 116, "19": 417, "3": 819, "2": 1121, "15": 1124, "8": 1623, "18": 2421, "27": 3608} // [22.32]
	near := func(anchors map[string]hex.Hex, reach int, u *mb.Unit, h hex.Hex) bool {
		return slices.ContainsFunc(strings.Split(u.Trait("division"), "+"), func(d string) bool { return anchors[d].Distance(h) <= reach })
	}
	for _, name := range scenarios {
		s := sit(t, name)
		ground, reserve := s.board().Setup().Map, 0
		for _, u := range s.units("north") {
			if u.Arrives == mb.Held && u.Trait("division") == "1A" && u.Has("on-alarm") {
				reserve++
				continue
			}
			for i := range ground.Size() {
				h := ground.Hex(i)
				want := ground.Region("North-Korea").Contains(h) // [22.13] [22.23]
				if name == "counterstroke" {
					want = near(counterstroke, 1, u, h)
				} else if name == "seoul-historical" && u.Trait("division") != "" {
					want = want && near(historical, 2, u, h)
				}
				if u.Area.Contains(h) != want {
					t.Fatalf("%s: %s may set up in %s: want %t", name, u, h, want)
				}
			}
		}
		if (reserve == 6) != (name == "counterstroke") { // [22.35]
			t.Errorf("%s: %d units of the 1st Armored are held back", name, reserve)
		}
	}
}

func TestWhoMustSetUpNearItsDivision(t *testing.T) {
	for name, want := range map[string]map[string]int{
		"seoul":            {"south 3 infantry": 18, "south 2 any": 8, "north 2 any": 38}, // [22.12] [22.13]
		"seoul-historical": {"south 2 any": 8},
		"withdrawal":       {"south 3 any": 31, "north 2 any": 38}, // [22.22] [22.23]
		"total-withdrawal": {"south 3 any": 31, "north 2 any": 38},
		"counterstroke":    {},
	} {
		b, got := sit(t, name).board(), map[string]int{}
		for _, u := range b.Units {
			if of := map[bool]string{true: "infantry", false: "any"}[u.Has("near-infantry")]; u.Trait("within") != "" {
				got[fmt.Sprintf("%s %s %s", b.Setup().Seat(u.Side), u.Trait("within"), of)]++
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEveryProposalIsLegalAsWritten(t *testing.T) {
	for _, name := range scenarios {
		for _, u := range sit(t, name).board().Units {
			if u.Deploys && u.Hex != u.Start {
				t.Errorf("%s: %s is proposed for %s, and had to go to %s", name, u.Name, u.Start, u.Hex)
			}
		}
	}
}

// The historical scenario shows the same counters that the others draw blind [11.0].
func TestTheCounterMix(t *testing.T) {
	names, blind := map[string]bool{}, map[string]int{}
	attack := map[string]int{}
	for _, u := range slices.Concat(sit(t, "seoul").board().Units, sit(t, "counterstroke").board().Units) {
		if names[u.Name] {
			continue
		}
		names[u.Name] = true
		if u.Untried != (u.Type != mb.Artillery && u.Type != mb.Commando) {
			t.Errorf("%s: untried is %t", u.Name, u.Untried)
		}
		if !u.Untried {
			blind[string(u.Type)+u.Values]++
			continue
		}
		s := u.Pool.Strengths[attack["drawn "+u.Pool.Name]]
		attack["drawn "+u.Pool.Name]++
		attack[u.Pool.Name] += s.Attack
		if u.Name != "RT3" {
			blind[fmt.Sprintf("%s%s-%s", u.Type, s, u.Movement)]++
		}
	}
	if len(names) > 100 || attack["NK-27th"] != 20 || attack["NK-9th"] != 6 {
		t.Errorf("there are %d counters, and the 27th and 9th attack with %d and %d: want at most 100, 20 and 6", len(names), attack["NK-27th"], attack["NK-9th"])
	}
	shown := map[string]int{}
	for _, u := range sit(t, "seoul-historical").board().Units {
		shown[string(u.Type)+u.Values]++
	}
	if diff := cmp.Diff(blind, shown); diff != "" {
		t.Error(diff)
	}
}
