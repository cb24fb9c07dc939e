package demo

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestThreeBotsLeaveMailThatTheRecordVerifies(t *testing.T) {
	folder, scratch := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	stale, notes := filepath.Join(folder, "red", "9999-report.eml"), filepath.Join(folder, "red", "notes.txt")
	must(t, os.Mkdir(filepath.Dir(stale), 0o755))
	must(t, os.WriteFile(stale, nil, 0o644))
	must(t, os.WriteFile(notes, nil, 0o644))

	var out strings.Builder
	must(t, Demo{Catalog: engine.Catalog{drill.Ruleset()}, Scenario: "drill/triangle", Seed: 3, Folder: folder, Out: &out}.Run(t.Context()))

	data, err := os.ReadFile(filepath.Join(folder, "record.json"))
	must(t, err)
	var record pbem.Record
	must(t, json.Unmarshal(data, &record))
	_, err = ledger.Verify(record.Ledger)
	must(t, err)
	if !strings.Contains(out.String(), "Result: "+record.Verdict.Text) || !strings.Contains(out.String(), "== Map") {
		t.Errorf("the output lacks the result or a report:\n%s", &out)
	}
	for _, seat := range record.Seats {
		checkSigned(t, filepath.Join(folder, string(seat.Seat), "*-letter.eml"), seat.Keys[0])
		checkSigned(t, filepath.Join(folder, string(seat.Seat), "*-report.eml"), record.UmpireKey)
	}
	picture, err := os.ReadFile(filepath.Join(folder, "map.png"))
	must(t, err)
	_, err = png.Decode(bytes.NewReader(picture))
	must(t, err)
	_, err = os.Stat(notes)
	must(t, err)
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func checkSigned(t *testing.T, pattern, armoured string) {
	key, err := pgp.ParsePublicKey([]byte(armoured))
	must(t, err)
	paths, _ := filepath.Glob(pattern)
	if len(paths) < 5 {
		t.Errorf("only %d files match %s", len(paths), pattern)
	}
	for _, path := range paths {
		raw, err := os.ReadFile(path)
		must(t, err)
		mail, err := letter.Parse(raw)
		must(t, err)
		body, err := mail.Open(nil, nil)
		must(t, err)
		must(t, body.Signature.Verify(key, mail.Date))
	}
}
