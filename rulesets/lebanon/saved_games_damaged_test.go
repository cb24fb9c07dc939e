package lebanon_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

func TestASavedGameThatDoesNotFitItsComponentsIsRefused(t *testing.T) {
	t.Parallel()
	g := crowdedGame(t, 1)
	saved := g.save(g.Game)
	for _, damage := range []struct {
		complaint string
		do        func(*fm.Board)
	}{
		{"sequence of play", func(b *fm.Board) { b.Acting = "jordan" }},
		{"sequence of play", func(b *fm.Board) { b.Turn = 1 << 30 }},
		{"units of", func(b *fm.Board) { b.Units = b.Units[1:] }},
		{"what it says of", func(b *fm.Board) { b.Units[3].Hex = b.Units[2].Hex }},
		{"what it says of", func(b *fm.Board) { b.Units[3].Victor = 9 }},
		{"its markers", func(b *fm.Board) { b.Hands[0], b.Hands[1] = b.Hands[1], b.Hands[0] }},
		{"its markers", func(b *fm.Board) { b.Lost = []fm.MarkerID{fm.FaceDown} }},
		{"a combat", func(b *fm.Board) { b.Combat.Defender = 99 }},
		{"a combat", func(b *fm.Board) { b.Combat.Chits = []fm.Chit{{Nation: 7}} }},
		{"a combat", func(b *fm.Board) { b.Pact.Combat.Target = hex.At(40, 40) }},
	} {
		b := g.wholeBoard(saved)
		damage.do(b)
		if _, err := engine.LoadGame(g.Rules(), g.withBoard(saved, b)); err == nil || !strings.Contains(err.Error(), damage.complaint) {
			t.Errorf("want a complaint of %q, got %v", damage.complaint, err)
		}
	}
	padded := bytes.Replace(saved, []byte(`"steps":[`), []byte(`"steps":[`+strings.Repeat(`{"name":"bid-choice","data":{}},`, 30_000)), 1)
	if _, err := engine.LoadGame(g.Rules(), padded); err == nil || !strings.Contains(err.Error(), "more steps") {
		t.Errorf("a game padded with steps gets %v", err)
	}
}

// A record's snapshot may have any value anywhere. The audit reports a rule that panics on
// one, but could do nothing about a rule that runs on for ever.
func TestNoChangedValueOfASavedGameMakesItRunForEver(t *testing.T) {
	t.Parallel()
	value, units := regexp.MustCompile(`"\d{4}"|"(plo|syria|israel)"|true|-?\b\d+\b`), regexp.MustCompile(`"units":\[\{.*?\]`)
	seen, played := map[string]int{}, 0
	for seed := range 3 * *randomGames {
		for g := crowdedGame(t, 3000+seed); g.Over() == nil; g.playLetter() {
			kind := g.Questions()[0].Kind
			if seen[kind]++; seen[kind] > *randomGames {
				continue
			}
			saved := g.save(g.Game)
			if i := bytes.Index(saved, []byte(`,"standing":`)); i >= 0 { // without them it runs further
				saved = append(saved[:i], '}')
			}
			roster := units.FindIndex(saved)
			for _, at := range value.FindAllIndex(saved, -1) {
				wrong := oneOf(g.random, "-1", "0", "1", "5", "100", "2000000000")
				switch saved[at[0]] {
				case '"':
					wrong = oneOf(g.random, `"0101"`, `"0403"`, `"9999"`, `"israel"`, `"plo"`, `""`)
				case 't':
					wrong = "false"
				}
				if at[0] > roster[0] && at[0] < roster[1] && g.random.IntN(10) > 0 {
					continue
				}
				damaged := slices.Concat(saved[:at[0]], []byte(wrong), saved[at[1]:])
				if game, err := engine.LoadGame(g.Rules(), damaged); err == nil {
					if played++; !g.comesToRest(game) {
						g.failf("this game runs on for ever:\n%s", damaged)
					}
				}
			}
		}
	}
	if played == 0 {
		t.Error("no changed game was loaded")
	}
}

// comesToRest reports whether a few letters each end, in a question or a panic.
func (g *randomGame) comesToRest(game *engine.Game) (rests bool) {
	const mostSteps = 1000
	steps := 0
	defer func() { _, rests = recover(), steps <= mostSteps }()
	env := engine.Env{Dice: g.env.Dice, AfterStep: func(*engine.Game) {
		if steps++; steps > mostSteps {
			panic("too many steps")
		}
	}}
	for range 3 {
		for _, q := range game.Questions() {
			game.Submit(q.Seat, g.parse(strings.TrimSpace(game.View(q.Seat).DutyLetter())), env)
		}
	}
	return true
}
