package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

const (
	yearUmpire = "umpire@example.org"
	yearHost   = "host@example.org"
	// yearStep is how far the clock moves between two looks at the mailbox.
	yearStep = 6 * time.Hour
	oneDay   = 24 * time.Hour
)

// year is a host's machine, its mail server and its players, on one injected clock.
type year struct {
	*testing.T
	began, now time.Time

	data, release string
	catalog       engine.Catalog
	secrets       uint64
	db            *store.Store
	// service is nil while the daemon is down.
	service *pbem.Service

	letters []transport.Incoming
	marked  int
	notes   [][]byte

	people map[string]*correspondent
	// saved is the folder in which they keep their reports.
	saved string
}

type correspondent struct {
	*year
	address string
	key     *pgp.PrivateKey
	mail    []yearMail
}

type yearMail struct {
	*letter.Mail
	text   string
	at     time.Time
	record []byte
}

// words is the subject and the text, without their line breaks and bars.
func (m yearMail) words() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(m.Subject+" "+m.text, "|", " ")), " ")
}

func newYear(t *testing.T) *year {
	y := &year{
		T: t, began: time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC), data: t.TempDir(), saved: t.TempDir(),
		release: "v1.0.0", catalog: catalog(), people: map[string]*correspondent{},
	}
	y.now = y.began
	key, err := pgp.Generate("Umpire", yearUmpire, y.now)
	must(t, err)
	must(t, key.Save(filepath.Join(y.data, backup.KeyFile)))
	y.start()
	t.Cleanup(func() { y.db.Close() })
	return y
}

func (y *year) day() int { return int(y.now.Sub(y.began) / oneDay) }

func (y *year) person(address string) *correspondent {
	if y.people[address] == nil {
		y.people[address] = &correspondent{year: y, address: address}
	}
	return y.people[address]
}

// start does what Service.Run does before its first look at the mailbox.
func (y *year) start() {
	key, err := pgp.LoadPrivateKey(filepath.Join(y.data, backup.KeyFile))
	must(y.T, err)
	renderer, err := mailtemplates.New(nil)
	must(y.T, err)
	y.db, err = store.Open(filepath.Join(y.data, backup.DatabaseFile))
	must(y.T, err)
	y.service = pbem.New(pbem.Options{
		Store: y.db, Catalog: y.catalog, Renderer: renderer, Format: mailtemplates.TextOnly, Key: key, Address: yearUmpire, Host: yearHost, Release: y.release,
		Organisers: []string{"anna@example.org"}, Poll: yearStep, Now: func() time.Time { return y.now },
		NewSecret: func() dice.Secret { y.secrets++; return dice.SecretFromSeed(y.secrets) },
	})
	must(y.T, y.service.Recover(y.Context(), y))
	must(y.T, y.db.Update((*store.Tx).Urge))
}

func (y *year) stop() {
	must(y.T, y.db.Close())
	y.service = nil
}

// attend is one round of the daemon's, if it is running.
func (y *year) attend() {
	if y.service == nil {
		return
	}
	_, err := y.service.Attend(y.Context(), y)
	must(y.T, err)
	scribe := y.service.Scribe(y, y)
	retry, err := y.service.Flush(y.Context(), scribe)
	must(y.T, err)
	if !retry.IsZero() {
		y.Fatalf("on day %d some mail could not be sent", y.day())
	}
}

func (y *year) Poll(_ context.Context, handle func(transport.Incoming) error) error {
	for ; y.marked < len(y.letters); y.marked++ {
		if err := handle(y.letters[y.marked]); err != nil {
			return err
		}
	}
	return nil
}

func (y *year) Wait(context.Context, time.Duration) error { return nil }

func (y *year) Replay(_ context.Context, since time.Time, handle func(transport.Incoming) error) error {
	for _, in := range y.letters[:y.marked] {
		if !in.Received.Before(since) {
			must(y.T, handle(in))
		}
	}
	return nil
}

