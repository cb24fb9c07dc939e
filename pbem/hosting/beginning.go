package hosting

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/private"
)

// beginningFile holds the time before which mail is not the umpire's.
const beginningFile = backup.BeginningFile

// headStart allows for letters that were sent while the host was setting up.
const headStart = 24 * time.Hour

// noteBeginning keeps a first start from answering years of somebody's old mail.
// A folder that has a database is left as it is, since its games may have letters
// waiting.
func noteBeginning(data string, now time.Time) error {
	if !isNew(data, beginningFile) {
		return nil
	}
	since := now.Add(-headStart).UTC().Format(time.RFC3339)
	if err := private.WriteFile(filepath.Join(data, beginningFile), []byte(since+"\n")); err != nil {
		return fmt.Errorf("cannot make the data folder: %w; choose a place where this user may write", err)
	}
	return nil
}

// Beginning is the time before which a data folder's daemon leaves mail alone,
// or would if it first started now. It is zero if all mail is read.
func Beginning(data string, now time.Time) (time.Time, error) {
	if isNew(data, beginningFile) {
		return now.Add(-headStart), nil
	}
	path := filepath.Join(data, beginningFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return time.Time{}, nil
	}
	if err != nil {
		return time.Time{}, fmt.Errorf("%w; let this user read it, or remove the file to have all mail read", err)
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if since, err := time.Parse(layout, strings.Trim(string(text), "\ufeff \t\r\n")); err == nil {
			return since, nil
		}
	}
	return time.Time{}, fmt.Errorf("%s holds no date; write the day from which to read mail, like 2026-01-31, or remove the file to have all mail read", path)
}
