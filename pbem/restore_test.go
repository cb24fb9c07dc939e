package pbem

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// memory is what a mail server keeps for the umpire.
type memory struct {
	letters []transport.Incoming
	notes   [][]byte
	// full refuses notes. Each mail that is read uses up one of lives, if it is positive,
	// and the connection is cut at the last.
	full  error
	lives int
}

func (m *memory) survives() error {
	if m.lives--; m.lives == 0 {
		return errors.New("the connection was lost")
	}
	return nil
}

func (m *memory) Replay(_ context.Context, since time.Time, handle func(transport.Incoming) error) error {
	for _, in := range m.letters {
		if in.Received.Before(since) {
			continue
		}
		if err := errors.Join(handle(in), m.survives()); err != nil {
			return err
		}
	}
	return nil
}

func (m *memory) FileNote(_ context.Context, raw []byte) error {
	if m.full == nil {
		m.notes = append(m.notes, raw)
	}
	return m.full
}

func (m *memory) Notes(_ context.Context, _ time.Time, handle func([]byte) error) error {
	for _, raw := range m.notes {
		if err := errors.Join(handle(raw), m.survives()); err != nil {
			return err
		}
	}
	return nil
}

type backupCopy struct {
	data  []byte
	taken time.Time
}

func (c *club) backUp() backupCopy {
	var copied bytes.Buffer
	must(c, c.opts.Store.Snapshot(&copied))
	c.Scribe(&c.memory, c).File(c.Context())
	return backupCopy{copied.Bytes(), c.now}
}

// putBack loses the store, and opens a backup in its place an hour later. Whatever
// secret is drawn from then on is another.
func (c *club) putBack(b backupCopy, newDice bool, catalog ...engine.Ruleset) {
	c.readAll()
	c.path, c.now = filepath.Join(c.TempDir(), "restored.db"), c.now.Add(time.Hour)
	must(c, os.WriteFile(c.path, b.data, 0o600))
	c.opts.NewSecret = dice.NewSecret
	c.restart(catalog...)
	must(c, c.opts.Store.Update(func(tx *store.Tx) error {
		return tx.PutRestoration(store.Restoration{Taken: b.taken, NewDice: newDice})
	}))
}

func (c *club) restore(b backupCopy, catalog ...engine.Ruleset) {
	c.putBack(b, false, catalog...)
	must(c, c.Recover(c.Context(), &c.memory))
	c.flush()
}

func (c *club) millLedger() (entries []ledger.Entry) {
	must(c, c.opts.Store.View(func(tx *store.Tx) (err error) {
		entries, err = tx.Ledger("mill")
		return err
	}))
	return entries
}

// standsAsBefore checks that the restore is all that was added to the game, and all
// that its players were mailed.
func (c *club) standsAsBefore(before []ledger.Entry) {
	c.Helper()
	after := c.millLedger()
	if len(after) != len(before)+1 || !slices.Equal(after[:len(before)], before) || after[len(before)].Kind != engine.EntryHost {
		c.Errorf("the ledger went from\n%v\nto\n%v", before, after)
	}
	for _, p := range []*person{c.anna, c.ben} {
		p.next().says("restored the umpire from a backup", "stands where it stood").omits("against", "new dice")
	}
}

func (c *club) isSetBack() {
	c.Helper()
	for _, p := range []*person{c.anna, c.ben} {
		p.next().says("may have been set back", "new dice", "Dice anchor:", "Reply to this report, and to no earlier one")
	}
	c.person(host).next().says("go on with new dice: mill")
}

// finishDuel ends the game "mill" from wherever it stands, and audits its ledger.
func (c *club) finishDuel() {
	c.Helper()
	for !strings.Contains(c.anna.latest().Subject, "Game over") {
		p := c.anna
		if !strings.Contains(p.latest().Subject, "Your move") {
			p = c.ben
		}
		p.reply("done", Accepted)
	}
	must(c, c.opts.Store.View(func(tx *store.Tx) error {
		_, match, err := c.loadMatch(tx, "mill")
		must(c, err)
		d, err := match.Disclose()
		must(c, err)
		_, err = engine.Replay(match.Rules(), c.millLedger(), d, EntryKey, EntryLetter, EntryLetterHash)
		return err
	}))
}

