package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var locatePolicy = orders.Policy{
	Kind: "locate", Facts: []string{"turn"}, Answers: []string{"none", "[target UNIT...] [at headquarters|artillery|jammers|radars...]"},
	Help: "What a unit with direction finding gear listens for at the end of each game-turn, if it is on Overwatch. `target` names enemies that come before all, " +
		"and `at` the kinds to try, best first. By default it tries a working jammer, and otherwise each face-down emitter in turn, the loudest first.",
	Examples: []string{"standing locate target 1HQ", "standing locate for B5 at artillery headquarters"},
}

var bearingPolicy = orders.Policy{
	Kind: "bearing", Answers: []string{"toward HEX"},
	Help:     "Which hex you give away when direction finding locates a unit of yours: of its own and those next to it, the nearest to this. By default a secret die chooses.",
	Examples: []string{"standing bearing for 1HQ toward 2914"},
}

// emitterKinds has the word by which a standing order knows each kit.Emitter.
var emitterKinds = [...]string{"headquarters", "headquarters", "artillery", "radars", "jammers"}

// Fix is what direction finding has made of a unit: the last game-turn in which it was Tried, and
// the Hex that was given away in the last Turn in which it was found.
type Fix struct {
	Unit  kit.UnitID `json:"unit"`
	Tried int        `json:"tried"`
	Hex   hex.Hex    `json:"hex,omitzero"`
	Turn  int        `json:"turn,omitzero"`
}

func refuseNoFinder(side *kit.Side) error {
	return engine.Refuse("26.1", "%s has no direction finding in this game", side.Name).
		Try("It needs a game with the option `%s`, which gives it to both sides.", kit.OptionDirectionFinding)
}

// detection returns a unit's radio detection value, or 0 if it has none [26.11].
func (b *Board) detection(u *Unit) int {
	if kind, emits := u.Emits(); emits {
		return b.Signals.Detection[kind][b.Signals.Schools[u.side().Index]]
	}
	return 0
}

func (b *Board) vetLocate(side *kit.Side, o orders.Order) error {
	if !b.Finds(side) {
		return refuseNoFinder(side)
	}
	for _, word := range o.Units("target") {
		if !slices.ContainsFunc(b.units(b.Named(roster.Bare(word))), func(u *Unit) bool { return b.detection(u) > 0 }) {
			return engine.Refuse("26.11", "%s has no radio detection value", word).Try("Name a headquarters, a mortar, a jammer or a search radar.")
		}
	}
	kinds := o.Values("at", orders.Keyword)
	for u := range b.army(side.Enemy) {
		if kind, _ := u.Emits(); b.detection(u) > 0 && slices.Contains(kinds, emitterKinds[kind]) {
			return nil
		}
	}
	if kinds == nil || o.Units("target") != nil {
		return nil
	}
	return engine.Refuse("26.11", "%s has no %s that can be located", side.Enemy.Name, orders.List(kinds[1:], "or")).Try("Leave the order out, and you listen for all that he has.")
}

// audible reports whether a unit could be located in this record phase, by what its enemy knows.
func (b *Board) audible(u *Unit) bool {
	began := b.Turn * len(phaseLetters)
	switch kind, _ := u.Emits(); {
	case b.detection(u) == 0 || u.Up || u.Known.Strength == 0 || u.Known.Left || u.Force.Arrives > b.Turn: // [26.12]
		return false
	case kind == kit.JammerNoise: // [26.16]
		return b.jammerOf(u).On
	case kind == kit.SearchRadar: // [26.17]
		return !slices.ContainsFunc(b.Nets.Radars, func(r IdleRadar) bool { return r.Unit == u.ID && r.Since < began })
	}
	side := u.side()
	return b.Nets.Jammed[side.Enemy.Index] != b.Turn && (!b.Nets.Silent[side.Index] || b.Nets.Hushed[side.Index] >= began) // [26.15] [26.16]
}

func (b *Board) fixOn(u *Unit) Fix {
	if i := slices.IndexFunc(b.Nets.Fixes, func(x Fix) bool { return x.Unit == u.ID }); i >= 0 {
		return b.Nets.Fixes[i]
	}
	return Fix{Unit: u.ID}
}

