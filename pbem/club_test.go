package pbem

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

const (
	umpire = "umpire@example.org"
	host   = "host@example.org"
	// takeMillford is a whole first turn for red, with one combat.
	takeMillford = "move R1 0302\nattack 0402 with R1\nadvance R1\ndone"
)

// club is a service with its players. Tests put raw mail in and read raw mail out.
type club struct {
	*testing.T
	*Service
	path   string
	now    time.Time
	people map[string]*person
	posts  int
	// failing makes sending to an address fail.
	failing map[string]error
	// memory is the umpire's own mailbox.
	memory memory

	anna, ben, cleo *person
}

// person is a player's mailbox and key.
type person struct {
	*club
	address string
	key     *pgp.PrivateKey
	// signs says that the person's letters are signed unless a test says otherwise.
	signs bool
	inbox []*received
	read  int
}

// received is a report, decrypted and verified.
type received struct {
	*letter.Mail
	*testing.T
	raw       []byte
	body      *letter.Body
	encrypted bool
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newClub(t *testing.T) *club {
	t.Parallel()
	return clubFor(t)
}

func clubFor(t *testing.T) *club {
	c := &club{
		T: t, path: filepath.Join(t.TempDir(), "umpire.db"), now: time.Date(2026, 6, 5, 9, 0, 0, 0, time.UTC),
		people: map[string]*person{}, failing: map[string]error{},
	}
	c.open()
	return c
}

func (c *club) open() {
	renderer, err := mailtemplates.New(nil)
	must(c, err)
	db, err := store.Open(c.path)
	must(c, err)
	c.Cleanup(func() { c.opts.Store.Close() })
	c.Service = New(Options{
		Store: db, Catalog: engine.Catalog{drill.Ruleset()}, Renderer: renderer, Format: mailtemplates.NoPictures, Key: c.newKey(umpire),
		Address: umpire, Host: host, Organisers: []string{"anna@example.org"},
		Now: func() time.Time { return c.now }, NewSecret: func() dice.Secret { return dice.SecretFromSeed(1) },
	})
	c.anna, c.ben, c.cleo = c.person("anna@example.org"), c.person("ben@example.org"), c.person("cleo@example.org")
}

// restart stands for the process dying: only the file survives.
func (c *club) restart(catalog ...engine.Ruleset) {
	opts := c.opts
	must(c, opts.Store.Close())
	var err error
	opts.Store, err = store.Open(c.path)
	must(c, err)
	if catalog != nil {
		opts.Catalog = catalog
	}
	c.Service = New(opts)
	must(c, c.resumeWork())
}

func (c *club) newKey(address string) *pgp.PrivateKey {
	key, err := pgp.Generate("", address, c.now)
	must(c, err)
	return key
}

func (c *club) person(address string) *person {
	if c.people[address] == nil {
		c.people[address] = &person{club: c, address: address, key: c.newKey(address)}
	}
	return c.people[address]
}

// Send delivers a report, and holds every one to what all reports must be.
func (c *club) Send(_ context.Context, _, to string, sealed []byte) error {
	if err := c.failing[to]; err != nil {
		return err
	}
	p := c.person(to)
	raw, err := compose.Decrypt(sealed, p.key)
	must(c, err)
	mail, err := letter.Parse(raw)
	must(c, err)
	body, err := mail.Open(nil, nil)
	must(c, err)
	must(c, body.Signature.Verify(c.opts.Key.Public(), c.now))
	if mail.Machine("") == "" {
		c.Error("a report is not marked as a program's")
	}
	p.inbox = append(p.inbox, &received{Mail: mail, T: c.T, raw: raw, body: body, encrypted: string(raw) != string(sealed)})
	return nil
}

// chill has every other report read from the file, as after a restart, and holds it against the one in memory.
func (c *club) chill() {
	var chilled []*store.Report
	undo := errors.New("undo")
	err := c.opts.Store.Update(func(tx *store.Tx) error {
		for _, to := range tx.Recipients() {
			fresh, err := tx.NextReport(to)
			if err != nil || fresh.Number%2 == 0 {
				continue
			}
			chilled = append(chilled, fresh)
			must(c, tx.Dequeue(fresh))
		}
		return undo
	})
	if !errors.Is(err, undo) {
		return // the test has broken the store
	}
	must(c, c.opts.Store.View(func(tx *store.Tx) error {
		for _, fresh := range chilled {
			cold, err := tx.NextReport(fresh.To)
			must(c, err)
			want, _ := json.Marshal(fresh)
			if got, _ := json.Marshal(cold); cold.View != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\uFFFD"), []byte(`\ufffd`)), bytes.ReplaceAll(want, []byte("\uFFFD"), []byte(`\ufffd`))) {
				c.Errorf("the file has the report\n%s\nand memory\n%s", got, want)
			}
		}
		return nil
	}))
}

func (c *club) flush() time.Time {
	c.chill()
	retry, err := c.Flush(context.Background(), c.Scribe(&c.memory, c))
	must(c, err)
	return retry
}

