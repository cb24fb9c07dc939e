package assault_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

func faceDown(b *assault.Board, seat engine.Seat) (units []*assault.Unit) {
	for i := range b.Units {
		if u := &b.Units[i]; u.Side.Seat == seat && u.Hex != hex.None && !u.Up {
			units = append(units, u)
		}
	}
	return units
}

// forgeSecrets changes which face-down counter of a seat is which, their state, and all that the seat keeps off the map.
func forgeSecrets(b *assault.Board, seat engine.Seat, random *rand.Rand) {
	units, side := faceDown(b, seat), b.SideOf(seat)
	random.Shuffle(len(units), func(i, j int) {
		units[i].Hex, units[i].Stance, units[j].Hex, units[j].Stance = units[j].Hex, units[j].Stance, units[i].Hex, units[i].Stance
	})
	for _, u := range units {
		u.Strength, u.Lost, u.Suppressed, u.Fatigued, u.Ran, u.Deployed = 1+random.IntN(u.Full), random.IntN(3), !u.Suppressed, !u.Fatigued, !u.Ran, !u.Deployed
		u.Designator, u.Aloft, u.LastFired, u.Used[kit.KP], u.Saved, u.Task = !u.Designator, !u.Aloft, b.Turn, 3, random.IntN(5), assault.Task(random.IntN(3))
	}
	// Another force level has other units, of which the enemy has seen none.
	b.Levels[side.Index] = b.Levels[side.Index]%kit.ForceLevels + 1
	for i := range b.Units {
		if u := &b.Units[i]; u.Side == side && u.Hex == hex.None && u.Known.Hex == hex.None && u.Rides == 0 && u.Left == hex.None && !u.Lifted {
			u.Absent = u.Forces[b.Levels[side.Index]-1] == nil
			u.Strength = map[bool]int{false: u.Full}[u.Absent]
		}
		if u := &b.Units[i]; u.Side == side && u.Hex == hex.None && u.Rides == 0 && u.Left == hex.None && u.Forces[b.Levels[side.Index]-1] == nil {
			u.Strength = 0
		}
	}
	for i, f := range b.Kit.Formations {
		if f.Side == side {
			b.Formations[i].Losses += 1 + random.IntN(3)
		}
	}
	for _, gun := range b.Batteries {
		if gun.Side == side {
			b.Guns[gun.Index] = assault.Gun{Maxed: true, Plans: fireplot.Plans[assault.Mission]{{Turn: b.Turn + 1, Missions: []assault.Mission{{Hex: b.Map.Hex(random.IntN(b.Map.Size()))}}}}}
		}
	}
	b.Claims = slices.Clone(b.Claims)
	for i := range b.Claims {
		b.Claims[i].Holder, b.Claims[i].Believed[side.Index] = assault.Holder(side.Index+1), assault.Holder(side.Index+1)
	}
}

// probes gives orders and queries about every third enemy by name, and about some by hex.
func probes(t *testing.T, v engine.View, rules engine.Rules) []string {
	t.Helper()
	b := v.Position().(*assault.Board)
	own := b.Units[slices.IndexFunc(b.Units, func(u assault.Unit) bool { return u.Side.Seat == v.Seat() && !u.Absent && u.Role == kit.Troops })].Name
	var letters []string
	for i, c := range b.Counters {
		if c.Side.Seat != v.Seat() && i%3 == 0 {
			letters = append(letters, fmt.Sprintf("fire %s at %s\nodds %[2]s\nreach %[2]s\nstanding fire target %[2]s\nmove %[2]s 0101\nif %[2]s is eliminated then done", own, c.Name))
		}
	}
	for _, blip := range b.Blips[:min(4, len(b.Blips))] {
		letters = append(letters, fmt.Sprintf("move %s %s\nfire %[1]s at %[2]s\nodds %[2]s\nsight %[2]s\nreach %[1]s\ndone\ndone", own, blip.Hex))
	}
	return playtest.Probe(t, rules, v, letters)
}

// The force level [24.B], fire missions [19.B] and which counter is which [10] make no difference to
// the enemy's sheet, bot, checks, refusals or queries, nor to an onlooker's sheet.
func TestWhatIsHiddenChangesNothingThatTheEnemyIsShown(t *testing.T) {
	for scenario, every := range map[string]int{"probe": 3, "crossing": 11} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			rules := openOwn(t, scenario, kit.OptionGuided, kit.OptionAmmunition)
			playtest.KeepsSecrets(t, rules, every, func(b *assault.Board, keeper engine.Seat, random *rand.Rand) int {
				forgeSecrets(b, keeper, random)
				return len(faceDown(b, keeper))
			}, func(v engine.View) []string { return probes(t, v, rules) })
		})
	}
}

