package main

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/components"
	"github.com/umpire/umpire/pbem/components/spreadsheet"
	"github.com/umpire/umpire/pbem/components/tiled"
)

// eachBuiltInFile runs a test on every component file of every game.
func eachBuiltInFile(t *testing.T, test func(t *testing.T, text string, file *component.File)) {
	t.Parallel()
	for _, ruleset := range catalog() {
		for name, text := range ruleset.Components() {
			t.Run(ruleset.Name()+"/"+name, func(t *testing.T) {
				file, err := component.Parse(name, text)
				must(t, err)
				test(t, text, file)
			})
		}
	}
}

func TestEveryMapComesBackFromTiledUnchanged(t *testing.T) {
	read := func(t *testing.T, file *component.File) (*terrain.Map, map[[3]string]component.Source) {
		m, err := terrain.Read(file)
		must(t, err)
		sources := map[[3]string]component.Source{}
		for _, v := range terrain.Values(file) {
			sources[[3]string{v.Section, v.Key, v.Text}] = v.Source
		}
		return m, sources
	}
	eachBuiltInFile(t, func(t *testing.T, _ string, file *component.File) {
		if !components.IsMap(file.Name) {
			return
		}
		files, err := tiled.Export(file, "map", []terrain.Kind{"spare"}, mapimage.Tile)
		must(t, err)
		imported, err := tiled.Import("map.tmj", files["map.tmj"], nil)
		must(t, err)
		back, err := component.Parse(file.Name, imported.Text)
		must(t, err)
		wantMap, wantSources := read(t, file)
		gotMap, gotSources := read(t, back)
		if !reflect.DeepEqual(wantSources, gotSources) {
			t.Error(cmp.Diff(wantSources, gotSources))
		}
		if !reflect.DeepEqual(wantMap, gotMap) || imported.Doubts != nil {
			t.Errorf("the map differs: %v", imported.Doubts)
		}
	})
}

func TestEveryTableComesBackFromCSVUnchanged(t *testing.T) {
	eachBuiltInFile(t, func(t *testing.T, text string, file *component.File) {
		for _, separator := range ",;" {
			data, err := spreadsheet.Write(text, separator)
			must(t, err)
			// With no file to go by, the CSV alone must hold it all.
			sheet, err := spreadsheet.Read(file.Name, data, &component.File{})
			must(t, err)
			back, err := component.Parse(file.Name, sheet.Text)
			must(t, err)
			if !reflect.DeepEqual(file, back) {
				t.Error(cmp.Diff(file, back))
			}
		}
	})
}
