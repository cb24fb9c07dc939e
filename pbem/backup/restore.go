package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/private"
	"github.com/umpire/umpire/store"
)

// unfinishedFile is in a data folder for as long as its files are being exchanged.
const unfinishedFile = "restore-unfinished"

// asidePrefix and the time name the folder of the files that a restore has replaced.
const asidePrefix = "before-restore-"

// ErrRunning refuses a restore under a daemon.
var ErrRunning = errors.New("the daemon, or another command, is using the data folder; stop it, and restore again")

// Target is the umpire to restore.
type Target struct {
	// Data is its data folder, which need not exist.
	Data, Address string
	Catalog       engine.Catalog
	// NewDice is as in store.Restoration.
	NewDice bool
	// DespiteFaults accepts a store in which some records are wrong.
	DespiteFaults bool
}

// Restored is what Restore did.
type Restored struct {
	Manifest
	Report integrity.Report
	// Bare says that the file was a database alone, which knows no release.
	Bare bool
	// Aside is the folder that holds the files which were replaced, if any were.
	Aside string
}

// Restore checks a backup, and only then puts its files in a data folder, marked
// with a store.Restoration. It deletes nothing. If it is cut short, the folder is
// either as it was, or is refused by Unfinished until Restore is called again.
//
// A bare copy of a database will do too, if the folder has its key.
func Restore(ctx context.Context, path string, to Target, now time.Time) (r Restored, err error) {
	var unpack func(scratch string) (integrity.Report, error)
	var stay []string
	switch p, err := open(path); {
	case err == nil:
		defer p.file.Close()
		r.Manifest = p.Manifest
		unpack = func(scratch string) (integrity.Report, error) { return p.check(ctx, scratch, to.Catalog) }
	case errors.Is(err, ErrForeign) && store.IsDatabase(path):
		if r.Manifest, err = describeBare(path, to); err != nil {
			return r, err
		}
		r.Bare, stay = true, []string{KeyFile, BeginningFile}
		unpack = func(scratch string) (integrity.Report, error) { return checkBare(ctx, path, scratch, to.Catalog) }
	default:
		return r, err
	}
	if r.Address != to.Address {
		return r, fmt.Errorf("%s is a backup of the umpire at %s, and this one is %s; name that umpire's configuration, or one of this umpire's backups",
			path, r.Address, to.Address)
	}
	release, err := store.Reserve(filepath.Join(to.Data, DatabaseFile))
	if err != nil {
		return r, ErrRunning
	}
	defer release()
	if err := sameKey(path, r.Manifest, to.Data); err != nil {
		return r, err
	}
	if err := private.MakeFolder(to.Data); err != nil {
		return r, fmt.Errorf("cannot make the data folder: %w; choose a place where this user may write", err)
	}
	err = InScratch(to.Data, func(scratch string) (err error) {
		switch r.Report, err = unpack(scratch); {
		case err != nil:
			return err
		case r.Report.Broken:
			return fmt.Errorf("%s cannot be restored, and nothing was changed:\n%sTry an older backup", path, r.Report)
		case len(r.Report.Faults) > 0 && !to.DespiteFaults:
			return fmt.Errorf("%s has faults, so nothing was changed:\n%sTry an older backup, or take this one with --despite-faults", path, r.Report)
		}
		restoration := store.Restoration{Taken: r.Taken, NewDice: to.NewDice}
		if err := errors.Join(mark(scratch, restoration, reached(to.Data)), ctx.Err()); err != nil {
			return err
		}
		r.Aside, err = exchange(scratch, to.Data, now, release, stay...)
		return err
	})
	return r, err
}

// sameKey lets a key go only if it has no games, as when a daemon was tried out on a
// new machine before the restore.
func sameKey(path string, m Manifest, data string) error {
	key, _ := pgp.LoadPrivateKey(filepath.Join(data, KeyFile))
	if key == nil || key.Fingerprint() == m.Key {
		return nil
	}
	database := filepath.Join(data, DatabaseFile)
	if _, err := os.Stat(database); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	empty := false
	if _, err := store.Examine(database, func(tx *store.Tx) { empty = len(tx.GameNames()) == 0 }); err == nil && empty {
		return nil
	}
	return fmt.Errorf("%s is a backup of an umpire with the key %s, and the games in %s are signed with %s; "+
		"if you do mean to replace them, move that folder away and restore again", path, m.Key, data, key.Fingerprint())
}

// reached returns how far the games had come in the database that is to be replaced, if
// it can be read. A restore that was cut short may have set it aside already.
func reached(data string) (heads map[string]ledger.Head) {
	database := filepath.Join(data, DatabaseFile)
	if _, err := os.Stat(database); err != nil && Unfinished(data) != nil {
		if aside, _ := fs.Glob(os.DirFS(data), asidePrefix+"*/"+DatabaseFile); aside != nil {
			database = filepath.Join(data, slices.Max(aside))
		}
	}
	_, _ = store.Examine(database, func(tx *store.Tx) { heads = tx.Reached() })
	return heads
}

func mark(folder string, restoration store.Restoration, reached map[string]ledger.Head) error {
	db, err := store.OpenCopy(filepath.Join(folder, DatabaseFile))
	if err != nil {
		return err
	}
	return errors.Join(db.Update(func(tx *store.Tx) error {
		return errors.Join(tx.PutRestoration(restoration), tx.Expect(reached))
	}), db.Close())
}

// exchange releases the old database once Unfinished keeps others out, since not
// every system can move an open file. The files named in stay are left as they are.
func exchange(scratch, data string, now time.Time, release func(), stay ...string) (aside string, err error) {
	flag := filepath.Join(data, unfinishedFile)
	if err := private.WriteFile(flag, []byte("Run `umpire restore` again.\n")); err != nil {
		return "", err
	}
	release()
	// The database goes first and comes last, so that it is never beside the wrong key.
	names := slices.DeleteFunc([]string{DatabaseFile, KeyFile, BeginningFile}, func(name string) bool { return slices.Contains(stay, name) })
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(data, name)); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if aside == "" {
			if aside, err = makeAside(data, now); err != nil {
				return "", unfinished(data, err)
			}
		}
		if err := private.Move(filepath.Join(data, name), filepath.Join(aside, name)); err != nil {
			return aside, unfinished(data, err)
		}
	}
	for _, name := range slices.Backward(names) {
		if err := private.Move(filepath.Join(scratch, name), filepath.Join(data, name)); err != nil && (name != BeginningFile || !errors.Is(err, fs.ErrNotExist)) {
			return aside, unfinished(data, err)
		}
	}
	return aside, os.Remove(flag)
}

func makeAside(data string, now time.Time) (string, error) {
	for ; ; now = now.Add(time.Second) {
		aside := filepath.Join(data, asidePrefix+now.UTC().Format(stamp))
		if err := os.Mkdir(aside, 0o700); !errors.Is(err, fs.ErrExist) {
			private.Inherit(aside)
			return aside, err
		}
	}
}

// Unfinished returns an error if a restore was cut short in a data folder, whose
// files may then not belong together.
func Unfinished(data string) error {
	if _, err := os.Stat(filepath.Join(data, unfinishedFile)); err == nil {
		return unfinished(data, errors.New("it was interrupted"))
	}
	return nil
}

func unfinished(data string, cause error) error {
	return fmt.Errorf("a restore into %s is unfinished: %w; nothing is lost, so run `umpire restore` again", data, cause)
}
