package store

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"

	"go.etcd.io/bbolt"
)

// Nothing indexes the records that mention an address, so erasing one means reading
// the whole file. That is done in three steps, of which the long one only reads.

// Erased is what stands for an erased address in the middle of a text.
const Erased = "(forgotten)"

const erasing = "erasing"

// Trace is a record that may mention an address.
type Trace struct {
	Bucket string
	Key    []byte
}

// RequestErasure drops an address's own file, and notes that the rest is to follow.
func (t *Tx) RequestErasure(address string) error {
	if err := t.delete(players, []byte(address)); err != nil {
		return err
	}
	return t.put(meta, append(prefix(erasing), address...), true)
}

// CancelErasure takes that note back.
func (t *Tx) CancelErasure(address string) error {
	return t.delete(meta, append(prefix(erasing), address...))
}

// Erasures lists the addresses that are still to be erased.
func (t *Tx) Erasures() (addresses []string) {
	cursor, own := t.bucket(meta).Cursor(), prefix(erasing)
	for key, _ := cursor.Seek(own); bytes.HasPrefix(key, own); key, _ = cursor.Next() {
		addresses = append(addresses, string(key[len(own):]))
	}
	return addresses
}

// Traces searches every key and value of every bucket. It also finds a longer
// address of which this one is a part.
func (t *Tx) Traces(address string) (traces []Trace, err error) {
	quoted, err := json.Marshal(address)
	if err != nil {
		return nil, err
	}
	err = t.tx.ForEach(func(name []byte, b *bbolt.Bucket) error {
		return b.ForEach(func(key, data []byte) error {
			if bytes.Contains(key, []byte(address)) || bytes.Contains(data, quoted[1:len(quoted)-1]) {
				traces = append(traces, Trace{string(name), slices.Clone(key)})
			}
			return nil
		})
	})
	return traces, err
}

// Erase deletes those of some records that are an address's own, and takes the address
// out of the others. A game's history is left alone, since its hashes would break.
// Only a player's own words can have put an address there. The journal's marks stay until it
// has filed the deletions, or a restore would bring the records back.
func (t *Tx) Erase(address string, traces []Trace) error {
	t.Unrepeatable()
	e := newEraser(address)
	for _, trace := range traces {
		name := bucket(trace.Bucket)
		if slices.Contains([]bucket{entries, events, archives, components, changed}, name) {
			continue
		}
		if name == games {
			if err := t.dropLastReportsOf(string(trace.Key), address); err != nil {
				return err
			}
		}
		var record any
		decoder := json.NewDecoder(bytes.NewReader(t.bucket(name).Get(trace.Key)))
		decoder.UseNumber()
		readable := decoder.Decode(&record) == nil
		fields, _ := record.(map[string]any)
		var err error
		switch {
		case e.mention.Match(trace.Key) || fields["address"] == address || fields["to"] == address:
			err = t.delete(name, trace.Key)
		case readable:
			err = t.put(name, trace.Key, e.without(record))
		}
		if err != nil {
			return err
		}
	}
	return t.CancelErasure(address)
}

// dropLastReportsOf is needed because a kept report does not name its reader.
func (t *Tx) dropLastReportsOf(name, address string) error {
	game, _ := t.Game(name) // a damaged game must not hold up the rest
	if game == nil {
		return nil
	}
	for _, seat := range game.Seats {
		if seat.Address == address {
			if err := t.DropLastReport(name, seat.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

type eraser struct {
	address string
	// mention finds the address, with its neighbours, where it is not part of a longer one.
	mention *regexp.Regexp
}

func newEraser(address string) eraser {
	return eraser{address, regexp.MustCompile(`(^|[^\pL\pN._%+&'=-])` + regexp.QuoteMeta(address) + `($|\.$|\.[^\pL\pN]|[^\pL\pN.-])`)}
}

// without goes by no field's name but those of a game's own state, so that it also
// serves for fields that are added later.
func (e eraser) without(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			if field == e.address {
				delete(v, name)
			} else if name != "match" && name != "state" && name != "events" {
				v[name] = e.without(field)
			}
		}
	case []any:
		v = slices.DeleteFunc(v, func(item any) bool { return item == e.address })
		for i := range v {
			v[i] = e.without(v[i])
		}
		return v
	case string:
		for e.mention.MatchString(v) {
			v = e.mention.ReplaceAllString(v, "${1}"+Erased+"${2}")
		}
		return v
	}
	return value
}
