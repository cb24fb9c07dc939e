package private

import (
	"errors"
	"os"
	"path/filepath"
)

// Write replaces a file whole or not at all, even if the power fails, with what
// fill puts in a draft. It makes the file's folder if need be.
func Write(path string, fill func(draft *os.File) error) error {
	folder := filepath.Dir(path)
	if err := MakeFolder(folder); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, "."+filepath.Base(path)+"-*") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	inherit(draft, folder)
	if err := fill(draft); err != nil {
		draft.Close()
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return Move(draft.Name(), path)
}

// Move renames a file so that a power failure does not undo it.
func Move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	// Not every system can sync a folder, and the file is in place by now.
	if dir, err := os.Open(filepath.Dir(to)); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}

// MakeFolder makes a private folder, and those above it, unless it exists.
func MakeFolder(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	Inherit(path)
	return nil
}

// Inherit gives a folder that root has made to the owner of the one that it is in.
// That owner could have put a link in its place, which is not followed.
func Inherit(path string) {
	parent, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return
	}
	defer parent.Close()
	if folder, err := parent.Open(filepath.Base(path) + "/."); err == nil {
		inherit(folder, parent.Name())
		folder.Close()
	}
}
