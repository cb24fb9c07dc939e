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

// randomGame is a game whose seats write at random. Its twin is saved and loaded after each letter.
type randomGame struct {
	*engine.Game
	t      *testing.T
	random *rand.Rand
	env    engine.Env
	twin   *engine.Game
	// orders are the forms from which it writes. Those of the verbs wanted come oftener until one is accepted.
	orders, wanted []string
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
	slots := map[string][]string{"H": {b.Map.Hex(g.random.IntN(b.Map.Size())).String(), b.Map.Hex(g.random.IntN(b.Map.Size())).String()}, "X": {"0504"}, "F": {"F1", "F2", "F3"}}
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
	forms := slices.DeleteFunc(slices.Clone(g.orders), func(form string) bool {
		verb, _, _ := strings.Cut(form, " ")
		return g.accepted[verb] || !slices.Contains(g.wanted, verb)
	})
	if len(forms) == 0 || g.random.IntN(2) == 0 {
		forms = g.orders
	}
	words := strings.Fields(forms[g.random.IntN(len(forms))])
	slots["N"] = slots["H"]
	for i, word := range words {
		if choices := slots[word]; choices != nil {
			words[i] = choices[g.random.IntN(len(choices))]
		}
		last, _ := hex.Parse(words[i])
		if ids := b.Named(words[i]); ids != nil {
			last = b.Units[ids[0]-1].Hex
		}
		if b.Map.Contains(last) {
			slots["N"] = strings.Fields(hex.Join(b.Map.Neighbors(last), " "))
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
		here[u.Force.Side.Index] = here[u.Force.Side.Index] || u.Hex != hex.None && !u.Flies()
		if sides[u.Hex] = here; !u.Engineer {
			loads[int(u.Rides)] += u.Strength
		}
	}
	for _, u := range b.Units {
		placed := u.Hex != hex.None
		for fault, is := range map[string]bool{
			"has a strength that it cannot":          u.Strength < 0 || u.Strength > u.Full || u.Fatigue < 0 || u.Fatigue > 2,
			"is on the map with no strength":         (placed || u.Rides != 0) && (u.Strength == 0 || u.Left),
			"is in two places":                       placed && u.Rides != 0,
			"carries more than it has room for":      loads[int(u.ID)] > u.Strength*max(1, kit.MostSteps*u.Lifts),
			"is both in column and in defilade":      u.Column && u.Defilade,
			"is face up, and not on the map":         u.Up && !placed,
			"is a dummy, and face up":                u.Up && u.Company == nil && g.Over() == nil,
			"is face down in a hex with the enemy":   sides[u.Hex] == [2]bool{true, true} && !u.Up && !u.Flies() && b.Turn > 0,
			"is face up, and hidden":                 u.Up && (u.Camouflaged || u.Lurking) && g.Over() == nil,
			"is a helicopter on the ground":          u.Flies() && (u.Column || u.Defilade || u.Suppressed),
			"has a job, and no hex":                  u.Job.Task != "" && !placed,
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
	playAtRandom(t, *randomGames, crowdedMap, randomOrders, "move exit defilade column mount dismount dummy smoke fire deploy command plot assault? command?")
}

func TestRandomPlayWithTheAdvancedRules(t *testing.T) {
	t.Parallel()
	playAtRandom(t, *randomGames/2, advancedMap, slices.Concat(randomOrders, advancedOrders), "halt altitude light camouflage work place ambush detach reduce strike jam signal")
}

// playAtRandom plays on a table with every option on, and sees that each of some verbs and questions came up.
func playAtRandom(t *testing.T, games int, table func(*testing.T, *rand.Rand) map[string]string, orders []string, wanted string) {
	accepted := map[string]bool{}
	for seed := range games {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := &randomGame{t: t, random: rand.New(rand.NewPCG(uint64(seed), 1)), env: engine.Env{Dice: playtest.Dice(fmt.Sprint(seed))}, accepted: accepted}
			g.orders, g.wanted = orders, strings.Fields(wanted)
			rules, err := sandtable.Build(table(t, g.random))
			must(t, err)
			g.Game, _ = engine.NewGame(rules, g.env)
			for g.twin = edited(t, g.Game, g.inspect); g.Over() == nil; g.playLetter() {
				if len(g.log) > 40*g.Rules().Scenario().PlayerTurns {
					g.failf("the game does not end")
				}
			}
		})
	}
	for _, want := range strings.Fields(wanted) {
		if !accepted[want] && !t.Failed() {
			t.Errorf("no game had %s", want)
		}
	}
}
