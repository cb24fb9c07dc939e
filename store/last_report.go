package store

import "github.com/umpire/umpire/engine"

// LastReport is what is kept of a seat's mail, so that it can be sent again.
type LastReport struct {
	// Holder is a digest of the address that the mail went to.
	Holder string `json:"holder"`
	// Report has no recipient. Round and Serial are those of its ticket.
	Report *Report `json:"report,omitempty"`
	Round  int     `json:"round"`
	Serial int     `json:"serial"`
	// Unanswered is the press of the recent reports to which no reply has come.
	Unanswered []KeptPress `json:"unanswered,omitempty"`
	// AttachView says that the holder wants the view as a file with every report.
	AttachView bool `json:"attach_view,omitempty"`
}

// KeptPress is a message, with the serial of the report that carried it, and of the last
// that repeated it.
type KeptPress struct {
	Press
	Serial int `json:"serial"`
	Again  int `json:"again,omitempty"`
}

func seatKey(game string, seat engine.Seat) []byte { return append(prefix(game), seat...) }

// LastReport looks up what is kept for a seat.
func (t *Tx) LastReport(game string, seat engine.Seat) (*LastReport, error) {
	return get[LastReport](t, lastReports, string(seatKey(game, seat)))
}

// PutLastReport replaces what is kept for a seat.
func (t *Tx) PutLastReport(game string, seat engine.Seat, last *LastReport) error {
	return t.put(lastReports, seatKey(game, seat), last)
}

// DropLastReport erases what is kept for a seat, its private press included.
func (t *Tx) DropLastReport(game string, seat engine.Seat) error {
	return t.delete(lastReports, seatKey(game, seat))
}
