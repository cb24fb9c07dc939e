package mechwar

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/discipline"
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
	disciplines map[plight]*discipline.Fire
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

func (b *Board) subject(u *Unit) discipline.Subject {
	return discipline.Subject{Among: func(words []string) bool { return b.among(words, u) }, Turn: b.Turn, Strength: u.Strength}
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
	return s.board.subject(u).First(s.list, kind)
}

func (s *standingOrders) says(kind string, u *Unit, word string) bool {
	o, given := s.first(kind, u)
	return given && o.Has(word)
}

func (s *standingOrders) drill(u *Unit) discipline.Drill {
	o, _ := s.first("contact", u)
	return discipline.DrillOf(o)
}

// spots reports whether a unit will try to spot a counter so far off [7.15].
func (s *standingOrders) spots(u *Unit, distance int) bool {
	o, given := s.first("spot", u)
	if limit, limited := o.Number("within"); limited {
		return distance <= limit
	}
	return !given || !o.Has("none")
}

// includes reports whether some words name all of a side's units that others do, and those name any.
func (b *Board) includes(side *kit.Side, wider, narrower []string) (named bool) {
	for u := range b.army(side) {
		if b.among(narrower, u) {
			if named = true; !b.among(wider, u) {
				return false
			}
		}
	}
	return named
}
