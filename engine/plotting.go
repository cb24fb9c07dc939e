package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine/orders"
)

// Plotting is the step of a phase in which several seats plot at once. It ends
// when the last has sealed, and then publishes all the seals. A ruleset pushes it
// as it is, or embeds it in a step of its own that has another StepName.
type Plotting struct {
	// Verb is the order, of the role orders.Plot, in which the plots are written.
	Verb string `json:"verb"`
	// Name is what reports call the plot, and what Play.OpenPlot asks for it by:
	// "nuclear plot for turn 3". No two unopened phases may share one.
	Name  string `json:"name"`
	Seats []Seat `json:"seats"`
}

// plotter is a Plotting, or a step that embeds one.
type plotter interface{ phase() Plotting }

func (s Plotting) phase() Plotting { return s }

// StepName implements Step.
func (Plotting) StepName() string { return "sealed-plotting" }

// Questions asks every seat of the phase. The game leaves out those that have sealed.
func (s Plotting) Questions(Position) []Question {
	var questions []Question
	for _, seat := range s.Seats {
		questions = append(questions, Question{Seat: seat, Kind: "plot", Mode: Turn, Key: s.Name, Verbs: []string{s.Verb, "final"}})
	}
	return questions
}

// Read takes no order, since the engine reads plots itself.
func (Plotting) Read(View, Question, orders.Order) (Answer, error) { return Answer{}, ErrOtherQuestion }

// Default implements Decision. A question of mode Turn has none.
func (Plotting) Default(View, Question) []Step { return nil }

// phaseOn returns the plotting phase at which a stack of steps waits, if any.
func phaseOn(stack []Step) (Plotting, bool) {
	if len(stack) > 0 {
		if step, plots := stack[len(stack)-1].(plotter); plots {
			return step.phase(), true
		}
	}
	return Plotting{}, false
}

// Phase returns the plotting phase that is open to the seat, even if it has sealed.
func (v View) Phase() (Plotting, bool) {
	phase, open := phaseOn(v.stack)
	return phase, open && slices.Contains(phase.Seats, v.seat)
}

func (v View) owesPlot() bool {
	_, open := v.Phase()
	return open && !slices.Contains(v.plotted, v.seat)
}

