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
	MovementRules
	CombatRules
	OddsRules
	CampaignRules
	LetterRules
}

// GroundRules say where units may go and stand. The first four are tabulated for
// each kind of unit. So they depend on the components alone and, of the counter,
// only on the side, the type, the movement allowance and the traits that have no
// value. To change their answers during a game, Mark the unit.
type GroundRules interface {
	// Passage returns the cost of one step, or what bars it. The bar holds for
	// retreats and advances too.
	Passage(c *Counter, x Crossing) (MP, *Bar)
	// HasZone reports whether a unit exerts a zone of control [6.11].
	HasZone(c *Counter) bool
	// ZoneCrosses reports whether the zone of a unit in x.From reaches x.To [6.14].
	ZoneCrosses(c *Counter, x Crossing) bool
	// Heeds says what enemy zones mean to a unit's movement.
	Heeds(c *Counter) Heed
	// StackLimit returns how many units of a side a hex holds, and the case that says so.
	StackLimit(side Side, h hex.Hex) (int, string)
	// TakesRoom reports whether a unit counts toward that limit.
	TakesRoom(c *Counter) bool
	// Strongholds lists the hexes that defend themselves.
	Strongholds() []Stronghold
}

// MovementRules cover the movement phase, and coming onto the map and leaving it.
type MovementRules interface {
	// MayMove says why a unit may not move in this phase, if it may not.
	MayMove(b *Board, u *Unit) error
	// OwnMove plans the move of a unit that has rules of its own. For any other it
	// returns nil and no error. MayMove has been asked.
	OwnMove(b *Board, u *Unit, waypoints []hex.Hex) ([]engine.Step, error)
	// OwnReach returns the hexes to which such a unit could move, room aside, each with
	// its cost in MP. For any other unit it returns nil.
	OwnReach(b *Board, u *Unit) []hex.Start
	// Halts says why a unit that moves between two hexes must stop in the second,
	// zones of control aside. They are the same for its step onto the map. Every path
	// search calls it for every hex.
	Halts(b *Board, u *Unit, from, to hex.Hex) *Bar
	// Moved notes that a unit is making its move of this phase.
	Moved(b *Board, u *Unit)
	// Entered notes that a unit has entered a hex, in any way. A verdict ends the game.
	Entered(b *Board, u *Unit, h hex.Hex) *engine.Verdict
	// Reactions returns what a unit sets off by entering a hex, and changes nothing.
	// A move pauses there, and then goes as far as it still can. A retreat or an
	// advance is finished first, so the steps must see whether they are still due.
	Reactions(b *Board, u *Unit, h hex.Hex) []engine.Step
	// Entries lists the hexes in which a unit may arrive or be deployed, best first.
	Entries(b *Board, u *Unit) []hex.Hex
	// BarsExit says why a unit may not leave the map from a hex on its edge.
	BarsExit(b *Board, u *Unit, h hex.Hex) *Bar
	// MayEndMovement says what the phasing side has still to do in its movement phase.
	MayEndMovement(b *Board) error
	// OwedMoves returns orders that would do it, and nothing more, or nil.
	OwedMoves(b *Board) []string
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
	// BarsFire says why one gun, from afar, may not fire in a fight for some hexes,
	// or with a nil gun why a side's support may not. It is FPF unless the side is phasing.
	BarsFire(b *Board, side Side, gun *Unit, targets []hex.Hex) *Bar
	// VetAttack says what is wrong with a whole attack. It must pass every attack of
	// adjacent units that Obliges and BarsAttack can make mandatory.
	VetAttack(b *Board, c Combat) error
	// Exchanges describes how losses are counted in an exchange.
	Exchanges() ExchangeRules
	// Retreats describes the rules of retreat as a whole.
	Retreats() RetreatRules
	// RetreatStep judges one step of a retreat that Passage allows.
	RetreatStep(c *Counter, x Crossing) RetreatStep
	// Immovable reports whether a unit can never be displaced.
	Immovable(c *Counter) bool
	// BarsAdvance says why a victor may not advance at all.
	BarsAdvance(b *Board, u *Unit) *Bar
	// Pursuit returns the paths along which the victors may advance, given the
	// losers' paths of retreat [7.91].
	Pursuit(b *Board, paths [][]hex.Hex) [][]hex.Hex
}

