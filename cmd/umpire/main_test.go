package main

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const historical = "jerusalem/historical"

// umpire runs a command, checks its exit code, and returns what it printed.
func umpire(t *testing.T, input string, code int, args ...string) (out, errs string) {
	t.Helper()
	var stdout, stderr strings.Builder
	got := run(&world{ctx: t.Context(), catalog: catalog(), in: strings.NewReader(input), out: &stdout, err: &stderr}, args)
	if got != code {
		t.Fatalf("umpire %v: exit %d, want %d\n%s%s", args, got, code, &stdout, &stderr)
	}
	return stdout.String(), stderr.String()
}

func wantIn(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func decode[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

func wantKeys(t *testing.T, object map[string]any, keys ...string) {
	t.Helper()
	if diff := cmp.Diff(keys, slices.Sorted(maps.Keys(object))); diff != "" {
		t.Error(diff)
	}
}

func TestScenarios(t *testing.T) {
	out, _ := umpire(t, "", 0, "scenarios", "--json")
	scenarios := decode[[]map[string]any](t, out)
	table, _ := umpire(t, "", 0, "scenarios")
	for _, s := range scenarios {
		wantKeys(t, s, "id", "options", "seats", "title", "turns")
		wantIn(t, table, s["id"].(string))
		if s["options"] == nil {
			t.Errorf("%s has null for its options", s["id"])
		}
	}
	if scenarios[0]["id"] != historical {
		t.Errorf("the first scenario is %s", scenarios[0]["id"])
	}
}

func TestSelfplay(t *testing.T) {
	out, _ := umpire(t, "", 0, "selfplay", historical, "--games", "2", "--seed", "7", "--json")
	tally := decode[map[string]any](t, out)
	wantKeys(t, tally, "combats", "finished", "games", "letters", "orders", "player_turns", "refused", "wins")
	wantKeys(t, tally["wins"].(map[string]any), "israel", "jordan")
	if tally["finished"] != 2.0 || tally["refused"] != 0.0 {
		t.Error(out)
	}
	out, _ = umpire(t, "", 0, "selfplay", historical, "--games", "1")
	wantIn(t, out, "1 finished", "won by israel")
}

func TestDemoPlaysAWholeGameByMail(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "out")
	out, errs := umpire(t, "", 0, "demo", "--seed", "1", "--out", folder)
	wantIn(t, out, historical, "clear-signs", "PGP/MIME", "== Map", "Result: ", "map.png")
	wantIn(t, verifyFolder(t, folder), "VERIFIED: game demo")
	if errs != "" {
		t.Errorf("the daemon complained:\n%s", errs)
	}
	for file, phrase := range map[string]string{
		"record.json": `"ledger"`, "israel/0001-letter.eml": "BEGIN PGP SIGNED MESSAGE",
		"jordan/0001-letter.eml": "multipart/signed", "jordan/0004-report.eml": "multipart/signed", "map.png": "\x89PNG",
	} {
		data, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			t.Fatal(err)
		}
		wantIn(t, string(data), phrase)
	}
	out, _ = umpire(t, "", 0, "orders", filepath.Join(folder, "israel/0003-letter.eml"))
	wantIn(t, out, "confirm ")
	_, errs = umpire(t, "", exitIgnored, "orders", filepath.Join(folder, "israel/0002-report.eml"))
	wantIn(t, errs, "ignored")
}

func TestPlay(t *testing.T) {
	t.Parallel()
	play := []string{"play", historical, "--seat", "jordan", "--seed", "4"}
	out, _ := umpire(t, "help attack\nend\nresign solo\nend\n", 0, play...)
	wantIn(t, out, "Your move: turn 1", "How to write `attack`", "Game over")
	again, _ := umpire(t, "", 0, play...)
	// The ledger names the umpire's key, which is new each time.
	if opening, _, _ := strings.Cut(again, "Ledger head"); !strings.HasPrefix(out, opening) {
		t.Error("the same seed gave another game")
	}
	out, errs := umpire(t, "move nobody 0101\nend\nstatus\nend\n", exitFailure, play...)
	wantIn(t, out, "REFUSED", "line 1")
	wantIn(t, errs, "a letter was refused")
}

//nolint:misspell // the slips are what is tested
func TestOrders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "letter.eml")
	write := func(body string) {
		if err := os.WriteFile(path, []byte("From: anna@example.org\r\n\r\n"+body), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("Hello,\n\nMove 1/Moshe 0613\n0713 # north\natack 0813 with 1/Moshe\ndone\n\n> resign westbank\n")
	out, errs := umpire(t, "", 0, "orders", path)
	if diff := cmp.Diff("Move 1/Moshe 0613 0713\natack 0813 with 1/Moshe\ndone\n", out); diff != "" {
		t.Error(diff)
	}
	wantIn(t, errs, "line 5", "`attack`")
	write("Mark,\n\nland 96a 1720\nattack 2925 with 91a\nsupport jet8\n+4 reserve two\nresist\nsuport 1\n\nSam\nSupport Team, Land Rover\n")
	out, errs = umpire(t, "", 0, "orders", path)
	if diff := cmp.Diff("land 96a 1720\nattack 2925 with 91a support jet8 +4 reserve two\nresist\nsuport 1\n", out); diff != "" {
		t.Error(diff)
	}
	wantIn(t, errs, "line 8", "`support`")
	_, errs = umpire(t, "", exitIgnored, "orders", path, "--address", "anna@example.org")
	wantIn(t, errs, "own address")
	write("See you on Friday.\n")
	_, errs = umpire(t, "", exitIgnored, "orders", path)
	wantIn(t, errs, "no orders")
}

// stopper ends a daemon once it has said that it is ready.
type stopper struct {
	strings.Builder
	stop func()
}

func (s *stopper) Write(text []byte) (int, error) {
	defer s.stop()
	return s.Builder.Write(text)
}

func TestServeNeedsNoConfigurationAndStopsCleanly(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	out, errs := &stopper{stop: stop}, &strings.Builder{}
	if code := run(&world{ctx: ctx, catalog: catalog(), out: out, err: errs}, []string{"serve", "--imap", "127.0.0.1:0", "--smtp", "127.0.0.1:0"}); code != 0 {
		t.Fatalf("exit %d: %s", code, errs)
	}
	wantIn(t, out.String(), "IMAP", "password", "new first "+historical)
	if _, err := os.Stat("umpire-data/trial/umpire.db"); err != nil {
		t.Error(err)
	}
}

func TestBadArgumentsNameTheCure(t *testing.T) {
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"conquer", exitUsage, "umpire --help"},
		{"serve --seed 1", exitUsage, "--seed"},
		{"serve --config a.toml --data b", exitUsage, "together"},
		{"serve --config absent.toml", exitFailure, "config.example.toml"},
		{"demo jerusalem/modern", exitFailure, "choose " + historical},
		{"demo --seed x", exitUsage, "--seed"},
		{"play " + historical, exitUsage, "--seat"},
		{"play " + historical + " --seat egypt", exitFailure, "israel or jordan"},
		{"selfplay " + historical + " --games 0", exitUsage, "1 or more"},
		{"selfplay " + historical + " --option fog", exitFailure, `"fog"`},
		{"orders absent.eml", exitFailure, "absent.eml"},
	} {
		_, errs := umpire(t, "", c.code, strings.Fields(c.args)...)
		wantIn(t, errs, c.want)
	}
	out, _ := umpire(t, "", 0)
	wantIn(t, out, "demo", "serve", "play", "scenarios", "selfplay", "orders")
}
