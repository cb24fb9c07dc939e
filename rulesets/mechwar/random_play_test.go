package mechwar_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

var randomGames = flag.Int("random-games", 24, "how many games of random orders are played")

// crowdedMap has a little of everything on a field of 9 by 7, with every option on.
func crowdedMap(t *testing.T, random *rand.Rand) map[string]string {
	ground := "size 9 7\nroad 0104 0204 0304 0404 0504 0604 0704 0804 0904\nriver 0502-0602 0503-0603\nbridge 0504-0604 Ford\nescarpment 0406-0506\n"
	for _, i := range random.Perm(63)[:24] {
		kinds := []string{"town", "light-woods", "heavy-woods", "rough-1", "rough-3", "trench", "fortification", "height 1", "height 2"}
		ground += fmt.Sprintf("%s %s\n", kinds[random.IntN(len(kinds))], hex.At(1+i/7, 1+i%7))
	}
	army := func(seat string, n int) string {
		return strings.NewReplacer("@", seat, "#", fmt.Sprint(n)).Replace(`@ B# BDEHQ 1 - of=#BDE
@ #HQ HQ 1 -
@ #A TANK 3,3,2 - bound
@ #B IFV 3,2 - bound
@ #BI INF 3,2 - rides=#B
@ #C INF 3,3 -
@ #T TOW 2 -
@ #M MORT 1 -
@ #R TANK 2,2 - of=#RES
`)
	}
	return map[string]string{
		"map": ground, "position": army("blue", 1) + army("red", 2), "options": strings.Join(everyOption(t), " "),
		"forces": "blue 1BDE in 0101-0307\nblue 1BN under=1BDE dummies=2 in 0101-0407\nblue 1RES turn=2 dummies=1 in 0101-0107\n" +
			"red 2BDE in 0701-0907\nred 2BN under=2BDE dummies=2 morale=1 in 0601-0907\nred 2RES turn=1 column in 0901-0907",
		"scenario": "turns 4\nside blue spacing=3 defilade smoke on-call=1 preplot\nside red spacing=2 smoke\n" +
			"guns blue G1 medium-howitzer battalion smoke split\nguns red G2 light-howitzer battery smoke\nguns red G3 lance battery shots=1",
	}
}

// In these U is one of the author's names, E one of the enemy's, H any hex, and G his artillery.
var randomOrders = strings.Split(`move U H|move U H|move U H H|move U toward H|move U toward H on contact halt|move U H on fire fall back|move U H stacked|`+
	`move U H charge|move U H double push|move U H smoke|move U H column|move U X|move U X|move U X charge|exit U H|defilade U|defilade U facing H|defilade U off|column U|column U off|`+
	`mount U|mount U|mount U|mount U abandon|dismount U|regroup U|push U|dummy U H|dummy U off|smoke U|fire U at E|fire U at X|phase movement|deploy U H|deploy U H|`+
	`if H is enemy then move U H else defilade U|command U bound|command U bound|command U overwatch|command U bounding|command U withdraw|command U rally|`+
	`plot G H|plot G H smoke|plot G H H|plot G none|plot call H|standing fire for U hold|standing fire odds 0|standing fire for U at infantry any arc H H|`+
	`standing spot for U none|standing contact halt|standing assault ask|standing assault for U withdraw|standing command when turn = 2 ask|standing lose ask|`+
	`standing column leave|standing morale rally|standing relief with U|standing clear|stay|withdraw|withdraw toward H|lose U|sight H|odds E|reach U`, "|")

// randomGame is a game whose seats write at random. Its twin is saved and loaded after each letter.
type randomGame struct {
	*engine.Game
	t      *testing.T
	random *rand.Rand
	env    engine.Env
	twin   *engine.Game
	// log has the letters so far, and accepted each verb that was among them.
	log      []string
	accepted map[string]bool
}

func (g *randomGame) failf(format string, args ...any) {
	g.t.Helper()
	g.t.Fatalf("%s\nafter these letters:\n%s", fmt.Sprintf(format, args...), strings.Join(g.log[max(0, len(g.log)-2):], "\n--\n"))
}

func (g *randomGame) order(v engine.View) string {
	b := v.Position().(*mechwar.Board)
	slots := map[string][]string{"H": {b.Map.Hex(g.random.IntN(b.Map.Size())).String(), b.Map.Hex(g.random.IntN(b.Map.Size())).String()}, "X": {"0504"}}
	for _, u := range b.Units {
		if u.Force.Side.Seat != v.Seat() {
			if slots["E"] = append(slots["E"], u.Name); u.Up {
				slots["X"] = append(slots["X"], u.Hex.String())
			}
		} else if slots["U"] = append(slots["U"], u.Name); u.Company != nil {
			slots["U"] = append(slots["U"], u.Company.Name)
		}
	}
	for _, gun := range b.Batteries {
		slots["G"] = append(slots["G"], gun.Name)
	}
	words := strings.Fields(randomOrders[g.random.IntN(len(randomOrders))])
	for i, word := range words {
		if choices := slots[word]; choices != nil {
			words[i] = choices[g.random.IntN(len(choices))]
		}
	}
	return strings.Join(words, " ")
}

