package orders

import (
	"cmp"
	"strings"
)

// nearVerb returns the verb of which a word is a likely misspelling, or "". An
// Everyday verb is the last resort.
func (g *Grammar) nearVerb(t token) string {
	const shortest = 3 // every shorter word is near to something
	if t.quoted || len(t.lower) < shortest {
		return ""
	}
	everyday := ""
	for _, name := range g.names {
		most := 1 + len(name)/6
		if len(name) < shortest || !mayBeNear(t.lower, name, most) || slips(t.lower, name) > most {
			continue
		}
		if !g.common[name] {
			return name
		}
		everyday = cmp.Or(everyday, name)
	}
	return everyday
}

// mayBeNear is a quick test that most words of prose fail.
func mayBeNear(word, name string, most int) bool {
	if len(word) > len(name)+most || len(name) > len(word)+most {
		return false
	}
	var letters uint64 // bytes that share a bit only let more words pass
	for i := range len(word) {
		letters |= 1 << (word[i] & 63)
	}
	for i := range len(name) {
		most -= int(^letters >> (name[i] & 63) & 1)
	}
	return most >= 0
}

// Nearest returns the candidate that a mistyped name most resembles, or "" if
// none is close.
func Nearest(name string, candidates []string) string {
	best, fewest := "", 2+len(name)/4
	for _, candidate := range candidates {
		if n := slips(strings.ToLower(name), strings.ToLower(candidate)); n < fewest {
			best, fewest = candidate, n
		}
	}
	return best
}

// slips counts the letters added, dropped, changed or swapped between two words.
func slips(a, b string) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > 4 {
		return max(len(a), len(b)) // too unlike to be worth counting
	}
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(last[j]+1, row[j-1]+1, last[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
		before, last, row = last, row, before
	}
	return last[len(b)]
}
