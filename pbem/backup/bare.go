package backup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// A bare database is the copy that a conversion or a restore leaves, or one from a
// snapshot of the disk. Put in place by hand, it would set games back unannounced.

// describeBare makes up the manifest that the file lacks.
func describeBare(path string, to Target) (m Manifest, err error) {
	key, err := pgp.LoadPrivateKey(filepath.Join(to.Data, KeyFile))
	if err != nil {
		return m, fmt.Errorf("%s is a database without its key, and the data folder has none that can be used: %w; "+
			"put the umpire's %s there, or restore a backup", path, err, KeyFile)
	}
	m = Manifest{Address: to.Address, Key: key.Fingerprint()}
	var signer string
	found, err := store.Examine(path, func(tx *store.Tx) {
		m.Taken = tx.LastAtWork().UTC()
		for _, name := range tx.GameNames() {
			if entries, _ := tx.Ledger(name); len(entries) > 0 {
				if signer = engine.Term(entries[0], "umpire"); signer == m.Key {
					break
				}
			}
		}
	})
	if err != nil {
		return m, err
	}
	if signer != "" && signer != m.Key {
		return m, fmt.Errorf("the games in %s are signed with the key %s, and %s has the key %s; "+
			"name the configuration of the umpire that played them", path, signer, to.Data, m.Key)
	}
	if info, err := os.Stat(path); err == nil && m.Taken.IsZero() {
		m.Taken = info.ModTime().UTC()
	}
	m.Format = found.Format
	return m, nil
}

func checkBare(ctx context.Context, path, folder string, catalog engine.Catalog) (integrity.Report, error) {
	if _, err := save(ctx, folder, DatabaseFile, copier(path)); err != nil {
		return integrity.Report{}, fmt.Errorf("cannot copy %s: %w; check that the disk has room", path, err)
	}
	return integrity.Check(filepath.Join(folder, DatabaseFile), catalog)
}
