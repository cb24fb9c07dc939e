package pbem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// A sitting is a transaction that no letter causes: a deadline's, or the host's.

var errRestoring = errors.New("the store was restored from a backup, and is not yet up to date; " +
	"start the daemon, and wait until its log says that the restore is complete")

// sit runs one. A panic comes back as a *fault, and nothing has then changed.
func (s *Service) sit(work func(*job) error) error {
	s.receiving.Lock()
	defer s.receiving.Unlock()
	defer s.wakeSender()
	return guard(func() error {
		return s.opts.Store.Update(func(tx *store.Tx) error {
			if restored, _ := tx.Restoration(); restored != nil {
				return errRestoring
			}
			tx.Unrepeatable()
			return work(&job{Service: s, now: s.opts.Now(), tx: tx})
		})
	})
}

// atTable does some work on a game, and then stores it and posts its reports. If
// that is the job's own game, the job does so when it ends.
func (j *job) atTable(name string, work func(*job) error) error {
	if j.table != nil && j.table.Name == name {
		return work(j)
	}
	game, err := findGame(j.tx, name)
	if err != nil {
		return err
	}
	there := &job{Service: j.Service, now: j.now, tx: j.tx}
	if there.table, err = there.loadTable(game); err != nil {
		return err
	}
	if err := work(there); err != nil {
		return err
	}
	return there.closeTable()
}

// intervene does the host's work on a game in progress. The work must announce itself.
func (s *Service) intervene(name string, work func(*job) error) error {
	return s.sit(func(j *job) error {
		switch game, err := findGame(j.tx, name); {
		case err != nil:
			return err
		case game.Over:
			return fmt.Errorf("the game %s is over, and cannot be changed", game.Name)
		case j.tx.Frozen(game.Name):
			return fmt.Errorf("the game %s is frozen by a fault; `umpire retry %[1]s` must free it first", game.Name)
		default:
			return j.atTable(game.Name, work)
		}
	})
}

// announce tells every seat, and the ledger. See engine.Match.Announce.
func (t *table) announce(kind string, seat engine.Seat, sentence string, terms ...string) {
	t.change.Add(t.match.Announce(kind, seat, sentence, terms...))
}

// findGame looks up a game that the host has named. Its error names other games,
// so it is not for players.
func findGame(tx *store.Tx, name string) (*store.Game, error) {
	game, err := tx.Game(strings.ToLower(name))
	if game != nil || err != nil {
		return game, err
	}
	const mostListed = 8
	switch names := tx.GameNames(); {
	case orders.Nearest(name, names) != "":
		return nil, fmt.Errorf("there is no game %q; perhaps you meant %s", name, orders.Nearest(name, names))
	case len(names) == 0:
		return nil, fmt.Errorf("there is no game %q, nor any other; `umpire new` starts one", name)
	case len(names) <= mostListed:
		return nil, fmt.Errorf("there is no game %q; choose %s", name, orders.List(names, "or"))
	}
	return nil, fmt.Errorf("there is no game %q; `umpire games` lists them", name)
}

// findSeat looks up a seat that someone has named.
func findSeat(game *store.Game, name string) (*store.Seat, error) {
	var names []string
	for _, seat := range game.Seats {
		names = append(names, string(seat.Name))
	}
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return &game.Seats[i], nil
	}
	return nil, fmt.Errorf("the game %s has no seat %q; choose %s", game.Name, name, orders.List(names, "or"))
}
