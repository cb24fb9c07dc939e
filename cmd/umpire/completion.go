package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/umpire/umpire/cmd/umpire/completion"
	"github.com/umpire/umpire/engine"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	// The scripts ask the program on every Tab, so they are never out of date.
	Words []string `arg:"" optional:"" passthrough:"" help:"For the scripts: after --, the words typed so far, whose last is to be completed."`
}

func (c *completionCommand) Run(w *world, parsed *kong.Context) error {
	if len(c.Words) < 2 {
		_, err := fmt.Fprint(w.out, completion.Script(c.Shell))
		return err
	}
	offer := completion.Complete(parsed.Model.Node, c.Words[1:], func(value *kong.Value, given map[string]string) []completion.Choice {
		return catalogChoices(w.catalog, value.Name, given["scenario"])
	})
	_, err := fmt.Fprint(w.out, offer)
	return err
}

// catalogChoices returns the values for an argument or a flag of some name.
func catalogChoices(catalog engine.Catalog, name, scenario string) (choices []completion.Choice) {
	if !slices.Contains([]string{"scenario", "seat", "option"}, name) {
		return nil
	}
	scenarios, _ := catalog.Scenarios()
	for _, s := range scenarios {
		switch {
		case name == "scenario":
			choices = append(choices, completion.Choice{Word: s.ID, Help: s.Title})
		case scenario != "" && !strings.EqualFold(scenario, s.ID):
		case name == "seat":
			for _, seat := range s.Seats {
				choices = append(choices, completion.Choice{Word: string(seat)})
			}
		default:
			for _, option := range s.Options {
				choices = append(choices, completion.Choice{Word: option})
			}
		}
	}
	return choices
}
