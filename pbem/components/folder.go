// Package components is an owner's folder of component files: it writes the built-in ones
// there, reads them back as text, CSV or Tiled maps, and says what is wrong with them. The
// folder has one of its own for each game, as own/jerusalem. It must know no game by name.
package components

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// Grade says how much a finding matters.
type Grade uint8

// The grades.
const (
	// Warning is something that works, and may not be meant.
	Warning Grade = iota
	// Misplaced is a file that is plainly meant to be read, and is not. Games start without it.
	Misplaced
	// Fault stops the folder from being used.
	Fault
)

// Finding names a file, the place in it and the cure.
type Finding struct {
	Grade Grade
	Text  string
}

// Folder is an owner's files, as they were when it was opened.
type Folder struct {
	Path  string
	Games []*Game
	// findings are of what belongs to no game.
	findings []Finding
}

// Open reads a folder. One game's own folder will do too.
func Open(catalog engine.Catalog, path string) (*Folder, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("%w: name a folder that has one for each game, as `umpire components export GAME DIR` makes", err)
	}
	f := &Folder{Path: path}
	if ruleset := gameOfFolder(catalog, path); ruleset != nil {
		game, err := OpenGame(ruleset, path)
		f.Games = append(f.Games, game)
		return f, err
	}
	var loose []string
	found := false
	for _, entry := range entries {
		name := filepath.Join(path, entry.Name())
		switch ruleset, unknown := Ruleset(catalog, entry.Name()); {
		case isHidden(entry.Name()):
		case !isFolder(name):
			loose = append(loose, entry.Name())
		case unknown != nil || ruleset.Name() != entry.Name():
			f.findings = append(f.findings, Finding{Fault, fmt.Sprintf("%s: there is no game %q: name the folder %s", name, entry.Name(), gameNames(catalog))})
			found = true
		default:
			game, err := OpenGame(ruleset, name)
			if err != nil {
				return nil, err
			}
			f.Games, found = append(f.Games, game), found || len(game.files)+len(game.findings) > 0
		}
	}
	if !found {
		return nil, fmt.Errorf("%s has no component files: put them in a folder named for their game, as `umpire components export GAME %[1]s` does", path)
	}
	f.noteLoose(catalog, loose)
	return f, nil
}

// Game returns one game, whether or not the folder has files of it.
func (f *Folder) Game(ruleset engine.Ruleset) *Game {
	if i := slices.IndexFunc(f.Games, func(g *Game) bool { return g.Name() == ruleset.Name() }); i >= 0 {
		return f.Games[i]
	}
	return withoutFiles(ruleset)
}

// noteLoose finds the component files that lie beside the games' folders.
func (f *Folder) noteLoose(catalog engine.Catalog, names []string) {
	for _, name := range names {
		meant := componentName(name)
		if formOf(name) != nil && (isScenarioFile(meant) || slices.ContainsFunc(catalog, func(r engine.Ruleset) bool { return r.Components()[meant] != "" })) {
			f.findings = append(f.findings, Finding{Misplaced, filepath.Join(f.Path, name) + ": it is not read here: move it into the folder of its game"})
		}
	}
}

// Ruleset returns the game with a name, in any letter case.
func Ruleset(catalog engine.Catalog, name string) (engine.Ruleset, error) {
	if i := slices.IndexFunc(catalog, func(r engine.Ruleset) bool { return strings.EqualFold(r.Name(), name) }); i >= 0 {
		return catalog[i], nil
	}
	return nil, fmt.Errorf("there is no game %q: choose %s", name, gameNames(catalog))
}

func gameNames(catalog engine.Catalog) string {
	var names []string
	for _, r := range catalog {
		names = append(names, r.Name())
	}
	return orders.List(names, "or")
}

// gameOfFolder returns the game after which a folder is named, unless it has games' folders in it.
func gameOfFolder(catalog engine.Catalog, path string) engine.Ruleset {
	if slices.ContainsFunc(catalog, func(r engine.Ruleset) bool { return isFolder(filepath.Join(path, r.Name())) }) {
		return nil
	}
	whole, _ := filepath.Abs(path)
	ruleset, _ := Ruleset(catalog, filepath.Base(whole))
	return ruleset
}

// GamePath returns where a game's files belong in a folder.
func GamePath(catalog engine.Catalog, path string, game engine.Ruleset) string {
	if own := gameOfFolder(catalog, path); own != nil && own.Name() == game.Name() {
		return path
	}
	return filepath.Join(path, game.Name())
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isHidden also knows the files with which spreadsheets lock others.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") }

// Load returns a catalog in which a folder's files replace the built-in ones, one by one, and what
// is doubtful in them. Without a path it returns the catalog as it is.
func Load(catalog engine.Catalog, path string) (engine.Catalog, []Finding, error) {
	if path == "" {
		return catalog, nil, nil
	}
	f, err := Open(catalog, path)
	if err != nil {
		return nil, nil, err
	}
	return f.Apply(catalog)
}

// Apply is Load for a folder that is open.
func (f *Folder) Apply(catalog engine.Catalog) (engine.Catalog, []Finding, error) {
	findings := slices.Clone(f.findings)
	for _, g := range f.Games {
		findings = append(findings, g.findings...)
		amended, err := catalog.With(g.Name(), g.own())
		if err != nil {
			findings = append(findings, g.finding(Fault, err))
			continue
		}
		catalog, findings = amended, append(findings, g.doubts(g.Set())...)
	}
	if i := slices.IndexFunc(findings, func(f Finding) bool { return f.Grade == Fault }); i >= 0 {
		return nil, nil, errors.New(findings[i].Text + "\n`umpire components check " + f.Path + "` lists all that is wrong there")
	}
	return catalog, findings, nil
}
