package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
)

const rulesetsFolder = "../../rulesets"

// rulebookFolders returns the folder of each package that has cases.
func rulebookFolders(t *testing.T) (folders []string) {
	must(t, filepath.WalkDir(rulesetsFolder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "cases.txt" {
			folders = append(folders, filepath.Dir(path))
		}
		return err
	}))
	return folders
}

func casebookOf(t *testing.T, ruleset engine.Ruleset) engine.Casebook {
	annotated, ok := ruleset.(engine.Annotated)
	if !ok {
		t.Fatalf("%s offers no cases", ruleset.Name())
	}
	book, err := annotated.Cases()
	must(t, err)
	return book
}

var decimalOrRatio = regexp.MustCompile(`\b\d+(\.\d+|\.[A-Z])+\b(( to |[-:])1\b)?`)

// casesIn takes every decimal number, and any such as 13.A.1, for a case, unless it begins a ratio.
func casesIn(text string) []string {
	return slices.DeleteFunc(decimalOrRatio.FindAllString(text, -1), func(s string) bool { return strings.ContainsAny(s, " -:") })
}

// citedInStrings returns where a package's source cites each case.
func citedInStrings(t *testing.T, folder string) map[string]token.Position {
	cited, positions := map[string]token.Position{}, token.NewFileSet()
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	must(t, err)
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		must(t, err)
		for node := range ast.Preorder(file) {
			if text, ok := node.(*ast.BasicLit); ok && text.Kind == token.STRING {
				for _, number := range casesIn(text.Value) {
					cited[number] = positions.Position(text.Pos())
				}
			}
		}
	}
	return cited
}

func TestEveryCitedCaseHasASummary(t *testing.T) {
	folders := rulebookFolders(t)
	for _, ruleset := range catalog() {
		book := casebookOf(t, ruleset)
		i := slices.IndexFunc(folders, func(folder string) bool { return filepath.Base(folder) == ruleset.Name() })
		if i < 0 {
			t.Fatalf("no folder named %s has a cases.txt", ruleset.Name())
		}
		// A game also cites what the package above it does, or a package of its own below it.
		own := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return filepath.Dir(folder) != folders[i] })
		for folder := folders[i]; slices.Contains(folders, folder); folder = filepath.Dir(folder) {
			own = append(own, folder)
		}
		for _, folder := range own {
			cited := citedInStrings(t, folder)
			if len(cited) == 0 {
				t.Errorf("found no case cited in %s", folder)
			}
			for number, where := range cited {
				if _, ok := book.Find(number); !ok {
					t.Errorf("%s cites %s, which has no summary for %s: add it to cases.txt", where, number, ruleset.Name())
				}
			}
		}
		for _, c := range book {
			for _, number := range casesIn(c.Summary) {
				if _, ok := book.Find(number); !ok {
					t.Errorf("the summary of %s %s cites %s, which has none", ruleset.Name(), c.Number, number)
				}
			}
		}
	}
}

// rulingsTable sets some rulings as their page has them. Rulings on a topic have no case to show.
func rulingsTable(rulings []engine.Ruling) string {
	numbered := engine.IsCaseNumber(rulings[0].On[0])
	table := "| ruling | reason |\n|---|---|\n"
	if numbered {
		table = "| case | ruling | reason |\n|---|---|---|\n"
	}
	for _, r := range rulings {
		if numbered {
			table += "| [" + strings.Join(r.On, "] [") + "] "
		}
		table += "| " + r.Text + " | " + r.Reason + " |\n"
	}
	return table
}

var (
	rulingsSection = regexp.MustCompile(`(?ms)^## Rulings\n.*?^## `)
	markdownTable  = regexp.MustCompile(`(?m)(^\|.*\n)+`)
)

// withRulings rewrites the table under each heading of a page's rulings, and keeps its prose.
// A heading that the page lacks is added after the others.
func withRulings(t *testing.T, section string, rulings []engine.Ruling) string {
	for _, r := range rulings {
		if heading := "\n### " + r.Heading + "\n"; !strings.Contains(section, heading) {
			section = strings.TrimSuffix(section, "\n## ") + heading + "\n|\n\n## "
		}
	}
	parts := strings.Split(section, "\n### ")
	for i, part := range parts[1:] {
		heading, _, _ := strings.Cut(part, "\n")
		own := slices.DeleteFunc(slices.Clone(rulings), func(r engine.Ruling) bool { return r.Heading != heading })
		if len(own) == 0 || len(markdownTable.FindAllString(part, -1)) != 1 {
			t.Fatalf("the heading %q needs one table on the page, and rulings in rulings.txt", heading)
		}
		parts[i+1] = markdownTable.ReplaceAllLiteralString(part, rulingsTable(own))
	}
	return strings.Join(parts, "\n### ")
}

