package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/mailtemplates/browsertest"
	"github.com/umpire/umpire/pbem/audit"
)

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// checkReplay makes the page of a demo of any game. It must be small, reach the verdict, and
// with all secrets open hold all that any seat knows of its own units, orders and hand.
func checkReplay(t *testing.T, folder string) {
	const largest = 1200 << 10
	record := filepath.Join(folder, "record.json")
	page, _ := umpire(t, "", 0, "replay", record, "--out", "-")
	if len(page) > largest {
		t.Errorf("the page has %d bytes", len(page))
	}
	_, packed, _ := strings.Cut(page, `data-book="`)
	packed, _, _ = strings.Cut(packed, `"`)
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	must(t, err)
	text, err := io.ReadAll(zip)
	must(t, err)
	type line struct {
		Kind, Tag, Text, Aside, Note string
		Side                         int
	}
	book := decode[struct {
		Lines struct{ Values []line }
		Steps []struct {
			Frames []struct{ Roster, Orders, Score []int }
		}
	}](t, string(text))
	verdict := decode[struct{ Verdict engine.Verdict }](t, string(contents(t, record))).Verdict
	if !slices.Contains(book.Lines.Values, line{Kind: "verdict", Text: verdict.Text}) {
		t.Errorf("the page lacks the verdict %q", verdict.Text)
	}
	picked := func(lists ...[]int) (lines []line) {
		for _, picks := range lists {
			n := 0
			for _, difference := range picks {
				n += difference
				lines = append(lines, book.Lines.Values[n])
			}
		}
		return lines
	}
	for i, step := range book.Steps {
		last := len(step.Frames) - 1
		open, public := picked(step.Frames[0].Roster, step.Frames[0].Orders, step.Frames[0].Score), picked(step.Frames[last].Score)
		for _, seat := range step.Frames[1:last] {
			roster := picked(seat.Roster) // its own side is first
			own := slices.Concat(
				slices.DeleteFunc(slices.Clone(roster), func(l line) bool { return l.Kind != "unit" || l.Side != roster[0].Side }),
				slices.DeleteFunc(picked(seat.Orders), func(l line) bool { return l.Kind != "order" }),
				slices.DeleteFunc(picked(seat.Score), func(l line) bool { return slices.Contains(public, l) }))
			for _, l := range own {
				if !slices.Contains(open, l) {
					t.Errorf("with all secrets open, step %d lacks %+v", i+1, l)
				}
			}
		}
	}
}

// TestReplayAsItsPageSays runs the commands of docs/replay.md, and looks at the page that they make.
func TestReplayAsItsPageSays(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "game")
	manual := string(contents(t, filepath.Join("..", "..", "docs", "replay.md")))
	var out string
	for _, command := range regexp.MustCompile(`(?m)^umpire (.*)`).FindAllStringSubmatch(manual, -1) {
		args := strings.Fields(command[1])
		for i, arg := range args {
			if rest, inFolder := strings.CutPrefix(arg, "game"); inFolder {
				args[i] = folder + rest
			}
		}
		out, _ = umpire(t, "", 0, args...)
	}
	record, page := filepath.Join(folder, "record.json"), filepath.Join(folder, "record.html")
	wantIn(t, out, "Wrote "+page)

	t.Run("bad input writes nothing", func(t *testing.T) {
		whole, forged := contents(t, record), filepath.Join(folder, "forged.json")
		must(t, os.WriteFile(forged, bytes.Replace(whole, []byte("Turn 2"), []byte("Turn 3"), 1), 0o600))
		for want, args := range map[string][]string{
			"NOT VERIFIED, so no page was written: " + forged + ": ledger entry": {forged},
			"name the record, as " + record:                                      {folder},
			"give the record.json of a finished game":                            {record + ".lost"},
			"would overwrite the record":                                         {record, "--out", record},
		} {
			_, errs := umpire(t, "", 1, append([]string{"replay"}, args...)...)
			wantIn(t, errs, want)
		}
		if _, err := os.Stat(filepath.Join(folder, "forged.html")); err == nil || !bytes.Equal(whole, contents(t, record)) {
			t.Error("a file was written")
		}
	})

	t.Run("face-down units are named only to their owner", func(t *testing.T) {
		browser := browsertest.Start(t)
		game, err := audit.Open(catalog(), audit.File{Data: contents(t, record)})
		must(t, err)
		p := browser.Open(t, contents(t, page), browsertest.Phone)
		browsertest.Eval[any](p, "ready")
		for _, step := range []int{0, 1, 4} {
			shown := map[string]string{}
			for _, as := range []string{"all", "syria", "israel", "onlooker"} {
				shown[as] = browsertest.Eval[string](p, fmt.Sprintf(`new Promise(done => {
					addEventListener("hashchange", () => done([...$("tabs").children].map(tab => {
						tab.click();
						return [...document.querySelectorAll("#panel span, #overlay text")].map(e => e.textContent).join(" ");
					}).join(" ")), { once: true });
					location.hash = "step=%d&as=%s";
				})`, step+1, as))
			}
			hidden := unspotted(game.Chapters[:step+1])
			if len(hidden) == 0 {
				t.Errorf("step %d has no secret to keep", step+1)
			}
			for name, owner := range hidden {
				for as, text := range shown {
					if named := regexp.MustCompile(`\b` + name + `\b`).MatchString(text); named != (as == "all" || as == string(owner)) {
						t.Errorf("step %d as %s: %s's %s is named: %t", step+1, as, owner, name, named)
					}
				}
			}
		}
	})
}

// unspotted returns the owners of the units on the map that no public event has named. It leaves
// out a name that both sides use, as they may a dummy's.
func unspotted(chapters []engine.Chapter) map[string]engine.Seat {
	var public strings.Builder
	for _, c := range chapters {
		for _, e := range engine.VisibleTo(engine.Onlooker, c.Events).Events() {
			public.WriteString(e.Text + "\n")
		}
	}
	owners, uses := map[string]engine.Seat{}, map[string]int{}
	for seat, view := range chapters[len(chapters)-1].Views {
		for _, c := range view.Sheet().Counters {
			if c.Seat != seat {
				continue
			}
			if uses[c.Name]++; c.Hex != hex.None && !strings.Contains(public.String(), c.Name) {
				owners[c.Name] = seat
			}
			if uses[c.Name] > 1 {
				delete(owners, c.Name)
			}
		}
	}
	return owners
}

// BenchmarkReplay audits the longest MechWar game, and makes its page.
func BenchmarkReplay(b *testing.B) {
	folder := b.TempDir()
	command := func(args ...string) []byte {
		var out, errs bytes.Buffer
		if run(&world{ctx: b.Context(), catalog: catalog(), out: &out, err: &errs}, args) != 0 {
			b.Fatal(&errs)
		}
		return out.Bytes()
	}
	command("demo", "mechwar/ferry", "--seed", "1", "--out", folder)
	var page []byte
	for b.Loop() {
		page = command("replay", filepath.Join(folder, "record.json"), "--out", "-")
	}
	b.ReportMetric(float64(len(page))/1024, "KB/page")
}
