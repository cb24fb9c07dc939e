package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/components"
	"github.com/umpire/umpire/pbem/config"
)

type componentsCommands struct {
	Export exportComponentsCommand `cmd:"" help:"Write a game's map, counters, tables and scenarios to DIR/GAME, for you to edit."`
	Check  checkComponentsCommand  `cmd:"" help:"Try every scenario and option with the files in a folder, and name each fault."`
	Show   showComponentsCommand   `cmd:"" help:"Draw a map or a set-up, and count the printed, second-hand and stand-in values."`
}

// useComponents puts the folder of --components in the catalog, except for the commands that hold it against the built-in files.
func (w *world) useComponents(folder, command string) (err error) {
	if w.components = folder; strings.HasPrefix(command, "components") {
		return nil
	}
	var doubts []components.Finding
	w.catalog, doubts, err = components.Load(w.catalog, folder)
	for _, doubt := range doubts {
		fmt.Fprintln(w.err, "umpire: warning:", doubt.Text)
	}
	return err
}

// preferComponents lets --components win over a configuration's folder.
func (w *world) preferComponents(c *config.Config) {
	if c != nil && w.components != "" {
		c.Components = ""
	}
}

type exportComponentsCommand struct {
	Game       string `arg:"" help:"The first half of a scenario's id, such as jerusalem, or all."`
	Dir        string `arg:"" help:"Your folder of components. It gets a folder for the game."`
	CSV        bool   `name:"csv" xor:"csv" help:"Write tables and counters for a spreadsheet."`
	Semicolons bool   `xor:"semicolons" help:"As --csv, for a spreadsheet that writes decimals with a comma."`
	Tiled      bool   `xor:"tiled" help:"Write maps for the editor Tiled."`
	Text       bool   `xor:"csv,semicolons,tiled" help:"Turn CSV files and Tiled maps back into text."`
	Force      bool   `help:"Put the built-in files in place of yours, which are renamed to .bak."`
}

func (*exportComponentsCommand) Help() string {
	return "Files that are there already keep your edits, also when they change their form. Example:\n\n\tumpire components export jerusalem own --csv --tiled"
}

func (c *exportComponentsCommand) order() components.Order {
	order := components.Order{Reset: c.Force}
	if c.CSV || c.Semicolons {
		order.Tables = components.CSV
	}
	if c.Semicolons {
		order.Separator = ';'
	}
	if c.Tiled {
		order.Maps = components.Tiled
	}
	if c.Text {
		order.Tables, order.Maps = components.Text, components.Text
	}
	return order
}

func (c *exportComponentsCommand) Run(w *world) error {
	rulesets := w.catalog
	if name, _, _ := strings.Cut(c.Game, "/"); name != "all" {
		ruleset, err := components.Ruleset(w.catalog, name)
		if err != nil {
			return err
		}
		rulesets = append(rulesets[:0:0], ruleset)
	}
	var example string
	for _, ruleset := range rulesets {
		path := filepath.Join(c.Dir, ruleset.Name())
		if len(rulesets) == 1 {
			path = components.GamePath(w.catalog, c.Dir, ruleset)
		}
		game, err := components.OpenGame(ruleset, path)
		if err != nil {
			return fmt.Errorf("%w: name a folder, or one that can be made", err)
		}
		outcomes, err := game.Export(c.order())
		table := tabwriter.NewWriter(w.out, 0, 0, 2, ' ', 0)
		for _, o := range outcomes {
			fmt.Fprintf(table, "%s\t%s\n", filepath.Join(path, o.File), o.Words)
		}
		if err := errors.Join(err, table.Flush()); err != nil {
			return err
		}
		if scenarios, _ := ruleset.Scenarios(ruleset.Components()); example == "" && scenarios != nil {
			example = scenarios[0].ID
		}
	}
	if c.Tiled {
		fmt.Fprintln(w.out, "\nTo paint over a scan, scale it to fit the map's -numbers.png, and make it the Image of the layer `scan`.")
	}
	whole, err := filepath.Abs(c.Dir)
	fmt.Fprintf(w.out, "\nEdit these files, and delete any that you leave as they are. Then:\n"+
		"  umpire components check %[1]s\n"+
		"  umpire --components %[1]s components show %[2]s\n"+
		"  umpire --components %[1]s demo %[2]s\n"+
		"For games by mail, put this beside `data` in the configuration, and restart the daemon:\n"+
		"  components = %[3]q\n", shellWord(c.Dir), example, filepath.ToSlash(whole))
	return err
}

func shellWord(path string) string {
	if strings.ContainsAny(path, " '&();") {
		return `"` + path + `"`
	}
	return path
}

type checkComponentsCommand struct {
	Dir    string `arg:"" optional:"" help:"The folder that export was given (default: that of --components, or of the configuration)."`
	Config string `placeholder:"FILE" help:"The configuration that names the folder (default: $$UMPIRE_CONFIG, config.toml, or /etc/umpire/config.toml)."`
}

// folderOfComponents returns the folder of --components, or else of the configuration, or "".
func (w *world) folderOfComponents(configFlag string) (string, error) {
	path := findConfig(configFlag)
	if w.components != "" || path == "" {
		return w.components, nil
	}
	settings, err := config.LoadSettings(path)
	if err != nil {
		return "", err
	}
	return settings.Components, nil
}

func (c *checkComponentsCommand) Run(w *world) (err error) {
	if c.Dir == "" {
		if c.Dir, err = w.folderOfComponents(c.Config); c.Dir == "" {
			return cmp.Or(err, error(exitError{errors.New("name the folder to check, as in `umpire components check own`"), exitUsage}))
		}
	}
	folder, err := components.Open(w.catalog, c.Dir)
	if err != nil {
		return err
	}
	faults, warnings := 0, 0
	for _, finding := range folder.Check() {
		if finding.Grade == components.Warning {
			warnings++
			fmt.Fprint(w.out, "warning: ")
		} else {
			faults++
		}
		fmt.Fprintln(w.out, finding.Text)
	}
	if faults > 0 {
		return fmt.Errorf("%s has %s", c.Dir, orders.Counted(faults, "fault"))
	}
	for _, game := range folder.Games {
		scenarios, err := game.Scenarios(game.Set())
		if err != nil {
			return err
		}
		fmt.Fprintf(w.out, "%s: %s tried, with each option. %s\n", game.Name(), orders.Counted(len(scenarios), "scenario"), orders.Capitalized(game.Summary())+".")
	}
	if warnings > 0 {
		fmt.Fprintf(w.out, "%s can be used. See the %s above.\n", c.Dir, orders.Counted(warnings, "warning"))
	} else {
		fmt.Fprintf(w.out, "%s is sound.\n", c.Dir)
	}
	return nil
}
