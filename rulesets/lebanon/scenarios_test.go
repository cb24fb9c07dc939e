package lebanon_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/lebanon"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// opening plays the first letters of a built-in scenario. It finds units by their groups,
// since their names are stand-ins.
type opening struct {
	*testing.T
	game *engine.Game
	env  engine.Env
}

func newOpening(t *testing.T, scenario string, seed uint64) opening {
	ruleset, random := lebanon.Ruleset(), rand.New(rand.NewPCG(seed, 0))
	rules, err := ruleset.Open(ruleset.Components(), "lebanon/"+scenario, nil)
	if err != nil {
		t.Fatal(err)
	}
	o := opening{T: t, env: engine.Env{Dice: func(_, _, sides int) int { return 1 + random.IntN(sides) }}}
	o.game, _ = engine.NewGame(rules, o.env)
	return o
}

func (o opening) board() *fm.Board { return fm.Seen(o.game.View(o.game.Rules().Scenario().Seats[0])) }

func (o opening) group(name string) []*fm.Unit {
	return o.board().Where(func(u *fm.Unit) bool { return u.Group == name })
}

// in returns the unit in a hex, which must be the PLO's.
func (o opening) in(h hex.Hex) *fm.Unit {
	o.Helper()
	u := o.board().At(h)
	if u == nil || u.Nation.Word != "plo" {
		o.Fatalf("%s holds %v, and must hold a PLO unit", h, u)
	}
	return u
}

func (o opening) submit(seat engine.Seat, text string) (reasons string) {
	rules := o.game.Rules()
	letter := rules.Grammar().Read(text, rules.IsUnit)
	problems := letter.Problems
	if problems == nil {
		_, problems = o.game.Submit(seat, letter.ForRules(), o.env)
	}
	for _, p := range problems {
		reasons += p.Reason + "\n"
	}
	return reasons
}

// send gives a letter, which the seat must have been asked for.
func (o opening) send(seat engine.Seat, format string, args ...any) {
	o.Helper()
	if _, _, asked := o.game.View(seat).Asked(); !asked {
		o.Fatalf("%s is not asked, but %s", seat, o.game.View(seat).Awaited())
	}
	if reasons := o.submit(seat, fmt.Sprintf(format, args...)); reasons != "" {
		o.Fatalf("refused: %s", reasons)
	}
}

// pass has some seats say `done` in turn.
func (o opening) pass(seats ...engine.Seat) {
	o.Helper()
	for _, seat := range seats {
		o.send(seat, "done")
	}
}

// refuse gives a letter that must be refused by a case, and leave every unit as it was.
func (o opening) refuse(seat engine.Seat, rule, format string, args ...any) {
	o.Helper()
	before, text := o.board().Units, fmt.Sprintf(format, args...)
	if reasons := o.submit(seat, text); !strings.Contains(reasons, "["+rule+"]. ") || !slices.Equal(before, o.board().Units) {
		o.Errorf("%q must be refused by %s with a cure, and change nothing; got %q", text, rule, reasons)
	}
}

// vacant returns some hexes of a region that a unit could be put in, and which pass a test.
func (o opening) vacant(region string, test func(hex.Hex) bool) []hex.Hex {
	b := o.board()
	return slices.DeleteFunc(slices.Clone(b.Setup().Map.Region(region).Hexes()), func(h hex.Hex) bool {
		return !b.Setup().Open(h) || b.At(h) != nil || test != nil && !test(h)
	})
}

// strength counts the units in the game, by nation.
func (o opening) strength(nation string) int {
	return len(o.board().Where(func(u *fm.Unit) bool { return u.Nation.Word == nation }))
}

func deployAll(units []*fm.Unit, hexes []hex.Hex) (letter string) {
	for i, u := range units {
		letter += fmt.Sprintf("deploy %s %s\n", u, hexes[i])
	}
	return letter + "done"
}

