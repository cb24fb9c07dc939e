package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// Plot is what a seat commits to in secret: all the lines of one letter that
// have the same verb of the role orders.Plot. The engine keeps it, outside the
// position and outside every other seat's view.
type Plot struct {
	Verb string
	// Lines is empty for a plot of nothing.
	Lines []orders.Order
	// Final says of a draft that it is to be sealed without asking.
	Final bool
	// Name is that of the phase in which it was sealed. A draft has none.
	Name string
	// Seal numbers its published seal. It is 0 while the plot may be replaced.
	Seal int
	salt string
}

// Text returns the plot as it is hashed and shown.
func (p Plot) Text() string {
	if len(p.Lines) == 0 {
		return p.Verb + " nothing"
	}
	lines := orders.Texts(p.Lines)
	return strings.Join(lines, "; ")
}

// with returns the plot with one more line.
func (p Plot) with(o orders.Order) Plot {
	if !o.Nothing() {
		p.Lines = append(slices.Clip(p.Lines), orders.Order{Text: o.Plain(), Verb: o.Verb, Role: o.Role, Words: o.Words})
	}
	return p
}

func (p Plot) replaceable() bool { return p.Seal == 0 }

// withoutVerb returns a new list of drafts, less that of one verb.
func withoutVerb(drafts []Plot, verb string) []Plot {
	return slices.DeleteFunc(slices.Clone(drafts), func(p Plot) bool { return p.Verb == verb })
}

func draftOf(drafts []Plot, verb string) (Plot, bool) {
	if i := slices.IndexFunc(drafts, func(p Plot) bool { return p.Verb == verb }); i >= 0 {
		return drafts[i], true
	}
	return Plot{Verb: verb}, false
}

// Drafts returns the plots that the seat has sent ahead of their phases.
func (v View) Drafts() []Plot { return slices.Clip(v.drafts) }

// Draft returns the seat's draft with one verb. While Rules.Vet judges a line
// of a plot, the draft is the lines above that one.
func (v View) Draft(verb string) (Plot, bool) { return draftOf(v.drafts, verb) }

// Sealed returns the seat's own plots that are sealed and not yet opened, oldest
// first. While Rules.Vet judges a plot, one that it would replace is left out.
func (v View) Sealed() []Plot { return slices.Clip(v.sealed) }

// vetLine asks the rules whether a line may be added to a plot.
func (v View) vetLine(above Plot, o orders.Order) error {
	v.drafts = append(withoutVerb(v.drafts, above.Verb), above)
	if phase, open := v.Phase(); open && phase.Verb == above.Verb {
		v.sealed = slices.DeleteFunc(slices.Clone(v.sealed), Plot.replaceable)
	}
	return v.rules.Vet(v, o)
}

// vetDraft reports why a draft could not be sealed as things stand now.
func (v View) vetDraft(draft Plot) error {
	above := Plot{Verb: draft.Verb}
	for _, o := range draft.Lines {
		if err := v.vetLine(above, o); err != nil {
			return fmt.Errorf("`%s` is no longer allowed: %w", o.Text, err)
		}
		above = above.with(o)
	}
	return nil
}

// spellOutDefault turns a `default` that answers a plotting phase into the
// plot's own words: the draft if it is sound, and otherwise nothing.
func (v View) spellOutDefault(letter []orders.Order) []orders.Order {
	phase, _ := v.Phase()
	i := slices.IndexFunc(letter, func(o orders.Order) bool { return o.Role <= orders.Plot })
	if !v.owesPlot() || i < 0 || letter[i].Verb != "default" {
		return letter
	}
	meant := orders.Order{Line: letter[i].Line, Text: letter[i].Text, Role: orders.Plot, Verb: "final", Final: true}
	if draft, drafted := v.Draft(phase.Verb); !drafted || v.vetDraft(draft) != nil {
		meant.Verb, meant.Words = phase.Verb, []orders.Word{{Slot: orders.Keyword, Value: "nothing"}}
	}
	return slices.Concat(letter[:i], []orders.Order{meant}, letter[i+1:])
}

// readPlots returns the plots that a letter writes or confirms, and gives refuse
// each line that is wrong. A plot for the phase now open counts as final.
func (v View) readPlots(letter []orders.Order, refuse func(orders.Order, error)) []Plot {
	var plots []Plot
	var final *orders.Order
	phase, open := v.Phase()
	for i, o := range letter {
		switch {
		case o.Role != orders.Plot:
			continue
		case o.Verb == "final":
			final = &o
			continue
		}
		plot, _ := draftOf(plots, o.Verb)
		due := open && phase.Verb == o.Verb
		err := v.vetCompany(letter[:i], o, due)
		if err == nil {
			err = v.vetLine(plot, o)
		}
		if err != nil {
			refuse(o, err)
		} else {
			plot = plot.with(o)
		}
		plot.Final = plot.Final || o.Final || due || v.awaitsSealing(o.Verb)
		plots = append(withoutVerb(plots, o.Verb), plot)
	}
	for i, plot := range plots {
		plots[i] = v.amending(plot)
	}
	if final == nil {
		return plots
	}
	if plots == nil {
		var err error
		if plots, err = v.confirmable(); err != nil {
			refuse(*final, err)
		}
	}
	for i := range plots {
		plots[i].Final = true
	}
	return plots
}

// vetCompany holds a line of a plot against the orders above it in its letter.
// due says that the plot's phase is open.
func (v View) vetCompany(above []orders.Order, o orders.Order, due bool) error {
	first := slices.IndexFunc(above, func(a orders.Order) bool { return a.Verb == o.Verb || due && a.Verb == "final" })
	_, drafted := v.Draft(o.Verb)
	switch {
	case first < 0 && due && hasTurnOrder(above) && (drafted || !v.owesPlot()):
		// Below a turn's orders is where a draft for the next phase usually goes.
		return errors.New("this would replace your plot for the phase now open. If you mean that, put it above your other orders. " +
			"If it is for the next phase, send it once this one is over")
	case first < 0:
		return nil
	case due && hasTurnOrder(above[first:]):
		return fmt.Errorf("all the `%s` lines of this letter would be one plot, for the phase now open. Keep them together above "+
			"your other orders, and send the draft for the next phase in a later letter", o.Verb)
	case above[first].Verb == o.Verb && (o.Nothing() || above[first].Nothing()):
		return fmt.Errorf("`%s nothing` cannot go with another `%[1]s` line. Take out the one or the other", o.Verb)
	}
	return nil
}

// confirmable returns the drafts that a `final` with no plot beside it confirms.
func (v View) confirmable() ([]Plot, error) {
	drafts := slices.Clone(v.drafts)
	if phase, open := v.Phase(); open {
		draft, drafted := v.Draft(phase.Verb)
		switch {
		case !v.owesPlot():
			return nil, nil
		case !drafted:
			return nil, fmt.Errorf("you have no draft to confirm. Write your plot, or `%s nothing`", phase.Verb)
		}
		drafts = []Plot{draft}
	}
	if len(drafts) == 0 {
		return nil, errors.New("you have no draft to confirm. Write your plot in the same letter")
	}
	for _, draft := range drafts {
		if err := v.vetDraft(draft); err != nil {
			return nil, fmt.Errorf("in your draft, %s Write a new plot", sentence(err))
		}
	}
	return drafts, nil
}

// amendDrafts returns a seat's drafts after a letter's plots.
func amendDrafts(drafts, plots []Plot) []Plot {
	for _, plot := range plots {
		drafts = append(withoutVerb(drafts, plot.Verb), plot)
	}
	return drafts
}
