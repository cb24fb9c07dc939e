package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/console"
	"github.com/umpire/umpire/pbem/hosting"
)

type outboxCommand struct {
	Retry bool     `xor:"act" help:"Have the daemon try it all now, and list what is left."`
	Drop  []string `xor:"act,form" placeholder:"NUMBER" help:"Give up the mails with these numbers. If one is a seat's report, its game is told."`
	JSON  bool     `xor:"form" name:"json" help:"Print JSON."`
	reasonFlag
	siteFlags
}

func (c *outboxCommand) Validate() error {
	if c.Reason != "" && c.Drop == nil {
		return errors.New("--reason goes with --drop; without that, nobody is told anything")
	}
	return nil
}

func (c *outboxCommand) Run(w *world) error {
	if c.Drop != nil {
		return c.drop(w)
	}
	backlogs, running, err := ask(w, c.siteFlags, hosting.Outbox, c.Retry)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(w.out, backlogs)
	}
	console.Outbox(w.out, backlogs, running)
	return nil
}

func (c *outboxCommand) drop(w *world) error {
	var numbers []uint64
	for _, word := range c.Drop {
		number, err := strconv.ParseUint(strings.TrimSpace(word), 10, 64)
		if err != nil {
			return exitError{fmt.Errorf("%q is not the number of a mail; `umpire outbox` lists them, and --drop 6,8 drops two", word), exitUsage}
		}
		if !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	games, running, err := ask(w, c.siteFlags, hosting.DropMail, hosting.Discard{Numbers: numbers, Reason: c.Reason})
	if err != nil {
		return err
	}
	fmt.Fprintf(w.out, "Dropped %s.\n", orders.Counted(len(numbers), "mail"))
	if len(games) > 0 {
		fmt.Fprintf(w.out, "That is in the ledger of %s, and each seat there gets a new report. %s\n", orders.List(games, "and"), mailGoes(running))
	}
	return nil
}
