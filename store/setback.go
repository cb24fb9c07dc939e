package store

import "time"

// Setback is the last failure to send to an address. It is only for the host to
// read: the sender keeps its own delays.
type Setback struct {
	At     time.Time `json:"at"`
	Reason string    `json:"reason"`
	// Next is when the sender meant to try again.
	Next time.Time `json:"next,omitzero"`
}

func setbackKey(address string) string { return "setback " + address }

// Setback looks up an address.
func (t *Tx) Setback(address string) (*Setback, error) {
	return get[Setback](t, meta, setbackKey(address))
}

// PutSetback replaces an address's last one.
func (t *Tx) PutSetback(address string, s Setback) error {
	return t.put(meta, []byte(setbackKey(address)), s)
}

// ClearSetback forgets it.
func (t *Tx) ClearSetback(address string) error {
	key := []byte(setbackKey(address))
	if t.bucket(meta).Get(key) == nil {
		return nil
	}
	return t.delete(meta, key)
}
