package mailtemplates

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/orders"
)

const (
	gameLine = "game mill ticket 7K3M-9QXA-2B4D"
	head     = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
	// takeMillford is red's first turn, which succeeds whatever the die.
	takeMillford = "move R1 0302\nattack 0402 with R1\nadvance R1\ndone"
)

// table is a game of drill, with the events that no report has told yet.
type table struct {
	testing.TB
	renderer *Renderer
	match    *engine.Match
	events   []engine.Event
}

func newTable(t testing.TB, scenario string) *table {
	t.Helper()
	rules, err := drill.Ruleset().Open(drill.Ruleset().Components(), scenario, nil)
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	match, change := engine.NewMatch(rules, dice.SecretFromSeed(1), "a test")
	change.Add(match.Start(nil))
	return &table{t, renderer.DrawingWith(specimenPicture), match, change.Events}
}

func (t *table) grammar() *orders.Grammar { return t.match.Rules().Grammar() }

func (t *table) read(text string) orders.Letter {
	return t.grammar().Read(text, t.match.Rules().IsUnit)
}

func (t *table) send(seat engine.Seat, text string) {
	t.Helper()
	change, problems := t.match.Submit(seat, t.read(text).ForRules())
	if problems != nil {
		t.Fatal(problems)
	}
	t.events = change.Events
}

func (t *table) report(seat engine.Seat) Report {
	view := t.match.Game().View(seat)
	return Report{
		Game: "mill", Seat: seat, Ticket: "7K3M-9QXA-2B4D", Grammar: t.grammar(),
		View: &view, Events: engine.VisibleTo(seat, t.events), LedgerHead: head,
	}
}

// render also holds the mail to what every report promises.
func (t *table) render(r Report) Mail {
	t.Helper()
	mail, err := t.renderer.Render(r)
	if err != nil {
		t.Fatal(err)
	}
	unprintable := func(r rune) bool { return r < ' ' || r > '~' }
	if strings.ContainsFunc(mail.Subject, unprintable) {
		t.Errorf("the subject is not one line of ASCII: %q", mail.Subject)
	}
	for line := range strings.SplitSeq(mail.Text, "\n") {
		if len(line) > 72 || strings.ContainsFunc(line, unprintable) {
			t.Errorf("this line is not ASCII within 72 columns: %q", line)
		}
	}
	t.wantOnlyGameLine(mail.Text, r.Ticket != "")
	return mail
}

func (t *table) wantOnlyGameLine(text string, hasTicket bool) {
	t.Helper()
	found := t.read(text).Orders
	for _, o := range found {
		if o.Text != gameLine {
			t.Errorf("quoting this would run `%s`:\n%s", o.Text, text)
		}
	}
	if hasTicket && len(found) == 0 {
		t.Errorf("there is no game line in\n%s", text)
	}
}

var (
	blockTag = regexp.MustCompile(`</?(div|p|pre|h2|h3|br|tr|title)\b[^>]*>`)
	anyTag   = regexp.MustCompile(`<[^>]*>`)
)

// asText is HTML as a mail client would quote it in a plain reply.
func asText(markup string) string {
	return html.UnescapeString(anyTag.ReplaceAllString(blockTag.ReplaceAllString(markup, "\n"), ""))
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of place in\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in\n%s", part, text)
		}
	}
}

func firstScreen(text string) string {
	lines := strings.Split(text, "\n")
	return strings.Join(lines[:min(len(lines), 20)], "\n")
}
