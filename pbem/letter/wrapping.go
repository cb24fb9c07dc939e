package letter

import (
	"bytes"
	"strings"
)

// unflowed rejoins the lines of a format=flowed part (RFC 3676 4), and returns
// any other as it is.
func unflowed(data []byte, params map[string]string) []byte {
	if !strings.EqualFold(params["format"], "flowed") || isUTF16(data, params["charset"]) {
		return data
	}
	var out []byte
	open, openDepth := false, 0
	for line := range bytes.Lines(data) {
		line = bytes.TrimRight(line, "\r\n")
		text := bytes.TrimLeft(line, ">")
		depth := len(line) - len(text)
		text = bytes.TrimPrefix(text, []byte(" "))
		fixed := string(text) == "-- " || string(text) == "- -- " || bytes.HasPrefix(text, []byte("-----"))
		if open && (depth != openDepth || fixed) {
			out, open = append(out, '\n'), false
		}
		if !open && depth > 0 {
			out = append(append(out, line[:depth]...), ' ')
		}
		open, openDepth = !fixed && bytes.HasSuffix(text, []byte(" ")), depth
		if open && strings.EqualFold(params["delsp"], "yes") {
			text = text[:len(text)-1]
		}
		out = append(out, text...)
		if !open {
			out = append(out, '\n')
		}
	}
	return out
}

// htmlHasTrueLines reports whether the plain alternative was made from the HTML
// by a program that spoiled its line breaks. Samsung's drops them, and Gmail's
// adds more.
func htmlHasTrueLines(plain, html reading) bool {
	if plain.err != nil || html.err != nil {
		return false
	}
	plainLines, htmlLines := filledLines(plain.text), filledLines(html.text+html.footer)
	return runTogether(plainLines, htmlLines, html.quoted) || wrapped(plainLines, filledLines(html.text))
}

func filledLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// runTogether reports whether a line of plain goes straight on into the next.
func runTogether(plain, html []string, quoted string) bool {
	if next, _, _ := strings.Cut(quoted, "\n"); next != "" {
		html = append(html, next)
	}
	for i := 0; i < len(plain) && i+1 < len(html); i++ {
		if plain[i] != html[i] {
			rest, found := strings.CutPrefix(plain[i], html[i])
			return found && strings.HasPrefix(strings.TrimSpace(rest), html[i+1])
		}
	}
	return false
}

// wrapped reports whether plain is html with some long lines broken.
func wrapped(plain, html []string) bool {
	const narrowestMargin = 68
	broken := false
	for _, line := range html {
		for len(plain) > 0 && plain[0] != line {
			rest, found := strings.CutPrefix(line, plain[0]+" ")
			word, _, _ := strings.Cut(rest, " ")
			if !found || len(plain[0])+1+len(word) <= narrowestMargin {
				return false
			}
			line, plain, broken = rest, plain[1:], true
		}
		if len(plain) == 0 {
			return false
		}
		plain = plain[1:]
	}
	return broken && len(plain) == 0
}
