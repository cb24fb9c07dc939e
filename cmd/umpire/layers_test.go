package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestImportsPointDown(t *testing.T) {
	const module = `"github.com/umpire/umpire/`
	below := map[string][]string{
		"cmd":           {"pbem", "mailtemplates", "store", "rulesets", "engine"},
		"pbem":          {"mailtemplates", "store", "engine"},
		"mailtemplates": {"engine"},
		"store":         {"engine"},
		"rulesets":      {"engine"},
		"engine":        {},
	}
	for layer, allowed := range below {
		err := filepath.WalkDir(filepath.Join("..", "..", layer), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				rest, ours := strings.CutPrefix(strings.TrimSuffix(spec.Path.Value, `"`), module)
				top, _, _ := strings.Cut(rest, "/")
				if ours && top != layer && !slices.Contains(allowed, top) {
					t.Errorf("%s imports %s", path, rest)
				}
				if strings.Contains(spec.Path.Value, "bbolt") && layer != "store" {
					t.Errorf("%s imports bbolt, which only store may know", path)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
