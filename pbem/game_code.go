package pbem

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// Observers, and organisers who do not play, have no ticket. They prove their
// address with a code that was mailed to it, which is good for one verb in one game.
// Codes are derived and never stored, so a forged request displaces no true one.

var codeShape = regexp.MustCompile(`^[0-9a-z]{4}-[0-9a-z]{4}$`)

func (t *table) code(verb, address string) string {
	random := t.match.Secret.Derive(fmt.Sprintf("code %s %s %s", verb, t.Name, address))
	return spell(random[:8])
}

// codeLine is the order, complete with its code.
func (t *table) codeLine(verb, address string) string {
	return fmt.Sprintf("%s %s %s", verb, t.Name, t.code(verb, address))
}

// carryCode puts a code in a mail's Message-ID, so that a reply to it need not spell
// the code out. serial must differ among the mails that carry one code.
func (j *job) carryCode(r *store.Report, code, serial string) {
	r.MessageID = j.messageID(code + "." + serial)
}

// vouched reports whether an order about a game surely comes from its author.
func (c call) vouched(t *table) bool {
	shown := strings.ToUpper(c.Value(orders.Code) + " " + c.in.mail.InReplyTo + " " + c.in.body.Quoted)
	return c.from.proven() || strings.Contains(shown, t.code(c.Verb, c.from.player.Address))
}

// askForCode answers an order that anyone could have written.
func (c call) askForCode(t *table, headline, purpose string) {
	address := c.from.player.Address
	if c.reply.Seat == "" {
		c.reply.Headline = headline
		serial := fingerprint("mail", string(c.in.Raw))
		c.carryCode(c.reply, t.code(c.Verb, address), fmt.Sprintf("%x", serial[:8]))
	}
	if c.Value(orders.Code) != "" {
		notify(c.reply, "That is not the code that I sent to this address.")
	}
	notify(c.reply, "Anyone can write in your name, so nothing is done yet. To %s, reply with this line:", purpose)
	notify(c.reply, "    %s", t.codeLine(c.Verb, address))
	notify(c.reply, "If you did not ask for that, do nothing.")
}

// namedTable loads the game that an order names, only to be read. It is nil if there
// is none, or if the author may not learn of it.
func (c call) namedTable(mayKnow func(*store.Game) bool) (*table, error) {
	name := c.Value(orders.Name)
	if c.table != nil && c.table.Name == name {
		return c.table, nil
	}
	game, err := c.tx.Game(name)
	if game == nil || !mayKnow(game) && !concerns(game, c.from.player.Address) {
		return nil, err
	}
	if game.Over || c.tx.Frozen(name) {
		return &table{Game: game}, nil
	}
	return c.loadTable(game)
}

// closed says why no order can change a game now, or returns "".
func (j *job) closed(game *store.Game) string {
	switch {
	case game.Over:
		return fmt.Sprintf("The game %s is over", game.Name)
	case j.tx.Frozen(game.Name):
		return fmt.Sprintf("The game %s is frozen by a fault in the umpire, and the host has been told. Send this again in a day or two", game.Name)
	}
	return ""
}
