package mailtemplates

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/orders"
)

func TestHelp(t *testing.T) {
	game := newTable(t, "drill/duel")
	help := func(verb string) string {
		mail := game.render(Report{Help: &Help{Grammar: game.grammar(), Verb: verb}})
		game.wantOnlyGameLine(asText(mail.HTML), false)
		return mail.Text
	}
	all := help("")
	for _, verb := range game.grammar().Verbs() {
		wantInOrder(t, all, "\n| "+verb.Name())
		wantInOrder(t, help(verb.Name()), verb.Examples...)
	}
	wantInOrder(t, all, "\n-- Standing orders\n| standing retreat ...\n")

	retreat := help("Retreat")
	wantInOrder(t, retreat, "| retreat UNIT HEX", "| standing retreat [for UNIT...]", "toward", "four digits")
	wantNone(t, retreat, "attack HEX", "CODE")
	wantInOrder(t, help("if"), "if CONDITION then ORDER [else ORDER]", "| HEX is empty")
	wantInOrder(t, help("atack"), "There is no order `atack`. Perhaps you meant `attack`.", "| move UNIT HEX...")
}

func TestTheReferenceHoldsEveryDeclarationOnce(t *testing.T) {
	vocabulary := drill.Ruleset().Vocabulary()
	grammar := orders.NewGrammar(vocabulary, vocabulary)
	reference := Reference(grammar)
	wantInOrder(t, reference,
		"| `HEX` |", "## Playing a turn", "### move", "## Answering a question", "### retreat", "## Standing orders",
		"### standing retreat", "if CONDITION then ORDER [else ORDER]", "\nHEX is empty\n```", "## Framing a letter", "### check")
	for _, verb := range grammar.Verbs() {
		wantInOrder(t, reference, verb.Forms...)
		wantInOrder(t, reference, verb.Examples...)
		if n := strings.Count(reference, verb.Help); n != 1 {
			t.Errorf("the help of %s appears %d times", verb.Name(), n)
		}
	}
	wantNone(t, Reference(orders.NewGrammar()), "CONDITION", "## Playing a turn")
}

func TestHelpSaysWhichFamilyHasAnOrder(t *testing.T) {
	const terms = " [answer N with N] [late] [weakest] [until VALUE] [budget N] [reserve N]"
	undo := orders.Verb{Forms: []string{"undo"}, Help: "Takes back."}
	old := orders.Vocabulary{Family: "Old", Conditions: []string{"HEX is empty"}, Verbs: []orders.Verb{
		{Forms: []string{"attack HEX..."}, Help: "Attacks hexes."}, undo, {Forms: []string{"roll"}, Help: "Rolls."},
	}}
	young := orders.Vocabulary{
		Family: "Young", Conditions: []string{"UNIT is reduced"},
		Verbs:    []orders.Verb{undo, {Forms: []string{"attack HEX [with UNIT...] [support [up to] N]" + terms}, Help: "Attacks a hex."}},
		Policies: []orders.Policy{{Kind: "defense", Answers: []string{"support N" + terms}, Help: "Bids."}},
	}
	both := orders.NewGrammar(old, old, young)
	wantInOrder(t, Reference(both),
		"### attack\n\n**Old**\n\n```\nattack HEX...\n```\n\nAttacks hexes.\n\n**Young**\n", "[until VALUE]\n    [budget N] [reserve N]\n",
		"### undo\n\n```\nundo\n```", "### roll\n\n**Old**\n",
		"standing defense [for UNIT...] ANSWER\n", "`ANSWER` is one of:\n\n```\nask|default\nsupport N [answer",
		"### if\n\n**Old**", "HEX is empty", "**Young**", "UNIT is reduced")

	game := newTable(t, "drill/duel")
	help := func(g *orders.Grammar, verb string) string {
		return game.render(Report{Help: &Help{Grammar: g, Verb: verb}}).Text
	}
	wantInOrder(t, help(both, ""), "(Old) Attacks hexes.", "(Young) Attacks a hex.", "|     Takes back.", "| standing defense ...")
	wantInOrder(t, help(both, "attack"), "-- Old\n", "Attacks hexes.", "-- Young\n", "[late]\n|     [weakest] [until VALUE]")
	wantInOrder(t, help(both, "defense"), "ANSWER is one of:\n| ask|default\n| support N", "VALUE    a whole number")
	wantNone(t, help(orders.NewGrammar(young), "")+help(orders.NewGrammar(young), "attack"), "Young")
}
