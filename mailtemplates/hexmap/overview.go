package hexmap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Overview is the ground of all the strips at a character to a hex, so that the reader can see how they fit together.
type Overview struct {
	Lines []string
	// Key explains its characters, in a sentence.
	Key string
}

// leastForOverview is how many strips there must be for one to be worth its lines.
const leastForOverview = 3

type broadKind struct {
	sign     byte
	name     string
	patterns []string
}

// broadKinds sorts the patterns of the strips into the few that an overview can tell apart.
var broadKinds = []broadKind{
	{'#', "built-up", []string{"TOWN", "^TWN^", "CITY", "VILL", "URBN", "FORT", "BLEV"}},
	{'^', "rough", []string{"^ ^ ^", "^^^^^", "n n n"}},
	{'&', "woods", []string{"& & &", "&&&&&", "o o o"}},
	{'~', "water", []string{waterPattern, canalPattern}},
}

// overview returns nil if the strips are few, or too far apart for a line.
func (d *drawing) overview(strips []Strip) *Overview {
	if len(strips) < leastForOverview {
		return nil
	}
	left, top, right, bottom := strips[0].First.Column(), strips[0].First.Row(), 0, 0
	for _, s := range strips {
		left, top, right, bottom = min(left, s.First.Column()), min(top, s.First.Row()), max(right, s.Last.Column()), max(bottom, s.Last.Row())
	}
	const gutter = len(" 01 ")
	pitch := min(2, (lineWidth-gutter)/(right-left+1))
	if pitch == 0 {
		return nil
	}
	var used [256]string
	o, broad := &Overview{}, d.broadKindOf()
	line := func(head string, sign func(column int) byte) {
		text := append(make([]byte, 0, lineWidth), head...)
		for column := left; column <= right; column++ {
			if text = append(text, sign(column)); pitch > 1 {
				text = append(text, ' ')
			}
		}
		o.Lines = append(o.Lines, strings.TrimRight(string(text), " "))
	}
	line("    ", func(column int) byte { return '0' + byte(column/10) })
	line("    ", func(column int) byte { return '0' + byte(column%10) })
	for row := top; row <= bottom; row++ {
		line(fmt.Sprintf(" %02d ", row), func(column int) byte {
			sign, meaning := d.glance(hex.At(column, row), broad)
			used[sign] = meaning
			return sign
		})
	}
	var key []string
	for _, sign := range d.signsInOrder() {
		if used[sign] != "" {
			key, used[sign] = append(key, string(sign)+" "+used[sign]), ""
		}
	}
	o.Key = "One sign to a hex: " + strings.Join(key, ", ") + "."
	return o
}

func (d *drawing) signsInOrder() (signs []byte) {
	for _, side := range d.sheet.Sides {
		signs = append(signs, side.Letter+strings.ToLower(side.Letter)...)
	}
	return append(signs, "*!#^&~:"...)
}

// broadKindOf places the map's kinds of ground in broadKinds, or gives -1.
func (d *drawing) broadKindOf() []int {
	broad := make([]int, len(d.patterns))
	for kind, pattern := range d.patterns {
		broad[kind] = slices.IndexFunc(broadKinds, func(b broadKind) bool { return slices.Contains(b.patterns, pattern) })
	}
	return broad
}

// glance returns the sign of what matters most in a hex, and its meaning.
func (d *drawing) glance(h hex.Hex, broad []int) (sign byte, meaning string) {
	counters := d.at(h).counters
	if len(counters) > 0 {
		letter, _ := d.side(counters[0].Seat)
		switch {
		case slices.ContainsFunc(counters, func(c counter) bool { return c.Seat != counters[0].Seat }):
			return '*', "several sides"
		case slices.ContainsFunc(counters, func(c counter) bool { return !c.FaceDown }):
			return (letter + "-")[0], d.sheet.SideName(counters[0].Seat)
		}
		return strings.ToLower(letter + "-")[0], d.sheet.SideName(counters[0].Seat) + " face down"
	}
	if d.at(h).fought {
		return '!', "combat"
	}
	if i := broad[d.sheet.Map.KindIndex(h)]; i >= 0 {
		return broadKinds[i].sign, broadKinds[i].name
	}
	// A river is shown in the hex above it or to its left, so that it is one sign wide.
	if d.sheet.Map.Has(h, hex.DownRight, terrain.River) || d.sheet.Map.Has(h, hex.Down, terrain.River) {
		return ':', "river"
	}
	return '.', ""
}
