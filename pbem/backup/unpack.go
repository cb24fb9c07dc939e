package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// ErrForeign means that a file does not begin as a backup does.
var ErrForeign = errors.New("it is not a backup that `umpire backup` wrote")

// packed is an open backup whose manifest has been read.
type packed struct {
	Manifest
	file       *os.File
	compressed *gzip.Reader
	archive    *tar.Reader
}

func open(path string) (*packed, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the backup: %w; name a file that `umpire backup` wrote, which this user may read", err)
	}
	p := &packed{file: file}
	switch {
	case !p.readManifest():
		err = ErrForeign
	case p.Layout > layout:
		err = fmt.Errorf("it was written by a newer release, %s; use that one", p.Release)
	case p.Format > store.Version:
		err = fmt.Errorf("%w, which is %s", store.NewerError{Version: p.Format, Known: store.Version}, p.Release)
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return p, nil
}

func (p *packed) readManifest() bool {
	const longest = 1 << 20
	var err error
	if p.compressed, err = gzip.NewReader(p.file); err != nil {
		return false
	}
	p.archive = tar.NewReader(p.compressed)
	header, err := p.archive.Next()
	return err == nil && header.Name == manifestFile &&
		json.NewDecoder(io.LimitReader(p.archive, longest)).Decode(&p.Manifest) == nil && p.Layout > 0
}

// ReadManifest reads no more of a backup than that.
func ReadManifest(path string) (Manifest, error) {
	p, err := open(path)
	if err != nil {
		return Manifest{}, err
	}
	return p.Manifest, p.file.Close()
}

// unpack writes the files into a folder, and holds them against the manifest.
func (p *packed) unpack(ctx context.Context, folder string) error {
	var names []string
	for _, want := range p.Files {
		if !slices.Contains([]string{DatabaseFile, KeyFile, BeginningFile}, want.Name) {
			return fmt.Errorf("it lists %q, which no backup holds", want.Name)
		}
		if header, err := p.archive.Next(); err != nil || header.Name != want.Name || header.Size != want.Size {
			return fmt.Errorf("its %s is missing, or is not the one that it lists", want.Name)
		}
		got, err := save(ctx, folder, want.Name, func(w io.Writer) error {
			_, err := io.Copy(w, p.archive)
			return err
		})
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("its %s does not match its checksum", want.Name)
		}
		names = append(names, want.Name)
	}
	// gzip's own checksum, which covers the manifest too, comes at the very end.
	if _, err := io.Copy(io.Discard, p.compressed); err != nil {
		return err
	}
	key, err := pgp.LoadPrivateKey(filepath.Join(folder, KeyFile))
	if err != nil || key.Fingerprint() != p.Key || !slices.Contains(names, DatabaseFile) {
		return errors.New("it lacks the database, or the key that it names")
	}
	return nil
}

func (p *packed) check(ctx context.Context, folder string, catalog engine.Catalog) (integrity.Report, error) {
	var pathError *fs.PathError
	switch err := p.unpack(ctx, folder); {
	case err == nil:
		return integrity.Check(filepath.Join(folder, DatabaseFile), catalog)
	case errors.As(err, &pathError), ctx.Err() != nil:
		return integrity.Report{}, fmt.Errorf("cannot unpack %s: %w; check that the disk has room", p.file.Name(), err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return spoilt("it is cut short"), nil
	default:
		return spoilt(err.Error()), nil
	}
}

func spoilt(how string) integrity.Report {
	return integrity.Report{Broken: true, Faults: []integrity.Fault{{
		What: "The backup is damaged: " + how, Cure: "If it is a copy, copy it again. Otherwise use another backup.",
	}}}
}

// Check examines a backup and the store in it, which it unpacks in the system's
// temporary folder. Its error means that the check could not be made.
func Check(ctx context.Context, path string, catalog engine.Catalog) (m Manifest, report integrity.Report, err error) {
	p, err := open(path)
	if err != nil {
		return m, report, err
	}
	defer p.file.Close()
	scratch, err := os.MkdirTemp("", "umpire-")
	if err != nil {
		return m, report, fmt.Errorf("cannot unpack %s: %w; set TMPDIR to a folder that this user may write", path, err)
	}
	defer os.RemoveAll(scratch)
	report, err = p.check(ctx, scratch, catalog)
	return p.Manifest, report, err
}
