package firemove

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// queryVerbs are the questions that a player may put to the rules.
var queryVerbs = []orders.Verb{
	{
		Forms: []string{"odds HEX [site] [with UNIT...] [support [up to] N]", "odds HEX [site] [with UNIT...] [support MARKER...]"}, Role: orders.Query,
		Help: "Works out an attack without making it: the sums, the column, the chance of each result with and without markers, and what the defender's " +
			"could do. Units that can still move are brought up. Without `with`, it takes all that could get there, and works out a bombardment too. " +
			"Out of turn it looks to your next, and for a hex of your own to the enemy's.",
		Examples: []string{"odds 2925", "odds 2925 with 91a, 91b support jet8"},
	},
	{
		Forms: []string{"reach UNIT"}, Role: orders.Query,
		Help: "Lists every hex that a unit of any side can reach, with the cost, the enemy's zones and what it could attack. " +
			"If it cannot move now you are told why, and what it could do in its next turn.",
		Examples: []string{"reach 91a"},
	},
}

// Advise implements engine.Adviser.
func (r *rules) Advise(v engine.View, o orders.Order) (engine.Advice, error) {
	if o.Verb == "reach" {
		return adviseOnReach(v, o)
	}
	return adviseOnOdds(v, o)
}

// findAny is Find among the units of every side.
func (b *Board) findAny(name string) (*Unit, error) {
	if h, isHex := hex.Parse(name); isHex {
		if err := b.onMap(h); err != nil || b.At(h) != nil {
			return b.At(h), err
		}
		return nil, roster.Vacant(h)
	}
	if u := b.named(name); u != nil {
		return b.Find(u.Seat(), name)
	}
	return nil, roster.UnknownToAll(name, roster.Names(b.Where(func(*Unit) bool { return true })), "Use a name from the roster.")
}

// outlook is a view's board, now or at the start of a later player-turn.
type outlook struct {
	*Board
	later bool
}

// outlooks returns a side's player-turn if it is under way, and then its next if the game
// has one. The real rules open that, with nothing moved meanwhile.
func outlooks(v engine.View, side Side) (turns []outlook) {
	b := Seen(v)
	if b.Phase != Deployment && b.Phasing == side {
		turns = append(turns, outlook{Board: b})
	}
	next := supposeTurn{Turn: b.Turn, Side: side}
	if b.Phase != Deployment && side <= b.Phasing {
		next.Turn++
	}
	if next.Turn <= b.rules.exclusive.LastTurn(b) {
		turns = append(turns, outlook{Board: v.Suppose(supposeEnd{}, next).(*Board), later: true})
	}
	return turns
}

// when says to what moment an answer applies, unless that is now.
func (k outlook) when() string {
	if !k.later {
		return ""
	}
	return fmt.Sprintf(" in turn %d, as things stand", k.Turn)
}

// supposeEnd lets the game's own rules close the player-turn in hand. It is never saved.
type supposeEnd struct{}

func (supposeEnd) StepName() string { return "suppose-end" }

func (supposeEnd) Do(p *engine.Play) {
	if b := BoardOf(p); b.Phase != Deployment {
		b.Phase, b.Combat = MobileCombat, Combat{}
		p.Push(b.rules.exclusive.Interlude(b, PhaseEnds)...)
	}
}

// supposeTurn opens a later player-turn. It is never saved.
type supposeTurn struct {
	Turn int
	Side Side
}

func (supposeTurn) StepName() string { return "suppose-turn" }

func (s supposeTurn) Do(p *engine.Play) {
	if b := BoardOf(p); b.Phase == Deployment || b.Turn != s.Turn {
		b.Turn = s.Turn
		drawMarkers(p)
	}
	p.Push(beginTurn{Side: s.Side})
}
