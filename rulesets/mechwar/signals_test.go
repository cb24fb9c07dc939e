package mechwar_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// signalWar has blue attack with a jammer that arrives late, and red defend with one in place.
func signalWar(scenario string) map[string]string {
	return map[string]string{
		"map":     "size 40 12\nfill rough-1",
		"types":   "JAM jammer 30 profile=D armor=light mp=8\nENG infantry 1 rifles=2-1-0-0 steps=1 engineer\n",
		"options": "interception observatories",
		"scenario": "turns 5\nside blue attacks goal=3606\nfinders blue\nfinders red\nradios blue western\ntelephone red wire 3806 3403\n" +
			"guns blue G1 light-howitzer battery\nguns red G2 light-howitzer battery\n" + scenario,
		"forces": "blue 1BDE\nblue 1BN under=1BDE\nblue 3BN turn=1 in 0101-0112\nred 2BN",
		"position": `blue B1 BDEHQ 1 0106 of=1BDE
			blue 1HQ HQ 1 0206
			blue 1A TANK 3,3 0503,0504
			blue 1B TANK 3,3 0509,0510
			blue J1 JAM 1 - of=3BN
			red 2HQ HQ 1 3806
			red 2A TANK 3,3 3403,3404
			red M2 MORT 1 3707
			red E2 ENG 1 3805
			red J2 JAM 1 4012`,
	}
}

func openSignalWar(t *testing.T) engine.Rules {
	t.Helper()
	rules, err := sandtable.Build(signalWar(""))
	must(t, err)
	return rules
}

func TestBotsWageElectronicWarfare(t *testing.T) {
	t.Parallel()
	rules := openSignalWar(t)
	playtest.Games(t, rules, 5)
	playtest.BotsShow(t, rules, `Red tries to jam with J2`, `command J1 assemble`, `Blue tries to jam with J1`, `Blue listens for .*: located`)
	playtest.ExamplesHold(t, rules)
}

// 2A is out of sight of its headquarters, which has no motorcycle and so must go after it.
func TestAJammedBotRegainsTouch(t *testing.T) {
	t.Parallel()
	war := signalWar("")
	war["scenario"], war["forces"] = "turns 3\nvisibility 1\nside red attacks\nmotorcycles 2HQ 0", ""
	war["position"] = "blue J1 JAM 1 0112\nred 2HQ HQ 1 4001\nred 2A TANK 3,3 3501,3502 overwatch"
	rules, err := sandtable.Build(war)
	must(t, err)
	playtest.BotsShow(t, rules, `2A is cut off`, `Sent from 2HQ by radio to 2A\d: Bound for 2A`)
}

func startSignalWar(t *testing.T) (game *engine.Game) {
	t.Helper()
	playtest.Watch(t, openSignalWar(t), 1, func(g *engine.Game, _ []engine.Event) {
		if game == nil {
			game = playtest.Edited(t, g, func(*mechwar.Board) {})
		}
	})
	return game
}

func TestSignalsAreEachSidesSecret(t *testing.T) {
	t.Parallel()
	game := startSignalWar(t)
	jamming := func(b *mechwar.Board) { b.Nets.Jammers = []mechwar.Jammer{{Unit: b.Named("J2")[0], On: true}} }
	twin := playtest.Edited(t, game, func(b *mechwar.Board) {
		jamming(b)
		hq, squad, n := b.Named("2HQ")[0], b.Named("E2")[0], &b.Nets
		n.Jammers[0].Covert = true
		n.Handovers = []mechwar.Handover{{Set: 1}}
		n.Furled = b.Named("2A")
		n.Wires = []mechwar.Wire{{Unit: squad, Hexes: []hex.Hex{hex.At(38, 5)}}}
		n.Cuts = []mechwar.Cut{{Side: 1, Hex: hex.At(38, 5)}}
		n.Linemen = []mechwar.Lineman{{Unit: squad, Work: "on"}}
		n.Relays = []mechwar.Relay{{Unit: squad, Message: "Bound for 2A"}}
		n.Static = []mechwar.Static{{Side: 1, Hex: hex.At(38, 5)}}
		n.Rides = []mechwar.Ride{{HQ: hq, Phases: 2}}
		n.Dispatches = []mechwar.Dispatch{{Side: 1, To: "2A", Directive: &mechwar.Directive{Command: mechwar.Bound}, From: hq, Due: 2}}
	})
	shown := func(g *engine.Game, seat engine.Seat) string {
		sheet := g.View(seat).Sheet()
		sheet.Map = nil
		data, err := json.Marshal([]any{g.View(seat).Position(), sheet})
		must(t, err)
		return string(data)
	}
	game = playtest.Edited(t, game, jamming)
	if diff := cmp.Diff(shown(game, "blue"), shown(twin, "blue")); diff != "" {
		t.Errorf("blue learns of red's signals:\n%s", diff)
	}
	if shown(game, "red") == shown(twin, "red") {
		t.Error("red does not know of its own signals")
	}
}

func TestASavedGameWithImpossibleSignalsIsRefused(t *testing.T) {
	t.Parallel()
	game := startSignalWar(t)
	data, err := json.Marshal(game.View("blue").Position())
	must(t, err)
	load := func(nets string) error {
		var position map[string]json.RawMessage
		must(t, json.Unmarshal(data, &position))
		position["nets"] = json.RawMessage(nets)
		forged, err := json.Marshal(position)
		must(t, err)
		_, err = game.Rules().LoadPosition(forged)
		return err
	}
	must(t, load(`{"furled":[1]}`))
	for _, nets := range []string{
		`{"jammers":[{"unit":99}]}`, `{"handovers":[{"set":2}]}`, `{"wires":[{"unit":1}]}`, `{"rides":[{"hq":0}]}`, `{"static":[{"side":2}]}`,
		`{"dispatches":[{"to":"1A"}]}`, `{"dispatches":[{"to":"9Z","directive":{"command":"bound"}}]}`, `{"dispatches":[{"to":"1A","plan":{"turn":1}}]}`,
	} {
		if load(nets) == nil {
			t.Errorf("%s was loaded", nets)
		}
	}
}

func TestAMistakenSignalRowSaysWhatToWrite(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"radios red american":          "write western or soviet",
		"finders red 1HQ":              "Red has no single unit called",
		"finders red 2A":               "Red has no single unit called",
		"finders blue B1":              "B1 has direction finding gear already",
		"telephone red wire 0101":      "write `telephone SEAT buried|wire HEX HEX...`",
		"telephone red wire 0101 9999": "is not a hex of the map",
		"observatory tall 0101":        "write low or high",
		"motorcycles 2A 1":             "there is no headquarters called",
		"motorcycles 2HQ many":         "a whole number from 0 to 9",
	} {
		if _, err := sandtable.Build(signalWar(row)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", row, err, want)
		}
	}
}

func TestElectronicWarfareNeedsItsFile(t *testing.T) {
	t.Parallel()
	files, err := sandtable.Files(signalWar(""))
	must(t, err)
	delete(files, "signals.txt")
	if _, err := mechwar.Ruleset().Open(files, "mechwar/story", nil); err == nil || !strings.Contains(err.Error(), "need the file signals.txt") {
		t.Errorf("got %v", err)
	}
}
