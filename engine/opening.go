package engine

import (
	"crypto/sha256"
	"fmt"
)

// Opening is all that a seal hides.
type Opening struct {
	Number int    `json:"number"` // from 1
	Seat   Seat   `json:"seat"`
	Salt   string `json:"salt"`
	Text   string `json:"text"`
}

func (p Plot) opening(seat Seat) Opening {
	return Opening{Number: p.Seal, Seat: seat, Salt: p.salt, Text: p.Text()}
}

func (o Opening) hashed() string { return fmt.Sprintf("%s %s %s", o.Salt, o.Seat, o.Text) }

// hash returns the seal: the SHA-256 of "SALT SEAT TEXT".
func (o Opening) hash() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(o.hashed()))) }

func (o Opening) sealLine() string { return fmt.Sprintf("Seal %d, %s: %s", o.Number, o.Seat, o.hash()) }

func (o Opening) openingLine() string { return fmt.Sprintf("Opening %d: %s", o.Number, o.hashed()) }
