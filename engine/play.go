package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Play is a game in motion: what an Action may use.
type Play struct {
	game   *Game
	env    Env
	events []Event
	trial  *trial // nil in real play
	// spent is the copy of the position on which the last question was answered, unless undo keeps it.
	spent Position
}

// Position returns the position, for the step to change.
func (p *Play) Position() Position { return p.game.position }

// Standing returns a seat's standing orders, in the order they are tried, for a rule that
// consults them too often to put a Covert question each time. It must then choose from what
// that seat knows. The list is never edited in place. A trial has none but its author's.
func (p *Play) Standing(seat Seat) []orders.Order { return slices.Clip(p.game.standing[seat]) }

// Push adds steps that will run, in the order given, before anything now pending.
// Once the game is over it adds none.
func (p *Play) Push(steps ...Step) {
	if p.game.Verdict != nil {
		return
	}
	for _, step := range slices.Backward(steps) {
		p.game.stack = append(p.game.stack, step)
	}
}

// Emit records an event.
func (p *Play) Emit(e Event) {
	if !p.quiet() {
		p.events = append(p.events, e)
	}
}

func (p *Play) quiet() bool { return p.trial != nil && p.trial.quiet }

// Announce records an event that every seat may see.
func (p *Play) Announce(kind EventKind, actor Seat, hexes []hex.Hex, format string, args ...any) {
	if !p.quiet() {
		p.Emit(Event{Kind: kind, Seat: actor, Hexes: hexes, Text: fmt.Sprintf(format, args...)})
	}
}

// Tell records an event that one seat alone may see.
func (p *Play) Tell(kind EventKind, seat Seat, format string, args ...any) {
	p.Emit(Event{Kind: kind, Seat: seat, To: []Seat{seat}, Text: fmt.Sprintf(format, args...)})
}

// Trial reports whether a letter is only being tried, on its author's view.
// There are then no dice.
func (p *Play) Trial() bool { return p.trial != nil }

// Roll throws the next die. In a trial it returns false, and the step should
// note its units as spent and go on.
func (p *Play) Roll(sides int) (int, bool) {
	p.BarUndo("a die has fallen")
	if p.trial != nil {
		p.trial.guessing = true
		return 0, false
	}
	p.game.Rolls++
	die := p.env.Dice(p.game.PlayerTurn, p.game.Rolls, sides)
	thrown := "#" + strconv.Itoa(p.game.Rolls) + "=" + strconv.Itoa(die)
	if sides != 6 {
		thrown += "/" + strconv.Itoa(sides)
	}
	// A game that was saved without the turn's earlier dice lists none, rather than some.
	if len(p.game.Thrown) == p.game.Rolls-1 {
		p.game.Thrown = append(p.game.Thrown, thrown)
	}
	return die, true
}

// RollSecret is Roll for a die that the rules keep from some seat. Its key stays
// closed until the game ends, and it leaves no gap among the open dice. It does not
// bar undo: the step must, if the mover can tell that the die was thrown.
func (p *Play) RollSecret(sides int) (int, bool) {
	if p.trial != nil {
		p.trial.guessing = true
		return 0, false
	}
	p.game.SecretRolls++
	return p.secretDie(p.game.SecretRolls, sides), true
}

// ownDiceApart is how far apart the seats' own dice are numbered among the secret ones.
const ownDiceApart = 100_000_000

// RollOwn is RollSecret from a series that is one seat's alone. It is for a die whose very
// throw is that seat's secret, which must not change how another seat's dice fall.
func (p *Play) RollOwn(seat Seat, sides int) (int, bool) {
	if p.trial != nil {
		return p.RollSecret(sides)
	}
	g := p.game
	if g.OwnRolls == nil {
		g.OwnRolls = map[Seat]int{}
	}
	g.OwnRolls[seat]++
	place := 1 + slices.Index(g.rules.Scenario().Seats, seat)
	return p.secretDie(place*ownDiceApart+g.OwnRolls[seat], sides), true
}

func (p *Play) secretDie(n, sides int) int {
	if p.env.SecretDice == nil {
		return p.env.Dice(0, n, sides)
	}
	return p.env.SecretDice(n, sides)
}

// DropAnswers drops those of a seat's waiting answers that have had their occasion, so
// that they do not answer a later question which their author has not seen. A trial drops
// none, since it cannot tell which will be needed.
func (p *Play) DropAnswers(seat Seat, spare func(orders.Order) bool) {
	answers, _ := leadingAnswers(p.game.waiting[seat])
	kept := 0
	for _, o := range answers {
		if p.Trial() || !spare(o) {
			kept++
			continue
		}
		p.Tell(Unused, seat, "Not needed: %s", o.Text)
		p.drop(seat, kept)
	}
}

// EndPlayerTurn closes a player-turn, after which its dice key can be published.
func (p *Play) EndPlayerTurn() {
	p.Emit(Event{Kind: turnEnded, Text: strings.Join(p.game.Thrown, " ")})
	p.game.PlayerTurn++
	p.game.Rolls, p.game.Thrown, p.game.trail = 0, nil, trail{}
}

// turnEnded is a placeholder, which a Match replaces with the turn's dice key.
// Its text lists the turn's dice.
const turnEnded EventKind = "turn-ended"

// Finish ends the game. The first verdict stands.
func (p *Play) Finish(v Verdict) {
	if p.game.Verdict != nil {
		return
	}
	v = p.game.withoutResigned(v)
	p.game.Verdict, p.game.stack, p.game.trail = &v, nil, trail{}
	if p.trial == nil {
		clear(p.game.waiting)
	}
	// A trial that has passed over a die cannot say who wins.
	if p.trial == nil || !p.trial.guessing {
		p.Emit(Event{Kind: Ended, Text: v.Text})
	}
}

// run takes steps until one must wait for mail, or the game ends.
func (p *Play) run() {
	for g := p.game; len(g.stack) > 0; {
		switch step := g.stack[len(g.stack)-1].(type) {
		case Action:
			g.stack = g.stack[:len(g.stack)-1]
			step.Do(p)
		case plotter:
			if !p.collect(step.phase()) {
				return
			}
		case Decision:
			if !p.decide(step) {
				return
			}
		default:
			panic(fmt.Sprintf("engine: step %s is neither an action nor a decision", step.StepName()))
		}
		if p.env.AfterStep != nil {
			p.env.AfterStep(g)
		}
		if p.env.watch != nil {
			p.env.watch(p)
		}
	}
}
