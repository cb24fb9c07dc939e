package store

import (
	"encoding/json"
	"slices"

	"github.com/umpire/umpire/engine"
)

// news is a record of the bucket events: all that one transaction added to a game, under the
// number of the last.
type news []engine.Event

// UnmarshalJSON also takes one event alone, as formats up to 4 stored each.
func (n *news) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		*n = make(news, 1)
		return json.Unmarshal(data, &(*n)[0])
	}
	return json.Unmarshal(data, (*[]engine.Event)(n))
}

// appendTo takes a list that is not empty.
func (n news) appendTo(out []byte) []byte {
	out = slices.Grow(out, len(n)*usualEvent)
	before := byte('[')
	for i := range n {
		out, before = appendEvent(append(out, before), &n[i]), ','
	}
	return append(out, ']')
}

// usualEvent is room enough for most, in bytes.
const usualEvent = 192

// appendEvent writes what json.Marshal would. A letter has dozens of events, so the usual
// kind is written by hand.
func appendEvent(out []byte, e *engine.Event) []byte {
	if len(e.To)+len(e.Tracks) > 0 || e.Spared || !isBare(string(e.Kind)) || !isBare(string(e.Seat)) || !isBare(e.Text) {
		data, _ := json.Marshal(e) // no event fails
		return append(out, data...)
	}
	out = append(append(out, `{"kind":"`...), e.Kind...)
	if e.Seat != "" {
		out = append(append(out, `","seat":"`...), e.Seat...)
	}
	out = append(append(append(out, `","text":"`...), e.Text...), '"')
	before := `,"hexes":["`
	for _, h := range e.Hexes {
		out, before = append(append(out, before...), h.String()...), `","`
	}
	if len(e.Hexes) > 0 {
		out = append(out, `"]`...)
	}
	return append(out, '}')
}

// isBare reports whether JSON has a text between quotes just as it is.
func isBare(text string) bool {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return false
		}
	}
	return true
}
