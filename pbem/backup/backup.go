// Package backup packs a data folder into one file, keeps a rotation of such files,
// and puts one back. It must not know what a letter says, nor what the daemon does
// with a restored store. It takes the time from its caller.
package backup

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/private"
	"github.com/umpire/umpire/store"
)

// The files of a data folder that a backup holds. The OAuth2 token is not among
// them: it opens the mailbox as a password does, and an old one may be void.
const (
	DatabaseFile  = "umpire.db"
	KeyFile       = "private-key.asc"
	BeginningFile = "mail-since.txt"
)

// A backup is a gzipped tar file, with the manifest first.
const (
	manifestFile = "manifest.json"
	layout       = 1
	extension    = ".tar.gz"
	stamp        = "2006-01-02-150405"
)

// Manifest says what a backup is.
type Manifest struct {
	// Layout is the version of the backup file's own format.
	Layout  int       `json:"umpire_backup"`
	Taken   time.Time `json:"taken"`
	Release string    `json:"release"`
	// Format is the store's.
	Format  int    `json:"store_format"`
	Address string `json:"address"`
	// Key is the fingerprint of the umpire's.
	Key string `json:"key"`
	// Scheduled says that the daemon made it, and that rotation may delete it.
	Scheduled bool   `json:"scheduled,omitempty"`
	Files     []File `json:"files"`
}

// File is one of a backup's contents.
type File struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Source is the umpire to back up.
type Source struct {
	// Data is its data folder, which must hold its key.
	Data             string
	Address, Release string
	// Format is its store's. Zero means this release's.
	Format int
	// Snapshot is its store's, called directly or through the daemon's socket.
	Snapshot func(io.Writer) error
}

// Name is what to call a backup that the host asks for at some time.
func Name(now time.Time) string { return "umpire-" + now.UTC().Format(stamp) + extension }

// Make writes a private backup, whole or not at all. The only file that it replaces
// is an earlier backup of the same umpire.
func Make(ctx context.Context, path string, from Source, now time.Time) (Manifest, error) {
	return write(ctx, path, from, Manifest{Taken: now}, nil)
}

// write lets inspect, if there is one, see the database before it is packed.
func write(ctx context.Context, path string, from Source, m Manifest, inspect func(database string)) (Manifest, error) {
	if _, err := os.Lstat(path); err == nil {
		if there, err := ReadManifest(path); err != nil || there.Address != from.Address {
			return m, fmt.Errorf("%s exists, and is not a backup of this umpire; choose another name, or remove it", path)
		}
	}
	key, err := pgp.LoadPrivateKey(filepath.Join(from.Data, KeyFile))
	if err != nil {
		return m, fmt.Errorf("a backup needs the umpire's key: %w", err)
	}
	m.Layout, m.Taken, m.Release, m.Format = layout, m.Taken.UTC(), from.Release, cmp.Or(from.Format, store.Version)
	m.Address, m.Key = from.Address, key.Fingerprint()
	err = InScratch(from.Data, func(scratch string) error {
		if m.Files, err = gather(ctx, scratch, from); err != nil {
			return err
		}
		if inspect != nil {
			inspect(filepath.Join(scratch, DatabaseFile))
		}
		return private.Write(path, func(draft *os.File) error { return pack(patient{ctx, draft}, scratch, m) })
	})
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		err = fmt.Errorf("%w; check that this user may write there, and that the disk has room", err)
	}
	if err != nil {
		return m, fmt.Errorf("cannot write the backup %s: %w", path, err)
	}
	return m, nil
}

// gather copies the files first, since the manifest that leads them needs their sums.
func gather(ctx context.Context, scratch string, from Source) ([]File, error) {
	database, err := save(ctx, scratch, DatabaseFile, from.Snapshot)
	if err != nil {
		return nil, err
	}
	files := []File{database}
	for _, name := range []string{KeyFile, BeginningFile} {
		file, err := save(ctx, scratch, name, copier(filepath.Join(from.Data, name)))
		if name == BeginningFile && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func copier(path string) func(io.Writer) error {
	return func(w io.Writer) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}
}

func save(ctx context.Context, folder, name string, fill func(io.Writer) error) (File, error) {
	saved, sum := File{Name: name}, sha256.New()
	err := private.Write(filepath.Join(folder, name), func(draft *os.File) (err error) {
		if err := fill(patient{ctx, io.MultiWriter(draft, sum)}); err != nil {
			return err
		}
		saved.Size, err = draft.Seek(0, io.SeekCurrent)
		return err
	})
	saved.SHA256 = hex.EncodeToString(sum.Sum(nil))
	return saved, err
}

func pack(w io.Writer, folder string, m Manifest) error {
	manifest, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	begin := func(name string, size int64) error {
		return archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: m.Taken.Truncate(time.Second)})
	}
	if err := begin(manifestFile, int64(len(manifest))); err != nil {
		return err
	}
	if _, err := archive.Write(manifest); err != nil {
		return err
	}
	for _, file := range m.Files {
		if err := begin(file.Name, file.Size); err != nil {
			return err
		}
		if err := copier(filepath.Join(folder, file.Name))(archive); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return compressed.Close()
}

// patient writes until its context ends, so that a large store does not delay a stop.
type patient struct {
	ctx context.Context
	w   io.Writer
}

func (p patient) Write(data []byte) (int, error) {
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	return p.w.Write(data)
}
