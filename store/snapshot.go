package store

import (
	"io"
	"time"

	"go.etcd.io/bbolt"
)

// Snapshot writes a whole, consistent copy of the file while others go on using it.
func (s *Store) Snapshot(w io.Writer) error {
	return s.db.View(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}

// Restoration marks a store that has been put back from a backup, until the daemon
// has brought it up to date from the mailbox.
type Restoration struct {
	// Taken is when the backup was made.
	Taken time.Time `json:"taken"`
	// NewDice gives every game in progress a new dice chain, whatever the mail shows.
	NewDice bool `json:"new_dice,omitempty"`
}

const restorationKey = "restoration"

// Restoration returns the mark, or nil.
func (t *Tx) Restoration() (*Restoration, error) { return get[Restoration](t, meta, restorationKey) }

// PutRestoration sets the mark.
func (t *Tx) PutRestoration(r Restoration) error { return t.put(meta, []byte(restorationKey), r) }
