// Package hosting starts the daemon: it opens the data folder and connects the
// service to a mail account, either an outside one or one at the trial post
// office. It must not know what a letter says, nor any game by name.
package hosting

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/control"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// The files in a data folder.
const (
	databaseFile  = backup.DatabaseFile
	keyFile       = backup.KeyFile
	passwordsFile = "trial-passwords.json"
)

// folder is an open data folder. Its store's lock keeps other processes out.
type folder struct {
	store *store.Store
	key   *pgp.PrivateKey
}

func openFolder(path, address string, log *slog.Logger) (*folder, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w; choose a place where this user may write", err)
	}
	makePrivate(path, log)
	if err := backup.Unfinished(path); err != nil {
		return nil, err
	}
	key, err := loadKey(path, address)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(filepath.Join(path, databaseFile))
	if err != nil {
		return nil, err
	}
	if c := db.Converted(); c != nil {
		log.Warn("the database was converted to a newer format; the older release can run on the copy that was kept",
			"from", c.From, "to", store.Version, "copy", c.Kept)
	}
	return &folder{store: db, key: key}, nil
}

// Inspect returns how the service in a data folder stands, and whether a daemon is
// running there. A folder with no database yet has nothing to tell.
func Inspect(ctx context.Context, folder string) (status pbem.Status, running bool, err error) {
	if status, err = control.Ask(ctx, folder); !errors.Is(err, control.ErrNotRunning) {
		return status, err == nil, err
	}
	path := filepath.Join(folder, databaseFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return pbem.Status{At: time.Now()}, false, nil
	}
	db, err := store.OpenToRead(path)
	if err != nil {
		return status, errors.Is(err, store.ErrInUse), err
	}
	status, err = pbem.StatusOf(db, time.Now())
	return status, false, errors.Join(err, db.Close())
}

// loadKey makes a key only in a new folder. Beside a database, a missing key has
// been lost, and a new one would sign reports that no player can check.
func loadKey(folder, address string) (*pgp.PrivateKey, error) {
	path := filepath.Join(folder, keyFile)
	key, err := pgp.LoadPrivateKey(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	if _, err := os.Stat(filepath.Join(folder, databaseFile)); err == nil {
		return nil, fmt.Errorf("%s is missing, though the folder has a database; restore it from a backup, "+
			"or put there a new key without a passphrase from `gpg --armor --export-secret-keys`", path)
	}
	if key, err = pgp.Generate("Umpire", address, time.Now()); err != nil {
		return nil, err
	}
	return key, key.Save(path)
}
