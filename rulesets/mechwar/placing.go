package mechwar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var placeVerb = orders.Verb{
	Forms: []string{
		"place artillery|hasty|defensive|barrier|dummy [mines] HEX...", "place bridge|ferry HEX HEX [from HEX]", "place ramp HEX [facing HEX]", "place gap|off HEX...",
	},
	Help: "In the set-up, places what the scenario gives you: minefields, a bridge or a ferry between two banks, a secret firing ramp, or gaps in the canal escarpment. " +
		"If you have no more of that kind, the one that was placed first is moved, or the one that you take `from` a hex. `off` takes up all but bridges from some hexes.",
	Examples: []string{"place hasty mines 2914 2915", "place bridge 5311 5411", "place ramp 5012 facing 5412"},
	Everyday: true,
}

// placement is one thing that a side puts on the map in its set-up.
type placement struct {
	// What is the keyword of its order.
	What  string  `json:"what"`
	Hex   hex.Hex `json:"hex"`
	Other hex.Hex `json:"other,omitzero"`
	// From, if set, is an end of the bridge or ferry that is to be moved.
	From hex.Hex `json:"from,omitzero"`
}

func (placement) StepName() string { return "placement" }

// allotted returns how many of some kind a side may place.
func (b *Board) allotted(side *kit.Side, what string) int {
	a := b.Works.Allotments[side.Index]
	if kind := slices.Index(kit.MineNames, what); kind >= 0 {
		return a.Mines[kind]
	}
	return map[string]int{"bridge": a.Bridges, "ferry": a.Ferries, "ramp": a.Ramps, "gap": a.Gaps}[what]
}

// placed lists what a side has placed, with the oldest of each kind first.
func (b *Board) placed(side *kit.Side) (all []placement) {
	for _, m := range b.Mines {
		if m.Side == side.Index && !b.isGivenMinefield(m.Hex) {
			all = append(all, placement{What: m.Kind.String(), Hex: m.Hex})
		}
	}
	for _, s := range b.Spans {
		if s.Placed && s.Side == side.Index {
			all = append(all, placement{What: s.noun(), Hex: s.Banks[0], Other: s.Banks[1]})
		}
	}
	for _, g := range b.Gaps {
		if g.Placed && g.Side == side.Index {
			all = append(all, placement{What: "gap", Hex: g.Hex})
		}
	}
	for _, r := range b.Ramps {
		if r.Side == side.Index {
			all = append(all, placement{What: "ramp", Hex: r.Hex, Other: r.Facing})
		}
	}
	return all
}

func (s placement) isMines() bool { return slices.Contains(kit.MineNames, s.What) }

func (s placement) isSpan() bool { return s.What == "bridge" || s.What == "ferry" }

func (s placement) String() string {
	switch {
	case s.isMines():
		return fmt.Sprintf("%s minefield in %s", s.What, s.Hex)
	case s.isSpan():
		return fmt.Sprintf("%s %s-%s", s.What, s.Hex, s.Other)
	}
	return fmt.Sprintf("%s in %s", s.What, s.Hex)
}

func (s placement) isAt(h hex.Hex) bool { return s.Hex == h || s.isSpan() && s.Other == h }

// clashes reports whether two could not both be there, so that a side's later one replaces its earlier.
func (s placement) clashes(old placement) bool {
	switch {
	case s.What == "off": // a side must place all its bridges [209.56]
		return old.isAt(s.Hex) && old.What != "bridge"
	case s.isSpan():
		return s.What == old.What && sameBanks([2]hex.Hex{s.Hex, s.Other}, old.Hex, old.Other)
	}
	return s.Hex == old.Hex && (s.What == old.What || s.isMines() && old.isMines())
}

func (s placement) moves(old placement) bool { return old.What == s.What && old.isAt(s.From) }

// displaces lists what a placement takes up.
func (s placement) displaces(b *Board) []placement {
	all := b.placed(b.acting())
	gone := lists.Except(all, func(old placement) bool { return !s.clashes(old) })
	if i := slices.IndexFunc(all, s.moves); i >= 0 && len(gone) == 0 {
		gone = all[i : i+1]
	}
	alike := lists.Except(all, func(old placement) bool { return old.What != s.What || slices.Contains(gone, old) })
	if len(alike) > 0 && len(alike) >= b.allotted(b.acting(), s.What) {
		gone = lists.With(gone, alike[0])
	}
	return gone
}

