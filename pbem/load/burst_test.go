package load

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMailThatNeverArrivesCountsAsLost(t *testing.T) {
	trial := Trial{Catalog: engine.Catalog{drill.Ruleset()}, Scenario: "drill/triangle", Games: 2, Letters: 2, Progress: io.Discard}
	b, err := trial.prepare(t.Context(), t.TempDir())
	must(t, err)
	must(t, b.openOffice())
	defer b.office.Close()

	// No letter is sent, and the store claims to have made one report.
	db, err := store.Open(filepath.Join(b.data, backup.DatabaseFile))
	must(t, err)
	must(t, db.Update(func(tx *store.Tx) error {
		game, err := tx.Game(GameName(1))
		must(t, err)
		game.Seats[0].Reports++
		return tx.PutGame(game)
	}))
	must(t, db.Close())
	if reports, lost, err := b.check(t.Context()); reports != 0 || lost != 3 || err != nil {
		t.Errorf("%d reports came and %d mails were lost, want 0 and 3: %v", reports, lost, err)
	}
}
