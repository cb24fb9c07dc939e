package firemove

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/selfplay"
)

// Whims are a game's own orders, among which the random player may choose.
type Whims struct {
	// Asks are the kinds of the game's own questions that he wants put to him, and
	// Answers the orders that might answer one.
	Asks, Answers []string
	// Entries and EntryVerb are as in a Plan, but the hexes may be the enemy's.
	Entries   func(b *Board, u *Unit) []hex.Hex
	EntryVerb string
}

// Whimsical is an Exclusive with orders or questions of its own for the random player.
type Whimsical interface {
	Whims(seat engine.Seat) Whims
}

// gambler is the random player. It has the bot's means of writing orders, and no plan.
// It writes one phase to a letter, and so sees what the dice have done.
type gambler struct {
	*bot
	Whims
	chance *rand.Rand
}

// RandomLetter implements selfplay.Haphazard.
func (r *rules) RandomLetter(v engine.View, chance *rand.Rand) string {
	g := &gambler{bot: &bot{Board: Seen(v).Clone(), seat: v.Seat()}, chance: chance}
	g.side, _ = r.SideOf(g.seat)
	if own, ok := r.exclusive.(Whimsical); ok {
		g.Whims = own.Whims(g.seat)
	}
	if v.Standing() == nil {
		for _, kind := range lists.With([]string{"defense", "attack", "ally", "retreat", "displace", "lose", "advance", "consent"}, g.Asks...) {
			g.write("standing %s ask", kind)
		}
	}
	switch decision, q, _ := v.Asked(); {
	case q.Mode != engine.Turn:
		g.answer(v, g.answers(decision))
	case g.Phase == Deployment:
		g.setUp()
	default:
		g.playPhase()
	}
	return g.letter.String()
}

func (g *gambler) heads() bool { return g.chance.IntN(2) == 0 }

func (g *gambler) setUp() {
	for _, u := range selfplay.Shuffled(g.chance, g.Deployable(g.seat)) {
		from := u.Hex
		if from == hex.None {
			continue
		}
		h := selfplay.Pick(g.chance, lists.Where(g.PostOf(u).starts, func(h hex.Hex) bool { return h == from || g.At(h) == nil }))
		if g.Put(u, h); g.rules.exclusive.VetSetUp(g.Board, g.seat) == nil {
			g.write("deploy %s %s", u.Name, h)
		} else {
			g.Put(u, from)
		}
	}
	g.write("done")
}

func (g *gambler) playPhase() {
	g.write("regardless")
	switch g.Phase {
	case Movement:
		g.wander()
		g.write("phase bombardment")
	case Bombardment:
		g.shell()
		g.write("phase combat")
	case GroundCombat:
		g.brawl()
		g.write("phase mobile movement")
	case MobileMovement:
		g.wander()
		g.write("phase mobile combat")
	default:
		g.brawl()
		g.write("done")
	}
}

// wander has each unit draw evenly from the hexes in which it could stop, its own among
// them. A mobile unit first tosses a coin for which of its two phases to move in.
func (g *gambler) wander() {
	var landed []hex.Hex
	for _, u := range selfplay.Shuffled(g.chance, g.Where(func(u *Unit) bool { return u.Seat() == g.seat && u.Alive() && u.Due == 0 })) {
		switch {
		case g.MayMove(u) != nil, g.Phase == Movement && u.Mobile && g.heads():
		case u.Hex != hex.None:
			reach := g.Reach(u)
			stops := lists.Where(reach.Hexes(), func(h hex.Hex) bool { return h == u.Hex || g.At(h) == nil })
			if h := selfplay.Pick(g.chance, stops); h != u.Hex {
				g.write("move %s %s", u.Name, hex.Join(reach.Path(h), " "))
				g.Put(u, h)
			}
		case g.Entries != nil:
			free := lists.Where(g.Entries(g.Board, u), func(h hex.Hex) bool { return !slices.Contains(landed, h) })
			if h := selfplay.Pick(g.chance, append(free, hex.None)); h != hex.None {
				g.write("%s %s %s", g.EntryVerb, u.Name, h)
				if landed = append(landed, h); g.At(h) == nil {
					g.Put(u, h)
				}
			}
		}
	}
}

