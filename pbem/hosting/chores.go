package hosting

import (
	"context"
	"fmt"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/store"
)

// The daemon looks for chores this often, and waits this long after one has failed.
const choreInterval, choreRetry = time.Minute, time.Hour

// chores is what the daemon does for its store, unasked.
type chores struct {
	desk
	catalog engine.Catalog
	// failed holds when each chore last did.
	failed map[string]time.Time
}

func (d Daemon) chores(c *config.Config, data *folder, service *pbem.Service) chores {
	return chores{desk{Service: service, folder: data, config: c, log: d.Log}, d.Catalog, map[string]time.Time{}}
}

// keepUp makes the scheduled backups and compacts finished games, until ctx ends.
func (d Daemon) keepUp(ctx context.Context, c *config.Config, data *folder, service *pbem.Service) {
	work := d.chores(c, data, service)
	for {
		work.do(ctx, time.Now())
		select {
		case <-ctx.Done():
			return
		case <-time.After(choreInterval):
		}
	}
}

func (c chores) do(ctx context.Context, now time.Time) {
	// A store that is catching up from the mailbox is not yet worth keeping.
	if c.restoring() != nil {
		return
	}
	c.attempt(ctx, "A finished game cannot be compacted", now, func() error {
		packed, err := c.archiveFinished(ctx)
		for _, game := range packed {
			c.log.Info("a finished game was compacted", "game", game)
		}
		return err
	})
	c.attempt(ctx, "The scheduled backup failed", now, func() error { return c.backUp(ctx, now) })
}

func (c chores) backUp(ctx context.Context, now time.Time) error {
	schedule := c.config.Backup
	backup.Sweep(c.config.Data, now)
	if !schedule.Due(c.config.Address, now) {
		return nil
	}
	backup.Sweep(schedule.Folder, now)
	source := backup.Source{Data: c.config.Data, Address: c.config.Address, Release: Release(), Snapshot: c.store.Snapshot}
	path, err := schedule.Take(ctx, source, c.catalog, now)
	if path != "" {
		c.log.Info("a backup was written", "file", path)
	}
	return err
}

// attempt mails the host of a failure once in a day, however often the daemon starts.
func (c chores) attempt(ctx context.Context, failure string, now time.Time, chore func() error) {
	if now.Sub(c.failed[failure]).Abs() < choreRetry {
		return
	}
	cause := func() (err error) {
		// bbolt panics on a damaged page, which may be no game's in progress.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v; `umpire check` looks for damage", cause)
			}
		}()
		return chore()
	}()
	if cause == nil || ctx.Err() != nil {
		return
	}
	c.failed[failure] = now
	c.log.Error("the store's upkeep failed", "what", failure, "retry", choreRetry, "error", cause)
	var today int
	if err := c.store.Update(func(tx *store.Tx) (err error) {
		today, err = tx.Count(failure, now)
		return err
	}); err != nil || today == 1 {
		c.Alert(failure, cause)
	}
}

// lastBackup is when the newest scheduled backup was taken, or zero.
func lastBackup(c *config.Config) time.Time {
	if kept := c.Backup.List(c.Address, time.Now()); len(kept) > 0 {
		return kept[0].Taken
	}
	return time.Time{}
}
