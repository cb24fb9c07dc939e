package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// objections gathers what is wrong with a letter, one reason for each line.
type objections []orders.Problem

func (list *objections) add(o orders.Order, format string, args ...any) {
	if !list.cover(o) {
		*list = append(*list, orders.Problem{Line: o.Line, Text: o.Text, Reason: sentence(fmt.Sprintf(format, args...))})
	}
}

func (list *objections) cover(o orders.Order) bool {
	return slices.ContainsFunc(*list, func(p orders.Problem) bool { return p.Line == o.Line })
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

func notify(r *store.Report, format string, args ...any) {
	r.Notices = append(r.Notices, fmt.Sprintf(format, args...))
}

// refuse turns a letter away as a whole, without reading its lines back.
func (j *job) refuse(format string, args ...any) {
	j.outcome, j.reply.Reply = Refused, &store.Reply{Outcome: string(Refused)}
	notify(j.reply, format, args...)
}

// refuseBarred answers a letter that is unreadable or not rightly signed.
func (j *job) refuseBarred() {
	reason := sentence(j.from.barred.Error())
	j.refuse("%s", orders.Capitalized(reason))
}

// settle decides a letter by its objections, writes the account of it, and
// reports whether it is to be applied.
func (j *job) settle(l orders.Letter, wrong objections) bool {
	switch {
	case l.Check:
		j.outcome = Checked
	case len(wrong) > 0:
		j.outcome = Refused
	default:
		j.outcome = Accepted
	}
	account := &store.Reply{Outcome: string(j.outcome), Problems: byLine(wrong)}
	for _, o := range l.Orders {
		if len(wrong) == 0 && (speaks(o) || setsUp(o) || o.Verb == "regardless") {
			account.Orders = append(account.Orders, o.Text)
		}
	}
	j.reply.Reply = account
	const mostForUnproven = 10
	switch {
	case j.from.proven():
		account.Prose = j.unread(l)
	case j.in.body.Encrypted && len(wrong) > 0:
		// Whoever sent it may not be who wrote it, and must not learn what it says.
		j.refuse("A line of it is wrong. It was encrypted and bore no ticket, so I do not repeat it here. Send it unencrypted to learn more.")
	default:
		// A forger must not be able to have the umpire carry a message.
		account.Problems = account.Problems[:min(len(wrong), mostForUnproven)]
	}
	j.remarkOnSignature()
	return j.outcome == Accepted
}

// unread lists the lines that were not taken as orders.
func (j *job) unread(l orders.Letter) []string {
	const most = 20
	lines := slices.Clone(l.Prose)
	for line := range strings.Lines(j.in.body.Footer) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("(and %d more lines)", len(lines)-most))
	}
	return lines
}

func (j *job) remarkOnSignature() {
	if files := j.in.body.PassedOver; len(files) > 0 && j.from.proven() {
		notify(j.reply, "I read one text in a mail, so I did not read the orders in %s. Send those in a letter of their own.",
			orders.List(slices.Compact(files), "or"))
	}
	if j.in.body.Outside {
		notify(j.reply, "Your mail had text outside its signature. That text was not read.")
	}
	if j.in.body.Signature != nil && j.from.player.Key == nil && j.from.entitled && !says(j.in.lines, "key") {
		notify(j.reply, "Your letter is signed, but you have no key on file, so the signature was not checked. `help key` says how to register one.")
	}
}
