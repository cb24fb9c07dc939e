package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// `unsubscribe`, `subscribe` and `forget` are about an address, and no game's ticket
// speaks for all of that. So each takes a code that is mailed there. The wish and
// the codes are kept as digests, since the address itself may have to be forgotten.

// mostAnswersToSilenced bounds the mail that a forger can have sent, in a day, to
// someone who wants none.
const mostAnswersToSilenced = 3

func silence(address string) store.Fingerprint { return fingerprint("unsubscribed", address) }

// silenced reports whether an address has asked not to be written to.
func silenced(tx *store.Tx, address string) bool {
	at, err := tx.Seen(silence(address))
	return at != nil || err != nil
}

func concernsAddress(o orders.Order) bool {
	return slices.Contains([]string{"unsubscribe", "subscribe", "forget"}, o.Verb)
}

// soleOrder returns a letter's one order, if it has no other and no wrong line.
func soleOrder(l orders.Letter) (orders.Order, bool) {
	given := slices.DeleteFunc(slices.Clone(l.Orders), func(o orders.Order) bool { return !substantial(o) })
	if len(given) != 1 || len(l.Problems) > 0 {
		return orders.Order{}, false
	}
	return given[0], true
}

// answerAboutAddress deals with a letter that gives one of those orders alone,
// whatever game it answers, and with every letter from an address that has unsubscribed.
func (j *job) answerAboutAddress() (answered bool, err error) {
	const mostGreetings = 3
	l, address := j.in.lines, j.from.player.Address
	o, sole := soleOrder(l)
	asks, quiet := sole && concernsAddress(o), silenced(j.tx, address) && j.thawing == ""
	switch {
	case !asks && !quiet:
		return false, nil
	case !quiet && !j.from.known && len(l.Prose) > mostGreetings:
		return false, ignore("it comes from a stranger, and reads like a circular")
	case quiet && (!asks || !j.codeHolds(o)):
		tally := fmt.Sprintf("silenced %x", silence(address))
		if count, err := j.tx.Count(tally, j.now); err != nil {
			return false, err
		} else if count > mostAnswersToSilenced || !asks && !j.from.proven() && !holds(l, concernsAddress) {
			return false, ignore("its sender has asked not to be written to")
		}
	}
	switch {
	case j.from.barred != nil:
		j.refuseBarred()
	case !asks:
		j.doubtful = true
		j.refuse("You have asked me not to write to you, so I take no orders from this address. To undo that, send `subscribe` by itself.")
	default:
		var wrong objections
		if err = j.vetRequest(nil, l, o, &wrong); err == nil && j.settle(l, wrong) {
			err = j.applyRequests(nil, l, needsNothing)
		}
	}
	return true, err
}

func (j *job) codeMark(verb, code string) store.Fingerprint {
	return fingerprint("code", verb, j.from.player.Address, strings.ToUpper(code))
}

// codeHolds reports whether an order bears a code that was mailed for its verb, and is unused.
func (j *job) codeHolds(o orders.Order) bool {
	mailed, _ := j.tx.Seen(j.codeMark(o.Verb, o.Value(orders.Code)))
	return mailed != nil && !j.in.Received.After(mailed.Add(offerLife))
}

func vetAboutAddress(c call) error {
	quiet := silenced(c.tx, c.from.player.Address)
	switch _, sole := soleOrder(c.letter); {
	case !sole || c.seat != nil:
		return c.object("`%s` is about your address and all its games, and needs a letter of its own. If you did not mean it as an order, take the line out", c.Verb)
	case c.Verb == "subscribe" && !quiet:
		return c.object("I do write to this address, so there is nothing to undo. `games` lists your games")
	case c.Verb == "unsubscribe" && quiet:
		return c.object("You have unsubscribed already. `subscribe` undoes that, and `forget` also erases your address")
	case c.Value(orders.Code) != "" && !c.codeHolds(c.Order):
		return c.object("That code is wrong, used or more than a week old. Copy it exactly, or send `%s` by itself for a new one", c.Verb)
	case slices.ContainsFunc(c.from.player.Games, c.tx.Frozen):
		return c.object("One of your games is frozen by a fault, and its seat cannot change hands. Send this again once it goes on")
	}
	return nil
}

// confirmed uses up the order's code. If it has none, the answer brings one.
func (c call) confirmed(consequences ...string) (bool, error) {
	if code := c.Value(orders.Code); code != "" {
		// Only the mailbox's owner can get this far, so no allowance may undo it.
		c.fruitful = true
		return true, c.tx.Unsee(c.codeMark(c.Verb, code))
	}
	code := c.newCode()
	c.reply.Headline = "Your code for `" + c.Verb + "`"
	notify(c.reply, "Nothing has changed yet. To go ahead, send this line within a week:\n    %s %s", c.Verb, code)
	c.reply.Notices = append(c.reply.Notices, consequences...)
	notify(c.reply, "If you did not ask for this, do nothing, and show the code to nobody.")
	return false, c.tx.MarkSeen(c.codeMark(c.Verb, code), c.now)
}
