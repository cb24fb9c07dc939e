package store

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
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

// Append adds to a game's ledger and events. It advances g.Events, so the game
// must be stored afterwards.
func (t *Tx) Append(g *Game, change engine.Change) error {
	for _, entry := range change.Entries {
		if err := t.put(entries, numbered(g.Name, uint64(entry.Number)), entry); err != nil {
			return err
		}
	}
	if len(change.Events) == 0 {
		return nil
	}
	g.Events += len(change.Events)
	return t.put(events, numbered(g.Name, uint64(g.Events-1)), news(change.Events))
}

// Ledger returns a game's whole ledger, sealed entries included.
func (t *Tx) Ledger(game string) ([]ledger.Entry, error) {
	a, err := t.archive(game)
	if err != nil {
		return nil, err
	}
	later, err := list[ledger.Entry](t, entries, game, 0)
	if err != nil {
		return nil, err
	}
	return append(a.Ledger, later...), nil
}

// Events returns a game's events, secret ones included, from a number on. The
// first is number 0.
func (t *Tx) Events(game string, from int) ([]engine.Event, error) {
	a, err := t.archive(game)
	if err != nil {
		return nil, err
	}
	later, err := t.eventsFrom(game, uint64(from))
	if err != nil || from < 0 || from >= len(a.Events) {
		return later, err
	}
	return append(a.Events[from:], later...), nil
}

// eventsFrom reads those that are outside any archive.
func (t *Tx) eventsFrom(game string, from uint64) ([]engine.Event, error) {
	records, err := list[news](t, events, game, from)
	if records == nil {
		return nil, err
	}
	// The first record may begin with earlier ones.
	key, _ := t.bucket(events).Cursor().Seek(numbered(game, from))
	wanted := int(binary.BigEndian.Uint64(key[len(prefix(game)):]) + 1 - from)
	records[0] = records[0][max(0, len(records[0])-wanted):]
	return slices.Concat(records...), nil
}
