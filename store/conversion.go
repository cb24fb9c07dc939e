package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"
)

// Conversion is what Open did to a file of an older format.
type Conversion struct {
	From int
	// Kept is the path of the file as it was, byte for byte.
	Kept string
}

// Converted returns what Open did, or nil if the format was already this release's.
func (s *Store) Converted() *Conversion { return s.conversion }

func (s *Store) format() (version int, err error) {
	err = survive(func() error {
		return s.db.View(func(tx *bbolt.Tx) (err error) {
			version, err = versionOf(tx)
			return err
		})
	})
	return version, err
}

func (s *Store) convert(steps []func(*bbolt.Tx) error, keepOlder bool) error {
	version, err := s.format()
	if err != nil || version == len(steps) {
		return err
	}
	if keepOlder && version > 0 && version < len(steps) {
		kept, err := keep(s.db.Path(), version)
		if err != nil {
			return fmt.Errorf("it is in format %d, and is converted only once it has been copied, which failed: %w; "+
				"it is unchanged, so make room in its folder, or let this user write there", version, err)
		}
		s.conversion = &Conversion{From: version, Kept: kept}
	}
	err = s.db.Update(func(tx *bbolt.Tx) error { return upgrade(tx, steps) })
	if err != nil && s.conversion != nil {
		// The file is unchanged, and a daemon that is restarted for ever would fill the disk.
		os.Remove(s.conversion.Kept)
	}
	return err
}

// keep copies a locked file, whole or not at all, and never over an earlier copy.
func keep(path string, version int) (kept string, err error) {
	kept = fmt.Sprintf("%s.format-%d", path, version)
	for n := 2; ; n++ {
		if _, err := os.Lstat(kept); err != nil {
			break
		}
		kept = fmt.Sprintf("%s.format-%d.%d", path, version, n)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(copyFile(draft, path), draft.Sync(), draft.Close()); err != nil {
		return "", err
	}
	if err := os.Rename(draft.Name(), kept); err != nil {
		return "", err
	}
	syncFolderOf(kept)
	return kept, nil
}

func copyFile(to io.Writer, path string) error {
	from, err := os.Open(path)
	if err != nil {
		return err
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	return err
}
