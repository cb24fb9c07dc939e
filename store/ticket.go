package store

import (
	"time"

	"github.com/umpire/umpire/engine"
)

// Ticket ties a reply to a seat, and to the question that was open for it.
type Ticket struct {
	Code string      `json:"code"`
	Game string      `json:"game"`
	Seat engine.Seat `json:"seat"`
	// Address is the seat's, kept here so that a letter can be answered even if
	// its game cannot be read.
	Address string `json:"address"`
	// Serial, Round and Clock are the seat's Reports, Round and Clock at issue. An
	// invitation to take the seat has the serial 0, which no seat honours.
	Serial int    `json:"serial"`
	Round  int    `json:"round"`
	Clock  string `json:"clock,omitempty"`
	// Phases counts the plotting phases that had ended by then.
	Phases int `json:"phases,omitempty"`
	// Takeover says that it came with an invitation from the seat's player.
	Takeover bool `json:"takeover,omitempty"`
	// Issued is zero in a ticket from format version 1.
	Issued time.Time `json:"issued,omitzero"`
}

// Ticket looks up a ticket by its code.
func (t *Tx) Ticket(code string) (*Ticket, error) { return get[Ticket](t, tickets, code) }

// PutTicket stores a ticket.
func (t *Tx) PutTicket(ticket Ticket) error { return t.put(tickets, []byte(ticket.Code), ticket) }
