package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// named returns the side's units that a word stands for: a platoon, a company, a battalion
// or the counters in a hex.
func (b *Board) named(side *kit.Side, word string) ([]*Unit, error) {
	if h, isHex := hex.Parse(word); isHex {
		if stack := b.stack(side, h); stack != nil {
			return stack, nil
		}
		if helicopters := b.counters(side, func(u *Unit) bool { return u.Hex == h }); helicopters != nil {
			return helicopters, nil
		}
		return nil, roster.NoneIn(h)
	}
	units := b.units(b.Named(roster.Bare(word)))
	switch {
	case len(units) > 0 && units[0].side() != side:
		return nil, roster.Foreign("", word, side.Enemy.Name)
	case len(units) > 0:
		return units, nil
	case b.IsFlight(word):
		return nil, engine.Refuse("20.17", "%s is an aircraft, and is on the map only for its strike", word).Try("It takes only `strike`.")
	case b.Battery(word) != nil:
		return nil, engine.Refuse("14.0", "%s is artillery that stays off the map", word).Try("It takes only `plot`.")
	}
	return nil, roster.Unknown(word, roster.Names(slices.Collect(b.army(side))), "Name a platoon, company or battalion as the roster does.")
}

// targets returns the face-up enemies of the hex or formation that a word names, at least one.
func (b *Board) targets(side *kit.Side, word string) ([]*Unit, error) {
	units := b.units(b.Named(roster.Bare(word)))
	if h, isHex := hex.Parse(word); isHex {
		units = b.counters(side.Enemy, func(u *Unit) bool { return u.Hex == h })
	} else if len(units) == 0 || units[0].side() == side {
		return nil, refuseTarget(side, word)
	}
	if units = lists.Except(units, func(u *Unit) bool { return !u.Up }); len(units) == 0 {
		return nil, mishap{engine.Refuse("8.18", "%s is no target that you have in sight", word).
			Try("Name one that your roster shows face up. Your standing orders will fire on any that is spotted later.")}
	}
	return units, nil
}

func refuseTarget(side *kit.Side, word string) error {
	return engine.Refuse("8.18", "%s has no unit called %s", side.Enemy.Name, word).Try("Name one from your contact list, or its hex.")
}
