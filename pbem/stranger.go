package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// longestRequest is how many words a stranger's letter may have. Much spam has a
// line that reads "Help", but little of it is short.
const longestRequest = 60

// weed ignores mail whose answer could go to someone who never wrote: spam, forgeries,
// and all that strangers send but a plain request.
func (j *job) weed() error {
	from, in := j.from, j.in
	switch junk := in.Junk || in.mail.Spam(); {
	case !IsAddress(from.player.Address):
		return ignore("its sender's address cannot be written to")
	case isOffer(from.ticket):
		// Its reader has the address, and may need a key on file to take the seat.
		from.known = true
		return nil
	case from.ticket != nil || from.signer != nil:
		return nil
	case in.mail.Forged():
		return ignore("it has no ticket, and its From header failed the mail server's check")
	case junk && (!from.known || !attempts(in.lines)):
		return ignore("it has no ticket, and the mail server takes it for spam")
	case from.known:
		return nil
	case !holds(in.lines, j.requests) || len(strings.Fields(in.body.Text)) > longestRequest:
		return ignore("it comes from a stranger, with no ticket and no plain request")
	case j.opts.AnyoneMayCreate && says(in.lines, "new"):
		return nil
	}
	// The answer to any other line would repeat it, and so carry a forger's message.
	in.lines.Problems = nil
	in.lines.Orders = slices.DeleteFunc(in.lines.Orders, func(o orders.Order) bool { return !j.requests(o) })
	return nil
}

// requests reports whether an order is one that a stranger could well mean.
func (j *job) requests(o orders.Order) bool {
	switch o.Verb {
	case "help":
		var wrong objections
		return vetHelp(call{job: j, Order: o, wrong: &wrong}) == nil && wrong == nil
	case "rule":
		var wrong objections
		return vetRule(call{job: j, Order: o, wrong: &wrong}) == nil && wrong == nil
	case "join", "watch":
		// A refusal may repeat the line, so it must have no room for a message.
		code := o.Value(orders.Code)
		return gameName.MatchString(o.Value(orders.Name)) && (code == "" || codeShape.MatchString(code))
	case "new":
		_, err := j.opts.Catalog.Ruleset(o.Value(orders.Scenario))
		return err == nil
	}
	return requestOf(o).fromStrangers
}
