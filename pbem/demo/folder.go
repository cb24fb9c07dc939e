package demo

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/umpire/umpire/engine"
)

var mailFile = regexp.MustCompile(`^\d{4}-(letter|report)\.eml$`)

// prepareFolder makes a folder for each seat, and clears out the mail of an
// earlier demo, which would pass for part of this one. Other files stay.
func prepareFolder(folder string, seats []engine.Seat) error {
	if folder == "" {
		return nil
	}
	for _, seat := range seats {
		path := filepath.Join(folder, string(seat))
		if err := os.MkdirAll(path, 0o755); err != nil {
			return cannotWrite(err)
		}
		entries, err := os.ReadDir(path)
		for _, entry := range entries {
			if err == nil && mailFile.MatchString(entry.Name()) {
				err = os.Remove(filepath.Join(path, entry.Name()))
			}
		}
		if err != nil {
			return cannotWrite(err)
		}
	}
	return nil
}

func save(folder, name string, data []byte) error {
	if err := os.WriteFile(filepath.Join(folder, filepath.FromSlash(name)), data, 0o644); err != nil {
		return cannotWrite(err)
	}
	return nil
}

func cannotWrite(err error) error {
	return fmt.Errorf("cannot save the demo's mail: %w; choose a folder that this user may write", err)
}
