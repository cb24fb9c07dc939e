package pbem

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/pgp"
)

func (r *received) confirmLine() string {
	return regexp.MustCompile(`confirm [0-9A-Z]{4}-[0-9A-Z]{4}`).FindString(r.body.Verbatim)
}

func (p *person) register() {
	p.Helper()
	code := p.mail("key\n\n"+p.key.Public().Armoured(), Accepted)
	p.signs = true
	if !p.mail(code.confirmLine(), Accepted).says("is on file").encrypted {
		p.Error("the receipt for a key is not encrypted to it")
	}
}

func (c *club) clearSigned(m compose.Message, key *pgp.PrivateKey) []byte {
	raw, err := compose.ClearSigned(m, key)
	must(c, err)
	return raw
}

func TestKeyNeedsItsCodeAndItsSignature(t *testing.T) {
	c := newClub(t)
	c.duel()
	ben := c.ben
	ben.mail("key", Refused).says("No public key came")
	offer := ben.message(nil, "key")
	offer.Attachments = []compose.Attachment{{Name: "ben.asc", Data: []byte(ben.key.Public().Armoured())}}
	c.post(c.plain(offer), Accepted)
	line := ben.next().says(ben.key.Fingerprint()).confirmLine()

	// A forged offer neither takes effect nor cancels the true one.
	forger := c.newKey(ben.address)
	ben.mail("key\n"+forger.Public().Armoured(), Accepted)
	c.post(c.signed(ben.message(nil, line), forger), Refused)
	c.post(c.signed(ben.message(nil, "confirm AAAA-AAAA"), forger), Refused)
	ben.mail(line, Refused).says("not signed")

	ben.signs = true
	ben.mail(line, Accepted)
	ben.mail(line, Refused).says("wrong, used")
	c.cleo.mail("key\n"+c.cleo.key.Public().Armoured(), Refused).says("only for players")
}

func TestCodeExpires(t *testing.T) {
	c := newClub(t)
	code := c.anna.mail("key\n"+c.anna.key.Public().Armoured(), Accepted)
	c.now, c.anna.signs = c.now.Add(8*24*time.Hour), true
	c.anna.mail(code.confirmLine(), Refused).says("a week old")
}

func TestReplacingAKeyTakesTheOldOne(t *testing.T) {
	c := newClub(t)
	anna := c.anna
	anna.register()
	fresh := c.newKey(anna.address)
	text := "key\n" + fresh.Public().Armoured()
	c.post(c.plain(anna.message(nil, text)), Refused)
	c.post(c.signed(anna.message(nil, text), fresh), Refused)

	// Anyone could have attached a key outside the signature.
	loose := anna.message(nil, "key")
	loose.Attachments = []compose.Attachment{{Name: "new.asc", Data: []byte(fresh.Public().Armoured())}}
	c.post(c.clearSigned(loose, anna.key), Refused)
	anna.latest().says("outside the signature")

	code, old := anna.mail(text, Accepted), anna.key
	anna.key = fresh
	anna.mail(code.confirmLine(), Accepted)
	c.post(c.signed(anna.message(nil, "status"), old), Refused)
}

func TestRequiredKeyCanBeConfirmedWithJoin(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red ben@example.org\nseat blue bot\nrequire keys", Accepted)
	c.ben.next().says("requires OpenPGP keys")
	c.ben.reply("join", Refused).says("requires a key")
	code := c.ben.reply("key\n"+c.ben.key.Public().Armoured(), Accepted)
	c.ben.signs = true
	c.ben.reply(code.confirmLine()+"\njoin", Accepted).says("Your move")
}

func TestWithAKeyOnlySignedTextCounts(t *testing.T) {
	c := newClub(t)
	anna := c.anna
	anna.register()
	c.duel()
	report := anna.latest()
	text := report.gameLine() + "\nmove R1 0302"
	check := c.unchanged()
	for want, raw := range map[string][]byte{
		"not signed":             c.plain(anna.message(report, text)),
		"not by the key on file": c.signed(anna.message(report, text), c.ben.key),
		"inside the signed text": c.signed(anna.message(report, "move R1 0302"), anna.key),
		"was changed":            bytes.Replace(c.clearSigned(anna.message(report, text), anna.key), []byte("R1 0302"), []byte("R1 0201"), 1),
	} {
		c.post(raw, Refused)
		if !anna.next().says(want).encrypted {
			t.Error("a refusal is not encrypted")
		}
	}
	check()
	c.ben.hearsNothing()

	signed, err := anna.key.ClearSign("move R1 0302\n\n> "+report.gameLine()+"\n", c.now)
	must(t, err)
	c.post(c.plain(anna.message(report, "resign mill\n"+signed+"\ndone")), Accepted)
	anna.next().says("R1 moves to 0302", "outside its signature", "Your move")
	if c.ben.next().encrypted {
		t.Error("a report is encrypted for a player without a key")
	}
}

func TestSignedLetterCannotBeMovedToAnotherTicket(t *testing.T) {
	c := newClub(t)
	c.anna.register()
	c.duel()
	turn1 := c.anna.latest()
	raw := c.anna.write(turn1, "done")
	c.post(raw, Accepted)
	c.ben.reply("done", Accepted)
	defer c.unchanged()()
	old, current := Tickets(turn1.Subject)[0], Tickets(c.anna.latest().Subject)[0]
	header, body, _ := strings.Cut(string(raw), "\r\n\r\n")
	c.post([]byte(strings.ReplaceAll(header, old, current)+"\r\n\r\n"+body), Repeated)
}

func TestEncryptedTextIsReadBackOnlyToItsAuthor(t *testing.T) {
	c := newClub(t)
	c.duel()
	seal := func(m compose.Message) []byte {
		raw, err := compose.Build(m, nil, c.opts.Key.Public())
		must(t, err)
		return raw
	}
	// Ben sends on a letter of anna's that he cannot read, under his own ticket.
	const secret = "the plan is to wait\nmove R1 0909 by night"
	for _, text := range []string{secret, "status\n" + secret, secret + "\ndone"} {
		c.post(seal(c.ben.message(c.ben.latest(), text)), Refused)
		c.ben.next().omits("plan is", "by night", "0909")
	}
	c.post(seal(c.ben.message(c.ben.latest(), c.anna.latest().gameLine()+"\nmove R1 0302")), Accepted)
	c.anna.next().says("R1 moves")
}
