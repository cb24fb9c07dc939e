package engine_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
)

func caseFolder(cases, rulings string) fstest.MapFS {
	folder := fstest.MapFS{"cases.txt": {Data: []byte(cases)}}
	if rulings != "" {
		folder["rulings.txt"] = &fstest.MapFile{Data: []byte(rulings)}
	}
	return folder
}

func seriesCasebook(t *testing.T) engine.Casebook {
	t.Helper()
	book, err := engine.ReadCases(
		caseFolder(`# A comment.
= 7.0 Combat
Units fight,
and losers retreat.
== 7.6 Tables
There are two.
=== 7.65 Results
Note: a die decides.
== 7.7 Retreats
Losers move back.
= 9.0 Aircraft
They are points.`, "= Results\n== 7.65 7.7\nThe owner picks.\nReason: They are\nhis units.\n== hidden\nA die draws it.\nReason: No peeking."),
		caseFolder("= 11.0 Untried units\nNobody knows them.\nChanges: 7.65\nTopics: hidden", "== 7.65\nZero counts as one.\nReason: Nothing is free."),
	)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestCaseFilesJoinSummariesAndRulings(t *testing.T) {
	book := seriesCasebook(t)
	combat, _ := book.Find("7")
	results, _ := book.Find("7.65")
	untried, _ := book.Find("11.0")
	if combat.Summary != "Units fight, and losers retreat." || results.Title != "Results" || results.Summary != "Note: a die decides." {
		t.Errorf("read %+v and %+v", combat, results)
	}
	want := []engine.Ruling{
		{On: []string{"7.65", "7.7"}, Heading: "Results", Text: "The owner picks.", Reason: "They are his units."},
		{On: []string{"7.65"}, Text: "Zero counts as one.", Reason: "Nothing is free."},
		{On: []string{"hidden"}, Heading: "Results", Text: "A die draws it.", Reason: "No peeking."},
	}
	if diff := cmp.Diff(want, slices.Concat(results.Rulings, untried.Rulings)); diff != "" {
		t.Error(diff)
	}
}

func TestCasebookLookUps(t *testing.T) {
	book := seriesCasebook(t)
	find := func(number string) engine.Case {
		c, _ := book.Find(number)
		return c
	}
	for name, test := range map[string]struct {
		got  engine.Casebook
		want string
	}{
		"sections":            {book.Sections(), "7.0 9.0 11.0"},
		"under a section":     {book.Under(find("7")), "7.6 7.65 7.7"},
		"under a part":        {book.Under(find("7.6")), "7.65"},
		"under the last":      {book.Under(find("11")), ""},
		"changing":            {book.Changing(find("7.65")), "11.0"},
		"titles come first":   {book.Search("Retreating"), "7.7 7.0"},
		"every word counts":   {book.Search("loser moves"), "7.7"},
		"words of a ruling":   {book.Search("zero"), "7.65"},
		"no words":            {book.Search("--"), ""},
		"between two":         {book.Nearest("7.66"), "7.65 7.7"},
		"sections by number":  {book.Nearest("10.2"), "9.0 11.0"},
		"without its dot":     {book.Nearest("765"), "7.65"},
		"before the first":    {book.Nearest("1.0"), "7.0"},
		"far beyond the last": {book.Nearest("99999999999999999999"), "11.0"},
	} {
		var numbers []string
		for _, c := range test.got {
			numbers = append(numbers, c.Number)
		}
		if got := strings.Join(numbers, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWrongCaseFilesAreRefused(t *testing.T) {
	const sound = "= 1.0 Moves\nUnits move.\n"
	for _, test := range []struct{ cases, rulings, want string }{
		{"Units move.", "", "cases.txt, line 1: text belongs below"},
		{sound + "== 1.1 Roads", "", "cases.txt, line 3: a case needs"},
		{sound + sound, "", "line 3: there is a case 1.0 already"},
		{sound + "A road costs ½.", "", "line 3: reports are plain ASCII"},
		{sound + "Changes: 5.31", "", "1.0 changes 5.31, and has no such case"},
		{sound + "Topics: exits", "", `the topic "exits"`},
		{sound, "== 1.0\nSo it is.", "rulings.txt, line 1: a ruling needs"},
		{sound, "== 1.1\nSo it is.\nReason: Why not.", "a ruling on 1.1"},
	} {
		if _, err := engine.ReadCases(caseFolder(test.cases, test.rulings)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q and %q give the error %v, want %q", test.cases, test.rulings, err, test.want)
		}
	}
}
