package store

import (
	"bytes"
	"crypto/rand"
	"slices"
	"strconv"
	"time"
)

// Once a store has been backed up it numbers its changes, and marks the records
// that they touch. An increment is the marked records, and the journal is all the
// increments that have been filed elsewhere. They bring a backup up to date.

// Journal is how far that has got. It is also the heading of an increment.
type Journal struct {
	// Line names this history of the store. A restore begins another, which has
	// the changes of its Parent up to the number Base.
	Line   string `json:"line"`
	Parent string `json:"parent,omitempty"`
	Base   uint64 `json:"base,omitempty"`
	// Filed is the number of the last change that is in the journal, and At is when
	// it was put there.
	Filed uint64    `json:"filed,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

// Increment is every record that changed after the number From, up to Filed.
type Increment struct {
	Journal
	Format  int      `json:"format"`
	From    uint64   `json:"from"`
	Records []Record `json:"records"`
}

// Record is one record of any bucket. It has no data if it was deleted.
type Record struct {
	Bucket string `json:"bucket"`
	Key    []byte `json:"key"`
	Data   []byte `json:"data"`
}

// oldestIncrement is the oldest format whose records need no migration. Raise it
// with any migration that rewrites records.
const oldestIncrement = 3

// The keys in meta. Under urgentKey is the number of the last change that mail
// could not make again.
const journalKey, urgentKey = "journal", "journal-urgent"

// journalled leaves out the mail on its way, the journal's own accounts, and whatever
// is written before a restored store has read the journal, which goes by the count of changes.
func journalled(name bucket, key []byte) bool {
	if name == meta {
		return !bytes.HasPrefix(key, []byte(restorationKey)) &&
			!slices.Contains([]string{journalKey, urgentKey, censusKey, string(versionKey)}, string(key))
	}
	return name != outbox && name != sent && name != changed
}

// changes returns the number of the last change, or 0 if none are counted.
func (t *Tx) changes() uint64 { return t.bucket(changed).Sequence() }

func (t *Tx) track(name bucket, key []byte) error {
	marks := t.bucket(changed)
	if marks == nil || marks.Sequence() == 0 || !journalled(name, key) {
		return nil
	}
	number, err := marks.NextSequence()
	if err == nil && t.unrepeatable && name != meta {
		err = t.put(meta, []byte(urgentKey), number)
	}
	if err != nil {
		return err
	}
	return marks.Put(append(prefix(string(name)), key...), strconv.AppendUint(nil, number, 10))
}

// Unrepeatable says that applying the mail again would not give what the
// transaction goes on to write, so that an increment is then urgent.
func (t *Tx) Unrepeatable() { t.unrepeatable = true }

// Journal returns how the journal stands, or nil if none is kept.
func (t *Tx) Journal() (*Journal, error) { return get[Journal](t, meta, journalKey) }

// Unfiled counts the changes that the journal lacks, and says if any is urgent.
func (t *Tx) Unfiled() (count int, urgent bool, err error) {
	j, err := t.Journal()
	if j == nil {
		return 0, false, err
	}
	last, err := get[uint64](t, meta, urgentKey)
	return int(t.changes() - j.Filed), last != nil && *last > j.Filed, err
}

// Urge makes the next increment urgent, if a journal is kept.
func (t *Tx) Urge() error {
	if t.changes() == 0 {
		return nil
	}
	number, err := t.bucket(changed).NextSequence()
	if err != nil {
		return err
	}
	return t.put(meta, []byte(urgentKey), number)
}

// startJournal has changes counted from now on, unless they are already.
func (t *Tx) startJournal() error {
	if t.changes() > 0 {
		return nil
	}
	if err := t.bucket(changed).SetSequence(1); err != nil {
		return err
	}
	return t.put(meta, []byte(journalKey), Journal{Line: rand.Text(), Filed: 1})
}

// branch begins a new line, which parts from the old one at a change.
func (t *Tx) branch(base uint64) error {
	old, err := t.Journal()
	if old == nil {
		return err
	}
	old.Line, old.Parent, old.Base = rand.Text(), old.Line, base
	return t.put(meta, []byte(journalKey), old)
}

// Increment returns all that the journal lacks, or nil if none is kept.
func (t *Tx) Increment(now time.Time) (*Increment, error) {
	j, err := t.Journal()
	if j == nil {
		return nil, err
	}
	inc := &Increment{Journal: *j, Format: Version, From: j.Filed}
	inc.Filed, inc.At = t.changes(), now
	return inc, t.bucket(changed).ForEach(func(mark, _ []byte) error {
		name, key, _ := bytes.Cut(mark, []byte{0})
		inc.Records = append(inc.Records, Record{string(name), bytes.Clone(key), bytes.Clone(t.bucket(bucket(name)).Get(key))})
		return nil
	})
}

// MarkFiled notes that an increment is in the journal. A record that has changed
// again since stays marked.
func (t *Tx) MarkFiled(inc *Increment) error {
	marks := t.bucket(changed)
	for _, r := range inc.Records {
		mark := append(prefix(r.Bucket), r.Key...)
		if number, _ := strconv.ParseUint(string(marks.Get(mark)), 10, 64); number <= inc.Filed {
			if err := marks.Delete(mark); err != nil {
				return err
			}
		}
	}
	return t.put(meta, []byte(journalKey), inc.Journal)
}

// Fit is how an increment stands to a store.
type Fit int

// The fits.
const (
	Earlier Fit = iota // the store has it, and a later one
	Latest             // the store has it, and knows of none later
	Next               // it brings the store further
	Beyond             // one before it is missing, or it is of another history
)

// Extend applies an increment if it is the next, and says how it fitted.
func (t *Tx) Extend(inc *Increment) (Fit, error) {
	fit, err := t.extend(inc)
	if fit == Earlier || err != nil {
		return fit, err
	}
	return fit, t.heed(inc, fit)
}

func (t *Tx) extend(inc *Increment) (Fit, error) {
	j, err := t.Journal()
	if j == nil {
		return Beyond, err
	}
	switch at := t.changes(); {
	case inc.Line == j.Line && j.Filed <= inc.Filed && inc.Filed <= at:
		return Latest, nil
	case inc.Line == j.Line && inc.Filed <= at, inc.Line != j.Line && inc.At.Before(j.At):
		return Earlier, nil
	case inc.Line != j.Line && (inc.Parent != j.Line || at > inc.Base), inc.From > at:
		return Beyond, nil
	case inc.Format < oldestIncrement || inc.Format > Version:
		return Beyond, nil
	}
	for _, r := range inc.Records {
		switch b := t.bucket(bucket(r.Bucket)); {
		case b == nil:
			return Beyond, ErrUnfit
		case r.Data == nil:
			err = b.Delete(r.Key)
		default:
			err = b.Put(r.Key, r.Data)
		}
		if err != nil {
			return Beyond, err
		}
	}
	if err := t.bucket(changed).SetSequence(inc.Filed); err != nil {
		return Beyond, err
	}
	return Next, t.MarkFiled(inc)
}
