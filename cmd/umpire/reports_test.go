package main

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
)

// A report is guarded by its own game's grammar, and a reply that quotes it without any
// mark is first read by that of all games.
func TestOtherGamesFindNoOrderInAReport(t *testing.T) {
	t.Parallel()
	grammar := pbem.Grammar(catalog())
	for _, ruleset := range catalog() {
		scenarios, err := ruleset.Scenarios(ruleset.Components())
		must(t, err)
		c, own := newClub(t, 1, scenarios[0].ID), pbem.Grammar(engine.Catalog{ruleset})
		for _, p := range c.people {
			p.reply("join")
		}
		for range 2 {
			for _, p := range c.people {
				if _, _, asked := p.view().Asked(); asked {
					p.reply(p.view().BotLetter())
				}
			}
		}
		for _, query := range []string{"help", "help standing", "standing list"} {
			c.people[0].reply(query)
		}
		for _, verb := range ruleset.Vocabulary().Verbs {
			c.people[0].reply("help " + verb.Name())
		}
		for _, p := range c.people {
			for _, report := range p.reports {
				if l := grammar.Read(report, nil); len(l.Orders) > 1 || len(l.Problems) > len(own.Read(report, nil).Problems) {
					t.Errorf("a report of %s gives %q", scenarios[0].ID, meant(l))
				}
			}
		}
	}
}

func TestHelpInAGameHasOnlyThatGamesOrders(t *testing.T) {
	for scenario, c := range map[string]struct{ has, lacks string }{
		historical: {"[table mobile|active]", "MARKER"}, "lebanon/1976": {"[support MARKER...]", "[table"},
	} {
		p := newClub(t, 1, scenario).people[0]
		p.reply("help attack")
		wantIn(t, p.latest(), c.has)
		if _, help, _ := strings.Cut(p.latest(), "== How to write"); strings.Contains(help, c.lacks) || strings.Contains(help, "\n-- ") {
			t.Errorf("%s has the help of another game, or names its own:\n%s", scenario, help)
		}
	}
}

func TestInvitationDoesNotSetItsOptionsAsAnOrder(t *testing.T) {
	wantIn(t, newClub(t, 1, "bundeswehr/invasion", "nuclear").people[1].latest(), "\n    with       nuclear\n")
}

func TestResignationNamesTheSideAndOffersItNoOrders(t *testing.T) {
	c := newClub(t, 1, "yugoslavia/zagreb")
	for _, p := range c.people {
		p.reply("join")
	}
	soviet, nato := c.people[0], c.people[1]
	soviet.reply("done")
	nato.reply("resign friday")
	wantIn(t, soviet.latest(), "NATO resigns.")
	if strings.Contains(nato.latest(), "Orders you could send") {
		t.Errorf("a player who resigned is offered orders:\n%s", nato.latest())
	}
}

func TestHelpExplainsOneKindOfStandingOrder(t *testing.T) {
	p := newClub(t, 1, "mechwar/first-contact").people[0]
	for _, query := range []string{"help standing contact", "help contact"} {
		p.reply(query)
		if wantIn(t, p.latest(), "standing contact [for UNIT...]"); strings.Contains(p.latest(), "standing pose") {
			t.Errorf("`%s` gives other kinds too:\n%s", query, p.latest())
		}
	}
}
