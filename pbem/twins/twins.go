// Package twins tests that a game keeps its secrets. Bots play it by mail, through
// the real service. Now and then the game is copied twice, and one copy is given a
// secret that the other lacks. The seats that are not party to it must then be sent
// the same reports and pictures at the same points, the digits of hashes aside, whether they
// play on, ask for `status`, put the ruleset's queries, try a `check` or have a letter
// refused.
//
// It is for tests. It knows no game: its secrets come from the grammar and the bot.
// So it does not vary what a ruleset hides in its own position.
package twins

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/selfplay"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
)

// Test is one game to try.
type Test struct {
	Ruleset  engine.Ruleset
	Scenario string
	Options  []string
	// Seed fixes the dice, and the points at which twins are made.
	Seed uint64
	// Quick tries each kind of secret for one seat, early in the game, and not for all.
	Quick bool
	// Draw has the pictures drawn, and compares their bytes. Otherwise it compares the scenes
	// from which they would be drawn.
	Draw bool
}

// Tally counts, for each kind of secret, the reports that were found the same.
type Tally map[string]int

// Run returns the first leak. It also fails if a kind of secret that the game has
// never made two twins differ, since nothing is then shown.
func (t Test) Run() (Tally, error) {
	r, err := t.begin()
	if err != nil {
		return nil, err
	}
	defer r.main.db.Close()
	agenda := r.agenda()
	for letters := 0; len(agenda) > 0; letters++ {
		if r.game, err = r.main.game(); err != nil || r.game.Over() != nil {
			break
		}
		r.next = nextLetter(r.game)
		agenda = slices.DeleteFunc(agenda, func(a appointment) bool {
			done := t.Quick && r.tally[a.secret.name] > 0
			if err == nil && !done && a.after <= letters {
				done, err = r.try(a)
			}
			return done
		})
		if err == nil {
			err = r.main.play(r.next.seat, r.next.text)
		}
		if err == nil {
			_, err = r.main.discard(nil)
		}
		if err != nil {
			return r.tally, fmt.Errorf("at letter %d, in player-turn %d: %w", letters+1, r.game.PlayerTurn, err)
		}
	}
	for _, s := range secrets {
		if err == nil && r.tally[s.name] == 0 && s.expected(r.game) {
			err = fmt.Errorf("no twins ever differed in %s, so nothing is shown of that", s.name)
		}
	}
	return r.tally, err
}

// run is a test in progress.
type run struct {
	Test
	service pbem.Options
	// sides are the rules of either twin, and then of the main game. They are opened
	// apart, so that rules which wrongly remember something cannot tell it to both.
	sides [3]opened
	main  *world
	// game is the main one as it stands, and next the letter that carries it on.
	game  *engine.Game
	next  letter
	tally Tally
}

type letter struct {
	seat engine.Seat
	text string
}

func nextLetter(game *engine.Game) letter {
	seat := game.Questions()[0].Seat
	return letter{seat, strings.TrimSpace(game.View(seat).BotLetter())}
}

func (t Test) begin() (*run, error) {
	r := &run{Test: t, tally: Tally{}}
	for i := range r.sides {
		rules, err := t.Ruleset.Open(t.Ruleset.Components(), t.Scenario, t.Options)
		if err != nil {
			return nil, err
		}
		r.sides[i] = opened{t.Ruleset, rules}
	}
	seats := r.seats()
	key, err1 := pgp.Generate("Umpire", umpire, noon)
	renderer, err2 := mailtemplates.New(nil)
	if err2 == nil && !t.Draw {
		renderer = renderer.DrawingWith(sketch)
	}
	r.service = pbem.Options{
		Key: key, Renderer: renderer, Organisers: []string{addressOf(seats[0])},
		NewSecret: func() dice.Secret { return dice.SecretFromSeed(t.Seed) },
	}
	err := errors.Join(err1, err2)
	if err == nil {
		r.main, err = newWorld(r.service, r.sides[2])
	}
	if err != nil {
		return nil, err
	}
	lines := []string{"new " + gameName + " " + t.Scenario, "deadline 3 days"}
	for _, option := range t.Options {
		lines = append(lines, "option "+option)
	}
	letters := []letter{{seat: seats[0]}}
	for _, seat := range seats {
		lines, letters = append(lines, fmt.Sprintf("seat %s %s", seat, addressOf(seat))), append(letters, letter{seat, "join"})
	}
	letters[0].text = strings.Join(lines, "\n")
	for _, l := range letters {
		if err := r.main.play(l.seat, l.text); err != nil {
			return nil, errors.Join(err, r.main.db.Close())
		}
	}
	return r, nil
}

func (r *run) seats() []engine.Seat { return r.sides[0].rules.Scenario().Seats }

// appointment is a secret for one seat to keep, at its first chance after some letters.
type appointment struct {
	secret secret
	keeper engine.Seat
	after  int
}

// agenda spreads the secrets over the first half of the game, which leaves the
// second for those whose chance is slow to come.
func (r *run) agenda() []appointment {
	random := rand.New(rand.NewPCG(r.Seed, 0))
	const long = 50 // a game of more player-turns seldom runs its course
	rules := r.sides[2].rules
	length := rules.Scenario().PlayerTurns
	if length > long && !r.Quick {
		length = min(length, selfplay.Run(rules, 1, r.Seed).Letters)
	}
	span := length/2 + 1
	if r.Quick {
		span = len(r.seats())
	}
	var agenda []appointment
	for _, s := range secrets {
		for _, seat := range r.seats() {
			agenda = append(agenda, appointment{s, seat, random.IntN(span)})
		}
	}
	return agenda
}

// try makes twins that differ in a secret, if the game now gives a chance of that.
func (r *run) try(a appointment) (done bool, err error) {
	experiment := a.secret.devise(r.game.View(a.keeper), r.main.rules, r.next)
	if experiment == nil {
		return false, nil
	}
	p := &pair{keeper: a.keeper, watchers: slices.DeleteFunc(slices.Clone(r.seats()), func(s engine.Seat) bool { return s == a.keeper })}
	for i := range p.worlds {
		if p.worlds[i], err = newWorld(r.service, r.sides[i]); err != nil {
			return false, err
		}
		defer p.worlds[i].db.Close()
		if err := r.main.copyTo(p.worlds[i]); err != nil {
			return false, err
		}
	}
	if experiment(p); p.fault != nil {
		return false, fmt.Errorf("%s of %s: %w", a.secret.name, a.keeper, p.fault)
	}
	if p.differed {
		r.tally[a.secret.name] += p.compared
	}
	return p.differed && p.compared > 0, nil
}
