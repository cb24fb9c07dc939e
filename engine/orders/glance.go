package orders

import (
	"slices"
	"strings"
	"unicode"
)

// Notices reports whether a line, in a letter by itself, would be read as an order,
// sound or not. Every line of every report is put to it, so it dismisses most at a glance.
func (g *Grammar) Notices(line string) bool {
	if g.plainlyProse(line) {
		return false
	}
	noticed, known := g.noticed.Get(line)
	if !known {
		if !g.lacksVerb(line) {
			l := g.Read(line, nil)
			noticed = len(l.Orders)+len(l.Problems) > 0
		}
		if len(line) <= longestRemembered {
			g.noticed.Put(strings.Clone(line), noticed)
		}
	}
	return noticed
}

// These bound a grammar's memo. The lines that need more than a glance are
// mostly headings and legends, which every report of a scenario repeats.
const rememberedLines, longestRemembered = 256, 100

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
	var room [32]byte
	for n, rest := 0, line; n < opening; n++ {
		var field string
		if field, rest, _ = strings.Cut(strings.TrimLeft(rest, " "), " "); field == "" {
			break
		}
		text := field
		for text != "" && isStop(text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		if n == 0 && (text == "o" || !isUndecorated(text) || strings.Contains(field, ".")) || n > 0 && !staysWhole(text) {
			return false // it may be a bullet, or several words or none
		}
		lower := append(room[:0], text...)
		for i, c := range lower {
			if 'A' <= c && c <= 'Z' {
				lower[i] |= 0x20
			}
		}
		if t := (token{lower: string(lower)}); g.isVerb(t) || n == 0 && g.nearVerb(t) != "" {
			return false
		}
	}
	return !strings.Contains(line, "\n")
}

func isStop(c byte) bool { return c == '.' || c == ',' || c == ':' }

// staysWhole is isUndecorated for a field after the first, in which brackets mean nothing.
func staysWhole(text string) bool {
	text = strings.TrimSuffix(strings.TrimPrefix(text, "("), ")")
	side, label, _ := strings.Cut(text, ":")
	return isUndecorated(side) && (label == "" || isUndecorated(label))
}

// isUndecorated reports whether a field is one token, as it stands.
func isUndecorated(text string) bool {
	for i := range len(text) {
		c := text[i]
		if (c|0x20)-'a' > 'z'-'a' && c-'0' > 9 && (i == 0 || c != '/' && c != '-' && c != '\'') {
			return false
		}
	}
	return text != "" && text[len(text)-1] != '/'
}
