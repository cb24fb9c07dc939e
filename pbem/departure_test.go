package pbem

import (
	"errors"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/store"
)

// confirms sends an order about the address, and then sends it again with its code.
func (p *person) confirms(verb string) *received {
	p.Helper()
	code := p.mail(verb, Accepted).says("Nothing has changed yet").code()
	p.readAll()
	p.post(p.write(nil, verb+" "+code), Accepted)
	return p.latest()
}

func (c *club) tracesOf(address string) (buckets []string) {
	must(c, c.opts.Store.View(func(tx *store.Tx) error {
		traces, err := tx.Traces(address)
		for _, trace := range traces {
			buckets = append(buckets, trace.Bucket)
		}
		return err
	}))
	return slices.Compact(buckets)
}

func TestAForgerCannotSilenceAPlayer(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	report := c.ben.latest()
	code := c.ben.mail("unsubscribe", Accepted).says("You have a seat in mill").code()
	c.ben.answer(report, "unsubscribe", Accepted).says("Nothing has changed yet")
	c.ben.mail("unsubscribe M4TQ-8ZC2", Refused).says("code is wrong")
	c.ben.mail("forget "+code, Refused).says("code is wrong")
	c.anna.mail("unsubscribe "+code, Refused).says("code is wrong")
	c.ben.answer(report, "standing retreat ask\nunsubscribe", Refused).says("a letter of its own")
	c.now = c.now.Add(offerLife)
	c.ben.mail("unsubscribe "+code, Refused).says("more than a week old")
}

func TestUnsubscribingGivesTheSeatToTheBotUntilThePlayerIsBack(t *testing.T) {
	c := newClub(t)
	c.duel()
	old := c.anna.latest()
	c.anna.confirms("unsubscribe").says("You are unsubscribed", "The bot has your seat in mill", "`subscribe`")
	c.anna.next()
	c.ben.next().says("has left this umpire", "YOUR MOVE")
	c.ben.reply("done", Accepted)
	c.post(c.anna.write(nil, "help"), Ignored)
	c.anna.hearsNothing()
	c.anna.answer(old, "done", Refused).says("send `subscribe`")
	if err := c.Replace("mill", "red", c.anna.address); err == nil {
		t.Error("the host gave a seat to an address that wants no mail")
	}

	c.now = c.now.Add(24 * time.Hour)
	c.anna.confirms("subscribe").says("Welcome back", "You have red again")
	c.anna.inbox[c.anna.read].says("You now play red")
	c.ben.next().says("is back")
	c.anna.mail("subscribe", Refused).says("nothing to undo")
}

func TestSomeoneWhoWasOnlyInvitedUnsubscribesInOneReply(t *testing.T) {
	c := newClub(t)
	const terms = " drill/duel\nseat red anna@example.org\nseat blue ben@example.org"
	c.anna.mail("new mill"+terms, Accepted)
	c.ben.reply("Unsubscribe", Accepted).says("You are unsubscribed", "mill is called off")
	c.anna.next().says("Called off")
	c.anna.mail("new again"+terms, Refused).says("asked not to be written to")
	c.ben.hearsNothing()

	// Whoever forges the address can cause only a few mails a day.
	for range mostAnswersToSilenced {
		c.ben.mail("subscribe", Accepted)
	}
	code := c.ben.latest().code()
	c.post(c.ben.write(nil, "subscribe"), Ignored)
	c.ben.mail("subscribe "+code, Accepted).says("Welcome back")
	c.anna.mail("new again"+terms, Accepted)
	c.ben.next().says("Invitation")
}

func TestUnsubscribingDeclinesAHandover(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.ben.reply("handover mill to cleo@example.org", Accepted)
	c.cleo.reply("unsubscribe", Accepted).says("You are unsubscribed")
	c.ben.next().says("declines")
	c.ben.reply("handover mill to cleo@example.org", Refused).says("asked not to be written to")
}

