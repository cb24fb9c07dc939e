package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/components"
)

type showComponentsCommand struct {
	Scenario string   `arg:"" optional:"" help:"A game, for its maps, or a scenario, for its set-up. Without one, every game is counted and nothing is drawn."`
	Out      string   `placeholder:"FILE" help:"The PNG file to write, or a folder for it (default: named after what it shows)."`
	Map      string   `placeholder:"NAME" help:"Of a game with several maps, only this one, such as c."`
	Option   []string `placeholder:"NAME" help:"Turn on an optional rule."`
	Config   string   `placeholder:"FILE" help:"Use the folder that this configuration names, in place of --components."`
}

func (c *showComponentsCommand) Run(w *world) error {
	games, err := c.games(w)
	if err != nil {
		return err
	}
	if c.Scenario == "" && c.Out+c.Map != "" || c.Option != nil && !strings.Contains(c.Scenario, "/") || c.Map != "" && strings.Contains(c.Scenario, "/") {
		return exitError{errors.New("name a game to draw its maps, with --map for one of them, or a scenario to draw its set-up, with any --option"), exitUsage}
	}
	var scenes map[string]mapimage.Scene
	if c.Scenario != "" {
		if scenes, err = c.scenes(games[0]); err != nil {
			return err
		}
	}
	if err := printTallies(w, games); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(scenes)) {
		path := c.Out
		if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
			path = filepath.Join(path, name+".png")
		} else if len(scenes) > 1 {
			path = strings.TrimSuffix(path, ".png") + "-" + name[strings.LastIndex(name, "map"):] + ".png"
		}
		picture := mapimage.Draw(scenes[name])
		if err := os.WriteFile(path, picture.PNG, 0o644); err != nil {
			return fmt.Errorf("%w: name another file with --out", err)
		}
		fmt.Fprintf(w.out, "Drew %s, %d by %d pixels.\n", path, picture.Width, picture.Height)
	}
	return nil
}

// games returns the game that is named, or all of them, with the owner's files.
func (c *showComponentsCommand) games(w *world) (games []*components.Game, err error) {
	rulesets, path := w.catalog, w.components
	if name, _, _ := strings.Cut(c.Scenario, "/"); name != "" {
		ruleset, err := components.Ruleset(w.catalog, name)
		if err != nil {
			return nil, fmt.Errorf("%w; your own folder goes after --components", err)
		}
		rulesets = engine.Catalog{ruleset}
	}
	if c.Config != "" {
		if path, err = w.folderOfComponents(c.Config); err != nil {
			return nil, err
		}
	}
	folder := &components.Folder{}
	if path != "" {
		if folder, err = components.Open(w.catalog, path); err == nil {
			_, _, err = folder.Apply(w.catalog)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, ruleset := range rulesets {
		games = append(games, folder.Game(ruleset))
	}
	return games, nil
}

// scenes returns what is to be drawn, by the stems of the files.
func (c *showComponentsCommand) scenes(game *components.Game) (map[string]mapimage.Scene, error) {
	if _, name, ok := strings.Cut(c.Scenario, "/"); ok {
		scene, err := game.SetUp(game.Name()+"/"+name, c.Option)
		return map[string]mapimage.Scene{game.Name() + "-" + name: scene}, err
	}
	all, err := game.Maps()
	if err != nil {
		return nil, err
	}
	scenes := map[string]mapimage.Scene{}
	for stem, scene := range all {
		if wanted := strings.ToLower(strings.TrimSuffix(c.Map, filepath.Ext(c.Map))); c.Map == "" || wanted == stem || "map_"+wanted == stem {
			scenes[game.Name()+"-"+stem] = scene
		}
	}
	if len(scenes) == 0 {
		return nil, fmt.Errorf("%s has no map %q: choose among %s", game.Name(), c.Map, strings.Join(slices.Sorted(maps.Keys(all)), ", "))
	}
	return scenes, nil
}

func printTallies(w *world, games []*components.Game) error {
	table := tabwriter.NewWriter(w.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "file\tprinted\tsecond-hand\tstand-in\tfrom")
	for _, game := range games {
		tallies, err := game.Tallies()
		if err != nil {
			return err
		}
		for _, t := range tallies {
			from := ""
			if t.Own {
				from = game.Path
			}
			if t.Unsourced > 0 {
				from += fmt.Sprintf(", with %d more changed and given no source", t.Unsourced)
			}
			fmt.Fprintf(table, "%s/%s\t%7d\t%11d\t%8d\t%s\n", game.Name(), t.File, t.Printed, t.SecondHand, t.StandIn, cmp.Or(from, "built in"))
		}
	}
	return table.Flush()
}
