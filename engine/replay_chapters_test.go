package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func (k *keeper) chapters(rules engine.Rules) []engine.Chapter {
	k.Helper()
	chapters, err := engine.Chapters(rules, k.all.Entries, k.disclosure(), "letter")
	if err != nil {
		k.Fatal(err)
	}
	return chapters
}

// outline gives each chapter's headings, or what it is if it has none.
func outline(chapters []engine.Chapter) (lines []string) {
	for _, c := range chapters {
		words := told(engine.Onlooker, c.Events, engine.TurnBegan)
		if c.SetUp {
			words = append(words, "set-up")
		}
		if c.Gap != nil {
			words = append(words, fmt.Sprintf("gap %d-%d", c.Gap.FirstTurn, c.Gap.LastTurn))
		}
		lines = append(lines, strings.Join(words, " + "))
	}
	return lines
}

func TestChaptersHoldEveryEventAndLetterOnce(t *testing.T) {
	k := eventful(t)
	chapters := k.chapters(k.Rules())
	want := []string{"set-up", "Turn 1, red", "Turn 1, blue", "Turn 1, green", "Turn 2, red", "Turn 2, blue", "Turn 2, green", ""}
	if diff := cmp.Diff(want, outline(chapters)); diff != "" {
		t.Fatal(diff)
	}
	var events []engine.Event
	letters := 0
	for _, c := range chapters {
		events, letters = append(events, c.Events...), letters+len(c.Letters)
	}
	if diff := cmp.Diff(slices.DeleteFunc(k.all.Events, func(e engine.Event) bool { return e.Kind == engine.DiceKey }), events); diff != "" {
		t.Error(diff)
	}
	for _, e := range k.all.Entries {
		if e.Kind == engine.EntryOrders {
			letters--
		}
	}
	first := []engine.Letter{{Seat: red, Lines: []string{"move R1 0202 0302", "done", "plot 0504 final"}}}
	if letters != 0 || !cmp.Equal(chapters[1].Letters, first) {
		t.Errorf("%d letters too many, and the first turn has %v", letters, chapters[1].Letters)
	}
}

func TestAChapterEndsWithItsTurnThoughTheLetterRunsOn(t *testing.T) {
	k := startWith(t, open(t, "drill/triangle"), 1)
	k.send(red, "plot nothing\nmove R1 0202\ndone")
	k.send(blue, "plot nothing")
	k.send(green, "plot nothing") // ends the set-up, and plays red's turn
	var places []hex.Hex
	for _, c := range k.playOut().chapters(k.Rules())[:2] {
		for _, counter := range c.Views[red].Sheet().Counters {
			if counter.Name == "R1" {
				places = append(places, counter.Hex)
			}
		}
	}
	if len(places) != 2 || places[0] == places[1] || places[1].String() != "0202" {
		t.Errorf("R1 stands at %v", places)
	}
}

func TestAGapIsOneChapterWithoutViews(t *testing.T) {
	rules := open(t, "drill/duel")
	k := startWith(t, rules, 1)
	k.send(red, "move R1 0302\ndone")
	k.upgrade(2)
	k.playOut()
	for revision, want := range map[int][]string{
		1: {"set-up", "Turn 1, red", "Turn 1, blue", "gap 2-4"},
		2: {"gap 1-2", "", "Turn 2, red", "Turn 2, blue", ""},
		3: {"gap 1-2", "gap 2-4"},
	} {
		chapters := k.chapters(revised{rules, revision})
		if diff := cmp.Diff(want, outline(chapters)); diff != "" {
			t.Errorf("revision %d: %s", revision, diff)
		}
		for _, c := range chapters {
			text := strings.Join(told(engine.Onlooker, c.Events), "\n")
			if (c.Gap == nil) == (c.Views == nil) || c.Gap != nil && (c.Letters == nil || !strings.Contains(text, "Turn ") || strings.Contains(text, "Dice key")) {
				t.Errorf("revision %d: %+v", revision, c)
			}
		}
	}
}
