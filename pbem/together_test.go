package pbem

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// batch is a mailbox whose mail has all been fetched together.
type batch [][]byte

func (b batch) Poll(_ context.Context, handle func(transport.Incoming) error) error {
	mails := make([]transport.Incoming, len(b))
	for i, raw := range b {
		mails[i] = transport.Incoming{Raw: raw, Following: mails[i+1:]}
	}
	for _, in := range mails {
		if err := handle(in); err != nil {
			return err
		}
	}
	return nil
}

func (batch) Wait(context.Context, time.Duration) error { return nil }

// soloists starts a game against the bot for each of so many players, who is then to move.
func (c *club) soloists(n int) (players []*person) {
	c.opts.AnyoneMayCreate = true
	for i := range n {
		p := c.person(fmt.Sprintf("player%d@example.org", i))
		p.mail(fmt.Sprintf("new solo%d drill/duel\nseat red %s\nseat blue bot\noption faulty", i, p.address), Accepted)
		p.reply("join", Accepted)
		players = append(players, p)
	}
	return players
}

// attend also returns how many reports were waiting when the first letter was done.
func (c *club) attend(letters batch, want ...Outcome) (waiting int) {
	c.Helper()
	var got []Outcome
	c.opts.OnLetter = func(o Outcome) {
		if got = append(got, o); len(got) == 1 {
			must(c, c.opts.Store.View(func(tx *store.Tx) error { waiting = tx.Waiting(); return nil }))
		}
	}
	_, err := c.Attend(c.Context(), letters)
	if must(c, err); !slices.Equal(got, want) {
		c.Errorf("the letters were %v, want %v", got, want)
	}
	c.flush()
	return waiting
}

func TestLettersForDifferentGamesShareATransaction(t *testing.T) {
	c := newClub(t)
	p := c.soloists(3)
	letters := batch{
		p[0].write(p[0].latest(), "move R1 0302"), p[1].write(p[1].latest(), "move R9 0302"), p[2].write(p[2].latest(), "move R1 0302"),
		p[0].write(p[0].latest(), "attack 0402 with R1"), []byte("no mail"),
	}
	if waiting := c.attend(letters, Accepted, Refused, Accepted, Accepted, Ignored); waiting != 3 {
		t.Errorf("%d letters were committed with the first, want 3", waiting)
	}
	p[0].inbox[p[0].read].says("R1 moves to 0302")
	p[0].read++
	p[0].next().says("6 against 3")
	p[1].next().says("REFUSED")
	p[2].next().says("R1 moves to 0302")
	c.attend(letters, Ignored, Ignored, Ignored, Ignored, Ignored)
	for _, each := range p {
		each.hearsNothing()
	}
}

func TestAFaultInASharedTransactionCostsOnlyItsOwnLetter(t *testing.T) {
	c := newClub(t)
	p := c.soloists(3)
	c.attend(batch{
		p[0].write(p[0].latest(), "move R1 0302"), p[1].write(p[1].latest(), "sabotage"), p[2].write(p[2].latest(), "move R1 0302"),
	}, Accepted, Failed, Accepted)
	p[1].next().says("frozen")
	for _, other := range []*person{p[0], p[2]} {
		other.next().says("R1 moves to 0302")
		other.hearsNothing()
	}
}

func TestALetterThatChangesTheNextAuthorsFileGoesAlone(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.mail("new pond drill/duel\nseat red ben@example.org\nseat blue bot", Accepted)
	c.ben.reply("join", Accepted)
	annas := c.anna.inbox[slices.IndexFunc(c.anna.inbox, func(r *received) bool { return r.MessageID == c.lastReportOf("mill", "red") })]
	if waiting := c.attend(batch{c.anna.write(annas, "resign mill"), c.ben.write(c.ben.latest(), "move R1 0302")}, Accepted, Accepted); waiting != 2 {
		t.Errorf("%d reports were committed with the resignation, want its own 2", waiting)
	}
}

func (c *club) lastReportOf(game string, seat engine.Seat) (id string) {
	must(c, c.opts.Store.View(func(tx *store.Tx) error {
		g, err := tx.Game(game)
		id = g.Seat(seat).LastReport
		return err
	}))
	return id
}
