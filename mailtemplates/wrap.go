package mailtemplates

import (
	"slices"
	"strings"
)

// width is the longest line that no mail client rewraps, even when quoted.
const width = 72

// hashLength is the length of a word that is set on a line of its own.
const hashLength = 64

// Wrap sets a paragraph in ASCII, after one prefix for its first line and
// another for the rest. The result has no final newline.
func (v verbs) Wrap(first, rest, text string) string {
	return v.flow(first, rest, wordsOf(toASCII(text)))
}

// wordsOf takes a short order in backquotes as one word, so that it can be
// copied from one line.
func wordsOf(text string) []string {
	words := strings.Fields(text)
	for i := 0; i < len(words); i++ {
		if strings.Count(words[i], "`") != 1 {
			continue
		}
		for end, length := i+1, len(words[i]); end < len(words); end++ {
			if length += 1 + len(words[end]); length > width/2 {
				break
			}
			if strings.Contains(words[end], "`") {
				words = slices.Replace(words, i, end+1, strings.Join(words[i:end+1], " "))
				break
			}
		}
	}
	return words
}

// WrapList is Wrap for items parted by commas, which it keeps whole.
func (v verbs) WrapList(first, rest string, items []string) string {
	var words []string
	for i, item := range items {
		parts := strings.Fields(toASCII(item))
		if i < len(items)-1 && len(parts) > 0 {
			parts[len(parts)-1] += ","
		}
		if whole := strings.Join(parts, " "); len(whole) <= width/2 {
			parts = []string{whole}
		}
		words = append(words, parts...)
	}
	return v.flow(first, rest, words)
}

func (v verbs) flow(first, rest string, words []string) string {
	// A prefix that fills the line would leave no room to go on.
	prefix, rest := toASCII(first), toASCII(rest)
	rest = rest[:min(len(rest), width/2)]
	var lines []string
	for len(words) > 0 {
		room := max(width-len(prefix), 1)
		switch word := words[0]; {
		case len(word) <= room:
			n := v.lineBreak(words, room)
			lines, words = append(lines, prefix+strings.Join(words[:n], " ")), words[n:]
		case len(word) <= width && !strings.Contains(prefix, bar):
			// A hash or an address gives up its indent to stay whole.
			if strings.TrimSpace(prefix) != "" {
				lines = append(lines, strings.TrimRight(prefix, " "))
			}
			lines, words = append(lines, word), words[1:]
		default:
			lines, words[0] = append(lines, prefix+word[:room]), word[room:]
		}
		prefix = rest
	}
	if lines == nil {
		return strings.TrimRight(prefix, " ")
	}
	return strings.Join(lines, "\n")
}

// lineBreak returns how many words go on a line. Where it can, it keeps the
// next line from starting with a verb or being one word, so that the end of a
// sentence is not read as `done`.
func (v verbs) lineBreak(words []string, room int) int {
	if len(words[0]) >= hashLength {
		return 1
	}
	n, length := 1, len(words[0])
	for n < len(words) && length+1+len(words[n]) <= room && len(words[n]) < hashLength {
		length += 1 + len(words[n])
		n++
	}
	if n == len(words) || len(words[n]) >= hashLength {
		return n
	}
	for earlier := n; earlier > max(n-4, 0); earlier-- {
		// The reader takes "`move" for a misspelt verb, and refuses the letter.
		start, _, _ := strings.Cut(strings.TrimPrefix(words[earlier], "`"), " ")
		if !v.has(start) && (earlier < len(words)-1 || !isPlainWord(words[earlier])) {
			return earlier
		}
	}
	return n
}

func isPlainWord(word string) bool {
	return !strings.ContainsFunc(bareWord(word), func(r rune) bool { return r < 'a' || r > 'z' })
}

// abreast sets cells side by side in equal columns. A long cell takes several.
func abreast(cells []string, columns, room int) []string {
	const gap = 2
	pitch := room / columns
	var lines []string
	for _, cell := range cells {
		if last := len(lines) - 1; last >= 0 {
			start := (len(lines[last]) + gap + pitch - 1) / pitch * pitch
			if start+len(cell) <= room {
				lines[last] += strings.Repeat(" ", start-len(lines[last])) + cell
				continue
			}
		}
		lines = append(lines, cell)
	}
	return lines
}

// fit holds the output of any template, a host's included, to what a report's
// text promises: ASCII, the width, and no order but the game line.
func (v verbs) fit(text, gameLine string) string {
	var lines []string
	for line := range strings.SplitSeq(toASCII(text), "\n") {
		line = strings.TrimRight(line, " ")
		if line == "" && (len(lines) == 0 || lines[len(lines)-1] == "") {
			continue
		}
		if line == gameLine && len(line) <= width {
			lines = append(lines, line)
			continue
		}
		if line = v.Guard(line); len(line) <= width {
			lines = append(lines, line)
			continue
		}
		lines = slices.AppendSeq(lines, strings.SplitSeq(v.fold(line), "\n"))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n") + "\n"
}

// fold breaks a line that is too long, keeping its indent and any bar.
func (v verbs) fold(line string) string {
	text := strings.TrimLeft(line, " "+bar)
	indent := line[:min(len(line)-len(text), width-hashLength)]
	folded := v.Wrap(indent, indent, text)
	if v.Guard(folded) != folded {
		return v.Wrap(bar+" ", bar+" ", text)
	}
	return folded
}
