package modernbattles

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Standard is the Exclusive of a game that changes nothing.
type Standard struct {
	*Setup
}

var (
	prohibitedHex  = &Bar{"5.21", "the terrain chart lets no unit enter that ground"}
	prohibitedSide = &Bar{"5.21", "the terrain chart lets no unit cross that river"}
	noContact      = &Bar{"6.14", "no unit fights across a river that none may cross"}
)

// Passage follows the terrain chart [5.21], unless a road [5.22] or a trail
// [5.23] crosses the hexside.
func (s Standard) Passage(_ *Counter, x Crossing) (MP, *Bar) {
	effects := s.charts.effects
	ground := effects[x.Ground]
	var across chart.Effect
	switch {
	case x.River:
		across = effects[chart.River]
	case x.Bridge:
		across = effects[chart.Bridge]
	case x.Stream:
		across = effects[chart.Stream]
	}
	switch {
	case ground.Prohibited:
		return 0, prohibitedHex
	case across.Prohibited:
		return 0, prohibitedSide
	case x.Road:
		return effects[chart.Road].Cost, nil
	case x.Trail:
		return effects[chart.Trail].Cost, nil
	}
	return ground.Cost + across.Cost, nil
}

// HasZone is true of every unit [6.11].
func (Standard) HasZone(*Counter) bool { return true }

// ZoneCrosses holds wherever movement is not prohibited [6.14].
func (s Standard) ZoneCrosses(_ *Counter, x Crossing) bool {
	effects := s.charts.effects
	return !s.blocks(x) && !effects[s.Map.Kind(x.From)].Prohibited && !effects[s.Map.Kind(x.To)].Prohibited
}

// Heeds makes every unit stop in an enemy zone [6.0].
func (Standard) Heeds(*Counter) Heed { return Heed{} }

// StackLimit forbids stacking [5.31].
func (Standard) StackLimit(Side, hex.Hex) (int, string) { return 1, "5.31" }

// TakesRoom is true of every unit.
func (Standard) TakesRoom(*Counter) bool { return true }

// Strongholds returns none.
func (Standard) Strongholds() []Stronghold { return nil }

// MayMove lets every unit move.
func (Standard) MayMove(*Board, *Unit) error { return nil }

// Moved has nothing to note.
func (Standard) Moved(*Board, *Unit) {}

// Entered has nothing to note.
func (Standard) Entered(*Board, *Unit, hex.Hex) *engine.Verdict { return nil }

// OwnMove leaves every unit to the standard rules.
func (Standard) OwnMove(*Board, *Unit, []hex.Hex) ([]engine.Step, error) { return nil, nil }

// OwnReach does likewise.
func (Standard) OwnReach(*Board, *Unit) []hex.Start { return nil }

// Halts stops no unit.
func (Standard) Halts(*Board, *Unit, hex.Hex, hex.Hex) *Bar { return nil }

// Reactions returns none.
func (Standard) Reactions(*Board, *Unit, hex.Hex) []engine.Step { return nil }

// Entries offers the unit's own hex, or its area.
func (Standard) Entries(b *Board, u *Unit) []hex.Hex {
	if u.Area != nil {
		return b.OpenEntries(u, u.Area.Hexes())
	}
	if u.Start == hex.None {
		return nil
	}
	return b.OpenEntries(u, []hex.Hex{u.Start})
}

// BarsExit bars no hex.
func (Standard) BarsExit(*Board, *Unit, hex.Hex) *Bar { return nil }

// MayEndMovement asks for nothing.
func (Standard) MayEndMovement(*Board) error { return nil }

// OwedMoves returns none.
func (Standard) OwedMoves(*Board) []string { return nil }

// Obliges makes units fight whenever their zones meet.
func (Standard) Obliges(_ *Board, _, _ *Unit, inZones bool) bool { return inZones }

// BarsAttack bars an attack across a prohibited hexside.
func (s Standard) BarsAttack(_ *Board, _ *Unit, x Crossing) *Bar {
	if s.blocks(x) {
		return noContact
	}
	return nil
}

// BarsArtillery bars nothing [8.61].
func (Standard) BarsArtillery(hex.Hex) *Bar { return nil }