// rulingsByPage gathers the rulings for each page of docs/rules. A package that has no page
// shares that of the package above it.
func rulingsByPage(t *testing.T) map[string][]engine.Ruling {
	pages, err := filepath.Glob("../../docs/rules/*.md")
	must(t, err)
	pageOf := func(folder string) int {
		return slices.IndexFunc(pages, func(page string) bool {
			return strings.HasPrefix(strings.ReplaceAll(filepath.Base(page), "-", ""), filepath.Base(folder))
		})
	}
	byPage := map[string][]engine.Ruling{}
	for _, folder := range slices.Sorted(slices.Values(rulebookFolders(t))) {
		i := pageOf(folder)
		if i < 0 {
			i = pageOf(filepath.Dir(folder))
		}
		if i < 0 {
			t.Fatalf("%s has no page in docs/rules", folder)
		}
		rulings, err := engine.ReadRulings(os.DirFS(folder))
		must(t, err)
		byPage[pages[i]] = append(byPage[pages[i]], rulings...)
	}
	return byPage
}

func TestRulingsInTheDocsAreThoseThatPlayersAreSent(t *testing.T) {
	for path, rulings := range rulingsByPage(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			page, err := os.ReadFile(path)
			must(t, err)
			section := string(rulingsSection.Find(page))
			want := strings.Replace(string(page), section, withRulings(t, section, rulings), 1)
			if *update {
				must(t, os.WriteFile(path, []byte(want), 0o644))
			} else if diff := cmp.Diff(want, string(page)); diff != "" {
				t.Errorf("%s differs from rulings.txt; change that, and run `go test ./cmd/umpire -run Rulings -update`\n%s", path, diff)
			}
		})
	}
}

func TestRuleAnswersByMailInARealGame(t *testing.T) {
	t.Parallel()
	c := newClub(t, 1, "jerusalem/historical")
	for _, p := range c.people {
		p.reply("join")
	}
	israel := c.people[0]
	ask := func(text string, want pbem.Outcome, phrases ...string) string {
		t.Helper()
		got := israel.post(text, false)
		report := strings.Join(strings.Fields(strings.ReplaceAll(israel.latest(), "|", " ")), " ")
		if got != want || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(report, phrase) }) {
			t.Errorf("%q was %s, want %s with %q:\n%s", text, got, want, phrases, israel.latest())
		}
		return report
	}
	line := gameLine.FindString(israel.answered())
	refusal := ask(line+"move Lt1 1219\ndemolish Lt1", pbem.Refused, "[12.21]")
	ask(line+"rule "+regexp.MustCompile(`\[12\.\d+\]`).FindString(refusal), pbem.Accepted, "[12.21] How to demolish a bridge.", "Ruling on 12.21: `demolish` costs 1 MP")
	ask(line+"rule 7.65", pbem.Accepted, "Ex destroys the defender", "too weak to pay an exchange")
	ask(line+"rule 5.31", pbem.Accepted, "In jerusalem this is changed by 11.1.", "Israel may have 3 units in a hex")
	ask(line+"rule 7.64", pbem.Accepted, "Each side picks either table afresh")
	ask(line+"rule 1511", pbem.Refused, "Perhaps you meant 15.11 (Zones in the hills)")
	ask(line+`rule "zone of control"`, pbem.Accepted, "6.0 Zones of control")
	ask("rule 15.11", pbem.Accepted, "[15.11] Zones in the hills.")
	ask("rule dmz 15.11 11", pbem.Accepted, "[15.11] Southern trucks.", "the other way round", "An untried unit has no strength until")
	ask("rule lebanon 8.1.3", pbem.Accepted, "In lebanon this is changed by 13.0.", "Ex destroys a bombarded SAM site")

	everything := line
	for _, c := range casebookOf(t, catalog()[0]) {
		everything += "rule " + c.Number + "\n"
	}
	if report := ask(everything, pbem.Accepted, "Ask for the rest in another letter."); len(report) > 12_000 {
		t.Errorf("the answer to every case at once has %d characters", len(report))
	}

	israel.insist("new saturday dmz/seoul\nseat north anna@example.org\nseat south ben@example.org")
	ask("rule 15.11", pbem.Refused, "I cannot tell whose rules you mean", "jerusalem, yugoslavia, bundeswehr, dmz, lebanon, mechwar and assault")
	ask("rule saturday 15.11", pbem.Accepted, "[15.11] Southern trucks.")
}
