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
