package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/victory"
)

// scenarioExitCase is cited about an exit that only a scenario's own conditions allow.
const scenarioExitCase = "5.0"

// JudgedAsPrinted reports whether the game's own victory conditions hold. If not, the
// standard rules score the scenario's, and a game must keep its own out of reports and plans.
func (s *Scenario) JudgedAsPrinted() bool { return s.asPrinted }

// Objectives returns the ground that the scenario's own victory conditions are about.
func (b *Board) Objectives() []hex.Hex {
	if b.rules.terms == nil {
		return nil
	}
	return b.rules.terms.Ground()
}

// readVictory reads the scenario's own conditions. If they reward an exit in a game that
// has none, they open those hexes.
func (r *rules) readVictory() (err error) {
	b := r.newBoard()
	anyUnit := func(side int, test func(*Unit) bool) bool {
		return b.Where(func(u *Unit) bool { return int(u.Side) == side && test(u) }) != nil
	}
	field := victory.Field{
		Map: r.Map, Turns: r.Setup.Scenario.Turns,
		Admits: func(side int, h hex.Hex) bool {
			return anyUnit(side, func(u *Unit) bool { return u.Hex == h || b.Fits(u, h) })
		},
		LetsOut: func(side int, h hex.Hex) bool {
			return anyUnit(side, func(u *Unit) bool { return b.Fits(u, h) && r.exclusive.BarsExit(b, u, h) == nil && b.stepsOff(u, h) })
		},
	}
	for side := range r.Sides() {
		field.Sides = append(field.Sides, victory.Side{Name: r.SideName(side), Seats: []engine.Seat{r.Seat(side)}})
	}
	for _, c := range r.Counters {
		field.Counters = append(field.Counters, c.forVictory())
	}
	if r.terms, err = victory.Read(r.Setup.Scenario.section.Rows, field); err != nil {
		return err
	}
	if r.terms != nil && r.terms.HasExits() && r.folio.Edges.ExitCase == "" {
		folio := *r.folio
		folio.Edges.ExitCase = scenarioExitCase
		for side := range r.Sides() {
			r.onlyExits = append(r.onlyExits, r.terms.Exits(int(side)))
		}
		r.folio = &folio
	}
	return nil
}

func (b *Board) stepsOff(u *Unit, h hex.Hex) bool {
	_, bar := b.rules.exclusive.Passage(u.Counter, b.rules.overEdge(h, b.rules.Map.Kind(h)))
	return bar == nil
}

func (c *Counter) forVictory() victory.Counter {
	return victory.Counter{Side: int(c.Side), Words: []string{strings.ToLower(c.Name), strings.ToLower(c.Group), string(c.Symbol)}}
}

func (b *Board) takesGround(u *Unit) bool { return u.Type != b.rules.folio.TakesNoGround }

func (b *Board) standing() victory.Standing {
	var units []victory.Unit
	for i := range b.Units {
		if u := &b.Units[i]; u.Hex != hex.None && b.takesGround(u) {
			units = append(units, victory.Unit{Side: int(u.Side), Hex: u.Hex})
		}
	}
	return b.rules.terms.Standing(&b.Tally, units)
}

// entered notes a unit's new hex, and returns a verdict if that ends the game.
func (b *Board) entered(u *Unit) *engine.Verdict {
	if b.rules.terms != nil && b.takesGround(u) {
		b.rules.terms.Entered(&b.Tally, victory.Unit{Side: int(u.Side), Hex: u.Hex})
	}
	if verdict := b.rules.exclusive.Entered(b, u, u.Hex); b.rules.Setup.Scenario.asPrinted {
		return verdict
	}
	return nil
}

// departed scores a unit that is leaving play. None that goes before the first turn counts.
func (b *Board) departed(u *Unit, how Status) {
	switch terms := b.rules.terms; {
	case terms == nil || b.Phase == Deployment:
	case how == Eliminated:
		terms.Eliminated(&b.Tally, u.forVictory())
	case how == Exited && b.takesGround(u):
		terms.Exited(&b.Tally, victory.Unit{Side: int(u.Side), Hex: u.Hex})
	}
}

// settle gives each side the ground on which it has set up.
func (b *Board) settle() {
	for _, u := range b.Where(func(u *Unit) bool { return u.Hex != hex.None }) {
		b.entered(u)
	}
	if b.rules.terms != nil {
		b.standing().Settle()
	}
}

// judge scores the end of a player-turn, and returns the verdict if the game is over.
func (b *Board) judge(p *engine.Play) *engine.Verdict {
	if b.rules.terms != nil {
		verdict := b.standing().Close(p, victory.Moment{GameTurn: b.GameTurnEnds(), Game: b.LastPlayerTurn()})
		if verdict != nil || !b.rules.Setup.Scenario.asPrinted {
			return verdict
		}
	}
	return b.rules.exclusive.Judge(b)
}

// briefVictory adds the scenario's own conditions to a sheet, with an exit that would count.
func (b *Board) briefVictory(side Side, sheet *engine.Sheet) {
	if b.rules.terms == nil {
		return
	}
	b.standing().Brief(sheet)
	exits := b.rules.terms.Exits(int(side))
	if sheet.Wanted == "" || b.Phasing != side || b.Phase != MovementPhase || len(exits) == 0 || !slices.Contains(sheet.Examples, "done") {
		return
	}
	sheet.Request = append(sheet.Request, "`exit UNIT HEX` takes a unit off the map for good, by a hex marked E.")
	for u := range b.OnMap(side) {
		ways := b.Exits(u)
		if i := slices.IndexFunc(ways, func(way hex.Start) bool { return slices.Contains(exits, way.Hex) }); i >= 0 {
			sheet.Examples = slices.Insert(sheet.Examples, 0, "exit "+u.Name+" "+ways[i].Hex.String())
			return
		}
	}
}

// plan is the game's own, with goals for the scenario's conditions.
func (r *rules) plan(v engine.View) Plan {
	plan := r.exclusive.Plan(v)
	if r.terms == nil {
		return plan
	}
	// These are the worths that the games give their own objectives and units.
	const goalWorth, unitWorth = 30, 8
	b, side := Seen(v)
	var from []hex.Hex
	for _, u := range b.Where(func(u *Unit) bool { return u.Side == side && u.Type != Artillery && (u.Hex != hex.None || b.due(u)) }) {
		if u.Hex != hex.None {
			from = append(from, u.Hex)
		} else if u.Start != hex.None {
			from = append(from, u.Start)
		}
	}
	own := b.standing().Plan(int(side), from)
	if !r.Setup.Scenario.asPrinted {
		plan.Goals, plan.Reserves = nil, false
		plan.Kill, plan.Loss = unitWorth+2*unitWorth*own.Kill/victory.FullWorth, unitWorth+unitWorth*own.Loss/victory.FullWorth
	}
	for _, g := range own.Goals {
		goal := Goal{Hex: g.Hex, Worth: max(2, goalWorth*g.Worth/victory.FullWorth), Units: g.Units, Exit: g.Exit}
		if goal.Fits = func(u *Unit) bool { return u.Type == Artillery || b.Fits(u, g.Hex) }; g.Exit {
			goal.Worth, goal.Fits = 2, func(u *Unit) bool {
				_, bar := b.exitCost(u, g.Hex)
				return bar == nil && b.Fits(u, g.Hex)
			}
		}
		plan.Goals = append(plan.Goals, goal)
	}
	if own.Kill == victory.FullWorth || plan.Goals == nil {
		plan.Goals = append(plan.Goals, Standard{r.Setup}.Plan(v).Goals...)
	}
	return plan
}
