package config

// Backup is the settings of scheduled backups.
type Backup struct{}

type backupSection struct{}

var backupKeys []string

func (r *reader) backup(backupSection, *Config) Backup { return Backup{} }
