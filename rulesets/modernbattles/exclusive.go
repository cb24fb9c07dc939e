package modernbattles

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Exclusive is where one game's exclusive rules change the standard ones. A
// game embeds Standard and replaces the methods that it needs.
type Exclusive interface {
	GroundRules
	CombatRules
	CampaignRules
}

// GroundRules say where units may go and stand. Passage, HasZone and ZoneCrosses
// are tabulated when a scenario is opened, so they depend on the components alone.
type GroundRules interface {
	// Passage returns the cost of one step, or what bars it. The bar holds for
	// retreats and advances too. Of the counter, it may use only the side, the
	// type and the traits that have no value.
	Passage(c *Counter, x Crossing) (MP, *Bar)
	// HasZone reports whether a unit exerts a zone of control [6.11].
	HasZone(c *Counter) bool
	// ZoneCrosses reports whether zones reach across a hexside, both ways [6.14].
	ZoneCrosses(x Crossing) bool
	// StackLimit returns how many units of a side a hex holds, and the case that says so.
	StackLimit(side Side, h hex.Hex) (int, string)
	// TakesRoom reports whether a unit counts toward that limit.
	TakesRoom(c *Counter) bool
	// Strongholds lists the hexes that defend themselves.
	Strongholds() []Stronghold
}

// CombatRules say who fights, and how the losers give way.
type CombatRules interface {
	// Obliges reports whether a phasing unit and an adjacent enemy must fight
	// [7.11] [7.12], given whether each is in the other's zone of control.
	Obliges(b *Board, u, enemy *Unit, inZones bool) bool
	// BarsAttack says why a unit may not attack an adjacent hex, if it may not.
	BarsAttack(b *Board, u *Unit, x Crossing) *Bar
	// BarsArtillery and BarsAir say why no guns, or no aircraft, may take part in
	// a fight for a hex.
	BarsArtillery(h hex.Hex) *Bar
	BarsAir(h hex.Hex) *Bar
	// Retreats describes the rules of retreat as a whole.
	Retreats() RetreatRules
	// RetreatStep judges one step of a retreat that Passage allows.
	RetreatStep(c *Counter, x Crossing) RetreatStep
	// Immovable reports whether a unit can never be displaced.
	Immovable(c *Counter) bool
	// Pursuit returns the paths along which the victors may advance, given the
	// losers' paths of retreat [7.91].
	Pursuit(b *Board, paths [][]hex.Hex) [][]hex.Hex
}

// CampaignRules cover the course of the game.
type CampaignRules interface {
	// NewLocal returns the game's own state at the start.
	NewLocal() Local
	// MayMove says why a unit may not move in this phase, if it may not.
	MayMove(b *Board, u *Unit) error
	// Moved notes a move that has just been made in the movement phase.
	Moved(b *Board, u *Unit)
	// Entered notes that a unit has entered a hex, in any way. A verdict ends the game.
	Entered(b *Board, u *Unit, h hex.Hex) *engine.Verdict
	// Entries lists the hexes in which a unit may arrive or be deployed, best first.
	Entries(b *Board, u *Unit) []hex.Hex
	// ReadOrder reads one of the folio's own verbs.
	ReadOrder(b *Board, o orders.Order) ([]engine.Step, error)
	// Judge is called at the end of every player-turn. After the last it must
	// give a verdict.
	Judge(b *Board) *engine.Verdict
	// Brief adds the game's own matters to a side's report.
	Brief(b *Board, side Side, sheet *engine.Sheet)
	// Plan tells the bot what a side is fighting for.
	Plan(b *Board, side Side) Plan
}

// Local is the state that only one game has. It is a pointer to plain data that
// marshals to JSON.
type Local interface {
	Clone() Local
}

// Bar is a standing prohibition. Reason completes "A cannot do that: ...".
type Bar struct {
	Case, Reason string
}

// Stronghold is a hex with a defense strength of its own. The enemy can enter
// it only by advancing after a win there.
type Stronghold struct {
	Hex      hex.Hex
	Side     Side
	Strength int
	Name     string
	Case     string
}

// RetreatRules hold for every retreat of a game.
type RetreatRules struct {
	// Case is cited against a route that the rules rank below another, ZoneCase
	// against one into an enemy zone, and CrowdingCase for a unit lost to the
	// stacking limit.
	Case, ZoneCase, CrowdingCase string
	// TrappedCase gives the case by which a unit with no route is lost.
	TrappedCase func(*Counter) string
	// MayBend lets a retreat that has no other way end nearer than its length.
	MayBend bool
	// Scrambles is how many steps marked Scramble one retreat may hold, by
	// ScrambleCase.
	Scrambles    int
	ScrambleCase string
}

// RetreatStep is the rules' opinion of one step of a retreat.
type RetreatStep struct {
	// Rank orders the steps: a unit must take the lowest that it can survive.
	Rank int
	// Scramble marks a step of which a retreat may hold only a few.
	Scramble bool
}