// findDirections makes one attempt for each of a side's sets that is on the map and on Overwatch [26.1] [26.18].
func (f *field) findDirections(side *kit.Side) {
	for finder := range f.army(side) {
		if f.gearOf(finder) < 0 || !f.body(finder).onMap() || f.command(finder) != Overwatch {
			continue
		}
		if u := f.soughtBy(finder); u != nil {
			f.locate(u)
		}
	}
}

// soughtBy returns the enemy for which a unit listens, or nil.
func (f *field) soughtBy(finder *Unit) *Unit {
	o, _ := f.orders(finder.side()).first(locatePolicy.Kind, finder)
	targets, kinds := o.Units("target"), o.Values("at", orders.Keyword)
	rank := func(u *Unit) int {
		kind, _ := u.Emits()
		if i := slices.IndexFunc(targets, func(word string) bool { return f.among([]string{word}, u) }); i >= 0 {
			return i
		}
		switch i := slices.Index(kinds, emitterKinds[kind]); {
		case i >= 0:
			return len(targets) + i
		case kinds != nil:
			return -1
		case kind == kit.JammerNoise:
			return len(targets)
		}
		return len(targets) + 1
	}
	heard := lists.Except(slices.Collect(f.army(finder.side().Enemy)), func(u *Unit) bool { return !f.audible(u) || rank(u) < 0 || f.fixOn(u).Turn == f.Turn })
	if len(heard) == 0 || o.Has("none") {
		return nil
	}
	return slices.MinFunc(heard, func(x, y *Unit) int {
		return cmp.Or(rank(x)-rank(y), f.fixOn(x).Tried-f.fixOn(y).Tried, f.detection(y)-f.detection(x))
	})
}

// locate rolls for a unit. The value is not told, since it would say whether a mortar has fired [26.14].
func (f *field) locate(u *Unit) {
	seeker, value, fix := u.side().Enemy, f.detection(u), f.fixOn(u)
	if gun := f.Battery(u.Name); gun != nil && f.Guns[gun.Index].Fired == f.Turn {
		value++
	}
	die := f.roll(1)
	if fix.Tried = f.Turn; die > value || !f.body(u).onMap() {
		f.announce(engine.Noted, seeker, nil, "%s listens for %s (%s), die %d: not located [26.1]", seeker.Name, u, u.Type.Name, die)
	} else {
		fix.Hex, fix.Turn = f.bearingOf(u), f.Turn
		f.announce(engine.Noted, seeker, []hex.Hex{fix.Hex}, "%s listens for %s (%s), die %d: located %s [26.1]", seeker.Name, u, u.Type.Name, die, f.fixWords(fix))
	}
	f.Nets.Fixes = lists.With(lists.Except(f.Nets.Fixes, func(x Fix) bool { return x.Unit == u.ID }), fix)
}

// bearingOf returns the hex that a located unit's owner gives away. For a radar that is its own [26.17].
func (f *field) bearingOf(u *Unit) hex.Hex {
	at := f.body(u).Hex
	if u.Radio.SearchRadar {
		return at
	}
	near := slices.Sorted(slices.Values(f.hexesWithin(at, 1)))
	if o, given := f.orders(u.side()).first(bearingPolicy.Kind, u); given {
		toward := o.Hexes("toward")[0]
		return toward.Nearest(near)
	}
	die, _ := f.play.RollOwn(u.side().Seat, len(near))
	return near[die-1]
}

// hexesWithin lists the hexes of the map that are no further than so many from one, the nearest first.
func (b *Board) hexesWithin(h hex.Hex, radius int) []hex.Hex {
	hexes := []hex.Hex{h}
	for i := 0; i < len(hexes) && h.Distance(hexes[i]) < radius; i++ {
		for _, next := range b.Map.Neighbors(hexes[i]) {
			if !slices.Contains(hexes, next) {
				hexes = append(hexes, next)
			}
		}
	}
	return hexes
}

func (b *Board) fixWords(x Fix) string {
	if b.Counter(x.Unit).Radio.SearchRadar {
		return "in " + x.Hex.String()
	}
	return "within a hex of " + x.Hex.String()
}

// freshFixes lists where a side's units have been located in the last two record phases, and are not now in sight.
func (b *Board) freshFixes(side *kit.Side) []Fix {
	return lists.Except(b.Nets.Fixes, func(x Fix) bool {
		u := b.unit(x.Unit)
		return u.side() != side || x.Hex == hex.None || x.Turn < b.Turn-2 || u.Up || u.Known.Strength == 0
	})
}
