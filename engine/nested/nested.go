// Package nested reads and writes JSON objects that carry another document in one member,
// as a stored game carries its match, that its game, and that its position. Left to itself,
// encoding/json scans the inner text twice more at every level. The bytes are the same
// either way. The package must not know what any document means.
package nested

import (
	"bytes"
	"encoding/json"
	"slices"
)

// placeholder stands for the inner document while the outer is read or written.
var placeholder = json.RawMessage(`{"nested":0}`)

// Marshal is json.Marshal of a pointer to a struct. inner points to the field with that name,
// and changes meanwhile. It must hold what json.Marshal wrote, since it is not checked.
func Marshal(outer any, name string, inner *json.RawMessage) ([]byte, error) {
	text := *inner
	if len(text) == 0 {
		return json.Marshal(outer)
	}
	*inner = placeholder
	data, err := json.Marshal(outer)
	*inner = text
	from, to, found := member(data, name)
	if err != nil || !found {
		return json.Marshal(outer)
	}
	return slices.Concat(data[:from], text, data[to:]), nil
}

// Unmarshal is json.Unmarshal likewise. Of the inner document it checks only that its brackets
// close, so any other fault shows when that is read.
func Unmarshal(data []byte, outer any, name string, inner *json.RawMessage) error {
	from, to, found := member(data, name)
	if !found {
		return json.Unmarshal(data, outer)
	}
	err := json.Unmarshal(slices.Concat(data[:from], placeholder, data[to:]), outer)
	if err != nil || !bytes.Equal(*inner, placeholder) {
		return json.Unmarshal(data, outer) // which knows the place of a fault, and what to make of a name that comes twice
	}
	*inner = bytes.Clone(data[from:to])
	return nil
}

// member finds the value of one, if that is an object and follows its name without a space.
func member(data []byte, name string) (from, to int, found bool) {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			start := i + 1
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			if depth == 1 && i+2 < len(data) && string(data[i+1:i+3]) == ":{" && string(data[start:i]) == name {
				from = i + 2
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 1 && from > 0 {
				return from, i + 1, true
			}
		}
	}
	return 0, 0, false
}
