package engine_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

func refusedWith(t *testing.T, problems []orders.Problem, want string) {
	t.Helper()
	if !strings.Contains(problems[0].Reason, want) {
		t.Errorf("want a refusal with %q, got %q", want, problems[0].Reason)
	}
}

func TestUndoTakesBackTheLastMoveOrThoseNamed(t *testing.T) {
	tb := duel(t)
	tb.send(red, "move R1 0302\nmove R2 0203")
	same(t, "blue's news", told(blue, tb.send(red, "undo")), "R2 takes back its move to 0203, and is in 0103 again.")
	tb.stands("R1", "0302")
	tb.send(red, "move R2 0104\nundo r1\nmove R1 0201")
	tb.stands("R1", "0201")
	tb.stands("R2", "0104")
	same(t, "revocable", tb.View(red).Revocable(), "R2", "R1")
	same(t, "blue's revocable", tb.View(blue).Revocable())
	tb.send(red, "undo all")
	tb.stands("R1", "0202")
	tb.stands("R2", "0103")
	refusedWith(t, tb.refuse(red, "undo", 1), "There is no move of this turn to take back")
}

func TestUndoLeavesAllElseAsItIs(t *testing.T) {
	tb := duel(t)
	tb.send(red, "move R1 0302\nstanding advance always")
	tb.send(blue, "standing retreat toward 0401")
	before := tb.saved()
	if trial := tb.check(red, "undo\nmove R1 0201"); trial.Problems != nil || tb.saved() != before {
		t.Errorf("the check was refused, or changed the game: %v", trial.Problems)
	}
	tb.send(red, "undo\n"+storm)
	tb.stands("B1", "0401")
	tb.stands("R1", "0402")
}

func TestUndoEndsWithADieOrWithTheTurn(t *testing.T) {
	tb := duel(t)
	refusedWith(t, tb.refuse(red, storm+"undo R1", 3), "The move of R1 cannot be taken back once a die has fallen")
	tb.send(red, storm+"move R2 0203")
	refusedWith(t, tb.refuse(red, "undo R1", 1), "once a die has fallen. You can still take back R2.")
	tb.send(red, "undo all")
	tb.stands("R1", "0302")
	tb.stands("R2", "0103")
	tb.stands("B1", "0403")
	tb.refuse(red, "move R2 0203\ndone\nundo", 3)
	tb.send(red, "move R2 0203\ndone")
	tb.refuse(red, "undo", 1)
	tb.refuse(blue, "undo", 1)
}

func TestUndoIsRefusedWhereALaterMoveDependsOnIt(t *testing.T) {
	tb := duel(t)
	tb.send(red, "move R1 0302\nmove R2 0102 0202")
	refusedWith(t, tb.refuse(red, "undo R1", 1), "`move R2 0102 0202` depends on the move of R1")
	tb.send(red, "undo R1, R2")
	tb.stands("R1", "0202")
}

func TestAMoveThatHasLearntSomethingStands(t *testing.T) {
	tb := triangle(t)
	tb.plotNothing()
	tb.send(red, "move R1 0202 0302")
	refusedWith(t, tb.refuse(red, "undo", 1), "once G2 has been revealed")

	// In one letter the check cannot know, and the letter halts.
	tb = triangle(t)
	tb.plotNothing()
	if halt := told(red, tb.send(red, "move R1 0202 0302\nundo"), engine.Halted); len(halt) != 1 {
		t.Errorf("want a halt, got %q", halt)
	}
	tb.stands("R1", "0302")

	tb = triangle(t, "0602", "0303", "0301", "0604")
	tb.plotNothing()
	tb.send(red, "move R1 0202 0201")
	refusedWith(t, tb.refuse(red, "undo", 1), "once R1 has come next to the face-down B1")
}

func TestUndoDoesNotBetrayAUnitThatHeldItsFire(t *testing.T) {
	var heard [2][]string
	for i, lair := range []string{"0301", "0603"} {
		tb := triangle(t, "0301", lair, "0404", "0604", "blue  B1 Pikemen  3 0602 face-down", "red R2 Scouts 2 0104 face-up")
		tb.plotNothing()
		tb.send(green, "standing fire hold")
		tb.send(red, "move R2 0103\nmove R1 0202 0302")
		// R1's move is played again when R2's is taken back, and must not draw fire then.
		tb.send(green, "standing clear")
		heard[i] = append(tb.View(red).Sheet().Examples, told(red, tb.send(red, "undo R2\nundo"))...)
		tb.stands("R1", "0102")
		if standing := tb.View(green).Sheet().Counters; tb.rolls > 0 || len(standing) != 4 || standing[3].Notes[0] != "hidden" {
			t.Errorf("G2 has fired, or is lost: %v", standing)
		}
	}
	if diff := cmp.Diff(heard[0], heard[1]); diff != "" {
		t.Error(diff)
	}
}

func TestUndoOutlivesSaving(t *testing.T) {
	tb := duel(t)
	reload := func(edit func(map[string]json.RawMessage)) {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal([]byte(tb.saved()), &fields); err != nil {
			t.Fatal(err)
		}
		edit(fields)
		data, _ := json.Marshal(fields)
		if err := tb.Restore(data); err != nil {
			t.Fatal(err)
		}
	}
	older := func(fields map[string]json.RawMessage) { delete(fields, "undo") }
	reload(older)
	tb.send(red, "move R1 0302")
	reload(func(map[string]json.RawMessage) {})
	tb.send(red, "undo\nmove R1 0201")

	// A replay would know of R1's move, and take it back with R2's.
	reload(older)
	tb.send(red, "move R2 0203")
	refusedWith(t, tb.refuse(red, "undo all", 1), "The umpire was changed in the middle of this turn")
	tb.send(red, "done")
	tb.send(blue, "move B2 0602\nundo")
	tb.stands("B2", "0603")
}

func TestAGameWithUndoReplays(t *testing.T) {
	k := start(t, 1)
	k.send(red, "move R1 0201\nmove R2 0203")
	k.send(red, "undo R1\n"+storm+"done")
	if _, err := engine.Replay(k.Rules(), k.playOut().all.Entries, k.disclosure()); err != nil {
		t.Error(err)
	}
}

func TestASnapshotFromAReleaseWithoutUndoReplays(t *testing.T) {
	k := start(t, 1)
	rules := k.Rules()
	k.send(red, "move R1 0201")
	saved, err := k.MarshalJSON()
	if err == nil {
		k.Match, err = engine.LoadMatch(revised{rules, 2}, bytes.Replace(saved, []byte(`"undo":`), []byte(`"unread":`), 1))
	}
	if err != nil {
		t.Fatal(err)
	}
	k.all.Add(k.Revise("v2"))
	if _, err := engine.Replay(rules, k.playOut().all.Entries, k.disclosure()); err != nil {
		t.Error(err)
	}
}
