package firemove

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// bare returns a unit's name in lower case, without the letter of its seat.
func bare(name string) string {
	if len(name) > len("S:") && name[1] == ':' {
		name = name[2:]
	}
	return strings.ToLower(name)
}

// named returns anyone's unit with a name or label, or nil.
func (b *Board) named(name string) *Unit {
	if id, known := b.rules.byName[bare(name)]; known {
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
			return nil, engine.Refuse("", "You have no unit in %s at this point", h).Try("Name the unit as the roster does.")
		}
	}
	side, seated := b.rules.SideOf(seat)
	switch {
	case u == nil:
		refusal := engine.Refuse("", "You have no unit called %s", name)
		if near := orders.Nearest(name, namesOf(b.Where(func(u *Unit) bool { return u.Seat() == seat }))); near != "" {
			return nil, refusal.Try("Perhaps you meant %s.", near)
		}
		return nil, refusal.Try("Use a name from the roster.")
	case !seated || u.Side() != side:
		return nil, b.refuseForeign(u)
	case u.Post == 0:
		return nil, engine.Refuse("3.0", "%s was not drawn for this game", u).Try("Use a name from the roster.").ForGood()
	}
	return u, nil
}

func (b *Board) refuseForeign(u *Unit) error {
	return engine.Refuse("5.2", "%s belongs to %s", u, u.Nation.Name).Try("Name a unit of your own.")
}

// FindAll is Find for a list, in which a unit may stand only once.
func (b *Board) FindAll(seat engine.Seat, names []string) ([]*Unit, error) {
	var units []*Unit
	for _, name := range names {
		u, err := b.Find(seat, name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(units, u) {
			return nil, engine.Refuse("", "%s is named twice", u).Try("Name it once.")
		}
		units = append(units, u)
	}
	return units, nil
}

// Present says why a unit is not on the map, if it is not.
func (u *Unit) Present() error {
	switch {
	case u.Is(Eliminated):
		return engine.Refuse("8.2.4", "%s has been eliminated", u).Try("Leave it out.").ForGood()
	case u.Hex == hex.None:
		return engine.Refuse("4.1", "%s is not yet on the map", u).Try("The roster says how it arrives.")
	}
	return nil
}

func (b *Board) onMap(h hex.Hex) error {
	if !b.rules.Map.Contains(h) {
		return engine.Refuse("5.2", "%s is off the map", h).Try("Hexes run from 0101 to %s, column first.", b.rules.Map.Last())
	}
	return nil
}

// namedIn reports whether a list holds the unit's name, its label or its hex.
func (u *Unit) namedIn(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		name = bare(name)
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

// subject returns the first of some units that an order, or the `for` of a standing
// order, names. An order for no unit in particular takes the first.
func subject(units []*Unit, o orders.Order) (*Unit, error) {
	names := slices.Concat(o.Units(""), o.Units("for"))
	for _, u := range units {
		if len(names) == 0 || u.namedIn(names) {
			return u, nil
		}
	}
	return nil, engine.ErrOtherQuestion
}

func namesOf(units []*Unit) []string {
	names := make([]string, len(units))
	for i, u := range units {
		names[i] = u.Name
	}
	return names
}

// NameAll writes units as "A, B and C".
func NameAll(units []*Unit) string { return orders.List(namesOf(units), "and") }

// nameAny and nameList write units as "A or B" and "A, B".
func nameAny(units []*Unit) string  { return orders.List(namesOf(units), "or") }
func nameList(units []*Unit) string { return strings.Join(namesOf(units), ", ") }
