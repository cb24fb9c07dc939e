package playtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
)

// Edited returns a copy of a game whose true position has been shown to a function, which may change it.
func Edited[P engine.Position](t testing.TB, game *engine.Game, edit func(P)) *engine.Game {
	t.Helper()
	var saved map[string]json.RawMessage
	data, err := json.Marshal(game)
	if err = errors.Join(err, json.Unmarshal(data, &saved)); err != nil {
		t.Fatal(err)
	}
	position, err := game.Rules().LoadPosition(saved["position"])
	if err != nil {
		t.Fatal(err)
	}
	edit(position.(P))
	if saved["position"], err = json.Marshal(position); err == nil {
		data, err = json.Marshal(saved)
	}
	twin, loadErr := engine.LoadGame(game.Rules(), data)
	if err = errors.Join(err, loadErr); err != nil {
		t.Fatal(err)
	}
	return twin
}

var digest = regexp.MustCompile(`[0-9a-f]{64}`)

// Told words the events that a seat is shown, less the digits of hashes.
func Told(seat engine.Seat, events []engine.Event) (lines []string) {
	for _, e := range engine.VisibleTo(seat, events).Events() {
		lines = append(lines, fmt.Sprint(e.Kind, " ", digest.ReplaceAllString(e.Text, "SEAL"), e.Hexes))
	}
	return lines
}

// Probe returns all that a seat can learn by asking: its position and sheet, and the check and the
// advice for some letters, for its bot's and for its duty.
func Probe(t testing.TB, rules engine.Rules, v engine.View, letters []string) (answers []string) {
	t.Helper()
	position, err := json.Marshal(v.Position())
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range append([]string{v.BotLetter(), v.DutyLetter()}, letters...) {
		letter := rules.Grammar().Read(text, rules.IsUnit)
		answers = append(answers, fmt.Sprint(text, v.Check(letter.ForRules())))
		for _, o := range letter.Orders {
			answers = append(answers, fmt.Sprint(v.Advise(o)))
		}
	}
	sheet := v.Sheet()
	sheet.Map = nil
	return append(answers, string(position), fmt.Sprintf("%+v", sheet))
}

// KeepsSecrets has the bots play a game for two, and forges each seat's secrets after one letter in
// every so many. The enemy's probes must come out the same, and so must an onlooker's sheet.
// forge returns how many face-down counters it found, and the game must have had enough.
func KeepsSecrets[P engine.Position](t testing.TB, rules engine.Rules, every int, forge func(P, engine.Seat, *rand.Rand) int, probe func(engine.View) []string) {
	t.Helper()
	const enough = 50
	random, letters, forged, seats := rand.New(rand.NewPCG(1, 1)), 0, 0, rules.Scenario().Seats
	public := func(game *engine.Game) []any {
		sheet := game.View(engine.Onlooker).Sheet()
		return []any{sheet.Counters, sheet.Score, sheet.Sides}
	}
	Watch(t, rules, 1, func(game *engine.Game, _ []engine.Event) {
		if letters++; letters%every != 1 || game.Over() != nil {
			return
		}
		for i, keeper := range seats {
			twin := Edited(t, game, func(position P) { forged += forge(position, keeper, random) })
			if diff := cmp.Diff(probe(game.View(seats[1-i])), probe(twin.View(seats[1-i]))); diff != "" {
				t.Fatalf("at letter %d a secret of %s shows:\n%.3000s", letters, keeper, diff)
			}
			if diff := cmp.Diff(public(game), public(twin)); diff != "" {
				t.Fatalf("at letter %d a secret of %s shows to an onlooker:\n%s", letters, keeper, diff)
			}
		}
	})
	if forged < enough {
		t.Errorf("only %d counters were ever face down", forged)
	}
}
