package hexmap

import (
	"reflect"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func TestATracerRepeatsOnlyTheSamePicture(t *testing.T) {
	type given struct {
		sheet  engine.Sheet
		wanted *Ground
		events []engine.Event
	}
	m := readMap(t, valley)
	fresh := func() *given {
		g := &given{sheet: engine.Sheet{Map: m, Sides: sides, Counters: []engine.Counter{{Seat: "red", Label: "A", Values: "1-2", Hex: 101}}}}
		g.wanted = NewGround(m)
		g.wanted.want(101)
		return g
	}
	for name, change := range map[string]func(*given){
		"face down": func(g *given) { g.sheet.Counters[0].FaceDown = true },
		"values":    func(g *given) { g.sheet.Counters[0].Values = "9-9" },
		"marker":    func(g *given) { g.sheet.Markers = []engine.Marker{{Hex: 201, Label: "MINE"}} },
		"area":      func(g *given) { g.sheet.Areas = []engine.Area{{Hexes: []hex.Hex{201}, Mark: 'z'}} },
		"key":       func(g *given) { g.sheet.Key = map[string]string{"town": "1 MP"} },
		"bridge":    func(g *given) { g.sheet.Map = m.WithoutBridges([]hex.Hex{201}) },
		"ground":    func(g *given) { g.wanted.AddAll() },
		"combat":    func(g *given) { g.events = []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{101}}} },
	} {
		var tracer Tracer
		first, other := fresh(), fresh()
		change(other)
		before := tracer.Draw(first.sheet, first.wanted, first.events)
		got := tracer.Draw(other.sheet, other.wanted, other.events)
		if reflect.DeepEqual(got, before) || !reflect.DeepEqual(got, Draw(other.sheet, other.wanted, other.events)) {
			t.Errorf("with another %s, the picture is %+v", name, got)
		}
		if again := tracer.Draw(other.sheet, other.wanted, other.events); &again.Strips[0] != &got.Strips[0] {
			t.Errorf("with the same %s, the picture is drawn again", name)
		}
	}
}
