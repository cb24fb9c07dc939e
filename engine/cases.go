package engine

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/engine/orders"
)

// Annotated is a Ruleset that can explain the case numbers which it cites.
type Annotated interface {
	// Cases is no component: rewording it changes no game.
	Cases() (Casebook, error)
}

// Case is one numbered rule, or a section of them, in our own words.
type Case struct {
	Number, Title, Summary string
	// Depth is 1 for a section, 2 for a part of one, and so on.
	Depth int
	// Changes are the cases of a series' common rules that this one overrides.
	Changes []string
	Rulings []Ruling

	// topics names the shared rulings that apply to it.
	topics []string
}

// Ruling settles a point that a rulebook leaves open or gets wrong.
type Ruling struct {
	// On holds case numbers, or a topic that several games number differently.
	On []string
	// Heading groups it with others on its book's page of the docs.
	Heading      string
	Text, Reason string
}

// Casebook is the cases of one game, in the order of its rulebook.
type Casebook []Case

// index takes "7" for "7.0".
func (b Casebook) index(number string) int {
	return slices.IndexFunc(b, func(c Case) bool { return strings.EqualFold(c.Number, number) || c.Number == number+".0" })
}

// Find returns the case with a number.
func (b Casebook) Find(number string) (Case, bool) {
	if i := b.index(number); i >= 0 {
		return b[i], true
	}
	return Case{}, false
}

func (b Casebook) where(test func(Case) bool) Casebook {
	return slices.DeleteFunc(slices.Clone(b), func(c Case) bool { return !test(c) })
}

// Sections returns the cases that are part of no other.
func (b Casebook) Sections() Casebook { return b.where(func(c Case) bool { return c.Depth == 1 }) }

// Under returns all the cases that a section holds, at any depth.
func (b Casebook) Under(section Case) Casebook {
	rest := b[b.index(section.Number)+1:]
	if end := slices.IndexFunc(rest, func(c Case) bool { return c.Depth <= section.Depth }); end >= 0 {
		return rest[:end]
	}
	return rest
}

// Changing returns the cases that override one.
func (b Casebook) Changing(changed Case) Casebook {
	return b.where(func(c Case) bool { return slices.Contains(c.Changes, changed.Number) })
}

// Search returns the cases that have all the words of a text, in any of their
// forms. Those that have them in the title come first.
func (b Casebook) Search(text string) Casebook {
	wanted := stems(text)
	has := func(text string) bool {
		found := stems(text)
		return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(w string) bool { return !slices.Contains(found, w) })
	}
	var titled, others Casebook
	for _, c := range b {
		all := c.Title + " " + c.Summary
		for _, r := range c.Rulings {
			all += " " + r.Text
		}
		if has(c.Title) {
			titled = append(titled, c)
		} else if has(all) {
			others = append(others, c)
		}
	}
	return append(titled, others...)
}

// stems cuts the endings off a text's words, so that "moving" meets "moves".
func stems(text string) []string {
	const shortest = 3
	words := wordsIn(text)
	for i, word := range words {
		for _, ending := range []string{"s", "ment", "ing", "ed", "e"} {
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= shortest {
				word = stem
			}
		}
		words[i] = word
	}
	return words
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// NearestWord returns the word of a title that a mistyped one most resembles, or "".
func (b Casebook) NearestWord(word string) string {
	var known []string
	for _, c := range b {
		known = append(known, wordsIn(c.Title)...)
	}
	return orders.Nearest(word, known)
}

// Nearest returns the cases that may be meant by a number which the book lacks:
// those with the same digits, or else the two between which it would stand.
func (b Casebook) Nearest(number string) Casebook {
	digits := func(number string) string { return strings.Join(wordsIn(number), "") }
	if same := b.where(func(c Case) bool { return digits(c.Number) == digits(number) }); len(same) > 0 {
		return same
	}
	after := slices.IndexFunc(b, func(c Case) bool { return compareCases(c.Number, number) > 0 })
	if after < 0 {
		after = len(b)
	}
	return b[max(0, after-1):min(len(b), after+1)]
}

// compareCases orders numbers by section, and then as decimals: 7.65 is before 7.7.
func compareCases(a, b string) int {
	sectionA, restA, _ := strings.Cut(a, ".")
	sectionB, restB, _ := strings.Cut(b, ".")
	return cmp.Or(len(sectionA)-len(sectionB), cmp.Compare(sectionA, sectionB), cmp.Compare(strings.ToUpper(restA), strings.ToUpper(restB)))
}
