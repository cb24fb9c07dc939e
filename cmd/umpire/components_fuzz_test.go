package main

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/mailtemplates"
)

// The ways in which an edit changes a component file.
const (
	typeWord     = iota // the fuzzer's text in place of a word
	typeColumn          // the same in every row of the section
	typeAll             // the same wherever any file has that word
	borrowWord          // the word in that place of another row
	changeFigure        // another number in the word
	changeColumn        // the same in every row of the section
	dropRow
	dropSection
	repeatRow
	editKinds
)

// componentEdit is read from seven bytes. It picks a section first, so that a short
// one is hit as often as a long one.
type componentEdit struct{ kind, file, section, row, word, figure, number int }

var figures = regexp.MustCompile(`\d\d?`)

// apply passes over the sections that a scenario does not read.
func (e componentEdit) apply(files component.Set, scenario, text string) {
	names := slices.Sorted(maps.Keys(files))
	name := names[e.file%len(names)]
	file, err := files.Parse(name)
	if err != nil {
		return
	}
	_, own, _ := strings.Cut(scenario, "/")
	_, forces, _ := strings.Cut(files["scenarios.txt"], "[scenario "+own+"]")
	forces, _, _ = strings.Cut(forces, "\n[")
	sections := slices.DeleteFunc(file.Sections, func(s component.Section) bool {
		group := s.Argument[strings.LastIndexByte(s.Argument, ' ')+1:] // it may follow a nation
		return s.Rows == nil || s.Name == "scenario" && s.Argument != own || s.Name == "units" && !slices.Contains(strings.Fields(forces), group)
	})
	lines := strings.Split(files[name], "\n")
	if len(sections) == 0 {
		return
	}
	section, kind := sections[e.section%len(sections)].Rows, e.kind%editKinds
	rows := section[e.row%len(section):][:1]
	word := e.word % len(rows[0].Fields)
	if kind == typeAll {
		whole := regexp.MustCompile(`(?m)(^|[ =])` + regexp.QuoteMeta(rows[0].Fields[word]) + `\b`)
		for _, name := range names {
			files[name] = whole.ReplaceAllString(files[name], "${1}"+text)
		}
		return
	}
	if kind == typeColumn || kind == changeColumn || kind == dropSection {
		rows = section
	}
	for _, row := range rows {
		if word < len(row.Fields) && row.Line <= len(lines) {
			lines[row.Line-1] = e.rewrite(slices.Clone(row.Fields), word, section, text)
		}
	}
	files[name] = strings.Join(lines, "\n")
}

func (e componentEdit) rewrite(words []string, i int, section []component.Row, text string) string {
	switch e.kind % editKinds {
	case dropRow, dropSection:
		return ""
	case repeatRow:
		return strings.Repeat(strings.Join(words, " ")+"\n", 2)
	case borrowWord:
		other := section[e.number%len(section)].Fields
		words[i] = other[i%len(other)]
	case changeFigure, changeColumn:
		if found := figures.FindAllStringIndex(words[i], -1); found != nil {
			at, number := found[e.figure%len(found)], strconv.Itoa(e.number%100)
			words[i] = words[i][:at[0]] + strings.Repeat("0", max(0, at[1]-at[0]-len(number))) + number + words[i][at[1]:]
		}
	default:
		words[i] = text
	}
	return strings.Join(words, " ")
}

// located matches a refusal that names a line, or one of something that is missing.
var located = regexp.MustCompile(`^\w+\.txt line [1-9]\d*: |^there is no scenario |has no option|` +
	`^\w+\.txt.*(gives no size|has no |has 0 rows|needs |list its hexes|is no scenario|is empty)|^the terrain chart has no row .*\.txt$`)

// FuzzComponents makes a few edits to a real game's files, since a fuzzer would crawl
// if it were given whole ones. Files that are accepted must then bear play.
func FuzzComponents(f *testing.F) {
	games := catalog()
	scenarios, err := games.Scenarios()
	if err != nil {
		f.Fatal(err)
	}
	renderer, err := mailtemplates.New(nil)
	if err != nil {
		f.Fatal(err)
	}
	for i, scenario := range scenarios {
		n := byte(i)
		if scenario.ID == "lebanon/1982" { // an edit to each of its files, and play as far as the second side's turn
			for file := range byte(4) {
				f.Add(n, uint8(4), []byte{changeFigure, file, 1, 1, 2, 0, 3}, "")
			}
		}
		f.Add(n, uint8(0), []byte{n, n, n, n, n, n, n}, []string{"0", "0101", "-", "99", "é"}[i%5])
	}
	f.Add(uint8(0), uint8(3), []byte{changeColumn, 4, 0, 0, 2, 1, 0}, "")
	f.Fuzz(func(t *testing.T, which, letters uint8, edits []byte, text string) {
		scenario := scenarios[int(which)%len(scenarios)]
		ruleset, err := games.Ruleset(scenario.ID)
		must(t, err)
		files := ruleset.Components()
		const size, mostEdits, mostLetters = 7, 4, 8
		for b := range slices.Chunk(edits[:size*min(len(edits)/size, mostEdits)], size) {
			componentEdit{int(b[0]), int(b[1]), int(b[2]), int(b[3]), int(b[4]), int(b[5]), int(b[6])}.apply(files, scenario.ID, text)
		}
		rules, err := ruleset.Open(files, scenario.ID, scenario.Options[:int(letters/mostLetters)%(len(scenario.Options)+1)])
		if err == nil {
			playAndReport(t, rules, renderer, int(letters%mostLetters))
		} else if !located.MatchString(err.Error()) {
			t.Errorf("the refusal names no file and line: %v", err)
		}
	})
}

// playAndReport has the bots write some letters, and words a report before and after.
// A letter may be refused: an edit can leave a side with no legal set-up.
func playAndReport(t *testing.T, rules engine.Rules, renderer *mailtemplates.Renderer, letters int) {
	match, _ := engine.NewMatch(rules, dice.SecretFromSeed(1), "fuzz")
	events := match.Start(nil).Events
	report := func(seat engine.Seat) {
		_, err := renderer.Render(mailtemplates.Report{
			Game: "fuzz", Scenario: rules.Scenario(), Seat: seat, View: new(match.Game().View(seat)), Events: engine.VisibleTo(seat, events),
		})
		must(t, err)
	}
	report(rules.Scenario().Seats[0])
	for i := 0; i < letters && match.Game().Over() == nil; i++ {
		seat := match.Game().Questions()[0].Seat
		change, problems := match.Submit(seat, rules.Grammar().Read(match.Game().View(seat).BotLetter(), rules.IsUnit).ForRules())
		if events = append(events, change.Events...); len(problems) > 0 {
			break
		}
	}
	if letters > 0 {
		report(rules.Scenario().Seats[1])
	}
	saved, err := match.Game().MarshalJSON()
	must(t, err)
	_, err = engine.LoadGame(rules, saved)
	must(t, err)
}
