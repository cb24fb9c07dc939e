package firemove

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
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

// LoadPosition checks what it reads, since a record's host may have written anything there.
func (r *rules) LoadPosition(data []byte) (engine.Position, error) {
	b := &Board{rules: r, Local: r.exclusive.NewLocal(), cells: make([]cell, r.Map.Size())}
	if err := json.Unmarshal(data, b); err != nil {
		return nil, err
	}
	_, seated := r.SideOf(b.Acting)
	switch {
	case len(b.Units) != len(r.Counters) || len(b.Hands) != len(r.Nations):
		return nil, fmt.Errorf("it has %d units of %d nations, and its components have %d of %d", len(b.Units), len(b.Hands), len(r.Counters), len(r.Nations))
	case b.Turn < 1 || b.Turn > mostTurns || b.Phasing < 0 || b.Phasing >= Sides || !seated || b.Phase > MobileCombat:
		return nil, errors.New("it is at a point that the sequence of play does not have")
	}
	markers := slices.Concat(slices.Concat(b.Hands...), b.Spent, b.Lost)
	if len(markers) > mostMarkers || slices.ContainsFunc(markers, func(id MarkerID) bool { return id < 0 || int(id) >= len(r.Markers) }) {
		return nil, errors.New("its markers do not fit its components")
	}
	for i, c := range r.Counters {
		u, h := &b.Units[i], b.Units[i].Hex
		u.Counter, u.Hex = c, hex.None
		if h != hex.None && (!r.Open(h) || b.At(h) != nil) || int(u.Post) > len(r.Posts) || u.Is(Reduced) && len(c.Faces) == 1 {
			return nil, fmt.Errorf("what it says of %s does not fit its components", c)
		}
		b.Put(u, h)
	}
	return b, nil
}

func (r *rules) Steps() []engine.Step {
	return append([]engine.Step{
		drawCounters{}, proposeDeployment{}, deployment{}, deployUnit{}, announceSetUp{},
		beginGameTurn{}, beginTurn{}, announceTurn{}, gathering{}, openPart{}, part{}, endPart{}, passAlly{}, finishShare{}, nextPhase{},
		endTurn{}, judge{}, moveUnit{}, remark{},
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