// BarsAir bars nothing [9.13].
func (Standard) BarsAir(hex.Hex) *Bar { return nil }

// BarsFire bars nothing.
func (Standard) BarsFire(*Board, Side, *Unit, []hex.Hex) *Bar { return nil }

// VetAttack passes every attack.
func (Standard) VetAttack(*Board, Combat) error { return nil }

// Exchanges counts printed strengths, and leaves the choice to the attacker [7.65].
func (Standard) Exchanges() ExchangeRules { return ExchangeRules{} }

// Retreats makes every retreat end its full length away [7.74].
func (Standard) Retreats() RetreatRules {
	return RetreatRules{Case: "7.73", ZoneCase: "7.71", CrowdingCase: "5.31", TrappedCase: func(*Counter) string { return "7.74" }}
}

// RetreatStep ranks all steps alike.
func (Standard) RetreatStep(*Counter, Crossing) RetreatStep { return RetreatStep{} }

// Immovable is true of no unit.
func (Standard) Immovable(*Counter) bool { return false }

// BarsAdvance bars no victor [7.91].
func (Standard) BarsAdvance(*Board, *Unit) *Bar { return nil }

// Pursuit keeps to the paths of retreat [7.95].
func (Standard) Pursuit(_ *Board, paths [][]hex.Hex) [][]hex.Hex { return paths }

// Adjust leaves the figures as printed.
func (Standard) Adjust(*Counter) {}

// Support follows the scenario's schedule [9.0].
func (s Standard) Support(b *Board, side Side) int { return s.Scenario.Support(side, b.Turn) }

// EffectiveSupport counts every point [9.11].
func (Standard) EffectiveSupport(_ *Board, _ Side, _ []hex.Hex, points int) int { return points }

// TableForEachAttack keeps one table for a whole phase [7.62].
func (Standard) TableForEachAttack() bool { return false }

// BarsActive leaves the matter to the scenario's allowance [7.64].
func (Standard) BarsActive(*Board) *Bar { return nil }

// MobileOnly adds no case to that of fire alone [8.15].
func (Standard) MobileOnly(*Board, Combat) *Bar { return nil }

// Shifts leaves the one for terrain [7.42].
func (Standard) Shifts(*Board, Combat, Shift) []Shift { return nil }

// Rereading leaves the results as printed.
func (Standard) Rereading(*Board, Combat) *Rereading { return nil }

// NewLocal returns no state.
func (Standard) NewLocal() Local { return nil }

// Interlude adds no step.
func (Standard) Interlude(*Board, Moment) []engine.Step { return nil }

// Calls is true of no unit.
func (Standard) Calls(*Counter) bool { return false }

// Propose leaves the set-up as it is.
func (Standard) Propose(*Board, Side) {}

// VetSetUp passes every set-up.
func (Standard) VetSetUp(*Board, Side) error { return nil }

// Judge draws the game after its last turn, since victory conditions belong to
// the exclusive rules.
func (Standard) Judge(b *Board) *engine.Verdict {
	if b.LastPlayerTurn() {
		return &engine.Verdict{Text: "The last game-turn is over, and the game is drawn."}
	}
	return nil
}

// Vet passes every order.
func (Standard) Vet(engine.View, orders.Order) error { return nil }

// ReadOrder knows no verbs.
func (Standard) ReadOrder(_ *Board, o orders.Order, _ []orders.Order) ([]engine.Step, error) {
	return nil, engine.Refuse("", "This game has no order `%s`", o.Verb)
}

// Holds knows no conditions.
func (Standard) Holds(_ *Board, _ Side, condition orders.Order) (bool, error) {
	return false, engine.Refuse("", "This game has no condition `%s`", condition.Text)
}

// Request offers the default.
func (Standard) Request(engine.View) Request {
	return Request{Wanted: "answer", Text: []string{"A question is open."}, Examples: []string{"default"}}
}

// BotAnswer takes the default.
func (Standard) BotAnswer(engine.View) string { return "default\n" }

// Brief adds nothing.
func (Standard) Brief(*Board, Side, *engine.Sheet) {}

// Confide adds nothing.
func (Standard) Confide(engine.View, *engine.Sheet) {}
