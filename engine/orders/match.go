package orders

import (
	"fmt"
	"slices"
	"strings"
)

// matcher fits tokens to forms by backtracking. It remembers the furthest token
// at which any attempt failed, which is where the player most likely erred.
type matcher struct {
	tokens []token
	form   *form
	words  []Word
	used   uint // the floating groups matched so far

	explain  bool // whether to collect what follows, which is only for errors
	furthest int
	expected []string
	closest  []*form
}

// match returns the first form that takes all the tokens, and their words.
func match(forms []*form, tokens []token) ([]Word, *form, error) {
	m := matcher{tokens: tokens, words: make([]Word, 0, len(tokens))}
	for _, m.explain = range []bool{false, true} {
		for _, m.form = range forms {
			if m.outer(m.form.sequence, 0) {
				return m.words, m.form, nil
			}
		}
	}
	return nil, nil, m.failure()
}

// outer matches the rest of the form's sequence, trying the floating groups
// between its elements.
func (m *matcher) outer(rest []element, at int) bool {
	if len(rest) < len(m.form.sequence) || len(rest) == 0 {
		for i, group := range m.form.floating {
			if bit := uint(1) << i; m.used&bit == 0 {
				m.used |= bit
				if m.inner(group, at, func(next int) bool { return m.outer(rest, next) }) {
					return true
				}
				m.used &^= bit
			}
		}
	}
	if len(rest) == 0 {
		return at == len(m.tokens) || m.fail(at, element{})
	}
	return m.inner(rest[:1], at, func(next int) bool { return m.outer(rest[1:], next) })
}

// inner matches elements in order, and then whatever must follow them.
func (m *matcher) inner(elements []element, at int, then func(int) bool) bool {
	if len(elements) == 0 {
		return then(at)
	}
	e := elements[0]
	rest := func(next int) bool { return m.inner(elements[1:], next, then) }
	if e.optional != nil {
		return m.inner(e.optional, at, rest) || rest(at)
	}
	for e.slot != Keyword && at < len(m.tokens)-1 && m.tokens[at].isFiller() {
		at++
	}
	if at == len(m.tokens) {
		return m.fail(at, e)
	}
	value, ok := m.form.value(e, m.tokens[at])
	if !ok {
		return m.fail(at, e)
	}
	m.words = append(m.words, Word{Clause: e.clause, Slot: e.slot, Value: value})
	if rest(at+1) || e.repeats && m.inner(elements, at+1, then) {
		return true
	}
	m.words = m.words[:len(m.words)-1]
	return false
}

// fail notes that e, or the end of the line if e is empty, was wanted at a token.
func (m *matcher) fail(at int, e element) bool {
	if !m.explain || at < m.furthest {
		return false
	}
	if at > m.furthest {
		m.furthest, m.expected, m.closest = at, nil, nil
	}
	wanted := e.describe()
	if wanted == nil {
		wanted = []string{"the end of the line"}
	}
	for _, w := range wanted {
		if !slices.Contains(m.expected, w) {
			m.expected = append(m.expected, w)
		}
	}
	if !slices.Contains(m.closest, m.form) {
		m.closest = append(m.closest, m.form)
	}
	return false
}

func (m *matcher) failure() error {
	takesHex := slices.ContainsFunc(m.closest, func(f *form) bool { return strings.Contains(f.text, string(Hex)) })
	for _, t := range m.tokens {
		if digits := strings.Trim(t.text, "0123456789") == ""; digits && takesHex && !t.quoted && (len(t.text) == 3 || len(t.text) == 5) {
			return fmt.Errorf("%s is not a hex. Write four digits, column and then row, as in 0613", t.text)
		}
	}
	found := "the line ends"
	if m.furthest < len(m.tokens) {
		found = fmt.Sprintf("it says %q", m.tokens[m.furthest].text)
	}
	const mostForms = 4
	var forms []string
	for _, f := range m.closest {
		forms = append(forms, "`"+f.text+"`")
	}
	cure := "Write " + List(forms, "or")
	if len(forms) > mostForms {
		cure = "`help` lists the forms"
	}
	return fmt.Errorf("%s where it needs %s. %s", found, List(m.expected, "or"), cure)
}
