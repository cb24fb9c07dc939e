package main

import (
	"flag"
	"os"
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

func TestReferenceMatchesTheGrammar(t *testing.T) {
	const path = "../../docs/orders.md"
	want := referenceHead + mailtemplates.Reference(pbem.Grammar(catalog()))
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
