package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// answersTo reports whether a word names a unit: by itself, by a formation that it is under, or by its hex.
func (b *Board) answersTo(u *Unit, word string) bool {
	if h, isHex := hex.Parse(word); isHex {
		return b.body(u).Hex == h
	}
	name := roster.Bare(word)
	if c := b.Counter(name); c != nil {
		return c == u.Counter
	}
	return b.isUnder(u, b.Formation(name))
}

func (b *Board) among(words []string, u *Unit) bool {
	return slices.ContainsFunc(words, func(word string) bool { return b.answersTo(u, word) })
}

// subject returns a unit as standing orders know it.
func (b *Board) subject(u *Unit) discipline.Subject {
	return discipline.Subject{Among: func(words []string) bool { return b.among(words, u) }, Turn: b.Turn, Strength: u.Strength}
}

// ownerOf returns the side of the counter or formation that a word names, or nil.
func (b *Board) ownerOf(word string) *kit.Side {
	if c := b.Counter(roster.Bare(word)); c != nil {
		return c.Side
	}
	if f := b.Formation(roster.Bare(word)); f != nil {
		return f.Side
	}
	return nil
}

// named returns the side's units that a word stands for, at least one.
func (b *Board) named(side *kit.Side, word string) ([]*Unit, error) {
	army := slices.Collect(b.army(side))
	if units := lists.Where(army, func(u *Unit) bool { return b.answersTo(u, word) }); units != nil {
		return units, nil
	}
	if h, isHex := hex.Parse(word); isHex {
		return nil, roster.NoneIn(h)
	}
	// The letter that replaces a headquarters may go on to move its jeep [4.C.3].
	if c := b.Counter(roster.Bare(word)); c != nil && slices.ContainsFunc(army, func(hq *Unit) bool { return hq.Jeep == c && hq.eliminated() }) {
		return []*Unit{b.unit(c.ID)}, nil
	}
	switch owner := b.ownerOf(word); {
	case owner == side:
		return nil, engine.Refuse("24.B", "You have no unit of %s in this game", word).Try("Name one from your roster.")
	case owner != nil:
		return nil, roster.Foreign("", word, "the enemy")
	case b.Battery(word) != nil:
		return nil, engine.Refuse("24.C", "%s is artillery that stays off the map", word).Try("It takes only `plot`.")
	}
	return nil, roster.Unknown(word, roster.Names(army), "Name a unit, a company or a battalion as the roster does.")
}

// namedOne returns the one unit of a side that a word stands for.
func (b *Board) namedOne(side *kit.Side, word string) (*Unit, error) {
	units, err := b.named(side, word)
	if len(units) > 1 {
		units = lists.Where(units, (*Unit).onMap)
	}
	if err == nil && len(units) != 1 {
		return nil, engine.Refuse("", "%s is not one counter", word).Try("Name one as the roster does.")
	}
	if err != nil {
		return nil, err
	}
	return units[0], nil
}

// targets returns the face-up enemies that a word names, at least one.
func (b *Board) targets(side *kit.Side, word string) ([]*Unit, error) {
	if units := b.counters(side.Enemy, func(u *Unit) bool { return u.Up && b.answersTo(u, word) }); units != nil {
		return units, nil
	}
	return nil, engine.Refuse("10", "%s is no target that you have spotted", word).Try("Name one that your roster shows in sight.")
}
