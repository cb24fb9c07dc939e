package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.etcd.io/bbolt"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/ledger"
)

// Examination is what Examine found.
type Examination struct {
	// Format is the file's own, or zero if it cannot be told.
	Format int
	// Broken is what is wrong with the file as a whole. If there is any, no record
	// was read.
	Broken []error
	// Records counts those that were read, and Unreadable lists the damaged ones.
	Records    int
	Unreadable []Unreadable
}

// Unreadable is a record that does not decode. The decoder's words are not kept, since
// they may quote a secret.
type Unreadable struct{ Bucket, Key string }

// Examine checks a file's pages and decodes each record, and then lets the caller
// judge them. It changes nothing, and outlives any damage. Its error means that the
// file could not be examined: it is missing, in use or of a newer format.
func Examine(path string, judge func(*Tx)) (e Examination, err error) {
	release, err := Reserve(path)
	if err != nil {
		return e, err
	}
	defer release()
	if e.Broken, err = walkPages(path); err != nil || len(e.Broken) > 0 {
		return e, err
	}
	db, err := lock(path, bbolt.Options{ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		e.Broken = append(e.Broken, err)
		return e, nil
	}
	s := storeOf(db)
	defer s.Close()
	if e.Broken = s.checkTree(); len(e.Broken) > 0 {
		return e, nil
	}
	switch e.Format, err = s.format(); {
	case err != nil || e.Format == 0:
		e.Broken = append(e.Broken, errors.New("it has no format version"))
		return e, nil //nolint:nilerr // that is a finding
	case e.Format > Version:
		return e, fmt.Errorf("cannot read %s: %w", path, NewerError{e.Format, Version})
	case e.Format < Version:
		if s, err = convertedCopy(path); err != nil {
			return e, err
		}
		defer s.Close()
	}
	err = s.View(func(tx *Tx) error {
		if e.readRecords(tx); len(e.Broken) == 0 {
			judge(tx)
		}
		return nil
	})
	return e, err
}

func (s *Store) checkTree() (faults []error) {
	err := s.db.View(func(tx *bbolt.Tx) error {
		for fault := range tx.Check() {
			faults = append(faults, fault)
		}
		return nil
	})
	if err != nil {
		faults = append(faults, err)
	}
	return faults
}

func convertedCopy(path string) (s *Store, err error) {
	folder, err := os.MkdirTemp("", "umpire-")
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s to read its older format: %w; set TMPDIR to a folder that this user may write", path, err)
	}
	defer os.RemoveAll(folder)
	file, err := os.Create(filepath.Join(folder, "umpire.db"))
	if err == nil {
		err = errors.Join(copyFile(file, path), file.Close())
	}
	if err == nil {
		s, err = OpenCopy(file.Name())
	}
	if err == nil {
		s.scratch = folder
	}
	return s, err
}

// recordsOf has, for every bucket, what one of its records decodes into.
var recordsOf = map[bucket]func(key []byte) any{
	meta: metaRecord, games: blank[Game], components: blank[component.Set], entries: blank[ledger.Entry],
	events: blank[news], held: blank[Held], tickets: blank[Ticket], players: blank[Player], seen: blank[time.Time],
	tallies: blank[tally], outbox: blank[Report], sent: blank[time.Time], unreachable: blank[Unreachable],
	due: blank[Alarm], vacancies: blank[bool], lastReports: blank[LastReport], changed: blank[uint64],
	archives: func(key []byte) any {
		if bytes.HasPrefix(key, queued) {
			return new(bool)
		}
		return new(archive)
	},
}

func blank[T any]([]byte) any { return new(T) }

func metaRecord(key []byte) any {
	switch name := string(key); {
	case name == pulseKey:
		return new(Pulse)
	case name == journalKey:
		return new(Journal)
	case name == restorationKey:
		return new(Restoration)
	case name == censusKey:
		return new(Census)
	case name == lastLetterKey:
		return new(time.Time)
	case name == urgentKey, bytes.Equal(key, versionKey):
		return new(uint64)
	case strings.HasPrefix(name, setbackKey("")):
		return new(Setback)
	}
	return new(any)
}

// plain returns a record's JSON, and an empty value to decode it into.
func plain(name bucket, key, stored []byte) (data []byte, record any, err error) {
	record = recordsOf[name](key)
	if _, packed := record.(*archive); packed {
		stored, err = gunzip(stored)
	}
	return stored, record, err
}

func (e *Examination) readRecords(t *Tx) {
	for _, name := range slices.Sorted(maps.Keys(recordsOf)) {
		b := t.bucket(name)
		if b == nil {
			e.Broken = append(e.Broken, fmt.Errorf("the bucket %q is missing", name))
			continue
		}
		cursor := b.Cursor()
		for key, data := cursor.First(); key != nil; key, data = cursor.Next() {
			e.Records++
			if data, record, err := plain(name, key, data); err != nil || json.Unmarshal(data, record) != nil {
				e.Unreadable = append(e.Unreadable, Unreadable{Bucket: string(name), Key: string(key)})
			}
		}
	}
}

// EachTicket visits every ticket that can be read.
func (t *Tx) EachTicket(visit func(code string, ticket *Ticket)) { each(t, tickets, visit) }

// EachPlayer visits every player that can be read.
func (t *Tx) EachPlayer(visit func(address string, player *Player)) { each(t, players, visit) }

func each[T any](t *Tx, name bucket, visit func(string, *T)) {
	cursor := t.bucket(name).Cursor()
	for key, data := cursor.First(); key != nil; key, data = cursor.Next() {
		if value, err := decode[T](name, key, data); err == nil {
			visit(string(key), value)
		}
	}
}

// Chronicled names, in order, every game of which some history is stored.
func (t *Tx) Chronicled() []string {
	var names []string
	for _, name := range []bucket{entries, events, archives} {
		cursor := t.bucket(name).Cursor()
		for key, _ := cursor.First(); key != nil; {
			owner, _, _ := bytes.Cut(key, []byte{0})
			if len(owner) > 0 {
				names = append(names, string(owner))
			}
			key, _ = cursor.Seek([]byte(string(owner) + "\x01"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
