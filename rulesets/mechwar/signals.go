package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Nets is the state of a game's signals [26.0]. Like the rest of the board, a list in it is replaced and never edited.
type Nets struct {
	// Silent says which sides keep radio silence, and Hushed gives the clock at which each began to.
	Silent [2]bool `json:"silent,omitzero"`
	Hushed [2]int  `json:"hushed,omitzero"`
	// Jammed has the last game-turn in which each side's jammers were at work.
	Jammed  [2]int      `json:"jammed,omitzero"`
	Jammers []Jammer    `json:"jammers,omitempty"`
	Radars  []IdleRadar `json:"radars,omitempty"`
	Fixes   []Fix       `json:"fixes,omitempty"`

	// The rest is each side's secret. Furled has the units that are to send no visual signal.
	Handovers  []Handover   `json:"handovers,omitempty"`
	Furled     []kit.UnitID `json:"furled,omitempty"`
	Relays     []Relay      `json:"relays,omitempty"`
	Glimpses   []Glimpse    `json:"glimpses,omitempty"`
	Briefings  []Briefing   `json:"briefings,omitempty"`
	Wires      []Wire       `json:"wires,omitempty"`
	Cuts       []Cut        `json:"cuts,omitempty"`
	Linemen    []Lineman    `json:"linemen,omitempty"`
	Dispatches []Dispatch   `json:"dispatches,omitempty"`
	Rides      []Ride       `json:"rides,omitempty"`
	Calls      []Call       `json:"calls,omitempty"`
	Static     []Static     `json:"static,omitempty"`
}

var (
	signalVerbs     = []orders.Verb{signalPlotVerb, jamVerb, transferVerb, wireVerb, collectVerb, deliverVerb}
	signalPolicies  = []orders.Policy{locatePolicy, bearingPolicy, ambushPolicy}
	signalSteps     = []engine.Step{switchJammer{}, handOver{}, tendWire{}, passMessages{}}
	signalTurnVerbs = []string{"jam", "transfer", "wire", "collect", "deliver"}
	// signalCovertKinds has the standing orders that take no `ask`, each with its case.
	signalCovertKinds = map[string]string{"locate": "26.1", "bearing": "26.1", "ambush": "26.46"}
)

// netted reports whether the game has any electronic warfare.
func (b *Board) netted() bool {
	return b.Uses(kit.OptionJamming) || b.Uses(kit.OptionDirectionFinding)
}

// threatened reports whether a side could ever lose its radios, to jamming or by its own silence.
func (b *Board) threatened(side *kit.Side) bool {
	return b.netted() && (b.Jams(side.Enemy) || b.Finds(side.Enemy))
}

// needsThreat refuses an order for doing without radios to a side that never has to.
func (b *Board) needsThreat(side *kit.Side, rule, what string) error {
	if b.threatened(side) {
		return nil
	}
	return engine.Refuse(rule, "%s can neither jam nor locate your radios, so this game has no %s for you", side.Enemy.Name, what).
		Try("It needs a game with the option `%s` or `%s`.", kit.OptionJamming, kit.OptionDirectionFinding)
}

// netsFor returns what a side, or with nil an onlooker, may know of it.
func (b *Board) netsFor(own *kit.Side) Nets {
	n := &b.Nets
	if !b.netted() {
		return Nets{}
	}
	foreign := func(id kit.UnitID) bool { return b.Counter(id).Force.Side != own }
	known := Nets{
		Silent: n.Silent, Hushed: n.Hushed, Jammed: n.Jammed, Jammers: slices.Clone(n.Jammers), Radars: n.Radars, Fixes: n.Fixes,
		Handovers:  lists.Except(n.Handovers, func(h Handover) bool { return foreign(b.Signals.Finders[h.Set]) }),
		Furled:     lists.Except(n.Furled, foreign),
		Relays:     lists.Except(n.Relays, func(r Relay) bool { return foreign(r.Unit) }),
		Briefings:  lists.Except(n.Briefings, func(x Briefing) bool { return foreign(x.Helicopter) }),
		Wires:      lists.Except(n.Wires, func(w Wire) bool { return foreign(w.Unit) }),
		Cuts:       lists.Except(n.Cuts, func(c Cut) bool { return b.Sides[c.Side] != own }),
		Linemen:    lists.Except(n.Linemen, func(l Lineman) bool { return foreign(l.Unit) }),
		Dispatches: lists.Except(n.Dispatches, func(d Dispatch) bool { return b.Sides[d.Side] != own }),
		Rides:      lists.Except(n.Rides, func(r Ride) bool { return foreign(r.HQ) }),
		Calls:      lists.Except(n.Calls, func(c Call) bool { return foreign(c.Helicopter) }),
		Static:     lists.Except(n.Static, func(s Static) bool { return b.Sides[s.Side] != own }),
	}
	for i, j := range known.Jammers {
		known.Jammers[i].Covert = j.Covert && !foreign(j.Unit)
	}
	return known
}

