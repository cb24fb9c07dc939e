package roster_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

func TestHexesAreHeldToTheMapAndNamesToTheRules(t *testing.T) {
	grid := hex.Grid{Columns: 3, Rows: 4}
	grammar := orders.NewGrammar(orders.Vocabulary{Verbs: []orders.Verb{{Forms: []string{"attack HEX with UNIT... [support N]"}}}})
	for _, c := range []struct {
		text, fault string
		judged      []string
	}{
		{"attack 0101 with A, 0304, B support 2", "<nil>", []string{"A", "B"}},
		{"attack 0401 with A", "0401 is off the map [5.2]", nil},
		{"attack 0101 with A, 0105, B", "0105 is off the map [5.2]", []string{"A"}},
		{"attack 0101 with X, 0105", "a stranger", []string{"X"}},
	} {
		o, err := grammar.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		var judged []string
		err = roster.VetWords("5.2", grid, o, func(w orders.Word) error {
			if judged = append(judged, w.Value); w.Value == "X" {
				return errors.New("a stranger")
			}
			return nil
		})
		if !strings.HasPrefix(fmt.Sprint(err), c.fault) || !slices.Equal(judged, c.judged) {
			t.Errorf("`%s`: %v, after judging %q", c.text, err, judged)
		}
	}
}