// Soviet tanks and dummies change places. They move in another order, in sight but unspotted, the one
// or the other is shelled, and their later missions differ [10.F] [19.C.4]. The Americans must be told
// the same, down to the secret dice of their own morale.
func TestDummiesAndMissionsLeaveNoTrace(t *testing.T) {
	play := func(tanks, dummies [2]string, moves string) []string {
		rules, err := sandtable.Build(map[string]string{
			"map": "size 14 8\nwoods 1302 1304 1306 1308 1402 1404 1406 1408\nheight 1 0204", "start": "phase=artillery",
			"charts":   "[spotting]\n1 -9\n",
			"scenario": "guns us 1-6 G1 FIELD\nguns soviet 1-6 G2 FIELD level=battalion\n",
			"position": fmt.Sprintf("us 1A1 MEN 2 0204 up losses=3\nus OPA1 BOX 1 0204 up\nsoviet HQ4 BOX 1 0804 up\nsoviet 1A4 BOX 2 %s NW\nsoviet 2A4 BOX 2 %s NW\nsoviet dummy %s NW\nsoviet dummy %s NW",
				tanks[0], tanks[1], dummies[0], dummies[1]),
		})
		if err != nil {
			t.Fatal(err)
		}
		env := engine.Env{Dice: func(turn, n, _ int) int { return 5 + (turn+n+n/3)%5 }}
		game, events := engine.NewGame(rules, env)
		for _, letter := range []string{
			"us plot G1 1304", "soviet plot G2 0204\ndone\ndone", "us done\ndone", "soviet " + moves + "\ndone\ndone", "us done\ndone", "soviet default",
		} {
			seat, text, _ := strings.Cut(letter, " ")
			events = append(events, playtest.Send(t, game, engine.Seat(seat), text, env)...)
		}
		if all := strings.Join(playtest.Told("soviet", events), "\n"); strings.Contains(all, "Shells on 1A4") != (tanks[0] == "1304") {
			t.Fatalf("the tanks should be shelled in one game only:\n%s", all)
		}
		return append(playtest.Told("us", events), probes(t, game.View("us"), rules)...)
	}
	near, far := [2]string{"1304", "1302"}, [2]string{"1306", "1308"}
	one := play(near, far, "move 1A4 1404\nmove 2A4 1402\nmove Z1 1406\nmove Z2 1408")
	other := play(far, near, "move 2A4 1408\nmove Z2 1402\nmove Z1 1404\nmove 1A4 1406\nplot G2 none turn 4")
	if diff := cmp.Diff(one, other); diff != "" {
		t.Errorf("the Americans can tell the two apart:\n%.3000s", diff)
	}
	if all := strings.Join(one, "\n"); !strings.Contains(all, "A1 checks morale, level") || !strings.Contains(all, "1304-1404") {
		t.Errorf("the Americans had no morale check, or were not told of the moves:\n%.3000s", all)
	}
}

// All that the enemy is told as a game opens is the same at every force level [4.B.2] [24.B].
func TestTheOpeningDoesNotTellTheForceLevel(t *testing.T) {
	rules := playtest.Open(t, assault.Ruleset(), "meeting")
	opening := func(level int) (us, soviet []string) {
		env := engine.Env{Dice: playtest.Dice("open"), SecretDice: func(n, sides int) int {
			if n == 1 {
				return level
			}
			return 1 + n%sides
		}}
		game, events := engine.NewGame(rules, env)
		for _, seat := range rules.Scenario().Seats {
			events = append(events, playtest.Send(t, game, seat, "done", env)...)
		}
		return append(playtest.Told("us", events), probes(t, game.View("us"), rules)...), playtest.Told("soviet", events)
	}
	least, _ := opening(1)
	for level := 2; level <= kit.ForceLevels; level++ {
		us, soviet := opening(level)
		if diff := cmp.Diff(least, us); diff != "" {
			t.Errorf("level %d shows:\n%.2000s", level, diff)
		}
		if !strings.Contains(strings.Join(soviet, "\n"), fmt.Sprint("force level ", level)) {
			t.Errorf("the Soviet side is not told of level %d: %q", level, soviet)
		}
	}
}
