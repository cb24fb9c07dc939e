//go:build unix

package hosting

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/umpire/umpire/pbem/config"
)

func TestRootLeavesNothingThatTheDaemonCannotOpen(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make files for another user")
	}
	const daemonUser = 54321
	data := t.TempDir()
	_, err := loadKey(data, trialUmpire)
	must(t, err)
	// Opening an older format leaves a copy of it in the folder.
	sample, err := os.Open("../../store/testdata/v2.db.gz")
	must(t, err)
	defer sample.Close()
	unpacking, err := gzip.NewReader(sample)
	must(t, err)
	older, err := io.ReadAll(unpacking)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(data, databaseFile), older, 0o600))
	each := func(visit func(path string, info fs.FileInfo)) (count int) {
		must(t, filepath.Walk(data, func(path string, info fs.FileInfo, err error) error {
			count++
			visit(path, info)
			return err
		}))
		return count
	}
	before := each(func(path string, _ fs.FileInfo) { must(t, os.Chown(path, daemonUser, daemonUser)) })
	roots := filepath.Join(data, "root's own")
	must(t, os.WriteFile(roots, nil, 0o600))

	_, _, err = DropMail.Run(t.Context(), Site{Config: &config.Config{Address: trialUmpire, Data: data}}, Discard{})
	must(t, err)
	if after := each(func(path string, info fs.FileInfo) {
		if (statOf(info).Uid == 0) != (path == roots) {
			t.Errorf("%s belongs to the user %d", path, statOf(info).Uid)
		}
	}); after < before+2 {
		t.Error("the command made no file, so this proves nothing")
	}
}
