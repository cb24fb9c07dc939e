package engine_test

import (
	"testing"

	"github.com/umpire/umpire/engine"
)

func TestAnswerComesFromWaitingThenStandingThenDefault(t *testing.T) {
	for _, c := range []struct{ name, letter, where string }{
		{"default", "", "0403"},
		{"standing order", "standing retreat toward 0602", "0502"},
		{"waiting order", "standing retreat toward 0602\nretreat B1 0401", "0401"},
		{"waiting order over ask", "standing retreat ask\nretreat B1 0401", "0401"},
		{"waiting default", "standing retreat toward 0602\ndefault", "0403"},
		{"another unit's answer", "retreat B2 0604\nretreat B1 0401", "0401"},
		{"illegal answer", "standing retreat toward 0602\nretreat B1 0101", "0502"},
		{"condition", "if 0302 is empty then retreat B1 0401 else retreat B1 0503", "0503"},
		{"unmet condition", "if 0302 is empty then retreat B1 0401", "0403"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := duel(t)
			tb.send(blue, c.letter)
			tb.send(red, storm+"done")
			tb.stands("B1", c.where)
			tb.asks("blue turn")
		})
	}
}

func TestTheNewerOfTwoAnswersIsUsed(t *testing.T) {
	tb := duel(t)
	tb.send(blue, "retreat B1 0401")
	tb.send(blue, "retreat B1 0502")
	tb.send(red, storm)
	tb.stands("B1", "0502")
}

func TestAskWaitsAndTheOtherSeatsOrdersRunOnAfter(t *testing.T) {
	tb := duel(t)
	tb.send(blue, "standing retreat ask")
	events := tb.send(red, storm+"advance R1\nmove R2 0203\ndone")
	tb.asks("blue retreat")
	same(t, "blue's events", told(blue, events), "R1 moves to 0302.", "R1 attacks B1 in 0402.", "6 against 3, die 1: defender retreats.")
	same(t, "red's waiting orders", lines(tb.View(red).Waiting()), "advance R1", "move R2 0203", "done")
	same(t, "blue's waiting orders", lines(tb.View(blue).Waiting()))

	same(t, "reasons", reasons(tb.refuse(blue, "retreat B1 0101", 1)),
		"retreat B1 0101: B1 cannot retreat to 0101 [4.4]. It can reach 0401, 0403, 0502, 0503.")
	tb.refuse(blue, "retreat B2 0604", 1)
	tb.send(red, "standing advance ask")
	tb.asks("blue retreat")

	same(t, "blue's events", told(blue, tb.send(blue, "retreat B1 0502")),
		"B1 retreats to 0502.", "R1 advances to 0402.", "R2 moves to 0203.", "Turn 1, blue")
}

func TestAStandingOrderAnswersAQuestionAlreadyOpen(t *testing.T) {
	for letter, where := range map[string]string{"standing retreat toward 0602": "0502", "standing clear": "0403", "default": "0403"} {
		tb := duel(t)
		tb.send(blue, "standing retreat ask")
		tb.send(red, storm+"done")
		tb.send(blue, letter)
		tb.stands("B1", where)
	}
}

func TestLaterTurnOrdersReplaceThoseWaiting(t *testing.T) {
	tb := duel(t)
	tb.send(blue, "standing retreat ask")
	tb.send(red, storm+"advance R1\nmove R2 0203\ndone")
	events := tb.send(red, "move R2 0102")
	same(t, "red's events", told(red, events),
		"Replaced by your later letter: move R2 0203", "Replaced by your later letter: done")
	same(t, "blue's events", told(blue, events))
	same(t, "what runs on", told(red, tb.send(blue, "default")), "B1 retreats to 0403.", "R1 advances to 0402.", "R2 moves to 0102.")
	tb.asks("red turn")
}

func TestLaterAnswersLeaveTheWaitingOrders(t *testing.T) {
	tb := duel(t)
	tb.send(blue, "standing retreat ask")
	tb.send(red, storm+"move R2 0203\ndone")
	same(t, "red's events", told(red, tb.send(red, "advance R1")))
	same(t, "what runs on", told(red, tb.send(blue, "default")),
		"B1 retreats to 0403.", "R1 advances to 0402.", "R2 moves to 0203.", "Turn 1, blue")
}

func TestAnOfferLingersOnlyWhenTheLetterHasRunOut(t *testing.T) {
	for _, c := range []struct{ name, letter, where, asked string }{
		{"letter run out", "", "0302", "red advance"},
		{"only other answers left", "advance R2", "0302", "red advance"},
		{"answered", "advance R1", "0402", "red turn"},
		{"declined", "default", "0302", "red turn"},
		{"standing order", "standing advance always", "0402", "red turn"},
		{"a turn order follows", "move R2 0203", "0302", "red turn"},
		{"answer after the next order", "move R2 0203\nadvance R1", "0302", "red turn"},
		{"ask", "standing advance ask\ndone", "0302", "red advance"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := duel(t)
			tb.send(red, storm+c.letter)
			tb.stands("R1", c.where)
			tb.asks(c.asked)
		})
	}
}

func TestALingeringOfferIsLostOnlyByItsOwnersChoice(t *testing.T) {
	tb := duel(t)
	tb.send(red, storm)
	tb.send(blue, "standing retreat ask\nretreat B1 0501")
	tb.send(red, "standing retreat ask")
	tb.refuse(red, "advance R2", 1)
	tb.asks("red advance")
	tb.send(red, "done")
	tb.stands("R1", "0302")
	tb.asks("blue turn")
}

func TestUnusedAnswersAreReportedToTheirAuthorAlone(t *testing.T) {
	tb := duel(t)
	tb.send(blue, "retreat B1 0401")
	events := tb.send(red, "move R2 0203 0303\nattack 0402 with R2\nadvance R2\ndone\nretreat R2 0304")
	same(t, "red's", told(red, events, engine.Unused), "Not needed: advance R2")
	same(t, "blue's", told(blue, events, engine.Unused), "Not needed: retreat B1 0401")
	same(t, "kept for blue's turn", lines(tb.View(red).Waiting()), "retreat R2 0304")
	same(t, "red's next turn", told(red, tb.send(blue, "done"), engine.Unused), "Not needed: retreat R2 0304")
}

func TestAnIllegalWaitingAnswerIsExplained(t *testing.T) {
	tb := duel(t)
	tb.send(blue, "retreat B1 0302")
	same(t, "blue's", told(blue, tb.send(red, storm), engine.Unused),
		"Passed over: retreat B1 0302. B1 cannot retreat to 0302 [4.4]. It can reach 0401, 0403, 0502, 0503.")
}
