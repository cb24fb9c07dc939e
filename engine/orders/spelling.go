package orders

import (
	"cmp"
	"math/bits"
	"strings"
)

// nearVerb returns the verb of which a word is a likely misspelling, or "". An
// Everyday verb is the last resort.
func (g *Grammar) nearVerb(t token) string {
	if t.quoted || len(t.lower) < shortestMisspelt || len(t.lower) >= len(g.near) {
		return ""
	}
	everyday, letters := "", lettersOf(t.lower)
	for i := range g.near[len(t.lower)] {
		verb := &g.near[len(t.lower)][i]
		if !letters.mayBeNear(verb.letters, verb.mostSlips) || slips(t.lower, verb.name) > verb.mostSlips {
			continue
		}
		if !g.common[verb.name] {
			return verb.name
		}
		everyday = cmp.Or(everyday, verb.name)
	}
	return everyday
}

// Every shorter word is near to something.
const shortestMisspelt = 3

type spelling struct {
	letters
	name      string
	mostSlips int
}

// spellingsOf lists, for each length of word, the names that one so long may be a slip for.
func spellingsOf(names []string) (near [][]spelling) {
	for _, name := range names {
		s := spelling{lettersOf(name), name, 1 + len(name)/6}
		for n := len(name) - s.mostSlips; n <= len(name)+s.mostSlips && len(name) >= shortestMisspelt; n++ {
			near = append(near, make([][]spelling, max(0, n+1-len(near)))...)
			near[n] = append(near[n], s)
		}
	}
	return near
}

// letters is a word's length, and the set of its bytes. Those that share a bit only let
// more words pass.
type letters struct {
	length int
	set    uint64
}

func lettersOf(word string) letters {
	l := letters{length: len(word)}
	for i := range len(word) {
		l.set |= 1 << (word[i] & 63)
	}
	return l
}

// mayBeNear is a quick test that most words of prose fail.
func (l letters) mayBeNear(other letters, most int) bool {
	return max(bits.OnesCount64(l.set&^other.set), bits.OnesCount64(other.set&^l.set), l.length-other.length, other.length-l.length) <= most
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
	const usual = 16 // so that the rows of a short word need no allocation
	n := len(b) + 1
	rows := append(make([]int, 0, 3*usual), make([]int, 3*n)...)
	before, last, row := rows[:n], rows[n:2*n], rows[2*n:]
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
