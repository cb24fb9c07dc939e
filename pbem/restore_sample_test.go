package pbem

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

func restoreSample(version int) string {
	return filepath.Join("testdata", fmt.Sprint("restore-v", version))
}

// makeRestoreSample backs up an empty store, and leaves a game in the journal alone.
func makeRestoreSample(c *club) {
	folder, data := restoreSample(store.Version), filepath.Dir(c.path)
	if err := os.Mkdir(folder, 0o755); err != nil {
		c.Fatalf("%v; a sample stands for the files that hosts have, so it is never replaced", err)
	}
	must(c, c.opts.Key.Save(filepath.Join(data, backup.KeyFile)))
	source := backup.Source{Data: data, Address: umpire, Release: "sample", Snapshot: c.opts.Store.Snapshot}
	_, err := backup.Make(c.Context(), filepath.Join(folder, "backup.tar.gz"), source, c.now)
	must(c, err)
	c.duel("deadline 3 days")
	c.anna.reply(takeMillford, Accepted)
	must(c, c.Pause("mill"))
	c.flush()
	for i, note := range c.memory.notes {
		must(c, os.WriteFile(filepath.Join(folder, fmt.Sprintf("note-%d.eml", i+1)), note, 0o644))
	}
	// Without the last letter that the journal knows of, the mailbox seems to have lost mail.
	last := c.memory.letters[len(c.memory.letters)-1]
	must(c, os.WriteFile(filepath.Join(folder, "letter.eml"), last.Raw, 0o644))
}

func TestBackupsAndJournalsOfEveryFormatVersionAreRestored(t *testing.T) {
	if *writeSample {
		makeRestoreSample(clubFor(t))
	}
	const firstWithBackups = 3
	for version := firstWithBackups; version <= store.Version; version++ {
		c, data := clubFor(t), t.TempDir()
		c.now = c.now.Add(time.Hour)
		target := backup.Target{Data: data, Address: umpire, Catalog: c.opts.Catalog}
		_, err := backup.Restore(t.Context(), filepath.Join(restoreSample(version), "backup.tar.gz"), target, c.now)
		must(t, err)
		c.opts.Key, err = pgp.LoadPrivateKey(filepath.Join(data, backup.KeyFile))
		must(t, err)
		notes, err := filepath.Glob(filepath.Join(restoreSample(version), "note-*.eml"))
		must(t, err)
		for _, name := range notes {
			note, err := os.ReadFile(name)
			must(t, err)
			c.memory.notes = append(c.memory.notes, note)
		}
		if raw, err := os.ReadFile(filepath.Join(restoreSample(version), "letter.eml")); err == nil { // format 3 needs none
			mail, err := letter.Parse(raw)
			must(t, err)
			c.memory.letters = append(c.memory.letters, transport.Incoming{Raw: raw, Received: mail.Date})
		}
		c.path = filepath.Join(data, backup.DatabaseFile)
		c.restart()
		must(t, c.Recover(t.Context(), &c.memory))
		c.flush()
		c.ben.next().says("YOUR MOVE", "stands where it stood", "The host has paused the game")
		c.finishDuel()
	}
}
