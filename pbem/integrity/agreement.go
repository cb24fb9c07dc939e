package integrity

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// check passes over a record that cannot be read, since the store lists those.
type check struct {
	Report
	tx      *store.Tx
	catalog engine.Catalog
	rules   map[string]opened
	// games has every game, without its match. One that cannot be read is nil.
	games map[string]*store.Game
}

type opened struct {
	engine.Rules
	err error
}

var errComponents = errors.New("the map, counters and tables that it began with are missing or altered")

func (c *check) fault(game, cure, format string, args ...any) {
	c.Faults = append(c.Faults, Fault{"Game " + game + ": " + fmt.Sprintf(format, args...), cure})
}

func (c *check) checkGames() {
	for _, name := range c.tx.GameNames() {
		c.Games++
		g, _ := c.tx.Game(name)
		if c.games[name] = g; g == nil {
			continue
		}
		if g.Over {
			c.Finished++
		}
		if g.Name != name {
			c.fault(name, cureGame, "its record calls it %q", g.Name)
			g.Name = name
		}
		c.checkHistory(g, c.load(g))
		g.Match = nil
	}
	for _, name := range c.tx.Chronicled() {
		if _, stored := c.games[name]; !stored {
			c.fault(name, cureGame, "its history is stored, but the game is missing")
		}
	}
}

// load returns nil if the game does not load.
func (c *check) load(g *store.Game) (match *engine.Match) {
	defer func() {
		if recover() != nil {
			match = nil
			c.fault(g.Name, cureRules, "its rules fail on its stored position")
		}
	}()
	rules, err := c.open(g.Setup)
	if errors.Is(err, errComponents) {
		c.fault(g.Name, cureGame, "%v", err)
		return nil
	}
	if err == nil {
		match, err = engine.LoadMatch(rules, g.Match)
	}
	if err != nil {
		c.fault(g.Name, cureRules, "it does not load under the rules of %s: %v", g.Scenario, err)
		return nil
	}
	seats := rules.Scenario().Seats
	if len(seats) != len(g.Seats) || slices.ContainsFunc(seats, func(s engine.Seat) bool { return g.Seat(s) == nil }) {
		c.fault(g.Name, cureGame, "its seats are not those of %s", g.Scenario)
	}
	if game := match.Game(); game != nil {
		for _, seat := range seats {
			game.View(seat) // a position may decode, and yet make no sense to its rules
		}
	}
	return match
}

func (c *check) open(setup store.Setup) (engine.Rules, error) {
	key := strings.Join(append([]string{setup.Components, setup.Scenario}, setup.Options...), " ")
	o, tried := c.rules[key]
	if !tried {
		o.Rules, o.err = c.read(setup)
		c.rules[key] = o
	}
	return o.Rules, o.err
}

func (c *check) read(setup store.Setup) (engine.Rules, error) {
	files, _ := c.tx.Components(setup.Components)
	if files == nil || files.Digest() != setup.Components {
		return nil, errComponents
	}
	ruleset, err := c.catalog.Ruleset(setup.Scenario)
	if err != nil {
		return nil, err
	}
	return ruleset.Open(files, setup.Scenario, setup.Options)
}

func (c *check) checkHistory(g *store.Game, match *engine.Match) {
	if entries, err := c.tx.Ledger(g.Name); err == nil {
		c.Entries += len(entries)
		switch head, err := ledger.Verify(entries); {
		case err != nil:
			c.fault(g.Name, cureGame, "%v", err)
		case match != nil && head.Entries != match.Ledger.Entries:
			c.fault(g.Name, cureGame, "its ledger ends at entry %d, and should at entry %d", head.Entries, match.Ledger.Entries)
		case match != nil && head != match.Ledger:
			c.fault(g.Name, cureGame, "its ledger does not end at the hash that the game holds")
		}
	}
	if events, err := c.tx.Events(g.Name, 0); err == nil && len(events) != g.Events {
		c.fault(g.Name, cureGame, "it has %s stored, and should have %d", orders.Counted(len(events), "event"), g.Events)
	}
}

func (c *check) checkTickets() {
	stray := map[string]int{}
	c.tx.EachTicket(func(code string, t *store.Ticket) {
		g, stored := c.games[t.Game]
		if stored && g == nil {
			return
		}
		if !stored || code != t.Code || g.Seat(t.Seat) == nil || t.Serial > g.Seat(t.Seat).Reports {
			stray[t.Game]++
		}
	})
	for _, game := range slices.Sorted(maps.Keys(stray)) {
		c.fault(game, cureTicket, "it has no record of issuing %s in its name", orders.Counted(stray[game], "ticket"))
	}
}

func (c *check) checkPlayers() {
	c.tx.EachPlayer(func(address string, p *store.Player) {
		if p.Address != address {
			c.Faults = append(c.Faults, Fault{fmt.Sprintf("The record of %s is that of %q", address, p.Address), cureRecord})
		}
		for _, name := range p.Games {
			g, stored := c.games[name]
			if !stored || g != nil && !slices.ContainsFunc(g.Seats, func(s store.Seat) bool { return s.Address == address }) {
				c.fault(name, cureRecord, "%s is on file as playing in it, but has no seat there", address)
			}
		}
	})
	for _, name := range c.tx.GameNames() {
		g := c.games[name]
		if g == nil || g.Over {
			continue
		}
		for _, seat := range g.Seats {
			if seat.Address == "" {
				continue
			}
			if p, err := c.tx.Player(seat.Address); err == nil && (p == nil || !slices.Contains(p.Games, name)) {
				c.fault(name, cureRecord, "%s holds the seat %s, but is not on file as playing", seat.Address, seat.Name)
			}
		}
	}
}
