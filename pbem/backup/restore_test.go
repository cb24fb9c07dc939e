package backup

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/store"
)

// playOn adds an entry to the ledger of "mill".
func (u *umpire) playOn() {
	must(u.T, u.db.Update(func(tx *store.Tx) error {
		game, err := tx.Game("mill")
		must(u.T, err)
		rules, err := drill.Ruleset().Open(drill.Ruleset().Components(), game.Scenario, game.Options)
		must(u.T, err)
		match, err := engine.LoadMatch(rules, game.Match)
		must(u.T, err)
		must(u.T, tx.Append(game, match.Announce(engine.EntryHost, "", "The host has sneezed.")))
		game.Match, err = match.MarshalJSON()
		must(u.T, err)
		return tx.PutGame(game)
	}))
}

func inStore(t *testing.T, data string, look func(*store.Tx)) {
	found, err := store.Examine(filepath.Join(data, DatabaseFile), look)
	if err != nil || found.Broken != nil || found.Unreadable != nil {
		t.Fatal(found, err)
	}
}

func TestRestoreRemembersHowFarTheReplacedGamesHadCome(t *testing.T) {
	t.Parallel()
	for _, interrupted := range []bool{false, true} {
		u := newUmpire(t, true)
		path := u.backUp()
		u.playOn()
		must(t, u.db.Close())
		if interrupted {
			_, err := exchange(t.TempDir(), u.Data, noon, func() {})
			wantError(t, err, "unfinished")
		}
		// The second restore replaces only the first.
		for range 2 {
			_, err := restoreTo(t, u.Data, path)
			must(t, err)
			inStore(t, u.Data, func(tx *store.Tx) {
				if short := tx.FallenShort(); !slices.Equal(short, []string{"mill"}) {
					t.Errorf("interrupted %t: the games that are behind are %q", interrupted, short)
				}
			})
		}
	}
}

func TestBareDatabaseIsRestoredOnlyBesideItsOwnKey(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, false)
	bare := filepath.Join(t.TempDir(), "copy.db")
	must(t, u.db.CopyTight(bare))
	must(t, u.db.Close())
	_, err := restoreTo(t, t.TempDir(), bare)
	wantError(t, err, "without its key")

	foreign := filepath.Join(t.TempDir(), "umpire.db.format-2")
	must(t, os.WriteFile(foreign, gunzip(t, "../../store/testdata/v2.db.gz"), 0o600))
	_, err = restoreTo(t, u.Data, foreign)
	wantError(t, err, "are signed with the key")

	was, original := contents(t, u.Data), read(t, bare)
	r, err := restoreTo(t, u.Data, bare)
	must(t, err)
	is := contents(t, u.Data)
	if is[KeyFile] != was[KeyFile] || is[BeginningFile] != was[BeginningFile] || contents(t, r.Aside)[DatabaseFile] != was[DatabaseFile] {
		t.Error("more than the database was exchanged, or that was not kept")
	}
	if !bytes.Equal(original, read(t, bare)) {
		t.Error("the copy was changed")
	}
	inStore(t, u.Data, func(tx *store.Tx) {
		if mark, _ := tx.Restoration(); mark == nil || mark.Taken.IsZero() {
			t.Errorf("the mark is %+v", mark)
		}
	})
}
