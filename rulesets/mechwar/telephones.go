package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The least bridge value that breaks a wire [26.65], and the result of shellfire that cuts any line [26.63].
const (
	wireBreaker = 3
	lineCutter  = 3
)

// Wire is a length of line that an engineer squad has strung, hex by hex.
type Wire struct {
	Unit  kit.UnitID `json:"unit"`
	Hexes []hex.Hex  `json:"hexes"`
}

// Cut is a break in all of a side's lines of one kind that run through a hex.
type Cut struct {
	Side   int     `json:"side"`
	Hex    hex.Hex `json:"hex"`
	Buried bool    `json:"buried,omitzero"`
}

// linesOf lists a side's field telephone lines: the scenario's, and those that it has strung.
func (b *Board) linesOf(side *kit.Side) []kit.Line {
	lines := lists.Except(b.Signals.Lines, func(l kit.Line) bool { return l.Side != side })
	for _, w := range b.Nets.Wires {
		if b.Counter(w.Unit).Force.Side == side {
			lines = append(lines, kit.Line{Side: side, Hexes: w.Hexes})
		}
	}
	return lines
}

func (b *Board) isCut(side *kit.Side, h hex.Hex, buried bool) bool {
	return slices.Contains(b.Nets.Cuts, Cut{side.Index, h, buried})
}

// runsThrough reports whether a side has a whole line of one kind in a hex.
func (b *Board) runsThrough(side *kit.Side, h hex.Hex, buried bool) bool {
	return !b.isCut(side, h, buried) && slices.ContainsFunc(b.linesOf(side), func(l kit.Line) bool { return l.Buried == buried && slices.Contains(l.Hexes, h) })
}

// switchboard gives each hex in which a side has a field telephone the lowest that it is connected to. A buried
// line has telephones only where the scenario puts them [26.62], and a wire wherever it runs [26.64].
func (b *Board) switchboard(side *kit.Side) map[hex.Hex]hex.Hex {
	var pairs [][2]hex.Hex
	for _, line := range b.linesOf(side) {
		last := hex.None
		for _, h := range line.Hexes {
			if b.isCut(side, h, line.Buried) {
				last = hex.None
			} else if !line.Buried || slices.Contains(line.Posts, h) {
				pairs, last = append(pairs, [2]hex.Hex{cmp.Or(last, h), h}), h
			}
		}
	}
	board := map[hex.Hex]hex.Hex{}
	for changed := true; changed; {
		changed = false
		for _, pair := range pairs {
			lowest := min(cmp.Or(board[pair[0]], pair[0]), cmp.Or(board[pair[1]], pair[1]))
			changed = changed || board[pair[0]] != lowest || board[pair[1]] != lowest
			board[pair[0]], board[pair[1]] = lowest, lowest
		}
	}
	return board
}

// townExchange returns the lowest hex of the town that holds one, if a side can use its telephones, or hex.None [26.61].
func (b *Board) townExchange(side *kit.Side, h hex.Hex) hex.Hex {
	if b.ground(h).Kind != kit.Town {
		return hex.None
	}
	town, enemies := []hex.Hex{h}, b.positions(side.Enemy)
	for i := 0; i < len(town); i++ {
		if slices.Contains(enemies, town[i]) {
			return hex.None
		}
		for _, next := range b.Map.Neighbors(town[i]) {
			switch kind := b.ground(next).Kind; {
			case kind == kit.Devastated:
				return hex.None
			case kind == kit.Town && !slices.Contains(town, next):
				town = append(town, next)
			}
		}
	}
	return slices.Min(town)
}

// sever cuts a side's line of one kind in a hex, if it has one there, and reports whether it had.
func (f *field) sever(side *kit.Side, h hex.Hex, buried bool, rule string) bool {
	if !f.runsThrough(side, h, buried) {
		return false
	}
	kind := "wire"
	if buried {
		kind = "buried line"
	}
	f.Nets.Cuts = lists.With(f.Nets.Cuts, Cut{side.Index, h, buried})
	f.confide(side, "Your %s is cut in %s [%s].", kind, h, rule)
	return true
}

// trampleWire has a counter break the wires of the hex that it has entered [26.65]. A dummy breaks the
// enemy's too, or the telephone would tell him which counters are real.
func (f *field) trampleWire(u *Unit, from hex.Hex) {
	if !f.play.Trial() {
		f.sever(u.side().Enemy, u.Hex, false, "26.65")
	}
	onRoad := f.Map.Passes(u.Hex, terrain.Road)
	if from != hex.None {
		side, touches := from.Toward(u.Hex)
		onRoad = touches && f.Map.Has(from, side, terrain.Road)
	}
	if u.Weight >= wireBreaker && (!onRoad || !u.filesAlong()) {
		f.sever(u.side(), u.Hex, false, "26.65")
	}
}

// shellWires follows the fall of shells in a hex [26.63]. The dice are those of a line's owner, since it is his secret.
func (f *field) shellWires(h hex.Hex, impact Impact) {
	if !f.netted() {
		return
	}
	for _, side := range f.Sides {
		if !f.runsThrough(side, h, true) && !f.runsThrough(side, h, false) {
			continue
		}
		dice := f.rollFor(side, false, 2)
		result := f.shellResult(impact, dice)
		if f.confide(side, "Shells on your telephone line in %s, dice %d: %s", h, dice, resultWord(result)); result >= lineCutter {
			f.sever(side, h, true, "26.63")
			f.sever(side, h, false, "26.65")
		}
	}
}
