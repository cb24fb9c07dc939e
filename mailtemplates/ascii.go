package mailtemplates

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// spellings are the characters that do not come to ASCII by losing an accent.
var spellings = func() map[rune]string {
	const table = `‘' ’' ‚' ‛' ′' ´' ʼ' “" ”" „" ‟" «" »" ‹' ›' ‐- ‑- ‒- –- −- —-- ―-- •* ·. ⁄/ ×x ÷/ ±+/- ` +
		`→-> ←<- ≥>= ≤<= ≠!= ¡! ¿? §S °deg ©(c) ®(R) €EUR £GBP ¥JPY ` +
		`ßss ẞSS æae ÆAE œoe ŒOE øo ØO đd ĐD ðd ÐD þth ÞTh łl ŁL ıi ħh ĦH`
	const cyrillic = `аa бb вv гg дd еe жzh зz иi кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ` +
		`ъ ыy ь эe юyu яya іi єye јj љlj њnj ђdj ћc џdz`
	m := map[rune]string{}
	for entry := range strings.FieldsSeq(table) {
		runes := []rune(entry)
		m[runes[0]] = string(runes[1:])
	}
	for entry := range strings.FieldsSeq(cyrillic) {
		runes := []rune(entry)
		m[runes[0]] = string(runes[1:])
		m[unicode.ToUpper(runes[0])] = capital(string(runes[1:]))
	}
	return m
}()

// ASCII spells a text in printable ASCII and newlines. What it cannot spell
// becomes a question mark.
func ASCII(text string) string {
	if isPrintable(text) {
		return text
	}
	var b strings.Builder
	for _, r := range visible(text) {
		if spelling, ok := spellings[r]; ok {
			b.WriteString(spelling)
			continue
		}
		for i, part := range norm.NFKD.String(string(r)) {
			switch spelling, ok := spellings[part]; {
			case part <= '~':
				b.WriteRune(part)
			case ok:
				b.WriteString(spelling)
			case i == 0 && !unicode.IsMark(part):
				b.WriteByte('?')
			}
		}
	}
	return b.String()
}

func isPrintable(text string) bool {
	var found byte // without a branch, since whole reports come this way
	for ; len(text) >= 4; text = text[4:] {
		found |= unprintable[text[0]] | unprintable[text[1]] | unprintable[text[2]] | unprintable[text[3]]
	}
	for i := range len(text) {
		found |= unprintable[text[i]]
	}
	return found == 0
}

var unprintable = func() (table [256]byte) {
	for c := range table {
		if (c < ' ' || c > '~') && c != '\n' {
			table[c] = 1
		}
	}
	return table
}()

// visible mends bad UTF-8, and drops the characters that would steer a terminal
// or turn a line back to front.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~' || r == '\n':
			return r
		case unicode.IsSpace(r) && r != '\r':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// capital starts a text with a capital letter.
func capital(text string) string {
	for _, first := range text {
		return string(unicode.ToUpper(first)) + strings.TrimPrefix(text, string(first))
	}
	return ""
}
