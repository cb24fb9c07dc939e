package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
)

// archive is the history of a finished game, stored as one record of gzipped
// JSON. Whatever is appended later is stored singly, and read after it.
type archive struct {
	Ledger []ledger.Entry `json:"ledger"`
	Events []engine.Event `json:"events"`
}

// The games that wait to be archived are filed in the same bucket, under an owner
// that no game can have.
var queued = prefix("")

func queueKey(game string) []byte { return append(prefix(""), game...) }

// archive returns an empty one for a game that has none.
func (t *Tx) archive(game string) (*archive, error) {
	packed := t.bucket(archives).Get([]byte(game))
	if packed == nil {
		return &archive{}, nil
	}
	data, err := gunzip(packed)
	if err != nil {
		return nil, damaged(archives, []byte(game), err)
	}
	return decode[archive](archives, []byte(game), data)
}

func gunzip(packed []byte) ([]byte, error) {
	unpacking, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacking)
}

func damaged(name bucket, key []byte, cause error) error {
	return fmt.Errorf("reading %q in %s: %w (%w); restore the database from a backup", key, name, ErrDamaged, cause)
}

func (a archive) pack() ([]byte, error) {
	var packed bytes.Buffer
	packing := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(packing).Encode(a), packing.Close())
	return packed.Bytes(), err
}

// queueArchive notes a game that is over and has history outside an archive.
func (t *Tx) queueArchive(g *Game) error {
	if !g.Over || !t.owns(entries, g.Name) && !t.owns(events, g.Name) {
		return nil
	}
	return t.put(archives, queueKey(g.Name), true)
}

func (t *Tx) owns(name bucket, owner string) bool {
	key, _ := t.bucket(name).Cursor().Seek(prefix(owner))
	return bytes.HasPrefix(key, prefix(owner))
}

// Unarchived names the finished games that Archive has yet to pack. It reads no game.
func (t *Tx) Unarchived() []string {
	var names []string
	cursor := t.bucket(archives).Cursor()
	for key, _ := cursor.Seek(queued); bytes.HasPrefix(key, queued); key, _ = cursor.Next() {
		names = append(names, string(key[len(queued):]))
	}
	return names
}

// Archive packs a finished game's ledger and events into one record. Ledger and
// Events give the same before and after. A history with a gap is left as it is,
// since packing would hide which of it is missing.
func (t *Tx) Archive(game string) error {
	g, err := t.Game(game)
	if err != nil {
		return err
	}
	if g == nil || !g.Over {
		return t.delete(archives, queueKey(game))
	}
	var a archive
	if a.Ledger, err = t.Ledger(game); err != nil {
		return err
	}
	if a.Events, err = t.Events(game, 0); err != nil {
		return err
	}
	if _, err := ledger.Verify(a.Ledger); err != nil {
		return damaged(entries, []byte(game), err)
	}
	if len(a.Events) != g.Events {
		return damaged(events, []byte(game), fmt.Errorf("there are %d of %d", len(a.Events), g.Events))
	}
	packed, err := a.pack()
	if err != nil {
		return err
	}
	return errors.Join(t.putRaw(archives, []byte(game), packed), t.delete(archives, queueKey(game)),
		t.deleteOwned(entries, game), t.deleteOwned(events, game), t.retire(g))
}

// retire drops what only a game in progress needs. Its tickets and last reports
// stay, for press, queries and `resend`.
func (t *Tx) retire(g *Game) error {
	g.Motions = nil
	for i := range g.Seats {
		g.Seats[i].Early = nil
	}
	return errors.Join(t.put(games, []byte(g.Name), g), t.SetAlarm(Alarm{Game: g.Name}), t.SetVacant(g.Name, false))
}

func (t *Tx) deleteOwned(name bucket, owner string) error {
	var keys [][]byte
	cursor := t.bucket(name).Cursor()
	for key, _ := cursor.Seek(prefix(owner)); bytes.HasPrefix(key, prefix(owner)); key, _ = cursor.Next() {
		keys = append(keys, bytes.Clone(key))
	}
	for _, key := range keys {
		if err := t.delete(name, key); err != nil {
			return err
		}
	}
	return nil
}
