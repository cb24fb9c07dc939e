package components

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/components/spreadsheet"
	"github.com/umpire/umpire/pbem/components/tiled"
)

// Order says what to export.
type Order struct {
	// Tables and Maps are the forms for those, and scenarios are text. With nil, a file stays
	// in the form that it has, and a new one is text.
	Tables, Maps *Form
	// Separator parts the cells of CSV. It is a comma unless set.
	Separator rune
	// Reset puts the built-in files in place of the owner's.
	Reset bool
}

// Outcome is what became of one component.
type Outcome struct {
	File string
	// Words say it: "written".
	Words string
}

// Export writes the game's files that its folder lacks, and converts those that are in
// another form than is ordered. A file that makes way is renamed, unless it is as exported.
func (g *Game) Export(order Order) (outcomes []Outcome, err error) {
	if err := os.MkdirAll(g.Path, 0o755); err != nil {
		return nil, fmt.Errorf("%w: name a folder in which you may write", err)
	}
	for _, name := range sortedNames(g.Set()) {
		outcome, err := g.export(name, order)
		if err != nil {
			return outcomes, err
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func (g *Game) export(name string, order Order) (Outcome, error) {
	present, form := "", Text
	if own := g.files[name]; own != nil {
		present = own.name
	} else if onDisk := g.onDisk[name]; onDisk != nil {
		present = onDisk[0]
	}
	switch {
	case IsMap(name):
		form = cmp.Or(order.Maps, formOf(present), Text)
	case !strings.HasPrefix(name, "scenario"):
		form = cmp.Or(order.Tables, formOf(present), Text)
	}
	text, words := g.builtIn[name], "written"
	if present != "" && (!order.Reset || text == "") {
		if formOf(present) == form || strings.HasPrefix(name, "scenario") {
			return Outcome{present, "kept as it is"}, nil
		}
		if i := slices.IndexFunc(g.findings, func(f Finding) bool {
			return f.Grade == Fault && slices.ContainsFunc(g.onDisk[name], func(own string) bool { return strings.HasPrefix(f.Text, filepath.Join(g.Path, own)) })
		}); i >= 0 {
			return Outcome{}, errors.New(g.findings[i].Text)
		}
		text, words = g.files[name].text, "made from "+present
	}
	files, err := g.render(name, text, form, order.Separator)
	if err != nil {
		return Outcome{}, errors.New(g.finding(Fault, err).Text)
	}
	kept, err := g.replace(name, files)
	if kept != nil {
		words += "; yours is now " + strings.Join(kept, " and ")
	}
	return Outcome{stemOf(name) + form.extensions[0], words}, err
}

// render returns a component in some form, with any pictures that it needs.
func (g *Game) render(name, text string, form *Form, separator rune) (map[string][]byte, error) {
	switch form {
	case CSV:
		data, err := spreadsheet.Write(text, cmp.Or(separator, ','))
		return map[string][]byte{stemOf(name) + ".csv": data}, err
	case Tiled:
		file, err := component.Parse(name, text)
		if err != nil {
			return nil, err
		}
		return tiled.Export(file, stemOf(name), g.kinds(), mapimage.Tile)
	}
	return map[string][]byte{name: []byte(text)}, nil
}

// notGround are the rows of a terrain chart that are for hexsides.
var notGround = []terrain.Kind{"road", "trail", "river", "stream", "bridge", "slope", "bastion"}

// kinds lists the ground that the game's terrain chart allows, since the printed map may have some that ours lacks.
func (g *Game) kinds() (kinds []terrain.Kind) {
	set := g.Set()
	for _, name := range sortedNames(set) {
		if file, err := set.Parse(name); err == nil && !IsMap(name) {
			for _, row := range file.Rows("terrain", "") {
				if kind := terrain.Kind(row.Word(0)); !slices.Contains(notGround, kind) {
					kinds = append(kinds, kind)
				}
			}
		}
	}
	return kinds
}

// replace puts some files in place of every form of a component, and returns the new names of the owner's.
func (g *Game) replace(name string, files map[string][]byte) (kept []string, err error) {
	names := slices.Sorted(maps.Keys(files))
	for _, old := range slices.Concat(g.onDisk[name], names) {
		path := filepath.Join(g.Path, old)
		data, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(data, files[old]):
			continue
		case err == nil && g.isAsExported(name, old, data):
			err = os.Remove(path)
		default:
			spare := freeName(path)
			kept, err = append(kept, filepath.Base(spare)), os.Rename(path, spare)
		}
		if err != nil {
			return kept, err
		}
	}
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(g.Path, name), files[name], 0o644); err != nil {
			return kept, err
		}
	}
	return kept, nil
}

func (g *Game) isAsExported(name, onDisk string, data []byte) bool {
	fresh, err := g.render(name, g.builtIn[name], cmp.Or(formOf(onDisk), Tiled), 0)
	return err == nil && bytes.Equal(data, fresh[onDisk])
}

// freeName returns a name for a copy that no earlier copy has.
func freeName(path string) string {
	spare := path + ".bak"
	for n := 2; ; n++ {
		if _, err := os.Lstat(spare); err != nil {
			return spare
		}
		spare = fmt.Sprintf("%s.%d.bak", path, n)
	}
}
