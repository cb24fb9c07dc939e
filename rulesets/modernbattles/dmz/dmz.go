// Package dmz holds the exclusive rules of DMZ: The Battle for South Korea,
// sections 11.0 to 22.0, and its components. Whatever it does not change is
// played by package modernbattles.
package dmz

import (
	"cmp"
	"embed"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

//go:embed components
var files embed.FS

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// The traits of counters, in units.txt and scenarios.txt.
const (
	american     = "us"
	division     = "division"      // with its name, or two joined by + [22.13]
	within       = "within"        // with the most hexes from the rest of its division at set-up
	nearInfantry = "near-infantry" // only infantry counts for that [22.12]
	readyReserve = "ready-reserve" // [22.14]
	inCamp       = "in-camp"       // it waits to be released [22.14]
	threeFirst   = "three-first"   // three such units come on their turn, and the rest after it [22.24]
	lateAt       = "late-at"       // with an entry hex that opens one turn late [22.34]
	afterChorwon = "after-chorwon" // [22.34]
	onAlarm      = "on-alarm"      // [22.35]
)

// Ruleset returns the game.
func Ruleset() *mb.Folio {
	return &mb.Folio{
		Game:          "dmz",
		Files:         component.BuiltIn(files),
		CaseFiles:     caseFiles,
		Traits:        []string{american, division, within, nearInfantry, readyReserve, inCamp, threeFirst, lateAt, afterChorwon, onAlarm},
		SpecialRules:  specialRules,
		VictoryRules:  []string{counterstrokeRule},
		TakesNoGround: mb.Commando,
		Forms:         append([]string{division + "=NAME", within + "=HEXES", lateAt + "=HEX"}, ruleForms...),
		Regions:       []string{"dmz", "North-Korea", "South-Korea", "northern-air-defense", "southern-air-defense", "seoul", "uijongbu", "chorwon"},
		Verbs:         []orders.Verb{bombVerb, replaceVerb},
		More:          orders.Vocabulary{Verbs: []orders.Verb{depleteVerb}, Policies: []orders.Policy{depletePolicy}},
		Steps: []engine.Step{
			rollSupport{}, rollRelease{}, releaseAttacked{}, bomb{}, commandoRoll{}, replace{}, callUp{},
			runDry{}, depletionChoice{}, deplete{},
		},
		Edges:     mb.EdgeRules{ColumnCase: "13.13", WithholdCase: "13.15", ExitCase: "14.0"},
		Exclusive: newRules,
	}
}

// rules are the exclusive rules, bound to one map and scenario.
type rules struct {
	mb.Standard
	schedule
	tables
	north, south mb.Side
	commandos    []mb.UnitID
	// The regions of map.txt.
	zone, northKorea, southKorea, northernAir, southernAir, seoul, uijongbu, chorwon *terrain.Region
}

func newRules(setup *mb.Setup) (mb.Exclusive, error) {
	north, south, err := setup.TwoSides("DMZ", "north", "south")
	if err != nil {
		return nil, err
	}
	region := setup.Map.Region
	r := &rules{
		Standard: mb.Standard{Setup: setup}, north: north, south: south,
		zone: region("dmz"), northKorea: region("North-Korea"), southKorea: region("South-Korea"),
		northernAir: region("northern-air-defense"), southernAir: region("southern-air-defense"),
		seoul: region("seoul"), uijongbu: region("uijongbu"), chorwon: region("chorwon"),
	}
	for _, c := range setup.Counters {
		if c.Type == mb.Commando {
			r.commandos = append(r.commandos, c.ID)
		}
	}
	if r.tables, err = readTables(setup.Tables); err != nil {
		return nil, err
	}
	if r.schedule, err = readSchedule(setup.Scenario, r.periods); err != nil {
		return nil, err
	}
	return r, cmp.Or(vetTraits(setup), readProposals(setup))
}

// state is what DMZ adds to a saved game. Its field names are permanent. A change
// replaces a list and never edits it, so that copies can share it.
type state struct {
	// Support is each side's ground support by the last roll [17.0].
	Support points `json:"support"`
	// Bombed is the last game-turn with a bomber strike, and Target the unit struck [19.11].
	Bombed int       `json:"bombed,omitempty"`
	Target mb.UnitID `json:"target,omitempty"`
	// Spent is the replacement points used, and Replaced the units that they bought [21.1].
	Spent    int         `json:"spent,omitempty"`
	Replaced []mb.UnitID `json:"replaced,omitempty"`
	// Released lists the U.S. units that are free to leave camp, and Releases is how
	// many more the South may choose [22.14].
	Released []mb.UnitID `json:"released,omitempty"`
	Releases int         `json:"releases,omitempty"`
	// Taken lists the hexes of Uijongbu and Chorwon that the North was last to enter [22.19].
	Taken []hex.Hex `json:"taken,omitempty"`

	rules *rules
}

func (s *state) Clone() mb.Local {
	c := *s
	return &c
}

func (r *rules) NewLocal() mb.Local { return &state{rules: r} }

func stateOf(b *mb.Board) *state { return b.Local.(*state) }

// inPlay returns what a step works with.
func inPlay(p *engine.Play) (*rules, *mb.Board) {
	b := mb.BoardOf(p)
	return stateOf(b).rules, b
}

func (r *rules) Interlude(b *mb.Board, m mb.Moment) []engine.Step {
	switch m {
	case mb.TurnOpens:
		return slices.Concat(r.supportRoll(b), r.releaseRoll(b))
	case mb.DieThrown:
		return slices.Concat(r.releaseByAttack(b), r.depletion(b))
	}
	return nil
}

func (r *rules) ReadOrder(b *mb.Board, o orders.Order, _ []orders.Order) ([]engine.Step, error) {
	if o.Verb == bombVerb.Name() {
		return r.readBomb(b, o.Hexes("")[0])
	}
	return r.readReplace(b, o)
}

func (r *rules) MayMove(b *mb.Board, u *mb.Unit) error {
	switch {
	case u.Has(readyReserve):
		return reserveMayMove(b, u)
	case u.Has(threeFirst):
		return vanguardMayEnter(b, u)
	}
	return mayLeaveCamp(b, u)
}

func (r *rules) OwnMove(b *mb.Board, u *mb.Unit, waypoints []hex.Hex) ([]engine.Step, error) {
	if u.Type == mb.Commando {
		return r.commandoMove(b, u, waypoints)
	}
	return nil, vetEarlyEntry(b, u, waypoints[0])
}

func (r *rules) BarsFire(b *mb.Board, _ mb.Side, gun *mb.Unit, targets []hex.Hex) *mb.Bar {
	switch {
	case commandoIn(b, targets):
		return fireOnCommando
	case gun != nil && r.justBombed(b, gun):
		return gunBombed
	}
	return nil
}

func (r *rules) MayEndMovement(b *mb.Board) error {
	if b.Phasing == r.north {
		return r.mustInfiltrate(b)
	}
	return r.mustDisperse(b)
}

func (r *rules) OwedMoves(b *mb.Board) (lines []string) {
	if b.Phasing == r.south {
		for _, d := range r.dispersal(b) {
			lines = append(lines, d.order())
		}
		return lines
	}
	// One commando at a time, since the next may want the same hex.
	for _, id := range r.commandos {
		if gap := r.infiltration(b, b.Unit(id)); gap != hex.None {
			return []string{departure{b.Unit(id), gap}.order()}
		}
	}
	return nil
}

// movedNow reports whether a unit has moved in this player-turn, even off the map.
func movedNow(b *mb.Board, u *mb.Unit) bool {
	return u.Is(mb.HasMoved) || u.Side == b.Phasing && u.Is(mb.Exited) && int(u.LeftOn) == b.Turn
}
