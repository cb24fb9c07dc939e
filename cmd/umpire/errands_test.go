package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

const someOrders = "move 1/Moshe 0613\ndone\n"

func TestRemarksWithTheServicesVerbsAreProse(t *testing.T) {
	grammar := pbem.Grammar(catalog())
	want := orders.Texts(grammar.Read(someOrders, nil).Orders)
	for _, remark := range []string{
		"Grace", "Grace Hopper", "grace", "Drew", "drew", "James", "Jason", "Games Workshop", "Lot 5, Mill Lane", "Lots of love",
		"Reach me on 555 1234", "reach me at home", "away next week, so be patient", "Away until Monday, sorry.",
		"away from my desk", "Away on holiday", "Away we go", "Way to go!", "way to go", "Pause for thought", "pause for thought",
		"Watch out!", "watch out", "Watch this space", "Watch your flank", "Forget it", "forget about the bridge", "Draw?", "Draw a line under it",
		"Concede nothing!", "Missed you", "missed the last mail", "Rule Britannia", "Rules are rules", "Odds are you will win", "Odds and ends",
		"History will judge", "history repeats itself", "Extend my regards to Sue", "Resume next week?", "Unsubscribe here", "Subscribe now",
		"Unsubscribe | Privacy", "Timezone differences are a pain", "Format looks good on my phone", "format is fine", "Cancel at any time", "Join Zoom Meeting", "Standing by", "Standing orders:",
		"Observers are welcome", "Allowance must be made", "each time", "catch ya", "Undo the damage if you can", "Handover is on Friday",
		"Watch 0813",
	} {
		texts := []string{remark + "\n\n" + someOrders, someOrders + "\n" + remark, someOrders + "\nRegards,\n" + remark, remark}
		if first, _, _ := strings.Cut(remark, " "); !slices.Contains([]string{"Join", "Standing", "Undo"}, first) && remark != "Watch 0813" {
			texts = append(texts, someOrders+remark) // the rules' verbs, and `join`, are held to account there
		}
		for _, text := range texts {
			l := grammar.Read(text, nil)
			if got := orders.Texts(l.Orders); l.Problems != nil || got != nil && !slices.Equal(got, want) {
				t.Errorf("%q gives the orders %q and the problems %v", text, got, l.Problems)
			}
		}
	}
	const circular = "Dear friend,\nOur spring sale has begun.\nEverything must go.\nVisit us soon.\n\n"
	for _, link := range []string{"Unsubscribe", "UNSUBSCRIBE", "Subscribe", "Games", "History", "Resume", "Watch Video", "Join Greenpeace"} {
		for _, text := range []string{circular + link, someOrders + "\nAnna\n\n" + link, "Nice move!\nAnna\n" + link} {
			if l := grammar.Read(text, nil); l.Problems != nil || l.Orders != nil && !slices.Equal(orders.Texts(l.Orders), want) {
				t.Errorf("%q gives the orders %v and the problems %v", text, l.Orders, l.Problems)
			}
		}
	}
	for _, text := range []string{
		someOrders + "\nUnsubscribe", someOrders + "Unsubscribe", someOrders + "Away until Monday.", "Away until Monday.\n" + someOrders,
		someOrders + "\nthanks,\nanna\nunsubscribe",
		someOrders + "Timezone: CET", someOrders + "Resume: example.org/cv", someOrders + "\nAway: 24 Dec - 2 Jan", someOrders + "Reach: +44 20 7946",
		someOrders + "\nI should warn you that, what with one thing and another, I will be\naway until Monday",
	} {
		if l := grammar.Read(text, nil); l.Problems != nil || !slices.Equal(orders.Texts(l.Orders), want) {
			t.Errorf("%q gives the orders %v and the problems %v", text, l.Orders, l.Problems)
		}
	}
}

