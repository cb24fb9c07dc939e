package lebanon_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/lebanon"
)

// reader plays a printed scenario with nothing but what its reports show.
type reader struct {
	*testing.T
	game *engine.Game
	env  engine.Env
}

func newReader(t *testing.T, scenario string, options ...string) reader {
	t.Helper()
	rules, err := lebanon.Ruleset().Open(lebanon.Ruleset().Components(), "lebanon/"+scenario, options)
	if err != nil {
		t.Fatal(err)
	}
	r := reader{T: t, env: engine.Env{Dice: playtest.Dice(scenario)}}
	r.game, _ = engine.NewGame(rules, r.env)
	return r
}

func (r reader) send(seat engine.Seat, text string) { playtest.Send(r, r.game, seat, text, r.env) }

func (r reader) acceptSetUp() {
	for q := r.game.Questions()[0]; q.Kind == "deploy"; q = r.game.Questions()[0] {
		r.send(q.Seat, "done")
	}
}

func (r reader) parse(text string) []orders.Order {
	letter := r.game.Rules().Grammar().Read(text, r.game.Rules().IsUnit)
	if letter.Problems != nil || letter.Prose != nil {
		r.Fatalf("`%s` is not read: %v", text, letter.Problems)
	}
	return letter.Orders
}

// markAt returns the letter that a seat's map puts beside a hex, or a space.
func (r reader) markAt(seat engine.Seat, number string) string {
	h, _ := hex.Parse(number)
	for _, area := range r.game.View(seat).Sheet().Areas {
		if slices.Contains(area.Hexes, h) {
			return string(area.Mark) + " " + area.Meaning
		}
	}
	return " "
}

func TestTheMapMarksTheGroundThatRulesName(t *testing.T) {
	for _, c := range []struct {
		scenario, option string
		seat             engine.Seat
		settingUp        bool
		hex, want        string
	}{
		{"1982", "", "israel", false, "2616", "B a bastion"},                         // [12.0]
		{"1982", "", "israel", false, "0708", "s within range of a SAM site"},        // [13.0]
		{"1982", "", "arab", true, "0708", "set-up ground within 2 hexes of 0908"},   // [10.4]
		{"1982", "", "israel", true, "0708", "s within range"},                       // not the reader's set-up
		{"1982", "fortified", "israel", false, "0618", "F fortified"},                // [8.2.3]
		{"2006", "", "israel", false, "1820", "x out of play"},                       // [20.0]
		{"2006", "", "israel", false, "3119", " "},                                   // [20.2]
		{"1976", "", "syria", false, "1820", "V an objective that Syria has yet to"}, // [27.0]
		{"1976", "", engine.Onlooker, false, "3525", "i Israel's side of the border"},
	} {
		r := newReader(t, c.scenario, strings.Fields(c.option)...)
		if !c.settingUp {
			r.acceptSetUp()
		}
		if got := r.markAt(c.seat, c.hex); !strings.Contains(got, c.want) || c.want == " " && got != " " {
			t.Errorf("%s shows %s the hex %s as %q, want %q", c.scenario, c.seat, c.hex, got, c.want)
		}
	}
}

func TestAnOnlookerSeesTheGameButNoHand(t *testing.T) {
	r := newReader(t, "1982-three")
	r.acceptSetUp()
	sheet := r.game.View(engine.Onlooker).Sheet()
	if sheet.Map == nil || len(sheet.Counters) == 0 || sheet.Request != nil || sheet.Examples != nil {
		t.Errorf("an onlooker has %d counters, the request %q and the examples %q", len(sheet.Counters), sheet.Request, sheet.Examples)
	}
	// Each seat's score differs from the onlooker's in its own hand alone.
	for _, seat := range r.game.Rules().Scenario().Seats {
		own := r.game.View(seat).Sheet()
		secret := slices.DeleteFunc(slices.Clone(own.Score), func(line string) bool { return slices.Contains(sheet.Score, line) })
		if len(own.Score) != len(sheet.Score) || len(secret) != 1 || !strings.HasPrefix(secret[0], own.SideName(seat)+" holds ") {
			t.Errorf("%s alone is told %q", seat, secret)
		}
	}
}

