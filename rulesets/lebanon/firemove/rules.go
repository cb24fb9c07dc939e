package firemove

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/victory"
)

// rules is a folio bound to one scenario. It implements engine.Rules.
type rules struct {
	*Setup
	folio     *Folio
	exclusive Exclusive
	grammar   *orders.Grammar
	blind     bool
	byName    map[string]UnitID // in lower case
	turnVerbs []string
	costs     sideCosts
	atlas     *atlas
	// terms are the scenario's own victory conditions, or nil, and exits each side's ways
	// off the map by them.
	terms     *victory.Terms
	exits     [sideCount][]hex.Hex
	asPrinted bool
}

func newRules(f *Folio, setup *Setup) (engine.Rules, error) {
	r := &rules{
		Setup: setup, folio: f, exclusive: System{setup}, grammar: orders.NewGrammar(f.Vocabulary()),
		blind: setup.Scenario.Uses(Blind), byName: map[string]UnitID{}, turnVerbs: f.turnVerbs(),
	}
	if f.Exclusive != nil {
		var err error
		if r.exclusive, err = f.Exclusive(setup); err != nil {
			return nil, err
		}
	}
	if err := r.readVictory(); err != nil {
		return nil, err
	}
	r.costs, r.atlas = r.tabulateCosts(), r.newAtlas()
	for _, c := range r.Counters {
		c.unhindered = c.Commando || r.exclusive.IgnoresZones(c)
		r.byName[strings.ToLower(c.Name)], r.byName[strings.ToLower(c.Label)] = c.ID, c.ID
	}
	for _, c := range r.Counters {
		// A name such as `and` or `late` would leave its unit beyond command.
		o, err := r.grammar.Parse("attack 0101 with " + c.Name + " " + c.Label)
		if err != nil || !slices.Equal(o.Units("with"), []string{c.Name, c.Label}) {
			return nil, c.place.Errorf("orders would not read %q as the name of a unit: rename it", c.Name)
		}
	}
	return r, r.vetPosts()
}

func (r *rules) Scenario() engine.Scenario { return r.Setup.Scenario.Scenario }

func (r *rules) Revision() int { return 1 + r.folio.Changes }

func (r *rules) Grammar() *orders.Grammar { return r.grammar }

func (r *rules) IsUnit(name string) bool {
	_, known := r.byName[roster.Bare(name)]
	return known
}

// sees reports whether a seat may look at a nation's markers while they are face down.
func (r *rules) sees(seat engine.Seat, n *Nation) bool { return n.Seat == seat && !r.blind }

func (r *rules) Start() (engine.Position, []engine.Step) {
	steps := []engine.Step{drawCounters{}}
	for _, seat := range r.setUp {
		steps = append(steps, proposeDeployment{Seat: seat})
	}
	return r.newBoard(), append(steps, beginGameTurn{Turn: 1})
}

func (r *rules) newBoard() *Board {
	b := &Board{
		rules: r, Turn: 1, Phase: Deployment, Acting: r.setUp[0], Local: r.exclusive.NewLocal(),
		Units: make([]Unit, len(r.Counters)), Hands: make([][]MarkerID, len(r.Nations)), cells: make([]cell, r.Map.Size()),
	}
	for i, c := range r.Counters {
		b.Units[i].Counter = c
	}
	return b
}

func (r *rules) Steps() []engine.Step {
	return append([]engine.Step{
		drawCounters{}, proposeDeployment{}, deployment{}, deployUnit{}, announceSetUp{},
		beginGameTurn{}, beginTurn{}, announceTurn{}, gathering{}, openPart{}, part{}, endPart{}, passAlly{}, finishShare{}, nextPhase{},
		endTurn{}, judge{}, moveUnit{}, exitUnit{}, remark{},
		proposeAttack{}, consentChoice{}, giveConsent{},
		declareCombat{}, bidTurn{}, bidChoice{}, setBid{}, placeMarker{}, showMarkers{}, resolveCombat{}, afterResult{}, endCombat{},
		loseStep{}, lossChoice{}, reduceUnit{}, eliminateUnit{},
		retreatUnits{}, retreatChoice{}, retreatAlong{}, makeRoom{}, displacementChoice{}, displaceUnit{},
		offerAdvance{}, advanceChoice{}, advanceUnit{},
	}, r.folio.Steps...)
}

// BoardOf returns the board on which a step is played.
func BoardOf(p *engine.Play) *Board { return p.Position().(*Board) }

// Seen returns a seat's own copy of the board.
func Seen(v engine.View) *Board { return v.Position().(*Board) }

// remark tells one seat something about its own order.
type remark struct {
	Seat engine.Seat `json:"seat"`
	Text string      `json:"text"`
}

func (remark) StepName() string { return "remark" }

func (s remark) Do(p *engine.Play) { p.Tell(engine.Unused, s.Seat, "%s", s.Text) }
