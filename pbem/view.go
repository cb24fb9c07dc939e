package pbem

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// View returns what the holder of a ticket may know now, or nil if the game has
// not begun or the ticket is out of date. It serves a bot in the same process,
// which cannot read a map out of a report.
func (s *Service) View(code string) (*engine.View, error) {
	var view *engine.View
	err := s.opts.Store.View(func(tx *store.Tx) error {
		ticket, err := tx.Ticket(code)
		if err != nil {
			return err
		}
		if ticket == nil {
			return fmt.Errorf("no ticket %q was issued", code)
		}
		game, match, err := s.loadMatch(tx, ticket.Game)
		if err == nil && match.Game() != nil && game.Seat(ticket.Seat).Round == ticket.Round {
			view = new(match.Game().View(ticket.Seat))
		}
		return err
	})
	return view, err
}

func (s *Service) loadMatch(tx *store.Tx, name string) (*store.Game, *engine.Match, error) {
	game, err := tx.Game(name)
	if err != nil {
		return nil, nil, err
	}
	if game == nil {
		return nil, nil, fmt.Errorf("the database has no game %q", name)
	}
	book, err := s.shelf.open(tx, game.Setup)
	if err != nil {
		return nil, nil, err
	}
	match, err := engine.LoadMatch(book.Rules, game.Match)
	return game, match, err
}
