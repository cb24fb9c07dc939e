package main

import (
	"math/rand/v2"

	"github.com/umpire/umpire/pbem/demo"
)

type demoCommand struct {
	Scenario string   `arg:"" optional:"" help:"What to play. The default is the first that 'umpire scenarios' lists."`
	Seed     *uint64  `placeholder:"N" help:"Fix the dice, to see the same game again."`
	Option   []string `placeholder:"NAME" help:"Turn on an optional rule. May be repeated."`
	Out      string   `placeholder:"DIR" help:"Save the record and every mail here."`
	TextOnly bool     `help:"Send reports as plain text, without pictures, which is quicker."`
}

func (c *demoCommand) Run(w *world) error {
	if c.Scenario == "" {
		scenarios, err := w.catalog.Scenarios()
		if err != nil {
			return err
		}
		c.Scenario = scenarios[0].ID
	}
	return demo.Demo{
		Catalog: w.catalog, Scenario: c.Scenario, Options: c.Option, Seed: seedOrAny(c.Seed),
		TextOnly: c.TextOnly, Folder: c.Out, Out: w.out, Log: w.warnings(),
	}.Run(w.ctx)
}

// seedOrAny picks a seed that is short enough to type again.
func seedOrAny(seed *uint64) uint64 {
	if seed != nil {
		return *seed
	}
	return rand.Uint64N(1_000_000)
}
