package hosting

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/store"
)

var choreDay = time.Date(2026, 6, 5, 9, 0, 0, 0, time.UTC)

// choresIn stands for a start of the daemon. stop stands for its end.
func choresIn(t *testing.T, data, backups string) (c chores, stop func()) {
	d, settings := daemon(), TrialConfig(data)
	settings.Host, settings.Backup = "host@example.org", config.Backup{Folder: backups, Every: 24 * time.Hour, Keep: 2}
	open, err := openFolder(data, settings.Address, d.Log)
	must(t, err)
	stop = func() { must(t, open.store.Close()) }
	t.Cleanup(stop)
	return d.chores(settings, open, pbem.New(d.options(settings, open))), stop
}

func (c chores) waiting(t *testing.T) (reports, games int) {
	must(t, c.store.View(func(tx *store.Tx) error {
		reports, games = tx.Waiting(), len(tx.Unarchived())
		return nil
	}))
	return reports, games
}

func TestBackupsAreDailyHoweverOftenTheDaemonStarts(t *testing.T) {
	data, backups := t.TempDir(), t.TempDir()
	for _, step := range []struct{ hour, newest, kept int }{{0, 0, 1}, {1, 0, 1}, {23, 0, 1}, {24, 24, 2}, {200, 200, 2}, {201, 200, 2}} {
		c, stop := choresIn(t, data, backups)
		now := choreDay.Add(time.Duration(step.hour) * time.Hour)
		c.do(t.Context(), now)
		kept := c.config.Backup.List(trialUmpire, now)
		if len(kept) != step.kept || kept[0].Taken.Sub(choreDay) != time.Duration(step.newest)*time.Hour {
			t.Errorf("at hour %d the backups are %v", step.hour, kept)
		}
		stop()
	}
}

func TestFailedBackupIsToldOnceADayAndTriedAgain(t *testing.T) {
	data, blocked := t.TempDir(), filepath.Join(t.TempDir(), "backups")
	must(t, os.WriteFile(blocked, nil, 0o600))
	for _, step := range []struct{ hour, told int }{{0, 1}, {2, 1}, {24, 2}} {
		c, stop := choresIn(t, data, blocked)
		c.do(t.Context(), choreDay.Add(time.Duration(step.hour)*time.Hour))
		if told, _ := c.waiting(t); told != step.told {
			t.Errorf("by hour %d the host has been told %d times", step.hour, told)
		}
		stop()
	}
	c, _ := choresIn(t, data, blocked)
	c.do(t.Context(), choreDay)
	must(t, os.Remove(blocked))
	for made, now := range []time.Time{choreDay.Add(time.Minute), choreDay.Add(choreRetry)} {
		if c.do(t.Context(), now); len(c.config.Backup.List(trialUmpire, now)) != made {
			t.Errorf("at %v there are not %d backups", now, made)
		}
	}
}

func TestPanicInAChoreIsToldAndStopsNothing(t *testing.T) {
	c, _ := choresIn(t, t.TempDir(), t.TempDir())
	c.attempt(t.Context(), "It failed", choreDay, func() error { panic("page 7") })
	if told, _ := c.waiting(t); told != 1 {
		t.Errorf("the host has been told %d times", told)
	}
}

func TestChoresWaitForARestoreAndThenCompact(t *testing.T) {
	c, _ := choresIn(t, t.TempDir(), t.TempDir())
	must(t, c.store.Update(func(tx *store.Tx) error {
		game := &store.Game{Name: "over", Over: true}
		must(t, tx.Append(game, engine.Change{Events: []engine.Event{{Kind: engine.Ended}}}))
		must(t, tx.PutGame(game))
		return tx.PutRestoration(store.Restoration{Taken: choreDay})
	}))
	c.do(t.Context(), choreDay)
	if _, games := c.waiting(t); games != 1 || c.config.Backup.List(trialUmpire, choreDay) != nil {
		t.Error("chores were done on a store that is being restored")
	}
	must(t, c.store.Update((*store.Tx).EndRestoration))
	c.do(t.Context(), choreDay)
	if _, games := c.waiting(t); games != 0 {
		t.Error("the finished game is not compacted")
	}
}
