package config

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/pbem/backup"
)

// Backup is the settings of scheduled backups.
type Backup = backup.Schedule

// BackupFolder is where backups go in the data folder, unless the host names a place.
const BackupFolder = "backups"

type backupSection struct {
	Folder      string `toml:"folder"`
	EveryHours  *int   `toml:"every_hours"`
	Keep        *int   `toml:"keep"`
	KeepWeekly  *int   `toml:"keep_weekly"`
	KeepMonthly *int   `toml:"keep_monthly"`
}

var backupKeys = []string{"folder", "every_hours", "keep", "keep_weekly", "keep_monthly"}

func (r *reader) backup(s backupSection, c *Config) Backup {
	return Backup{
		Folder:      cmp.Or(r.path("backup.folder", s.Folder), filepath.Join(c.Data, BackupFolder)),
		Every:       time.Duration(r.count("backup.every_hours", s.EveryHours, 0, 24)) * time.Hour,
		Keep:        r.count("backup.keep", s.Keep, 1, 7),
		KeepWeekly:  r.count("backup.keep_weekly", s.KeepWeekly, 0, 4),
		KeepMonthly: r.count("backup.keep_monthly", s.KeepMonthly, 0, 6),
	}
}