func TestAForgottenAddressIsInNoBucket(t *testing.T) {
	c := newClub(t)
	joanna := c.person("joanna@example.org")
	c.anna.register()
	c.anna.mail("new past drill/duel\nseat red anna@example.org\nseat blue joanna@example.org", Accepted)
	c.anna.reply("join", Accepted)
	joanna.reply("join", Accepted)
	final := joanna.reply("concede past", Accepted)
	c.duel()
	c.anna.reply("handover mill to dora@example.org", Accepted)
	c.failing[c.cleo.address] = errors.New("mailbox full")
	c.anna.mail("new others drill/duel\nseat red ben@example.org\nseat blue cleo@example.org", Accepted)
	c.anna.mail("watch others", Accepted)
	c.anna.mail("new later drill/duel\nseat red anna@example.org\nseat blue bot", Accepted)
	code := c.anna.mail("forget", Accepted).says("cannot be taken back", "mill and later").code()
	must(t, c.opts.Store.Update(func(tx *store.Tx) error {
		return tx.PutUnreachable(&store.Unreachable{Address: c.anna.address, Since: c.now, Bounced: true})
	}))
	for _, bucket := range []string{"games", "outbox", "players", "tallies", "tickets", "unreachable"} {
		if !slices.Contains(c.tracesOf(c.anna.address), bucket) {
			t.Errorf("the test leaves no trace in %s to erase", bucket)
		}
	}

	c.anna.mail("forget "+code, Accepted).says("You are forgotten", "What I cannot erase", "The bot has your seat in mill", "later is called off")
	c.anna.signs = false
	// The one trace left is a longer address, which must come to no harm.
	joanna.answer(final, "status", Accepted).says("THE GAME IS OVER")
	if before, after := final.attachment(RecordFile), joanna.latest().attachment(RecordFile); string(stripSignature(before)) != string(stripSignature(after)) {
		t.Errorf("the record has changed from\n%s\nto\n%s", before, after)
	}
	joanna.confirms("forget")
	if buckets := c.tracesOf(c.anna.address); buckets != nil {
		t.Errorf("the address is still in %v", buckets)
	}

	c.ben.mail("game mill\nstatus", Accepted).says("YOUR MOVE")
	delete(c.failing, c.cleo.address)
	c.now = c.now.Add(24 * time.Hour)
	c.flush()
	c.cleo.latest().says("Invitation", store.Erased)
	c.ben.mail("game mill\nstatus", Accepted)
	c.ben.reply("handover mill to anna@example.org", Refused).says("asked not to be written to")
	c.anna.confirms("subscribe").says("Welcome back")
}

func stripSignature(record []byte) []byte {
	return regexp.MustCompile(`"signature": ".*"`).ReplaceAll(record, nil)
}

func TestForgettingSurvivesACrashBeforeTheLastMail(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.receive(c.ben.write(nil, "forget "+c.ben.mail("forget", Accepted).code()), Accepted)
	c.restart()
	c.flush()
	c.ben.next().says("You are forgotten")
	if buckets := c.tracesOf(c.ben.address); buckets != nil {
		t.Errorf("the address is still in %v", buckets)
	}
}

func TestTheSubjectAloneAsksToUnsubscribe(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.post(c.plain(compose.Message{From: c.ben.address, To: umpire, MessageID: "1@example.org", Date: c.now, Subject: "Unsubscribe"}), Accepted)
	c.ben.next().says("Nothing has changed yet")
}

func TestLeavingInOnesOwnWords(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.ben.reply("Unsubscribe me", Accepted).says("Your code for `unsubscribe`")
	c.anna.mail("Forget my address.", Accepted).says("Your code for `forget`")
	c.cleo.mail("forget me", Accepted).says("Your code for `forget`")
	c.anna.mail("game mill\nstatus", Accepted)
	c.anna.reply("done\n\nDo not forget me!\nAnna", Accepted).omits("Your code")
}
