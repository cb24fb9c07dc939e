package components

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/components/spreadsheet"
	"github.com/umpire/umpire/pbem/components/tiled"
)

// Game is one game's built-in files, and an owner's in their place.
type Game struct {
	engine.Ruleset
	Path    string
	builtIn component.Set
	// files holds the owner's that count, and onDisk all that could, by the names that the rules know.
	files    map[string]*ownFile
	onDisk   map[string][]string
	findings []Finding
}

// ownFile is a file of the owner's, as component text.
type ownFile struct {
	name   string // on disk
	text   string
	edited bool
	// where says what made each line of a map from Tiled.
	where map[int]string
}

// withoutFiles returns a game of which the owner has no file.
func withoutFiles(ruleset engine.Ruleset) *Game {
	return &Game{Ruleset: ruleset, builtIn: ruleset.Components(), files: map[string]*ownFile{}, onDisk: map[string][]string{}}
}

// OpenGame reads one game's folder, which need not exist yet.
func OpenGame(ruleset engine.Ruleset, path string) (*Game, error) {
	g := withoutFiles(ruleset)
	g.Path = path
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var others []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() || isHidden(name):
		case isWellNamed(name) && (g.builtIn[componentName(name)] != "" || isScenarioFile(name)):
			g.take(name)
		default:
			others = append(others, name)
		}
	}
	// Whether the rules read any other file may hang on the owner's scenarios.
	for _, name := range others {
		g.takeOther(name)
	}
	return g, nil
}

func isWellNamed(name string) bool {
	form := formOf(name)
	return form == CSV || form == Tiled && IsMap(componentName(name)) || strings.HasSuffix(name, ".txt")
}

// take reads a file. Of two forms of one component, the one that was edited counts.
func (g *Game) take(name string) {
	meant := componentName(name)
	file, doubts, err := g.read(name)
	if file == nil && err == nil {
		return
	}
	g.onDisk[meant] = append(g.onDisk[meant], name)
	for _, fault := range each(err) {
		g.findings = append(g.findings, Finding{Fault, g.inFolder(fault.Error(), name)})
	}
	if err != nil {
		return
	}
	for _, doubt := range doubts {
		g.findings = append(g.findings, Finding{Warning, g.inFolder(doubt.Error(), name)})
	}
	if file.edited = !sameValues(meant, file.text, g.builtIn[meant]); !file.edited && formOf(name) != Text {
		// A record then shows that its game had the built-in file.
		file.text, file.where = g.builtIn[meant], nil
	}
	switch other := g.files[meant]; {
	case other == nil || !other.edited && file.edited:
		g.files[meant] = file
	case file.edited && !sameValues(meant, file.text, other.text):
		g.note(Fault, name, "%s is there too, and each has changes of its own: keep one, and move the other away", other.name)
	}
}

// read returns nil for a tile set, which may be named like its map.
func (g *Game) read(name string) (_ *ownFile, doubts []error, err error) {
	data, err := os.ReadFile(filepath.Join(g.Path, name))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: it cannot be read: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	switch formOf(name) {
	case CSV:
		sheet, err := spreadsheet.Read(name, data, g.builtInFile(componentName(name)))
		return &ownFile{name: name, text: sheet.Text}, sheet.Doubts, err
	case Tiled:
		if bytes.Contains(data, []byte(`"tilecount"`)) && !bytes.Contains(data, []byte(`"layers"`)) {
			return nil, nil, nil
		}
		m, err := tiled.Import(name, data, func(path string) ([]byte, error) {
			if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
				path = filepath.Join(g.Path, path)
			}
			return os.ReadFile(path)
		})
		return &ownFile{name: name, text: m.Text, where: m.Where}, m.Doubts, err
	}
	text, err := component.Decode(name, string(data))
	return &ownFile{name: name, text: text}, nil, err
}

// builtInFile returns an empty file if there is none.
func (g *Game) builtInFile(name string) *component.File {
	if file, err := g.builtIn.Parse(name); err == nil {
		return file
	}
	return &component.File{Name: name}
}

// each parts what errors.Join has joined.
func each(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	} else if err != nil {
		return []error{err}
	}
	return nil
}

func (g *Game) own() component.Set {
	set := component.Set{}
	for name, file := range g.files {
		set[name] = file.text
	}
	return set
}

// Set returns the files with which a new game would begin.
func (g *Game) Set() component.Set { return g.builtIn.With(g.own()) }

// Summary says which of the owner's files differ from the built-in ones.
func (g *Game) Summary() string {
	var names []string
	for _, name := range sortedNames(g.own()) {
		if file := g.files[name]; file.edited {
			names = append(names, file.name)
		}
	}
	if names == nil {
		return "every value is as built in"
	}
	return "your own values are in " + orders.List(names, "and")
}

func (g *Game) note(grade Grade, name, format string, args ...any) {
	g.findings = append(g.findings, Finding{grade, filepath.Join(g.Path, name) + ": " + fmt.Sprintf(format, args...)})
}

// inFolder gives the path of the file with which a message begins. A spreadsheet has rows, not lines.
func (g *Game) inFolder(message, name string) string {
	rest := strings.TrimPrefix(message, name)
	if after, ok := strings.CutPrefix(rest, " line "); ok && formOf(name) == CSV {
		rest = " row " + after
	}
	return filepath.Join(g.Path, name) + rest
}

// placeInError is how the rules name a file, and a line of it.
var placeInError = regexp.MustCompile(`([^\s:]+\.txt)(?: line (\d+))?`)

// placeOf returns the first place that an error of the rules names.
func placeOf(err error) (at component.Place) {
	if found := placeInError.FindStringSubmatch(err.Error()); found != nil {
		at.File = found[1]
		at.Line, _ = strconv.Atoi(found[2])
	}
	return at
}

// finding words an error of the rules in terms of the files that the owner has.
func (g *Game) finding(grade Grade, err error) Finding {
	first := placeOf(err)
	text := placeInError.ReplaceAllStringFunc(err.Error(), func(place string) string {
		at := placeOf(errors.New(place))
		switch file := g.files[at.File]; {
		case file == nil && at.Line > 0:
			return "the built-in " + place
		case file == nil:
			return place
		case formOf(file.name) == Tiled && file.where[at.Line] != "":
			return file.name + ", " + file.where[at.Line]
		case formOf(file.name) == Tiled || at.Line == 0:
			return file.name
		case formOf(file.name) == CSV:
			return fmt.Sprint(file.name, " row ", at.Line)
		default:
			return fmt.Sprint(file.name, " line ", at.Line)
		}
	})
	if file := g.files[first.File]; file != nil && strings.HasPrefix(text, file.name) {
		return Finding{grade, g.inFolder(text, file.name)}
	}
	return Finding{grade, g.Path + ": " + text}
}
