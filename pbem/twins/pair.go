package twins

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// pair is two copies of a game. After its first fault, its methods do nothing.
type pair struct {
	worlds [2]*world
	keeper engine.Seat
	// watchers are the seats that must not be able to tell the two apart.
	watchers []engine.Seat
	// differed says that the twins were seen to hold different secrets.
	differed bool
	compared int
	fault    error
}

// play sends a seat's letter to either twin. An empty one is not sent.
func (p *pair) play(seat engine.Seat, one, other string) {
	for i, text := range []string{one, other} {
		if p.fault == nil && text != "" {
			p.fault = p.worlds[i].play(seat, text)
		}
	}
}

// views returns a seat's view of either twin, unless there is a fault.
func (p *pair) views(seat engine.Seat) (views [2]engine.View, ok bool) {
	for i, w := range p.worlds {
		game, err := w.game()
		if p.fault = errors.Join(p.fault, err); p.fault != nil {
			return views, false
		}
		views[i] = game.View(seat)
	}
	return views, true
}

// differ reports whether the keeper's secrets are not the same in the two.
func (p *pair) differ() bool {
	views, ok := p.views(p.keeper)
	differ := ok && !slices.Equal(secretsIn(views[0]), secretsIn(views[1]))
	p.differed = p.differed || differ
	return differ
}

func secretsIn(v engine.View) []string {
	texts := orders.Texts(slices.Concat(v.Standing(), v.Waiting()))
	for _, plot := range slices.Concat(v.Drafts(), v.Sealed()) {
		texts = append(texts, plot.Text())
	}
	return texts
}

// compare delivers all that is due to the watchers.
func (p *pair) compare(occasion string) {
	if p.fault != nil {
		return
	}
	one, err1 := p.worlds[0].deliver(p.watchers)
	other, err2 := p.worlds[1].deliver(p.watchers)
	if p.fault = errors.Join(err1, err2); p.fault != nil {
		return
	}
	if err := firstDifference(one, other); err != nil {
		p.fault = fmt.Errorf("it leaks %s: %w", occasion, err)
	}
	p.compared += len(one)
}

// probe compares what is due, and then the answers to each watcher's questions:
// a check of what its bot would do with a status, a letter that is refused, and the
// ruleset's own queries.
func (p *pair) probe() {
	p.compare("unasked")
	for _, seat := range p.watchers {
		views, ok := p.views(seat)
		if !ok || views[0].Over() != nil {
			return
		}
		var turn string
		if _, _, asked := views[0].Asked(); asked {
			turn = views[0].BotLetter()
		}
		guesses := slices.Concat(views[0].Sheet().Examples, examples(p.worlds[0].rules.Grammar(), func(v orders.Verb) bool { return v.Role <= orders.Standing }))
		for _, probe := range []struct{ occasion, text string }{
			{"to a check", "check\nstatus\n" + turn},
			{"to a refused letter", strings.Join(guesses, "\n") + "\nhelp nothing-of-the-kind"},
			{"to the queries", strings.Join(queries(views[0], p.worlds[0].rules.Grammar()), "\n")},
		} {
			for _, w := range p.worlds {
				if p.fault == nil && probe.text != "" {
					_, p.fault = w.write(seat, probe.text)
				}
			}
			p.compare(probe.occasion + " of " + string(seat))
		}
	}
}

// advance has the bot of the first twin write the next letter of both. It reports
// whether there was one.
func (p *pair) advance() bool {
	game, err := p.worlds[0].game()
	if p.fault = errors.Join(p.fault, err); p.fault != nil || game.Over() != nil {
		return false
	}
	next := nextLetter(game)
	p.play(next.seat, next.text, next.text)
	return p.fault == nil
}

// playOn compares a round of play.
func (p *pair) playOn() {
	for range p.worlds[0].rules.Scenario().Seats {
		if p.advance() {
			p.compare("in play")
		}
	}
}

// queries asks each of the ruleset's queries of the first and the last unit that each
// seat has on the map, by its name or by its hex.
func queries(v engine.View, grammar *orders.Grammar) (lines []string) {
	counters := v.Sheet().Counters
	for _, seat := range v.Scenario().Seats {
		own := slices.DeleteFunc(slices.Clone(counters), func(c engine.Counter) bool { return c.Seat != seat || c.Hex == hex.None })
		if len(own) > 2 {
			own = []engine.Counter{own[0], own[len(own)-1]}
		}
		for _, verb := range grammar.Verbs() {
			if verb.Role != orders.Query {
				continue
			}
			for _, c := range own {
				if c.Unlisted || strings.HasPrefix(verb.Forms[0], verb.Name()+" HEX") {
					lines = append(lines, verb.Name()+" "+c.Hex.String())
				} else {
					lines = append(lines, verb.Name()+" "+c.Name)
				}
			}
		}
	}
	return lines
}

func examples(grammar *orders.Grammar, wanted func(orders.Verb) bool) []string {
	var all []string
	for _, verb := range grammar.Verbs() {
		if wanted(verb) {
			all = append(all, verb.Examples...)
		}
	}
	return all
}
