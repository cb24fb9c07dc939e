package engine

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

// Sealing is the step of a phase in which one seat plots alone, for a verb that is Unasked.
// It costs no letter: the seat's draft is sealed as it stands, or else a plot of nothing.
// It waits only if a standing order, whose kind is the verb, says `ask`. The rules then
// read the plot with Play.SealedPlot, and open it with Play.OpenPlot.
type Sealing struct {
	Seat Seat `json:"seat"`
	// Verb and Name are as in Plotting.
	Verb string `json:"verb"`
	Name string `json:"name"`
	// Turn is the game-turn, which a standing order may test.
	Turn int `json:"turn"`
	// Kind, if set, is that of the standing orders, where the verb is the kind of others.
	Kind string `json:"kind,omitempty"`
	// Offered says that the seat's own turn comes next. The question is then an Offer.
	Offered bool `json:"offered,omitzero"`
}

// StepName implements Step.
func (Sealing) StepName() string { return "sealing" }

// Questions implements Decision.
func (s Sealing) Questions(Position) []Question {
	q := Question{Seat: s.Seat, Kind: cmp.Or(s.Kind, s.Verb), Mode: Choice, Key: s.Name, Verbs: []string{s.Verb, "final"}, Facts: map[string]int{"turn": s.Turn}}
	if s.Offered {
		q.Mode = Offer
	}
	return []Question{q}
}

// Read takes no order, since the engine reads plots itself.
func (Sealing) Read(View, Question, orders.Order) (Answer, error) { return Answer{}, ErrOtherQuestion }

// Default seals the draft.
func (s Sealing) Default(View, Question) []Step { return []Step{sealDraft{s}} }

// confirmed reports whether the seat has said that it need not be asked this time.
func (s Sealing) confirmed(v View) bool {
	draft, _ := v.Draft(s.Verb)
	return draft.Final
}

func (v View) awaitsSealing(verb string) bool {
	s, seals := v.decision().(Sealing)
	return seals && s.Seat == v.seat && s.Verb == verb
}

// declineOffer puts `default` before the turn orders of a letter that answers an offered Sealing. Its
// author has been asked, so a standing `ask` must not have him asked again.
func (v View) declineOffer(letter []orders.Order) []orders.Order {
	s, seals := v.decision().(Sealing)
	i := slices.IndexFunc(letter, func(o orders.Order) bool { return o.Role <= orders.Answer })
	if !seals || !s.Offered || s.Seat != v.seat || i < 0 || letter[i].Role != orders.Turn {
		return letter
	}
	return slices.Insert(slices.Clone(letter), i, orders.Order{Line: letter[i].Line, Text: "default", Verb: "default", Role: orders.Answer})
}

// SealsUnasked reports whether a draft with a verb needs no confirming.
func (v View) SealsUnasked(verb string) bool { return sealsUnasked(v.rules, verb) }

func sealsUnasked(rules Rules, verb string) bool {
	return slices.ContainsFunc(rules.Grammar().Verbs(), func(v orders.Verb) bool { return v.Unasked && v.Name() == verb })
}

// amending returns a letter's plot below what it leaves of the seat's draft. An Unasked plot
// gives only changes, so a line is replaced just for the subjects that the letter has too.
// A plot of nothing withdraws the whole draft.
func (v View) amending(plot Plot) Plot {
	if len(plot.Lines) == 0 || !v.SealsUnasked(plot.Verb) {
		return plot
	}
	untouched := func(subject string) bool {
		return !slices.ContainsFunc(plot.Lines, func(o orders.Order) bool { return slices.Contains(o.Subjects(), subject) })
	}
	var kept []orders.Order
	draft, _ := v.Draft(plot.Verb)
	for _, o := range draft.Lines {
		if rest, left := o.OnlyFor(untouched); left {
			kept = append(kept, rest)
		}
	}
	plot.Lines = append(kept, plot.Lines...)
	return plot
}

// sealDraft seals all of a draft that events have not spoiled.
type sealDraft struct {
	Phase Sealing `json:"phase"`
}

func (sealDraft) StepName() string { return "seal-draft" }

func (s sealDraft) Do(p *Play) {
	g, seat := p.game, s.Phase.Seat
	v, plot := g.View(seat), Plot{Verb: s.Phase.Verb, Name: s.Phase.Name}
	draft, _ := v.Draft(plot.Verb)
	for _, o := range draft.Lines {
		var spoiled []string
		for _, subject := range o.Subjects() {
			part, _ := o.OnlyFor(func(s string) bool { return s == subject })
			if err := v.vetLine(plot, part); err != nil {
				p.Tell(Unused, seat, "Left out of your %s: %s. %s", plot.Name, part.Text, sentence(err))
				spoiled = append(spoiled, subject)
			}
		}
		if rest, left := o.OnlyFor(func(s string) bool { return !slices.Contains(spoiled, s) }); left {
			plot = plot.with(rest)
		}
	}
	g.drafts[seat], g.sealed[seat] = withoutVerb(g.drafts[seat], plot.Verb), append(slices.Clip(g.sealed[seat]), plot)
	p.publishSeal(seat)
	g.Phases++
}

// SealedPlot returns the lines of a seat's sealed plot, and tells nobody. It is for a plot
// that is in force before it is opened.
func (p *Play) SealedPlot(seat Seat, name string) []orders.Order {
	for _, plot := range p.game.sealed[seat] {
		if plot.Name == name {
			return slices.Clip(plot.Lines)
		}
	}
	return nil
}

// TakePlot is SealedPlot for a plot that only the record will open. The game then forgets it.
func (p *Play) TakePlot(seat Seat, name string) []orders.Order {
	lines := p.SealedPlot(seat, name)
	p.game.sealed[seat] = slices.DeleteFunc(slices.Clone(p.game.sealed[seat]), func(plot Plot) bool { return plot.Name == name })
	return lines
}
