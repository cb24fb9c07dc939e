package mechwar_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func faceDown(b *mechwar.Board, seat engine.Seat) (units []*mechwar.Unit) {
	for i := range b.Units {
		if u := &b.Units[i]; u.Force.Side.Seat == seat && u.Hex != hex.None && !u.Up {
			units = append(units, u)
		}
	}
	return units
}

// shuffleCounters changes which face-down counter of a seat is which, dummies among them.
func shuffleCounters(b *mechwar.Board, seat engine.Seat, random *rand.Rand) {
	units := faceDown(b, seat)
	random.Shuffle(len(units), func(i, j int) {
		x, y := units[i], units[j]
		x.Hex, x.Column, x.Defilade, x.Facing, y.Hex, y.Column, y.Defilade, y.Facing = y.Hex, y.Column, y.Defilade, y.Facing, x.Hex, x.Column, x.Defilade, x.Facing
	})
}

// forgePapers changes all that a seat keeps off the map, and the state of its face-down units.
func forgePapers(b *mechwar.Board, seat engine.Seat, random *rand.Rand) {
	somewhere := func() hex.Hex { return b.Map.Hex(random.IntN(b.Map.Size())) }
	for _, u := range faceDown(b, seat) {
		u.Strength, u.Lost, u.Suppressed, u.Moved, u.Disarmed = 1+random.IntN(u.Full), random.IntN(3), !u.Suppressed, !u.Moved, !u.Disarmed
	}
	for _, c := range b.Kit.Companies {
		if c.Force.Side.Seat == seat {
			commands := []mechwar.Command{mechwar.Bound, mechwar.Overwatch, mechwar.Withdraw, mechwar.Rally}
			b.Companies[c.Index] = mechwar.Company{Command: commands[random.IntN(len(commands))], Morale: random.IntN(4), Shaken: 1, Basis: 9, Losses: 1}
			b.Staffs[c.Force.Index] = mechwar.Staff{Value: 1 + random.IntN(6), Broken: random.IntN(2) == 0}
		}
	}
	for _, gun := range b.Batteries {
		if gun.Side.Seat == seat {
			b.Guns[gun.Index].Plans = []mechwar.Plan{{Turn: b.Turn + 1, Missions: []mechwar.Mission{{Hex: somewhere()}}}}
			b.OnCall[gun.Side.Index] = []hex.Hex{somewhere()}
		}
	}
}

// probes tries a letter, and gives orders and queries about every enemy, by name and by hex.
func probes(t *testing.T, v engine.View, rules engine.Rules) []string {
	t.Helper()
	b := v.Position().(*mechwar.Board)
	var letters []string
	own := b.Kit.Companies[slices.IndexFunc(b.Kit.Companies, func(c *kit.Company) bool { return c.Force.Side.Seat == v.Seat() && !c.Independent })].Name
	for i, c := range b.Counters {
		if c.Force.Side.Seat != v.Seat() && i%3 == 0 {
			letters = append(letters, fmt.Sprintf("fire %s at %s\nodds %[2]s\nreach %[2]s\nif %[2]s is eliminated then done", own, c.Name))
		}
	}
	for _, blip := range b.Blips[:min(4, len(b.Blips))] {
		letters = append(letters, fmt.Sprintf("move %s %s\nfire %[1]s at %[2]s\nodds %[2]s\nsight %[2]s\nreach %[1]s", own, blip.Hex))
	}
	return playtest.Probe(t, rules, v, letters)
}

// Commands and fire plots [5.0] [14.1], and which counter is which [7.11], make no difference to
// the enemy's sheet, bot, checks, refusals or queries, nor to an onlooker's sheet.
func TestWhatIsHiddenChangesNothingThatTheEnemyIsShown(t *testing.T) {
	for scenario, every := range map[string]int{"first-contact": 3, "breakthrough": 19} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			rules := openBuiltIn(t, scenario)
			playtest.KeepsSecrets(t, rules, every, func(b *mechwar.Board, keeper engine.Seat, random *rand.Rand) int {
				shuffleCounters(b, keeper, random)
				forgePapers(b, keeper, random)
				return len(faceDown(b, keeper))
			}, func(v engine.View) []string { return probes(t, v, rules) })
		})
	}
}

