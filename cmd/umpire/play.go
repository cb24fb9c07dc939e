package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/pbem/terminal"
)

type playCommand struct {
	Scenario string   `arg:"" help:"What to play, as 'umpire scenarios' lists it."`
	Seat     string   `required:"" placeholder:"SEAT" help:"Your side. Bots take the others."`
	Seed     *uint64  `placeholder:"N" help:"Fix the dice, so that the same letters give the same game."`
	Option   []string `placeholder:"NAME" help:"Turn on an optional rule. May be repeated."`
}

func (*playCommand) Help() string {
	return "Reads letters from standard input, each closed by a line that says 'end', and prints the reports. " +
		"The game is not saved. Exits 1 if piped input had a letter refused."
}

func (c *playCommand) Run(w *world) error {
	secret := dice.NewSecret()
	if c.Seed != nil {
		secret = dice.SecretFromSeed(*c.Seed)
	}
	refused, err := terminal.Game{
		Catalog: w.catalog, Scenario: c.Scenario, Options: c.Option, Seat: engine.Seat(strings.ToLower(c.Seat)), Secret: secret,
		In: w.in, Out: w.out, Prompt: w.keyboard, Log: w.warnings(),
	}.Play(w.ctx)
	switch {
	case err != nil || refused == 0 || w.keyboard:
		return err
	case refused == 1:
		return errors.New("a letter was refused; its report says why")
	}
	return fmt.Errorf("%d letters were refused; their reports say why", refused)
}