// A player who is asked everything, and only ever copies an example, is never refused. All
// the while the queries must tell the truth.
func TestExamplesAndAdviceHoldThroughAGame(t *testing.T) {
	for _, c := range [][]string{{"1982-three"}, {"2006", "blind"}, {"1976"}} {
		t.Run(c[0], func(t *testing.T) {
			t.Parallel()
			r, random := newReader(t, c[0], c[1:]...), rand.New(rand.NewPCG(1, 1982))
			for _, seat := range r.game.Rules().Scenario().Seats {
				r.send(seat, "standing defense ask\nstanding attack ask\nstanding ally ask\nstanding retreat ask\nstanding lose ask\nstanding displace ask")
			}
			attacks := 0
			for letters := 0; letters < 150 && r.game.Over() == nil; letters++ {
				v := r.game.View(r.game.Questions()[0].Seat)
				sheet := v.Sheet()
				if sheet.Wanted == "" || sheet.Request == nil {
					t.Fatalf("%s is asked, and not told what for", v.Seat())
				}
				playable := r.vetExamples(v, sheet.Examples)
				if r.vetAdvice(v, sheet.Counters[random.IntN(len(sheet.Counters))]) {
					attacks++
				}
				// The examples come in the sequence of play, and the earlier are taken more often.
				r.send(v.Seat(), playable[min(random.IntN(len(playable)), random.IntN(len(playable)))])
			}
			if attacks == 0 {
				t.Error("`odds` never offered an attack")
			}
		})
	}
}

// vetExamples returns those that carry the game on.
func (r reader) vetExamples(v engine.View, examples []string) (playable []string) {
	for _, example := range examples {
		switch letter := r.parse(example); {
		case letter[0].Role == orders.Query:
			if _, err := v.Advise(letter[0]); err != nil {
				r.Fatalf("`%s` is refused: %v", example, err)
			}
		case v.Check(letter).Problems != nil:
			r.Fatalf("`%s` is refused: %v", example, v.Check(letter).Problems)
		case letter[0].Role != orders.Standing && letter[0].Verb != "undo":
			playable = append(playable, example)
		}
	}
	if playable == nil {
		r.Fatalf("none of %q answers the question", examples)
	}
	return playable
}

var (
	supposedMove = regexp.MustCompile(`(\w+) to (\d{4})`)
	attacker     = regexp.MustCompile(`(\w+) \(\d+\)`)
	bareSums     = regexp.MustCompile(`With no marker: (.*?column \S+)\.`)
)

// vetAdvice asks about a counter. An attack that `odds` offers in this turn must
// pass the check, with the same sums. It reports whether there was one.
func (r reader) vetAdvice(v engine.View, c engine.Counter) bool {
	if _, err := v.Advise(r.parse("reach " + c.Name)[0]); err != nil {
		r.Fatalf("`reach %s` is refused: %v", c.Name, err)
	}
	if c.Hex == hex.None {
		return false
	}
	advice, err := v.Advise(r.parse("odds " + c.Hex.String())[0])
	_, q, _ := v.Asked()
	if err != nil || q.Kind != "turn" || len(advice) < 3 || !bareSums.MatchString(advice[2]) || strings.Contains(advice[0], " in turn ") {
		return false
	}
	letter := ""
	if strings.Contains(advice[0], "mobile combat phase") && !strings.Contains(v.Sheet().Request[0], "It is the mobile") {
		letter = "phase mobile\n"
	}
	for _, move := range supposedMove.FindAllStringSubmatch(advice[0], -1) {
		letter += fmt.Sprintf("move %s %s\n", move[1], move[2])
	}
	letter += "attack " + c.Hex.String() + " with"
	units := attacker.FindAllStringSubmatch(advice[1], -1)
	for _, u := range units[:len(units)-1] {
		letter += " " + u[1]
	}
	trial, sums := v.Check(r.parse(letter+" support 0")), bareSums.FindStringSubmatch(advice[2])[1]
	if trial.Problems != nil || !slices.ContainsFunc(trial.Preview.Events(), func(e engine.Event) bool { return strings.HasPrefix(e.Text, sums) }) {
		r.Fatalf("the advice %q does not hold for\n%s\n%v %v", advice, letter, trial.Problems, trial.Preview.Events())
	}
	return true
}
