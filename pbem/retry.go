package pbem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// The ways out for a frozen game: its held letter goes through, or is dropped.

// resumeWork tries the held letter of every frozen game. A game whose letter fails
// again stays frozen, and nobody is mailed.
func (s *Service) resumeWork() error {
	s.receiving.Lock()
	defer s.receiving.Unlock()
	var letters []store.Held
	err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		letters, err = tx.HeldLetters()
		return err
	})
	if err != nil {
		return err
	}
	for _, held := range letters {
		if _, err := s.retry(held); err != nil {
			return err
		}
	}
	return nil
}

// Retrial is what came of trying a held letter again.
type Retrial struct {
	Outcome Outcome
	// Freed says that the game goes on. It does even if the letter is now refused.
	Freed bool
}

// Retry tries one game's held letter now. If that fails, nothing has changed, and
// nobody is mailed.
func (s *Service) Retry(game string, reasons ...Reason) (Retrial, error) {
	if err := vetReasons(reasons); err != nil {
		return Retrial{}, err
	}
	s.receiving.Lock()
	defer s.receiving.Unlock()
	var held *store.Held
	if err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		if restored, _ := tx.Restoration(); restored != nil {
			return errRestoring
		}
		held, err = findHeld(tx, game)
		return err
	}); err != nil {
		return Retrial{}, err
	}
	s.thawReasons = reasons
	defer func() { s.thawReasons = nil }()
	return s.retry(*held)
}

func (s *Service) retry(held store.Held) (r Retrial, err error) {
	if r.Outcome, err = s.receive(transport.Incoming{Raw: held.Raw, Received: held.Received}, held.Game); err != nil {
		return r, err
	}
	err = s.opts.Store.View(func(tx *store.Tx) error {
		if r.Freed = !tx.Frozen(held.Game); !r.Freed {
			s.opts.Log.Warn("the game stays frozen", "game", held.Game)
		}
		return nil
	})
	return r, err
}

// thaw is the part of a held letter's transaction that frees its game.
func (j *job) thaw() error {
	if j.thawing == "" {
		return nil
	}
	j.tx.Unrepeatable()
	game, err := j.tx.Game(j.thawing)
	if err != nil {
		return err
	}
	if j.table, err = j.loadTable(game); err != nil {
		return err
	}
	return explained(j.thawReasons, func(j *job) error {
		return j.unfreeze("The fault that froze this game is mended. The host has had the held letter tried again, and the game goes on.", "act retry")
	})(j)
}

// DropHeld frees a frozen game without its held letter.
func (s *Service) DropHeld(game string, reasons ...Reason) error {
	return s.sit(func(j *job) error {
		held, err := findHeld(j.tx, game)
		if err != nil {
			return err
		}
		return j.atTable(held.Game, explained(reasons, func(j *job) error {
			for _, seat := range j.table.people() {
				if !j.table.resigned(seat) {
					r := j.table.draft(seat.Name)
					r.Full = true
					notify(r, "If the letter was yours, nothing in it was applied. Send your orders again in reply to this report, "+
						"and not quite the same, since the fault may still be there. The dice have not changed.")
				}
			}
			return j.unfreeze("The host has dropped the letter that froze this game, and the game goes on without it.", "act drop-letter")
		}))
	})
}

func (j *job) unfreeze(sentence, term string) error {
	if !j.table.Over { // a record that has been sent must stay the whole ledger
		j.table.announce(engine.EntryHost, "", sentence, term)
	}
	return errors.Join(j.creditFreeze(), j.tx.Release(j.table.Name))
}

// findHeld looks up the letter of a game that the host has named.
func findHeld(tx *store.Tx, name string) (*store.Held, error) {
	game, err := findGame(tx, name)
	if err != nil {
		return nil, err
	}
	held, err := heldLetter(tx, game.Name)
	if held == nil && err == nil {
		err = fmt.Errorf("the game %s is not frozen, so no letter of it is held; `umpire games` shows which are", game.Name)
	}
	return held, err
}

func heldLetter(tx *store.Tx, game string) (*store.Held, error) {
	letters, err := tx.HeldLetters()
	if i := slices.IndexFunc(letters, func(h store.Held) bool { return h.Game == game }); i >= 0 {
		return &letters[i], nil
	}
	return nil, err
}
