package facedown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
)

// Track is the move of some face-down counters. Either end may be off the map.
type Track struct {
	From  hex.Hex `json:"from,omitzero"`
	To    hex.Hex `json:"to"`
	Count int     `json:"count"`
}

func (t Track) String() string {
	text := t.From.String() + "-" + t.To.String()
	switch hex.None {
	case t.From:
		text = "on to " + t.To.String()
	case t.To:
		text = "off from " + t.From.String()
	}
	if t.Count > 1 {
		text += fmt.Sprintf(" (%d)", t.Count)
	}
	return text
}

// Tracks are those that are yet to be told. They are kept in order of their hexes, since the
// order of a player's letter would say which counters are his dummies.
type Tracks []Track

// Add lays a track, unless it is of no counter or a letter is only being tried. The old list stays whole.
func (ts *Tracks) Add(p *engine.Play, t Track) {
	if t.Count == 0 || p.Trial() {
		return
	}
	list := slices.Clone(*ts)
	i, found := slices.BinarySearchFunc(list, t, func(x, y Track) int { return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.To, y.To)) })
	if found {
		list[i].Count += t.Count
	} else {
		list = slices.Insert(list, i, t)
	}
	*ts = list
}

// Tell shows the tracks to all but the mover, and forgets them.
func (ts *Tracks) Tell(p *engine.Play, mover engine.Seat) {
	if len(*ts) > 0 && !p.Trial() {
		e := engine.Event{Kind: engine.Moved, Seat: mover, Spared: true, Text: "Face down: " + strings.Join(roster.Names(*ts), ", ")}
		for _, t := range *ts {
			if t.From != hex.None && t.To != hex.None {
				e.Tracks = append(e.Tracks, [2]hex.Hex{t.From, t.To})
			}
		}
		p.Emit(e)
	}
	*ts = nil
}

// Leg is the part of a stack's move that has yet to be told. It must be cut only by what the
// enemy is told too, or the cut would betray it.
type Leg[U fmt.Stringer] struct {
	Mover engine.Seat
	// Shown are the units that were face up as it began, and Hidden the rest.
	Shown, Hidden []U
	From          hex.Hex
	Path          []hex.Hex
	// Notes are for the mover, and follow it.
	Notes []engine.Event
}

// Confide gives one seat a note: after the leg, if one is under way. l may be nil.
func (l *Leg[U]) Confide(p *engine.Play, seat engine.Seat, text string) {
	e := engine.Event{Kind: engine.Noted, Seat: seat, To: []engine.Seat{seat}, Text: text}
	if l != nil && len(l.Path) > 0 {
		l.Notes = append(l.Notes, e)
	} else {
		p.Emit(e)
	}
}

// Tell reports the move so far, and starts the next leg. Hidden units only leave a track. The
// manner follows the verb, and the cost ends what the mover alone is told.
func (l *Leg[U]) Tell(p *engine.Play, tracks *Tracks, manner, cost string) {
	if len(l.Path) == 0 {
		return
	}
	to := l.Path[len(l.Path)-1]
	tell := func(units []U, only []engine.Seat, cost string) {
		verb, hexes := "move", slices.Concat([]hex.Hex{l.From}, l.Path)
		if l.From == hex.None {
			verb, hexes = "enter", hexes[1:]
		}
		if len(units) == 1 {
			verb += "s"
		}
		text := fmt.Sprintf("%s %s%s to %s%s", roster.All(units), verb, manner, hex.ByWayOf(l.Path), cost)
		p.Emit(engine.Event{Kind: engine.Moved, Seat: l.Mover, To: only, Text: text, Hexes: hexes})
	}
	if len(l.Shown) > 0 {
		tracks.Tell(p, l.Mover)
		tell(l.Shown, nil, "")
	}
	if len(l.Hidden) > 0 {
		tell(l.Hidden, []engine.Seat{l.Mover}, cost)
		tracks.Add(p, Track{From: l.From, To: to, Count: len(l.Hidden)})
	}
	for _, e := range l.Notes {
		p.Emit(e)
	}
	l.From, l.Path, l.Notes = to, nil, nil
}

// Sort parts a stack into Shown and Hidden, as a leg begins. A check hides them all, so that it
// shows what each move costs.
func (l *Leg[U]) Sort(p *engine.Play, stack []U, isUp func(U) bool) {
	l.Shown, l.Hidden = nil, nil
	for _, u := range stack {
		if isUp(u) && !p.Trial() {
			l.Shown = append(l.Shown, u)
		} else {
			l.Hidden = append(l.Hidden, u)
		}
	}
}
