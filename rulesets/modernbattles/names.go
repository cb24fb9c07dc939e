package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
)

// Find returns a side's unit by its designation, its label, or its hex if it is
// alone there. The unit may be off the map.
func (b *Board) Find(side Side, name string) (*Unit, error) {
	if u := b.named(name, side, true); u != nil {
		return u, nil
	}
	h, isHex := hex.Parse(name)
	if !isHex {
		return nil, b.unknownUnit(side, name)
	}
	if err := b.onMap(h); err != nil {
		return nil, err
	}
	if !b.Holds(side, h) {
		return nil, roster.NoneIn(h)
	}
	units := slices.Collect(b.In(h))
	if len(units) > 1 {
		return nil, engine.Refuse("", "%s holds more than one unit", h).Try("Name %s.", roster.Any(units))
	}
	return units[0], nil
}

// named returns a unit with a name, of one side or of any other, or nil.
func (b *Board) named(name string, side Side, own bool) *Unit {
	for _, id := range b.rules.byName[roster.Bare(name)] {
		if u := b.Unit(id); (u.Side == side) == own && u.answersTo(name) {
			return u
		}
	}
	return nil
}

func (b *Board) unknownUnit(side Side, name string) error {
	if u := b.named(name, side, false); u != nil && u.Arrives == Held && u.Hex == hex.None {
		return engine.Refuse("", "%s is not one of your units", u).Try("Name a unit of your own.")
	} else if u != nil {
		return roster.Foreign("", u.Name, b.rules.SideName(u.Side))
	}
	return roster.Unknown(name, roster.Names(b.Where(func(u *Unit) bool { return u.Side == side })), "Use a designation or a label from the roster.")
}

// findAll is Find for a list, in which a unit may stand only once.
func (b *Board) findAll(side Side, names []string) ([]*Unit, error) {
	return roster.FindAll(names, func(name string) (*Unit, error) { return b.Find(side, name) })
}

// called names a unit in an event that could be about either side: with its
// owner, if the enemy has a unit of the same name.
func (b *Board) called(u *Unit) string {
	if b.named(u.Name, u.Side, false) != nil {
		return b.rules.SideName(u.Side) + "'s " + u.Name
	}
	return u.Name
}

// Present says why a unit is not on the map, if it is not.
func (u *Unit) Present() error {
	const others = "The roster lists the units in play."
	switch {
	case u.Is(Eliminated):
		return engine.Refuse("", "%s has been eliminated", u).Try(others)
	case u.Is(Exited):
		return engine.Refuse("", "%s has left the map, and cannot come back", u).Try(others)
	case u.Is(Removed):
		return engine.Refuse("", "%s is out of play", u).Try(others)
	case u.Hex == hex.None && u.Arrives == Held:
		return engine.Refuse("4.1", "%s is not yet on the map", u).Try("The roster says what it is waiting for.")
	case u.Hex == hex.None:
		return engine.Refuse("4.1", "%s is not yet on the map", u).Try("It arrives on turn %d.", max(1, u.Arrives))
	}
	return nil
}

func (b *Board) onMap(hexes ...hex.Hex) error { return roster.OnMap("", b.rules.Map.Grid, hexes...) }

// answersTo reports whether a word is one of the unit's names.
func (u *Unit) answersTo(name string) bool {
	return slices.ContainsFunc(u.names(), func(own string) bool { return strings.EqualFold(own, name) })
}

// namedIn reports whether a list holds one of the unit's names, or its hex.
func (u *Unit) namedIn(names []string) bool {
	return slices.ContainsFunc(names, u.answersTo) || slices.Contains(names, u.Hex.String())
}

// about returns the words by which a standing order's `for` can pick out units.
func about(units []*Unit) []string {
	var words []string
	for _, u := range units {
		words = append(append(words, u.names()...), u.Hex.String())
	}
	return words
}

// place writes a hex with the name of its place, if it has one.
func (b *Board) place(h hex.Hex) string {
	if name := b.rules.Map.Place(h); name != "" {
		return h.String() + " " + name
	}
	return h.String()
}
