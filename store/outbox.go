package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Report is a mail that is due, with all that is needed to render it as things
// stood when it fell due.
type Report struct {
	// Number is its place in the outbox.
	Number uint64 `json:"-"`

	To string `json:"to"`
	// Key is the public key to encrypt it to, if any.
	Key        []byte    `json:"key,omitempty"`
	MessageID  string    `json:"message_id"`
	References []string  `json:"references,omitempty"`
	Date       time.Time `json:"date"`
	// Answers is the Message-ID of the reader's letter, if it answers one.
	Answers string `json:"answers,omitempty"`

	Game     string      `json:"game,omitempty"`
	Setup    Setup       `json:"setup,omitzero"`
	Seat     engine.Seat `json:"seat,omitempty"`
	Ticket   string      `json:"ticket,omitempty"`
	Headline string      `json:"headline,omitempty"`
	Deadline time.Time   `json:"deadline,omitzero"`
	// SeatHidden keeps Seat out of the mail, while the lot that gave it is secret.
	SeatHidden bool `json:"seat_hidden,omitempty"`
	// Format is the reader's, as in Player.
	Format string `json:"format,omitempty"`
	// Zone names the reader's time zone. Empty means UTC.
	Zone    string   `json:"zone,omitempty"`
	Notices []string `json:"notices,omitempty"`
	Reply   *Reply   `json:"reply,omitempty"`
	Press   []Press  `json:"press,omitempty"`

	// State is a saved engine.Game, secrets included.
	State json.RawMessage `json:"state,omitempty"`
	// View is Seat's of that state, if it is at hand. It spares the sender loading the state.
	View   *engine.View   `json:"-"`
	Events []engine.Event `json:"events,omitempty"`
	// News, unless it is zero, is stored in place of Events. They are then those of the game that
	// Seat may see, from the first of these numbers up to the second.
	News [2]int `json:"news,omitzero"`
	// Recap says that Events reach back beyond the last report.
	Recap bool `json:"recap,omitempty"`
	// Full adds the map and the roster.
	Full bool `json:"full,omitempty"`
	// Maps are the hexes whose surroundings were asked for.
	Maps     []hex.Hex `json:"maps,omitempty"`
	WholeMap bool      `json:"whole_map,omitempty"`
	// Help adds the reference: all of it, or that of HelpVerb.
	Help     bool   `json:"help,omitempty"`
	HelpVerb string `json:"help_verb,omitempty"`
	// Topic names the query that it answers, for the subject.
	Topic string `json:"topic,omitempty"`
	// Past is the answer to `history`.
	Past []engine.Event `json:"past,omitempty"`
	// ListStanding puts the standing orders first, with the defaults. Early holds them
	// before there is a State.
	ListStanding bool     `json:"list_standing,omitempty"`
	Early        []string `json:"early,omitempty"`
	// Resend asks that the report become a copy of the seat's last.
	Resend     bool   `json:"-"`
	LedgerHead string `json:"ledger_head,omitempty"`
	// Receipt is the hash of the ledger entry of the letter that it answers.
	Receipt string `json:"receipt,omitempty"`

	AttachKey    bool `json:"attach_key,omitempty"`
	AttachRecord bool `json:"attach_record,omitempty"`
	AttachView   bool `json:"attach_view,omitempty"`
}

// Reply is a report's account of the letter that it answers.
type Reply struct {
	Outcome  string           `json:"outcome"`
	Orders   []string         `json:"orders,omitempty"`
	Problems []orders.Problem `json:"problems,omitempty"`
	Prose    []string         `json:"prose,omitempty"`
	Preview  []engine.Event   `json:"preview,omitempty"`
}

// Press is a message from another seat.
type Press struct {
	From   engine.Seat `json:"from"`
	Public bool        `json:"public,omitempty"`
	Text   string      `json:"text"`
	// Sent dates a message that is repeated from an earlier report.
	Sent time.Time `json:"sent,omitzero"`
}

