package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Sky is the state of a game's aircraft. Like the rest of the board, a list in it is replaced and never edited.
type Sky struct{}

const strikeVerb = "strike"

var (
	airVerbs      []orders.Verb
	airPolicies   []orders.Policy
	airSteps      []engine.Step
	airTurnVerbs  []string
	airSetUpVerbs []string
	// airCovertKinds has the standing orders that take no `ask`, each with its case.
	airCovertKinds map[string]string
)

// skyFor returns what a side, or with nil an onlooker, may know of it.
func (b *Board) skyFor(*kit.Side) Sky { return Sky{} }

// skyFits reports whether a saved one fits the components.
func (b *Board) skyFits() bool { return true }

// readAirOrder reads one of airTurnVerbs or airSetUpVerbs.
func (r *reading) readAirOrder() error { return nil }

// vetAir judges a line of a strike plot, or a standing order of airPolicies.
func (b *Board) vetAir(engine.View, *kit.Side, orders.Order) error { return nil }

// sealStrikes returns the steps that seal a side's strike plot, in its plot segment or the set-up.
func (b *Board) sealStrikes(*kit.Side) []engine.Step { return nil }

// plansAir reports whether a side has anything to decide about aircraft in the set-up.
func (b *Board) plansAir(*kit.Side) bool { return false }

// airKills returns a side's victory points for aircraft that it has shot down.
func (b *Board) airKills(*kit.Side) int { return 0 }

// airRemarks tells a reader, who may be nil, of a side's aircraft and air defenses.
func (b *Board) airRemarks(_, _ *kit.Side) []string { return nil }

// requestAir adds to the request for a side's set-up or move.
func (b *Board) requestAir(*engine.Request, *kit.Side) {}

// planStrikes writes the bot's orders for its aircraft, in the set-up and before each move.
func (b *bot) planStrikes() {}
