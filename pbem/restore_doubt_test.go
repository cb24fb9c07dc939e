package pbem

import (
	"bytes"
	"errors"
	"testing"

	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/store"
)

// recoverAll brings the store that was put back up to date, and sends what is due.
func (c *club) recoverAll() {
	must(c, c.Recover(c.Context(), &c.memory))
	c.flush()
}

func TestAMailboxWithoutTheLettersBringsNewDice(t *testing.T) {
	for _, journalKept := range []bool{false, true} {
		c := clubFor(t)
		c.duel()
		c.receive(c.ben.write(c.ben.latest(), "status"), Accepted)
		backup := c.backUp()
		c.flush()
		c.anna.reply(takeMillford, Accepted).says("Dice key 1:")
		if c.memory.letters = nil; !journalKept {
			c.memory.notes = nil
		}
		c.cleo.mail("help", Accepted)
		c.restore(backup)
		c.isSetBack()
		c.person(host).latest().says("The mailbox lacks the letters")
		c.finishDuel()
	}
}

func TestAQuietGameIsMovedWithNoJournal(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.now = c.now.Add(90 * day)
	_, err := c.Tick(c.now)
	must(t, err)
	backup, before := c.backUp(), c.millLedger()
	c.memory.notes = nil
	c.restore(backup)
	c.standsAsBefore(before)
}

func TestAGameMustReachWhereTheReplacedDatabaseHadIt(t *testing.T) {
	for _, deleted := range []bool{false, true} {
		c := clubFor(t)
		c.duel()
		backup := c.backUp()
		c.anna.reply(takeMillford, Accepted)
		before := c.millLedger()
		var reached map[string]ledger.Head
		must(t, c.opts.Store.View(func(tx *store.Tx) error {
			reached = tx.Reached()
			return nil
		}))
		if deleted {
			c.memory.letters = c.memory.letters[:len(c.memory.letters)-1]
		}
		c.putBack(backup, false)
		must(t, c.opts.Store.Update(func(tx *store.Tx) error { return tx.Expect(reached) }))
		if c.recoverAll(); deleted {
			c.isSetBack()
		} else {
			c.standsAsBefore(before)
		}
	}
}

func TestNotesBeyondAGapShowWhichGamesWereSetBack(t *testing.T) {
	c := newClub(t)
	c.duel()
	backup := c.backUp()
	must(t, c.Pause("mill"))
	c.flush()
	must(t, c.Unpause("mill"))
	c.flush()
	c.memory.notes = append(c.memory.notes[:1], c.memory.notes[2])
	c.restore(backup)
	c.isSetBack()

	// What the first restore could not apply is no reason for the next to doubt.
	before := c.millLedger()
	c.restore(backup)
	c.standsAsBefore(before)
}

func TestALetterOfALostStretchCountsOnlyOnce(t *testing.T) {
	c := newClub(t)
	c.duel()
	_, err := c.Tick(c.now)
	must(t, err)
	backup := c.backUp()
	c.anna.reply(takeMillford, Accepted)
	c.memory.letters = c.memory.letters[:len(c.memory.letters)-1]
	c.ben.reply("done", Accepted)
	c.restore(backup)
	c.isSetBack()
	before := c.millLedger()
	c.restore(backup)
	c.standsAsBefore(before)
}

func TestAGameThatIsCreatedAgainIsNotTheSameGame(t *testing.T) {
	c := newClub(t)
	c.anna.mail("help", Accepted)
	backup := c.backUp()
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted)
	c.memory.notes = c.memory.notes[:1]
	c.restore(backup)
	c.isSetBack()
	c.anna.reply("join", Accepted)
	c.ben.reply("join", Accepted)
	c.finishDuel()
}

func TestMailThatWaitedInAStoppedUmpireMovesWithIt(t *testing.T) {
	c := newClub(t)
	c.duel()
	must(t, c.Replace("mill", "blue", c.cleo.address))
	c.restore(c.backUp())
	c.ben.next().says("You no longer have your seat")
}

func TestARestoreWritesToNobodyWhoWasForgotten(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.receive(c.anna.write(c.anna.latest(), "resign mill"), Accepted)
	backup := c.backUp()
	c.flush()
	c.ben.mail(c.ben.mail("forget", Accepted).order("forget"), Accepted)
	c.Scribe(&c.memory, c).File(t.Context())
	c.restore(backup)
	c.ben.hearsNothing()
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		traces, err := tx.Traces(c.ben.address)
		if traces != nil {
			t.Errorf("the address is back in %q", traces)
		}
		return err
	}))
}

// A daemon with a monitor counts its games at each start, before it reads the journal.
func TestCountingTheGamesDoesNotDisturbARestore(t *testing.T) {
	c := newClub(t)
	backup := c.backUp()
	c.duel()
	before := c.millLedger()
	c.putBack(backup, false)
	must(t, c.opts.Store.Update(func(tx *store.Tx) (err error) {
		for range 100 {
			err = errors.Join(err, tx.TakeCensus())
		}
		return err
	}))
	c.recoverAll()
	c.standsAsBefore(before)
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		census, err := tx.Census()
		if census.InProgress != 1 {
			t.Errorf("the count is %+v", census)
		}
		return err
	}))
}

func TestAFrozenGameThatGetsNewDiceCanBeFreed(t *testing.T) {
	c := newClub(t)
	c.duel("option faulty")
	backup := c.backUp()
	c.anna.reply("move R1 0302\nsabotage", Failed)
	c.putBack(backup, true)
	c.recoverAll()
	must(t, c.resumeWork())
	c.flush()
	must(t, c.opts.Store.View(func(tx *store.Tx) error {
		if tx.Frozen("mill") {
			t.Error("the game is held for a letter whose ticket is void")
		}
		return nil
	}))
	c.anna.reply(takeMillford, Accepted)
	c.finishDuel()
}

func TestARestoredCopyBeginsAJournal(t *testing.T) {
	c := newClub(t)
	c.duel()
	var bare bytes.Buffer
	must(t, c.opts.Store.Copy(&bare))
	c.anna.reply(takeMillford, Accepted)
	before := c.millLedger()
	c.restore(backupCopy{bare.Bytes(), c.now})
	c.standsAsBefore(before)
	if len(c.memory.notes) != 1 {
		t.Errorf("%d notes were filed, want 1", len(c.memory.notes))
	}
}
