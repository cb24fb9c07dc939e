package backup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/umpire/umpire/pbem/private"
)

// InScratch lends a private folder inside another, and then removes it. A copy of
// the store holds every secret and may be large, so its place is the data folder.
func InScratch(parent string, work func(folder string) error) error {
	folder, err := os.MkdirTemp(parent, ".scratch-")
	if err != nil {
		return fmt.Errorf("cannot work in %s: %w; run this as the user who runs the daemon, and check that the disk has room", parent, errors.Unwrap(err))
	}
	defer os.RemoveAll(folder)
	private.Inherit(folder)
	return work(folder)
}

var leftover = regexp.MustCompile(`^\.(scratch|umpire\.db|(umpire|scheduled)-[\d-]+\.tar\.gz)-\d+$`)

// Sweep removes the drafts that a killed process has left in a folder. It spares
// those of the last day, which a command may still be using.
func Sweep(folder string, now time.Time) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !leftover.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > 24*time.Hour {
			os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}
