package selfplay

import (
	"math/rand/v2"

	"github.com/umpire/umpire/engine"
)

// Haphazard is Rules that can seat a player who chooses at random, as a yardstick for their bot.
type Haphazard interface {
	// RandomLetter answers the view's question with orders that pass the check, each drawn
	// from what is legal with no regard to who gains by it. They need not finish a turn, so
	// long as they bring its end nearer.
	RandomLetter(v engine.View, chance *rand.Rand) string
}

// Pick returns one of some choices, each as likely as the next. There must be one.
func Pick[T any](chance *rand.Rand, choices []T) T { return choices[chance.IntN(len(choices))] }

// Shuffled returns a copy of a list, in a random order.
func Shuffled[T any](chance *rand.Rand, list []T) []T {
	shuffled := make([]T, len(list))
	for i, j := range chance.Perm(len(list)) {
		shuffled[i] = list[j]
	}
	return shuffled
}
