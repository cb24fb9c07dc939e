package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

const readmePath = "../../README.md"

// manual returns the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages, _ := filepath.Glob("../../docs/*.md")
	rules, _ := filepath.Glob("../../docs/rules/*.md")
	texts := map[string]string{}
	for _, path := range slices.Concat(pages, rules, []string{readmePath}) {
		text, err := os.ReadFile(path)
		must(t, err)
		texts[path] = string(text)
	}
	return texts
}

var (
	link    = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

func anchors(page []byte) (all []string) {
	dropped := regexp.MustCompile(`[^\w -]`)
	for _, h := range heading.FindAllSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(string(h[1])), ""), " ", "-"))
	}
	return all
}

func TestTheManualsLinksLeadSomewhereAndTheReadmeHasEveryPage(t *testing.T) {
	pages := manual(t)
	for path, page := range pages {
		if name := strings.TrimPrefix(path, "../../"); path != readmePath && !strings.Contains(pages[readmePath], "]("+name+")") {
			t.Errorf("the README has no link to %s", name)
		}
		for _, l := range link.FindAllStringSubmatch(page, -1) {
			target := path
			if l[1] != "" {
				target = filepath.Join(filepath.Dir(path), l[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if text, _ := os.ReadFile(target); l[2] != "" && !slices.Contains(anchors(text), l[2]) {
				t.Errorf("%s links to #%s, which %s lacks", path, l[2], target)
			}
		}
	}
}

var (
	fenced = regexp.MustCompile("(?ms)^```.*?^```")
	quoted = regexp.MustCompile("`([^`]+)`")
)

// codeSpans returns what a page has between backticks, outside its blocks.
func codeSpans(page string) (all []string) {
	for _, q := range quoted.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		all = append(all, strings.Join(strings.Fields(q[1]), " "))
	}
	return all
}

// The guides and examples are run whole by other tests. This one takes every mention, which may have words that stand for others.
func TestEveryCommandInTheManualHasItsFlagsAndScenario(t *testing.T) {
	program := kong.Must(&commands{}).Model.Node
	scenarios, err := catalog().Scenarios()
	must(t, err)
	command, scenarioID := regexp.MustCompile(`^(?:\$ |sudo .* |time )?(?:umpire|go run \./cmd/umpire) ([^|>#;]*)`), regexp.MustCompile(`^[a-z]+/[a-z0-9-]+$`)
	seen := 0
	for path, page := range manual(t) {
		for _, line := range slices.Concat(codeSpans(page), strings.Split(strings.Join(fenced.FindAllString(page, -1), "\n"), "\n")) {
			found := command.FindStringSubmatch(line)
			if found == nil || line == "umpire journal" { // the subject of a mail
				continue
			}
			seen++
			node, flags := program, program.Flags
			for word := range strings.FieldsSeq(strings.NewReplacer("[", "", "]", "").Replace(found[1])) {
				name, isFlag := strings.CutPrefix(word, "--")
				if i := slices.IndexFunc(node.Children, func(c *kong.Node) bool { return c.Name == word }); i >= 0 {
					node, flags = node.Children[i], slices.Concat(flags, node.Children[i].Flags)
				} else if isFlag && !slices.ContainsFunc(flags, func(f *kong.Flag) bool { return f.Name == name }) {
					t.Errorf("%s: `%s` has no flag %s", path, line, word)
				} else if _, err := catalog().Ruleset(word); err == nil && scenarioID.MatchString(word) && !strings.Contains(line, "--components") &&
					!slices.ContainsFunc(scenarios, func(s engine.Scenario) bool { return s.ID == word }) {
					t.Errorf("%s: `%s` names no scenario", path, line)
				}
			}
			if node == program && !strings.Contains(line, "--help") {
				t.Errorf("%s: `%s` names no command", path, line)
			}
		}
	}
	if seen < 50 {
		t.Errorf("found only %d commands", seen)
	}
}

// An order is taken to be whole if it has a figure, as a hex, a count and most units do.
func TestEveryWholeOrderThatThePlayersPagesQuoteIsRead(t *testing.T) {
	grammar, placeholder, seen := pbem.Grammar(catalog()), regexp.MustCompile(`\b(UNIT|HEX|N|NAME|SEAT|CODE|DATE|TEXT|GAME)\b|\.\.\.`), 0
	for path, page := range manual(t) {
		// These quote the rows of component files, and letters.md what is misread.
		if name := filepath.Base(path); strings.HasPrefix(name, "components") || name == "scenarios.md" || name == "letters.md" {
			continue
		}
		for _, line := range codeSpans(page) {
			verb, _, _ := strings.Cut(line, " ")
			isVerb := verb == "standing" || slices.ContainsFunc(grammar.Verbs(), func(v orders.Verb) bool { return v.Name() == verb })
			if !isVerb || !strings.ContainsAny(line, "0123456789") || placeholder.MatchString(line) {
				continue
			}
			seen++
			if _, err := grammar.Parse(line); err != nil {
				t.Errorf("%s: `%s`: %v", path, line, err)
			}
		}
	}
	if seen < 50 {
		t.Errorf("found only %d orders", seen)
	}
}
