package store

import (
	"errors"
	"io"

	"go.etcd.io/bbolt"
)

// Copy writes the file as it stands, for a check. Unlike a Snapshot, it is not fit
// to be restored, and leaves no trace in the store.
func (s *Store) Copy(w io.Writer) error {
	return s.db.View(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}

// CopyTight writes every record to a new or empty file, without the free pages,
// which bbolt uses again but never gives back.
func (s *Store) CopyTight(path string) error {
	tight, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait, NoSync: true, NoGrowSync: true})
	if err != nil {
		return err
	}
	const bytesToCommit = 16 << 20
	err = survive(func() error { return bbolt.Compact(tight, s.db, bytesToCommit) })
	return errors.Join(err, tight.Sync(), tight.Close())
}