func TestTheMailSinceABackupGivesTheSameGame(t *testing.T) {
	for _, journalled := range []bool{true, false} {
		c := clubFor(t)
		c.duel()
		backup := c.backUp()
		c.ben.reply("standing retreat toward 0601", Accepted)
		c.anna.reply("move R1 9999", Refused)
		c.anna.reply(takeMillford, Accepted)
		last := c.ben.reply("status", Accepted)
		before := c.millLedger()
		if !journalled {
			c.memory.notes = nil
		}
		c.restore(backup)
		c.standsAsBefore(before)
		if told := c.person(host).next(); journalled {
			told.says("and 4 letters").omits("did not reach", "new dice")
		} else {
			told.says("0 notes of the journal and 4 letters", "did not reach to the end")
		}
		c.ben.answer(last, "done", Accepted)
		c.finishDuel()
	}
}

func TestWhatNoLetterTellsComesFromTheJournal(t *testing.T) {
	c := newClub(t)
	backup := c.backUp()
	c.duel()
	c.ben.register()
	c.anna.reply("move R1 0302", Accepted)
	must(t, c.intervene("mill", func(j *job) error {
		j.table.announce(engine.EntryHost, "", "The host has sneezed.")
		return nil
	}))
	c.flush()
	c.anna.reply("attack 0402 with R1\nadvance R1\ndone", Accepted)
	before := c.millLedger()
	for _, note := range c.memory.notes {
		if bytes.Contains(note, []byte("mill")) || bytes.Contains(note, []byte("anna")) {
			t.Errorf("a note can be read:\n%s", note)
		}
	}
	c.restore(backup)
	c.standsAsBefore(before)
	if !c.ben.latest().encrypted {
		t.Error("the key that was confirmed after the backup is lost")
	}

	// The same backup serves again, with the journal of both histories.
	c.ben.reply("done", Accepted)
	before = c.millLedger()
	c.restore(backup)
	c.standsAsBefore(before)
	c.finishDuel()
}

func TestARestoreSurvivesBeingCutShortAnywhere(t *testing.T) {
	c := newClub(t)
	c.duel()
	backup := c.backUp()
	c.anna.reply("move R1 0302", Accepted)
	must(t, c.opts.Store.Update((*store.Tx).Urge))
	c.ben.reply("status", Accepted)
	c.anna.reply("attack 0402 with R1\nadvance R1\ndone", Accepted)
	before, notes := c.millLedger(), c.memory.notes
	for lives := 1; lives <= len(notes)+len(c.memory.letters); lives++ {
		c.putBack(backup, false)
		c.memory.notes, c.memory.lives = slices.Clone(notes), lives
		if c.Recover(t.Context(), &c.memory) == nil {
			t.Fatalf("the connection outlived %d mails", lives)
		}
		if err := c.intervene("mill", func(*job) error { return nil }); !errors.Is(err, errRestoring) {
			t.Errorf("the host could act in mid-restore: %v", err)
		}
		c.restart()
		must(t, c.Recover(t.Context(), &c.memory))
		c.flush()
		c.standsAsBefore(before)
	}
}

func TestAGameThatCannotBeReproducedGetsNewDice(t *testing.T) {
	c := newClub(t)
	c.duel()
	backup := c.backUp()
	first := c.anna.latest()
	c.anna.reply(takeMillford, Accepted).says("Dice key 1:")
	c.memory.letters = c.memory.letters[:len(c.memory.letters)-1]
	lost := c.ben.reply("done", Accepted)
	c.restore(backup)
	c.isSetBack()
	c.anna.latest().says("YOUR MOVE", "turn 1")

	c.anna.answer(first, takeMillford, Refused).says("the game has moved on")
	c.anna.reply(takeMillford, Accepted)
	c.ben.answer(lost, "done", Refused)
	c.finishDuel()
}

