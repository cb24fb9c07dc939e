package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/hosting"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/pbem/oauth"
	"github.com/umpire/umpire/store"
)

type upkeepCommands struct {
	Backup  backupCommand  `cmd:"" help:"Write the games and the umpire's key to one file, whether or not the daemon is running."`
	Restore restoreCommand `cmd:"" help:"Put a backup in place of the present games, which are set aside. Stop the daemon first."`
	Check   checkCommand   `cmd:"" help:"Look for damage in the database, or in a backup."`
	Compact compactCommand `cmd:"" help:"Pack the finished games. With the daemon stopped, also shrink the database."`
}

type backupCommand struct {
	File string `arg:"" optional:"" help:"The file to write, or a folder for it (default: the folder of scheduled backups)."`
	siteFlags
}

func (c *backupCommand) Run(w *world) error {
	site, err := c.site(w)
	if err != nil {
		return err
	}
	path, err := hosting.BackUp(w.ctx, site, c.File, time.Now())
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	fmt.Fprintf(w.out, "Wrote %s (%s).\nIt holds every game's secrets and the umpire's key, so keep it private.\n", path, byteSize(info.Size()))
	return nil
}

type restoreCommand struct {
	File          string `arg:"" help:"The backup, or a copy of the database such as umpire.db.format-2."`
	NewDice       bool   `help:"Give every game in progress new dice, as when the mail since the backup is lost or the backup has leaked."`
	DespiteFaults bool   `help:"Take a backup in which 'umpire check' finds some records wrong."`
	siteFlags
}

func (c *restoreCommand) Run(w *world) error {
	site, err := c.site(w)
	if err != nil {
		return err
	}
	r, err := hosting.Restore(w.ctx, site, c.File, backup.Target{NewDice: c.NewDice, DespiteFaults: c.DespiteFaults}, time.Now())
	if err != nil {
		return err
	}
	what := describeBackup(r.Manifest)
	if r.Bare {
		what = "The file is a copy of the database, last in use on " + r.Taken.Format(backupTime) + ".\n"
	}
	fmt.Fprintf(w.out, "%sIt is restored to %s: %s.\n%s", what, site.Config.Data, tallyGames(r.Report), r.Report)
	if r.Aside != "" {
		fmt.Fprintf(w.out, "What was there is now in %s. Delete that when all is well.\n", r.Aside)
	}
	dice := "A game that cannot be reproduced"
	if c.NewDice {
		dice = "Every game in progress then"
	}
	fmt.Fprintf(w.out, "\nAt its next start the daemon reads the mailbox again, and brings the games up\n"+
		"to date. It mails no old turn, but sends each seat one notice of the restore.\n%s goes on with new dice, which are announced.\n", dice)
	if site.Trial {
		fmt.Fprintln(w.out, "The trial post office keeps no mail, so there every game goes on from the backup, with new dice.")
	}
	if site.Config.OAuth2 != nil && !exists(filepath.Join(site.Config.Data, oauth.TokenFile)) {
		fmt.Fprintln(w.out, "A backup holds no login token, so run `umpire authorize` before that.")
	}
	if r.Aside == "" {
		fmt.Fprintln(w.out, "If this is a new machine, make sure that the old one's daemon has stopped for good.")
	}
	return nil
}

type checkCommand struct {
	File string `arg:"" optional:"" help:"A backup, or a copy of a database (default: the daemon's own database)."`
	siteFlags
}

func (c *checkCommand) Run(w *world) error {
	name, report, err := c.examine(w)
	if err != nil {
		return err
	}
	if len(report.Faults) > 0 {
		fmt.Fprint(w.out, report)
		return fmt.Errorf("%s has %s", name, orders.Counted(len(report.Faults), "fault"))
	}
	fmt.Fprintf(w.out, "%s is sound: %s, with %d ledger entries, in %s.\n", name, tallyGames(report), report.Entries, orders.Counted(report.Records, "record"))
	if report.Format < store.Version {
		fmt.Fprintf(w.out, "It is in format %d. The daemon will copy it, and convert it to format %d.\n", report.Format, store.Version)
	}
	return nil
}

func (c *checkCommand) examine(w *world) (name string, report integrity.Report, err error) {
	if c.File == "" {
		site, err := c.site(w)
		if err != nil {
			return "", report, err
		}
		report, err = hosting.Check(w.ctx, site)
		return filepath.Join(site.Config.Data, backup.DatabaseFile), report, err
	}
	manifest, report, err := backup.Check(w.ctx, c.File, w.catalog)
	switch {
	case err == nil:
		fmt.Fprint(w.out, describeBackup(manifest))
	case errors.Is(err, backup.ErrForeign) && store.IsDatabase(c.File):
		if report, err = integrity.Check(c.File, w.catalog); errors.Is(err, store.ErrInUse) {
			err = fmt.Errorf("a daemon has %s open; leave the file out, and it will be asked for a copy", c.File)
		}
	}
	return c.File, report, err
}

type compactCommand struct{ siteFlags }

func (c *compactCommand) Run(w *world) error {
	site, err := c.site(w)
	if err != nil {
		return err
	}
	done, err := hosting.Compact(w.ctx, site)
	if len(done.Games) > 0 {
		fmt.Fprintf(w.out, "Packed %s.\n", orders.Counted(len(done.Games), "finished game"))
	} else if err == nil {
		fmt.Fprintln(w.out, "No finished game was left to pack.")
	}
	switch {
	case err != nil:
		return err
	case done.Running:
		fmt.Fprintf(w.out, "The database takes %s, and uses its free room again. To shrink it, stop the daemon first.\n", byteSize(done.After))
	default:
		fmt.Fprintf(w.out, "The database took %s, and now takes %s.\n", byteSize(done.Before), byteSize(done.After))
	}
	return nil
}

const backupTime = "2 January 2006 at 15:04 MST"

func describeBackup(m backup.Manifest) string {
	return fmt.Sprintf("The backup is of %s, taken on %s by release %s.\n", m.Address, m.Taken.Format(backupTime), m.Release)
}

func tallyGames(r integrity.Report) string {
	return fmt.Sprintf("%s in progress and %d finished", orders.Counted(r.Games-r.Finished, "game"), r.Finished)
}

func byteSize(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%d KB", (bytes+999)/1000)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
