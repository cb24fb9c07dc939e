package modernbattles

import (
	"github.com/umpire/umpire/engine"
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
	ground := effects[s.Map.Kind(x.To)]
	var across effect
	switch {
	case x.River:
		across = effects[river]
	case x.Bridge:
		across = effects[bridge]
	}
	switch {
	case ground.prohibited:
		return 0, prohibitedHex
	case across.prohibited:
		return 0, prohibitedSide
	case x.Road:
		return effects[road].cost, nil
	case x.Trail:
		return effects[trail].cost, nil
	}
	return ground.cost + across.cost, nil
}

// HasZone is true of every unit [6.11].
func (Standard) HasZone(*Counter) bool { return true }

// ZoneCrosses holds wherever movement is not prohibited [6.14].
func (s Standard) ZoneCrosses(x Crossing) bool {
	effects := s.charts.effects
	return !s.blocks(x) && !effects[s.Map.Kind(x.From)].prohibited && !effects[s.Map.Kind(x.To)].prohibited
}

// StackLimit forbids stacking [5.31].
func (Standard) StackLimit(Side, hex.Hex) (int, string) { return 1, "5.31" }

// TakesRoom is true of every unit.
func (Standard) TakesRoom(*Counter) bool { return true }

// Strongholds returns none.
func (Standard) Strongholds() []Stronghold { return nil }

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

// Retreats makes every retreat end its full length away [7.74].
func (Standard) Retreats() RetreatRules {
	return RetreatRules{Case: "7.73", ZoneCase: "7.71", CrowdingCase: "5.31", TrappedCase: func(*Counter) string { return "7.74" }}
}

// RetreatStep ranks all steps alike.
func (Standard) RetreatStep(*Counter, Crossing) RetreatStep { return RetreatStep{} }

// Immovable is true of no unit.
func (Standard) Immovable(*Counter) bool { return false }

// Pursuit keeps to the paths of retreat [7.95].
func (Standard) Pursuit(_ *Board, paths [][]hex.Hex) [][]hex.Hex { return paths }

// NewLocal returns no state.
func (Standard) NewLocal() Local { return nil }

// MayMove lets every unit move.
func (Standard) MayMove(*Board, *Unit) error { return nil }

// Moved has nothing to note.
func (Standard) Moved(*Board, *Unit) {}

// Entered has nothing to note.
func (Standard) Entered(*Board, *Unit, hex.Hex) *engine.Verdict { return nil }

// Entries offers the unit's own hex, unless the enemy holds it.
func (Standard) Entries(b *Board, u *Unit) []hex.Hex {
	if b.Hostile(u.Start, u.Side) {
		return nil
	}
	return []hex.Hex{u.Start}
}

// ReadOrder knows no verbs.
func (Standard) ReadOrder(_ *Board, o orders.Order) ([]engine.Step, error) {
	return nil, engine.Refuse("", "This game has no order `%s`", o.Verb)
}

// Judge draws the game after its last turn, since victory conditions belong to
// the exclusive rules.
func (Standard) Judge(b *Board) *engine.Verdict {
	if b.LastPlayerTurn() {
		return &engine.Verdict{Text: "The last game-turn is over, and the game is drawn."}
	}
	return nil
}

// Brief adds nothing.
func (Standard) Brief(*Board, Side, *engine.Sheet) {}
