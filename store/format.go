package store

import (
	"errors"
	"fmt"
	"strconv"

	"go.etcd.io/bbolt"
)

// Version is the format that this release writes. Raise it for any change that
// an older release would misread or drop, a new field included. Then add a
// migration, and a sample as testdata/README.md describes.
const Version = 5

// migrations[n] takes a file from version n to n+1. Version 0 is an empty file.
// They run in one transaction, so a failure leaves the file as it was.
var migrations = []func(*bbolt.Tx) error{
	addBuckets(meta, games, components, entries, events, held, tickets, players, seen, tallies, outbox),
	addBuckets(sent, unreachable),
	inTurn(addBuckets(due, vacancies, lastReports, archives, changed), queueFinishedGames),
	inTurn(), // players and reports gained the field "format"
	inTurn(), // new events are stored in lists, and a kept report has a record of its own from its next writing
}

type bucket string

// The buckets, with their keys. A number is eight bytes, big-endian.
const (
	meta        bucket = "meta"         // "version"
	games       bucket = "games"        // game
	components  bucket = "components"   // digest
	entries     bucket = "ledger"       // game, 0, number
	events      bucket = "events"       // game, 0, number of the last in the record
	held        bucket = "held"         // game
	tickets     bucket = "tickets"      // code
	players     bucket = "players"      // address
	seen        bucket = "seen"         // fingerprint
	tallies     bucket = "tallies"      // what is counted
	outbox      bucket = "outbox"       // address, 0, number
	sent        bucket = "sent"         // number
	unreachable bucket = "unreachable"  // address
	due         bucket = "due"          // time, game
	vacancies   bucket = "vacancies"    // game
	lastReports bucket = "last-reports" // game, 0, seat; and one more 0 for the report itself
	archives    bucket = "archives"     // game; or 0, game for one that waits to be packed
	changed     bucket = "changed"      // bucket, 0, key
)

var versionKey = []byte("version")

func addBuckets(names ...bucket) func(*bbolt.Tx) error {
	return func(tx *bbolt.Tx) error {
		for _, name := range names {
			if _, err := tx.CreateBucket([]byte(name)); err != nil {
				return err
			}
		}
		return nil
	}
}

func inTurn(steps ...func(*bbolt.Tx) error) func(*bbolt.Tx) error {
	return func(tx *bbolt.Tx) error {
		for _, step := range steps {
			if err := step(tx); err != nil {
				return err
			}
		}
		return nil
	}
}

// queueFinishedGames passes over a damaged game, which must not stop the others.
func queueFinishedGames(tx *bbolt.Tx) error {
	t := &Tx{tx: tx}
	for _, name := range t.GameNames() {
		if g, _ := t.Game(name); g != nil {
			if err := t.queueArchive(g); err != nil {
				return err
			}
		}
	}
	return nil
}

func upgrade(tx *bbolt.Tx, steps []func(*bbolt.Tx) error) error {
	version, err := versionOf(tx)
	if err != nil {
		return err
	}
	if version > len(steps) {
		return NewerError{version, len(steps)}
	}
	for ; version < len(steps); version++ {
		if err := steps[version](tx); err != nil {
			return fmt.Errorf("converting it from format version %d: %w; it is unchanged, so the release that wrote it still runs", version, err)
		}
	}
	return tx.Bucket([]byte(meta)).Put(versionKey, []byte(strconv.Itoa(version)))
}

// NewerError means that a later release wrote the file.
type NewerError struct{ Version, Known int }

func (e NewerError) Error() string {
	return fmt.Sprintf("its format is version %d, and this release reads up to version %d; run the newer umpire that wrote it", e.Version, e.Known)
}

func versionOf(tx *bbolt.Tx) (int, error) {
	if first, _ := tx.Cursor().First(); first == nil {
		return 0, nil
	}
	if b := tx.Bucket([]byte(meta)); b != nil {
		if version, err := strconv.Atoi(string(b.Get(versionKey))); err == nil && version > 0 {
			return version, nil
		}
	}
	return 0, errors.New("it has no format version, so it is not an Umpire database; choose another data folder")
}
