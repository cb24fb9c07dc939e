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

	// Every letter reads the fields above, and only `resend` these, so they are stored
	// in a record of their own. Formats 3 and 4 had one record for all.
	Copy
}

// Copy is a report that has no recipient.
type Copy struct {
	Report *Report `json:"report,omitempty"`
	// News, unless it is zero, stands for the report's events. They are those that its
	// seat may see, from the first of these numbers up to the second.
	News [2]int `json:"news,omitzero"`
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
func (t *Tx) KeptReport(game string, seat engine.Seat, last *LastReport) (r *Report, err error) {
	kept := &last.Copy
	if !last.Kept {
		return nil, nil
	}
	if kept.Report == nil {
		if kept, err = get[Copy](t, lastReports, string(copyKey(game, seat))); kept == nil {
			return nil, err
		}
	}
	from, to := kept.News[0], kept.News[1]
	if kept.Report == nil || from >= to {
		return kept.Report, nil
	}
	news, err := t.Events(game, from)
	if err != nil {
		return nil, err
	}
	r = new(*kept.Report)
	r.Events = engine.VisibleTo(seat, news[:min(len(news), to-from)]).Events()
	return r, nil
}

// PutLastReport replaces what is kept for a seat. If it is Kept and has no Copy, the
// report stays as it was.
func (t *Tx) PutLastReport(game string, seat engine.Seat, last *LastReport) (err error) {
	switch {
	case !last.Kept:
		err = t.dropCopy(game, seat)
	case last.Report != nil:
		err = t.put(lastReports, copyKey(game, seat), last.Copy)
	}
	rest := *last
	rest.Copy = Copy{}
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
