package mechwar

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// standingOrders answers, for one side, the choices that come up too often or too covertly to
// be put as questions. It lasts for one step.
type standingOrders struct {
	board       *Board
	list        []orders.Order
	disciplines map[plight]*discipline
}

// plight is all that can change, within a step, which orders speak to a unit.
type plight struct {
	unit     kit.UnitID
	strength int
	hex      hex.Hex
}

func (f *field) orders(side *kit.Side) *standingOrders {
	if f.standing[side.Index] == nil {
		f.standing[side.Index] = &standingOrders{board: f.Board, list: f.play.Standing(side.Seat)}
	}
	return f.standing[side.Index]
}

// applies reports whether an order of some kind speaks to a unit at present.
func (s *standingOrders) applies(o orders.Order, kind string, u *Unit) bool {
	if o.Keyword() != kind || o.Has("for") && !s.board.among(o.Units("for"), u) {
		return false
	}
	if o.Has("when") && o.Has("turn") {
		return o.Compare("when", s.board.Turn)
	}
	return !o.Has("when") || o.Compare("when", u.Strength)
}

// among reports whether some words name a unit: by itself, its company, its battalion or its hex.
func (b *Board) among(words []string, u *Unit) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		if h, isHex := hex.Parse(word); isHex {
			return b.body(u).Hex == h
		}
		name := roster.Bare(word)
		return strings.EqualFold(name, u.Name) || u.Company != nil && (strings.EqualFold(name, u.Company.Name) || strings.EqualFold(name, u.Force.Name))
	})
}

// first returns the order that decides a kind of choice for a unit, unless the default does.
func (s *standingOrders) first(kind string, u *Unit) (orders.Order, bool) {
	for _, o := range s.list {
		if s.applies(o, kind, u) {
			return o, !o.Has("default")
		}
	}
	return orders.Order{}, false
}

func (s *standingOrders) says(kind string, u *Unit, word string) bool {
	o, given := s.first(kind, u)
	return given && o.Has(word)
}

func (s *standingOrders) drill(u *Unit) drill {
	o, _ := s.first("contact", u)
	return drillOf(o)
}

// spots reports whether a unit will try to spot a counter so far off [7.15].
func (s *standingOrders) spots(u *Unit, distance int) bool {
	o, given := s.first("spot", u)
	if limit, limited := o.Number("within"); limited {
		return distance <= limit
	}
	return !given || !o.Has("none")
}

// hides reports whether a standing order leaves nothing for a later one to decide,
// as when an exception is written below its rule.
func (b *Board) hides(side *kit.Side, earlier, later orders.Order) bool {
	if earlier.Keyword() != later.Keyword() || earlier.Has("when") || !earlier.Has("for") || !later.Has("for") {
		return false
	}
	named := false
	for u := range b.army(side) {
		if b.among(later.Units("for"), u) {
			if named = true; !b.among(earlier.Units("for"), u) {
				return false
			}
		}
	}
	// Fire discipline is taken term by term. Its stance is of the clause `fire`, with the kind itself.
	terms := func(o orders.Order, clause string) int { return len(o.Values(clause, orders.Keyword)) }
	return named && (later.Keyword() != "fire" || earlier.Has("default") || !slices.ContainsFunc(later.Words[1:], func(w orders.Word) bool {
		return w.Clause != "when" && terms(earlier, w.Clause) < min(terms(later, w.Clause), 2)
	}))
}
