// Package store keeps games, players and unsent reports in one bbolt file. It is
// the only code that knows bbolt. It must not know any game by name, what a
// letter may say, or how mail travels.
//
// Values are JSON. The names of the buckets and the JSON names of the fields are
// a storage format: see format.go before changing one.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/umpire/umpire/engine/memo"
)

// ErrInUse means that another process has the file open.
var ErrInUse = errors.New("another process has it open")

// ErrOlder means that the file cannot be read until Open has converted it.
var ErrOlder = errors.New("it is in an older format, which the daemon copies and then converts when it starts")

// lockWait lets a daemon that is being restarted finish closing.
const lockWait = time.Second

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db *bbolt.DB
	// scratch is the folder of a temporary store.
	scratch    string
	conversion *Conversion
	fresh      *memo.Table[uint64, freshReport]
}

func storeOf(db *bbolt.DB) *Store {
	return &Store{db: db, fresh: memo.New[uint64, freshReport](freshReports)}
}

// Open opens the file, or creates it. One of an older format is copied, and then
// brought up to date: see Store.Converted. One of a newer format is not touched.
func Open(path string) (*Store, error) { return open(path, true) }

// OpenCopy is Open for a file that is itself a copy, and needs no other.
func OpenCopy(path string) (*Store, error) { return open(path, false) }

func open(path string, keepOlder bool) (*Store, error) {
	if err := create(path); err != nil {
		return nil, explain(path, err)
	}
	// bbolt may write to a file merely because it is opened for writing.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		switch s, err := OpenToRead(path); {
		case err == nil:
			s.Close()
		case !errors.Is(err, ErrOlder):
			return nil, err
		}
	}
	// A large first mapping keeps a reader from stalling a write that grows the file.
	db, err := lock(path, bbolt.Options{InitialMmapSize: 64 << 20})
	if err != nil {
		return nil, explain(path, err)
	}
	db.AllocSize = 1 << 20 // or a new file would take 16 MB
	s := storeOf(db)
	if err := survive(func() error { return s.convert(migrations, keepOlder) }); err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return s, nil
}

// OpenToRead opens a file without changing it. One of an older format gives ErrOlder.
func OpenToRead(path string) (*Store, error) {
	db, err := lock(path, bbolt.Options{ReadOnly: true})
	if err != nil {
		return nil, explain(path, err)
	}
	s := storeOf(db)
	version, err := s.format()
	switch {
	case err == nil && version < Version:
		err = ErrOlder
	case version > Version:
		err = NewerError{version, Version}
	}
	if err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return s, nil
}

// Reserve keeps writers out of a file until release is called. It fails only if one
// has it open: a file that is missing, or too damaged to open, can have none.
func Reserve(path string) (release func(), err error) {
	switch db, err := lock(path, bbolt.Options{ReadOnly: true}); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, explain(path, err)
	case err == nil:
		return func() { db.Close() }, nil
	}
	return func() {}, nil
}

// lock opens the file that has the name once the lock is won. A restore or a
// compaction may have put it there during the wait, and what was then written to
// the old one would be lost.
func lock(path string, options bbolt.Options) (db *bbolt.DB, err error) {
	var file *os.File
	options.Timeout = lockWait
	options.OpenFile = func(name string, flag int, mode os.FileMode) (opened *os.File, err error) {
		file, err = os.OpenFile(name, flag&^os.O_CREATE, mode)
		return file, err
	}
	for {
		if err := survive(func() (err error) {
			db, err = bbolt.Open(path, 0o600, &options)
			return err
		}); err != nil {
			file.Close() // a panic leaves it open, and locked
			return nil, err
		}
		held, errHeld := file.Stat()
		named, errNamed := os.Stat(path)
		if err := errors.Join(errHeld, errNamed); err != nil {
			return nil, errors.Join(err, db.Close())
		}
		if os.SameFile(held, named) {
			return db, nil
		}
		db.Close()
	}
}

// survive turns bbolt's panics on a damaged file into errors, and so too its reads
// past the end of one that was cut short.
func survive(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its pages cannot be read (%v); `umpire check` says more", cause)
		}
	}()
	return work()
}

func explain(path string, err error) error {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("cannot open %s: %w; stop the other umpire, or give this one a data folder of its own", path, ErrInUse)
	case errors.As(err, &pathError):
		return fmt.Errorf("cannot open %s: %w; check that its folder exists, that this user may write there, and that the disk has room", path, pathError.Err)
	}
	return fmt.Errorf("cannot open %s: %w; it is damaged or is not an Umpire database, so restore it from a backup", path, err)
}

// OpenTemporary opens an empty store that does not outlive the process.
func OpenTemporary() (*Store, error) {
	folder, err := os.MkdirTemp("", "umpire-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary store: %w; set TMPDIR to a folder that this user may write", err)
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	defer os.RemoveAll(folder)
	s, err := Open(filepath.Join(folder, "umpire.db"))
	if err != nil {
		return nil, err
	}
	s.db.NoSync, s.scratch = true, folder
	return s, nil
}

// Close waits for the transactions that are running.
func (s *Store) Close() error {
	err := s.db.Close()
	if s.scratch != "" {
		err = errors.Join(err, os.RemoveAll(s.scratch))
	}
	return err
}

// View runs a transaction that only reads.
func (s *Store) View(read func(*Tx) error) error {
	return s.db.View(func(tx *bbolt.Tx) error { return read(&Tx{tx: tx, fresh: s.fresh}) })
}

// Update runs a transaction that is on the disk when it returns nil. If change
// returns an error or panics, none of it happened.
func (s *Store) Update(change func(*Tx) error) error {
	return s.db.Update(func(tx *bbolt.Tx) error { return change(&Tx{tx: tx, fresh: s.fresh}) })
}
