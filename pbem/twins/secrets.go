package twins

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// secret is a kind of thing that one twin may have and the other not.
type secret struct {
	name string
	// devise returns an experiment for the seat of a view, or nil if this is no time
	// for one. next is the letter that carries the game on.
	devise func(v engine.View, rules engine.Rules, next letter) func(*pair)
	// expected reports whether a game that has been played must have had a chance of it.
	expected func(*engine.Game) bool
}

var secrets = []secret{
	{"standing orders that never fire", idleStanding, func(g *engine.Game) bool { return idleOrders(g.Rules().Grammar()) != nil }},
	{"standing orders and answers yet to fire", loadedStanding, func(*engine.Game) bool { return true }},
	{"the rest of a letter that waits", waitingTurn, func(*engine.Game) bool { return false }},
	{"a replaced plot", replacedPlot, hasPlotted},
	{"an unopened plot", unopenedPlot, hasPlotted},
	{"private press", privatePress, func(g *engine.Game) bool { return len(g.Rules().Scenario().Seats) > 2 }},
}

func hasPlotted(g *engine.Game) bool { return g.Phases > 0 }

// accepted reports whether a seat could send a letter now.
func accepted(v engine.View, rules engine.Rules, text string) bool {
	l := rules.Grammar().Read(text, rules.IsUnit)
	return len(l.ForRules()) > 0 && l.Problems == nil && v.Check(l.ForRules()).Problems == nil
}

// acceptedLines joins those of some lines that a seat could send now.
func acceptedLines(v engine.View, rules engine.Rules, lines []string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return !accepted(v, rules, line) }), "\n")
}

// policyForm finds the kind of a standing order, and its first fact if it has any.
var policyForm = regexp.MustCompile(`^(standing \S+) \[for UNIT\.\.\.\] (?:\[when ([^| ]+))?`)

func policies(grammar *orders.Grammar, word func(head, fact string) string) []string {
	var lines []string
	for _, verb := range grammar.Verbs() {
		if m := policyForm.FindStringSubmatch(verb.Forms[0]); m != nil && word(m[1], m[2]) != "" {
			lines = append(lines, word(m[1], m[2]))
		}
	}
	return lines
}

func idleOrders(grammar *orders.Grammar) []string {
	return policies(grammar, func(head, fact string) string {
		if fact == "" {
			return ""
		}
		return fmt.Sprintf("%s when %s > 999 ask", head, fact)
	})
}

func askOrders(grammar *orders.Grammar) []string {
	return policies(grammar, func(head, _ string) string { return head + " ask" })
}

// idleStanding gives orders whose condition no question meets, and plays on. A
// refused letter, queries and a check go with them, which must leave no trace either.
func idleStanding(v engine.View, rules engine.Rules, _ letter) func(*pair) {
	text := acceptedLines(v, rules, idleOrders(rules.Grammar()))
	if text == "" {
		return nil
	}
	return func(p *pair) {
		for _, noise := range []string{"check\n" + text, strings.Join(append(queries(v, rules.Grammar()), text, "help nothing-of-the-kind"), "\n")} {
			if p.fault == nil {
				_, p.fault = p.worlds[1].write(p.keeper, noise)
			}
		}
		if p.play(p.keeper, "", text); p.differ() {
			p.compare("unasked")
			p.playOn()
		}
	}
}

// loadedStanding gives orders that would change the next turn, and lets the seat
// whose turn it is try to find them out first.
func loadedStanding(v engine.View, rules engine.Rules, _ letter) func(*pair) {
	if _, _, asked := v.Asked(); asked {
		return nil
	}
	standing := examples(rules.Grammar(), func(v orders.Verb) bool { return v.Role == orders.Standing && v.Forms[0] != "standing clear [NAME]" })
	text := acceptedLines(v, rules, slices.Concat(askOrders(rules.Grammar()), standing, []string{"default"}))
	return func(p *pair) {
		if p.play(p.keeper, "", text); p.differ() {
			p.probe()
		}
	}
}

// waitingTurn has the watchers ask about everything, so that the keeper's turn may
// stop part way. One twin's letter then lacks its last order.
func waitingTurn(v engine.View, rules engine.Rules, next letter) func(*pair) {
	lines := strings.Split(next.text, "\n")
	last := -1
	for _, o := range rules.Grammar().Read(next.text, rules.IsUnit).Orders {
		if o.Role == orders.Turn {
			last = o.Line - 1
		}
	}
	if next.seat != v.Seat() || last < 1 {
		return nil
	}
	short := strings.Join(slices.Concat(lines[:last], lines[last+1:]), "\n")
	if !accepted(v, rules, short) {
		return nil
	}
	return func(p *pair) {
		for _, seat := range p.watchers {
			if views, ok := p.views(seat); ok {
				asks := acceptedLines(views[0], rules, askOrders(rules.Grammar()))
				p.play(seat, asks, asks)
			}
		}
		p.play(p.keeper, next.text, short)
		views, ok := p.views(p.keeper)
		waits := func(v engine.View) bool {
			return slices.ContainsFunc(v.Waiting(), func(o orders.Order) bool { return o.Role == orders.Turn })
		}
		if ok && waits(views[0]) && waits(views[1]) && p.differ() {
			p.probe()
		}
	}
}

