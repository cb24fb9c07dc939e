package config

import (
	"bytes"
	"reflect"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// plain undoes a byte order mark, UTF-16 and foreign line ends.
func plain(data []byte) string {
	var decoder transform.Transformer = transform.Nop
	switch bytes.IndexByte(data, 0) { // text that begins in ASCII shows its byte order
	case 0:
		decoder = utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder()
	case 1:
		decoder = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewDecoder()
	}
	if decoded, _, err := transform.Bytes(utf.BOMOverride(decoder), data); err == nil {
		data = decoded
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
}

var (
	// sound is a comment or a string that means what it says. "C:\temp" is none:
	// no setting takes a tab.
	sound = `#.*|(?s:""".*?"""|'''.*?''')|'[^'\n]*'|"(?:[^"\\\n]|\\["\\]|\\x[[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8})*"`
	// loose is a string with bare backslashes or typographic quotes.
	loose = `"([^"\n]*)"|["“”„«＂]([^"“”»＂\n]*)["“”»＂]|['‘’‚]([^'‘’\n]*)['‘’]`
	piece = regexp.MustCompile(`(` + sound + `)|` + loose + `|[^\x00-\x7f]`)

	fence      = regexp.MustCompile("(?m)^[ \t]*```\\w*[ \t]*$")
	assignment = regexp.MustCompile(`(?m)^([ \t]*([\w.]+)[ \t]*=[ \t]*)("[^"\n]*"|'[^'\n]*'|\w+)([ \t]*(?:#.*)?)$`)
	digits     = regexp.MustCompile(`^[1-9]\d*$|^0$`)
)

// asTOML mends what editors, word processors and habit do to a file, wherever
// only one thing can be meant. Every line keeps its number.
func asTOML(data []byte) string {
	text := plain(data)
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text)
	}
	text = piece.ReplaceAllStringFunc(fence.ReplaceAllString(text, ""), func(found string) string {
		parts := piece.FindStringSubmatch(found)
		switch first, size := utf8.DecodeRuneInString(found); {
		case parts[1] != "":
			return found
		case size < len(found):
			return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Join(parts[2:], "")) + `"`
		case unicode.IsSpace(first):
			return " "
		case unicode.Is(unicode.Cf, first):
			return ""
		}
		return width.Fold.String(found)
	})
	return assignment.ReplaceAllStringFunc(text, func(line string) string {
		parts := assignment.FindStringSubmatch(line)
		if strings.HasSuffix(parts[2], "listen") && digits.MatchString(parts[3]) { // a bare port
			parts[3] = `"` + parts[3] + `"`
		}
		return parts[1] + asKind(kindOf(parts[2]), parts[3]) + parts[4]
	})
}

// asKind rewrites a number or a yes that is in quotes, and a list of one that has
// no brackets.
func asKind(kind reflect.Kind, value string) string {
	word := strings.ToLower(width.Fold.String(strings.Trim(value, `"' `)))
	switch {
	case kind == reflect.Int && digits.MatchString(word):
		return word
	case kind == reflect.Bool && (word == "true" || word == "yes"):
		return "true"
	case kind == reflect.Bool && (word == "false" || word == "no"):
		return "false"
	case kind == reflect.Slice && strings.ContainsAny(value[:1], `"'`):
		return "[" + value + "]"
	}
	return value
}

// kindOf gives the kind of a setting's value, or Invalid. A name has one kind in
// every section.
func kindOf(key string) reflect.Kind {
	return kindIn(reflect.TypeFor[file](), strings.ToLower(key[strings.LastIndexByte(key, '.')+1:]))
}

func kindIn(section reflect.Type, name string) reflect.Kind {
	for field := range section.Fields() {
		t := field.Type
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if field.Tag.Get("toml") == name {
			return t.Kind()
		}
		if t.Kind() == reflect.Struct {
			if kind := kindIn(t, name); kind != reflect.Invalid {
				return kind
			}
		}
	}
	return reflect.Invalid
}

// tidy takes from a name the spaces and invisible characters that come with
// copying it from a web page.
func tidy(name string) string {
	return strings.TrimFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// keyword is tidy for a value in which letter case and width mean nothing.
func keyword(value string) string { return strings.ToLower(width.Fold.String(tidy(value))) }