func TestTheHostCanAskForNewDice(t *testing.T) {
	c := newClub(t)
	c.duel()
	backup := c.backUp()
	c.anna.reply(takeMillford, Accepted)
	c.putBack(backup, true)
	must(t, c.Recover(t.Context(), &c.memory))
	c.flush()
	c.isSetBack()
	c.ben.latest().says("YOUR MOVE")
	c.finishDuel()
}

func TestReportsThatTheBackupHeldGoOnlyIfTheyAreStillTheLatest(t *testing.T) {
	for _, answered := range []bool{false, true} {
		c := clubFor(t)
		c.duel()
		c.receive(c.anna.write(c.anna.latest(), takeMillford), Accepted)
		backup, want := c.backUp(), 2
		if answered {
			c.flush()
			c.ben.reply("done", Accepted)
			want = 1
		}
		c.restore(backup)
		if got := len(c.ben.inbox) - c.ben.read; got != want {
			t.Errorf("answered %t: ben has %d new reports, want %d", answered, got, want)
		}
	}
}

func TestReportsGoThoughTheJournalCannotBeKept(t *testing.T) {
	c := newClub(t)
	c.memory.full = errors.New("the mailbox is over its quota")
	c.backUp()
	scribe := c.Scribe(&c.memory, c)
	for range 3 {
		c.receive(c.anna.write(nil, "help"), Accepted)
		_, err := c.Flush(t.Context(), scribe)
		must(t, err)
		c.anna.next()
		c.now = c.now.Add(2 * time.Hour)
	}
	c.person(host).next().says("The journal cannot be kept", "--new-dice", "over its quota")
	c.memory.full = nil
	for range 2 {
		scribe.File(t.Context())
	}
	if len(c.memory.notes) != 1 {
		t.Errorf("%d notes were filed, want 1", len(c.memory.notes))
	}
}

// Each of these is the last thing before the loss, so no later note can cover for it.
func TestWhatIsRandomIsFiledAtOnce(t *testing.T) {
	c := newClub(t)
	backup := c.backUp()
	c.duel()
	before := c.millLedger()
	c.restore(backup)
	c.standsAsBefore(before)

	backup = c.backUp()
	line := regexp.MustCompile(`confirm \w{4}-\w{4}`).FindString(c.ben.mail("key\n"+c.ben.key.Public().Armoured(), Accepted).words())
	c.restore(backup)
	c.ben.signs = true
	c.ben.mail(line, Accepted).says("is on file")
}

type revisedDrill struct{ engine.Ruleset }

type revisedDrillRules struct{ engine.Rules }

func (revisedDrillRules) Revision() int { return 2 }

func (r revisedDrill) Open(files component.Set, scenario string, options []string) (engine.Rules, error) {
	rules, err := r.Ruleset.Open(files, scenario, options)
	return revisedDrillRules{rules}, err
}

func TestLettersOfAnotherRevisionAreNotTakenToGiveTheSameGame(t *testing.T) {
	for _, upgradedFirst := range []bool{true, false} {
		c := clubFor(t)
		c.duel()
		backup := c.backUp()
		if upgradedFirst {
			c.restart(revisedDrill{drill.Ruleset()})
		}
		c.anna.reply(takeMillford, Accepted)
		before := c.millLedger()
		if c.restore(backup, revisedDrill{drill.Ruleset()}); upgradedFirst {
			c.standsAsBefore(before)
		} else {
			c.isSetBack()
		}
	}
}

func TestADeadlineThatMayHavePlayedATurnBringsNewDice(t *testing.T) {
	for _, journalled := range []bool{true, false} {
		c := clubFor(t)
		c.opts.Poll = 30 * day
		c.duel("deadline 1 day", "missed defaults")
		_, err := c.Tick(c.now)
		must(t, err)
		backup := c.backUp()
		c.now = c.now.Add(2 * day)
		_, err = c.Tick(c.now)
		must(t, err)
		c.flush()
		c.ben.latest().says("Dice key 1:")
		before := c.millLedger()
		if !journalled {
			c.memory.notes = nil
		}
		if c.restore(backup); journalled {
			c.standsAsBefore(before)
		} else {
			c.isSetBack()
		}
	}
}
