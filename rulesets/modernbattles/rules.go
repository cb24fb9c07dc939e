package modernbattles

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/victory"
)

// rules is a folio bound to one scenario. It implements engine.Rules.
type rules struct {
	*Setup
	folio     *Folio
	exclusive Exclusive
	air       AirPower
	grammar   *orders.Grammar
	// The verbs of a player-turn: those of its movement phase alone, those of its combat phase, and all.
	movementVerbs, combatVerbs, turnVerbs []string
	// key is the terrain's effects, for a map's legend.
	key map[string]string
	// byName lists the units of any side that bear a name, which is in lower case.
	byName      map[string][]UnitID
	strongholds []Stronghold
	classes     sync.Map // classKey to *class
	atlases     atlases
	// terms are the scenario's own victory conditions, or nil. onlyExits has each side's
	// ways off the map, if those conditions alone allow any.
	terms     *victory.Terms
	onlyExits [][]hex.Hex
}

func newRules(f *Folio, setup *Setup) (engine.Rules, error) {
	r := &rules{Setup: setup, folio: f, exclusive: Standard{setup}, air: f.air(), grammar: orders.NewGrammar(f.Vocabulary())}
	if f.Exclusive != nil {
		var err error
		if r.exclusive, err = f.Exclusive(setup); err != nil {
			return nil, err
		}
	}
	r.byName, r.strongholds = map[string][]UnitID{}, r.exclusive.Strongholds()
	for _, c := range setup.Counters {
		c.class = r.classOf(c)
		for _, name := range c.names() {
			if name = roster.Bare(name); !slices.Contains(r.byName[name], c.ID) {
				r.byName[name] = append(r.byName[name], c.ID)
			}
		}
	}
	if err := r.readVictory(); err != nil {
		return nil, err
	}
	// Those conditions may have given the folio ways off the map.
	r.movementVerbs = slices.Concat([]string{"move"}, verbNames(r.folio.edgeVerbs()), verbNames(r.folio.Verbs))
	r.combatVerbs = slices.Clip(slices.Concat([]string{"table", "barrage", "attack", "done", "undo"}, verbNames(r.folio.CombatVerbs)))
	r.turnVerbs, r.key = slices.Clip(slices.Concat(r.combatVerbs, r.movementVerbs)), setup.charts.effects.Key()
	if err := r.vetNames(); err != nil {
		return nil, err
	}
	if err := r.newBoard().vetSetUp(); err != nil {
		return nil, err
	}
	if scenario.Authored(setup.Scenario.section) {
		if err := r.newBoard().proofread(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// vetNames tries each designation in an order, since a name such as `and` or `A.`
// would leave its unit beyond command.
func (r *rules) vetNames() error {
	for _, c := range r.Counters {
		letter := r.grammar.Read("attack 0101 with "+c.Name+" "+c.Name, r.IsUnit)
		if len(letter.Orders) != 1 || !slices.Equal(letter.Orders[0].Units("with"), []string{c.Name, c.Name}) {
			return c.place.Errorf("orders would not read %q as the name of a unit: rename it", c.Name)
		}
	}
	return nil
}

func (r *rules) Scenario() engine.Scenario { return r.Setup.Scenario.Scenario }

func (r *rules) Revision() int { return 1 + r.folio.Changes }

func (r *rules) Grammar() *orders.Grammar { return r.grammar }

func (r *rules) IsUnit(name string) bool { return r.byName[roster.Bare(name)] != nil }

func (r *rules) Start() (engine.Position, []engine.Step) {
	b, first := r.newBoard(), r.Setup.Scenario.First
	steps := r.exclusive.Interlude(b, GameOpens)
	for _, side := range r.Setup.Scenario.setUp {
		if b.Phasing = side; b.deployable(side) != nil {
			steps = slices.Concat(steps, r.exclusive.Interlude(b, SetUpOpens), []engine.Step{proposeDeployment{Side: side}, deployment{Side: side}})
		}
	}
	b.Phasing = first
	return b, append(steps, beginTurn{Turn: 1, Side: first})
}

func (r *rules) newBoard() *Board {
	b := &Board{rules: r, Turn: 1, Phasing: r.Setup.Scenario.First, Phase: Deployment, Local: r.exclusive.NewLocal()}
	b.Units = make([]Unit, len(r.Counters))
	for i, c := range r.Counters {
		if c.Arrives == 0 && !c.Deploys {
			b.Units[i].Hex = c.Start
		}
	}
	b.ready()
	return b
}

// ready gives the units of a new or loaded board their counters, and indexes them.
func (b *Board) ready() {
	for i, c := range b.rules.Counters {
		b.Units[i].Counter = c
		b.amend(&b.Units[i])
	}
	b.index()
}

// vetSetUp finds the mistakes in a scenario that no game could start from.
func (b *Board) vetSetUp() error {
	for _, u := range b.Units {
		switch {
		case u.Start == hex.None || u.Area != nil:
		case b.rules.charts.effects[b.rules.Map.Kind(u.Start)].Prohibited:
			return u.place.Errorf("this puts %s in %s, which no unit may enter: change the hex or the map", u.Name, u.Start)
		case u.Hex == hex.None:
		case b.excess(u.Side, u.Hex) > 0 && !u.Has(Stacked):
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
	if b.Turn < 0 || b.Turn > mostTurns {
		return nil, fmt.Errorf("it is in game-turn %d, which no scenario has", b.Turn)
	}
	for i, c := range r.Counters {
		u := &b.Units[i]
		strayed := u.Hex != hex.None && !r.Map.Contains(u.Hex)
		if strayed || u.Owner != nil && (*u.Owner < 0 || *u.Owner >= r.Sides()) || u.Drawn > 0 && (c.Pool == nil || int(u.Drawn) > len(c.Pool.Strengths)) {
			return nil, fmt.Errorf("what it says of %s does not fit its components", c)
		}
	}
	b.ready()
	return b, nil
}

func (r *rules) Steps() []engine.Step {
	return append([]engine.Step{
		proposeDeployment{}, deployment{}, deployUnit{}, announceSetUp{},
		beginTurn{}, announceTurn{}, playerTurn{}, moveUnit{}, resumeMove{}, exitUnit{}, beginCombat{}, endTurn{},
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

// Seen returns a seat's own copy of the board, and its side, which for
// engine.Onlooker is NoSide.
func Seen(v engine.View) (*Board, Side) {
	b := v.Position().(*Board)
	side, _ := b.rules.Setup.Scenario.Side(v.Seat())
	return b, side
}
