package pbem

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
)

const retreatSummary = "[4.4] Retreat. A beaten defender gives up one hex"

func TestRuleExplainsCasesInAGame(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	c.ben.reply("rule 4.4", Accepted).says(retreatSummary, "Ruling on 4.4: With no order", "Reason: A tie must be broken").omits("[3.3]", "change")
	c.ben.reply("Rule [4.4], [3.3].", Accepted).says(retreatSummary, "[3.3] Movement points.")
	c.ben.reply("rule 3.1", Accepted).says("In drill this is changed by 6.2.", "[6.2] Pinned units.", "This changes 3.1.")
	c.ben.reply("rule section 3", Accepted).says("[3.0] Movement.", "3.1 One move a turn 3.3 Movement points").omits("4.4")
	c.ben.reply("rule", Accepted).says("3.0 Movement 4.0 Combat 6.0 Shells", "`rule 3.0`").omits("3.1")
	c.ben.reply("rule retreating", Accepted).says(retreatSummary)
	c.ben.reply("rule unit", Accepted).says("5 cases match", "6.2 Pinned units 3.0 Movement").omits("[6.2]")
	c.ben.reply("rule retraet", Accepted).says("No case of drill", "Perhaps you meant `rule retreat`")
	if text := c.ben.reply("rule 4.4 4.4\nrule retreat", Accepted).words(); strings.Count(text, retreatSummary) != 1 {
		t.Errorf("a case that is asked for again is given again:\n%s", text)
	}
	c.anna.hearsNothing()
}

func TestUnknownCaseIsRefusedWithTheNearest(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	c.anna.reply("rule 3.2\nrule 4.4\n"+takeMillford, Refused).
		says("I have no case 3.2 for drill. Perhaps you meant 3.1 (One move a turn) or 3.3 (Movement points).", retreatSummary)
	c.anna.reply("rule 44", Refused).says("Perhaps you meant 4.4 (Retreat).")
	c.anna.reply("rule 3,1", Refused).says("Perhaps you meant 3.1 (One move a turn).")
	c.anna.reply("rule 0402", Refused).says("I have no case 0402")
}

func TestSentenceAboutARuleDoesNotSpoilATurn(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply("Rule Britannia!\nRule 4.4 says that B1 must leave 0402, right?\nrule 4.4 retreat\n"+takeMillford, Accepted).
		says(retreatSummary, "Of line 3 I read only the case numbers", "not read as orders == Rule Britannia! Rule 4.4 says")
	c.ben.next().says("YOUR MOVE").omits(retreatSummary)
}

// unannotated is a ruleset that offers no cases.
type unannotated struct{ engine.Ruleset }

func (unannotated) Name() string { return "plain" }

func TestRuleOutsideAGame(t *testing.T) {
	c := newClub(t)
	c.anna.mail("rule 4.4", Refused).says("Put the game first, as in `rule drill 4.4`")
	c.anna.mail("rule dril", Refused).says("as in `rule drill`")
	c.anna.mail("rule drill 4.4", Accepted).says("The rules of drill", retreatSummary)
	c.anna.mail("rule drill/duel", Accepted).says("`rule drill 3.0`")
	c.duel()
	c.ben.mail("rule 4.4", Accepted).says(retreatSummary)
	c.triangle()
	c.ben.mail("rule 4.4", Accepted).says(retreatSummary)
	c.ben.mail("rule mill 4.4", Accepted).says(retreatSummary)
	c.restart(drill.Ruleset(), unannotated{drill.Ruleset()})
	c.ben.reply("rule plain 4.4", Refused).says("I have no summaries of the rules of plain")
}