func (y *year) FileNote(_ context.Context, raw []byte) error {
	y.notes = append(y.notes, raw)
	return nil
}

func (y *year) Notes(_ context.Context, _ time.Time, handle func([]byte) error) error {
	for _, raw := range y.notes {
		must(y.T, handle(raw))
	}
	return nil
}

// Send delivers a report. Its reader saves it if it has a ledger head.
func (y *year) Send(_ context.Context, _, to string, raw []byte) (err error) {
	p := y.person(to)
	if p.key != nil {
		raw, err = compose.Decrypt(raw, p.key)
		must(y.T, err)
	}
	mail, err := letter.Parse(raw)
	must(y.T, err)
	body, err := mail.OpenReport()
	must(y.T, err)
	m := yearMail{Mail: mail, text: body.Verbatim, at: y.now}
	for _, file := range body.Attachments {
		if file.Name == pbem.RecordFile {
			m.record = file.Data
		}
	}
	p.mail = append(p.mail, m)
	if strings.Contains(m.text, "Ledger head:") {
		must(y.T, os.WriteFile(filepath.Join(y.saved, fmt.Sprintf("%s-%04d.eml", to, len(p.mail))), raw, 0o600))
	}
	return nil
}

var yearTicket = regexp.MustCompile(`(?m)^game zagreb ticket (\S+)\n`)

// current returns the person's last mail that has a ticket.
func (p *correspondent) current() yearMail {
	for i := len(p.mail) - 1; i >= 0; i-- {
		if yearTicket.MatchString(p.mail[i].text) {
			return p.mail[i]
		}
	}
	return yearMail{}
}

func (p *correspondent) last() yearMail { return p.mail[len(p.mail)-1] }

// post puts a reply to a report in the umpire's mailbox. to may be the zero value.
func (p *correspondent) post(to yearMail, text string) {
	p.now = p.now.Add(time.Minute)
	m := compose.Message{
		From: p.address, To: yearUmpire, MessageID: fmt.Sprint(len(p.letters), ".", p.address), Date: p.now,
		Text: yearTicket.FindString(to.text) + text + "\n",
	}
	if to.Mail != nil {
		m.Subject, m.InReplyTo = "Re: "+to.Subject, to.MessageID
	}
	raw, err := compose.Build(m, p.key, nil)
	must(p.T, err)
	p.letters = append(p.letters, transport.Incoming{Raw: raw, Received: p.now})
}

// write sends a reply that must be accepted, and returns the answer.
func (p *correspondent) write(text string) yearMail {
	p.Helper()
	had := len(p.mail)
	p.post(p.current(), text)
	if p.attend(); len(p.mail) == had || strings.Contains(p.mail[had].text, "REFUSED") {
		p.Fatalf("on day %d this letter of %s was not accepted:\n%s\n\n%s", p.day(), p.address, text, p.last().text)
	}
	return p.mail[had]
}

func (p *correspondent) register() {
	key, err := pgp.Generate("", p.address, p.now)
	must(p.T, err)
	code := regexp.MustCompile(`confirm \w{4}-\w{4}`).FindString(p.write("key\n" + key.Public().Armoured()).text)
	p.key = key
	p.write(code)
}

// isAsked reports whether the person's last mail wants orders.
func (p *correspondent) isAsked() bool {
	return len(p.mail) > 0 && strings.HasPrefix(p.last().text, "YOUR MOVE")
}

// turn returns the orders that the bot would give for the person.
func (p *correspondent) turn() string {
	view, err := p.service.View(yearTicket.FindStringSubmatch(p.current().text)[1])
	must(p.T, err)
	return view.BotLetter()
}

// heard returns the person's mails that have all of some phrases.
func (p *correspondent) heard(phrases ...string) (found []yearMail) {
next:
	for _, m := range p.mail {
		for _, phrase := range phrases {
			if !strings.Contains(m.words(), phrase) {
				continue next
			}
		}
		found = append(found, m)
	}
	return found
}
