package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// targetsKind is that of the standing orders that say whether a side is asked for its fire orders.
const targetsKind = "targets"

// inPlayOrder returns the phasing side and then the other.
func (b *Board) inPlayOrder() []*kit.Side { return []*kit.Side{b.phasing(), b.phasing().Enemy} }

func (b *Board) firePlotName(late bool) string {
	if late {
		return "fire at the launchers in the " + b.occasion()
	}
	return "fire in the " + b.occasion()
}

// fireSteps returns those of a fire phase. Each side that has an enemy in sight seals its orders. The
// phasing side is offered the question, since it must be asked for its second movement anyway.
func (b *Board) fireSteps() (steps []engine.Step) {
	for _, side := range b.inPlayOrder() {
		if b.counters(side.Enemy, (*Unit).isUp) != nil {
			steps = append(steps, engine.Sealing{Seat: side.Seat, Verb: fireVerb, Kind: targetsKind, Name: b.firePlotName(false), Turn: b.Turn, Offered: side == b.phasing()})
		}
	}
	if steps == nil {
		return nil
	}
	return append(steps, declareMissiles{}, exchangeFire{})
}

// resume takes up the missiles that the side has declared, if that point of the phase is past.
func (g *gunnery) resume() {
	g.launched = g.Missiles
	for _, s := range g.Missiles {
		g.take(s)
	}
}

// planFire works out a side's shots: by its orders, and then by its standing orders for the units that
// those leave out, or that events have left without a shot.
func (b *Board) planFire(side *kit.Side, standing, lines []orders.Order) []Shot {
	g := b.gunneryOf(side, standing, inFirePhase)
	g.resume()
	var briefed []*Unit
	for _, o := range lines {
		units, _ := g.obey(o, lines) // it was judged as it was sealed
		briefed = append(briefed, units...)
	}
	rest := lists.Where(slices.Collect(g.army(side)), func(u *Unit) bool { return u.inGame() && !slices.Contains(briefed, u) })
	g.byStanding(rest, g.counters(side.Enemy, (*Unit).isUp), nil)
	return g.shots
}

// foreseenFire returns the shots that a view's side would take in this fire phase if it wrote nothing more.
func (b *Board) foreseenFire(v engine.View, side *kit.Side) []Shot {
	var sealed []orders.Order
	for _, plot := range v.Sealed() {
		if plot.Name == b.firePlotName(false) {
			sealed = plot.Lines
		}
	}
	draft, _ := v.Draft(fireVerb)
	return b.planFire(side, v.Standing(), b.amended(side, sealed, draft.Lines))
}

// declareMissiles has the face-down units that will fire missiles say so, and gives the enemy his
// attempt to spot them. If he spots any, he may amend his orders [10.A].
type declareMissiles struct{}

func (declareMissiles) StepName() string { return "declare-missiles" }

func (declareMissiles) Do(p *engine.Play) {
	f := fieldOf(p)
	if p.Trial() {
		return
	}
	var declared []Shot
	for _, side := range f.inPlayOrder() {
		shots := f.planFire(side, p.Standing(side.Seat), p.SealedPlot(side.Seat, f.firePlotName(false)))
		declared = append(declared, lists.Where(shots, func(s Shot) bool { return s.Ammo == kit.Msl && !f.unit(s.Firer).Up })...)
	}
	if f.Missiles, f.Declared = declared, true; declared == nil {
		return
	}
	f.announce(engine.Noted, nil, nil, "The %s.", f.Phase)
	for _, s := range declared {
		f.expose(s)
	}
	launching := func(u *Unit) bool { return slices.ContainsFunc(declared, func(s Shot) bool { return s.Firer == u.ID }) }
	for _, side := range f.inPlayOrder() {
		if hexes := slices.Compact(slices.Sorted(slices.Values(hexesOf(f.counters(side, launching))))); hexes != nil {
			f.announce(engine.Noted, side, hexes, "Missiles are declared from %s.", orders.ListHexes(hexes, "and"))
		}
	}
	f.attemptSpotting(launching)
	var steps []engine.Step
	for _, side := range f.inPlayOrder() {
		if f.counters(side.Enemy, func(u *Unit) bool { return u.Up && launching(u) }) != nil {
			steps = append(steps, engine.Sealing{Seat: side.Seat, Verb: fireVerb, Kind: targetsKind, Name: f.firePlotName(true), Turn: f.Turn})
		}
	}
	p.Push(steps...)
}

// exchangeFire resolves the fire of both sides at once [2].
type exchangeFire struct{}

func (exchangeFire) StepName() string { return "exchange-fire" }

func (exchangeFire) Do(p *engine.Play) {
	f := fieldOf(p)
	var shots []Shot
	for _, side := range f.inPlayOrder() {
		if p.Trial() && side.Seat != p.Author() {
			continue
		}
		lines := f.amended(side, p.TakePlot(side.Seat, f.firePlotName(false)), p.TakePlot(side.Seat, f.firePlotName(true)))
		shots = append(shots, f.planFire(side, p.Standing(side.Seat), lines)...)
	}
	opened := f.Missiles != nil
	if f.Missiles, f.Declared = nil, false; f.rehearsing() {
		f.preview(shots)
		return
	}
	if shots != nil && !opened {
		f.announce(engine.Noted, nil, nil, "The %s.", f.Phase)
	}
	f.volley(shots)
	f.attemptSpotting(f.gaveFire)
	f.unspot()
}

// amended returns the later orders, and then the earlier ones for the words that those do not repeat.
func (b *Board) amended(side *kit.Side, earlier, later []orders.Order) []orders.Order {
	lines := slices.Clone(later)
	for _, o := range earlier {
		rest, left := o.OnlyFor(func(word string) bool {
			units, _ := b.named(side, word)
			return !lists.Every(units, func(u *Unit) bool {
				return slices.ContainsFunc(later, func(o orders.Order) bool { return b.among(o.Units(""), u) })
			})
		})
		if left {
			lines = append(lines, rest)
		}
	}
	return lines
}

// preview tells the author of a check what shots his orders and standing orders come to.
func (f *field) preview(shots []Shot) {
	onArmor, pools := f.attacksOf(shots)
	for _, attacks := range append(onArmor, pools...) {
		var firers []*Unit
		for _, a := range attacks {
			firers = once(firers, a.firer)
		}
		side, target := firers[0].Side, attacks[0].target
		f.play.Emit(engine.Event{
			Kind: engine.Noted, Seat: side.Seat, To: []engine.Seat{side.Seat}, Hexes: []hex.Hex{target.Hex},
			Text: roster.All(firers) + " would fire at " + target.Name + ", " + f.oddsWords(attacks) + ".",
		})
	}
}
