package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
)

// ReachTable lays out hexes by their cost in MP, in lines that fit a report, and words the
// marks that it has used: for a hex in an enemy zone of control, and for one that is full.
func ReachTable(stands []hex.Start, inZone, full func(hex.Hex) bool) (table, key string) {
	const width, shortestRun = 72, 3
	mark := func(h hex.Hex) string {
		text := h.String()
		if inZone(h) {
			text += "*"
		}
		if full(h) {
			text = "(" + text + ")"
		}
		return text
	}
	plain := func(s hex.Start) bool { return mark(s.Hex) == s.Hex.String() }
	stands = slices.SortedFunc(slices.Values(stands), func(x, y hex.Start) int { return cmp.Or(x.Cost-y.Cost, cmp.Compare(x.Hex, y.Hex)) })
	var lines []string
	for i := 0; i < len(stands); {
		s, run := stands[i], 1
		for plain(s) && i+run < len(stands) && stands[i+run] == (hex.Start{Hex: s.Hex + hex.Hex(run), Cost: s.Cost}) && plain(stands[i+run]) {
			run++
		}
		word := s.Hex.String() + "-" + stands[i+run-1].Hex.String()
		if run < shortestRun {
			word, run = mark(s.Hex), 1
		}
		head := fmt.Sprintf("%5s MP:", MP(s.Cost))
		if i == 0 || stands[i-1].Cost != s.Cost {
			lines = append(lines, head)
		} else if len(lines[len(lines)-1])+1+len(word) > width {
			lines = append(lines, strings.Repeat(" ", len(head)))
		}
		lines[len(lines)-1] += " " + word
		i += run
	}
	table = strings.Join(lines, "\n")
	if strings.Contains(table, "*") {
		key += " A * marks an enemy zone of control."
	}
	if strings.Contains(table, "(") {
		key += " A hex in brackets has no room to stop."
	}
	return table, key
}
