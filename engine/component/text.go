package component

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Limits on a file, which may be a stranger's. All are far above real use.
const (
	maxSize = 1 << 20 // bytes in a file

	maxLine  = 10000 // bytes in a line, without its comment
	maxField = 200   // bytes in one value
)

// Decode returns a file as valid UTF-8, which is all that the store and a record
// can hold. Such a file comes back as it is. The bytes of a legacy code page
// become U+FFFD, since nothing says which page it is.
func Decode(name, text string) (string, error) {
	if len(text) > maxSize {
		return "", fmt.Errorf("%s is larger than %d MB, which no component file needs: check that it is the right file, saved as plain text", name, maxSize>>20)
	}
	for _, magic := range []string{`{\rtf`, "PK\x03\x04", "\xd0\xcf\x11\xe0", "%PDF-"} {
		if strings.HasPrefix(text, magic) {
			return "", fmt.Errorf("%s is a document or a spreadsheet, and not plain text: save it again as plain text, in UTF-8", name)
		}
	}
	order, wide := byteOrder(text)
	if !wide {
		return strings.ToValidUTF8(text, string(utf8.RuneError)), nil
	}
	return encoding.UTF16(order, encoding.UseBOM).NewDecoder().String(text)
}

// byteOrder knows UTF-16 by its mark, or by the zero halves of its first two letters.
func byteOrder(text string) (order encoding.Endianness, wide bool) {
	halves := func(zero int) bool {
		return len(text) >= 4 && text[zero] == 0 && text[zero+2] == 0 && text[1-zero] != 0 && text[3-zero] != 0
	}
	if strings.HasPrefix(text, "\xfe\xff") || halves(0) {
		return encoding.BigEndian, true
	}
	return encoding.LittleEndian, strings.HasPrefix(text, "\xff\xfe") || halves(1)
}

// lineEnds has every break that some editor shows. One that was missed would let
// a comment swallow the rows below it.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\v", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// Lines splits a decoded file as Parse numbers it.
func Lines(text string) []string {
	const endOfFile = "\x1a" // as DOS marks it
	return strings.Split(strings.TrimSuffix(lineEnds.Replace(strings.TrimSuffix(text, endOfFile)), "\n"), "\n")
}

// typography undoes what a word processor does to plain text. NFKC would do more,
// and too much: it turns a 4 with a footnote's ² into 42.
var typography = strings.NewReplacer(
	"‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "―", "-", "−", "-", "⁄", "/", "∕", "/", "∗", "*", "…", "...",
	"‘", "'", "’", "'", "‚", "'", "“", `"`, "”", `"`, "„", `"`,
)

var fractions = map[string]string{"½": "1/2", "¼": "1/4"}

// fieldsOf splits a line into the values that its author sees there.
func fieldsOf(line string, at Place) ([]string, error) {
	if end := strings.IndexAny(line, "#＃"); end >= 0 {
		line = line[:end]
	}
	if len(line) > maxLine {
		return nil, at.Errorf("this line is longer than %d characters: break it into several rows", maxLine)
	}
	if strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
		line = typography.Replace(norm.NFC.String(width.Fold.String(strings.Map(visible, line))))
	}
	fields := strings.Fields(line)
	for i, field := range fields {
		if strings.ContainsRune(field, utf8.RuneError) {
			return nil, at.Errorf("%.40q is in some other encoding: save the file again as UTF-8", field)
		}
		if j := strings.IndexFunc(field, steers); j >= 0 {
			r, _ := utf8.DecodeRuneInString(field[j:])
			return nil, at.Errorf("%.40q holds the control character %U: remove it, or save the file again as UTF-8", field, r)
		}
		if bare := strings.TrimRight(field, markSigns); fractions[bare] != "" {
			fields[i] = fractions[bare] + field[len(bare):]
		}
	}
	return fields, nil
}

// visible drops the characters that take up no room, such as a byte order mark.
func visible(r rune) rune {
	if unicode.Is(unicode.Cf, r) && !steers(r) {
		return -1
	}
	return r
}

// steers reports whether a character commands a terminal, or turns digits back to front.
func steers(r rune) bool { return unicode.IsControl(r) || r == '\u202d' || r == '\u202e' }
