package letter

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\uFEFF"

// decodeCharset gives UTF-8. Labels lie, so it goes by a byte order mark, then
// by whether the bytes are UTF-8 already, then by the label, and takes whatever
// is left for windows-1252.
func decodeCharset(data []byte, label string) string {
	label = strings.ToLower(label)
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		data, label = data[2:], "utf-16le"
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		data, label = data[2:], "utf-16be"
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
		data, label = data[len(byteOrderMark):], "utf-8"
	case isUTF16(data, label), strings.HasPrefix(label, "iso-2022") && bytes.IndexByte(data, 0x1B) >= 0:
		// These two pass for UTF-8 and are not.
	case utf8.Valid(data):
		return string(data)
	case strings.HasPrefix(label, "utf-16"):
		label = ""
	}
	if encoding, err := htmlindex.Get(label); err == nil && label != "utf-8" && label != "utf8" {
		if text, err := encoding.NewDecoder().Bytes(data); err == nil {
			return string(text)
		}
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

func isUTF16(data []byte, label string) bool {
	return bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) ||
		strings.HasPrefix(strings.ToLower(label), "utf-16") && bytes.IndexByte(data, 0) >= 0
}

var (
	// French sets a no-break space inside its quotation marks.
	guillemetSpace = regexp.MustCompile(`«[\x{A0}\x{202F}]|[\x{A0}\x{202F}]»`)
	spelledOut     = strings.NewReplacer("…", "...", "≥", ">=", "≤", "<=", "→", "->")
)

// normalise undoes, in one line, what keyboards and editors do to the
// characters that a player meant to type. Letters keep their accents.
func normalise(line string) string {
	if !strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
		return line
	}
	line = spelledOut.Replace(guillemetSpace.ReplaceAllString(line, `"`))
	return norm.NFC.String(strings.Map(plainRune, line))
}

func plainRune(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case unicode.IsSpace(r):
		return ' '
	case r >= '！' && r <= '～': // full-width forms, from East Asian keyboards
		return r - '！' + '!'
	case strings.ContainsRune("“”„‟«»″「」〝〞", r):
		return '"'
	case strings.ContainsRune("‘’‚‛‹›′", r):
		return '\''
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	case r == '⁄', r == '∕':
		return '/'
	case r == '、':
		return ','
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector), r == '\uFFFC':
		return -1
	}
	return r
}
