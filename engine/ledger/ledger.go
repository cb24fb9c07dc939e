// Package ledger keeps a game's history as a chain of salted hashes. It does
// not know what entries mean, nor where they are stored.
package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/umpire/umpire/engine/dice"
)

// Entry is one link of the chain.
type Entry struct {
	Number int    `json:"number"` // from 1
	Kind   string `json:"kind"`
	Seat   string `json:"seat,omitempty"`
	Text   string `json:"text"`
	// Sealed entries are not shown to the other seats while the game runs, and
	// do not move the published head.
	Sealed bool   `json:"sealed,omitempty"`
	Salt   string `json:"salt"`
	Hash   string `json:"hash"`
}

// hashAfter covers the previous hash and every field but Hash, each written as
// its length in bytes, a colon, the field and a newline.
func (e Entry) hashAfter(previous string) string {
	sum := sha256.New()
	for _, field := range []string{
		previous, strconv.Itoa(e.Number), e.Kind, e.Seat, strconv.FormatBool(e.Sealed), e.Salt, e.Text,
	} {
		sum.Write([]byte(strconv.Itoa(len(field)) + ":" + field + "\n"))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Head is the end of a chain: all that is needed to add to it.
type Head struct {
	Entries int    `json:"entries"`
	Hash    string `json:"hash"`
	// Published is the hash of the last entry that is not sealed. Reports state
	// this one, so that nobody learns that another seat has done something.
	Published string `json:"published"`
}

// Append numbers, salts and hashes an entry, and moves the head to it. The
// salt stops anyone from testing a guess at a sealed entry against a later head.
func (h *Head) Append(secret dice.Secret, e Entry) Entry {
	e.Number = h.Entries + 1
	salt := secret.Derive("ledger salt " + strconv.Itoa(e.Number))
	e.Salt = hex.EncodeToString(salt[:16])
	e.Hash = e.hashAfter(h.Hash)
	h.moveTo(e)
	return e
}

func (h *Head) moveTo(e Entry) {
	h.Entries, h.Hash = e.Number, e.Hash
	if !e.Sealed {
		h.Published = e.Hash
	}
}

// Verify follows a chain from its first entry and returns its head, or names
// the first entry that does not fit.
func Verify(entries []Entry) (Head, error) {
	var head Head
	for i, e := range entries {
		if e.Number != i+1 {
			return head, fmt.Errorf("ledger entry %d is missing: entry %d stands in its place", i+1, e.Number)
		}
		if e.Hash != e.hashAfter(head.Hash) {
			return head, fmt.Errorf("ledger entry %d (%s) does not match its hash", e.Number, e.Kind)
		}
		head.moveTo(e)
	}
	return head, nil
}
