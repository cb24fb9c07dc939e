package modernbattles

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// rules is a folio bound to one scenario. It implements engine.Rules.
type rules struct {
	*Setup
	folio     *Folio
	exclusive Exclusive
	air       AirPower
	grammar   *orders.Grammar
	byName    [sides]map[string]UnitID // in lower case
	tabulated
}

func newRules(f *Folio, setup *Setup) (engine.Rules, error) {
	r := &rules{Setup: setup, folio: f, exclusive: Standard{setup}, air: f.air(), grammar: orders.NewGrammar(f.Vocabulary())}
	if f.Exclusive != nil {
		var err error
		if r.exclusive, err = f.Exclusive(setup); err != nil {
			return nil, err
		}
	}
	for side := range r.byName {
		r.byName[side] = map[string]UnitID{}
	}
	for _, c := range setup.Counters {
		for _, name := range c.names() {
			r.byName[c.Side][strings.ToLower(name)] = c.ID
		}
	}
	r.tabulate()
	if err := r.newBoard().vetSetUp(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *rules) Scenario() engine.Scenario { return r.Setup.Scenario.Scenario }

func (r *rules) Grammar() *orders.Grammar { return r.grammar }

func (r *rules) IsUnit(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(r.byName[:], func(names map[string]UnitID) bool {
		_, ok := names[name]
		return ok
	})
}

func (r *rules) Start() (engine.Position, []engine.Step) {
	var steps []engine.Step
	for side := range Side(sides) {
		if slices.ContainsFunc(r.Counters, func(c *Counter) bool { return c.Side == side && c.Deploys }) {
			steps = append(steps, proposeDeployment{Side: side}, deployment{Side: side})
		}
	}
	return r.newBoard(), append(steps, beginTurn{Turn: 1, Side: r.Setup.Scenario.First})
}

func (r *rules) newBoard() *Board {
	b := &Board{rules: r, Turn: 1, Phasing: r.Setup.Scenario.First, Phase: Deployment, Local: r.exclusive.NewLocal()}
	for _, c := range r.Counters {
		u := Unit{Counter: c}
		if c.Arrives == 0 && !c.Deploys {
			u.Hex = c.Start
		}
		b.Units = append(b.Units, u)
	}
	b.index()
	return b
}

// vetSetUp finds the mistakes in a scenario that no game could start from.
func (b *Board) vetSetUp() error {
	for _, u := range b.Units {
		switch {
		case b.rules.charts.effects[b.rules.Map.Kind(u.Start)].prohibited:
			return u.place.Errorf("this puts %s in %s, which no unit may enter: change the hex or the map", u.Name, u.Start)
		case u.Hex == hex.None:
		case b.excess(u.Side, u.Hex) > 0:
			return u.place.Errorf("this puts more units in %s than the stacking limit allows: move %s", u.Hex, u.Name)
		case b.Hostile(u.Hex, u.Side):
			return u.place.Errorf("this puts %s in %s, which the enemy holds: move it", u.Name, u.Hex)
		}
	}
	return nil
}

func (r *rules) LoadPosition(data []byte) (engine.Position, error) {
	b := &Board{rules: r, Local: r.exclusive.NewLocal()}
	if err := json.Unmarshal(data, b); err != nil {
		return nil, err
	}
	if len(b.Units) != len(r.Counters) {
		return nil, fmt.Errorf("it has %d units and its components have %d", len(b.Units), len(r.Counters))
	}
	for i, c := range r.Counters {
		b.Units[i].Counter = c
	}
	b.index()
	return b, nil
}

func (r *rules) Steps() []engine.Step {
	return append([]engine.Step{
		proposeDeployment{}, deployment{}, deployUnit{},
		beginTurn{}, announceTurn{}, playerTurn{}, moveUnit{}, beginCombat{}, endTurn{},
		chooseTable{}, announceBarrages{}, openFire{},
		declareAttack{}, protectiveFire{}, giveFire{}, resolveCombat{}, endCombat{},
		takeLosses{}, lossChoice{}, eliminateUnits{},
		retreatUnits{}, retreatChoice{}, retreatAlong{},
		makeRoom{}, displacementChoice{}, displaceUnit{},
		offerAdvance{}, advanceChoice{}, advanceUnit{}, remark{},
	}, r.folio.Steps...)
}

// BoardOf returns the board on which a step is played.
func BoardOf(p *engine.Play) *Board { return p.Position().(*Board) }

// seen returns a seat's own copy of the board, and its side.
func seen(v engine.View) (*Board, Side) {
	b := v.Position().(*Board)
	side, _ := b.rules.Setup.Scenario.Side(v.Seat())
	return b, side
}
