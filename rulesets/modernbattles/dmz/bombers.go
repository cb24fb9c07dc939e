package dmz

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var bombVerb = orders.Verb{
	Forms: []string{"bomb HEX"},
	Help: "In DMZ, makes the South's B-52 or B-1 strike on the northern unit in a hex. Write it above every move. " +
		"The check takes the hex as cleared, if every roll would clear it. Nobody knows where the unit will retreat, so `regardless` is wise if your moves pass near.",
	Examples: []string{"bomb 0614"},
}

// strikeDifferential holds whatever the target's strength [19.14].
const strikeDifferential = 12

func (r *rules) bomber() string {
	if r.Scenario.Uses(b1Option) {
		return "B-1"
	}
	return "B-52"
}

// nextStrike returns the first game-turn from now on with a strike still to be
// made, or 0. They come every second turn [22.17].
func (r *rules) nextStrike(b *mb.Board) int {
	for turn := r.firstStrike; turn > 0 && turn <= r.Scenario.Turns; turn += 2 {
		if turn >= b.Turn && turn > stateOf(b).Bombed {
			return turn
		}
	}
	return 0
}

// mayStrike says why the phasing side has no strike to make now, if it has none.
func (r *rules) mayStrike(b *mb.Board) error {
	switch next := r.nextStrike(b); {
	case b.Phasing != r.south:
		return engine.Refuse("19.11", "Only the South has bombers").Try("Leave the order out.").ForGood()
	case next == 0:
		return engine.Refuse("19.11", "The scenario gives you no %s strike from here on", r.bomber()).Try("Leave the order out.").ForGood()
	case next > b.Turn:
		return engine.Refuse("19.11", "You have no %s strike to make now", r.bomber()).Try("The next is on turn %d.", next)
	case b.Where(func(u *mb.Unit) bool { return movedNow(b, u) }) != nil:
		return engine.Refuse("19.12", "A %s strike comes before any movement", r.bomber()).Try("Write `bomb` above your first move.")
	}
	return nil
}

// shelter says what keeps the bombers from a hex, or gives "" [19.11] [19.3].
func (r *rules) shelter(h hex.Hex) string {
	switch {
	case r.Scenario.Uses(b1Option):
	case rugged(r.Map.Kind(h)):
		return "it is " + string(r.Map.Kind(h))
	case r.northernAir.Contains(h):
		return "it lies northwest of the North's air defense line"
	}
	return ""
}

// strikeTargets returns the northern units that the bombers can reach.
func (r *rules) strikeTargets(b *mb.Board) []*mb.Unit {
	return slices.DeleteFunc(slices.Collect(b.OnMap(r.north)), func(u *mb.Unit) bool { return r.shelter(u.Hex) != "" })
}

func (r *rules) readBomb(b *mb.Board, h hex.Hex) ([]engine.Step, error) {
	if err := r.mayStrike(b); err != nil {
		return nil, err
	}
	refusal := engine.Refuse("19.11", "There is no northern unit in %s", h)
	for u := range b.In(h) {
		switch shelter := r.shelter(h); {
		case u.Side != r.north:
		case shelter != "":
			refusal = engine.Refuse("19.11", "No B-52 can strike %s: %s", h, shelter)
		default:
			return []engine.Step{bomb{Unit: u.ID}}, nil
		}
	}
	targets := r.strikeTargets(b)
	if len(targets) == 0 {
		return nil, refusal.Try("No unit can be struck in this turn.")
	}
	nearest := slices.MinFunc(targets, func(x, y *mb.Unit) int { return x.Hex.Distance(h) - y.Hex.Distance(h) })
	return nil, refusal.Try("The nearest target is %s in %s.", nearest, nearest.Hex)
}

// bomb resolves a strike at once, on the Mobile table [19.12] [19.13].
type bomb struct {
	Unit mb.UnitID `json:"unit"`
}

func (bomb) StepName() string { return "bomb" }

func (s bomb) Do(p *engine.Play) {
	r, b := inPlay(p)
	u, seat := b.Unit(s.Unit), r.Seat(r.south)
	where := []hex.Hex{u.Hex}
	mb.Reveal(p, u)
	p.Announce(engine.Attacked, seat, where, "%ss strike %s in %s", r.bomber(), u, u.Hex)
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		var cells []string
		for face := 1; face <= chart.DieSides; face++ {
			printed, _ := r.strike(b, u, face)
			cells = append(cells, string(printed))
		}
		p.Announce(engine.Fought, seat, where, "By die: %s", strings.Join(cells, " "))
		r.supposeStrike(b, u)
		return
	}
	noteStrike(b, u)
	printed, words := r.strike(b, u, die)
	meaning := "no effect"
	switch dies, distance := strikeEffect(u, printed); {
	case dies:
		meaning = mb.DefenderEliminated.Meaning()
		p.Push(mb.Eliminate("", u))
	case distance > 0:
		meaning = "defender retreats " + orders.Counted(distance, "hex")
		p.Push(b.Retreat([]*mb.Unit{u}, distance)...)
	}
	p.Announce(engine.Fought, seat, where, "%s: %s (%s)", words, printed, meaning)
}

func noteStrike(b *mb.Board, u *mb.Unit) {
	s := stateOf(b)
	s.Bombed, s.Target = b.Turn, u.ID
}

var gunBombed = &mb.Bar{Case: "8.41", Reason: "it has been bombed in this turn"}

// justBombed reports whether a unit was struck in the player-turn in hand.
func (r *rules) justBombed(b *mb.Board, u *mb.Unit) bool {
	s := stateOf(b)
	return b.Phasing == r.south && s.Bombed == b.Turn && s.Target == u.ID
}

// strikeEffect says whether a result kills the target, or else how far it drives it.
// What it would do to an attacker is ignored [19.2].
func strikeEffect(u *mb.Unit, result mb.Result) (dies bool, distance int) {
	if u.Type == mb.Commando {
		result = againstCommando.Read(result)
	}
	return result == mb.DefenderEliminated || result == mb.Exchange, result.DefenderRetreat()
}

// supposeStrike stands in for the die, in a trial or for the bot. If every face clears
// the hex, the target is lifted, so that the orders below may count on that.
func (r *rules) supposeStrike(b *mb.Board, u *mb.Unit) {
	noteStrike(b, u)
	for face := 1; face <= chart.DieSides; face++ {
		printed, _ := r.strike(b, u, face)
		if dies, distance := strikeEffect(u, printed); !dies && distance == 0 {
			return
		}
	}
	b.Remove(u, mb.Removed)
}

// strike reads the table. Terrain counts [19.14], but not against a B-1 [19.3] or
// for a commando [20.22].
func (r *rules) strike(b *mb.Board, u *mb.Unit, die int) (mb.Result, string) {
	if r.Scenario.Uses(b1Option) || u.Type == mb.Commando {
		return b.Strike(mb.Mobile, strikeDifferential, die)
	}
	return b.Strike(mb.Mobile, strikeDifferential, die, b.Cover(u.Hex))
}
