package modernbattles_test

import (
	"testing"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/modernbattles"
)

func TestEveryExampleParses(t *testing.T) {
	// The forms of `fpf` differ where aircraft cannot defend.
	for _, folio := range []*modernbattles.Folio{{}, {Air: modernbattles.AirPower{Name: "airstrike", NoFPFCase: "10.0"}}} {
		grammar := orders.NewGrammar(folio.Vocabulary())
		for _, verb := range grammar.Verbs() {
			if len(verb.Examples) == 0 && verb.Forms[0] != verb.Name() {
				t.Errorf("`%s` has no example", verb.Forms[0])
			}
			for _, example := range verb.Examples {
				if o, err := grammar.Parse(example); err != nil || o.Verb != verb.Name() {
					t.Errorf("%q is read as %q (%v), want %q", example, o.Verb, err, verb.Name())
				}
			}
		}
	}
}
