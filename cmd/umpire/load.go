package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/umpire/umpire/pbem/load"
)

type loadCommand struct {
	Scenario string        `arg:"" optional:"" help:"What the games play. The default is the first that 'umpire scenarios' lists."`
	Games    int           `placeholder:"N" default:"1000" help:"How many games are live (default: 1000)."`
	Letters  int           `placeholder:"N" help:"How many of them get a letter at once (default: all, up to 1000)."`
	Idle     time.Duration `placeholder:"TIME" default:"5s" help:"How long to watch the idle daemon (default: 5s)."`
	Folder   string        `placeholder:"DIR" help:"Work in a new folder here, to measure that disk (default: the temporary folder)."`
}

func (c *loadCommand) Validate() error {
	switch {
	case c.Games < 1:
		return fmt.Errorf("--games is %d; give 1 or more", c.Games)
	case c.Letters < 0 || c.Letters > c.Games:
		return fmt.Errorf("--letters is %d, and each goes to a game of its own; give from 1 to %d, or raise --games", c.Letters, c.Games)
	case c.Idle < 0:
		return fmt.Errorf("--idle is %s; give a time such as 5s", c.Idle)
	}
	return nil
}

func (c *loadCommand) Run(w *world) error {
	if c.Scenario == "" {
		scenarios, err := w.catalog.Scenarios()
		if err != nil {
			return err
		}
		c.Scenario = scenarios[0].ID
	}
	c.Letters = cmp.Or(c.Letters, min(c.Games, 1000))
	result, err := load.Trial{
		Catalog: w.catalog, Scenario: c.Scenario, Games: c.Games, Letters: c.Letters, Idle: c.Idle, Folder: c.Folder,
		Progress: w.err, Log: w.warnings(),
	}.Run(w.ctx)
	if err != nil {
		return err
	}
	c.print(w.out, result)
	if result.Lost > 0 {
		return fmt.Errorf("%d letters or reports were lost; the daemon's warnings above may say why", result.Lost)
	}
	return nil
}

func (c *loadCommand) print(out io.Writer, r load.Result) {
	row := func(name, format string, args ...any) {
		fmt.Fprintf(out, "%-9s "+format+"\n", append([]any{name}, args...)...)
	}
	mb := func(bytes int64) float64 { return float64(bytes) / 1e6 }
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	letters := float64(c.Letters)
	row("games", "%d of %s, in a database of %.0f MB", c.Games, c.Scenario, mb(r.Database))
	row("start", "%.0f ms, and %.0f ms of CPU", ms(r.Start.Wall), ms(r.Start.CPU))
	row("idle", "%.1f ms of CPU in %s", ms(r.Idle.CPU), c.Idle)
	row("heap", "%.1f MB when idle, post office included; after the burst the daemon holds %.1f MB", mb(r.Heap), mb(r.Held))
	row("burst", "%d letters and %d reports in %.2f s, %d lost", c.Letters, r.Reports, r.Burst.Wall.Seconds(), r.Lost)
	row("rate", "%.0f letters a second, at %.2f ms of CPU each", letters/r.Burst.Wall.Seconds(), ms(r.Burst.CPU)/letters)
}
