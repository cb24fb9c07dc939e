// Package selfplay has a ruleset's bot play every seat, or one seat against players who
// choose at random, without mail or storage. It knows no game by name, and starts no
// goroutine: a caller that wants several cores shares the seeds out.
package selfplay

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/orders"
)

// mostLettersPerTurn stops a game that a bot cannot bring to its end.
const mostLettersPerTurn = 100

// Pairing says who plays a scenario.
type Pairing struct {
	rules engine.Rules
	// random writes for all seats but the bot's. If it is nil, the bot has them all.
	random Haphazard
}

// Bots has the bot in every seat.
func Bots(rules engine.Rules) Pairing { return Pairing{rules: rules} }

// AgainstRandom has the bot in one seat and random players in the others. The bot
// takes the first seat with the seed 1, the next with the seed 2, and so round.
func AgainstRandom(rules engine.Rules) (Pairing, error) {
	random, ok := rules.(Haphazard)
	if !ok {
		return Pairing{}, fmt.Errorf("%s has no random player, so its bot can play only against itself", rules.Scenario().ID)
	}
	return Pairing{rules, random}, nil
}

// Run has the bots play games with the seeds first, first+1 and so on.
func Run(rules engine.Rules, games int, first uint64) Tally { return Bots(rules).Run(games, first) }

// Run plays games with the seeds first, first+1 and so on.
func (p Pairing) Run(games int, first uint64) (t Tally) {
	for i := range games {
		t.Add(p.Play(first + uint64(i)))
	}
	return t
}

// Play plays one game, which hangs on the seed alone. Several may be played at once.
func (p Pairing) Play(seed uint64) Tally {
	seats := p.rules.Scenario().Seats
	t := Tally{Games: 1, Wins: map[engine.Seat]int{}, Verdicts: map[string]int{}}
	for _, seat := range seats {
		t.Wins[seat] = 0
	}
	bot, chance := seats[(seed+uint64(len(seats))-1)%uint64(len(seats))], rand.New(rand.NewPCG(seed, 0))
	err := t.play(p.rules, seed, func(v engine.View) string {
		if p.random == nil || v.Seat() == bot {
			return v.BotLetter()
		}
		return p.random.RandomLetter(v, chance)
	})
	if err != nil {
		t.Faults = []string{fmt.Sprintf("seed %d: %v", seed, err)}
	}
	if p.random != nil {
		t.Bot = map[engine.Seat]Score{bot: {Games: 1, Wins: t.Wins[bot]}}
	}
	return t
}

func (t *Tally) play(rules engine.Rules, seed uint64, letter func(engine.View) string) (err error) {
	// The seed is what makes a rare panic repeatable, so it must not be lost.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a rule panicked: %v\n%s", cause, debug.Stack())
		}
	}()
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
		seat := questions[0].Seat
		if err := t.send(match, seat, letter(game.View(seat))); err != nil {
			return err
		}
	}
	return fmt.Errorf("the bots make no progress in player-turn %d", game.PlayerTurn)
}

// send puts a letter through the same parser and check as a player's.
func (t *Tally) send(match *engine.Match, seat engine.Seat, text string) error {
	rules := match.Rules()
	letter := rules.Grammar().Read(text, rules.IsUnit)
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
