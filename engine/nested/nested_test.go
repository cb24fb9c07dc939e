package nested_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/umpire/umpire/engine/nested"
)

type outer struct {
	Before any             `json:"before"`
	Game   json.RawMessage `json:"game,omitempty"`
	After  string          `json:"after"`
}

// FuzzNestedAgreesWithTheLibrary holds both ways for every sound text.
func FuzzNestedAgreesWithTheLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"before":1,"game":{"a":[{"b":"}"}],"game":{}},"after":"x"}`,
		`{"before":{"game":{"decoy":1}},"game":{"a":"\\"},"after":"\"game\":{"}`,
		`{"before":"game","after":"game"}`, `{"game":null}`, `{"game":0}`, `{"game":0.5}`, `{"game":[1]}`,
		`{"game":{"a":1},"game":{"b":2}}`, `{"Game":{"a":1},"game":{"b":2}}`, `{"game":{"a":1},"game":{}}`,
		`{ "game" : { "a" : 1 } }`, `{"game":{"a":1`, `{"game":{"a":"\`, `[{"game":{}}]`, `{"game":{},"after":1}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var want, got outer
		wantErr, err := json.Unmarshal(data, &want), nested.Unmarshal(data, &got, "game", &got.Game)
		if wantErr != nil {
			if err == nil && json.Valid(got.Game) {
				t.Errorf("%s passes, and so does its inner document", data)
			}
			return
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s is read as %s (%v), want %s", data, got, err, want)
		}
		if want.Game != nil {
			want.Game, _ = json.Marshal(want.Game)
		}
		wantData, _ := json.Marshal(want)
		if data, err := nested.Marshal(&want, "game", &want.Game); err != nil || !bytes.Equal(data, wantData) {
			t.Errorf("it is written as %s (%v), want %s", data, err, wantData)
		}
	})
}
