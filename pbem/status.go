package pbem

import (
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// Status is how the service stands. It holds no secret of any game.
type Status struct {
	At time.Time `json:"at"`
	// Waiting counts the reports in the outbox. Oldest is the date of the one that
	// has waited longest for an address that is not known to fail.
	Waiting int       `json:"waiting"`
	Oldest  time.Time `json:"oldest,omitzero"`
	// Frozen names the games that a fault has stopped.
	Frozen      []string            `json:"frozen,omitempty"`
	Unreachable []store.Unreachable `json:"unreachable,omitempty"`
}

// Status reads the service's store.
func (s *Service) Status() (Status, error) { return StatusOf(s.opts.Store, s.opts.Now()) }

// StatusOf reads a store that no service is using.
func StatusOf(db *store.Store, now time.Time) (Status, error) {
	status := Status{At: now}
	err := db.View(func(tx *store.Tx) error {
		held, err := tx.HeldLetters()
		if err != nil {
			return err
		}
		for _, h := range held {
			status.Frozen = append(status.Frozen, h.Game)
		}
		status.Waiting = tx.Waiting()
		for _, to := range tx.Recipients() {
			if stop, _ := tx.Unreachable(to); stop != nil {
				continue
			}
			r, err := tx.NextReport(to)
			if err != nil {
				return err
			}
			status.Oldest = earliest(status.Oldest, r.Date)
		}
		status.Unreachable, err = tx.AllUnreachable()
		// A mistyped address never works again, and matters only while it is needed.
		status.Unreachable = slices.DeleteFunc(status.Unreachable, func(stop store.Unreachable) bool {
			player, _ := tx.Player(stop.Address)
			return player != nil && len(player.Games) == 0 && tx.LastNumber(stop.Address) == 0
		})
		return err
	})
	return status, err
}

// Troubles words what needs the host's attention.
func (s Status) Troubles() []string {
	var troubles []string
	if !s.Oldest.IsZero() && s.At.Sub(s.Oldest) > longestRetry {
		troubles = append(troubles, fmt.Sprintf("The outbox holds %s, and one has waited since %s. `umpire outbox` says why.",
			orders.Counted(s.Waiting, "report"), moment(s.Oldest)))
	}
	for _, game := range s.Frozen {
		troubles = append(troubles, fmt.Sprintf("The game %s is frozen by a fault. Report the stack in the log, and start a release that mends it. "+
			"`umpire retry %[1]s --drop` lets it go on without the letter that failed.", game))
	}
	for _, stop := range s.Unreachable {
		troubles = append(troubles, fmt.Sprintf("Reports have not reached %s since %s, so that player's clock is stopped: %q. Tell the player by other means.",
			stop.Address, moment(stop.Since), stop.Reason))
	}
	return troubles
}