// letter grows by each random order that the check accepts. Every refusal must say what to do.
func (g *randomGame) letter(v engine.View) (letter []orders.Order) {
	for line := range 25 {
		o, err := g.Rules().Grammar().Parse(g.order(v))
		must(g.t, err)
		if o.Line = line + 1; o.Role == orders.Query {
			_, _ = v.Advise(o) // it may be refused, but must not panic
			continue
		}
		o.Regardless = o.Role == orders.Turn && g.random.IntN(2) == 0
		problems := v.Check(append(slices.Clip(letter), o)).Problems
		if problems == nil {
			letter, g.accepted[o.Verb] = append(letter, o), true
		} else if reason := problems[0].Reason; !strings.Contains(reason, ". ") || strings.Contains(reason, "%!") {
			g.failf("`%s` is refused without a cure: %s", o.Text, reason)
		}
	}
	return letter
}

func (g *randomGame) send(seat engine.Seat, letter []orders.Order) {
	g.log = append(g.log, string(seat)+": "+strings.Join(orders.Texts(letter), "\n"))
	events, problems := g.Submit(seat, letter, g.env)
	if problems != nil {
		g.failf("refused: %v", problems)
	}
	twinEvents, _ := g.twin.Submit(seat, letter, g.env)
	if diff := cmp.Diff(events, twinEvents); diff != "" {
		g.failf("a game that was saved and loaded goes otherwise:\n%s", diff)
	}
	for _, e := range events {
		if strings.Contains(e.Text, "%!") || strings.Contains(e.Text, "0000") && e.Kind != engine.DiceKey {
			g.failf("a garbled event: %s", e.Text)
		}
	}
	g.twin = edited(g.t, g.twin, g.inspect)
	one, _ := json.Marshal(g.Game)
	if other, _ := json.Marshal(g.twin); !bytes.Equal(one, other) {
		g.failf("saving and loading changed the game:\n%s", cmp.Diff(string(one), string(other)))
	}
}

// inspect holds the true board to what must always be so.
func (g *randomGame) inspect(b *mechwar.Board) {
	loads, sides := map[int]int{}, map[hex.Hex][2]bool{}
	for _, u := range b.Units {
		here := sides[u.Hex]
		here[u.Force.Side.Index] = u.Hex != hex.None
		sides[u.Hex] = here
		loads[int(u.Rides)] += u.Strength
	}
	for _, u := range b.Units {
		placed := u.Hex != hex.None
		for fault, is := range map[string]bool{
			"has a strength that it cannot":          u.Strength < 0 || u.Strength > u.Full || u.Fatigue < 0 || u.Fatigue > 2,
			"is on the map with no strength":         (placed || u.Rides != 0) && (u.Strength == 0 || u.Left),
			"is in two places":                       placed && u.Rides != 0,
			"carries more than it has room for":      loads[int(u.ID)] > u.Strength,
			"is both in column and in defilade":      u.Column && u.Defilade,
			"is face up, and not on the map":         u.Up && !placed,
			"is a dummy, and face up":                u.Up && u.Company == nil && g.Over() == nil,
			"is face down in a hex with the enemy":   sides[u.Hex] == [2]bool{true, true} && !u.Up,
			"has spent more than it could ever have": u.Spent > max(3, u.Allowance),
		} {
			if is {
				g.failf("%s %s: %+v", u.Name, fault, u)
			}
		}
	}
	for i, c := range b.Companies {
		alive := slices.ContainsFunc(b.Kit.Companies[i].Units, func(id kit.UnitID) bool { return b.Units[id-1].Strength > 0 && !b.Units[id-1].Left })
		if c.Morale > 3 || alive && (c.Morale == 3 && c.Command != mechwar.Withdraw && c.Command != mechwar.Rally || c.Morale == 2 && c.Command == mechwar.Bound) {
			g.failf("%s is under %s in morale state %d", b.Kit.Companies[i].Name, c.Command, c.Morale)
		}
	}
}

// playLetter has any seat write at random, and then the one that is asked do its duty, or its bot play.
func (g *randomGame) playLetter() {
	seats := g.Rules().Scenario().Seats
	if seat := seats[g.random.IntN(len(seats))]; g.random.IntN(4) == 0 {
		g.send(seat, g.letter(g.View(seat)))
	}
	for _, write := range []func(engine.View) string{nil, []func(engine.View) string{engine.View.DutyLetter, engine.View.BotLetter}[g.random.IntN(4)/3]} {
		if g.Over() != nil {
			return
		}
		v := g.View(g.Questions()[0].Seat)
		if g.accepted[g.Questions()[0].Kind+"?"] = true; write == nil {
			v.Sheet()
			g.send(v.Seat(), g.letter(v))
		} else {
			g.send(v.Seat(), g.Rules().Grammar().Read(write(v), g.Rules().IsUnit).ForRules())
		}
	}
}

func TestRandomPlayOnACrowdedMap(t *testing.T) {
	t.Parallel()
	accepted := map[string]bool{}
	for seed := range *randomGames {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := &randomGame{t: t, random: rand.New(rand.NewPCG(uint64(seed), 1)), env: engine.Env{Dice: playtest.Dice(fmt.Sprint(seed))}, accepted: accepted}
			rules, err := sandtable.Build(crowdedMap(t, g.random))
			must(t, err)
			g.Game, _ = engine.NewGame(rules, g.env)
			for g.twin = edited(t, g.Game, g.inspect); g.Over() == nil; g.playLetter() {
				if len(g.log) > 40*g.Rules().Scenario().PlayerTurns {
					g.failf("the game does not end")
				}
			}
		})
	}
	for _, want := range strings.Fields("move exit defilade column mount dismount dummy smoke fire deploy command plot assault? command?") {
		if !accepted[want] && !t.Failed() {
			t.Errorf("no game had %s", want)
		}
	}
}
