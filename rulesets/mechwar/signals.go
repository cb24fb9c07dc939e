package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Nets is the state of a game's signals. Like the rest of the board, a list in it is replaced and never edited.
type Nets struct{}

const signalVerb = "signal"

var (
	signalVerbs      []orders.Verb
	signalPolicies   []orders.Policy
	signalSteps      []engine.Step
	signalTurnVerbs  []string
	signalSetUpVerbs []string
	// signalCovertKinds has the standing orders that take no `ask`, each with its case.
	signalCovertKinds map[string]string
)

// netsFor returns what a side, or with nil an onlooker, may know of it.
func (b *Board) netsFor(*kit.Side) Nets { return Nets{} }

// netsFit reports whether a saved one fits the components.
func (b *Board) netsFit() bool { return true }

// readSignalOrder reads one of signalTurnVerbs or signalSetUpVerbs.
func (r *reading) readSignalOrder() error { return nil }

// vetSignal judges a line of a signal plot, or a standing order of signalPolicies.
func (b *Board) vetSignal(engine.View, *kit.Side, orders.Order) error { return nil }

// signalsAt follows a counter's entry into a hex from another, which may be hex.None.
func (f *field) signalsAt(*Unit, hex.Hex) {}

// signalsAfterSegment follows the mover's movement segment.
func (f *field) signalsAfterSegment() {}

// recordSignals is the part of the record phase that is for signals.
func (f *field) recordSignals() {}

// busyWithSignals reports whether a unit under Bound is excused from moving by work on a line.
func (b *Board) busyWithSignals(*Unit) bool { return false }

// mayCallHelicopter reports why jamming keeps a helicopter from taking on a unit, if it does [26.54].
func (b *Board) mayCallHelicopter(_, _ *Unit) error { return nil }

// jamsGuidance reports whether a side's radio-guided weapons are jammed [26.55].
func (b *Board) jamsGuidance(*kit.Side) bool { return false }

// cutOffFromAir reports whether jamming keeps a side from giving its aircraft missions [26.56].
func (b *Board) cutOffFromAir(*kit.Side) bool { return false }

// radarOff reports whether an air defense unit has its search radar off [26.17].
func (b *Board) radarOff(*Unit) bool { return false }

// signalNotes returns what the roster says of the signals of one of the reader's units.
func (b *Board) signalNotes(*Unit) []string { return nil }

// signalRemarks tells a reader, who may be nil, of a side's signals.
func (b *Board) signalRemarks(_, _ *kit.Side) []string { return nil }

// signalMarkers returns those for a reader's map.
func (b *Board) signalMarkers(*kit.Side) []engine.Marker { return nil }

// requestSignals adds to the request for a side's set-up or move.
func (b *Board) requestSignals(*engine.Request, *kit.Side) {}

// workSignals writes the bot's orders for its signals, in the set-up and before each move. It
// returns the companies that it has taken charge of, which the rest of the bot then leaves alone.
func (b *bot) workSignals() []*kit.Company { return nil }

// shellWires follows the fall of shells in a hex [26.63].
func (f *field) shellWires(hex.Hex, Impact) {}

// betrayedBySignal reports whether a unit's visual signal keeps it in view of an observer with a line of sight [26.85].
func (b *Board) betrayedBySignal(_, _ *Unit) bool { return false }
