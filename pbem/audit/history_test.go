package audit

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates"
)

func TestAHistoryMayDropOnlyWhatADieHasOvertaken(t *testing.T) {
	seen := []engine.Event{
		{Kind: engine.TurnBegan, Text: "idle"}, {Kind: engine.TurnBegan, Text: "busy"},
		{Kind: engine.Attacked, Text: "attack"}, {Kind: engine.Interim, Text: "early"}, {Kind: engine.Fought, Text: "die"},
		{Kind: engine.Attacked, Text: "again"}, {Kind: engine.Interim, Text: "late"},
	}
	starts := map[int]bool{0: true, 3: true}
	for history, want := range map[string]string{
		"idle * busy attack die again late": "",
		"idle busy attack die again late":   "",
		"die again late":                    "",
		"idle busy attack die again":        `where the record has "late"`,
		"idle busy * attack die again late": `where the record has "busy"`,
		"attack die again late":             `leaves out "busy"`,
	} {
		told := strings.Fields(history)
		for i := range told {
			told[i] = strings.Replace(told[i], "*", mailtemplates.IdleTurn, 1)
		}
		if err := endsWith(seen, told, starts, false); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", history, err, want)
		}
	}
}
