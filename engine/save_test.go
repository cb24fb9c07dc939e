package engine_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
)

type post struct {
	seat engine.Seat
	text string
}

func TestRestoringAfterEveryStepChangesNothing(t *testing.T) {
	for scenario, opening := range map[string][]post{
		"drill/duel": {
			{blue, "standing retreat when differential >= +3 ask\nstanding retreat toward 0404"},
			{red, "regardless\n" + pincer + "if 0402 is empty then advance R1\nattack 0402 with R2\nif 0502 is empty then advance R2 else default\ndone"},
			{blue, "retreat B1 0403"},
			{blue, "done"},
			{red, "attack 0403 with R1\nattack 0403 with R2\ndone"},
		},
		"drill/triangle": {
			{green, "plot 0602"}, {blue, "plot nothing"}, {red, "plot 0404\nmove R1 0202 0302 0402\ndone"},
		},
	} {
		plain, restored := sit(t, open(t, scenario)), sit(t, open(t, scenario))
		steps := 0
		restored.env.AfterStep = func(g *engine.Game) {
			steps++
			if err := g.Restore([]byte(restored.saved())); err != nil {
				t.Fatal(err)
			}
		}
		both := func(p post) {
			if diff := cmp.Diff(plain.send(p.seat, p.text), restored.send(p.seat, p.text)); diff != "" {
				t.Fatalf("%s, after %q:\n%s", scenario, p.text, diff)
			}
			if plain.saved() != restored.saved() {
				t.Fatalf("%s, after %q:\n%s\n%s", scenario, p.text, plain.saved(), restored.saved())
			}
		}
		for _, p := range opening {
			both(p)
		}
		for plain.Over() == nil {
			seat := plain.Questions()[0].Seat
			both(post{seat, plain.View(seat).BotLetter()})
		}
		if steps < 30 || !cmp.Equal(plain.Over(), restored.Over()) {
			t.Errorf("%s: %d steps, verdict %v", scenario, steps, restored.Over())
		}
	}
}

// savedInRetreat is a game in the storage format, which every later release
// must pick up.
const savedInRetreat = `{"player_turn":1,"rolls":1,"answered":{"red":2},
"position":{"game_turn":1,"units":[
 {"seat":"red","handle":"R1","name":"Guards","strength":6,"hex":"0302","face":"face-up"},
 {"seat":"blue","handle":"B1","name":"Garrison","strength":3,"hex":"0402","face":"face-up"}]},
"steps":[{"name":"turn","data":{"seat":"blue"}},{"name":"end-turn","data":{}},{"name":"turn","data":{"seat":"red"}},
 {"name":"advance","data":{"unit":"R1","hex":"0402"}},
 {"name":"retreat","data":{"unit":"B1","away_from":"0302","differential":3}}],
"waiting":{"red":[{"line":3,"text":"advance R1"},{"line":4,"text":"attack 0502 with R1","regardless":true},{"line":5,"text":"done"}]},
"standing":{"blue":[{"line":1,"text":"standing retreat ask"}]},
"written":{"red":1}}`

func TestASavedGameGoesOnFromTheMiddleOfARetreat(t *testing.T) {
	tb := duel(t)
	var err error
	if tb.Game, err = engine.LoadGame(tb.Rules(), []byte(savedInRetreat)); err != nil {
		t.Fatal(err)
	}
	tb.asks("blue retreat")
	if again := tb.saved(); !strings.Contains(again, `"written":{"red":1}`) {
		t.Errorf("saving again lost when red's orders were written: %s", again)
	}
	same(t, "standing orders", lines(tb.View(blue).Standing()), "standing retreat ask")
	same(t, "events", told(red, tb.send(blue, "retreat B1 0403")),
		"B1 retreats to 0403.", "R1 advances to 0402.", "Passed over: attack 0502 with R1. there is no enemy in 0502 [4.2].")
	tb.asks("blue turn")
}

func TestABadSaveIsNamedAndLeavesTheGameAlone(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"name":"advance"`, `"name":"paradrop"`, `a step "paradrop" that this release does not know`},
		{`"differential":3`, `"differential":"three"`, "reading saved step retreat"},
		{`"game_turn":1`, `"game_turn":[]`, "reading a saved position"},
		{`"advance R1"`, `"teleport R1"`, "reading a saved order of red"},
		{`standing retreat ask`, `standing easy`, "reading a saved order of blue"},
		{`{"player_turn"`, `["player_turn"`, "reading a saved game"},
	} {
		tb := duel(t)
		before := tb.saved()
		failsWith(t, tb.Restore([]byte(strings.Replace(savedInRetreat, c.old, c.new, 1))), c.want)
		if tb.saved() != before {
			t.Errorf("a failed restore with %s changed the game", c.new)
		}
	}
}
