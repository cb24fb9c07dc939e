// Package integrity checks a store: its pages, its records, and that they agree with
// one another. It changes nothing, and must not know any game by name. What it
// reports holds no secret of a game, and no ticket.
package integrity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// Fault is one thing that is wrong, and what the host can do about it.
type Fault struct{ What, Cure string }

// Report is what a check found.
type Report struct {
	// Format is the store's, or zero if it cannot be told.
	Format                            int
	Records, Games, Finished, Entries int
	Faults                            []Fault
	// Broken says that the file as a whole is damaged, and its games were not read.
	Broken bool
}

const (
	cureFile = "Check the disk, stop the daemon, and `umpire restore` the newest backup that passes `umpire check FILE`."
	cureGame = "That game cannot go on or be audited, but the others can. To mend it, stop the daemon, and " +
		"`umpire restore` the newest backup that passes `umpire check FILE`."
	cureRules  = "Run the release that the game was last played with. If that is this one, `umpire restore` a backup that passes `umpire check FILE`."
	cureTicket = "A reply to such a report is refused. The player can send `status` for a new one."
	cureReport = "The daemon drops that report when its turn comes. Ask the player to send `status`."
	cureCopy   = "The seat's next report replaces it. Until then, `resend` answers as `status` does."
	cureRecord = "Letters that need that record fail. To mend it, stop the daemon, and `umpire restore` the newest backup that passes `umpire check FILE`."
)

// Check examines a database file that no daemon has open. Its error means that the
// check could not be made.
func Check(path string, catalog engine.Catalog) (Report, error) {
	c := &check{catalog: catalog, rules: map[string]opened{}, games: map[string]*store.Game{}}
	found, err := store.Examine(path, func(tx *store.Tx) {
		c.tx = tx
		c.checkGames()
		c.checkTickets()
		c.checkPlayers()
	})
	if err != nil {
		return Report{}, err
	}
	r := c.Report
	r.Format, r.Records, r.Broken, r.Faults = found.Format, found.Records, len(found.Broken) > 0, nil
	for _, broken := range found.Broken {
		r.Faults = append(r.Faults, Fault{"The file is damaged: " + broken.Error(), cureFile})
	}
	for _, record := range found.Unreadable {
		r.Faults = append(r.Faults, unreadable(record))
	}
	r.Faults = append(r.Faults, c.Faults...)
	return r, nil
}

func unreadable(record store.Unreadable) Fault {
	owner, _, _ := strings.Cut(record.Key, "\x00")
	switch record.Bucket {
	case "tickets":
		return Fault{"A ticket cannot be read", cureTicket}
	case "outbox":
		return Fault{fmt.Sprintf("A report that waits for %q cannot be read", owner), cureReport}
	case "games", "ledger", "events", "archives", "held":
		return Fault{fmt.Sprintf("Game %s: a record in %q cannot be read", owner, record.Bucket), cureGame}
	case "last-reports":
		return Fault{fmt.Sprintf("Game %s: the copy of a seat's last report cannot be read", owner), cureCopy}
	case "seen", "sent", "due":
		return Fault{fmt.Sprintf("A record in %q cannot be read", record.Bucket), cureRecord}
	}
	return Fault{fmt.Sprintf("The record %q in %q cannot be read", owner, record.Bucket), cureRecord}
}

// String lists the faults, with each cure once after those that it is for.
func (r Report) String() string {
	const mostListed = 20
	var cures []string
	faults := map[string][]string{}
	for _, f := range r.Faults {
		if !slices.Contains(cures, f.Cure) {
			cures = append(cures, f.Cure)
		}
		faults[f.Cure] = append(faults[f.Cure], f.What)
	}
	var text strings.Builder
	for _, cure := range cures {
		all := faults[cure]
		for _, what := range all[:min(len(all), mostListed)] {
			fmt.Fprintf(&text, "- %s.\n", what)
		}
		if len(all) > mostListed {
			fmt.Fprintf(&text, "- And %d more like those.\n", len(all)-mostListed)
		}
		fmt.Fprintf(&text, "  %s\n", cure)
	}
	return text.String()
}
