package store

import (
	"errors"
	"io"

	"go.etcd.io/bbolt"
)

// Snapshot writes a whole, consistent copy of the file while others go on using it.
// From then on the store keeps a journal, by which that copy can be brought up to date.
func (s *Store) Snapshot(w io.Writer) error {
	if err := s.Update(func(t *Tx) error { return errors.Join(t.startJournal(), t.Urge()) }); err != nil {
		return err
	}
	return s.db.View(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}
