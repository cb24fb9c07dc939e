package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"
)

func wantBytes(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is not as it was (%v)", path, err)
	}
}

// tamper changes a file behind the store's back, and returns its bytes.
func tamper(t *testing.T, path string, options *bbolt.Options, change func(*Tx) error) []byte {
	db, err := bbolt.Open(path, 0o600, options)
	must(t, err)
	must(t, errors.Join(db.Update(func(tx *bbolt.Tx) error { return change(&Tx{tx: tx}) }), db.Close()))
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func TestOlderFormatIsCopiedAndThenConverted(t *testing.T) {
	for version := 1; version < Version; version++ {
		path, before := unpackSample(t, version)
		var copies []string
		// The second time, the host has gone back to the older release for a while.
		for range 2 {
			must(t, os.WriteFile(path, before, 0o600))
			s, err := Open(path)
			must(t, err)
			must(t, s.Close())
			if c := s.Converted(); c == nil || c.From != version || slices.Contains(copies, c.Kept) {
				t.Fatalf("version %d gives %+v", version, c)
			}
			copies = append(copies, s.Converted().Kept)
			wantBytes(t, s.Converted().Kept, before)
		}
		s, err := Open(path)
		must(t, err)
		must(t, s.Close())
		if files, _ := os.ReadDir(filepath.Dir(path)); s.Converted() != nil || len(files) != 3 {
			t.Errorf("the next start converts %+v, and leaves %v", s.Converted(), files)
		}
	}
}

func TestNothingIsConvertedWithoutACopy(t *testing.T) {
	path, before := unpackSample(t, 2)
	// No longer name can be made from this one, even by root.
	long := filepath.Join(filepath.Dir(path), strings.Repeat("x", 252))
	must(t, os.Rename(path, long))
	wantOpenError(t, long, "only once it has been copied")
	wantBytes(t, long, before)
}

func TestFailedConversionLeavesNoCopy(t *testing.T) {
	path, _ := unpackSample(t, 2)
	before := tamper(t, path, nil, func(tx *Tx) error { return addBuckets(changed)(tx.tx) })
	wantOpenError(t, path, "it is unchanged")
	wantBytes(t, path, before)
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestNewerFormatIsLeftByteForByte(t *testing.T) {
	path, _ := unpackSample(t, Version)
	// bbolt would write the missing list of free pages as soon as it could.
	before := tamper(t, path, &bbolt.Options{NoFreelistSync: true}, func(tx *Tx) error { return tx.bucket(meta).Put(versionKey, []byte("99")) })
	_, err := Open(path)
	_, unexamined := Examine(path, nil)
	if !errors.As(err, new(NewerError)) || !errors.As(unexamined, new(NewerError)) {
		t.Errorf("got %v, and %v", err, unexamined)
	}
	wantBytes(t, path, before)
}

func TestConversionFindsTheFinishedGames(t *testing.T) {
	path, _ := unpackSample(t, 2)
	tamper(t, path, nil, func(tx *Tx) error {
		game, err := tx.Game("mill")
		must(t, err)
		game.Over = true
		return errors.Join(tx.put(games, []byte("mill"), game), tx.putRaw(games, []byte("damaged"), []byte("{")))
	})
	s, err := Open(path)
	must(t, err)
	defer s.Close()
	must(t, s.View(func(tx *Tx) error {
		if !slices.Contains(tx.Unarchived(), "mill") {
			t.Errorf("%q wait to be archived", tx.Unarchived())
		}
		return nil
	}))
}
