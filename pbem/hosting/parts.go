package hosting

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem/components"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/pgp"
)

// Renderer tries a configuration's templates, and returns them ready for use.
func Renderer(c *config.Config) (*mailtemplates.Renderer, error) {
	var overrides fs.FS
	if c.Templates != "" {
		overrides = os.DirFS(c.Templates)
	}
	renderer, err := mailtemplates.New(overrides)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", c.Templates, err)
	}
	return renderer, nil
}

// withComponents returns a daemon whose new games begin with the files of a configuration's folder.
func (d Daemon) withComponents(c *config.Config) (Daemon, error) {
	catalog, doubts, err := components.Load(d.Catalog, c.Components)
	if err != nil {
		return d, fmt.Errorf("the configuration's components cannot be used: %w", err)
	}
	for _, doubt := range doubts {
		d.Log.Warn("a component file may not be as meant", "finding", doubt.Text)
	}
	d.Catalog = catalog
	return d, nil
}

// Key returns the key in a data folder, or nil if a daemon has yet to make it.
func Key(data string) (*pgp.PrivateKey, error) {
	if isNew(data, keyFile) {
		return nil, nil
	}
	return loadKey(data, "")
}

// isNew reports whether a data folder has neither a database nor a certain file.
func isNew(data, file string) bool {
	for _, name := range []string{databaseFile, file} {
		if _, err := os.Stat(filepath.Join(data, name)); !errors.Is(err, fs.ErrNotExist) {
			return false
		}
	}
	return true
}