// plotted lists the seats that have sealed in the phase now open.
func (g *Game) plotted() []Seat {
	var seats []Seat
	phase, _ := phaseOn(g.stack)
	for _, seat := range phase.Seats {
		if slices.ContainsFunc(g.sealed[seat], Plot.replaceable) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// collect seals the final drafts, and ends the phase if none is then missing.
func (p *Play) collect(phase Plotting) bool {
	g := p.game
	for _, seat := range phase.Seats {
		g.sealIfFinal(seat, phase)
	}
	if p.trial != nil {
		if !g.riding[p.trial.author] || g.View(p.trial.author).owesPlot() {
			return false
		}
		p.trial.guessing, p.trial.moved = true, true
	} else {
		for _, seat := range g.rules.Scenario().Seats {
			if !g.riding[seat] {
				p.dropTurnOrders(seat)
			}
		}
		if len(g.plotted()) < len(phase.Seats) {
			return false
		}
		p.Announce(Noted, "", nil, "Every %s is sealed.", phase.Name)
	}
	for _, seat := range g.plotted() {
		p.publishSeal(seat)
	}
	p.BarUndo("plots have been sealed")
	g.Phases++
	g.stack = g.stack[:len(g.stack)-1]
	return true
}

// sealIfFinal seals a seat's final draft, in place of any plot that it has sealed
// in this phase. If events have spoiled the draft, its author is asked after all.
func (g *Game) sealIfFinal(seat Seat, phase Plotting) {
	draft, _ := draftOf(g.drafts[seat], phase.Verb)
	if !draft.Final {
		return
	}
	draft.Final = false
	if g.View(seat).vetDraft(draft) != nil {
		g.drafts[seat] = amendDrafts(g.drafts[seat], []Plot{draft})
		return
	}
	draft.Name = phase.Name
	g.drafts[seat] = withoutVerb(g.drafts[seat], phase.Verb)
	g.sealed[seat] = append(slices.DeleteFunc(slices.Clone(g.sealed[seat]), Plot.replaceable), draft)
}

// publishSeal fixes the plot that a seat sealed last.
func (p *Play) publishSeal(seat Seat) {
	g := p.game
	g.Seals++
	g.sealed[seat] = slices.Clone(g.sealed[seat])
	plot := &g.sealed[seat][len(g.sealed[seat])-1]
	plot.Seal = g.Seals
	if p.trial != nil {
		return
	}
	plot.salt = strconv.Itoa(plot.Seal)
	if p.env.Salt != nil {
		plot.salt = p.env.Salt(plot.opening(seat))
	}
	p.Announce(DiceKey, seat, nil, "%s", plot.opening(seat).sealLine())
}

// OpenPlot shows everyone a seat's plot of the phase with that name, and returns
// its lines. There are none if the seat plotted nothing or has no such plot, and
// a trial has none but its author's.
func (p *Play) OpenPlot(seat Seat, name string) []orders.Order {
	p.BarUndo("a plot has been opened")
	g := p.game
	i := slices.IndexFunc(g.sealed[seat], func(plot Plot) bool { return plot.Name == name })
	if p.trial != nil && seat != p.trial.author {
		p.trial.guessing = true
	}
	if i < 0 {
		return nil
	}
	plot := g.sealed[seat][i]
	g.sealed[seat] = slices.Concat(g.sealed[seat][:i], g.sealed[seat][i+1:])
	if p.trial != nil {
		return plot.Lines
	}
	// A plot that changes nothing is news to nobody, where there is one in every phase.
	if len(plot.Lines) > 0 || !sealsUnasked(g.rules, plot.Verb) {
		p.Announce(Noted, seat, nil, "Opened: %s's %s, `%s`.", seat, name, plot.Text())
	}
	p.Announce(DiceKey, seat, nil, "%s", plot.opening(seat).openingLine())
	for _, other := range g.rules.Scenario().Seats {
		if other != seat && len(plot.Lines) > 0 {
			p.haltRiders(other, seat)
		}
	}
	return plot.Lines
}

// haltRiders stops the turn orders that rode with a seat's plot, since their
// author had not seen the plot that has now been opened.
func (p *Play) haltRiders(seat, opened Seat) {
	answers, riders := leadingAnswers(p.game.waiting[seat])
	if !p.game.riding[seat] || len(riders) == 0 || riders[0].Regardless {
		return
	}
	p.Tell(Halted, seat, "Your letter halted at line %d, `%s`, because you had not seen the plot of %s. Send the orders that you "+
		"still want. With `regardless` they would have run.", riders[0].Line, riders[0].Text, opened)
	for _, dropped := range riders[1:] {
		p.Tell(Unused, seat, "Not run: %s", dropped.Text)
	}
	p.game.waiting[seat] = answers
	delete(p.game.riding, seat)
}

// previewPlots tells the author of a trial what would become of the letter's plots.
func (p *Play) previewPlots(v View, plots []Plot) {
	phase, open := v.Phase()
	for _, plot := range plots {
		switch {
		case open && phase.Verb == plot.Verb:
			p.Tell(Noted, v.seat, "Your %s is sealed: %s.", phase.Name, plot.Text())
		case plot.Final || v.SealsUnasked(plot.Verb):
			p.Tell(Noted, v.seat, "Your draft is kept, to be sealed when its phase comes: %s.", plot.Text())
		default:
			p.Tell(Noted, v.seat, "Your draft is kept, for you to confirm when its phase comes: %s.", plot.Text())
		}
	}
}

// untimely explains an order that a trial never reached.
func (v View) untimely(o orders.Order, due bool) error {
	phase, stopped := phaseOn(v.stack)
	switch {
	case !stopped:
		return v.rules.Untimely(v, o)
	case due && v.owesPlot():
		return fmt.Errorf("your %s comes first. Write it, or `%s nothing`, or `final` to seal a draft. Orders for a turn of "+
			"yours that comes next may follow in the same letter", phase.Name, phase.Verb)
	}
	return fmt.Errorf("the %s comes before this order could run. Send it in reply to the next report", phase.Name)
}

// describePlotting adds to a sheet what every plotting phase has to say.
func (v View) describePlotting(sheet *Sheet) {
	phase, open := v.Phase()
	if !open {
		return
	}
	say := func(format string, args ...any) { sheet.Request = append(sheet.Request, fmt.Sprintf(format, args...)) }
	if !v.owesPlot() {
		say("Your %s is sealed. Until the last seat has sealed, you may replace it by sending another.", phase.Name)
		return
	}
	if sheet.Wanted == "" {
		sheet.Wanted = "plot"
	}
	draft, drafted := v.Draft(phase.Verb)
	switch err := v.vetDraft(draft); {
	case err != nil:
		say("Your draft cannot be sealed. %s Write a new plot.", sentence(err))
	case drafted:
		say("Your draft is `%s`. To seal it, reply `final`. To replace it, write a new plot.", draft.Text())
		sheet.Examples = append([]string{"final"}, sheet.Examples...)
	default:
		say("A plot can also be sent ahead of its phase, with the turn before. If it ends with `final`, you are then not asked.")
	}
	if nothing := (Plot{Verb: phase.Verb}).Text(); !slices.Contains(sheet.Examples, nothing) {
		sheet.Examples = append(sheet.Examples, nothing)
	}
}
