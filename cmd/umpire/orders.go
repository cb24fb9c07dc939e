package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/umpire/umpire/pbem"
)

type ordersCommand struct {
	File    string `arg:"" name:"file.eml" help:"A mail, saved with its headers."`
	Address string `placeholder:"ADDRESS" default:"umpire@example.org" help:"The umpire's own, from which it takes no mail (default: ${default}, as in the trial)."`
}

func (*ordersCommand) Help() string {
	return "Needs no game. Exits 3, with the reason, for mail that the umpire would ignore."
}

func (c *ordersCommand) Run(w *world) error {
	raw, err := os.ReadFile(c.File)
	if err != nil {
		return fmt.Errorf("%w; name a mail that was saved as a file", err)
	}
	lines, problems, err := pbem.ReadOrders(w.catalog, c.Address, raw)
	if ignored := new(pbem.IgnoredError); errors.As(err, &ignored) {
		return exitError{err, exitIgnored}
	}
	for _, line := range lines {
		fmt.Fprintln(w.out, line)
	}
	for _, p := range problems {
		fmt.Fprintf(w.err, "umpire: line %d, `%s`, would be refused: %s\n", p.Line, p.Text, p.Reason)
	}
	return err
}
