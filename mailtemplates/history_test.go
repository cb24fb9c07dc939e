package mailtemplates

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
)

func told(events ...engine.Event) string {
	var lines []string
	for _, turn := range history(events) {
		for _, e := range turn.Entries {
			lines = append(lines, e.Text)
		}
	}
	return strings.Join(lines, "; ")
}

func TestAnInterimDetailIsToldOnlyUntilTheResult(t *testing.T) {
	attack, bid := engine.Event{Kind: engine.Attacked, Text: "attack"}, engine.Event{Kind: engine.Interim, Text: "bid"}
	if got, want := told(attack, bid, engine.Event{Kind: engine.Fought, Text: "die"}, attack, bid), "attack; die; attack; bid"; got != want {
		t.Errorf("told %q, want %q", got, want)
	}
}

func TestAnIdleTurnIsNoBareHeading(t *testing.T) {
	turn := engine.Event{Kind: engine.TurnBegan, Text: "Turn 1"}
	if got, want := told(turn, turn, engine.Event{Kind: engine.Moved, Text: "move"}), "Nothing has moved or fought.; move"; got != want {
		t.Errorf("told %q, want %q", got, want)
	}
}
