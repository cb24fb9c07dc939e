package pbem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// Create starts a game for the host, from the lines that a letter would hold, and
// returns an account of it to print. The game has no organiser, and its invitations
// count against no limit. The error names every wrong line. If the first line is
// `check`, nothing is created.
func (s *Service) Create(lines string) (account string, err error) {
	return s.createForHost(lines, false)
}

// TryTerms is Create as if the lines said `check`.
func (s *Service) TryTerms(lines string) (account string, err error) {
	return s.createForHost(lines, true)
}

func (s *Service) createForHost(lines string, check bool) (account string, err error) {
	l, wrong := s.readHostLines(lines)
	if !says(l, "new") {
		if !slices.ContainsFunc(wrong, startsWithNew) {
			wrong = append(wrong, orders.Problem{Reason: "The line `new NAME SCENARIO` is missing."})
		}
		return "", notCreated(wrong)
	}
	err = s.sit(func(j *job) error {
		c, err := j.readCharter(l, "", &wrong)
		switch {
		case err != nil:
			return err
		case len(wrong) > 0:
			return notCreated(wrong)
		case l.Check || check:
			account = "No line is wrong. Leave out `check` to create the game."
			return nil
		}
		if err := j.found(c); err != nil {
			return err
		}
		j.table.announce(engine.EntryHost, "", "The host created this game.")
		account = j.table.founding()
		return j.closeTable()
	})
	if err != nil {
		return "", err
	}
	return account, nil
}

// readHostLines takes every line for an order, since a command has no greetings.
func (s *Service) readHostLines(lines string) (l orders.Letter, wrong objections) {
	for i, text := range strings.Split(lines, "\n") {
		if text = strings.TrimSpace(text); text == "" || text[0] == '#' {
			continue
		}
		o, err := s.grammar.Parse(text)
		o.Line = i + 1
		switch {
		case err != nil:
			wrong.add(o, "%s", orders.Capitalized(err.Error()))
		case o.Verb == "check":
			l.Check = true
		case o.Verb == "end":
			return l, wrong
		case !setsUp(o):
			wrong.add(o, "`%s` is no term of a game. Leave it out", o.Verb)
		default:
			l.Orders = append(l.Orders, o)
		}
	}
	return l, wrong
}

func notCreated(wrong objections) error {
	lines := []string{"the game was not created"}
	for _, p := range byLine(wrong) {
		if p.Line > 0 {
			lines = append(lines, fmt.Sprintf("line %d: %s", p.Line, p.Text))
		}
		lines = append(lines, "    "+p.Reason)
	}
	return errors.New(strings.Join(lines, "\n"))
}
