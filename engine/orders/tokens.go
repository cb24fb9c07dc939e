package orders

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/engine/hex"
)

type token struct {
	text   string // as written
	lower  string
	quoted bool
}

func word(text string) token { return token{text: text, lower: strings.ToLower(text)} }

func (t token) is(keyword string) bool { return !t.quoted && t.lower == keyword }

func (t token) isHex() bool {
	_, ok := hex.Parse(t.text)
	return ok && !t.quoted
}

func (t token) isMarker() bool { return !t.quoted && markerShape.MatchString(t.lower) }

func (t token) isComparison() bool { return t.text != "" && strings.Trim(t.text, "<=>") == "" }

// isNumber reports whether a word is a count or a value, and shorter than any hex.
func (t token) isNumber() bool {
	digits := strings.TrimLeft(t.text, "+-")
	return !t.quoted && (digits != "" && len(digits) <= 2 && strings.Trim(digits, "0123456789") == "" || slices.Contains(smallNumbers, t.lower))
}

// withoutComment cuts a line at the first # outside quotes, and evens out its
// spaces.
func withoutComment(line string) string {
	quoted := false
	for i, c := range line {
		if c == '"' {
			quoted = !quoted
		} else if c == '#' && !quoted {
			line = line[:i]
			break
		}
	}
	if IsEven(line) {
		return line
	}
	return strings.Join(strings.Fields(line), " ")
}

// IsEven reports whether a line is ASCII words with one space between each and the next.
func IsEven(line string) bool {
	last := byte(' ')
	for _, c := range []byte(line) {
		if c < ' ' || c > '~' || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' '
}

// tokenize splits a line that has no comment. Everything from the first quote
// to the last is one token, so that a message may itself hold quotes.
func tokenize(line string) []token {
	first, last := strings.IndexByte(line, '"'), strings.LastIndexByte(line, '"')
	if first == last {
		return plainTokens(line)
	}
	tokens := append(plainTokens(line[:first]), token{text: strings.TrimSpace(line[first+1 : last]), quoted: true})
	return append(tokens, plainTokens(line[last+1:])...)
}

var (
	spacedSlash = regexp.MustCompile(` ?/ ?`)
	spacedSign  = regexp.MustCompile(`([<>=] ?[+-]) (\d)`)
	arrow       = regexp.MustCompile(`-+>|==+>`)
	comparison  = regexp.MustCompile(`[<>]=?|=[<>=]?`)
)

func plainTokens(text string) []token {
	if strings.Contains(text, " /") || strings.Contains(text, "/ ") {
		text = spacedSlash.ReplaceAllString(text, "/")
	}
	if strings.Contains(text, ">") {
		text = arrow.ReplaceAllString(text, " ")
	}
	if strings.ContainsAny(text, "<>=") && strings.ContainsAny(text, "+-") {
		text = spacedSign.ReplaceAllString(text, "$1$2")
	}
	tokens := make([]token, 0, strings.Count(text, " ")+1)
	for field := range strings.FieldsFuncSeq(text, partsWords) {
		if isUndecorated(field) && !isHexChain(field) || field == "==" { // which begins a report's headings
			tokens = append(tokens, word(field))
			continue
		}
		field = strings.TrimRight(field, ".:!")
		switch {
		case field == "" || field == "-" || strings.HasPrefix(field, "<mailto:"):
		case strings.Contains(field, "@"):
			address, _, _ := strings.Cut(field, "<mailto:")
			tokens = append(tokens, word(strings.Trim(address, "<>")))
		case strings.ContainsAny(field, "<>="):
			for _, part := range strings.Fields(comparison.ReplaceAllString(field, " $0 ")) {
				tokens = append(tokens, word(part))
			}
		case isHexChain(field):
			for part := range strings.FieldsFuncSeq(field, isHyphen) {
				tokens = append(tokens, word(part))
			}
		default:
			tokens = append(tokens, word(field))
		}
	}
	return withoutPointers(tokens)
}

func partsWords(c rune) bool {
	return c == ',' || c == ';' || (c <= ' ' || c > '~') && unicode.IsSpace(c)
}

// withoutPointers drops a sign that leads from one hex of a path to the next.
// The "à" is what becomes of Word's arrow in plain text.
func withoutPointers(tokens []token) []token {
	kept := tokens[:0]
	for i, t := range tokens {
		pointer := t.is("--") || t.is(">") || t.is("=>") || t.is("à")
		if !pointer || len(kept) == 0 || i+1 == len(tokens) || !kept[len(kept)-1].isHex() || !tokens[i+1].isHex() {
			kept = append(kept, t)
		}
	}
	return kept
}

func isHyphen(c rune) bool { return c == '-' }

// isHexChain recognises a path written as 0613-0713-0814.
func isHexChain(field string) bool {
	if len(field) < len("0613-0713") {
		return false
	}
	for part := range strings.FieldsFuncSeq(field, isHyphen) {
		if _, ok := hex.Parse(part); !ok {
			return false
		}
	}
	return field[0] != '-'
}

// isFiller reports the words that players add for the sake of English, and that
// mean nothing unless a form asks for them.
func (t token) isFiller() bool { return t.is("and") || t.is("to") || t.is("via") }

// looksLikeUnit guesses, with no game at hand, from a shape such as 1/Moshe,
// SP2 or 25+.
func (t token) looksLikeUnit() bool {
	return !t.quoted && len(t.text) <= 16 && t.hasDigitAndMore() && unitShape.MatchString(t.lower)
}

// hasDigitAndMore is a quick test that words and hexes both fail.
func (t token) hasDigitAndMore() bool {
	digits := 0
	for _, c := range []byte(t.text) {
		if '0' <= c && c <= '9' {
			digits++
		}
	}
	return 0 < digits && digits < len(t.text)
}

var unitShape = regexp.MustCompile(`^([a-z]:)?(\d+[a-z]*/[a-z0-9]+|[a-z]+/\d+|[a-z]+\d+|\d+[a-z]+|\d+\+)$`)
