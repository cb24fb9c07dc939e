package pbem

import (
	"fmt"
	"strings"
	"sync"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// rulebook is a game's rules, with the grammar that its players write in.
type rulebook struct {
	engine.Rules
	// letters is the ruleset's grammar together with the service's.
	letters *orders.Grammar
}

// shelf keeps opened rules, so that a letter does not pay for reading a map.
type shelf struct {
	catalog engine.Catalog
	books   sync.Map // of *rulebook
}

// open returns the rules of a stored game, with the components it began with.
func (s *shelf) open(tx *store.Tx, setup store.Setup) (*rulebook, error) {
	key := strings.Join(append([]string{setup.Components, setup.Scenario}, setup.Options...), " ")
	if book, ok := s.books.Load(key); ok {
		return book.(*rulebook), nil
	}
	files, err := tx.Components(setup.Components)
	if err != nil {
		return nil, err
	}
	if files == nil {
		return nil, fmt.Errorf("the database lacks the components %s", setup.Components)
	}
	book, err := s.read(files, setup)
	if err == nil {
		s.books.Store(key, book)
	}
	return book, err
}

func (s *shelf) read(files component.Set, setup store.Setup) (*rulebook, error) {
	ruleset, err := s.catalog.Ruleset(setup.Scenario)
	if err != nil {
		return nil, err
	}
	rules, err := ruleset.Open(files, setup.Scenario, setup.Options)
	if err != nil {
		return nil, err
	}
	return &rulebook{Rules: rules, letters: orders.NewGrammar(ruleset.Vocabulary(), vocabulary)}, nil
}
