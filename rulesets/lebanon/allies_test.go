package lebanon_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// Whenever both allies are asked, two copies of a random game get the same two letters,
// each in its own order. A letter that is refused is sent again without the wrong lines.
func TestWhichAllyWritesFirstDecidesNothing(t *testing.T) {
	t.Parallel()
	joint := 0
	for seed := range 12 * *randomGames {
		for g := crowdedGame(t, 1000+seed); g.Over() == nil; g.playLetter() {
			for try := 0; try < 3 && len(g.Questions()) == 2; try++ {
				letters := map[engine.Seat][]orders.Order{}
				for _, q := range g.Questions() {
					letters[q.Seat] = g.parse(scribble(g.View(q.Seat), g.random).letter()...)
				}
				one, other := g.deliver(letters, "plo", "syria"), g.deliver(letters, "syria", "plo")
				if !bytes.Equal(one.Saved, other.Saved) || !cmp.Equal(one, other) {
					g.failf("the order of arrival matters:\n%s\nPLO: %q\nSyria: %q", cmp.Diff(one, other), orders.Texts(letters["plo"]), orders.Texts(letters["syria"]))
				}
				joint += count(one.Checks["plo"], func(text string) bool { return strings.Contains(text, "needs the consent") })
			}
		}
	}
	if joint == 0 {
		t.Error("no letter ordered a joint attack")
	}
}

// delivery is all that comes of two letters, by the seat that learns it.
type delivery struct {
	Checks  map[engine.Seat][]string
	News    map[engine.Seat][]engine.Event
	Tickets map[engine.Seat][]string
	Saved   []byte
}

func (g *randomGame) deliver(letters map[engine.Seat][]orders.Order, inOrder ...engine.Seat) delivery {
	game := g.load(g.save(g.Game))
	d := delivery{Checks: map[engine.Seat][]string{}, News: map[engine.Seat][]engine.Event{}, Tickets: map[engine.Seat][]string{}}
	for _, seat := range inOrder {
		d.Tickets[seat] = append(d.Tickets[seat], game.Occasion(seat))
		mend(letters[seat], func(letter []orders.Order) []orders.Problem {
			d.Checks[seat] = append(d.Checks[seat], checked(game.View(seat), letter)...)
			events, problems := game.Submit(seat, letter, g.env)
			for _, reader := range g.Rules().Scenario().Seats {
				d.News[reader] = append(d.News[reader], engine.VisibleTo(reader, events).Events()...)
			}
			return problems
		})
	}
	for _, seat := range inOrder {
		d.Tickets[seat] = append(d.Tickets[seat], game.Occasion(seat))
	}
	d.Saved = g.save(game)
	return d
}

// checked returns all that `check` would say of a letter.
func checked(v engine.View, letter []orders.Order) (lines []string) {
	trial := v.Check(letter)
	for _, e := range trial.Preview.Events() {
		lines = append(lines, e.Text)
	}
	for _, p := range trial.Problems {
		lines = append(lines, p.Text+": "+p.Reason)
	}
	return lines
}
