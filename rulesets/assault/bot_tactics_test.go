package assault_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

func TestTheBotsTactics(t *testing.T) {
	const village = "turns 6\nobjective 0305 us 20\n"
	for _, c := range []struct {
		name, start, ground, scenario, position string
		// The letter must match want, and must not match shun.
		want, shun string
	}{
		{
			name: "it marches while the enemy is far", ground: "size 40 10", scenario: village,
			position: "soviet 1A4 TANK 2 3805 SW\nus 1A1 TANK 2 0101 cover", want: `move 1A4( \d{4}){6}`, shun: `formation`,
		},
		{
			name: "it stands for a good shot in the first phase", scenario: village,
			position: "soviet 1A4 TANK 2 0905 up\nus 1A1 TOW 2 0605 up W", want: `cover 1A4`, shun: `move`,
		},
		{
			name: "it forms up and takes cover under the enemy's guns", start: "phase=us-1", scenario: village,
			position: "soviet 1A4 TANK 2 1105 up\nus 1A1 HEAVY 2 0305 NE up", want: `formation 1A1 combat\ncover 1A1`,
		},
		{
			name: "it assaults what cannot hurt it", start: "turn=6 phase=soviet-2", scenario: village,
			position: "soviet 1A4 TANK 2 0605\nus 1A1 BOX 2 0305 up cover", want: `move 1A4.* 0305`,
		},
		{
			name: "it keeps its tanks out of the reach of infantry while there is time", scenario: village, ground: "size 16 10\ntown 0305",
			position: "soviet 1A4 TANK 2 0905 up\nus 1A2i INF 2 0305 up cover", want: `cover 1A4`, shun: `move`,
		},
		{
			name: "it dismounts to hold a town", start: "phase=us-1", scenario: village, ground: "size 16 10\ntown 0305",
			position: "soviet 1A4 TANK 2 1405\nus 1A2 IFV 2 0305\nus 1A2i INF 2 - in=1A2", want: `dismount 1A2`,
		},
		{
			name: "it leaves by the far edge for points", scenario: "side soviet exit=2\n", ground: "size 40 10",
			position: "soviet 1A4 TANK 2 0305 SW\nus 1A1 BOX 2 4010", want: `exit 1A4`,
		},
		{
			name: "it takes a sure exit over a late attack on a town", start: "turn=5 phase=soviet-2", ground: "size 16 16\ntown 0814",
			scenario: "turns 6\nside soviet exit=2\nobjective 0814 us 10\n",
			position: "soviet 1A4 TANK 2 0502 SW\nus 1A2i INF 2 0814 up cover", want: `exit 1A4`,
		},
		{
			name: "its garrison does not leave cover merely to be nearer its post", start: "phase=us-2", scenario: village, ground: "size 40 10",
			position: "soviet 1A4 TANK 2 3805\nus 1A1 TANK 2 1305 cover", want: `done`, shun: `move|formation`,
		},
		{
			name: "its garrison leaves cover for an objective that lies open", start: "turn=6 phase=us-2", scenario: "turns 6\nobjective 0305 us 20\nobjective 0805 soviet 20\n",
			ground:   "size 40 10",
			position: "soviet 1A4 TANK 2 3805\nus 1A1 TANK 2 0505 cover", want: `move 1A1.* 0805`,
		},
		{
			name: "it rallies and replaces a headquarters", scenario: village + "side soviet off-board=6\n",
			position: "soviet HQ4 TANK 1 1005 dead\nsoviet 1A4 TANK 2 1005 shaken\nsoviet 1B4 TANK 2 1006\nsoviet 2B4 TANK 2 1007\nus 1A1 BOX 2 0101",
			want:     `rally 1A4\nreplace HQ4 with`,
		},
		{
			name: "it shells infantry that has gone to ground", start: "phase=artillery", scenario: village + "guns soviet 1-6 G1 FIELD\n",
			position: "soviet HQ4 BOX 1 1205\nus 1A2i MEN 2 0305 up cover", want: `plot G1 0305 he max`,
		},
		{
			name: "it does not shell the goal of its own assault", start: "phase=artillery", scenario: village + "guns soviet 1-6 G1 FIELD\n",
			position: "soviet HQ4 BOX 1 1205\nsoviet 1A6i INF 2 0405\nus 1A2i MEN 2 0305 up cover", want: `done`, shun: `plot`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.ground == "" {
				c.ground = "size 16 10"
			}
			game, env := botTable(t, map[string]string{"start": c.start, "map": c.ground, "scenario": c.scenario, "position": c.position})
			letter := botPlays(t, game, env)
			if !regexp.MustCompile(c.want).MatchString(letter) || c.shun != "" && regexp.MustCompile(c.shun).MatchString(letter) {
				t.Errorf("the letter should match %q and not %q:\n%s", c.want, c.shun, letter)
			}
		})
	}
}

