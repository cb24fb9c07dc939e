//go:build unix

package hosting

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// watchOwner is for a command that root runs on another user's folder. It returns
// a function that gives that user whatever has appeared there since, for the daemon
// could not open it. For anyone but root it does nothing.
func watchOwner(path string) (handBack func() error) {
	info, err := os.Stat(path)
	if err != nil || os.Geteuid() != 0 || statOf(info).Uid == 0 {
		return func() error { return nil }
	}
	owner, before := statOf(info), map[uint64]bool{}
	watching := eachOfRoots(path, func(_ *os.File, stat *syscall.Stat_t) error {
		before[stat.Ino] = true
		return nil
	})
	return func() error {
		err := watching
		if err == nil {
			err = eachOfRoots(path, func(file *os.File, stat *syscall.Stat_t) error {
				if before[stat.Ino] {
					return nil
				}
				return file.Chown(int(owner.Uid), int(owner.Gid))
			})
		}
		if err != nil {
			return fmt.Errorf("cannot give the new files in %s to its owner: %w; do so with chown", path, err)
		}
		return nil
	}
}

func statOf(info fs.FileInfo) *syscall.Stat_t { return info.Sys().(*syscall.Stat_t) }

// eachOfRoots visits the files and folders that root owns under a path. The folder's
// owner can put links there, so it goes by the open file, follows no link out of
// the folder, and passes over a file that has another name.
func eachOfRoots(path string, visit func(*os.File, *syscall.Stat_t) error) error {
	root, err := os.OpenRoot(path)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() && !entry.Type().IsRegular() {
			return err
		}
		file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil || statOf(info).Uid != 0 || !info.IsDir() && statOf(info).Nlink > 1 {
			return err
		}
		return visit(file, statOf(info))
	})
}