// otherPlot returns a plot that a seat could send now in place of one, or "".
func otherPlot(v engine.View, rules engine.Rules, verb, old string) string {
	candidates := slices.Concat(v.Sheet().Examples, examples(rules.Grammar(), func(v orders.Verb) bool { return v.Name() == verb }), []string{verb + " nothing"})
	if old != verb+" nothing" {
		slices.Reverse(candidates) // nothing is the plot that no event can spoil
	}
	for _, text := range candidates {
		if o, err := rules.Grammar().Parse(text); err == nil && o.Verb == verb && o.Plain() != old && accepted(v, rules, o.Plain()) {
			return o.Plain()
		}
	}
	return ""
}

// replacedPlot changes a draft or a plot that can still be changed, and then changes
// it back. A seat with neither sends a draft, for its bot to replace.
func replacedPlot(v engine.View, rules engine.Rules, _ letter) func(*pair) {
	i := slices.IndexFunc(rules.Grammar().Verbs(), func(v orders.Verb) bool { return v.Role == orders.Plot })
	if _, q, _ := v.Asked(); i < 0 || q.Kind == "plot" {
		return nil
	}
	old, held := v.Draft(rules.Grammar().Verbs()[i].Name())
	if _, open := v.Phase(); open {
		old, held = v.Sealed()[len(v.Sealed())-1], true
	}
	decoy, back := otherPlot(v, rules, old.Verb, old.Text()), ""
	if !held && decoy == "" {
		decoy = acceptedLines(v, rules, []string{old.Text()})
	}
	if held {
		if back = strings.ReplaceAll(old.Text(), "; ", "\n"); old.Final {
			back += "\nfinal"
		}
	}
	if decoy == "" || held && !accepted(v, rules, back) {
		return nil
	}
	return func(p *pair) {
		if p.play(p.keeper, "", decoy); p.differ() {
			p.probe()
			if v.SealsUnasked(old.Verb) { // such a draft is amended, and not replaced
				p.play(p.keeper, "", old.Verb+" nothing")
			}
			p.play(p.keeper, "", back)
			p.playOn()
		}
	}
}

// unopenedPlot puts another plot in the keeper's letter, and plays until it is opened. One that
// is sealed unasked is in force from then, and may rightly show, so play stops there.
func unopenedPlot(v engine.View, rules engine.Rules, next letter) func(*pair) {
	lines := strings.Split(next.text, "\n")
	var old []string
	var verb string
	for _, o := range rules.Grammar().Read(next.text, rules.IsUnit).Orders {
		if o.Role == orders.Plot && o.Verb != "final" && (verb == "" || verb == o.Verb) {
			verb, old, lines[o.Line-1] = o.Verb, append(old, o.Plain()), ""
			if o.Final {
				lines[o.Line-1] = "final"
			}
		}
	}
	if next.seat != v.Seat() || verb == "" {
		return nil
	}
	other := otherPlot(v, rules, verb, strings.Join(old, "; "))
	if other == "" {
		return nil
	}
	return func(p *pair) {
		p.play(p.keeper, next.text, other+"\n"+strings.Join(lines, "\n"))
		for (!v.SealsUnasked(verb) || p.drafted(verb)) && p.differ() && p.inStep() {
			p.probe()
			if game, err := p.worlds[0].game(); err != nil || !p.couldAdvance(game) || !p.advance() {
				return
			}
		}
	}
}

// drafted reports whether the keeper's plot with a verb is still a draft.
func (p *pair) drafted(verb string) bool {
	views, ok := p.views(p.keeper)
	_, held := views[0].Draft(verb)
	return ok && held
}

// inStep reports whether the keeper is asked in both twins or in neither. Events may
// spoil one's final draft alone, and the game must then wait in that one.
func (p *pair) inStep() bool {
	views, ok := p.views(p.keeper)
	if !ok {
		return false
	}
	_, one, _ := views[0].Asked()
	_, other, _ := views[1].Asked()
	return (one.Kind == "plot") == (other.Kind == "plot")
}

// couldAdvance reports whether the first twin's next letter suits the second too. The
// keeper's may not, if the other plot has used up what that letter plots with.
func (p *pair) couldAdvance(first *engine.Game) bool {
	if first.Over() != nil {
		return false
	}
	next := nextLetter(first)
	views, ok := p.views(p.keeper)
	return ok && (next.seat != p.keeper || accepted(views[1], p.worlds[1].rules, next.text))
}

// privatePress has two seats write to each other, and the rest look for a trace.
func privatePress(v engine.View, rules engine.Rules, _ letter) func(*pair) {
	seats := rules.Scenario().Seats
	if len(seats) < 3 {
		return nil
	}
	friend := seats[(slices.Index(seats, v.Seat())+1)%len(seats)]
	return func(p *pair) {
		p.watchers = slices.DeleteFunc(p.watchers, func(s engine.Seat) bool { return s == friend })
		p.play(p.keeper, "", fmt.Sprintf(`press %s "Let us strike together."`, friend))
		p.play(friend, "", fmt.Sprintf(`press %s "Agreed."`, p.keeper))
		if p.fault != nil {
			return
		}
		var reports []*store.Report
		reports, p.fault = p.worlds[1].discard(p.watchers)
		p.differed = slices.ContainsFunc(reports, func(r *store.Report) bool { return r.Seat == friend && r.Press != nil })
		p.probe()
		p.playOn()
	}
}
