package store

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func TestAnEventIsWrittenAsTheLibraryWould(t *testing.T) {
	full := reflect.ValueOf(engine.Event{
		Kind: engine.Moved, Seat: "red", To: []engine.Seat{"red"}, Spared: true, Text: "R1 moves",
		Hexes: []hex.Hex{101, 1202}, Tracks: [][2]hex.Hex{{101, 102}},
	})
	var all []engine.Event
	for fields := range 1 << full.NumField() {
		var e engine.Event
		for i := range full.NumField() {
			if full.Field(i).IsZero() {
				t.Fatalf("give %s a value here, and see that appendEvent writes it", full.Type().Field(i).Name)
			}
			if fields>>i&1 == 1 {
				reflect.ValueOf(&e).Elem().Field(i).Set(full.Field(i))
			}
		}
		all = append(all, e)
	}
	for c := range 256 {
		all = append(all, engine.Event{Text: string([]byte{'a', byte(c)})}, engine.Event{Seat: engine.Seat([]byte{byte(c)})})
	}
	for _, e := range all {
		if want, _ := json.Marshal(e); string(appendEvent(nil, &e)) != string(want) {
			t.Errorf("got %s, want %s", appendEvent(nil, &e), want)
		}
	}
}