// Red's tanks and dummies change places, and its commands and its fire plot for a later turn
// differ. It moves them out of sight, in another order, and blue shells the one or the other [6.81] [14.33].
// Blue must be told the same, down to the dice of its own secret morale check.
func TestDummiesAndPlotsInForceLeaveNoTrace(t *testing.T) {
	play := func(tanks, dummies [2]string, redLetter string) (lines []string) {
		rules, err := sandtable.Build(map[string]string{
			"map":      "size 12 8\nheight 2 0601 0602 0603 0604 0605 0606 0607 0608",
			"charts":   "[scatter]\n12 T T T T T\n",
			"scenario": "guns blue G1 light-mortar battalion\nguns red G2 light-howitzer battery\nside blue preplot\nside red preplot",
			"position": fmt.Sprintf("blue 1A TRUCK 5,5 0202,0203\nblue 1HQ HQ 1 0107\nred 2A BOX 3,3 %s,%s bound\nred 2B BOX 3,3 1207,1208\nred dummy %s\nred dummy %s",
				tanks[0], tanks[1], dummies[0], dummies[1]),
		})
		must(t, err)
		env := engine.Env{Dice: func(turn, n, _ int) int { return 1 + (turn+n+n/2)%3 }}
		game, events := engine.NewGame(rules, env)
		for i, letter := range []string{"plot G2 0202\ndone", "plot G1 0903\ndone", "done", redLetter + "\ndone"} {
			events = append(events, playtest.Send(t, game, []engine.Seat{"red", "blue", "blue", "red"}[i], letter, env)...)
		}
		events = append(events, playtest.Send(t, game, "blue", "done", env)...)
		if all := strings.Join(playtest.Told("red", events), "\n"); strings.Contains(all, "Shells on 2A") != (tanks[0] == "0903") {
			t.Fatalf("red's tanks should be shelled in one game only:\n%s", all)
		}
		return append(playtest.Told("blue", events), probes(t, game.View("blue"), rules)...)
	}
	near, far := [2]string{"0903", "0904"}, [2]string{"0906", "0907"}
	one := play(near, far, "move 2A1 1003\nmove 2A2 1004\nmove D1 1006\nmove D2 1007\ncommand 2A overwatch")
	other := play(far, near, "move 2A2 1007\nmove D2 1004\nmove D1 1003\nmove 2A1 1006\ncommand 2B rally\nplot G2 0404 turn 3")
	if diff := cmp.Diff(one, other); diff != "" {
		t.Errorf("blue can tell the two apart:\n%.3000s", diff)
	}
	if all := strings.Join(one, "\n"); !strings.Contains(all, "1A checks morale") || !strings.Contains(all, "0903-1003") {
		t.Errorf("blue had no morale check, or was not told of red's moves:\n%.3000s", all)
	}
}

// In the umpire's proposal, neither a stack nor the hindmost counter is always real [206.2].
func TestAProposalPutsDummiesWhereRealUnitsStand(t *testing.T) {
	rules, paired, hindmost := openBuiltIn(t, "first-contact"), 0, 0
	const games = 40
	for seed := range games {
		game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice(fmt.Sprint(seed))})
		units := faceDown(game.View("israel").Position().(*mechwar.Board), "israel")
		slices.SortStableFunc(units, func(x, y *mechwar.Unit) int { return int(x.Hex - y.Hex) })
		if units[0].Company == nil || units[1].Company == nil {
			hindmost++
		}
		for i, u := range units[1:] {
			if u.Company == nil && u.Hex == units[i].Hex {
				paired++
			}
		}
	}
	if paired < games/4 || hindmost < games/8 {
		t.Errorf("in %d set-ups dummies were stacked %d times, and among the two hindmost %d times", games, paired, hindmost)
	}
}