func TestThe1982SetUpHoldsEachNationToItsGround(t *testing.T) {
	for scenario, seats := range map[string]struct{ syria, plo engine.Seat }{"1982": {"arab", "arab"}, "1982-three": {"syria", "plo"}} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			o := newOpening(t, scenario, 1)
			sites := o.board().Setup().Map.Region("sam-sites").Hexes()
			covered := func(h hex.Hex) bool {
				return slices.ContainsFunc(sites, func(site hex.Hex) bool { return site.Distance(h) <= 2 })
			}
			elsewhere := o.vacant("lebanon", func(h hex.Hex) bool { return covered(h) && h.Distance(908) > 2 })
			uncovered := o.vacant("lebanon", func(h hex.Hex) bool { return !covered(h) && h.Distance(908) == 3 })
			commandos := o.group("commandos")
			o.refuse(seats.syria, "10.4", "deploy %s %s", o.group("47th")[0], elsewhere[0]) // [10.4]
			o.refuse(seats.syria, "10.4", "deploy %s %s", o.group("82nd")[0], elsewhere[0])
			o.refuse(seats.syria, "10.4", "deploy %s %s", o.group("brigades")[0], uncovered[0])
			o.refuse(seats.syria, "10.4", "deploy %s %s", commandos[0], uncovered[0])
			near := slices.DeleteFunc(commandos, func(u *fm.Unit) bool { return u.Hex.Distance(908) > 2 })
			o.refuse(seats.syria, "10.4", "%s", deployAll(near[9:], elsewhere))
			if seats.syria != seats.plo {
				o.pass(seats.syria)
			}

			for _, h := range []hex.Hex{3119, 1219, 1018, 818, 2008, 2312} { // [10.5]
				o.refuse(seats.plo, "10.5", "deploy %s %s", o.in(h), o.vacant("lebanon", h.Touches)[0])
			}
			o.pass(seats.plo)
			if got := o.strength("plo"); got != 20 {
				t.Errorf("the PLO has %d units, want 20", got)
			}

			o.refuse("israel", "10.3", "deploy %s %s", o.group("90th")[0], o.vacant("sector-36", nil)[0]) // [10.3]
			o.refuse("israel", "10.3", "deploy %s %s", o.group("96th")[0], o.vacant("sector-91", nil)[0])
			o.refuse("israel", "10.3", "%s", deployAll(o.group("880th"), o.vacant("sector-91", nil)))
			o.refuse("israel", "10.3", "%s", deployAll(o.group("880th"), []hex.Hex{
				o.vacant("sector-90", nil)[0], o.vacant("sector-162", nil)[0], o.vacant("sector-252", nil)[0],
			}))
			o.send("israel", "%s", deployAll(o.group("880th"), o.vacant("sector-252", nil)))

			o.refuse("israel", "11.1", "land %s %s", o.group("96th")[0], o.board().Setup().Map.Region("beirut").Hexes()[0]) // [11.1]
			o.send("israel", "land %s %s\ndone", o.group("96th")[0], o.vacant("coast-from-1921-to-2925", nil)[0])           // [10.1]
			if b := o.board(); b.Turn != 1 || b.Exclusive().LastTurn(b) != 30 {                                             // [18.0]
				t.Errorf("it is turn %d of %d, want 1 of 30", b.Turn, b.Exclusive().LastTurn(b))
			}
		})
	}
}

func TestTheDiceChooseTheCountersThatTheSetUpDraws(t *testing.T) { // [10.5] [20.2] [25.2]
	for scenario, h := range map[string]hex.Hex{"1982": 3119, "2006": 2925, "1976": 1820} {
		var drawn []string
		for seed := range uint64(4) {
			drawn = append(drawn, newOpening(t, scenario, seed).in(h).Name)
		}
		if len(slices.Compact(drawn)) == 1 {
			t.Errorf("in %s, %s is drawn for %s whatever the dice", scenario, drawn[0], h)
		}
	}
}

