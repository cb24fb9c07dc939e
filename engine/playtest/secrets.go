package playtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"testing"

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
