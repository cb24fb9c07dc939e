package firemove

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// limitsOnMovement is the case that keeps a player to his own units, and those on the map.
const limitsOnMovement = "5.2"

// named returns anyone's unit with a name or label, or nil.
func (b *Board) named(name string) *Unit {
	if id, known := b.rules.byName[roster.Bare(name)]; known {
		return b.Unit(id)
	}
	return nil
}

// Find returns a seat's unit by its name, its label or its hex. It may be off the map.
func (b *Board) Find(seat engine.Seat, name string) (*Unit, error) {
	u, err := b.findFriend(seat, name)
	if err == nil && u.Seat() != seat {
		return nil, b.refuseForeign(u)
	}
	return u, err
}

// findFriend is Find for the units of the seat's allies too.
func (b *Board) findFriend(seat engine.Seat, name string) (*Unit, error) {
	u := b.named(name)
	if h, isHex := hex.Parse(name); isHex {
		if err := b.onMap(h); err != nil {
			return nil, err
		}
		if u = b.At(h); u == nil {
			return nil, roster.NoneIn(h)
		}
	}
	side, seated := b.rules.SideOf(seat)
	switch {
	case u == nil:
		return nil, b.refuseName(seat, name)
	case !seated || u.Side() != side:
		return nil, b.refuseForeign(u)
	case u.Post == 0:
		return nil, engine.Refuse("3.0", "%s was not drawn for this game", u).Try("Use a name from the roster.").ForGood()
	}
	return u, nil
}

// refuseName says what a word is that names no unit of the scenario.
func (b *Board) refuseName(seat engine.Seat, name string) error {
	word := roster.Bare(name)
	if i := slices.IndexFunc(b.rules.absent, func(c *Counter) bool { return strings.EqualFold(c.Name, word) }); i >= 0 {
		return engine.Refuse("3.0", "%s takes no part in this scenario", b.rules.absent[i]).Try("Use a name from the roster.").ForGood()
	}
	if slices.ContainsFunc(b.rules.Markers, func(m *Marker) bool { return m.Name == word }) {
		return engine.Refuse("7.0", "%s is a support fire marker, and no unit", word).Try("Add it to an attack with `support %s`, or write `bombard HEX with %[1]s`.", word).ForGood()
	}
	return roster.Unknown(name, roster.Names(b.Where(func(u *Unit) bool { return u.Seat() == seat })), "Use a name from the roster.")
}

func (b *Board) refuseForeign(u *Unit) error {
	return roster.Foreign(limitsOnMovement, u.Name, u.Nation.Name)
}

// findAll is Find for a list, in which a unit may stand only once.
func (b *Board) findAll(seat engine.Seat, names []string) ([]*Unit, error) {
	return roster.FindAll(names, func(name string) (*Unit, error) { return b.Find(seat, name) })
}

// Present says why a unit is not on the map, if it is not.
func (u *Unit) Present() error {
	switch {
	case u.Is(Eliminated):
		return engine.Refuse("8.2.4", "%s has been eliminated", u).Try("Leave it out.").ForGood()
	case u.LeftAt != hex.None:
		return engine.Refuse("5.2", "%s has left the map for good", u).Try("Leave it out.").ForGood()
	case u.Hex == hex.None:
		return engine.Refuse("4.1", "%s is not yet on the map", u).Try("The roster says how it arrives.")
	}
	return nil
}

func (b *Board) onMap(h hex.Hex) error { return roster.OnMap(limitsOnMovement, b.rules.Map.Grid, h) }

// namedIn reports whether a list holds the unit's name, its label or its hex.
func (u *Unit) namedIn(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		name = roster.Bare(name)
		return strings.EqualFold(name, u.Name) || strings.EqualFold(name, u.Label) || name == u.Hex.String()
	})
}

// About returns the words by which a standing order's `for` can pick out units.
func About(units []*Unit) []string {
	var words []string
	for _, u := range units {
		words = append(words, u.Name, u.Label, u.Hex.String())
	}
	return words
}

// subject returns the first of some units that an order is for.
func subject(units []*Unit, o orders.Order) (*Unit, error) {
	return roster.Subject(units, o, (*Unit).namedIn)
}
