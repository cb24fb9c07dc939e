package main

import (
	"fmt"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/hosting"
)

type resetKeyCommand struct {
	Address string `arg:"" help:"The player's mail address."`
	siteFlags
}

func (c *resetKeyCommand) Run(w *world) error {
	site, err := c.site(w)
	if err != nil {
		return err
	}
	games, running, err := hosting.ResetPlayerKey.Run(w.ctx, site, hosting.KeyReset{Address: c.Address})
	if err != nil {
		return err
	}
	told, when := "The player is", "now"
	if len(games) > 0 {
		told = "The player and every seat of " + orders.List(games, "and") + " are"
	}
	if !running {
		when = "when the daemon next starts"
	}
	fmt.Fprintf(w.out, "The key of %s is off file. %s told by mail %s.\n", c.Address, told, when)
	return nil
}