// A verb that is added later is tried here too.
func TestEveryExampleOfTheServiceIsRead(t *testing.T) {
	grammar := pbem.Grammar(catalog())
	for _, verb := range grammar.Verbs() {
		if verb.Role < orders.Service {
			continue
		}
		examples := verb.Examples
		if _, err := grammar.Parse(verb.Name()); err == nil {
			examples = append(slices.Clone(examples), verb.Name())
		}
		lead := "Hello,\n\n"
		if verb.After != "" {
			lead += "new friday jerusalem/historical\n"
		}
		for _, example := range examples {
			capital := orders.Capitalized(example)
			for _, text := range []string{
				lead + example, lead + capital + "\n\nThanks,\nAnna", lead + strings.ToUpper(example), lead + "- " + example,
				lead + someOrders + "\n" + example, lead + "Move 1/Moshe 0613\n" + capital + "\nDone",
				lead + "Sorry for the wait.\nI was away.\nIt rained.\nHere it is.\n\n" + example,
			} {
				l := grammar.Read(text, nil)
				if o, _ := l.Find(verb.Name()); !strings.EqualFold(o.Text, example) || l.Problems != nil {
					t.Errorf("%q gives the orders %q and the problems %v", text, orders.Texts(l.Orders), l.Problems)
				}
			}
		}
	}
}

//nolint:misspell // the slips are what is tested
func TestAWrongErrandIsNotSkipped(t *testing.T) {
	grammar := pbem.Grammar(catalog())
	for _, line := range []string{
		"draw", "Concede", "extend 3", "Extend 3 dys", "handover friday", "handover friday to Dora", "history 3 4", "json yes", "resend please",
		"histroy 3", "resned", "darw friday", "concde friday", "awya until Monday", "odds 0813 wiht 1/Moshe", "| resend",
		"draw friday please", "new friday jerusalem/historical\ngrace 2", "new friday jerusalem/historical\nmissed forfiet",
		"new friday jerusalem/historical\ngrace a day",
	} {
		for _, text := range []string{line, someOrders + line} {
			if l := grammar.Read(text, nil); len(l.Problems) != 1 {
				t.Errorf("%q gives the orders %q and the problems %v", text, orders.Texts(l.Orders), l.Problems)
			}
		}
	}
	// These parse, and it is the service that says what is wrong with them.
	for _, text := range []string{
		"away someday", "away until mnday", "Away 31 Febuary", "away for a week", "rule zone of control", "Resend.", "Draw friday.",
		"away 10 Jan to 17 Jan please", "away up to Friday 9 am", "pause till Friday",
		"odds 0813 with 1/Moshe,\n2/Moshe, 3/Moshe", "Hello,\nI lost your report.\n\nResend",
	} {
		if l := grammar.Read(text, nil); len(l.Orders) != 1 || l.Problems != nil || strings.HasPrefix(text, "odds") && l.Prose != nil {
			t.Errorf("%q gives the orders %q and the problems %v", text, orders.Texts(l.Orders), l.Problems)
		}
	}
}

func TestASentenceBelowTheGameLineIsStillAlone(t *testing.T) {
	if l := pbem.Grammar(catalog()).Read("game friday ticket 7K3M-9QXA-2B4D\nAway 10-17 January.", nil); len(l.Orders) != 2 {
		t.Errorf("the orders are %q and the prose is %q", orders.Texts(l.Orders), l.Prose)
	}
}

func TestAGameMayBeNamedByAnyWord(t *testing.T) {
	if l := pbem.Grammar(catalog()).Read("game today\ndraw today", nil); len(l.Orders) != 2 {
		t.Errorf("the orders are %q and the prose is %q", orders.Texts(l.Orders), l.Prose)
	}
}

func TestALetterCanBeReadAsBeforeThereWereErrands(t *testing.T) {
	l := pbem.Grammar(catalog()).WithoutErrands().Read(someOrders+"draw\npause\npress all \"hello\"", nil)
	if len(l.Orders) != 3 || l.Problems != nil {
		t.Errorf("the orders are %q and the problems %v", orders.Texts(l.Orders), l.Problems)
	}
}
