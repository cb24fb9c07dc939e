package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem/twins"
	"github.com/umpire/umpire/rulesets/example"
)

func TestThePageOnAddingAGameQuotesTheExample(t *testing.T) {
	page, err := os.ReadFile("../../docs/adding-a-game.md")
	must(t, err)
	blocks := regexp.MustCompile("(?ms)^```\\w+ (\\S+)\n(.*?)^```").FindAllStringSubmatch(string(page), -1)
	for _, block := range blocks {
		source, err := os.ReadFile(filepath.Join(rulesetsFolder, "example", block[1]))
		must(t, err)
		wantIn(t, string(source), block[2])
	}
	if fences := strings.Count(string(page), "```"); len(blocks) == 0 || 2*len(blocks) != fences {
		t.Errorf("%d blocks name their file, of %d", len(blocks), fences/2)
	}
}

func TestANewGameNeedsOnlyItsLineInTheCatalog(t *testing.T) {
	t.Parallel()
	umpire := func(input string, args ...string) string {
		var out strings.Builder
		w := &world{ctx: t.Context(), catalog: append(catalog(), example.Ruleset()), in: strings.NewReader(input), out: &out, err: &out}
		if code := run(w, args); code != 0 {
			t.Fatalf("umpire %v: exit %d\n%s", args, code, &out)
		}
		return out.String()
	}
	wantIn(t, umpire("", "scenarios"), "example/hill", "King of the Hill")
	wantIn(t, umpire("", "selfplay", "example/hill", "--games", "5", "--json"), `"finished": 5`, `"refused": 0`)
	wantIn(t, umpire("help move\nend\nmove R1 0402\ndone\nend\n", "play", "example/hill", "--seat", "red", "--seed", "1"),
		"Moves a unit by the cheapest path.", "R1 moves to 0402.", "Turn 1, blue", "R:R1")

	played := t.TempDir()
	record := filepath.Join(played, "record.json")
	wantIn(t, umpire("", "demo", "example/hill", "--seed", "1", "--out", played), "The hill is held by")
	umpire("", "verify", record)
	umpire("", "replay", record, "--out", filepath.Join(played, "replay.html"))
	_, err := twins.Test{Ruleset: example.Ruleset(), Scenario: "example/hill", Seed: 1}.Run()
	must(t, err)
}
