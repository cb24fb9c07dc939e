package firemove_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/story"
)

// promise is a bid as a player writes it, and the markers that it is sure to need: those
// that it names, and how many others.
type promise struct {
	words string
	named []string
	count int
}

var promises = []promise{
	{words: "support 1", count: 1},
	{words: "support 2", count: 2},
	{words: "support 1 weakest late", count: 1},
	{words: "support 1 answer one with one", count: 1},
	{words: "support gun6", named: []string{"gun6"}},
	{words: "support gun2 answer one with one", named: []string{"gun2"}},
	{words: "support gun4 gun2", named: []string{"gun4", "gun2"}},
	{words: "support up to 2"},
	{words: "answer one with two"},
	{words: "until +6"},
	{words: "budget 8"},
	{words: "reserve 1"},
	{words: "support none"},
	{words: ""}, // the standing order bids
}

// canKeep reports whether a hand has a different marker for all that some bids promise.
func canKeep(hand []string, bids []promise) bool {
	hand, others := slices.Clone(hand), 0
	for _, bid := range bids {
		others += bid.count
		for _, name := range bid.named {
			i := slices.Index(hand, name)
			if i < 0 {
				return false
			}
			hand = slices.Delete(hand, i, i+1)
		}
	}
	return others <= len(hand)
}

// A letter is refused just when its hand cannot keep its promises [7.2]. One that is accepted
// runs to its end, however the defender bids [8.2.1]. The die of 3 has no effect.
func TestALetterIsRefusedOnlyIfItsMarkersRunOut(t *testing.T) {
	const attacks = 4
	random, refused := rand.New(rand.NewPCG(8, 21)), 0
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	const letters = 40
	for range letters {
		hand := []string{"gun6", "gun4", "gun2", pick("gun2", "gun4"), pick("gun6", "ship4")}
		var position, letter strings.Builder
		var bids []promise
		for i := range attacks {
			bids = append(bids, promises[random.IntN(len(promises))])
			fmt.Fprintf(&position, "blue B%d 3-1-4 0%d01\nred R%[1]d 1-2-4 0%[2]d02\n", i, 2*i+1)
			fmt.Fprintf(&letter, "attack 0%d02 with B%d %s\n", 2*i+1, i, bids[i].words)
		}
		dice, outcome := "3 3 3 3", "-- expect --\nasked red: turn\n"
		if !canKeep(hand, bids) {
			dice, outcome = "", "-- refused --\n[7.2]\n-- expect --\nasked blue: turn\n!Blue attacks\n"
			refused++
		}
		text := fmt.Sprintf("-- position --\n%s-- markers --\nblue %s\nred arty5 arty3 arty3 arty1\n-- dice --\n%s\n"+
			"-- orders red --\nstanding defense %s\n-- orders blue --\nstanding attack %s\n%sdone\n%s",
			&position, strings.Join(hand, " "), dice, pick("none", "support 1", "answer one with one"), pick("support 2", "support gun6 gun2"), &letter, outcome)
		if err := story.Play(text, system.Build); err != nil {
			t.Fatalf("%v\nin the story:\n%s", err, text)
		}
	}
	if refused == 0 || refused > letters/2 {
		t.Errorf("%d of %d letters were to be refused, which leaves one half of the test idle", refused, letters)
	}
}
