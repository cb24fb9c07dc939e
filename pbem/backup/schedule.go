package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/integrity"
)

// Schedule says when the daemon makes backups, and which it keeps. It has no memory
// but the files in its folder, so a restart neither skips a backup nor adds one.
type Schedule struct {
	Folder string
	// Every is the time between backups. Zero means that there are none.
	Every time.Duration
	// Keep counts the newest backups that are kept. So too is the first of each of the
	// last KeepWeekly weeks, and KeepMonthly months, that have any.
	Keep, KeepWeekly, KeepMonthly int
}

// Kept is a scheduled backup.
type Kept struct {
	Path  string
	Taken time.Time
}

func (s Schedule) path(taken time.Time) string {
	return filepath.Join(s.Folder, "scheduled-"+taken.UTC().Format(stamp)+extension)
}

// List returns an umpire's scheduled backups, newest first. One that the host has
// renamed is no longer among them. Nor is one from the future, which a wrong clock
// made and which would otherwise put off all others.
func (s Schedule) List(address string, now time.Time) []Kept {
	var kept []Kept
	entries, _ := os.ReadDir(s.Folder)
	for _, entry := range slices.Backward(entries) {
		if named, _ := filepath.Match("scheduled-*"+extension, entry.Name()); !named || !entry.Type().IsRegular() {
			continue
		}
		path := filepath.Join(s.Folder, entry.Name())
		if m, err := ReadManifest(path); err == nil && m.Scheduled && m.Address == address && path == s.path(m.Taken) && !m.Taken.After(now) {
			kept = append(kept, Kept{path, m.Taken})
		}
	}
	return kept
}

// Due reports whether it is time for a backup.
func (s Schedule) Due(address string, now time.Time) bool {
	if s.Every == 0 {
		return false
	}
	kept := s.List(address, now)
	return len(kept) == 0 || now.Sub(kept[0].Taken) >= s.Every
}

// Take makes a scheduled backup, and deletes those that it makes needless. If the
// store has faults, it returns an error and deletes none, lest the last sound one go.
// The path is empty unless a backup was written.
func (s Schedule) Take(ctx context.Context, from Source, catalog engine.Catalog, now time.Time) (path string, err error) {
	var (
		report    integrity.Report
		unchecked error
	)
	path = s.path(now)
	if _, err := write(ctx, path, from, Manifest{Taken: now, Scheduled: true}, func(database string) {
		report, unchecked = integrity.Check(database, catalog)
	}); err != nil {
		return "", err
	}
	if len(report.Faults) > 0 {
		unchecked = errors.New(report.Faults[0].What)
	}
	if unchecked != nil {
		return path, fmt.Errorf("the backup %s was written, but the database fails its check (%w); "+
			"no older backup is deleted until it passes, and `umpire check` gives the cure", path, unchecked)
	}
	for _, old := range s.needless(s.List(from.Address, now)) {
		if err := os.Remove(old.Path); err != nil {
			return path, fmt.Errorf("an old backup cannot be deleted: %w", err)
		}
	}
	return path, nil
}

// needless keeps a period's first backup, not its last, so that the choice holds as
// the period goes on.
func (s Schedule) needless(kept []Kept) []Kept {
	wanted := map[int]bool{}
	firstOfEach := func(periods int, period func(time.Time) (year, number int)) {
		for i := 0; i < len(kept) && periods > 0; i++ {
			year, number := period(kept[i].Taken)
			if i+1 < len(kept) {
				if y, n := period(kept[i+1].Taken); y == year && n == number {
					continue
				}
			}
			wanted[i] = true
			periods--
		}
	}
	firstOfEach(s.KeepWeekly, time.Time.ISOWeek)
	firstOfEach(s.KeepMonthly, func(t time.Time) (int, int) { return t.Year(), int(t.Month()) })
	var needless []Kept
	for i, k := range kept {
		if i >= max(s.Keep, 1) && !wanted[i] {
			needless = append(needless, k)
		}
	}
	return needless
}
