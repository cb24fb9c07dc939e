package backup

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const day = 24 * time.Hour

func TestRotationKeepsDaysWeeksAndMonths(t *testing.T) {
	s := Schedule{Keep: 3, KeepWeekly: 2, KeepMonthly: 3}
	var kept []Kept
	for now := noon.AddDate(-1, 0, 0); !now.After(noon); now = now.Add(day) {
		kept = slices.Insert(kept, 0, Kept{Path: now.Format("Jan 2"), Taken: now})
		needless := s.needless(kept)
		kept = slices.DeleteFunc(kept, func(k Kept) bool { return slices.Contains(needless, k) })
	}
	var days []string
	for _, k := range kept {
		days = append(days, k.Path)
	}
	// 5 June 2026 is a Friday.
	if diff := cmp.Diff([]string{"Jun 5", "Jun 4", "Jun 3", "Jun 1", "May 25", "May 1", "Apr 1"}, days); diff != "" {
		t.Error(diff)
	}
}

func TestScheduleGoesByItsOwnFilesAlone(t *testing.T) {
	t.Parallel()
	u := newUmpire(t, true)
	s := Schedule{Folder: t.TempDir(), Every: day, Keep: 1}
	take := func(from Source, now time.Time) string {
		path, err := s.Take(t.Context(), from, catalog, now)
		must(t, err)
		return path
	}
	neighbour := u.Source
	neighbour.Address = "judge@example.org"
	renamed, byHand, notOurs := filepath.Join(s.Folder, "scheduled-keep-this.tar.gz"), s.path(noon.Add(-2*day)), s.path(noon.Add(-3*day))
	must(t, os.Rename(take(u.Source, noon.Add(-day)), renamed))
	_, err := Make(t.Context(), byHand, u.Source, noon.Add(-2*day))
	must(t, err)
	must(t, os.WriteFile(notOurs, []byte("something else"), 0o600))
	spared := []string{renamed, byHand, notOurs, take(neighbour, noon.Add(-time.Hour)), take(u.Source, noon.AddDate(10, 0, 0))}
	if !s.Due(address, noon) || (Schedule{Folder: s.Folder}).Due(address, noon) {
		t.Error("the first backup is not due, or is though backups are off")
	}
	first := take(u.Source, noon)
	if s.Due(address, noon.Add(day-time.Minute)) || !s.Due(address, noon.Add(day)) {
		t.Error("the next is not due after exactly a day")
	}
	second := take(u.Source, noon.Add(day))
	if _, err := os.Stat(first); err == nil {
		t.Error("the old backup is not deleted")
	}

	u.spoilAGame()
	third, err := s.Take(t.Context(), u.Source, catalog, noon.Add(2*day))
	wantError(t, err, "no older backup is deleted")
	for _, path := range append(spared, second, third) {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
}

func TestSweepTakesOnlyOldDrafts(t *testing.T) {
	folder := t.TempDir()
	for name, age := range map[string]time.Duration{
		".scratch-1": 2 * day, ".scheduled-2026-06-01-120000.tar.gz-2": 2 * day, ".scratch-3": time.Hour, ".scratch-notes": 2 * day,
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		must(t, os.Chtimes(filepath.Join(folder, name), noon.Add(-age), noon.Add(-age)))
	}
	Sweep(folder, noon)
	if diff := cmp.Diff(map[string]string{".scratch-3": "", ".scratch-notes": ""}, contents(t, folder)); diff != "" {
		t.Error(diff)
	}
}
