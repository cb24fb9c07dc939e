package backup

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

const address = "umpire@example.org"

var (
	noon    = time.Date(2026, 6, 5, 12, 0, 0, 0, time.UTC)
	catalog = engine.Catalog{drill.Ruleset()}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func gunzip(t *testing.T, path string) []byte {
	r, err := gzip.NewReader(bytes.NewReader(read(t, path)))
	must(t, err)
	data, err := io.ReadAll(r)
	must(t, err)
	return data
}

// umpire is a data folder with a key of its own, and its open store.
type umpire struct {
	*testing.T
	Source
	db *store.Store
}

func newUmpire(t *testing.T, withGames bool) *umpire {
	data := t.TempDir()
	key, err := pgp.Generate("Umpire", address, noon)
	must(t, err)
	must(t, key.Save(filepath.Join(data, KeyFile)))
	must(t, os.WriteFile(filepath.Join(data, BeginningFile), []byte("2026-01-31\n"), 0o600))
	if withGames {
		must(t, os.WriteFile(filepath.Join(data, DatabaseFile), gunzip(t, "../../store/testdata/v2.db.gz"), 0o600))
	}
	db, err := store.OpenCopy(filepath.Join(data, DatabaseFile))
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return &umpire{T: t, Source: Source{Data: data, Address: address, Release: "v1.2.3", Snapshot: db.Snapshot}, db: db}
}

func (u *umpire) backUp() string {
	path := filepath.Join(u.TempDir(), Name(noon))
	_, err := Make(u.Context(), path, u.Source, noon)
	must(u.T, err)
	return path
}

func restoreTo(t *testing.T, data, path string) (Restored, error) {
	return Restore(t.Context(), path, Target{Data: data, Address: address, Catalog: catalog}, noon.Add(time.Hour))
}

// contents is every file under a folder.
func contents(t *testing.T, folder string) map[string]string {
	all := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name] = string(read(t, filepath.Join(folder, name)))
		}
		return err
	}))
	return all
}

func TestBackupMovesAnUmpireToANewMachine(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	must(t, os.WriteFile(filepath.Join(u.Data, "oauth2-token.json"), []byte("opens the mailbox"), 0o600))
	path := u.backUp()
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the backup has mode %v", info.Mode())
	}
	data := filepath.Join(t.TempDir(), "new", "data")
	r, err := Restore(t.Context(), path, Target{Data: data, Address: address, Catalog: catalog, NewDice: true}, noon)
	must(t, err)
	if r.Aside != "" || r.Release != "v1.2.3" || r.Format != store.Version || r.Report.Games == 0 {
		t.Errorf("restored %+v", r)
	}
	was, is := contents(t, u.Data), contents(t, data)
	if len(is) != 3 || is[KeyFile] != was[KeyFile] || is[BeginningFile] != was[BeginningFile] {
		t.Errorf("the new folder has %d files, or not the same ones", len(is))
	}
	db, err := store.OpenToRead(filepath.Join(data, DatabaseFile))
	must(t, err)
	defer db.Close()
	must(t, db.View(func(tx *store.Tx) error {
		mark, err := tx.Restoration()
		if game, _ := tx.Game("mill"); game == nil || mark == nil || !mark.Taken.Equal(noon) || !mark.NewDice {
			t.Errorf("the store has the game %v and the mark %+v", game != nil, mark)
		}
		return err
	}))
}

func TestRestoreSetsThePresentFilesAside(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	path := u.backUp()
	if _, err := restoreTo(t, u.Data, path); !errors.Is(err, ErrRunning) {
		t.Errorf("under an open store: %v", err)
	}
	must(t, u.db.Close())
	// Twice in one second, and over a database that cannot even be opened.
	for _, present := range []string{"damaged", "damaged again"} {
		must(t, os.WriteFile(filepath.Join(u.Data, DatabaseFile), []byte(present), 0o600))
		before := contents(t, u.Data)
		r, err := restoreTo(t, u.Data, path)
		must(t, err)
		if aside := contents(t, r.Aside); aside[DatabaseFile] != present || aside[KeyFile] != before[KeyFile] {
			t.Errorf("%s lacks what was there", r.Aside)
		}
	}
}

