// Package orders is the one grammar of all games. Verbs are declared once, as
// forms that a player can read, and parsing, help and the reference all come
// from that declaration. The package knows no rule and no position: it can say
// that a line is an attack, never whether the attack is legal.
package orders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/hex"
)

// Order is one parsed line.
type Order struct {
	Line int    // where it starts in its letter, from 1
	Text string // the player's words, on one line, without any comment
	Verb string
	Role Role
	// Words are what followed the verb, less any filler.
	Words []Word
	// Regardless says to carry on as well as possible if events spoil the order.
	Regardless bool
	// Final says that a plot sent ahead of its phase needs no confirming.
	Final bool
	// If, Then and Else are the parts of a conditional order, whose Verb is
	// "if". Else may be nil.
	If, Then, Else *Order
}

// Word is one word of an order, with its place in the form that matched.
type Word struct {
	// Clause is the keyword that leads its part of the form: "with" for the
	// units in `attack HEX... [with UNIT...]`, and "" for the hexes.
	Clause string
	Slot   Slot // Keyword for a fixed word
	Value  string
}

// Has reports whether the order contains a keyword.
func (o Order) Has(keyword string) bool {
	return slices.ContainsFunc(o.Words, func(w Word) bool { return w.Slot == Keyword && w.Value == keyword })
}

// Keyword returns the first keyword after the verb, or "". In a standing order
// it is the kind of question.
func (o Order) Keyword() string { return o.Value(Keyword) }

// Value returns the first word in a kind of slot, or "".
func (o Order) Value(slot Slot) string {
	for _, w := range o.Words {
		if w.Slot == slot {
			return w.Value
		}
	}
	return ""
}

// Values returns the words of one clause that fill a kind of slot.
func (o Order) Values(clause string, slot Slot) []string {
	var values []string
	for _, w := range o.Words {
		if w.Clause == clause && w.Slot == slot {
			values = append(values, w.Value)
		}
	}
	return values
}

// Units returns the unit names in a clause, as the player wrote them.
func (o Order) Units(clause string) []string { return o.Values(clause, Unit) }

// Hexes returns the hexes in a clause. They may be off the map.
func (o Order) Hexes(clause string) []hex.Hex {
	var hexes []hex.Hex
	for _, w := range o.Words {
		if w.Clause == clause && w.Slot == Hex {
			h, _ := hex.Parse(w.Value)
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// Number returns the number in a clause, if it has one.
func (o Order) Number(clause string) (int, bool) {
	for _, w := range o.Words {
		if w.Clause == clause && (w.Slot == Count || w.Slot == Signed) {
			n, err := strconv.Atoi(w.Value)
			return n, err == nil
		}
	}
	return 0, false
}

// Span returns the two ends of the order's `N-N`, if it has one.
func (o Order) Span() (first, last int, ok bool) {
	_, err := fmt.Sscanf(o.Value(Range), "%d-%d", &first, &last)
	return first, last, err == nil
}

// Compare holds a value against the `CMP VALUE` of a clause.
func (o Order) Compare(clause string, value int) bool {
	operator := strings.Join(o.Values(clause, Comparison), "")
	n, _ := o.Number(clause)
	switch {
	case value < n:
		return strings.Contains(operator, "<")
	case value > n:
		return strings.Contains(operator, ">")
	default:
		return strings.Contains(operator, "=")
	}
}

// Branches returns the orders that this one may turn out to be: itself, or the
// branches of a conditional.
func (o Order) Branches() []Order {
	switch {
	case o.If == nil:
		return []Order{o}
	case o.Else == nil:
		return []Order{o.branch(o.Then)}
	default:
		return []Order{o.branch(o.Then), o.branch(o.Else)}
	}
}

// Branch returns what a conditional orders, given whether its condition holds.
func (o Order) Branch(holds bool) (Order, bool) {
	if holds {
		return o.branch(o.Then), true
	}
	if o.Else == nil {
		return Order{}, false
	}
	return o.branch(o.Else), true
}

func (o Order) branch(b *Order) Order {
	branch := *b
	branch.Line, branch.Text = o.Line, o.Text
	branch.Regardless = branch.Regardless || o.Regardless
	return branch
}

// Problem is a line that cannot be accepted, and why.
type Problem struct {
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// Texts returns the orders as they were written, or nil if there are none.
func Texts(list []Order) []string {
	var texts []string
	for _, o := range list {
		texts = append(texts, o.Text)
	}
	return texts
}

// UntilDone returns the orders of a letter that belong to the turn, or the set-up, in hand.
func UntilDone(letter []Order) []Order {
	if i := slices.IndexFunc(letter, func(o Order) bool { return o.Verb == "done" }); i >= 0 {
		return letter[:i]
	}
	return letter
}
