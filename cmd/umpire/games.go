package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/console"
	"github.com/umpire/umpire/pbem/hosting"
)

type hostCommands struct {
	Games    gamesCommand    `cmd:"" help:"List the games, and whom each is waiting for."`
	New      newCommand      `cmd:"" help:"Create a game, and invite its players."`
	Show     showCommand     `cmd:"" help:"Show what is public of a game. A look at its secrets is announced."`
	Extend   extendCommand   `cmd:"" help:"Put back a deadline."`
	Pause    pauseCommand    `cmd:"" help:"Stop a game's clocks."`
	Resume   resumeCommand   `cmd:"" help:"End a game's pause."`
	Replace  replaceCommand  `cmd:"" help:"Give a seat to another player, or to the bot."`
	Cancel   cancelCommand   `cmd:"" help:"Call off a game that has not begun."`
	Retry    retryCommand    `cmd:"" help:"Try again the letter that froze a game, or drop it."`
	Record   recordCommand   `cmd:"" help:"Write the record of a finished game."`
	Outbox   outboxCommand   `cmd:"" help:"List the mail that waits, and why."`
	ResetKey resetKeyCommand `cmd:"" help:"Take a player's lost OpenPGP key off file, and tell everyone in that player's games."`
}

type gamesCommand struct {
	All  bool `help:"Include those that are over."`
	JSON bool `name:"json" help:"Print JSON."`
	siteFlags
}

func (c *gamesCommand) Run(w *world) error {
	games, _, err := ask(w, c.siteFlags, hosting.Games, c.All)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(w.out, games)
	case len(games) > 0:
		console.Games(w.out, games)
	case c.All:
		fmt.Fprintln(w.out, "There are no games. `umpire new` starts one.")
	default:
		fmt.Fprintln(w.out, "No game is in progress. --all lists those that are over, and `umpire new` starts one.")
	}
	return nil
}

type showCommand struct {
	Game    string `arg:"" help:"The game's name."`
	Map     bool   `help:"Draw the map."`
	Events  int    `placeholder:"N" default:"12" help:"How many of the latest public events to list (default: ${default})."`
	Secrets bool   `help:"Add each seat's view, orders and plots. The ledger and the players are told first."`
	JSON    bool   `name:"json" help:"Print JSON."`
	reasonFlag
	siteFlags
}

func (c *showCommand) Validate() error {
	switch {
	case c.Events < 0:
		return errors.New("--events must be 0 or more")
	case c.Reason != "" && !c.Secrets:
		return errors.New("--reason goes with --secrets; without that, nobody is told anything")
	}
	return nil
}

func (c *showCommand) Run(w *world) error {
	command := hosting.Show
	if c.Secrets {
		command = hosting.ShowSecrets
	}
	page, running, err := ask(w, c.siteFlags, command, hosting.Look{Game: c.Game, Events: c.Events, Map: c.Map, Reason: c.Reason})
	if err != nil {
		return err
	}
	switch {
	case !c.Secrets || page.State == pbem.StateOver:
	case page.Secrets.Untold == 0:
		fmt.Fprintln(w.err, "This look at the secrets is in the ledger, and has been mailed to the players.")
	case running:
		fmt.Fprintln(w.err, "This look at the secrets is in the ledger. Not every player's mail about it has gone yet; `umpire outbox` says why.")
	default:
		fmt.Fprintln(w.err, "This look at the secrets is in the ledger.", mailWaits)
	}
	if c.JSON {
		return printJSON(w.out, page)
	}
	page.Print(w.out)
	if c.Map && page.Map == "" && !c.Secrets && page.Trouble == "" {
		fmt.Fprintln(w.out, "\nThere is no map, since the game has not begun.")
	}
	return nil
}

type recordCommand struct {
	Game string `arg:"" help:"The game's name."`
	Out  string `placeholder:"FILE" help:"Write it to a new file, and not to standard output."`
	siteFlags
}

func (c *recordCommand) Run(w *world) error {
	record, _, err := ask(w, c.siteFlags, hosting.Record, c.Game)
	if err != nil {
		return err
	}
	if c.Out == "" || c.Out == "-" {
		_, err := w.out.Write(record)
		return err
	}
	file, err := os.OpenFile(c.Out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write the record: %w; name a new file, in a folder that exists", err)
	}
	_, err = file.Write(record)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot write the record: %w", err), os.Remove(c.Out))
	}
	fmt.Fprintf(w.out, "The record is in %s. `umpire verify %[1]s` audits it.\n", c.Out)
	return nil
}
