package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

// Catalog is the rulesets that one program offers.
type Catalog []Ruleset

// Scenarios lists every built-in scenario.
func (c Catalog) Scenarios() ([]Scenario, error) {
	var all []Scenario
	for _, ruleset := range c {
		scenarios, err := ruleset.Scenarios(ruleset.Components())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ruleset.Name(), err)
		}
		all = append(all, scenarios...)
	}
	return all, nil
}

// Ruleset returns the ruleset to which a scenario id belongs.
func (c Catalog) Ruleset(scenario string) (Ruleset, error) {
	game, _, _ := strings.Cut(scenario, "/")
	if i := slices.IndexFunc(c, func(r Ruleset) bool { return r.Name() == game }); i >= 0 {
		return c[i], nil
	}
	scenarios, err := c.Scenarios()
	if err != nil {
		return nil, err
	}
	return nil, UnknownScenario(scenario, scenarios)
}

// Open readies a scenario with the built-in components.
func (c Catalog) Open(scenario string, options []string) (Rules, error) {
	ruleset, err := c.Ruleset(scenario)
	if err != nil {
		return nil, err
	}
	return ruleset.Open(ruleset.Components(), scenario, options)
}

// With returns a catalog in which some files replace or join the components of one game.
// It opens each of that game's scenarios, and returns the first fault.
func (c Catalog) With(game string, files component.Set) (Catalog, error) {
	i := slices.IndexFunc(c, func(r Ruleset) bool { return r.Name() == game })
	if i < 0 {
		var names []string
		for _, r := range c {
			names = append(names, r.Name())
		}
		return nil, fmt.Errorf("there is no game %q: name the folder %s", game, orders.List(names, "or"))
	}
	own := amended{c[i], c[i].Components().With(files)}
	scenarios, err := own.Scenarios(own.files)
	for j := 0; err == nil && j < len(scenarios); j++ {
		_, err = own.Open(own.files, scenarios[j].ID, nil)
	}
	if err != nil {
		return nil, err
	}
	return slices.Replace(slices.Clone(c), i, i+1, Ruleset(own)), nil
}

// amended is a ruleset with other components than its built-in ones.
type amended struct {
	Ruleset
	files component.Set
}

func (a amended) Components() component.Set { return maps.Clone(a.files) }

func (a amended) Cases() (Casebook, error) {
	if annotated, ok := a.Ruleset.(Annotated); ok {
		return annotated.Cases()
	}
	return nil, nil
}

// Vocabularies returns the orders of every ruleset, for a grammar that reads a
// letter before its game is known.
func (c Catalog) Vocabularies() []orders.Vocabulary {
	var all []orders.Vocabulary
	for _, ruleset := range c {
		all = append(all, ruleset.Vocabulary())
	}
	return all
}

// UnknownScenario returns the error for an id that is not among those offered.
func UnknownScenario(id string, offered []Scenario) error {
	var ids []string
	for _, s := range offered {
		ids = append(ids, s.ID)
	}
	return fmt.Errorf("there is no scenario %q: choose %s", id, orders.List(ids, "or"))
}

// VetOptions returns an error for the first option that the scenario lacks.
func (s Scenario) VetOptions(options []string) error {
	for _, option := range options {
		switch {
		case len(s.Options) == 0:
			return fmt.Errorf("%s has no options: leave out %q", s.ID, option)
		case !slices.Contains(s.Options, option):
			return fmt.Errorf("%s has no option %q: choose %s", s.ID, option, orders.List(s.Options, "or"))
		}
	}
	return nil
}

// Listing returns the scenario itself, and so picks it out of a type that embeds it.
func (s Scenario) Listing() Scenario { return s }

// HasSeat reports whether the scenario has a seat.
func (s Scenario) HasSeat(seat Seat) bool { return slices.Contains(s.Seats, seat) }