// OddsRules say how a combat comes to its result.
type OddsRules interface {
	// Adjust changes the figures of a copy of a counter, by its traits alone.
	Adjust(c *Counter)
	// Support returns the ground support that a side has for this combat phase.
	Support(b *Board, side Side) int
	// EffectiveSupport returns how much of a side's support counts in a fight for some hexes.
	EffectiveSupport(b *Board, side Side, targets []hex.Hex, points int) int
	// TableForEachAttack reports whether the table may change within a phase, against 7.62.
	TableForEachAttack() bool
	// BarsActive says why the phasing side may not take up the Active table now.
	BarsActive(b *Board) *Bar
	// MobileOnly says why a combat is fought on the Mobile table whatever was chosen.
	MobileOnly(b *Board, c Combat) *Bar
	// Shifts returns the column shifts of a combat, in order, given the one that the
	// terrain chart makes. Nil leaves that one.
	Shifts(b *Board, c Combat, ground Shift) []Shift
	// Rereading returns how a combat's results are to be read, or nil for as printed.
	Rereading(b *Board, c Combat) *Rereading
}

// CampaignRules cover the course of the game.
type CampaignRules interface {
	// NewLocal returns the game's own state at the start.
	NewLocal() Local
	// Interlude returns the game's own steps for a moment of play, and changes nothing.
	Interlude(b *Board, m Moment) []engine.Step
	// Calls reports whether some rule can bring on a unit that the scenario holds back.
	Calls(c *Counter) bool
	// Propose amends the set-up that the umpire has just laid out for a side.
	Propose(b *Board, side Side)
	// VetSetUp says what is wrong with a side's finished set-up as a whole.
	VetSetUp(b *Board, side Side) error
	// Judge is called at the end of every player-turn. After the last it must
	// give a verdict. Neither it nor Entered has a say unless the scenario is JudgedAsPrinted.
	Judge(b *Board) *engine.Verdict
}

// LetterRules cover the game's own orders and questions, its reports and its bot.
type LetterRules interface {
	// Vet checks an order as its letter arrives, once its units and hexes are known to exist.
	Vet(v engine.View, o orders.Order) error
	// ReadOrder reads one of the folio's own verbs. later is the rest of the letter.
	ReadOrder(b *Board, o orders.Order, later []orders.Order) ([]engine.Step, error)
	// Holds evaluates one of the folio's own conditions.
	Holds(b *Board, side Side, condition orders.Order) (bool, error)
	// Request puts an open question of the folio's own, with at least one example.
	Request(v engine.View) Request
	// Brief adds the game's own matters to a side's report.
	Brief(b *Board, side Side, sheet *engine.Sheet)
	// Confide adds to it what only the reader may know, such as the state of his plots.
	Confide(v engine.View, sheet *engine.Sheet)
	// Plan tells the bot what its side is fighting for.
	Plan(v engine.View) Plan
	// BotAnswer writes the bot's letter for an open question of the folio's own.
	BotAnswer(v engine.View) string
}

// Moment is a point in the sequence of play at which a game may add steps.
type Moment uint8

// The moments. The steps of the first two are asked for before the game starts.
const (
	GameOpens    Moment = iota // before any free set-up
	SetUpOpens                 // before that of Board.Phasing
	TurnOpens                  // before the first order of a player-turn
	MovementEnds               // the combat phase has just opened
	DieThrown                  // asked for as Board.Combat has its die, and run after its advances
)

// Local is the state that only one game has. It is a pointer to plain data that
// marshals to JSON.
type Local interface {
	Clone() Local
}

// Bar is a standing prohibition. Reason completes "A cannot do that: ...".
type Bar struct {
	Case, Reason string
}

// Heed is how a unit treats enemy zones of control when it moves. The zero value
// stops in them [6.0].
type Heed struct {
	// Ignores lets it pass through them and leave them.
	Ignores bool
	// Shuns, if set, keeps it from moving or advancing into one.
	Shuns *Bar
}

// ExchangeRules hold for every exchange of a game [7.65].
type ExchangeRules struct {
	// Least is the lowest strength that any unit counts as.
	Least int
	// First, if set, picks the attackers that must be lost before others, by FirstCase.
	First     func(*Counter) bool
	FirstCase string
}

// Rereading turns the results of the table into others, by a case.
type Rereading struct {
	Case string
	Read func(Result) Result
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
	// Bar, if set, closes the step to retreats, though a move may take it.
	Bar *Bar
}
