package engine_test

import (
	"testing"

	"github.com/umpire/umpire/engine"
)

// pincer leaves R2 next to 0402, which B1 has just left.
const pincer = "move R2 0203 0303\n" + storm

func TestALetterHaltsWhereEventsSpoilIt(t *testing.T) {
	tb := duel(t)
	events := tb.send(red, pincer+"attack 0402 with R2\ndone")
	same(t, "red's events", told(red, events, engine.Halted, engine.Unused),
		"Your letter halted at line 4, `attack 0402 with R2`. there is no enemy in 0402 [4.2].", "Not run: done")
	same(t, "blue's events", told(blue, events, engine.Halted, engine.Unused))
	same(t, "waiting orders", lines(tb.View(red).Waiting()))
	tb.asks("red turn")
}

func TestRegardlessPassesOverASpoiledOrder(t *testing.T) {
	for name, rest := range map[string]string{
		"letter":    "attack 0402 with R2\ndone\nregardless",
		"order":     "attack 0402 with R2 regardless\ndone",
		"condition": "if 0101 is empty then attack 0402 with R2 regardless\ndone",
		"branch":    "if 0101 is empty then attack 0402 with R2 regardless else done\ndone",
	} {
		t.Run(name, func(t *testing.T) {
			tb := duel(t)
			events := tb.send(red, pincer+rest)
			if len(told(red, events, engine.Unused)) != 1 || len(told(red, events, engine.Halted)) > 0 {
				t.Errorf("want one order passed over, got %q", told(red, events))
			}
			tb.asks("blue turn")
		})
	}
}

func TestRegardlessCoversOnlyItsOwnOrder(t *testing.T) {
	tb := duel(t)
	tb.send(red, pincer+"attack 0402 with R2\ndone regardless")
	tb.asks("red turn")
}

func TestAConditionIsReadWhenItsOrderComesUp(t *testing.T) {
	const order = "if 0402 is empty then move R2 0203"
	for _, c := range []struct {
		letter, where string
		unused        []string
	}{
		{storm + order, "0203", nil},
		{storm + order + " else move R2 0102", "0203", nil},
		{storm + "advance R1\n" + order + " else move R2 0102", "0102", nil},
		{order, "0103", []string{"Condition not met: " + order}},
	} {
		tb := duel(t)
		same(t, c.letter, told(red, tb.send(red, c.letter), engine.Unused), c.unused...)
		tb.stands("R2", c.where)
	}
}

func TestAConditionGetsRoundNoRule(t *testing.T) {
	tb := duel(t)
	events := tb.send(red, storm+"if 0402 is empty then move R1 0402\ndone")
	same(t, "halt", told(red, events, engine.Halted), "Your letter halted at line 3, `if 0402 is empty then move R1 0402`. R1 has already moved [3.1].")
	tb.stands("R1", "0302")
}

func TestOrdersLeftByAnEarlyEndDoNotPlayTheNextTurn(t *testing.T) {
	tb := duel(t)
	events := tb.send(red, storm+"if 0402 is empty then done\nmove R2 0203\ndone\nretreat R1 0202")
	same(t, "red's events", told(red, events, engine.Unused),
		"Not run, since your turn had ended: move R2 0203", "Not run, since your turn had ended: done")
	same(t, "kept for blue's turn", lines(tb.View(red).Waiting()), "retreat R1 0202")
	tb.send(blue, "done")
	tb.asks("red turn")
	tb.stands("R2", "0103")
}
