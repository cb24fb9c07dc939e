package orders

import (
	"regexp"
	"strings"
)

var (
	// Word's bullets reach plain text as "o", "§", "Ø" or characters for private use.
	bullet = regexp.MustCompile(`^([-*+•·‣⁃–—§\p{So}\p{Co}]|[oØ] |\(?(\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]|\d\d? -) ?`)
	// Plain text that is made from HTML shows bold and underlined words in these ways.
	emphasis     = regexp.MustCompile(`(^| )(?:\*{1,2}([^* ](?:[^*]*[^* ])?)\*{1,2}|_([^_ ](?:[^_]*[^_ ])?)_)`)
	singleQuoted = regexp.MustCompile(`^(\S+ (?:\S+ )?)(?:'{1,2}|,,)(.*?)'{1,2}(\.?)$`)
)

// undecorated gives a line without its comment. If it is an order, it also loses
// what an editor has added to it.
func (r *reader) undecorated(raw string) string {
	text := withoutComment(r.withDoubleQuotes(raw))
	if text == "" {
		return ""
	}
	if plain := withoutEmphasis(text); plain != text {
		if item := r.withoutBullet(plain); r.startsWithVerb(item) {
			return item
		}
	}
	return r.withoutBullet(text)
}

// withDoubleQuotes accepts a message in single quotes, as British books have it.
func (r *reader) withDoubleQuotes(raw string) string {
	if !strings.Contains(raw, "'") || strings.Contains(raw, `"`) {
		return raw
	}
	words := strings.Fields(raw)
	if !r.takesText(word(words[0])) {
		return raw
	}
	return singleQuoted.ReplaceAllString(strings.Join(words, " "), `$1"$2"$3`)
}

func withoutEmphasis(text string) string {
	opens := func(mark string) bool { return strings.HasPrefix(text, mark) || strings.Contains(text, " "+mark) }
	if !opens("*") && !opens("_") {
		return text
	}
	first, last := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	if first < 0 {
		return emphasis.ReplaceAllString(text, "$1$2$3")
	}
	// A message keeps its own marks.
	before, after, _ := strings.Cut(emphasis.ReplaceAllString(text[:first]+`"`+text[last+1:], "$1$2$3"), `"`)
	return before + text[first:last+1] + after
}

// withoutBullet drops the mark of a list item from before a verb.
func (r *reader) withoutBullet(text string) string {
	if startsWithWord(text) {
		return text
	}
	if mark := bullet.FindString(text); mark != "" && r.startsWithVerb(text[len(mark):]) {
		return text[len(mark):]
	}
	return text
}

// startsWithWord spares nearly every line the search for a bullet, which at its most
// wordlike is a Roman number and a stop.
func startsWithWord(text string) bool {
	isLetter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	return len(text) > 1 && isLetter(text[0]) && isLetter(text[1]) && !strings.ContainsAny(text[:min(len(text), len("viii."))], ".)")
}

func (r *reader) startsWithVerb(text string) bool {
	tokens := tokenize(text)
	return len(tokens) > 0 && strings.HasPrefix(text, tokens[0].text) && (r.isVerb(tokens[0]) || r.nearVerb(tokens[0]) != "")
}
