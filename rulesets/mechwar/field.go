package mechwar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// field is the board while one step is played on it, and the voice that tells of it.
type field struct {
	*Board
	play *engine.Play
	// leg is the move under way, if there is one.
	leg *leg
	// segment says that it is the movement segment, and reserved has the units that a later
	// order of the letter will move.
	segment  bool
	reserved []kit.UnitID
	// sighted counts each side's new sightings.
	sighted  [2]int
	standing [2]*standingOrders
}

func fieldOf(p *engine.Play) *field { return &field{Board: p.Position().(*Board), play: p} }

// leg is the part of a move that has yet to be told. It is cut only by what the enemy is
// told too, or the cut would betray it.
type leg struct {
	units []*Unit
	push  bool
	// shown are those of them that were face up as it began.
	shown []*Unit
	from  hex.Hex
	path  []hex.Hex
	// notes are for the mover, and follow it.
	notes []engine.Event
}

// track is the move of some face-down counters.
type track struct {
	From  hex.Hex `json:"from,omitzero"`
	To    hex.Hex `json:"to"`
	Count int     `json:"count"`
}

func (t track) String() string {
	text := t.From.String() + "-" + t.To.String()
	if t.From == hex.None {
		text = "on to " + t.To.String()
	}
	if t.Count > 1 {
		text += fmt.Sprintf(" (%d)", t.Count)
	}
	return text
}

// announce tells everyone, after any moves that are yet to be told.
func (f *field) announce(kind engine.EventKind, side *kit.Side, hexes []hex.Hex, format string, args ...any) {
	f.tellLeg()
	f.tellTracks()
	f.play.Announce(kind, side.Seat, hexes, format, args...)
}

// confide tells one side.
func (f *field) confide(side *kit.Side, format string, args ...any) {
	e := engine.Event{Kind: engine.Noted, Seat: side.Seat, To: []engine.Seat{side.Seat}, Text: fmt.Sprintf(format, args...)}
	if f.leg != nil && len(f.leg.path) > 0 {
		f.leg.notes = append(f.leg.notes, e)
	} else {
		f.play.Emit(e)
	}
}

// report tells of a unit: everyone if it is face up, and otherwise its owner.
func (f *field) report(u *Unit, format string, args ...any) {
	if f.body(u).Up {
		f.announce(engine.Noted, u.side(), []hex.Hex{f.body(u).Hex}, format, args...)
	} else {
		f.confide(u.side(), format, args...)
	}
}

// tellLeg tells of the move so far. Face-down counters only leave a track.
func (f *field) tellLeg() {
	l := f.leg
	if l == nil || len(l.path) == 0 {
		return
	}
	side, to := l.units[0].side(), l.path[len(l.path)-1]
	hidden := without(l.units, func(u *Unit) bool { return slices.Contains(l.shown, u) })
	manner := ""
	tell := func(units []*Unit, only []engine.Seat, cost string) {
		verb, hexes := "move", slices.Concat([]hex.Hex{l.from}, l.path)
		if l.from == hex.None {
			verb, hexes = "enter", hexes[1:]
		}
		if len(units) == 1 {
			verb += "s"
		}
		text := fmt.Sprintf("%s %s%s to %s%s", roster.All(units), verb, manner, hex.ByWayOf(l.path), cost)
		f.play.Emit(engine.Event{Kind: engine.Moved, Seat: side.Seat, To: only, Text: text, Hexes: hexes})
	}
	cost := fmt.Sprintf(" (%d MP)", l.units[0].Spent)
	switch u := l.units[0]; {
	case u.Flies():
		cost = ""
	case u.Swimming:
		manner = " through the water" // [24.42]
	}
	if f.play.Trial() {
		hidden, l.shown = l.units, nil
	}
	if len(l.shown) > 0 {
		f.tellTracks()
		tell(l.shown, nil, "")
	}
	if len(hidden) > 0 {
		tell(hidden, []engine.Seat{side.Seat}, cost)
		f.addTrack(track{From: l.from, To: to, Count: len(hidden)})
	}
	for _, e := range l.notes {
		f.play.Emit(e)
	}
	l.from, l.path, l.notes = to, nil, nil
}

// addTrack keeps the tracks in order of their hexes, since the order of a player's letter
// would say which counters are his dummies.
func (f *field) addTrack(t track) {
	if f.play.Trial() {
		return
	}
	f.Tracks = slices.Clone(f.Tracks)
	i, found := slices.BinarySearchFunc(f.Tracks, t, func(x, y track) int { return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.To, y.To)) })
	if found {
		f.Tracks[i].Count += t.Count
	} else {
		f.Tracks = slices.Insert(f.Tracks, i, t)
	}
}

func (f *field) tellTracks() {
	if len(f.Tracks) > 0 && !f.play.Trial() {
		f.play.Emit(engine.Event{Kind: engine.Moved, Seat: f.acting().Seat, Spared: true, Text: "Face down: " + strings.Join(roster.Names(f.Tracks), ", ")})
	}
	f.Tracks = nil
}

// roll throws some open dice, and returns their sum.
func (f *field) roll(dice int) (sum int) {
	for range dice {
		die, _ := f.play.Roll(6)
		sum += die
	}
	return sum
}

// rollFor is roll, with a side's own secret dice unless the result is for all to see.
func (f *field) rollFor(side *kit.Side, open bool, dice int) (sum int) {
	if open {
		return f.roll(dice)
	}
	for range dice {
		die, _ := f.play.RollOwn(side.Seat, 6)
		sum += die
	}
	return sum
}

// rehearsing reports whether a letter is only being checked. No die can then fall, and the
// check is told that what follows is uncertain.
func (f *field) rehearsing() bool {
	if f.play.Trial() {
		f.play.RollSecret(6)
	}
	return f.play.Trial()
}

// remark tells a side what became of its own order.
type remark struct {
	Seat engine.Seat `json:"seat"`
	Text string      `json:"text"`
}

func (remark) StepName() string { return "remark" }

func (s remark) Do(p *engine.Play) { p.Tell(engine.Unused, s.Seat, "%s", s.Text) }

func (remark) assume(*Board) {}

// amount writes so many vehicles or steps of a unit.
func amount(u *Unit, n int) string {
	if u.OnFoot() {
		return orders.Counted(n, "step")
	}
	return orders.Counted(n, "vehicle")
}

// signed writes a modifier after a die, or nothing for 0.
func signed(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", n)
}
