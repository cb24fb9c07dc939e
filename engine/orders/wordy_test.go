package orders

import (
	"slices"
	"strings"
	"testing"
)

const bidTerms = " [answer N with N] [late] [until VALUE] [reserve N]"

var wordy = NewGrammar(Vocabulary{
	Wordy: true,
	Verbs: []Verb{
		{Forms: []string{"move UNIT HEX..."}},
		{Forms: []string{"attack HEX [with UNIT...] [support [up to] N]" + bidTerms, "attack HEX [with UNIT...] [support MARKER...]" + bidTerms}},
		{Forms: []string{"land UNIT HEX"}, Everyday: true},
		{Forms: []string{"done"}},
		{Forms: []string{"support N" + bidTerms, "support MARKER..." + bidTerms}, Role: Answer, Everyday: true},
		{Forms: []string{"marker none|strongest", "marker MARKER"}, Role: Answer, Everyday: true},
		{Forms: []string{"resist [UNIT]"}, Role: Answer, Everyday: true},
		{Forms: []string{"lose UNIT..."}, Role: Answer},
	},
	Policies:   []Policy{{Kind: "retreat", Answers: []string{"resist [always]"}}},
	Conditions: []string{"HEX is [not] empty"},
})

func TestAMarkerIsANameOrAValue(t *testing.T) {
	for line, want := range map[string]string{
		"marker jet8":                  "marker :MARKER=jet8",
		"Marker GUN10.":                "marker :MARKER=gun10",
		"marker +4":                    "marker :MARKER=+4",
		"support jet8 and +4 until +6": "support :MARKER=jet8 :MARKER=+4 until until:VALUE=+6",
		"support +4, +2":               "support :MARKER=+4 :MARKER=+2",
	} {
		if o, err := wordy.Parse(line); err != nil || spell(o) != want {
			t.Errorf("%q\n got %s, %v\nwant %s", line, spell(o), err, want)
		}
	}
	for _, bad := range []string{"jet", "4", "-4", "+", "jet100", "8jet", "0813", `"jet8"`, "jet+8"} {
		if _, err := wordy.Parse("marker " + bad); err == nil || !strings.Contains(err.Error(), "a marker") {
			t.Errorf("marker %s: %v", bad, err)
		}
	}
}

func TestOnlyAWordyCountMayBeAWord(t *testing.T) {
	for n, word := range []string{"zero", "One", "TWO", "three"} {
		o, err := wordy.Parse("attack 0813 with 91a support " + word)
		if got, ok := o.Number("support"); err != nil || !ok || got != n {
			t.Errorf("support %s gives %d, %v", word, got, err)
		}
	}
	for _, line := range []string{"support four", "support 1 until two", "marker one"} {
		if _, err := wordy.Parse(line); err == nil {
			t.Errorf("%q parses", line)
		}
	}
	if _, err := grammar.Parse("attack 0813 support two"); err == nil {
		t.Error("a vocabulary that is not wordy takes a word for a count")
	}
	if o, _ := grammar.Parse("standing fpf use two"); !slices.Equal(o.Units("use"), []string{"two"}) {
		t.Errorf("a unit called two is read as %s", spell(o))
	}
}

// sorted gives a letter's orders, and then its mistakes, each with a mark.
func sorted(l Letter) string {
	lines := Texts(l.Orders)
	for _, p := range l.Problems {
		lines = append(lines, "WRONG "+p.Text)
	}
	return strings.Join(lines, " / ")
}

func TestWordyOrdersAreJoinedOnlyWhereTheyGoOn(t *testing.T) {
	for text, want := range map[string]string{
		"attack 0813 with 91a\nsupport 2":                         "attack 0813 with 91a support 2",
		"attack 0813\nsupport 1 answer one\nwith\none\ndone":      "attack 0813 support 1 answer one with one / done",
		"attack 0813 support jet8\n+4\nlate":                      "attack 0813 support jet8 +4 late",
		"standing retreat for 47B\nresist":                        "standing retreat for 47B resist",
		"if 0813 is not empty then attack 0813\nsupport 2":        "if 0813 is not empty then attack 0813 support 2",
		"attack 0813\nwith 91a, Yusi":                             "attack 0813 with 91a, Yusi",
		"attack 0813 with 91a\n\nsupport 2":                       "attack 0813 with 91a / support 2",
		"attack 0813 support 1\nsupport 2":                        "attack 0813 support 1 / support 2",
		"attack 0813 with 91a\nresist 91a":                        "attack 0813 with 91a / resist 91a",
		"attack 0813 with 91a regardless\nsupport 2":              "attack 0813 with 91a regardless / support 2",
		"lose 91b\nresist":                                        "lose 91b / resist",
		"lose 91b\nsupport 2":                                     "lose 91b / support 2",
		"attack 0813 with 91a\nUntil next time":                   "attack 0813 with 91a",
		"lose 91b\nAlways yours":                                  "lose 91b",
		"attack 0813 support 1\n> reserve 2":                      "attack 0813 support 1",
		"attack 0813 support 1\nreserve 2 markers\ndone":          "done / WRONG attack 0813 support 1 reserve 2 markers",
		"attack 0813 support 1\nanser one with one":               "WRONG attack 0813 support 1 anser one with one",
		"attack 0813 support jet8\n+4 until 6 or so":              "WRONG attack 0813 support jet8 +4 until 6 or so",
		"if 0813 is empty then support 1\nanswer one with eleven": "WRONG if 0813 is empty then support 1 answer one with eleven",
	} {
		if got := sorted(wordy.Read(text, nil)); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

//nolint:misspell // the slips are what is tested
func TestAWrongOrderWithAnEverydayVerbIsNotSkipped(t *testing.T) {
	for _, line := range []string{
		"support", "support lots", "support 2 markers", "support 0813", "Support 1 answer one wiht one reserve 2", "Support jet8 until",
		"marker jet", "Marker strongst", "Marker jet8, gun4", "land 96a", "Land 96a at Sidon.", "land the marines at 1720", "Resist 47B always",
		"suport 2", "Suport jet8", "makrer none", "lnad 96a 1720", "resit 47B", "Then resist 47B",
	} {
		for _, text := range []string{line, "move 91a 0813\n" + line, "move 91a 0813\n\n" + line + "\n\ndone"} {
			if l := wordy.Read(text, nil); len(l.Problems) != 1 {
				t.Errorf("%q gives %q", text, sorted(l))
			}
		}
	}
}
