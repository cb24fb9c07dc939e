package pbem

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// maxOrders is how many orders, sound or not, a letter may hold.
const maxOrders = 1000

// IgnoredError says why a mail is neither run nor answered.
type IgnoredError struct {
	Reason string
	// machine is the mail, if a program wrote it.
	machine *letter.Mail
}

func (e *IgnoredError) Error() string { return "the mail is ignored: " + e.Reason }

func ignore(reason string) error { return &IgnoredError{Reason: reason} }

// arrival is a mail that a person wrote, read as far as it can be without
// knowing its game.
type arrival struct {
	transport.Incoming
	mail *letter.Mail
	body *letter.Body
	// unreadable is why the body is empty, if it could not be read.
	unreadable error
	// lines is the text as the grammar of all games reads it.
	lines orders.Letter
	// share is set if body and lines have only one game's part of the letter. whole is all its text.
	share *share
	whole string
}

func readArrival(in transport.Incoming, grammar *orders.Grammar, own string, key *pgp.PrivateKey) (*arrival, error) {
	m, err := letter.Parse(in.Raw)
	if err != nil {
		return nil, ignore(err.Error())
	}
	if reason := m.Machine(own); reason != "" {
		return nil, &IgnoredError{Reason: reason, machine: m}
	}
	a := &arrival{Incoming: in, mail: m}
	if in.Oversized {
		a.unreadable = fmt.Errorf("at %.1f MB it is larger than the %d MB that I read; send it again without its attachments",
			float64(in.Size)/(1<<20), transport.DefaultMaxSize>>20)
	} else {
		a.body, a.unreadable = m.Open(key, func(text string) bool { return attempts(grammar.Read(text, nil)) })
	}
	if a.unreadable != nil {
		a.body = &letter.Body{}
	}
	if a.body.Note != "" && grammar.Read(a.body.Note, nil).Check { // it is meant for the attached orders
		a.body.Text = "check\n" + a.body.Text
	}
	a.whole, a.lines = a.body.Text, grammar.Read(a.body.Text, nil)
	if subject := strings.ToLower(m.Subject); !attempts(a.lines) && (subject == "help" || subject == "unsubscribe") {
		// That is how one asks most programs that answer mail.
		a.lines = grammar.Read(subject, nil)
	}
	return a, nil
}

func (a *arrival) count() int { return len(a.lines.Orders) + len(a.lines.Problems) }

// sealed reports whether the text is signed or encrypted. A header, which can be changed
// in the post, must not say where such a text applies.
func (a *arrival) sealed() bool { return a.body.Signature != nil || a.body.Encrypted }

// written is when the letter was written, by its author's clock. It may be zero.
func (a *arrival) written() time.Time {
	if a.body.Signature != nil {
		return a.body.Signature.Time
	}
	// A header can give a zone or a year that JSON cannot.
	if date := a.mail.Date.UTC(); date.Year() > 0 && date.Year() <= 9999 {
		return date
	}
	return time.Time{}
}

func fingerprint(kind string, parts ...string) store.Fingerprint {
	return sha256.Sum256([]byte(kind + "\n" + strings.Join(parts, "\n")))
}

// ReadOrders returns the lines of a mail that would be taken as orders, in the
// player's words, and what is wrong with any that do not parse. For mail that
// a service at the address own would pass over, the error is an *IgnoredError.
func ReadOrders(catalog engine.Catalog, own string, raw []byte) ([]string, []orders.Problem, error) {
	grammar := Grammar(catalog)
	a, err := readArrival(transport.Incoming{Raw: raw}, grammar, own, nil)
	if err != nil {
		return nil, nil, err
	}
	if a.unreadable != nil {
		return nil, nil, a.unreadable
	}
	if !attempts(a.lines) && !says(a.lines, "game") {
		return nil, nil, ignore("it holds no orders")
	}
	letters := []orders.Letter{a.lines}
	if a.count() <= maxOrders {
		for i, part := range grammar.Divide(a.body.Text, a.statedGame()) {
			letters = append(letters[:i], grammar.Read(part.Text, nil))
		}
	}
	var all, problems []orders.Problem
	for _, l := range letters {
		all, problems = append(all, l.Problems...), append(problems, l.Problems...)
		for _, o := range l.Orders {
			all = append(all, orders.Problem{Line: o.Line, Text: o.Text})
		}
	}
	// The lines above the first `game` line may be in every part.
	var lines []string
	for _, line := range slices.Compact(byLine(all)) {
		lines = append(lines, line.Text)
	}
	return lines, slices.Compact(byLine(problems)), nil
}

func byLine(problems []orders.Problem) []orders.Problem {
	slices.SortStableFunc(problems, func(a, b orders.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return problems
}
