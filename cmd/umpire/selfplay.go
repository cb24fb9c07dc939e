package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/selfplay"
)

type selfplayCommand struct {
	Scenario string   `arg:"" help:"What to play, as 'umpire scenarios' lists it."`
	Games    int      `placeholder:"N" default:"100" help:"How many games (default: 100)."`
	Seed     uint64   `placeholder:"N" default:"1" help:"The seed of the first game. Each next game adds one (default: 1)."`
	Option   []string `placeholder:"NAME" help:"Turn on an optional rule. May be repeated."`
	JSON     bool     `name:"json" help:"Print JSON."`
}

func (c *selfplayCommand) Validate() error {
	if c.Games < 1 {
		return fmt.Errorf("--games is %d; give 1 or more", c.Games)
	}
	return nil
}

func (c *selfplayCommand) Run(w *world) error {
	rules, err := w.catalog.Open(c.Scenario, c.Option)
	if err != nil {
		return err
	}
	// The engine knows nothing of signals, so an interrupted run is abandoned.
	done := make(chan selfplay.Tally, 1)
	go func() { done <- selfplay.Run(rules, c.Games, c.Seed) }()
	var tally selfplay.Tally
	select {
	case tally = <-done:
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
	if c.JSON {
		err = printJSON(w.out, tally)
	} else {
		printTally(w.out, rules.Scenario(), tally)
	}
	if len(tally.Faults) > 0 {
		return fmt.Errorf("%d of %d games did not finish:\n%s", len(tally.Faults), tally.Games, strings.Join(tally.Faults, "\n"))
	}
	return err
}

func printTally(out io.Writer, scenario engine.Scenario, t selfplay.Tally) {
	row := func(name string, n int, remark string, args ...any) {
		fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf("%-16s %7d  ", name, n)+fmt.Sprintf(remark, args...), " "))
	}
	per := func(n, of int) float64 { return float64(n) / float64(max(of, 1)) }
	fmt.Fprintf(out, "%s (%s)\n", scenario.Title, scenario.ID)
	row("games", t.Games, "%d finished", t.Finished)
	for _, seat := range scenario.Seats {
		row("won by "+string(seat), t.Wins[seat], "%.0f%%", 100*per(t.Wins[seat], t.Games))
	}
	row("player-turns", t.PlayerTurns, "%.1f a game", per(t.PlayerTurns, t.Games))
	row("letters", t.Letters, "%.2f a player-turn, %d refused", per(t.Letters, t.PlayerTurns), t.Refused)
	row("orders", t.Orders, "%.1f a letter", per(t.Orders, t.Letters))
	row("combats", t.Combats, "%.1f a game", per(t.Combats, t.Games))
}
