package pbem

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem/pgp"
)

// Sign returns the record as a file, with a signature by key.
func (r Record) Sign(key *pgp.PrivateKey, at time.Time) ([]byte, error) {
	unsigned, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	part, err := SignedPart(unsigned)
	if err != nil {
		return nil, err
	}
	signature, err := key.Sign(part, at)
	if err != nil {
		return nil, err
	}
	r.Signature = signature.Armoured()
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(r)
	return out.Bytes(), err
}

// SignedPart returns the bytes that a record's signature covers: its JSON
// without the field "signature", with names sorted, no spacing and the fewest
// escapes. So a file may be laid out again without harm. docs/fairness.md
// specifies the form, and it is permanent.
func SignedPart(record []byte) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(record))
	decoder.UseNumber()
	var fields map[string]any
	if err := decoder.Decode(&fields); err != nil {
		return nil, err
	}
	delete(fields, "signature")
	return appendCanonical(make([]byte, 0, len(record)), fields), nil
}

func appendCanonical(out []byte, value any) []byte {
	switch v := value.(type) {
	case map[string]any:
		out = append(out, '{')
		for i, name := range slices.Sorted(maps.Keys(v)) {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendCanonical(append(appendQuoted(out, name), ':'), v[name])
		}
		return append(out, '}')
	case []any:
		out = append(out, '[')
		for i, item := range v {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendCanonical(out, item)
		}
		return append(out, ']')
	case string:
		return appendQuoted(out, v)
	case nil:
		return append(out, "null"...)
	}
	return fmt.Append(out, value) // a number or a boolean
}

func appendQuoted(out []byte, text string) []byte {
	const special, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	out = append(out, '"')
	for _, b := range []byte(text) {
		if b >= ' ' && b != '"' && b != '\\' {
			out = append(out, b)
		} else if i := strings.IndexByte(special, b); i >= 0 {
			out = append(out, '\\', letters[i])
		} else {
			out = fmt.Appendf(out, `\u%04x`, b)
		}
	}
	return append(out, '"')
}
