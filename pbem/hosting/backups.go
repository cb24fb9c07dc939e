package hosting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/control"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/store"
)

// Release names this program as its ledgers do: by the version in its build.
func Release() string {
	if build, known := debug.ReadBuildInfo(); known {
		return build.Main.Version
	}
	return ""
}

// copyRequest asks for a copy of the store. A daemon may be able to write nowhere
// but in its data folder, so the copy goes there, and the command takes it on.
type copyRequest struct {
	// Scratch names a folder in the data folder.
	Scratch string
	// Restorable asks for a Snapshot.
	Restorable bool
}

// copied says whose store it is, since a daemon may be older than the command.
type copied struct {
	Address, Release string
	Format           int
}

var copyStore = define("copy", tends, func(d desk, in copyRequest) (copied, error) {
	write := d.store.Copy
	if in.Restorable {
		if err := d.restoring(); err != nil {
			return copied{}, err
		}
		write = d.store.Snapshot
	}
	path := filepath.Join(d.config.Data, filepath.Base(in.Scratch), databaseFile)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = errors.Join(write(file), file.Close())
	}
	if err != nil {
		return copied{}, fmt.Errorf("cannot copy the database: %w; its disk needs room for a second one", err)
	}
	return copied{d.config.Address, Release(), store.Version}, nil
})

func (s Site) withCopy(ctx context.Context, restorable bool, use func(path string, whose copied) error) error {
	return backup.InScratch(s.Config.Data, func(scratch string) error {
		whose, _, err := copyStore.Run(ctx, s, copyRequest{filepath.Base(scratch), restorable})
		if err != nil {
			return err
		}
		return use(filepath.Join(scratch, databaseFile), whose)
	})
}

// guessed reports whether the site's address is only the trial's for want of another.
func (s Site) guessed() bool {
	_, err := os.Stat(filepath.Join(s.Config.Data, passwordsFile))
	return s.Trial && err != nil
}

// answers reports whether a daemon does.
func (s Site) answers(ctx context.Context) bool {
	_, err := control.Ask(ctx, s.Config.Data)
	return err == nil
}

func (s Site) database() (string, error) {
	if err := backup.Unfinished(s.Config.Data); err != nil {
		return "", err
	}
	path := filepath.Join(s.Config.Data, databaseFile)
	switch _, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s has no database; name the configuration with which the daemon runs", s.Config.Data)
	case err != nil:
		return "", fmt.Errorf("%w; run this as the user who runs the daemon", err)
	}
	return path, nil
}

// BackUp writes a backup, and returns its path. If it is given a folder, or nothing
// for the configuration's, it names the file by the time.
func BackUp(ctx context.Context, site Site, path string, now time.Time) (string, error) {
	if _, err := site.database(); err != nil {
		return "", err
	}
	if site.guessed() && !site.answers(ctx) {
		return "", fmt.Errorf("%s is not a trial's folder, and a backup names the umpire's address; name the configuration with --config", site.Config.Data)
	}
	if path == "" {
		path = cmp.Or(site.Config.Backup.Folder, filepath.Join(site.Config.Data, config.BackupFolder)) + string(filepath.Separator)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, backup.Name(now))
	}
	return path, site.withCopy(ctx, true, func(database string, whose copied) error {
		file, err := os.Open(database)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = backup.Make(ctx, path, backup.Source{
			Data: site.Config.Data, Address: whose.Address, Release: whose.Release, Format: whose.Format,
			Snapshot: func(w io.Writer) error {
				_, err := io.Copy(w, file)
				return err
			},
		}, now)
		return err
	})
}

// Restore puts a backup in the site's data folder. Of to, it needs only the choices.
func Restore(ctx context.Context, site Site, path string, to backup.Target, now time.Time) (r backup.Restored, err error) {
	to.Data, to.Address, to.Catalog = site.Config.Data, site.Config.Address, site.Catalog
	// The store's lock would not show a daemon whose database has been deleted.
	if site.answers(ctx) {
		return r, backup.ErrRunning
	}
	if site.guessed() && !store.IsDatabase(path) {
		m, err := backup.ReadManifest(path)
		if err != nil {
			return r, err
		}
		to.Address = m.Address
	}
	return backup.Restore(ctx, path, to, now)
}

// Check examines a site's store and its key. It changes neither, whatever their format.
func Check(ctx context.Context, site Site) (report integrity.Report, err error) {
	path, err := site.database()
	if err != nil {
		return report, err
	}
	if report, err = integrity.Check(path, site.Catalog); errors.Is(err, store.ErrInUse) {
		err = site.withCopy(ctx, false, func(database string, _ copied) (err error) {
			report, err = integrity.Check(database, site.Catalog)
			return err
		})
	}
	if _, lost := Key(site.Config.Data); lost != nil {
		report.Faults = append(report.Faults, integrity.Fault{
			What: "The umpire's key cannot be used: " + lost.Error(),
			Cure: fmt.Sprintf("Every backup has it: `tar -C %s -xzf BACKUP %s`.", site.Config.Data, keyFile),
		})
	}
	return report, err
}

// restoring returns an error until the daemon has brought a restored store up to date.
func (d desk) restoring() error {
	return d.store.View(func(tx *store.Tx) error {
		if mark, err := tx.Restoration(); mark == nil || err != nil {
			return err
		}
		return errors.New("the database was restored from a backup, and the mail since must be applied before anything else; " +
			"let the daemon do that, and try again")
	})
}