// receive hands a mail to the service, and sends nothing.
func (c *club) receive(raw []byte, want Outcome) {
	c.Helper()
	in := transport.Incoming{Raw: raw, Received: c.now}
	c.memory.letters = append(c.memory.letters, in)
	got, err := c.Receive(in)
	must(c, err)
	if got != want {
		c.flush()
		for _, p := range c.people {
			for _, r := range p.inbox[p.read:] {
				c.Logf("to %s: %s\n%s", p.address, r.Subject, r.body.Verbatim)
			}
		}
		c.Fatalf("the letter was %s, want %s", got, want)
	}
}

func (c *club) post(raw []byte, want Outcome) {
	c.Helper()
	c.receive(raw, want)
	c.flush()
}

// message is a letter in a new envelope, a minute after the last. to may be nil.
func (p *person) message(to *received, text string) compose.Message {
	p.posts++
	p.now = p.now.Add(time.Minute)
	m := compose.Message{From: p.address, To: umpire, MessageID: fmt.Sprint(p.posts, ".", p.address), Date: p.now, Text: text + "\n"}
	if to != nil {
		m.Subject, m.InReplyTo = "Re: "+to.Subject, to.MessageID
	}
	return m
}

func (c *club) plain(m compose.Message) []byte { return c.signed(m, nil) }

func (c *club) signed(m compose.Message, key *pgp.PrivateKey) []byte {
	raw, err := compose.Build(m, key, nil)
	must(c, err)
	return raw
}

// write makes the letter that the person would: signed, with the game line, once
// a key is on file.
func (p *person) write(to *received, text string) []byte {
	if !p.signs {
		return p.plain(p.message(to, text))
	}
	if to != nil {
		text = to.gameLine() + "\n" + text
	}
	return p.signed(p.message(to, text), p.key)
}

// answer replies to a report, and returns the one report that comes back.
func (p *person) answer(to *received, text string, want Outcome) *received {
	p.Helper()
	p.read = len(p.inbox)
	p.post(p.write(to, text), want)
	return p.next()
}

// reply answers the person's latest report.
func (p *person) reply(text string, want Outcome) *received {
	p.Helper()
	return p.answer(p.latest(), text, want)
}

// mail writes a letter that answers nothing.
func (p *person) mail(text string, want Outcome) *received {
	p.Helper()
	return p.answer(nil, text, want)
}

func (p *person) latest() *received { return p.inbox[len(p.inbox)-1] }

// next returns the one report that has come since the last look.
func (p *person) next() *received {
	p.Helper()
	if n := len(p.inbox) - p.read; n != 1 {
		p.Fatalf("%s has %d new reports, want 1", p.address, n)
	}
	p.read++
	return p.latest()
}

func (p *person) hearsNothing() {
	p.Helper()
	for _, r := range p.inbox[p.read:] {
		p.Errorf("%s was sent %q:\n%s", p.address, r.Subject, r.body.Verbatim)
	}
}

func (c *club) readAll() {
	for _, p := range c.people {
		p.read = len(p.inbox)
	}
}

// duel starts the game "mill" with anna as red, who is to move, and ben as blue.
func (c *club) duel(terms ...string) {
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org\n"+strings.Join(terms, "\n"), Accepted)
	c.anna.reply("join", Accepted)
	c.ben.reply("join", Accepted)
	c.readAll()
}

// triangle starts the game "three" with anna, ben and cleo as red, blue and green.
func (c *club) triangle() {
	c.anna.mail("new three drill/triangle\nseat red anna@example.org\nseat blue ben@example.org\nseat green cleo@example.org", Accepted)
	for _, p := range []*person{c.anna, c.ben, c.cleo} {
		p.reply("join", Accepted)
	}
	c.readAll()
}

// state is everything about a game that a letter could change: its position, its
// dice and its ledger.
func (c *club) state(name string) (saved string) {
	must(c, c.opts.Store.View(func(tx *store.Tx) error {
		game, err := tx.Game(name)
		if game != nil {
			saved = string(game.Match)
		}
		return err
	}))
	return saved
}

// unchanged returns a check that the game "mill" is still as it is now.
func (c *club) unchanged() (check func()) {
	before := c.state("mill")
	return func() {
		c.Helper()
		if after := c.state("mill"); after != before {
			c.Errorf("the game changed from\n%s\nto\n%s", before, after)
		}
	}
}

// words is the subject and the text, without their line breaks and bars.
func (r *received) words() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(r.Subject+" "+r.body.Verbatim, "|", " ")), " ")
}

func (r *received) says(phrases ...string) *received {
	r.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(r.words(), phrase) {
			r.Errorf("the report lacks %q:\n%s\n%s", phrase, r.Subject, r.body.Verbatim)
		}
	}
	return r
}

func (r *received) omits(phrases ...string) *received {
	r.Helper()
	for _, phrase := range phrases {
		if strings.Contains(r.words(), phrase) {
			r.Errorf("the report holds %q:\n%s\n%s", phrase, r.Subject, r.body.Verbatim)
		}
	}
	return r
}

func (r *received) gameLine() string {
	return regexp.MustCompile(`game \S+ ticket \S+`).FindString(r.body.Verbatim)
}

func (r *received) attachment(name string) []byte {
	for _, a := range r.body.Attachments {
		if a.Name == name {
			return a.Data
		}
	}
	return nil
}

func incoming(raw []byte) transport.Incoming { return transport.Incoming{Raw: raw} }
