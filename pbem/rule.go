package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

func ruleRequests() []request {
	return []request{{
		forms: []string{"rule [CASE...]", `rule "TEXT"`},
		help: "Explains the case numbers that reports give in brackets, with my rulings on them. A section also lists its cases, " +
			"a word finds the cases that have it, and `rule` by itself lists the sections. For a game that you are not playing, put its name first.",
		examples: []string{"rule 7.65", "rule 7.6 8.15", "rule retreat", "rule dmz 15.11"},
		vet:      vetRule, answer: answerRule,
	}}
}

// ruleQuery is one `rule` line, understood.
type ruleQuery struct {
	// ruleset names the book. It is empty if the line leaves that in doubt.
	ruleset string
	book    engine.Casebook
	// numbers are those that lead the line, and words are all that follows.
	numbers, words []string
}

func readRuleQuery(c call) (q ruleQuery, err error) {
	// A report cites a case as [7.65], and a player may well copy that.
	text := strings.Join(append(c.Values("", orders.Case), strings.ToLower(c.Value(orders.Text))), " ")
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,[]()?`§", r) })
	words = slices.DeleteFunc(words, func(w string) bool { return w == "case" || w == "section" || strings.Trim(w, ".") == "" })
	if q.ruleset, words, err = c.chooseRuleset(words); err != nil {
		return q, err
	}
	for len(words) > 0 && engine.IsCaseNumber(words[0]) {
		q.numbers, words = append(q.numbers, strings.TrimRight(words[0], ".")), words[1:]
	}
	q.words = words
	if annotated, ok := c.rulesetNamed(q.ruleset).(engine.Annotated); ok {
		if q.book, err = annotated.Cases(); err != nil {
			return q, &fault{cause: err}
		}
	}
	return q, nil
}

// rulesetNamed takes a ruleset's name or a scenario's id. It returns nil for any other word.
func (s *Service) rulesetNamed(name string) engine.Ruleset {
	name, _, _ = strings.Cut(name, "/")
	if i := slices.IndexFunc(s.opts.Catalog, func(r engine.Ruleset) bool { return r.Name() == name }); i >= 0 {
		return s.opts.Catalog[i]
	}
	return nil
}

// chooseRuleset returns the name of the ruleset that a line asks about, or "", and
// the words that did not go to choose it.
func (c call) chooseRuleset(words []string) (name string, rest []string, err error) {
	games := c.from.player.Games
	switch {
	case len(words) > 0 && c.rulesetNamed(words[0]) != nil:
		return c.rulesetNamed(words[0]).Name(), words[1:], nil
	case len(words) > 1 && c.from.plays(words[0]):
		games, words = words[:1], words[1:]
	case c.table != nil:
		name, _, _ = strings.Cut(c.table.Scenario, "/")
		return name, words, nil
	}
	for _, own := range games {
		game, err := c.tx.Game(own)
		if game == nil {
			return "", words, err
		}
		played, _, _ := strings.Cut(game.Scenario, "/")
		if name != "" && name != played {
			return "", words, nil
		}
		name = played
	}
	return name, words, nil
}

// vetRule objects to a wrong number, but not to a word that finds nothing: a sentence
// that starts with "Rule" must not cost its author a turn.
func vetRule(c call) error {
	q, err := readRuleQuery(c)
	switch {
	case err != nil:
		return err
	case q.ruleset == "":
		return c.object("%s", c.askForRuleset(q))
	case q.book == nil:
		return c.object("I have no summaries of the rules of %s. `help` explains its orders", q.ruleset)
	}
	for i, number := range q.numbers {
		if _, ok := q.book.Find(number); ok {
			continue
		}
		near := q.book.Nearest(number)
		// A decimal comma has cut the number in two.
		if whole, ok := q.book.Find(q.numbers[max(0, i-1)] + "." + number); ok && i > 0 {
			near = engine.Casebook{whole}
		}
		var choices []string
		for _, other := range near {
			choices = append(choices, fmt.Sprintf("%s (%s)", other.Number, other.Title))
		}
		return c.object("I have no case %s for %s. Perhaps you meant %s. `%s` lists the sections",
			number, q.ruleset, orders.List(choices, "or"), c.ruleOrder(q))
	}
	return nil
}

func (c call) askForRuleset(q ruleQuery) string {
	var names []string
	for _, r := range c.opts.Catalog {
		if _, ok := r.(engine.Annotated); ok {
			names = append(names, r.Name())
		}
	}
	if names == nil {
		return "I have no summaries of any game's rules. `help` explains the orders"
	}
	example := slices.Concat([]string{"rule", names[0]}, q.numbers[:min(1, len(q.numbers))])
	if len(q.words) > 0 && orders.Nearest(q.words[0], names) != "" {
		example[1] = orders.Nearest(q.words[0], names)
	}
	return fmt.Sprintf("I cannot tell whose rules you mean. Put the game first, as in `%s`, or reply to one of its reports. I have those of %s",
		strings.Join(example, " "), orders.List(names, "and"))
}

// ruleOrder returns how the reader starts a further question about the same book.
func (c call) ruleOrder(q ruleQuery) string {
	if own, _, err := c.chooseRuleset(nil); own == q.ruleset && err == nil {
		return "rule"
	}
	return "rule " + q.ruleset
}

func answerRule(c call) error {
	q, err := readRuleQuery(c)
	if err != nil {
		return err
	}
	if c.seat == nil && c.reply.Headline == "" && c.outcome == Accepted {
		c.reply.Headline = "The rules of " + q.ruleset
	}
	if c.seat != nil && c.reply.Topic == "" {
		c.reply.Topic = "Rules"
	}
	page := rulePage{Report: c.reply, book: q.book, ruleset: q.ruleset, order: c.ruleOrder(q)}
	switch {
	case q.numbers != nil:
		for _, number := range q.numbers {
			found, _ := q.book.Find(number)
			page.explain(found)
		}
		if len(q.words) > 0 {
			page.add(fmt.Sprintf("Of line %d I read only the case numbers at its start.", c.Line))
		}
	case len(q.words) > 0:
		page.search(q.words)
	default:
		page.contents()
	}
	return nil
}
