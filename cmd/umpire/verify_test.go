package main

import (
	"archive/zip"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem/audit"
	"github.com/umpire/umpire/pbem/audit/tamper"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// verifyFolder audits what a demo saved: the record, and all mail of every seat.
func verifyFolder(t *testing.T, folder string) (account string) {
	t.Helper()
	mail, err := filepath.Glob(filepath.Join(folder, "*", "*.eml"))
	must(t, err)
	out, _ := umpire(t, "", 0, append([]string{"verify", filepath.Join(folder, "record.json")}, mail...)...)
	return strings.Join(strings.Fields(out), " ")
}

func TestEveryDemoVerifies(t *testing.T) {
	for _, ruleset := range catalog() {
		scenarios, err := ruleset.Scenarios(ruleset.Components())
		must(t, err)
		for i, scenario := range scenarios {
			// The nuclear option brings plotting phases, so it is played both ways.
			var options []string
			for _, option := range scenario.Options {
				if i == 0 && option == "nuclear" {
					options = append(options, "--option", option)
				}
			}
			if i == 0 {
				testDemo(t, true, append([]string{scenario.ID}, options...)...)
			}
			if !testing.Short() && (i > 0 || options != nil) {
				testDemo(t, false, scenario.ID)
			}
		}
	}
}

func testDemo(t *testing.T, closely bool, args ...string) {
	t.Run(strings.Join(args, " "), func(t *testing.T) {
		t.Parallel()
		folder := t.TempDir()
		umpire(t, "", 0, slices.Concat([]string{"demo", "--seed", "1", "--out", folder, "--text-only"}, args)...)
		account := verifyFolder(t, folder)
		wantIn(t, account, "VERIFIED: game demo, "+strings.ReplaceAll(strings.Join(args, " "), "--option", "+"),
			"They are this release's built-in ones", "binds the host to the whole ledger")
		for _, doubt := range []string{"unsigned", "only as a hash", "refused or lost"} {
			if strings.Contains(account, doubt) {
				t.Errorf("the account says %q: %s", doubt, account)
			}
		}
		if !closely {
			return
		}
		checkReplay(t, folder)
		tamperWith(t, filepath.Join(folder, "record.json"))
		if dice, seals := checkByHand(t, folder); dice == 0 || seals == 0 && slices.Contains(args, "nuclear") {
			t.Errorf("the reports gave %d dice and %d seals to check", dice, seals)
		}
	})
}

// tamperWith tries a seeded sample of changes. The signature is checked last, so
// any other error would stand if the host signed the changed record.
func tamperWith(t *testing.T, path string) {
	record, err := os.ReadFile(path)
	must(t, err)
	changes, err := tamper.Changes(record, 1)
	must(t, err)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
	// Most values are in the ledger, so the others are sampled apart.
	left := map[bool]int{true: 25, false: 15}
	for _, change := range changes {
		inLedger := strings.HasPrefix(change.Name, ".ledger")
		if left[inLedger]--; left[inLedger] < 0 {
			continue
		}
		_, err := audit.Verify(catalog(), audit.File{Name: "record.json", Data: change.Apply()})
		if err == nil || strings.Contains(err.Error(), "signature on the record") && !strings.HasPrefix(change.Name, ".signature") {
			t.Errorf("%s: %v", change.Name, err)
		}
	}
}

func TestJerusalemOfFormat1StillReplays(t *testing.T) {
	archive, err := zip.OpenReader("testdata/jerusalem-format1.zip")
	must(t, err)
	defer archive.Close()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, archive))
	wantIn(t, verifyFolder(t, folder), "VERIFIED", "NOT signed", "4 reports are")

	record, report := filepath.Join(folder, "record.json"), filepath.Join(folder, "israel", "0011-report.eml")
	must(t, os.Truncate(record, 5000))
	huge := filepath.Join(folder, "huge")
	must(t, os.WriteFile(huge, nil, 0o600))
	must(t, os.Truncate(huge, maxSavedSize+1))
	for want, args := range map[string][]string{
		"larger than 256 MB": {record, huge},
		"cut off":            {record},
		"has no record.json": {report, record},
		"is a folder":        {folder},
		"absent.eml":         {record, "absent.eml"},
		// A usage error must not pass for INCOMPLETE.
		"<record>": {},
		"--fast":   {record, "--fast"},
	} {
		_, errs := umpire(t, "", exitFailure, append([]string{"verify"}, args...)...)
		wantIn(t, errs, want)
	}
}

// revised is a ruleset as a later release has it.
type revised struct{ engine.Ruleset }

type revisedRules struct{ engine.Rules }

func (revisedRules) Revision() int { return 7 }

func (r revised) Open(files component.Set, scenario string, options []string) (engine.Rules, error) {
	rules, err := r.Ruleset.Open(files, scenario, options)
	return revisedRules{rules}, err
}

func TestVerifyExits2ForAnotherRevision(t *testing.T) {
	folder := t.TempDir()
	verify := "verify " + filepath.Join(folder, "record.json")
	for _, c := range []struct {
		ruleset engine.Ruleset
		args    string
		code    int
		want    string
	}{
		{revised{drill.Ruleset()}, "demo drill/triangle --option muster --option delay --seed 1 --out " + folder, 0, "Result:"},
		{revised{drill.Ruleset()}, verify, 0, "VERIFIED: game demo, drill/triangle + delay + muster"},
		{drill.Ruleset(), verify, exitIncomplete, "revision 7"},
	} {
		var out strings.Builder
		if got := run(&world{ctx: t.Context(), catalog: engine.Catalog{c.ruleset}, out: &out, err: &out}, strings.Fields(c.args)); got != c.code {
			t.Errorf("%s: exit %d, want %d", c.args, got, c.code)
		}
		wantIn(t, out.String(), c.want)
	}
	if _, seals := checkByHand(t, folder); seals == 0 {
		t.Error("the reports gave no seal to check")
	}
}