// freshReport is one that this process has just stored or read, and will most likely send at once.
type freshReport struct {
	Report
	record []byte
}

// freshReports bounds those that are kept to spare their decoding.
const freshReports = 64

// Enqueue puts a report behind the others for its recipient, and numbers it. What the
// report points to must not change afterwards.
func (t *Tx) Enqueue(r *Report) error {
	var err error
	if r.Number, err = t.bucket(outbox).NextSequence(); err != nil {
		return err
	}
	data, err := t.write(outbox, numbered(r.To, r.Number), r.stored())
	if err == nil {
		t.fresh.Put(r.Number, freshReport{*r, data})
	}
	return err
}

// stored returns the report without the events that it has by number.
func (r *Report) stored() *Report {
	lean := *r
	if r.News != [2]int{} {
		lean.Events = nil
	}
	return &lean
}

// readNews undoes that.
func (t *Tx) readNews(r *Report, game string, seat engine.Seat) error {
	from, to := r.News[0], r.News[1]
	if from >= to {
		return nil
	}
	all, err := t.Events(game, from)
	if err == nil && len(all) < to-from {
		err = damaged(events, []byte(game), errors.New("some that a report tells are missing"))
	}
	if err == nil {
		r.Events = engine.VisibleTo(seat, all[:to-from]).Events()
	}
	return err
}

// Recipients returns the addresses for which reports are waiting, the one that
// has waited longest first.
func (t *Tx) Recipients() []string {
	var addresses []string
	oldest := map[string]uint64{}
	cursor := t.bucket(outbox).Cursor()
	for key, _ := cursor.First(); key != nil; {
		before, number, _ := bytes.Cut(key, []byte{0})
		address := string(before)
		addresses, oldest[address] = append(addresses, address), binary.BigEndian.Uint64(number)
		key, _ = cursor.Seek([]byte(address + "\x01"))
	}
	slices.SortFunc(addresses, func(a, b string) int { return cmp.Compare(oldest[a], oldest[b]) })
	return addresses
}

// Waiting counts the reports in the outbox.
func (t *Tx) Waiting() int { return t.bucket(outbox).Stats().KeyN }

// NextReport returns the oldest report that waits for an address.
func (t *Tx) NextReport(address string) (*Report, error) { return t.ReportAfter(address, 0) }

// ReportAfter returns the oldest report for an address that comes after the one
// with the given number. If that report is damaged, it returns the error together
// with a report that is good only for Dequeue.
func (t *Tx) ReportAfter(address string, number uint64) (*Report, error) {
	key, data := t.bucket(outbox).Cursor().Seek(numbered(address, number+1))
	digits, found := bytes.CutPrefix(key, prefix(address))
	if !found {
		return nil, nil
	}
	number = binary.BigEndian.Uint64(digits)
	// The record may have been changed since, or its number used again after a failed transaction.
	if fresh, kept := t.fresh.Get(number); kept && bytes.Equal(fresh.record, data) {
		return &fresh.Report, nil
	}
	r, err := decode[Report](outbox, key, data)
	if err == nil {
		err = t.readNews(r, r.Game, r.Seat)
	}
	if err != nil {
		return &Report{To: address, Number: number}, err
	}
	r.Number = number
	t.fresh.Put(number, freshReport{*r, bytes.Clone(data)})
	return r, nil
}

// LastNumber returns the number of the newest report that waits for an address, or 0.
func (t *Tx) LastNumber(address string) (number uint64) {
	cursor := t.bucket(outbox).Cursor()
	for key, _ := cursor.Seek(prefix(address)); bytes.HasPrefix(key, prefix(address)); key, _ = cursor.Next() {
		number = binary.BigEndian.Uint64(key[len(prefix(address)):])
	}
	return number
}

// Dequeue removes a report from the outbox.
func (t *Tx) Dequeue(r *Report) error {
	t.fresh.Drop(r.Number)
	return t.delete(outbox, numbered(r.To, r.Number))
}
