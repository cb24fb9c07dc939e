package store

import (
	"bytes"
	"encoding/binary"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
)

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
func (t *Tx) eventsFrom(game string, from uint64) (all []engine.Event, err error) {
	cursor, own := t.bucket(events).Cursor(), prefix(game)
	for key, data := cursor.Seek(numbered(game, from)); bytes.HasPrefix(key, own); key, data = cursor.Next() {
		batch, err := decode[news](events, key, data)
		if err != nil {
			return nil, err
		}
		wanted := binary.BigEndian.Uint64(key[len(own):]) + 1 - from
		all = append(all, (*batch)[uint64(len(*batch))-min(uint64(len(*batch)), wanted):]...)
	}
	return all, nil
}
