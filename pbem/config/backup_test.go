package config

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestBackupsCanBeMovedOrTurnedOff(t *testing.T) {
	c, folder, err := load(t, "#[backup]", "[backup]\nevery_hours = 0\nfolder = \"safe\"\nkeep = 3\nkeep_weekly = 0")
	if want := (Backup{Folder: filepath.Join(folder, "safe"), Keep: 3, KeepMonthly: 6}); err != nil || c.Backup != want {
		t.Errorf("got %+v (%v)", c, err)
	}
	for line, want := range map[string]string{"keep = 0": "backup.keep is 0; give a number from 1", "every_hour = 6": "perhaps you meant every_hours"} {
		if _, _, err := load(t, "#[backup]", "[backup]\n"+line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", line, err)
		}
	}
}
