package store

import (
	"errors"

	"github.com/umpire/umpire/engine"
)

// LastReport is what is kept of a seat's mail, so that it can be sent again.
type LastReport struct {
	// Holder is a digest of the address that the mail went to.
	Holder string `json:"holder"`
	// Kept says that there is a report to repeat. Round and Serial are those of its ticket.
	Kept   bool `json:"kept,omitempty"`
	Round  int  `json:"round"`
	Serial int  `json:"serial"`
	// Unanswered is the press of the recent reports to which no reply has come.
	Unanswered []KeptPress `json:"unanswered,omitempty"`
	// AttachView says that the holder wants the view as a file with every report.
	AttachView bool `json:"attach_view,omitempty"`

	// Report has no recipient. Every letter reads the fields above, and only `resend` this, so
	// it is stored in a second record. Formats 3 and 4 had one for all.
	Report *Report `json:"report,omitempty"`
}

// KeptPress is a message, with the serial of the report that carried it, and of the last
// that repeated it.
type KeptPress struct {
	Press
	Serial int `json:"serial"`
	Again  int `json:"again,omitempty"`
}

func seatKey(game string, seat engine.Seat) []byte { return append(prefix(game), seat...) }

func copyKey(game string, seat engine.Seat) []byte { return append(seatKey(game, seat), 0) }

// LastReport looks up what is kept for a seat. The report itself takes KeptReport.
func (t *Tx) LastReport(game string, seat engine.Seat) (*LastReport, error) {
	last, err := get[LastReport](t, lastReports, string(seatKey(game, seat)))
	if last != nil && last.Report != nil {
		last.Kept = true
	}
	return last, err
}

// KeptReport returns the report that goes with a seat's LastReport, or nil.
func (t *Tx) KeptReport(game string, seat engine.Seat, last *LastReport) (_ *Report, err error) {
	if last.Kept && last.Report == nil {
		last, err = get[LastReport](t, lastReports, string(copyKey(game, seat)))
	}
	if last == nil || last.Report == nil {
		return nil, err
	}
	if err := t.readNews(last.Report, game, seat); err != nil {
		return nil, err
	}
	return last.Report, nil
}

// PutLastReport replaces what is kept for a seat. If it is Kept and has no Report, that
// stays as it was.
func (t *Tx) PutLastReport(game string, seat engine.Seat, last *LastReport) (err error) {
	switch {
	case !last.Kept:
		err = t.dropCopy(game, seat)
	case last.Report != nil:
		err = t.put(lastReports, copyKey(game, seat), LastReport{Report: last.Report.stored()})
	}
	rest := *last
	rest.Report = nil
	return errors.Join(err, t.put(lastReports, seatKey(game, seat), rest))
}

func (t *Tx) dropCopy(game string, seat engine.Seat) error {
	if t.bucket(lastReports).Get(copyKey(game, seat)) == nil {
		return nil
	}
	return t.delete(lastReports, copyKey(game, seat))
}

// DropLastReport erases what is kept for a seat, its private press included.
func (t *Tx) DropLastReport(game string, seat engine.Seat) error {
	return errors.Join(t.dropCopy(game, seat), t.delete(lastReports, seatKey(game, seat)))
}
