package hosting

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/pbem/private"
	"github.com/umpire/umpire/store"
)

// Compaction is what Compact did.
type Compaction struct {
	// Games are those that were packed.
	Games []string
	// Running says that a daemon has the file, which therefore keeps its size.
	Running bool
	// Before and After are the file's size.
	Before, After int64
}

var archiveFinished = define("compact", tends, func(d desk, _ struct{}) ([]string, error) {
	if err := d.restoring(); err != nil {
		return nil, err
	}
	return d.archiveFinished(context.Background())
})

// Compact packs the finished games. With no daemon running, it also shrinks the file.
func Compact(ctx context.Context, site Site) (c Compaction, err error) {
	path := filepath.Join(site.Config.Data, databaseFile)
	c.Before = sizeOf(path)
	if c.Games, c.Running, err = archiveFinished.Run(ctx, site, struct{}{}); err == nil && !c.Running {
		err = shrink(path, site)
	}
	c.After = sizeOf(path)
	return c, err
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// archiveFinished gives each game a transaction of its own, so that no letter waits
// long, and one damaged game does not keep the others back.
func (d desk) archiveFinished(ctx context.Context) (packed []string, err error) {
	var names []string
	failures := []error{d.store.View(func(tx *store.Tx) error {
		names = tx.Unarchived()
		return nil
	})}
	for _, name := range names {
		if ctx.Err() != nil {
			break
		}
		if err := d.store.Update(func(tx *store.Tx) error { return tx.Archive(name) }); err != nil {
			failures = append(failures, fmt.Errorf("the game %s is left as it is: %w", name, err))
		} else {
			packed = append(packed, name)
		}
	}
	return packed, errors.Join(failures...)
}

// shrink holds the old file's lock until the new one has its name.
func shrink(path string, site Site) error {
	// A tight copy of a damaged file might look sound, and lack some of its records.
	switch report, err := integrity.Check(path, site.Catalog); {
	case err != nil:
		return err
	case report.Broken:
		return fmt.Errorf("%s is left as it is:\n%s", path, report)
	}
	// The host may have linked it to another disk.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	db, err := store.Open(path)
	if err != nil {
		return err
	}
	defer db.Close()
	err = private.Write(path, func(draft *os.File) error {
		if runtime.GOOS == "windows" { // which replaces no file that is open
			defer db.Close()
		}
		return db.CopyTight(draft.Name())
	})
	if err != nil {
		return fmt.Errorf("cannot shrink %s: %w; it is unharmed, and needs room beside it for a copy", path, err)
	}
	return nil
}
