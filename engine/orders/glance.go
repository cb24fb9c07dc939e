package orders

import (
	"slices"
	"strings"
	"unicode"
)

// Notices reports whether a line, in a letter by itself, would be read as an order,
// sound or not. Every line of every report is put to it, so it dismisses most at a glance.
func (g *Grammar) Notices(line string) bool {
	if g.plainlyProse(line) || g.lacksVerb(line) {
		return false
	}
	l := g.Read(line, nil)
	return len(l.Orders)+len(l.Problems) > 0
}

// opening counts the words among which a verb matters: an order may follow two others, and no more.
const opening = 3

// lacksVerb is plainlyProse for a line with signs in it. It costs one splitting into
// words, where reading takes several.
func (g *Grammar) lacksVerb(line string) bool {
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return true
	}
	r := reader{Grammar: g, full: g}
	text := r.undecorated(line)
	if strings.Contains(line, "\n") || strings.HasPrefix(text, "|") || text != withoutComment(line) {
		return false
	}
	tokens := tokenize(text)
	return len(tokens) == 0 || !slices.ContainsFunc(tokens[:min(len(tokens), opening)], g.isVerb) && g.nearVerb(tokens[0]) == ""
}

// plainlyProse goes by the first words.
func (g *Grammar) plainlyProse(line string) bool {
	n := 0
	for field := range strings.FieldsSeq(line) {
		text := strings.TrimRight(field, ".,:")
		mayBeBullet := n == 0 && (text == "o" || strings.Contains(field, "."))
		if !isUndecorated(text) || mayBeBullet {
			return false
		}
		if t := word(text); g.isVerb(t) || n == 0 && g.nearVerb(t) != "" {
			return false
		}
		if n++; n == opening {
			break
		}
	}
	// A slash draws words together.
	return !strings.Contains(line, "\n") && !strings.Contains(line, " /")
}

// isUndecorated reports whether a field is one token, as it stands.
func isUndecorated(text string) bool {
	for i, c := range []byte(text) {
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && (c < '0' || c > '9') && (i == 0 || c != '/' && c != '-' && c != '\'') {
			return false
		}
	}
	return text != "" && !strings.HasSuffix(text, "/")
}
