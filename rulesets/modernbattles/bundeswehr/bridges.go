package bundeswehr

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var bridgeVerb = orders.Verb{
	Forms: []string{"bridge blow|spare"}, Role: orders.Answer,
	Help:     "In Bundeswehr, says whether NATO tries to blow the bridge that a Soviet unit has just reached. There is no second chance.",
	Examples: []string{"bridge blow"},
}

var bridgePolicy = orders.Policy{
	Kind: "bridge", Facts: []string{"stranded", "turn"}, Answers: []string{"blow|spare"},
	Help: "Demolition in Bundeswehr, `for` a hex at either end of a bridge. `stranded` counts the NATO units within 3 hexes of the bridge " +
		"on the side from which the Soviets come. The default tries to blow a bridge unless there is one.",
	Examples: []string{"standing bridge for 2601 2602 blow", "standing bridge when turn >= 6 spare", "standing bridge ask"},
}

const bridgeCondition = "bridge HEX is [not] blown"

const (
	// blowsUpTo is the highest die that demolishes a bridge [12.22].
	blowsUpTo = 3
	// strandedWithin is how near to a bridge a unit is taken to need it.
	strandedWithin = 3
)

// bridgesAt returns the bridges on the sides of a hex.
func (r *rules) bridgesAt(h hex.Hex) []terrain.Bridge {
	var bridges []terrain.Bridge
	for _, bridge := range r.Map.Bridges {
		if bridge.Entrance == h || bridge.Far == h {
			bridges = append(bridges, bridge)
		}
	}
	return bridges
}

func nameBridge(bridge terrain.Bridge) string {
	return fmt.Sprintf("%s (%s-%s)", bridge.Name, bridge.Entrance, bridge.Far)
}

// wired reports whether NATO still has its one chance to blow a bridge [12.24].
func (r *rules) wired(b *mb.Board, entrance hex.Hex) bool {
	return !r.noDemolition && !slices.Contains(b.Blown, entrance) && !slices.Contains(stateOf(b).Safe, entrance)
}

// Reactions gives NATO that chance when a Soviet unit comes to either end, in any
// phase [12.21].
func (r *rules) Reactions(b *mb.Board, u *mb.Unit, h hex.Hex) []engine.Step {
	var steps []engine.Step
	for _, bridge := range r.bridgesAt(h) {
		if u.Side == r.soviet && r.wired(b, bridge.Entrance) {
			steps = append(steps, reachBridge{approach{Entrance: bridge.Entrance, Unit: u.ID, Hex: h}})
		}
	}
	return steps
}

// approach is a Soviet unit's coming to a hex at one end of a bridge.
type approach struct {
	Entrance hex.Hex   `json:"entrance"`
	Unit     mb.UnitID `json:"unit"`
	Hex      hex.Hex   `json:"hex"`
}

func (a approach) bridge(b *mb.Board) terrain.Bridge {
	bridges := b.Setup().Map.Bridges
	return bridges[slices.IndexFunc(bridges, func(bridge terrain.Bridge) bool { return bridge.Entrance == a.Entrance })]
}

// across returns the hex at the other end.
func (a approach) across(b *mb.Board) hex.Hex {
	if a.Hex == a.Entrance {
		return a.bridge(b).Far
	}
	return a.Entrance
}

// stranded returns the NATO units near the bridge on the side of the Soviet unit.
func (a approach) stranded(b *mb.Board) []*mb.Unit {
	var units []*mb.Unit
	for u := range b.OnMap(stateOf(b).rules.nato) {
		if near := u.Hex.Distance(a.Hex); near <= strandedWithin && near < u.Hex.Distance(a.across(b)) {
			units = append(units, u)
		}
	}
	return units
}

// reachBridge puts the question to NATO, unless it has been settled meanwhile.
type reachBridge struct{ approach }

func (reachBridge) StepName() string { return "reach-bridge" }

func (s reachBridge) Do(p *engine.Play) {
	b, state, r := inPlay(p)
	if !r.wired(b, s.Entrance) {
		return
	}
	if p.BarUndo("NATO has had its chance to blow the bridge at " + s.bridge(b).Name); !p.Trial() {
		p.Push(bridgeChoice(s))
		return
	}
	state.Safe = append(state.Safe, s.Entrance)
	p.Announce(engine.Noted, r.Seat(r.nato), []hex.Hex{s.Hex}, "NATO may now try to blow the bridge at %s, and succeeds on a die of 1 to %d [12.2]",
		nameBridge(s.bridge(b)), blowsUpTo)
}

