package orders

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/memo"
)

// Grammar parses the core orders and those of some vocabularies. It is safe for
// concurrent use.
type Grammar struct {
	verbs      []Verb
	names      []string     // of the verbs, in order of declaration
	near       [][]spelling // the names again: see spellingsOf
	forms      map[string][]*form
	roles      map[string]Role // has every name
	kinds      []string        // of the policies
	conditions []*form
	// keywords are the fixed words of all forms, and terse those outside Wordy vocabularies.
	keywords, terse map[string]bool
	// common has the Everyday verbs, and wordy says that some vocabulary is Wordy.
	common map[string]bool
	wordy  bool
	// plain is this grammar without its errands, which are listed by verb.
	plain       *Grammar
	errands     []Verb
	errandNames []string
	// noticed has some of the answers of Notices.
	noticed *memo.Table[string, bool]
}

// NewGrammar compiles vocabularies. A verb that several declare takes all their
// forms, so one grammar can read the letters of any game.
func NewGrammar(vocabularies ...Vocabulary) *Grammar {
	g := compileGrammar(vocabularies)
	g.plain = g
	var plain []Vocabulary
	for _, v := range vocabularies {
		rest, errands := v.withoutErrands()
		plain, g.errands = append(plain, rest), append(g.errands, errands...)
	}
	for _, errand := range g.errands {
		g.errandNames = append(g.errandNames, errand.Name())
	}
	if g.errands != nil {
		g.plain = compileGrammar(plain)
		g.plain.plain = g.plain
	}
	return g
}

// WithoutErrands returns the grammar to which every errand is prose. It reads a letter
// as it was read before they were declared.
func (g *Grammar) WithoutErrands() *Grammar { return g.plain }

func compileGrammar(vocabularies []Vocabulary) *Grammar {
	g := &Grammar{
		forms: map[string][]*form{}, roles: map[string]Role{},
		keywords: map[string]bool{"then": true, "else": true}, terse: map[string]bool{"then": true, "else": true},
		common: map[string]bool{}, noticed: memo.New[string, bool](rememberedLines),
	}
	for _, vocabulary := range append(slices.Clone(vocabularies), coreVocabulary) {
		g.wordy = g.wordy || vocabulary.Wordy
		for _, verb := range vocabulary.Verbs {
			if verb.Role == Plot {
				verb = verb.withNothing()
			}
			g.declare(verb, vocabulary)
		}
		for _, policy := range vocabulary.Policies {
			g.declare(policy.verb(), vocabulary)
			if !slices.Contains(g.kinds, policy.Kind) {
				g.kinds = append(g.kinds, policy.Kind)
			}
		}
		for _, condition := range vocabulary.Conditions {
			f := compile(condition, 0)
			f.wordy, f.family = vocabulary.Wordy, vocabulary.Family
			g.conditions = append(g.conditions, f)
		}
	}
	if slices.ContainsFunc(g.verbs, func(v Verb) bool { return v.Role == Plot }) {
		g.declare(final, coreVocabulary)
	}
	if g.conditions != nil {
		g.names, g.roles["if"] = append(g.names, "if"), Turn
	}
	g.near = spellingsOf(g.names)
	return g
}

func (g *Grammar) declare(v Verb, in Vocabulary) {
	name := v.Name()
	if !g.declares(name) {
		g.names, g.roles[name], g.common[name] = append(g.names, name), v.Role, v.Everyday
	}
	v.Family = in.Family
	g.verbs = append(g.verbs, v)
	for _, text := range v.Forms {
		if slices.ContainsFunc(g.forms[name], func(f *form) bool { return f.text == text && f.wordy == in.Wordy }) {
			continue
		}
		f := compile(text, 1)
		f.role, f.wordy = v.Role, in.Wordy
		g.forms[name] = append(g.forms[name], f)
		for _, keyword := range f.keywords {
			g.keywords[keyword], g.terse[keyword] = true, g.terse[keyword] || !in.Wordy
		}
	}
}

// Verbs returns the declarations, for help and reference. Each policy appears
// as a verb `standing`.
func (g *Grammar) Verbs() []Verb { return g.verbs }

// Conditions returns the forms that may follow `if`.
func (g *Grammar) Conditions() []string {
	var forms []string
	for _, f := range g.conditions {
		forms = append(forms, f.text)
	}
	return forms
}

// ConditionsOf returns those of the conditions that one family of games declares.
func (g *Grammar) ConditionsOf(family string) []string {
	var forms []string
	for _, f := range g.conditions {
		if f.family == family {
			forms = append(forms, f.text)
		}
	}
	return forms
}

// mostWords bounds the matcher's work. No real order comes near it.
const mostWords = 200

// Parse reads one line that must be an order.
func (g *Grammar) Parse(line string) (Order, error) {
	text := withoutComment(line)
	o, err := g.parse(tokenize(text))
	o.Text = text
	return o, err
}

