// Package selfplay has a ruleset's bot play every seat, without mail or
// storage. It knows no game by name.
package selfplay

import (
	"fmt"
	"runtime/debug"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/orders"
)

// Tally is what some games came to.
type Tally struct {
	Games       int                 `json:"games"`
	Finished    int                 `json:"finished"`
	Wins        map[engine.Seat]int `json:"wins"`
	PlayerTurns int                 `json:"player_turns"`
	Letters     int                 `json:"letters"`
	Orders      int                 `json:"orders"`
	Refused     int                 `json:"refused"`
	Combats     int                 `json:"combats"`
	// Verdicts counts the games by the words of their result.
	Verdicts map[string]int `json:"-"`
	// Faults says why each unfinished game stopped.
	Faults []string `json:"-"`
}

// mostLettersPerTurn stops a game that a bot cannot bring to its end.
const mostLettersPerTurn = 100

// Run plays games with the seeds first, first+1 and so on.
func Run(rules engine.Rules, games int, first uint64) Tally {
	t := Tally{Wins: map[engine.Seat]int{}, Verdicts: map[string]int{}}
	for _, seat := range rules.Scenario().Seats {
		t.Wins[seat] = 0
	}
	for i := range games {
		seed := first + uint64(i)
		if err := t.play(rules, seed); err != nil {
			t.Faults = append(t.Faults, fmt.Sprintf("seed %d: %v", seed, err))
		}
	}
	return t
}

func (t *Tally) play(rules engine.Rules, seed uint64) (err error) {
	// The seed is what makes a rare panic repeatable, so it must not be lost.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a rule panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	t.Games++
	match, _ := engine.NewMatch(rules, dice.SecretFromSeed(seed), "self-play")
	t.count(match.Start(nil))
	game := match.Game()
	for range mostLettersPerTurn * rules.Scenario().PlayerTurns {
		if verdict := game.Over(); verdict != nil {
			t.Finished++
			t.Verdicts[verdict.Text]++
			for _, seat := range verdict.Winners {
				t.Wins[seat]++
			}
			return nil
		}
		questions := game.Questions()
		if len(questions) == 0 {
			return fmt.Errorf("the game is not over, yet asks nothing in player-turn %d", game.PlayerTurn)
		}
		if err := t.write(match, questions[0].Seat); err != nil {
			return err
		}
	}
	return fmt.Errorf("the bots make no progress in player-turn %d", game.PlayerTurn)
}

// write sends one bot's letter through the same parser and check as a player's.
func (t *Tally) write(match *engine.Match, seat engine.Seat) error {
	rules := match.Rules()
	letter := rules.Grammar().Read(match.Game().View(seat).BotLetter(), rules.IsUnit)
	t.Letters++
	t.Orders += len(letter.Orders)
	problems := letter.Problems
	for _, prose := range letter.Prose {
		problems = append(problems, orders.Problem{Text: prose, Reason: "It was not read as an order."})
	}
	var change engine.Change
	if len(problems) == 0 {
		change, problems = match.Submit(seat, letter.ForRules())
	}
	if len(problems) > 0 {
		t.Refused++
		return fmt.Errorf("`%s` by %s was refused in player-turn %d: %s", problems[0].Text, seat, match.Game().PlayerTurn, problems[0].Reason)
	}
	t.count(change)
	return nil
}

func (t *Tally) count(change engine.Change) {
	for _, e := range change.Events {
		switch e.Kind {
		case engine.TurnBegan:
			t.PlayerTurns++
		case engine.Fought:
			t.Combats++
		}
	}
}
