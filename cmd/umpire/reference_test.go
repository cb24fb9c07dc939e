package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
)

var update = flag.Bool("update", false, "write docs/orders.md from the grammar")

const (
	updateCommand = "go test ./cmd/umpire -run Reference -update"
	referenceHead = "# Orders\n\n" +
		"Every order that the umpire reads. By mail, `help` sends the same for your game.\n\n" +
		"<!-- Made from the declarations of the verbs. Change those, and run: " + updateCommand + " -->\n\n"
)

// familyTable says which games the names above the orders stand for.
func familyTable() string {
	table := "## Which game\n\nAn order with a name in bold above it belongs to those games, and one with none is the same in all.\n\n" +
		"| name | scenarios | a count of up to 3 is written as |\n|---|---|---|\n"
	listed := map[string]bool{}
	for _, ruleset := range catalog() {
		v := ruleset.Vocabulary()
		if listed[v.Family] {
			continue
		}
		listed[v.Family] = true
		var ids []string
		for _, game := range family(v.Family) {
			ids = append(ids, "`"+game.Name()+"/...`")
		}
		count := map[bool]string{false: "a figure", true: "a figure or a word: `2` or `two`"}[v.Wordy]
		table += fmt.Sprintf("| %s | %s | %s |\n", v.Family, strings.Join(ids, ", "), count)
	}
	return table + "\n"
}

func TestReferenceMatchesTheGrammar(t *testing.T) {
	const path = "../../docs/orders.md"
	want := referenceHead + familyTable() + mailtemplates.Reference(pbem.Grammar(catalog()))
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
		t.Errorf("docs/orders.md is out of date; run `%s`\n%v\n%s", updateCommand, err, diff)
	}
}

func TestEveryExampleParses(t *testing.T) {
	grammar := pbem.Grammar(catalog())
	for _, verb := range grammar.Verbs() {
		for _, example := range verb.Examples {
			if _, err := grammar.Parse(example); err != nil {
				t.Errorf("`%s`: %v", example, err)
			}
		}
	}
}
