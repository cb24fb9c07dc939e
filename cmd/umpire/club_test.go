package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/audit"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
)

// club is some people who play one game, called friday, through the real service.
type club struct {
	*testing.T
	service *pbem.Service
	grammar *orders.Grammar
	now     time.Time
	people  []*person
	// draws has pictures really drawn.
	draws bool
	// mail is all the reports and signed letters, as a player would save them.
	mail   []audit.File
	record []byte
}

type person struct {
	*club
	address string
	seat    engine.Seat
	// key is nil until the person has registered one.
	key *pgp.PrivateKey
	// reports are the texts, oldest first.
	reports []string
}

// newClub creates the game, and gives each seat to a person.
func newClub(t *testing.T, seed uint64, scenario string, options ...string) *club {
	c := &club{T: t, now: time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)}
	c.service = newServiceDrawing(t, seed, &c.now, func(s mapimage.Scene) mapimage.Picture {
		if c.draws {
			return mapimage.Draw(s)
		}
		return blankPicture(s)
	})
	rules, err := catalog().Open(scenario, options)
	must(t, err)
	c.grammar = rules.Grammar()
	lines := []string{"new friday " + scenario}
	for _, option := range options {
		lines = append(lines, "option "+option)
	}
	for i, seat := range rules.Scenario().Seats {
		p := &person{club: c, address: []string{"anna", "ben", "cleo"}[i] + "@example.org", seat: seat}
		c.people, lines = append(c.people, p), append(lines, fmt.Sprintf("seat %s %s", seat, p.address))
	}
	c.people[0].insist(strings.Join(lines, "\n"))
	return c
}

func (c *club) Send(_ context.Context, _, to string, raw []byte) (err error) {
	p := c.people[slices.IndexFunc(c.people, func(p *person) bool { return p.address == to })]
	if p.key != nil {
		raw, err = compose.Decrypt(raw, p.key)
		must(c.T, err)
	}
	mail, err := letter.Parse(raw)
	must(c.T, err)
	body, err := mail.OpenReport()
	must(c.T, err)
	for _, file := range body.Attachments {
		if file.Name == pbem.RecordFile {
			c.record = file.Data
		}
	}
	p.reports = append(p.reports, body.Verbatim)
	c.mail = append(c.mail, audit.File{Name: fmt.Sprintf("report %d of %s", len(p.reports), p.seat), Data: raw})
	return nil
}

// post sends a text, signed if the person has a key: in the text itself, or as PGP/MIME.
func (p *person) post(text string, inline bool) pbem.Outcome {
	p.now = p.now.Add(10 * time.Minute)
	key := p.key
	if key != nil && inline {
		signed, err := key.ClearSign(text+"\n", p.now)
		must(p.T, err)
		text, key = signed, nil
	}
	id := fmt.Sprint(p.now.Unix(), ".", p.address)
	raw, err := compose.Build(compose.Message{From: p.address, To: "umpire@example.org", MessageID: id, Date: p.now, Text: text + "\n"}, key, nil)
	must(p.T, err)
	if p.key != nil {
		p.mail = append(p.mail, audit.File{Name: "letter " + id, Data: raw})
	}
	outcome, err := p.service.Receive(transport.Incoming{Raw: raw})
	must(p.T, err)
	retry, err := p.service.Flush(p.Context(), p.club)
	must(p.T, err)
	if outcome == pbem.Failed || outcome == pbem.Ignored || !retry.IsZero() {
		p.Fatalf("this letter of %s was %s, or its answer not sent:\n%s", p.seat, outcome, text)
	}
	return outcome
}

// insist sends a text that must be accepted.
func (p *person) insist(text string) {
	p.Helper()
	if outcome := p.post(text, false); outcome != pbem.Accepted {
		p.Fatalf("this letter of %s was %s:\n%s\n\n%s", p.seat, outcome, text, p.latest())
	}
}

func (p *person) latest() string { return p.reports[len(p.reports)-1] }

var gameLine = regexp.MustCompile(`(?m)^game friday ticket (\S+)\n`)

// answered returns the last report that has a ticket.
func (p *person) answered() string {
	for _, report := range slices.Backward(p.reports) {
		if gameLine.MatchString(report) {
			return report
		}
	}
	return ""
}

func (p *person) reply(text string) {
	p.Helper()
	p.insist(gameLine.FindString(p.answered()) + text)
}

// view is nil in the lobby.
func (p *person) view() *engine.View {
	view, err := p.service.View(gameLine.FindStringSubmatch(p.answered())[1])
	must(p.T, err)
	return view
}

func (p *person) register() {
	key, err := pgp.Generate(string(p.seat), p.address, p.now)
	must(p.T, err)
	p.insist("key\n" + key.Public().Armoured())
	p.key = key
	p.insist(regexp.MustCompile(`confirm \w{4}-\w{4}`).FindString(p.latest()))
}

// verify audits the finished game with all its mail.
func (c *club) verify() string {
	finding, err := audit.Verify(catalog(), audit.File{Name: pbem.RecordFile, Data: c.record}, c.mail...)
	must(c.T, err)
	return strings.Join(strings.Fields(finding.String()), " ")
}
