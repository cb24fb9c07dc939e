package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// withComponents adds to a catalog the files of a folder, which has one of its own for each game.
func withComponents(catalog engine.Catalog, folder string) (engine.Catalog, error) {
	if folder == "" {
		return catalog, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("--components: %w: name a folder that has one for each game, such as mechwar", err)
	}
	found := 0
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err != nil || !info.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		files, err := component.Read(os.DirFS(folder), entry.Name())
		if err == nil {
			catalog, err = catalog.With(entry.Name(), files)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		found += len(files)
	}
	if found == 0 {
		return nil, fmt.Errorf("%s has no component files: put them in a folder named for their game, as in %s",
			folder, filepath.Join(folder, "mechwar", "scenario_mine.txt"))
	}
	return catalog, nil
}
