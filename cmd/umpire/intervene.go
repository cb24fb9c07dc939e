package main

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/pbem/console"
	"github.com/umpire/umpire/pbem/hosting"
)

type reasonFlag struct {
	Reason pbem.Reason `placeholder:"TEXT" help:"Say why, in the mail to the players."`
}

// intervention is what all the commands that change one game take.
type intervention struct {
	Game string `arg:"" help:"The game's name."`
	reasonFlag
	siteFlags
}

const mailWaits = "No daemon is running, so the mail waits in the outbox until one starts."

func mailGoes(running bool) string {
	if running {
		return "The daemon is sending the mail."
	}
	return mailWaits
}

// do runs a command on the game, and prints what was done and how the game stands.
func (c intervention) do(w *world, command hosting.Command[hosting.Act, pbem.GameSummary], act hosting.Act, done string) error {
	act.Game, act.Reason = c.Game, c.Reason
	game, running, err := ask(w, c.siteFlags, command, act)
	if err != nil {
		return err
	}
	fmt.Fprintf(w.out, "%s That is in the ledger, and the seats are told.\n%s\n\n", done, mailGoes(running))
	console.Seats(w.out, game)
	return nil
}

type extendCommand struct {
	intervention
	Duration []string `arg:"" help:"By how long: 3d, 36h, 2 weeks."`
	Seat     string   `placeholder:"SEAT" help:"Only this seat's (default: that of every seat that is awaited)."`
}

func (c *extendCommand) Run(w *world) error {
	by, err := calendar.ParseDuration(strings.Join(c.Duration, " "))
	if err != nil {
		return exitError{err, exitUsage}
	}
	return c.do(w, hosting.Extend, hosting.Act{Seat: c.Seat, By: by}, "The deadline is put back by "+calendar.Length(by)+".")
}

type pauseCommand struct{ intervention }

func (c *pauseCommand) Run(w *world) error {
	return c.do(w, hosting.Pause, hosting.Act{}, "The clocks stand until `umpire resume`.")
}

type resumeCommand struct{ intervention }

func (c *resumeCommand) Run(w *world) error {
	return c.do(w, hosting.Unpause, hosting.Act{}, "The pause is over.")
}

type cancelCommand struct{ intervention }

func (c *cancelCommand) Run(w *world) error {
	return c.do(w, hosting.CallOff, hosting.Act{}, "The game is called off.")
}

type replaceCommand struct {
	intervention
	Seat   string `arg:"" help:"The seat, as in the game's reports."`
	Holder string `arg:"" help:"The new player's mail address, or bot."`
}

func (c *replaceCommand) Run(w *world) error {
	return c.do(w, hosting.Replace, hosting.Act{Seat: c.Seat, Holder: c.Holder}, "The seat has changed hands, and its old tickets are void.")
}

type retryCommand struct {
	intervention
	Drop bool `help:"Give the letter up, and let the game go on without it. Its author must send other orders."`
}

func (c *retryCommand) Run(w *world) error {
	if c.Drop {
		return c.do(w, hosting.DropHeld, hosting.Act{}, "The held letter is dropped, and the game goes on.")
	}
	retrial, running, err := ask(w, c.siteFlags, hosting.Retry, hosting.Act{Game: c.Game, Reason: c.Reason})
	if err != nil {
		return err
	}
	if !retrial.Freed {
		what := "failed again, and the log has the stack"
		if retrial.Outcome != pbem.Failed {
			what = "was " + string(retrial.Outcome) + " before it reached the game"
		}
		return fmt.Errorf("the held letter %s; %s stays frozen and nobody is mailed. Install a release that mends the fault, "+
			"or go on without the letter: `umpire retry %[2]s --drop`", what, c.Game)
	}
	fmt.Fprintf(w.out, "The held letter was %s, and the game goes on. That is in the ledger, and the seats are told.\n%s\n", retrial.Outcome, mailGoes(running))
	return nil
}

type resetKeyCommand struct {
	Address string `arg:"" help:"The player's mail address."`
	reasonFlag
	siteFlags
}

func (c *resetKeyCommand) Run(w *world) error {
	games, running, err := ask(w, c.siteFlags, hosting.ResetPlayerKey, hosting.KeyReset{Address: c.Address, Reason: c.Reason})
	if err != nil {
		return err
	}
	told := "The player is told."
	if len(games) > 0 {
		told = "That is in the ledger of " + orders.List(games, "and") + ", and every seat there is told."
	}
	fmt.Fprintf(w.out, "The key of %s is off file. %s\n%s\n", c.Address, told, mailGoes(running))
	return nil
}