func (g *Grammar) parse(tokens []token) (Order, error) {
	if len(tokens) == 0 {
		return Order{}, errors.New("an order is missing")
	}
	if len(tokens) > mostWords {
		return Order{}, fmt.Errorf("an order may have %d words at most: divide it", mostWords)
	}
	if !g.isVerb(tokens[0]) {
		return Order{}, &noVerbError{g, tokens[0]}
	}
	o := Order{Verb: tokens[0].lower, Role: g.roles[tokens[0].lower]}
	rest := tokens[1:]
	if last := len(rest) - 1; last >= 0 && rest[last].is("regardless") && o.Role <= Answer {
		o.Regardless, rest = true, rest[:last]
	}
	if last := len(rest) - 1; last >= 0 && rest[last].is("final") && g.isPlot(o.Verb) {
		o.Final, rest = true, rest[:last]
	}
	if o.Verb == "if" {
		return g.conditional(o, rest)
	}
	words, f, err := match(g.forms[o.Verb], rest)
	if err != nil {
		return Order{}, err
	}
	if o.Words = words; f.role >= Service || o.Role >= Service { // `standing list` is not a standing order
		o.Role = f.role
	}
	if kind := o.Value(Name); o.Role == Standing && o.Keyword() == "clear" && kind != "" && !slices.Contains(g.kinds, kind) {
		return Order{}, fmt.Errorf("there are no standing orders for %q: the kinds are %s", kind, List(g.kinds, "and"))
	}
	return o, nil
}

// noVerbError is worded only if it is shown. Every line of prose has one.
type noVerbError struct {
	grammar *Grammar
	first   token
}

func (e *noVerbError) Error() string {
	if meant := e.grammar.nearVerb(e.first); meant != "" {
		return fmt.Sprintf("%q is not an order. Perhaps you meant `%s`", e.first.text, meant)
	}
	return fmt.Sprintf("%q is not an order: start the line with a verb. `help` lists them", e.first.text)
}

// isPlot reports whether any game plots with a verb. Another may have it for a turn order.
func (g *Grammar) isPlot(verb string) bool {
	return slices.ContainsFunc(g.forms[verb], func(f *form) bool { return f.role == Plot })
}

func (g *Grammar) isVerb(t token) bool { return !t.quoted && g.declares(t.lower) }

func (g *Grammar) declares(name string) bool {
	_, found := g.roles[name]
	return found
}

// hasKeyword reports whether a word is fixed in any form of a verb.
func (g *Grammar) hasKeyword(verb, t token) bool {
	forms := g.forms[verb.lower]
	if verb.is("if") {
		forms = g.conditions
	}
	return slices.ContainsFunc(forms, func(f *form) bool { return slices.Contains(f.keywords, t.lower) })
}

// takesText reports whether a word is a verb that may have a message after it.
func (g *Grammar) takesText(t token) bool {
	return slices.ContainsFunc(g.forms[t.lower], func(f *form) bool { return strings.Contains(f.text, string(Text)) })
}

// conditional reads `CONDITION then ORDER [else ORDER]`.
func (g *Grammar) conditional(o Order, tokens []token) (Order, error) {
	condition, branches, ok := cutAt(tokens, "then")
	if !ok {
		return Order{}, errors.New("`then` is missing. Write `if CONDITION then ORDER [else ORDER]`")
	}
	words, _, err := match(g.conditions, condition)
	if err != nil {
		return Order{}, fmt.Errorf("in the condition, %w", err)
	}
	var text []string
	for _, t := range condition {
		text = append(text, t.text)
	}
	o.If = &Order{Words: words, Text: strings.Join(text, " ")}
	then, otherwise, hasElse := cutAt(branches, "else")
	if o.Then, err = g.branch(then); err != nil {
		return Order{}, fmt.Errorf("after `then`, %w", err)
	}
	o.Role = o.Then.Role
	if !hasElse {
		return o, nil
	}
	if o.Else, err = g.branch(otherwise); err != nil {
		return Order{}, fmt.Errorf("after `else`, %w", err)
	}
	if o.Else.Role != o.Role {
		return Order{}, fmt.Errorf("`%s` and `%s` are carried out at different moments: give each its own `if` line", o.Then.Verb, o.Else.Verb)
	}
	return o, nil
}

func (g *Grammar) branch(tokens []token) (*Order, error) {
	if len(tokens) > 0 && g.isVerb(tokens[0]) && (tokens[0].is("if") || g.roles[tokens[0].lower] > Answer) {
		return nil, fmt.Errorf("`%s` cannot depend on a condition: put it on a line of its own", tokens[0].lower)
	}
	o, err := g.parse(tokens)
	return &o, err
}

func cutAt(tokens []token, keyword string) (before, after []token, found bool) {
	i := slices.IndexFunc(tokens, func(t token) bool { return t.is(keyword) })
	if i < 0 {
		return tokens, nil, false
	}
	return tokens[:i], tokens[i+1:], true
}
