package kit_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// The ways in which an edit changes a file.
const (
	typeWord   = iota // the fuzzer's text in place of a word
	typeColumn        // the same in every row of the section
	borrowWord        // the word in that place of another row
	changeFigure
	dropWord
	dropRow
	dropSection
	repeatRow
	editKinds
)

// edit is read from six bytes. It picks a section first, so that a short one is hit as often as a long one.
type edit struct{ kind, file, section, row, word, other int }

var (
	editable = []string{"scenario_own.txt", "units.txt", "charts.txt", "map_a.txt"}
	figure   = regexp.MustCompile(`\d\d?`)
)

func (e edit) apply(files component.Set, text string) {
	name := editable[e.file%len(editable)]
	file, err := files.Parse(name)
	if err != nil || len(file.Sections) == 0 {
		return
	}
	section, lines := file.Sections[e.section%len(file.Sections)].Rows, strings.Split(files[name], "\n")
	if section == nil {
		return
	}
	rows := section[e.row%len(section):][:1]
	if kind := e.kind % editKinds; kind == typeColumn || kind == dropSection {
		rows = section
	}
	for _, row := range rows {
		if row.Line <= len(lines) {
			lines[row.Line-1] = e.rewrite(slices.Clone(row.Fields), section[e.other%len(section)].Fields, text)
		}
	}
	files[name] = strings.Join(lines, "\n")
}

func (e edit) rewrite(words, other []string, text string) string {
	switch i := e.word % len(words); e.kind % editKinds {
	case dropRow, dropSection:
		return ""
	case repeatRow:
		return strings.Repeat(strings.Join(words, " ")+"\n", 2)
	case dropWord:
		words[i] = ""
	case borrowWord:
		words[i] = other[i%len(other)]
	case changeFigure:
		words[i] = figure.ReplaceAllString(words[i], strconv.Itoa(e.other%100))
	default:
		words[i] = text
	}
	return strings.Join(words, " ")
}

// FuzzFiles makes a few edits to sound files, since a fuzzer would crawl if it were given whole ones.
// They must be refused with the name of a file, or bear play.
func FuzzFiles(f *testing.F) {
	texts := []string{"0", "P", "X", "-", "99", "0101", "1/1", "move=S", "pond", "é", "", "[types]"}
	for i := range 4 * editKinds * 3 {
		n := byte(i)
		f.Add([]byte{n, n / editKinds, n * 7, n * 5, n * 3, n * 11}, texts[i%len(texts)], n%3)
	}
	f.Add([]byte{typeColumn, 2, 0, 0, 1, 0}, "P", uint8(6))   // no tracked vehicle can go anywhere
	f.Add([]byte{dropSection, 1, 2, 0, 0, 0}, "", uint8(6))   // nobody has direct fire
	f.Add([]byte{typeWord, 0, 0, 14, 4, 0}, "pond", uint8(6)) // the Americans set up in a lake
	named := regexp.MustCompile(`^\w+\.txt\b|^there is no scenario `)
	f.Fuzz(func(t *testing.T, edits []byte, text string, letters uint8) {
		const size, mostEdits, mostLetters = 6, 4, 8
		files := own(sound)
		for b := range slices.Chunk(edits[:size*min(len(edits)/size, mostEdits)], size) {
			edit{int(b[0]), int(b[1]), int(b[2]), int(b[3]), int(b[4]), int(b[5])}.apply(files, text)
		}
		rules, err := assault.Ruleset().Open(files, ownID, []string{kit.OptionGuided, kit.OptionAmmunition})
		if err == nil {
			play(t, rules, int(letters%mostLetters))
		} else if !named.MatchString(err.Error()) {
			t.Errorf("the refusal names no file: %v", err)
		}
	})
}

// play has the bots write some letters. One may be refused, since an edit can leave a side no legal move.
func play(t *testing.T, rules engine.Rules, letters int) {
	t.Helper()
	match, _ := engine.NewMatch(rules, dice.SecretFromSeed(1), "fuzz")
	match.Start(nil)
	for i := 0; i < letters && match.Game().Over() == nil; i++ {
		seat := match.Game().Questions()[0].Seat
		if _, problems := match.Submit(seat, rules.Grammar().Read(match.Game().View(seat).BotLetter(), rules.IsUnit).ForRules()); problems != nil {
			break
		}
	}
	for _, seat := range rules.Scenario().Seats {
		match.Game().View(seat).Sheet()
	}
	saved, err := match.Game().MarshalJSON()
	must(t, err)
	_, err = engine.LoadGame(rules, saved)
	must(t, err)
}