// bridgeChoice asks NATO whether to try, which it never has to [12.22].
type bridgeChoice struct{ approach }

func (bridgeChoice) StepName() string { return "bridge-choice" }

func (c bridgeChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*mb.Board)
	return []engine.Question{{
		Seat: b.Setup().Seat(stateOf(b).rules.nato), Kind: "bridge", Mode: engine.Choice, Verbs: []string{"bridge"},
		About: []string{c.Hex.String(), c.across(b).String()}, Facts: map[string]int{"stranded": len(c.stranded(b)), "turn": b.Turn},
	}}
}

func (c bridgeChoice) Read(_ engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	return engine.Then(settleBridge{approach: c.approach, Try: o.Has("blow")})
}

func (c bridgeChoice) Default(_ engine.View, q engine.Question) []engine.Step {
	return []engine.Step{settleBridge{approach: c.approach, Try: q.Facts["stranded"] == 0}}
}

func (c bridgeChoice) request(b *mb.Board) mb.Request {
	r := mb.Request{Wanted: "decide on a bridge", Examples: []string{"bridge blow", "bridge spare"}}
	r.Say("%s has reached the bridge at %s, in %s. A die of 1 to %d would blow it. If you spare it, or the die fails, it stands for good [12.24].",
		b.Unit(c.Unit), nameBridge(c.bridge(b)), c.Hex, blowsUpTo)
	if units := c.stranded(b); units != nil {
		r.Say("Near it on the Soviet side: %s.", roster.All(units))
	}
	return r
}

// settleBridge blows a bridge [12.23] or leaves it standing for good [12.24].
type settleBridge struct {
	approach
	Try bool `json:"try,omitempty"`
}

func (settleBridge) StepName() string { return "settle-bridge" }

func (s settleBridge) Do(p *engine.Play) {
	b, state, r := inPlay(p)
	say := func(format string, args ...any) {
		p.Announce(engine.Noted, r.Seat(r.nato), []hex.Hex{s.Hex, s.across(b)}, "%s reaches the bridge at %s. %s",
			b.Unit(s.Unit), nameBridge(s.bridge(b)), fmt.Sprintf(format, args...))
	}
	die, rolled := 0, false
	if s.Try {
		die, rolled = p.Roll(chart.DieSides)
	}
	switch {
	case !s.Try:
		say("NATO spares it, and it stands for good [12.22]")
	case !rolled:
		say("NATO tries to blow it, and needs a die of 1 to %d [12.22]", blowsUpTo)
	case die > blowsUpTo:
		say("NATO tries to blow it, die %d: it stands for good [12.24]", die)
	default:
		say("NATO tries to blow it, die %d: blown [12.23]", die)
		b.Blow(s.Entrance)
		return
	}
	state.Safe = append(state.Safe, s.Entrance)
}

// vetDemolition refuses an order about bridges that could never be used.
func (r *rules) vetDemolition(side mb.Side, o orders.Order) error {
	switch {
	case r.noDemolition:
		return engine.Refuse("18.37", "No bridge may be blown in this scenario").Try("Leave the order out.")
	case side != r.nato:
		return engine.Refuse("12.22", "Only NATO blows bridges").Try("Leave the order out.")
	}
	for _, name := range o.Units("for") {
		if h, _ := hex.Parse(name); r.bridgesAt(h) == nil {
			return noBridge(name)
		}
	}
	return nil
}

func noBridge(name string) error {
	return engine.Refuse("12.2", "%s is not a hex at the end of a bridge", name).Try("Name a bridge by the hex at either end of it.")
}

// Holds reads `bridge HEX is blown`.
func (r *rules) Holds(b *mb.Board, _ mb.Side, condition orders.Order) (bool, error) {
	h, _ := hex.Parse(condition.Value(orders.Hex))
	bridges := r.bridgesAt(h)
	switch len(bridges) {
	case 0:
		return false, noBridge(h.String())
	case 1:
		return slices.Contains(b.Blown, bridges[0].Entrance) != condition.Has("not"), nil
	}
	return false, engine.Refuse("12.2", "%s is at the end of %s", h, listBridges(bridges)).Try("Name the other end of the one that you mean.")
}

func listBridges(bridges []terrain.Bridge) string {
	var names []string
	for _, bridge := range bridges {
		names = append(names, nameBridge(bridge))
	}
	return orders.List(names, "and")
}
