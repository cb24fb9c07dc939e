package integrity

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/store"
)

var catalog = engine.Catalog{drill.Ruleset()}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample writes a stored database, with one text changed for another on the disk.
func sample(t *testing.T, version int, old, changed string) string {
	file, err := os.Open(fmt.Sprintf("../../store/testdata/v%d.db.gz", version))
	must(t, err)
	defer file.Close()
	unpacking, err := gzip.NewReader(file)
	must(t, err)
	data, err := io.ReadAll(unpacking)
	must(t, err)
	path := filepath.Join(t.TempDir(), "umpire.db")
	must(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(old), []byte(changed)), 0o600))
	return path
}

func wantFault(t *testing.T, path string, catalog engine.Catalog, want string) {
	t.Helper()
	report, err := Check(path, catalog)
	must(t, err)
	if text := report.String(); !strings.Contains(text, want) || !strings.Contains(text, "\n  ") {
		t.Errorf("want %q, and a cure, in:\n%s", want, text)
	}
}

func TestEverySampleAgreesWithItself(t *testing.T) {
	for version := 1; version <= store.Version; version++ {
		report, err := Check(sample(t, version, "", ""), catalog)
		if err != nil || len(report.Faults) > 0 || report.Games == 0 || report.Entries == 0 {
			t.Errorf("version %d: %d games (%v)\n%s", version, report.Games, err, report)
		}
	}
}

func TestBytesChangedOnTheDiskAreFound(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{`"organiser":"`, `"organiser":?`, `Game mill: a record in "games" cannot be read`},
		{`{"code":"`, `{"code":?`, "A ticket cannot be read"},
		{`"kind":"phrase"`, `"kind":"phrasE"`, "(phrasE) does not match its hash"},
		{`{"name":"mill"`, `{"name":"hill"`, `its record calls it "hill"`},
		{`"game":"mill"`, `"game":"hill"`, "Game hill: it has no record of issuing"},
		{`"games":["mill"`, `"games":["hill"`, "Game mill: ben@example.org holds the seat blue, but is not on file"},
		{`"games":["mill"`, `"games":["hill"`, "Game hill: ben@example.org is on file as playing in it"},
		{`drill/duel`, `drill/duet`, "does not load under the rules of drill/duet"},
	} {
		wantFault(t, sample(t, 2, c.old, c.changed), catalog, c.want)
	}
	wantFault(t, sample(t, 2, "", ""), nil, "Run the release that the game was last played with")
}

func TestRecordsThatDisagreeAreFound(t *testing.T) {
	for want, change := range map[string]func(*store.Tx, *store.Game){
		"stored, and should have":    func(_ *store.Tx, g *store.Game) { g.Events++ },
		"are missing or altered":     func(_ *store.Tx, g *store.Game) { g.Components = "lost" },
		"does not load":              func(_ *store.Tx, g *store.Game) { g.Match = []byte(`{"keys":"?"}`) },
		"its seats are not those":    func(_ *store.Tx, g *store.Game) { g.Seats = g.Seats[:1] },
		"has no record of issuing 1": func(_ *store.Tx, g *store.Game) { g.Seats[0].Reports-- },
		"but the game is missing": func(tx *store.Tx, _ *store.Game) {
			must(t, tx.Append(&store.Game{Name: "lost"}, engine.Change{Entries: []ledger.Entry{{Number: 1}}}))
		},
		"its ledger ends at entry": func(tx *store.Tx, g *store.Game) {
			rules, err := catalog.Open(g.Scenario, g.Options)
			must(t, err)
			match, err := engine.LoadMatch(rules, g.Match)
			must(t, err)
			must(t, tx.Append(g, engine.Change{Entries: []ledger.Entry{match.Note("notice", "", "one too many", false)}}))
		},
	} {
		path := sample(t, 2, "", "")
		db, err := store.Open(path)
		must(t, err)
		must(t, db.Update(func(tx *store.Tx) error {
			game, err := tx.Game("mill")
			must(t, err)
			change(tx, game)
			return tx.PutGame(game)
		}))
		must(t, db.Close())
		wantFault(t, path, catalog, want)
	}
}
