package hexmap

import (
	"reflect"
	"slices"
	"sync"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// counter is what a map shows of an engine.Counter.
type counter struct {
	Seat                        engine.Seat
	Name, Label, Values         string
	Hex                         hex.Hex
	Facing                      int
	FaceDown, Covered, Hampered bool
}

// subject is all that a picture is drawn from. So where two are equal, one seat's picture
// can tell the other nothing.
type subject struct {
	// sheet has only its map, key, sides, markers and areas.
	sheet    engine.Sheet
	counters []counter
	fought   []hex.Hex
	wanted   *Ground
}

func subjectOf(sheet engine.Sheet, wanted *Ground, events []engine.Event) *subject {
	s := &subject{
		sheet:    engine.Sheet{Map: sheet.Map, Key: sheet.Key, Sides: sheet.Sides, Markers: sheet.Markers, Areas: sheet.Areas},
		counters: make([]counter, 0, len(sheet.Counters)), wanted: wanted,
	}
	for i := range sheet.Counters {
		if c := &sheet.Counters[i]; !c.Eliminated {
			s.counters = append(s.counters, counter{c.Seat, c.Name, c.Label, c.Values, c.Hex, c.Facing, c.FaceDown, c.Covered, c.Hampered})
		}
	}
	for _, e := range events {
		if e.Kind == engine.Attacked {
			s.fought = append(s.fought, e.Hexes...)
		}
	}
	return s
}

func (s *subject) equal(other *subject) bool {
	return slices.Equal(s.counters, other.counters) && slices.Equal(s.fought, other.fought) &&
		slices.Equal(s.wanted.wanted, other.wanted.wanted) && reflect.DeepEqual(s.sheet, other.sheet)
}

// Tracer draws a picture once for two reports. Where nothing on the map is hidden, both
// seats' reports on a letter have the same one. The zero value is ready, and is safe for
// concurrent use. A nil one remembers nothing.
type Tracer struct {
	mu sync.Mutex
	// last is nil once it has served twice.
	last    *subject
	picture func() Picture
}

// Draw is the function of that name. Neither what it is given nor the picture may change afterwards.
func (t *Tracer) Draw(sheet engine.Sheet, wanted *Ground, events []engine.Event) Picture {
	if t == nil {
		return Draw(sheet, wanted, events)
	}
	s := subjectOf(sheet, wanted, events)
	t.mu.Lock()
	if t.last != nil && s.equal(t.last) {
		t.last = nil
	} else {
		t.last, t.picture = s, sync.OnceValue(s.draw)
	}
	picture := t.picture
	t.mu.Unlock()
	return picture()
}
