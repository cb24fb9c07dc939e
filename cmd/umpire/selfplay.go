package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/selfplay"
)

type selfplayCommand struct {
	Scenario string   `arg:"" help:"What to play, as 'umpire scenarios' lists it."`
	Games    int      `placeholder:"N" default:"100" help:"How many games (default: 100)."`
	Seed     uint64   `placeholder:"N" default:"1" help:"The seed of the first game. Each next game adds one (default: 1)."`
	Option   []string `placeholder:"NAME" help:"Turn on an optional rule. May be repeated."`
	Against  string   `placeholder:"WHOM" default:"bot" enum:"bot,random" help:"Whom the bot plays: bot, or random. Against players who choose at random it takes each seat in turn (default: bot)."`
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
	pairing := selfplay.Bots(rules)
	if c.Against == "random" {
		if pairing, err = selfplay.AgainstRandom(rules); err != nil {
			return fmt.Errorf("%w: leave out --against", err)
		}
	}
	progress := progressLine{out: io.Discard, games: c.Games}
	if isTerminal(w.err) {
		progress.out = w.err
	}
	progress.show(0)
	tally, err := playOnCores(w.ctx, runtime.GOMAXPROCS(0), c.Games, func(i int) selfplay.Tally {
		return pairing.Play(c.Seed + uint64(i))
	}, progress.show)
	progress.erase()
	if err != nil {
		return err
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
	if t.Bot != nil {
		all := t.BotScore()
		row("won by the bot", all.Wins, "%.0f%% against random play", 100*per(all.Wins, all.Games))
		for _, seat := range scenario.Seats {
			row("  as "+string(seat), t.Bot[seat].Wins, "of %d", t.Bot[seat].Games)
		}
	}
	row("player-turns", t.PlayerTurns, "%.1f a game", per(t.PlayerTurns, t.Games))
	row("letters", t.Letters, "%.2f a player-turn, %d refused", per(t.Letters, t.PlayerTurns), t.Refused)
	row("orders", t.Orders, "%.1f a letter", per(t.Orders, t.Letters))
	row("combats", t.Combats, "%.1f a game", per(t.Combats, t.Games))
}