func TestAnotherUmpiresBackupIsRefused(t *testing.T) {
	t.Parallel()
	path := newUmpire(t, true).backUp()
	other := newUmpire(t, true)
	must(t, other.db.Close())
	before := contents(t, other.Data)
	_, err := restoreTo(t, other.Data, path)
	wantError(t, err, "an umpire with the key")
	_, err = Restore(t.Context(), path, Target{Data: other.Data, Address: "judge@example.org"}, noon)
	wantError(t, err, "the umpire at umpire@example.org, and this one is judge@example.org")
	if !maps.Equal(before, contents(t, other.Data)) {
		t.Error("a refused restore changed the folder")
	}

	triedOut := newUmpire(t, false)
	must(t, triedOut.db.Close())
	_, err = restoreTo(t, triedOut.Data, path)
	must(t, err)
}

func TestDamagedBackupChangesNothing(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	path := u.backUp()
	must(t, u.db.Close())
	whole, plain, before := read(t, path), gunzip(t, path), contents(t, u.Data)
	repacked := func(old, changed string) []byte {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(bytes.ReplaceAll(plain, []byte(old), []byte(changed)))
		must(t, errors.Join(err, w.Close()))
		return packed.Bytes()
	}
	flipped := bytes.Clone(whole)
	flipped[len(flipped)-6] ^= 1
	for want, data := range map[string][]byte{
		"cut short":                   whole[:len(whole)/2],
		"invalid checksum":            flipped,
		"not a backup":                []byte("a shopping list"),
		"does not match its checksum": repacked("anna@", "anne@"),
		"which no backup holds":       repacked("mail-since.txt\"", "../l-since.txt\""),
		"newer release":               repacked(`"umpire_backup": 1`, `"umpire_backup": 9`),
		"format is version 9":         repacked(`"store_format": `+string(rune('0'+store.Version)), `"store_format": 9`),
	} {
		must(t, os.WriteFile(path, data, 0o600))
		_, err := restoreTo(t, u.Data, path)
		wantError(t, err, want)
		if _, report, err := Check(t.Context(), path, catalog); err == nil && !report.Broken {
			t.Errorf("%s: it passes its check", want)
		}
		if !maps.Equal(before, contents(t, u.Data)) {
			t.Fatalf("%s: the folder has changed", want)
		}
	}
}

func (u *umpire) spoilAGame() {
	must(u.T, u.db.Update(func(tx *store.Tx) error {
		game, err := tx.Game("mill")
		must(u.T, err)
		game.Events++
		return tx.PutGame(game)
	}))
}

func TestFaultyStoreIsRestoredOnlyOnRequest(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	u.spoilAGame()
	path, to := u.backUp(), Target{Data: t.TempDir(), Address: address, Catalog: catalog}
	_, err := Restore(t.Context(), path, to, noon)
	wantError(t, err, "Game mill: it has")
	if len(contents(t, to.Data)) > 0 {
		t.Error("a refused restore left files")
	}
	to.DespiteFaults = true
	_, err = Restore(t.Context(), path, to, noon)
	must(t, err)
}

func TestInterruptedRestoreIsFlaggedAndCanBeRepeated(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	path := u.backUp()
	must(t, u.db.Close())
	before := contents(t, u.Data)
	// With nothing to put in, the exchange stops when the old files have gone.
	aside, err := exchange(t.TempDir(), u.Data, noon, func() {})
	wantError(t, err, "run `umpire restore` again")
	wantError(t, Unfinished(u.Data), "run `umpire restore` again")
	if !maps.Equal(before, contents(t, aside)) {
		t.Error("the old files are not all set aside")
	}
	_, err = restoreTo(t, u.Data, path)
	must(t, errors.Join(err, Unfinished(u.Data)))
}

func TestFailedBackupLeavesNothingAndReplacesNothing(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	path := u.backUp()
	data, folder := contents(t, u.Data), contents(t, filepath.Dir(path))
	cut := u.Source
	cut.Snapshot = func(w io.Writer) error {
		_, _ = w.Write([]byte("half"))
		return errors.New("the daemon died")
	}
	_, err := Make(t.Context(), path, cut, noon)
	wantError(t, err, "the daemon died")
	_, err = Make(t.Context(), filepath.Join(u.Data, KeyFile), u.Source, noon)
	wantError(t, err, "is not a backup of this umpire")
	if !maps.Equal(data, contents(t, u.Data)) {
		t.Error("a failed backup changed the data folder")
	}
	stopped, stop := context.WithCancel(t.Context())
	cut.Snapshot = func(w io.Writer) error {
		defer stop()
		return u.Snapshot(w)
	}
	if _, err = Make(stopped, path, cut, noon); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted backup gives %v", err)
	}
	if !maps.Equal(folder, contents(t, filepath.Dir(path))) {
		t.Error("a failed backup changed the earlier one, or left a draft")
	}
	_, err = Make(t.Context(), path, u.Source, noon.Add(time.Hour))
	must(t, err)
}
