package assault_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

// Most rules are the same for both sides, and a story tells of only one.
func TestStoriesHoldWithTheSidesExchanged(t *testing.T) {
	list, err := os.ReadFile("testdata/both_sides.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range story.Rows(string(list)) {
		t.Run(row[0], func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile("testdata/stories/" + row[0] + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			exchanged := exchangeSides(string(text))
			if err := story.Play(exchanged, sandtable.Build); err != nil {
				t.Errorf("%v\nin this story:\n%s", err, exchanged)
			}
		})
	}
}

var (
	anyWord  = regexp.MustCompile(`Soviet Union|United States|\[[\w.]+\]|\w+`)
	mapSize  = regexp.MustCompile(`(?m)^size (\d+) (\d+)$`)
	hexWord  = regexp.MustCompile(`^\d{4}$`)
	unitWord = regexp.MustCompile(`^(\d?[A-FMST]|HQ|OP[A-Z])([1-6])([iv]?)$`)
)

// exchangeSides gives each side the other's units and orders, on the map's mirror image. That has
// an odd number of columns, so that hexes which touch still do.
func exchangeSides(text string) string {
	columns, rows := 10, "10"
	if size := mapSize.FindStringSubmatch(text); size != nil {
		columns, _ = strconv.Atoi(size[1])
		rows = size[2]
	}
	columns |= 1
	if !strings.Contains(text, "phase=") {
		text += "\n-- start --\nphase=soviet-1\n"
	}
	other := map[string]string{"Soviet Union": "United States", "United States": "Soviet Union"}
	pairs := "soviet=us Soviet=US 4BN=1BN E=W NE=NW SE=SW NNE=NNW SSE=SSW e=w ne=nw se=sw nne=nnw sse=ssw"
	if strings.Contains(text, "TOC1") { // the Soviets have one only in a regiment
		pairs += " TOC91=TOC1 HQ91=HQ1 91RGT=1BN"
	}
	for pair := range strings.FieldsSeq(pairs) {
		one, twin, _ := strings.Cut(pair, "=")
		other[one], other[twin] = twin, one
	}
	text = anyWord.ReplaceAllStringFunc(mapSize.ReplaceAllString(text, ""), func(word string) string {
		switch unit := unitWord.FindStringSubmatch(word); {
		case other[word] != "":
			return other[word]
		case hexWord.MatchString(word):
			column, _ := strconv.Atoi(word[:2])
			return fmt.Sprintf("%02d%s", columns+1-column, word[2:])
		case unit != nil: // battalions 1 to 3 are American, and 4 to 6 Soviet
			return fmt.Sprint(unit[1], (unit[2][0]-'1'+3)%6+1, unit[3])
		}
		return word
	})
	return fmt.Sprintf("-- map --\nsize %d %s\n%s", columns, rows, text[strings.Index(text, "\n-- ")+1:])
}