// shell spends any number of the markers in hand, one or two to a target.
func (g *gambler) shell() {
	g.hand = selfplay.Shuffled(g.chance, g.Hand(g.seat))
	g.hand = g.hand[:g.chance.IntN(len(g.hand)+1)]
	for _, i := range g.chance.Perm(g.rules.Map.Size()) {
		h := g.rules.Map.Hex(i)
		if len(g.hand) == 0 || g.EnemyAt(h, g.side) == nil && g.rules.exclusive.Site(g.Board, g.side, h) == nil {
			continue
		}
		picks := []int{0, 1}[:1+g.chance.IntN(min(markersPerCombat, len(g.hand)))]
		c, err := g.bombard(h, g.rules.exclusive.Site(g.Board, g.side, h) != nil && g.heads())
		if m := (&mission{Combat: c}); err == nil && !slices.Contains(g.Bombarded, h) && g.allows(m, picks) {
			m.Chits, g.hand = g.hand[:len(picks)], g.hand[len(picks):]
			g.write("%s", g.bombardOrder(m))
		}
	}
}

// brawl has each unit draw from the enemies that it could attack, and from holding still.
func (g *gambler) brawl() {
	var targets []hex.Hex
	attackers := map[hex.Hex][]*Unit{}
	for u := range g.OnMap(g.side) {
		choices := lists.Where(g.rules.Map.Neighbors(u.Hex), func(h hex.Hex) bool {
			enemy := g.EnemyAt(h, g.side)
			return u.Seat() == g.seat && enemy != nil && !enemy.Is(WasAttacked) && g.MayAttack(u, h) == nil
		})
		if h := selfplay.Pick(g.chance, append(choices, hex.None)); h != hex.None {
			if attackers[h] == nil {
				targets = append(targets, h)
			}
			attackers[h] = append(attackers[h], u)
		}
	}
	for _, h := range selfplay.Shuffled(g.chance, targets) {
		g.write("attack %s with %s", h, roster.List(attackers[h]))
	}
}

// answers lists the orders that might answer a question.
func (g *gambler) answers(decision engine.Decision) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	switch d := decision.(type) {
	case bidChoice:
		// To pass is as likely as to place a marker.
		for _, chit := range g.Hand(g.seat) {
			if add("marker none"); g.rules.blind {
				add("marker strongest")
			} else {
				add("marker %s", g.nameChits([]Chit{chit}))
			}
		}
	case retreatChoice:
		for _, u := range d.movers(g.Board) {
			add("resist %s", u.Name)
			for _, r := range d.routes(g.Board, u) {
				add("retreat %s toward %s", u.Name, r.End())
			}
		}
	case displacementChoice:
		for _, r := range g.shoves(d.gangway) {
			add("displace %s %s", g.At(d.Hex).Name, r.End())
		}
	case lossChoice:
		for _, u := range g.units(d.Units) {
			add("lose %s", u.Name)
		}
	case advanceChoice:
		add("advance none")
		for _, u := range g.units(d.Units) {
			for _, way := range g.advances(u) {
				add("advance %s to %s", u.Name, way.End())
			}
		}
	case consentChoice:
		return []string{"consent yes", "consent no"}
	default:
		return g.Answers
	}
	return lines
}

// answer draws evenly from those of some orders that pass the check.
func (g *gambler) answer(v engine.View, lines []string) {
	for _, line := range append(selfplay.Shuffled(g.chance, lines), "default") {
		if v.Check(g.rules.Grammar().Read(line, g.rules.IsUnit).ForRules()).Problems == nil {
			g.write("%s", line)
			return
		}
	}
}
