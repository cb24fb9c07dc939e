package mechwar_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/orders"
)

func TestALongOrderSurvivesWrappingAtAnyPoint(t *testing.T) {
	rules := openBuiltIn(t, "breakthrough")
	for _, order := range []string{
		"move 1A1, 1A2, 1B 4312 4212 4113 stacked on contact fall back",
		"move 4AI toward 4113 double push column on fire halt",
		"move 5A 3012 3112 smoke in 3012 3112 on contact go on",
		"standing fire for 1A, 2BN when turn >= 3 return at launchers tanks any target 5A1 with gun mg within 9 odds 40 arc 3905 3920 zone 4010 radius 4",
		"standing assault for 4AI when strength <= 2 withdraw toward 5516",
		"standing contact for S1 fall back under fire",
		"command 1A, 1B, 1C bounding overwatch",
		"plot G5 3810 3811 3812 smoke battery turn 3",
		"fire 1A1, 1A2 at 5B1 with gun",
	} {
		words := strings.Fields(order)
		for cut := 1; cut < len(words); cut++ {
			text := "Hello,\n\ndefilade 1C\n" + strings.Join(words[:cut], " ") + "\n" + strings.Join(words[cut:], " ") + "\ndone\n\nAnna"
			letter := rules.Grammar().Read(text, rules.IsUnit)
			if got := orders.Texts(letter.Orders); letter.Problems != nil || !slices.Equal(got, []string{"defilade 1C", order, "done"}) {
				t.Errorf("%q gives %q and %v", text, got, letter.Problems)
			}
		}
	}
}

// Several verbs are also words within other orders.
func TestOrdersOnLinesOfTheirOwnStayApart(t *testing.T) {
	rules := openBuiltIn(t, "breakthrough")
	var examples []string
	for _, verb := range rules.Grammar().Verbs() {
		if verb.Family != "" {
			examples = append(examples, verb.Examples...)
		}
	}
	for _, first := range examples {
		for _, second := range examples {
			letter := rules.Grammar().Read(first+"\n"+second+"\ndone", rules.IsUnit)
			if got := orders.Texts(letter.Orders); !slices.Equal(got, []string{first, second, "done"}) {
				t.Errorf("%q above %q gives %q and %v", first, second, got, letter.Problems)
			}
		}
	}
}

func TestRemarksThatStartWithAVerbAreNotOrders(t *testing.T) {
	rules := openBuiltIn(t, "breakthrough")
	for _, remark := range []string{
		"Stay safe", "Stay tuned!", "stay well, and thanks", "Fire away!", "Fire Safety Officer", "Command and Control Ltd", "Mount Vernon, Ohio",
		"Column three of the table looks odd to me.", "Smoke and mirrors, all of it.", "Withdraw while you still can!", "Regroup after Christmas?", "Dummy text",
	} {
		letter := rules.Grammar().Read("Hello,\n\nmove 1A toward 4113\ndone\n\n"+remark+"\nAnna", rules.IsUnit)
		if len(letter.Orders) != 2 || letter.Problems != nil {
			t.Errorf("%q gives %q and %v", remark, orders.Texts(letter.Orders), letter.Problems)
		}
	}
}
