package store

import (
	"errors"
	"time"
)

// Restoration marks a store that has been put back from a backup, until the daemon
// has brought it up to date from the mailbox. It also holds how far that has got,
// so that a crash in the middle loses nothing.
type Restoration struct {
	// Taken is when the backup was made.
	Taken time.Time `json:"taken"`
	// NewDice gives every game in progress a new dice chain, whatever the mail shows.
	NewDice bool `json:"new_dice,omitempty"`

	Stage RestoreStage `json:"stage,omitempty"`
	// Increments and Letters count what has been applied.
	Increments int `json:"increments,omitempty"`
	Letters    int `json:"letters,omitempty"`
	// Vouched says that the journal was whole, as far as can be told.
	Vouched bool `json:"vouched,omitempty"`
	// Familiar says that the mailbox has one of the last letters that the store knew.
	// MailLost says that it should have, and has not.
	Familiar bool `json:"familiar,omitempty"`
	MailLost bool `json:"mail_lost,omitempty"`
	// Outbox is the number of the last report that the backup held.
	Outbox uint64 `json:"outbox,omitempty"`
	// Astray names the games that may not have come out as they were.
	Astray []string `json:"astray,omitempty"`
	// Told is the last game, in order of name, whose seats have been told.
	Told string `json:"told,omitempty"`
}

// RestoreStage is what a restoration does next. The values are stored.
type RestoreStage int

// The stages, in order.
const (
	ReadingJournal RestoreStage = iota
	ReadingMail
	TellingSeats
)

const restorationKey = "restoration"

// Restoration returns the mark, or nil.
func (t *Tx) Restoration() (*Restoration, error) { return get[Restoration](t, meta, restorationKey) }

// PutRestoration sets the mark.
func (t *Tx) PutRestoration(r Restoration) error { return t.put(meta, []byte(restorationKey), r) }

// EndJournal moves a restoration on to the mail. The store's history is its own from here,
// and is journalled even if it was not before: older backups must learn that it has parted.
func (t *Tx) EndJournal(r *Restoration) error {
	r.Stage, r.Outbox = ReadingMail, t.bucket(outbox).Sequence()
	return errors.Join(t.branch(t.changes()), t.startJournal(), t.PutRestoration(*r))
}

// EndRestoration removes the mark and the landmarks, and counts the games again.
func (t *Tx) EndRestoration() error {
	if t.bucket(meta).Get([]byte(censusKey)) != nil {
		if err := t.TakeCensus(); err != nil {
			return err
		}
	}
	return errors.Join(t.Urge(), t.delete(meta, []byte(restorationKey)), t.deleteOwned(meta, byReplaced), t.deleteOwned(meta, byJournal))
}
