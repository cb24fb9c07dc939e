package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

type scenariosCommand struct {
	JSON bool `name:"json" help:"Print JSON."`
}

func (c *scenariosCommand) Run(w *world) error {
	scenarios, err := w.catalog.Scenarios()
	if err != nil {
		return err
	}
	if c.JSON {
		for i := range scenarios {
			scenarios[i].Options = append([]string{}, scenarios[i].Options...) // [] and not null
		}
		return printJSON(w.out, scenarios)
	}
	table := tabwriter.NewWriter(w.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SCENARIO\tSEATS\tTURNS\tTITLE")
	for _, s := range scenarios {
		var seats []string
		for _, seat := range s.Seats {
			seats = append(seats, string(seat))
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", s.ID, strings.Join(seats, ", "), s.Turns, s.Title)
		if len(s.Options) > 0 {
			fmt.Fprintf(table, "\t\t\toptions: %s\n", strings.Join(s.Options, ", "))
		}
	}
	return table.Flush()
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