// netsFit reports whether a saved one fits the components.
func (b *Board) netsFit() bool {
	n := &b.Nets
	unit := func(id kit.UnitID) bool { return between(int(id), 1, len(b.Units)) && b.Counter(id).Company != nil }
	unitOrNone := func(id kit.UnitID) bool { return id == 0 || unit(id) }
	return lists.Every(n.Jammers, func(j Jammer) bool { return unit(j.Unit) }) &&
		lists.Every(n.Radars, func(r IdleRadar) bool { return unit(r.Unit) }) &&
		lists.Every(n.Fixes, func(x Fix) bool { return unit(x.Unit) && (x.Hex == hex.None || b.allOnMap(x.Hex)) }) &&
		lists.Every(n.Handovers, func(h Handover) bool { return between(h.Set, 0, len(b.Signals.Finders)-1) && unitOrNone(h.Unit) }) &&
		lists.Every(n.Furled, unit) && lists.Every(n.Relays, func(r Relay) bool { return unit(r.Unit) }) &&
		lists.Every(n.Glimpses, func(g Glimpse) bool { return unit(g.Unit) && unit(g.By) }) &&
		lists.Every(n.Briefings, func(x Briefing) bool { return unit(x.Helicopter) && unit(x.HQ) }) &&
		lists.Every(n.Wires, func(w Wire) bool { return unit(w.Unit) && len(w.Hexes) > 0 && b.allOnMap(w.Hexes...) }) &&
		lists.Every(n.Cuts, func(c Cut) bool { return between(c.Side, 0, 1) && b.allOnMap(c.Hex) }) &&
		lists.Every(n.Static, func(s Static) bool { return between(s.Side, 0, 1) && b.allOnMap(s.Hex) }) &&
		lists.Every(n.Linemen, func(l Lineman) bool { return unit(l.Unit) }) &&
		lists.Every(n.Rides, func(r Ride) bool { return unit(r.HQ) }) && lists.Every(n.Calls, func(c Call) bool { return unit(c.Helicopter) }) &&
		lists.Every(n.Dispatches, func(d Dispatch) bool {
			addressed := d.Plan == nil && d.Directive != nil && b.companyCalled(d.To) != nil && lists.Every(d.Directive.Firing, unit) ||
				d.Plan != nil && d.Directive == nil && b.Battery(d.To) != nil && lists.Every(d.Plan.Missions, func(m Mission) bool { return b.allOnMap(m.Hex) })
			return addressed && between(d.Side, 0, 1) && unitOrNone(d.Bearer) && unitOrNone(d.From) && (d.Bearer == 0 || d.From != 0)
		})
}

// readSignalOrder reads one of signalTurnVerbs.
func (r *reading) readSignalOrder() error {
	switch r.order.Verb {
	case "jam":
		return r.readJam()
	case "transfer":
		return r.readHandover()
	case "wire":
		return r.readWire()
	}
	return r.keepingDoctrine(r.readErrand)
}

// vetSignal judges a line of a signal plot, or a standing order of signalPolicies.
func (b *Board) vetSignal(_ engine.View, side *kit.Side, o orders.Order) error {
	switch kind := o.Keyword(); {
	case o.Verb == signalVerb:
		return b.vetSignalLine(side, o)
	case kind == locatePolicy.Kind:
		return b.vetLocate(side, o)
	case kind == bearingPolicy.Kind && !b.Finds(side.Enemy):
		return refuseNoFinder(side.Enemy)
	case kind == ambushPolicy.Kind:
		return b.needsThreat(side, "26.46", "jammed ambushes")
	}
	return nil
}

// signalsAt follows a counter's entry into a hex from another, which may be hex.None.
func (f *field) signalsAt(u *Unit, from hex.Hex) {
	if !f.netted() || u.Flies() {
		return
	}
	f.stopJamming(u) // it has been driven from a close assault
	f.trampleWire(u, from)
	for _, squad := range lists.With(f.passengers(u), u) {
		f.payOutWire(squad, from, u.Hex)
	}
}

// signalsAfterSegment follows the mover's movement segment.
func (f *field) signalsAfterSegment() {
	if f.netted() {
		f.workOnLines(f.acting())
		f.briefHelicopters(f.acting())
		f.Nets.Calls = nil
	}
}

// signalsOfShot follows a unit's choice to fire on another.
func (f *field) signalsOfShot(u, target *Unit) {
	if f.netted() {
		f.passSighting(f.body(u), target)
		f.flushAmbush(target)
	}
}

// signalsOfLoss follows a unit's destruction, before any headquarters is replaced.
func (f *field) signalsOfLoss(u *Unit) {
	if f.netted() {
		f.stopJamming(u)
		f.loseGear(u)
		f.loseMessages(u)
		f.Nets.Glimpses = lists.Except(f.Nets.Glimpses, func(g Glimpse) bool { return g.Unit == u.ID || g.By == u.ID })
	}
}

// signalsAfterPhase ends what lasts only so long.
func (f *field) signalsAfterPhase() {
	if f.netted() {
		f.Nets.Relays = nil
		f.Nets.Glimpses = lists.Except(f.Nets.Glimpses, func(g Glimpse) bool { return g.Until <= f.clock() })
	}
}

// recordSignals is the part of the record phase that is for signals. Direction finding comes before breakdowns [26.1].
func (f *field) recordSignals() {
	if !f.netted() || f.play.Trial() {
		return
	}
	for _, side := range f.Sides {
		if f.jamming(side) {
			f.Nets.Jammed[side.Index] = f.Turn
		}
		f.findDirections(side)
	}
	f.rollBreakdowns()
}
