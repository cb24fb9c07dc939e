package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"github.com/umpire/umpire/engine/memo"
	"github.com/umpire/umpire/engine/nested"
)

// ErrDamaged marks a record that cannot be read. Other records may be sound.
var ErrDamaged = errors.New("the record is damaged")

// ErrUnfit marks a record that cannot be written for what it holds. Unlike a
// failure of the disk, that will not pass.
var ErrUnfit = errors.New("the record cannot be stored")

// Tx is one transaction. What it returns is a copy, which outlives it. A method
// that looks up one record returns nil if there is none.
type Tx struct {
	tx *bbolt.Tx
	// unrepeatable says that the journal must have what the transaction writes.
	unrepeatable bool
	// fresh is the store's. A migration has none.
	fresh *memo.Table[uint64, freshReport]
}

func (t *Tx) bucket(name bucket) *bbolt.Bucket { return t.tx.Bucket([]byte(name)) }

func (t *Tx) put(name bucket, key []byte, value any) error {
	_, err := t.write(name, key, value)
	return err
}

// write is put, and returns what it has stored.
func (t *Tx) write(name bucket, key []byte, value any) ([]byte, error) {
	data, err := encode(value)
	if err == nil {
		err = t.putRaw(name, key, data)
	}
	if err != nil {
		return nil, fmt.Errorf("storing %q in %s: %w (%w)", key, name, ErrUnfit, err)
	}
	return data, nil
}

// encode is json.Marshal, with short cuts for the records that every letter writes.
func encode(value any) ([]byte, error) {
	switch v := value.(type) {
	case *Game:
		return nested.Marshal(v, "match", &v.Match)
	case *Report:
		return nested.Marshal(v, "state", &v.State)
	}
	return json.Marshal(value)
}

// putRaw and delete are the only ways in which a record changes.
func (t *Tx) putRaw(name bucket, key, data []byte) error {
	if err := t.bucket(name).Put(key, data); err != nil {
		return err
	}
	return t.track(name, key)
}

func (t *Tx) delete(name bucket, key []byte) error {
	if err := t.track(name, key); err != nil { // first, since key may point into the record
		return err
	}
	return t.bucket(name).Delete(key)
}

func get[T any](t *Tx, name bucket, key string) (*T, error) {
	data := t.bucket(name).Get([]byte(key))
	if data == nil {
		return nil, nil
	}
	return decode[T](name, []byte(key), data)
}

func decode[T any](name bucket, key, data []byte) (*T, error) {
	value := new(T)
	var err error
	switch v := any(value).(type) {
	case *Game:
		err = nested.Unmarshal(data, v, "match", &v.Match)
	case *Report:
		err = nested.Unmarshal(data, v, "state", &v.State)
	default:
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %q in %s: %w (%w); restore the database from a backup", key, name, ErrDamaged, err)
	}
	return value, nil
}

// numbered makes keys that keep one owner's records together and in order.
func numbered(owner string, n uint64) []byte {
	return binary.BigEndian.AppendUint64(append(append(make([]byte, 0, len(owner)+9), owner...), 0), n)
}

func prefix(owner string) []byte { return []byte(owner + "\x00") }

// list reads an owner's records, from a number on.
func list[T any](t *Tx, name bucket, owner string, from uint64) ([]T, error) {
	var all []T
	cursor, own := t.bucket(name).Cursor(), prefix(owner)
	for key, data := cursor.Seek(numbered(owner, from)); bytes.HasPrefix(key, own); key, data = cursor.Next() {
		value, err := decode[T](name, key, data)
		if err != nil {
			return nil, err
		}
		all = append(all, *value)
	}
	return all, nil
}

// every reads a whole bucket, in the order of its keys.
func every[T any](t *Tx, name bucket) ([]T, error) {
	var all []T
	err := t.bucket(name).ForEach(func(key, data []byte) error {
		value, err := decode[T](name, key, data)
		if err == nil {
			all = append(all, *value)
		}
		return err
	})
	return all, err
}