func (r *reading) readPlace() error {
	o := r.order
	what := o.Keyword()
	hexes := hexesOf(o, "facing")
	var all []placement
	switch what {
	case "bridge", "ferry":
		all = []placement{{what, hexes[0], hexes[1], append(o.Hexes("from"), hex.None)[0]}}
	case "ramp":
		all = []placement{{What: what, Hex: hexes[0], Other: append(o.Hexes("facing"), r.gathersAt(r.side.Enemy))[0]}}
	default:
		for _, h := range hexes {
			all = append(all, placement{What: what, Hex: h})
		}
	}
	if err := r.vetAllotment(what, len(all)); err != nil {
		return err
	}
	for _, s := range all {
		if err := r.mayPlace(s); err != nil {
			return err
		}
		r.add(s)
	}
	return nil
}

// hexesOf lists an order's hexes, but for those of one clause.
func hexesOf(o orders.Order, but string) (hexes []hex.Hex) {
	for _, w := range o.Words {
		if h, _ := hex.Parse(w.Value); w.Slot == orders.Hex && w.Clause != but {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

func (r *reading) vetAllotment(what string, count int) error {
	rule, allotted := "206.5", r.allotted(r.side, what)
	if slices.Contains(kit.MineNames, what) {
		rule, what = "19.1", what+" minefield"
		if err := r.needs(kit.OptionMines, rule, "minefields for you"); err != nil && slices.Max(r.Works.Allotments[r.side.Index].Mines[:]) == 0 {
			return err
		}
	}
	switch {
	case what == "off":
	case allotted == 0:
		return engine.Refuse(rule, "You have no %s to place in this scenario", what).Try("Leave the order out.")
	case count > allotted:
		return engine.Refuse(rule, "You have %s, and this names %d hexes", orders.Counted(allotted, what), count).Try("Name no more than that.")
	}
	return nil
}

// mayPlace reports why the side that is setting up cannot put something where it is said to go.
func (b *Board) mayPlace(s placement) error {
	placed := b.placed(b.acting())
	area, own := b.Works.Allotments[b.acting().Index].Area, slices.ContainsFunc(placed, s.clashes)
	const cure = "Name another hex."
	switch {
	case s.What == "off" && !own && slices.ContainsFunc(placed, func(old placement) bool { return old.isAt(s.Hex) }):
		return engine.Refuse("209.56", "You must place all your bridges").Try("To move this one, write `place bridge HEX HEX from %s`.", s.Hex)
	case s.What == "off" && !own, s.From != hex.None && !slices.ContainsFunc(placed, s.moves):
		return engine.Refuse("206.5", "You have placed no such thing in %s", cmp.Or(s.From, s.Hex)).Try(cure)
	case s.isSpan():
		return b.maySpan(s, own)
	case s.isMines() && b.IsWater(s.Hex):
		return engine.Refuse("19.12", "%s is water, and cannot be mined", s.Hex).Try(cure)
	case s.isMines() && !own && b.hasMinefield(s.Hex):
		return engine.Refuse("19.13", "%s has a minefield already", s.Hex).Try(cure)
	case s.isMines() && slices.Contains(b.positions(b.acting().Enemy), s.Hex) && b.Ready[b.acting().Enemy.Index]:
		return engine.Refuse("19.1", "The enemy has set up in %s, so you could not have mined it", s.Hex).Try(cure)
	case s.isMines() && !b.InPlay(s.Hex), s.What == "ramp" && !b.Passable(s.Hex):
		return engine.Refuse("6.9", "No unit can stand in %s", s.Hex).Try(cure)
	case (s.isMines() || s.What == "ramp") && area != nil && !area.Contains(s.Hex):
		return engine.Refuse("206.5", "%s is not where you may place that", s.Hex).Try("Name a hex %s.", area.Words)
	case s.What == "ramp" && s.Other == s.Hex:
		return engine.Refuse("201.12", "A ramp cannot face its own hex").Try("Add `facing HEX`, with a hex from which you expect fire.")
	case s.What == "gap" && (!b.OnCanalEscarpment(s.Hex) || b.gapIn(s.Hex) && !own):
		return engine.Refuse("201.27", "%s has no canal escarpment to clear", s.Hex).Try("Name a hex on the bank that has.")
	}
	return nil
}

// maySpan is mayPlace for a bridge or a ferry. own says that the side has one like it there.
func (b *Board) maySpan(s placement, own bool) error {
	switch old, spanned := b.spanBetween(s.Hex, s.Other); {
	case s.What == "ferry" && !b.Navigable(s.Hex, s.Other):
		return engine.Refuse("24.1", "No river or canal runs between %s and %s", s.Hex, s.Other).Try("Name a hex on each bank.")
	case !b.Bridgeable(s.Hex, s.Other) && !b.Navigable(s.Hex, s.Other):
		return engine.Refuse("24.2", "No river, ditch or canal runs between %s and %s", s.Hex, s.Other).Try("Name a hex on each bank.")
	case spanned && !own:
		return engine.Refuse("24.2", "The %s is there already", old).Try("Name another crossing.")
	}
	if area := b.Works.Allotments[b.acting().Index].Area; area != nil && !area.Contains(s.Hex) && !area.Contains(s.Other) {
		return engine.Refuse("206.5", "%s is not where you may place that", s.Hex).Try("Name a crossing with an end %s.", area.Words)
	}
	return nil
}

// vetGaps refuses a set-up whose gaps do not lie side by side [208.56].
func (b *Board) vetGaps() error {
	var hexes []hex.Hex
	for _, s := range b.placed(b.acting()) {
		if s.What == "gap" {
			hexes = append(hexes, s.Hex)
		}
	}
	slices.Sort(hexes)
	for i := 1; i < len(hexes); i++ {
		if !slices.ContainsFunc(hexes[:i], hexes[i].Touches) {
			return engine.Refuse("208.56", "Your gaps in %s do not lie side by side", orders.ListHexes(hexes, "and")).Try("Name them all in one `place gap`.")
		}
	}
	return nil
}

func (s placement) assume(b *Board) {
	side := b.acting().Index
	for _, old := range s.displaces(b) {
		switch {
		case old.isMines():
			b.Mines = lists.Except(b.Mines, func(m Minefield) bool { return m.Hex == old.Hex })
		case old.isSpan():
			b.Spans = lists.Except(b.Spans, func(span Span) bool { return sameBanks(span.Banks, old.Hex, old.Other) })
		case old.What == "gap":
			b.Gaps = lists.Except(b.Gaps, func(g Gap) bool { return g.Hex == old.Hex })
		default:
			b.Ramps = lists.Except(b.Ramps, func(r Ramp) bool { return r.Hex == old.Hex && r.Side == side })
		}
	}
	switch {
	case s.isMines():
		b.Mines = lists.With(b.Mines, Minefield{Side: side, Hex: s.Hex, Kind: kit.MineKind(slices.Index(kit.MineNames, s.What))})
	case s.isSpan():
		b.setSpan(Span{Banks: [2]hex.Hex{s.Hex, s.Other}, Class: kit.HeaviestClass, Ferry: s.What == "ferry", Side: side, Placed: true})
	case s.What == "gap":
		b.Gaps = lists.With(b.Gaps, Gap{Hex: s.Hex, Side: side, Placed: true})
	case s.What == "ramp":
		b.Ramps = lists.With(b.Ramps, Ramp{side, s.Hex, s.Other})
	}
}

func (s placement) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, old := range s.displaces(f.Board) {
		if old != s {
			f.confide(f.acting(), "Taken up: %s.", old)
		}
	}
	if s.assume(f.Board); s.What != "off" {
		f.confide(f.acting(), "Placed: %s.", s)
	}
	if s.What == "ferry" && len(f.crewOf(f.acting(), s.Hex, s.Other)) < fullCrew {
		f.confide(f.acting(), "It needs %d squads of engineers at its ends, under Bound: `deploy` each there [29.22].", fullCrew)
	}
}
