package mechwar_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

var randomGames = flag.Int("random-games", 24, "how many games of random orders are played")

// scribbler fills in the forms of random_tables_test.go.
func scribbler(seed int, forms []string) *playtest.Scribbler {
	return &playtest.Scribbler{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), Forms: forms, Accepted: map[string]bool{}, Slots: slots, Locate: func(v engine.View, name string) hex.Hex {
		b := v.Position().(*mechwar.Board)
		if ids := b.Named(name); ids != nil {
			return b.Units[ids[0]-1].Hex
		}
		return hex.None
	}}
}

func slots(v engine.View) map[string][]string {
	b, slots := v.Position().(*mechwar.Board), map[string][]string{"X": {"0504"}, "F": {"F1", "F2", "F3"}}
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
	return slots
}

// inspect holds the true board to what must always be so.
func inspect(position engine.Position, over bool) error {
	b := position.(*mechwar.Board)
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
		if err := playtest.Fault(&u, map[string]bool{
			"has a strength that it cannot":          u.Strength < 0 || u.Strength > u.Full || u.Fatigue < 0 || u.Fatigue > 2,
			"is on the map with no strength":         (placed || u.Rides != 0) && (u.Strength == 0 || u.Left),
			"is in two places":                       placed && u.Rides != 0,
			"carries more than it has room for":      loads[int(u.ID)] > u.Strength*max(1, kit.MostSteps*u.Lifts),
			"is both in column and in defilade":      u.Column && u.Defilade,
			"is face up, and not on the map":         u.Up && !placed,
			"is a dummy, and face up":                u.Up && u.Company == nil && !over,
			"is face down in a hex with the enemy":   sides[u.Hex] == [2]bool{true, true} && !u.Up && !u.Flies() && b.Turn > 0,
			"is face up, and hidden":                 u.Up && (u.Camouflaged || u.Lurking) && !over,
			"is a helicopter on the ground":          u.Flies() && (u.Column || u.Defilade || u.Suppressed),
			"has a job, and no hex":                  u.Job.Task != "" && !placed,
			"has spent more than it could ever have": u.Spent > max(3, u.Allowance),
		}); err != nil {
			return err
		}
	}
	for i, c := range b.Companies {
		alive := slices.ContainsFunc(b.Kit.Companies[i].Units, func(id kit.UnitID) bool { return b.Units[id-1].Strength > 0 && !b.Units[id-1].Left })
		if c.Morale > 3 || alive && (c.Morale == 3 && c.Command != mechwar.Withdraw && c.Command != mechwar.Rally || c.Morale == 2 && c.Command == mechwar.Bound) {
			return fmt.Errorf("%s is under %s in morale state %d", b.Kit.Companies[i].Name, c.Command, c.Morale)
		}
	}
	return nil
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
	s := scribbler(0, orders)
	s.Wanted = strings.Fields(wanted)
	for seed := range games {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s.Rand = rand.New(rand.NewPCG(uint64(seed), 1))
			rules, err := sandtable.Build(table(t, s.Rand))
			must(t, err)
			s.Play(t, rules, fmt.Sprint(seed), inspect)
		})
	}
	s.WantAll(t)
}