func botTable(t *testing.T, sections map[string]string) (*engine.Game, engine.Env) {
	t.Helper()
	rules, err := sandtable.Build(sections)
	if err != nil {
		t.Fatal(err)
	}
	env := engine.Env{Dice: playtest.Dice("bot")}
	game, _ := engine.NewGame(rules, env)
	return game, env
}

// botPlays sends the bot's letter for the seat that is asked, and returns its orders.
func botPlays(t *testing.T, game *engine.Game, env engine.Env) string {
	t.Helper()
	seat := game.Questions()[0].Seat
	letter := game.View(seat).BotLetter()
	playtest.Send(t, game, seat, letter, env)
	return regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(letter, "")
}

func TestTheBotTakesOverFromAPlayer(t *testing.T) {
	t.Parallel()
	env := engine.Env{Dice: playtest.Dice("takeover")}
	game, _ := engine.NewGame(openOwn(t, "probe"), env)
	for _, seat := range []engine.Seat{"soviet", "us"} {
		playtest.Send(t, game, seat, "standing targets ask\nstanding plot ask\ndone", env)
	}
	choices, halves := 0, 0
	for letters := 0; game.Over() == nil; letters++ {
		q := game.Questions()[0]
		if q.Mode == engine.Choice {
			choices++
		}
		// The player sends the first half of what the bot would have written, and then leaves.
		if lines := strings.Split(game.View(q.Seat).BotLetter(), "\n"); q.Mode == engine.Turn && len(lines) > 8 {
			playtest.Send(t, game, q.Seat, strings.Join(lines[:len(lines)/2], "\n"), env)
			halves++
		}
		if botPlays(t, game, env); letters > 200 {
			t.Fatal("the bots make no progress")
		}
	}
	if choices == 0 || halves == 0 {
		t.Errorf("the bot met %d choices and %d phases half played", choices, halves)
	}
}

// The tank costs one point to move while its headquarters sees it, and there is no second.
func TestTheBotAllowsForSmokeThatFallsBeforeItsMove(t *testing.T) {
	game, env := botTable(t, map[string]string{
		"start": "phase=artillery", "map": "size 16 10",
		"scenario": "turns 3\nobjective 0105 us 20\nside soviet off-board=0\nguns soviet 1-6 G1 FIELD op=OP91\n",
		"position": "soviet HQ4 BOX 1 1105 rating=1\nsoviet OP91 BOX 1 1104\nsoviet 1A4 TANK 2 0705\nus 1A1 BOX 2 - turn=3",
	})
	playtest.Send(t, game, "soviet", "plot G1 0905 incendiary\nplot G1 none turn 3\ndone\ndone", env)
	playtest.Send(t, game, "us", "done\ndone", env)
	botPlays(t, game, env) // which fails if the letter is refused
	if b, _ := game.View("soviet").Position().(*assault.Board); len(b.Clouds) == 0 {
		t.Error("no smoke has fallen")
	}
}