func TestThe2006InvasionStartsAsPrinted(t *testing.T) {
	t.Parallel()
	o := newOpening(t, "2006", 1)
	for _, h := range []hex.Hex{2925, 3224, 3222, 3220, 3420, 3116, 3418, 3217, 2816, 3119, 3121, 3519} { // [20.2]
		o.refuse("plo", "20.2", "deploy %s %s", o.in(h), o.vacant("lebanon", nil)[0])
	}
	o.pass("plo")
	divisions := len(o.group("36th")) + len(o.group("162nd")) + len(o.group("252nd"))
	if o.strength("plo") != 14 || o.strength("syria") != 0 || o.strength("israel") != divisions { // [20.1] [20.3]
		t.Errorf("the PLO has %d units, Syria %d and Israel %d; want 14, 0 and %d", o.strength("plo"), o.strength("syria"), o.strength("israel"), divisions)
	}
	u := o.group("36th")[0]
	o.refuse("israel", "20.1", "deploy %s %s", u, o.vacant("golan", nil)[0])
	o.refuse("israel", "20.1", "deploy %s %s", u, o.vacant("lebanon", nil)[0])
	for _, division := range []string{"36th", "162nd", "252nd"} {
		o.refuse("israel", "20.1", "deploy %s %s\ndone", o.group(division)[0], slices.Max(o.vacant("sector-90", nil)))
	}
	o.pass("israel")

	o.refuse("israel", "20.0", "move %s 2518", u)            // [20.0] Nabatiya is north of the Litani
	o.refuse("israel", "21.0", "land %s 3124", u)            // [21.0]
	o.refuse("plo", "20.3", "standing launch none")          // [20.3]
	o.refuse("israel", "8.0", "bombard 0908 support 1")      // no site is there
	if b := o.board(); b.Exclusive().Toll(3118, 3119) != 0 { // [20.2]
		t.Error("the bastion in 3119 is in effect")
	}
	for turn, want := range []int{7, 7, 7, 7, 7, 12} { // [22.0]
		if b := o.board(); b.Turn != turn+1 || len(b.Hand("israel")) != want || len(b.Unseen(b.Setup().Nation("israel"))) != 12 {
			t.Errorf("in turn %d Israel holds %d markers, want %d of twelve", b.Turn, len(b.Hand("israel")), want)
		}
		o.pass("israel", "plo") // [20.4]
	}
}

func TestThe1976InvasionStartsAsPrinted(t *testing.T) { // [25.0]
	t.Parallel()
	o := newOpening(t, "1976", 1)
	beirut := o.board().Setup().Map.Region("beirut").Hexes()
	o.refuse("plo", "25.2", "deploy %s %s", o.in(beirut[0]), o.vacant("lebanon", nil)[0]) // [25.2]
	o.send("plo", "deploy %s %s\ndone", o.in(beirut[0]), beirut[1])
	for _, h := range append(slices.Clone(beirut), 1820) {
		o.in(h)
	}
	if o.strength("plo") != 7 || o.strength("syria") != 4 || len(o.group("commandos")) != 2 { // [25.1]
		t.Errorf("the PLO has %d units and Syria %d, want 7 and 4", o.strength("plo"), o.strength("syria"))
	}
	brigade := o.group("47th")[0]
	o.refuse("syria", "25.1", "deploy %s 0202", brigade)
	o.refuse("syria", "25.1", "deploy %s %s", brigade, o.vacant("golan", func(h hex.Hex) bool { return h.Row() == 1 })[0])
	o.send("syria", "deploy %s 0105\ndeploy %s 0501\ndone", brigade, o.group("82nd")[0])

	o.refuse("syria", "13.0", "standing launch none")
	for range 2 { // [26.0]
		if b := o.board(); len(b.Hand("syria")) != 1 || b.Worth(b.Hand("syria")[0]) != 4 {
			t.Errorf("in turn %d Syria holds %v, want one marker of +4", b.Turn, b.Hand("syria"))
		}
		o.send("syria", "bombard %s with +4", beirut[0])
		o.refuse("syria", "7.2", "bombard 1820 with +4")
		o.pass("syria", "plo")
	}
}
