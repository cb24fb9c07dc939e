package orders

import (
	"slices"
	"strings"
)

// final is part of every grammar that has a verb of the role Plot.
var final = Verb{
	Forms: []string{"final"}, Role: Plot,
	Help: "Confirms your plot. In reply to a plotting phase it seals your draft. Sent earlier, on a line of its own or at the " +
		"end of a plot's line, it has the draft sealed when its phase comes, without your being asked.",
}

// withNothing gives a verb of the role Plot the form by which a seat passes.
func (v Verb) withNothing() Verb {
	if nothing := v.Name() + " nothing"; !slices.Contains(v.Forms, nothing) {
		v.Forms = append([]string{nothing}, v.Forms...)
	}
	return v
}

// Nothing reports whether the order is a plot that does nothing, as `plot nothing`.
func (o Order) Nothing() bool { return o.Role == Plot && len(o.Words) == 1 && o.Has("nothing") }

// Plain spells an order that has no condition without its commas, filler and
// `final`, so that a player can type it again exactly.
func (o Order) Plain() string {
	words := []string{o.Verb}
	for _, w := range o.Words {
		if w.Slot == Text {
			w.Value = `"` + w.Value + `"`
		}
		words = append(words, w.Value)
	}
	return strings.Join(words, " ")
}

// Subjects returns what a line of a plot is about, in lower case: the units that it starts
// with, or for want of any its first word.
func (o Order) Subjects() []string {
	subjects := o.Units("")
	if subjects == nil && len(o.Words) > 0 {
		subjects = []string{o.Words[0].Value}
	}
	for i, subject := range subjects {
		subjects[i] = strings.ToLower(subject)
	}
	return subjects
}

// OnlyFor returns a line of a plot with only those of its subjects that pass a test, and
// whether there are any.
func (o Order) OnlyFor(keep func(subject string) bool) (Order, bool) {
	if !slices.ContainsFunc(o.Subjects(), keep) {
		return Order{}, false
	}
	o.Words = slices.DeleteFunc(slices.Clone(o.Words), func(w Word) bool { return w.Clause == "" && w.Slot == Unit && !keep(strings.ToLower(w.Value)) })
	o.Text = o.Plain()
	return o, true
}
