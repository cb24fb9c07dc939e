package mailtemplates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// width is the longest line that no mail client rewraps, even when quoted.
const width = 72

// hashLength is the length of a word that is set on a line of its own.
const hashLength = 64

// Wrap sets a paragraph in ASCII, after one prefix for its first line and
// another for the rest. The result has no final newline.
func (s setter) Wrap(first, rest, text string) string {
	var out strings.Builder
	out.Grow(len(first) + len(text))
	s.wrapTo(&out, first, rest, text)
	return out.String()
}

func (s setter) wrapTo(out *strings.Builder, first, rest, text string) {
	if text = ASCII(text); len(first)+len(text) <= width && orders.IsEven(text) && !hasHash(text) && isPrintable(first) {
		out.WriteString(first)
		out.WriteString(text)
	} else {
		out.WriteString(s.flow(first, rest, wordsOf(text)))
	}
}

// hasHash reports whether one line may have a word that must stand alone.
func hasHash(line string) bool {
	return len(line) >= hashLength && !strings.Contains(line[len(line)-hashLength:hashLength], " ")
}

// WrapEach is Wrap for several paragraphs, each after a newline. A template's every call
// costs more than setting a line, so long lists are set in one.
func (s setter) WrapEach(first, rest string, texts []string) string {
	var out strings.Builder
	out.Grow(len(texts) * width)
	for _, text := range texts {
		out.WriteByte('\n')
		s.wrapTo(&out, first, rest, text)
	}
	return out.String()
}

// wordsOf takes a short order in backquotes as one word, so that it can be
// copied from one line.
func wordsOf(text string) []string {
	words := strings.Fields(text)
	if !strings.Contains(text, "`") {
		return words
	}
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

// WrapForm is Wrap for the form of an order, whose brackets it keeps whole.
func (s setter) WrapForm(first, rest, form string) string {
	return s.flow(first, rest, clausesOf(ASCII(form)))
}

func clausesOf(form string) (clauses []string) {
	open := 0
	for word := range strings.FieldsSeq(form) {
		if open > 0 {
			clauses[len(clauses)-1] += " " + word
		} else {
			clauses = append(clauses, word)
		}
		open += strings.Count(word, "[") - strings.Count(word, "]")
	}
	return clauses
}

// WrapList is Wrap for items parted by commas, which it keeps whole.
func (s setter) WrapList(first, rest string, items []string) string {
	words := make([]string, 0, len(items))
	for i, item := range items {
		if item = OneLine(item); i < len(items)-1 && item != "" {
			item += ","
		}
		if len(item) <= width/2 {
			words = append(words, item)
		} else {
			words = append(words, strings.Fields(item)...)
		}
	}
	return s.flow(first, rest, words)
}

func (s setter) flow(first, rest string, words []string) string {
	prefix, rest := ASCII(first), ASCII(rest)
	if len(words) == 0 {
		return strings.TrimRight(prefix, " ")
	}
	// A prefix that fills the line would leave no room to go on.
	rest = rest[:min(len(rest), width/2)]
	out := make([]byte, 0, 8*width)
	for len(words) > 0 {
		room := max(width-len(prefix), 1)
		switch word := words[0]; {
		case len(word) <= room:
			n := s.lineBreak(words, room, rest)
			out = append(append(out, prefix...), word...)
			for _, word := range words[1:n] {
				out = append(append(out, ' '), word...)
			}
			words = words[n:]
		case len(word) <= width && !strings.Contains(prefix, bar):
			// A hash or an address gives up its indent to stay whole.
			if strings.TrimSpace(prefix) != "" {
				out = append(append(out, strings.TrimRight(prefix, " ")...), '\n')
			}
			out, words = append(out, word...), words[1:]
		default:
			out, words[0] = append(append(out, prefix...), word[:room]...), word[room:]
		}
		out, prefix = append(out, '\n'), rest
	}
	return string(out[:len(out)-1])
}

// fill returns how many words fit on a line.
func fill(words []string, room int) int {
	if len(words[0]) >= hashLength {
		return 1
	}
	n, length := 1, len(words[0])
	for n < len(words) && length+1+len(words[n]) <= room && len(words[n]) < hashLength {
		length += 1 + len(words[n])
		n++
	}
	return n
}

// lineBreak returns how many words go on a line. It breaks a little early where
// the next line, with the prefix given, would otherwise read as an order or be
// one bare word, which some verb unknown to it might be.
func (s setter) lineBreak(words []string, room int, prefix string) int {
	n := fill(words, room)
	if n == len(words) || len(words[n]) >= hashLength || strings.Contains(prefix, bar) {
		return n
	}
	for earlier := n; earlier > max(n-4, 0); earlier-- {
		next := strings.Join(words[earlier:earlier+fill(words[earlier:], width-len(prefix))], " ")
		if !isPlainWord(strings.TrimRight(next, ".:!")) && !s.wouldRead(next) {
			return earlier
		}
	}
	return n
}

// abreast sets cells side by side in equal columns. A long cell takes several.
func abreast(cells []string, columns, room int) []string {
	const gap = 2
	pitch := room / columns
	lines := make([]string, 0, len(cells))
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
func (s setter) fit(text, gameLine string) string {
	var out strings.Builder
	out.Grow(len(text) + width)
	gap := false
	for line := range strings.SplitSeq(ASCII(text), "\n") {
		if line = strings.TrimRight(line, " "); line == "" {
			gap = out.Len() > 0
			continue
		}
		if line != gameLine || len(line) > width {
			if line = s.guardLine(line); len(line) > width {
				line = s.fold(line)
			}
		}
		if gap {
			out.WriteByte('\n')
		}
		out.WriteString(line)
		out.WriteByte('\n')
		gap = false
	}
	return cmp.Or(out.String(), "\n")
}

// fold breaks a line that is too long, keeping its indent and any bar.
func (s setter) fold(line string) string {
	text := strings.TrimLeft(line, " "+bar)
	indent := line[:min(len(line)-len(text), width-hashLength)]
	folded := s.Wrap(indent, indent, text)
	if s.Guard(folded) != folded {
		return s.Wrap(bar+" ", bar+" ", text)
	}
	return folded
}
