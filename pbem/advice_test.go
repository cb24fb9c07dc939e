package pbem

import (
	"strings"
	"testing"
)

func TestQueriesAreAnsweredToTheirAuthorAlone(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	c.anna.reply("odds 0402 with R1\nreach R1", Accepted).
		says("R1 from 0302 against B1: 6 against 3, and the defender retreats on 6 of the die's 6 faces.", "0302 (1 MP, to attack B1)").
		omits("before this letter's orders")
	c.ben.hearsNothing()
	c.ben.mail("game mill\nreach R2", Accepted).says("R2 in 0103 can reach 0102 (1 MP)")
	c.anna.hearsNothing()
}

func TestAWrongQueryIsRefusedAndTheOthersAnswered(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	c.anna.reply("reach R9\nodds 0909\nodds 0101\nreach R1\n"+takeMillford, Refused).
		says("You see no unit R9", "0909 is not on the map", "no enemy in 0101", "R1 in 0202 can reach", "before this letter's orders")
	text := c.anna.reply(strings.Repeat("reach R1\n", mostAdvice+1), Refused).says("line 21", "I answer 20 such questions").words()
	if n := strings.Count(text, "R1 in 0202 can reach"); n != 1 {
		t.Errorf("the same answer is given %d times", n)
	}
}

func TestQueriesShowNothingHidden(t *testing.T) {
	c := newClub(t)
	c.triangle()
	c.anna.reply("reach R1", Accepted).says("0301 (").omits("G2")
	c.anna.reply("reach G2", Refused).says("You see no unit G2")
	c.ben.reply("odds 0404", Accepted).says("3 against a face-down unit")
}

func TestQueriesNeedARunningGame(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted)
	c.anna.reply("reach R1", Refused).says("The game has not begun")
	c.anna.reply("join", Accepted)
	c.ben.reply("join", Accepted)
	c.ben.reply("resign mill", Accepted)
	c.ben.reply("reach B1", Refused).says("The game is over")
}

func TestTheOtherSeatSeesAMoveTakenBack(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply("move R1 0302", Accepted).says("undo")
	c.ben.next().says("R1 moves to 0302")
	c.restart()
	c.anna.reply("check\nundo", Checked).says("R1 takes back")
	c.ben.hearsNothing()
	c.anna.reply("undo\nmove R1 0201", Accepted)
	c.ben.next().says("R1 takes back its move to 0302, and is in 0202 again.", "R1 moves to 0201")
}
