package store

import (
	"encoding/binary"
	"time"
)

// Unreachable is an address to which reports are not getting through.
type Unreachable struct {
	Address string `json:"address"`
	// Since is when the first report that failed fell due.
	Since  time.Time `json:"since"`
	Reason string    `json:"reason"`
	// Bounced says that the mail server took the report, and returned it later.
	Bounced bool `json:"bounced,omitempty"`
}

// Unreachable looks up an address.
func (t *Tx) Unreachable(address string) (*Unreachable, error) {
	return get[Unreachable](t, unreachable, address)
}

// AllUnreachable returns every such address.
func (t *Tx) AllUnreachable() ([]Unreachable, error) { return every[Unreachable](t, unreachable) }

// PutUnreachable stores one.
func (t *Tx) PutUnreachable(u *Unreachable) error { return t.put(unreachable, []byte(u.Address), u) }

// Reach notes that an address works again.
func (t *Tx) Reach(address string) error { return t.delete(unreachable, []byte(address)) }

// Sent returns the times that NoteSent has kept, oldest first.
func (t *Tx) Sent() ([]time.Time, error) { return every[time.Time](t, sent) }

// NoteSent keeps the time at which a mail left, and forgets those before a horizon.
func (t *Tx) NoteSent(at, horizon time.Time) error {
	b := t.bucket(sent)
	for key, data := b.Cursor().First(); key != nil; key, data = b.Cursor().First() {
		if old, err := decode[time.Time](sent, key, data); err == nil && !old.Before(horizon) {
			break
		}
		if err := t.delete(sent, key); err != nil {
			return err
		}
	}
	number, err := b.NextSequence()
	if err != nil {
		return err
	}
	return t.put(sent, binary.BigEndian.AppendUint64(nil, number), at)
}
