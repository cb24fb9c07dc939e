package modernbattles

import (
	"math/rand/v2"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/selfplay"
)

// Whims are a game's own orders, as a player gives them who chooses at random.
type Whims struct {
	// Asks are the kinds of the game's own questions that the player wants put to him.
	Asks []string
	// Aside, BeforeMoves and AfterMoves are as in a Plan.
	Aside                   func(*Unit) bool
	BeforeMoves, AfterMoves func(*Board) []string
	// Answer answers an open question of the game's own.
	Answer func() string
}

// Whimsical is an Exclusive with orders or questions of its own for the random player.
type Whimsical interface {
	Whims(v engine.View, chance *rand.Rand) Whims
}

// gambler is the random player. It has the bot's means of writing orders, and no plan.
type gambler struct {
	*bot
	Whims
	chance *rand.Rand
}

// RandomLetter implements selfplay.Haphazard.
func (r *rules) RandomLetter(v engine.View, chance *rand.Rand) string {
	b, side := Seen(v)
	g := &gambler{bot: &bot{Board: b.clone()}, chance: chance}
	if own, ok := r.exclusive.(Whimsical); ok {
		g.Whims = own.Whims(v, chance)
	}
	if v.Standing() == nil {
		for _, kind := range lists.With([]string{"fpf", "retreat", "displace", "lose", "advance"}, g.Asks...) {
			g.write("standing %s ask", kind)
		}
	}
	switch decision, _, _ := v.Asked(); d := decision.(type) {
	case deployment:
		g.setUp(side)
	case playerTurn:
		g.turn()
	case protectiveFire:
		g.protect(side)
	case retreatChoice:
		g.retreat(d)
	case displacementChoice:
		s := selfplay.Pick(chance, g.shoves(d.gangway))
		g.write("displace %s %s", g.Unit(s.unit), s.to)
	case lossChoice:
		g.lose(d)
	case advanceChoice:
		g.advance(d)
	default:
		g.write("%s", g.Answer())
	}
	return g.letter.String()
}

func (g *gambler) heads() bool { return g.chance.IntN(2) == 0 }

// setUp draws another hex for each unit, a few times if the rules for the whole set-up object.
func (g *gambler) setUp(side Side) {
	const tries = 8
	for _, u := range selfplay.Shuffled(g.chance, g.deployable(side)) {
		from := u.Hex
		free := slices.DeleteFunc(g.rules.exclusive.Entries(g.Board, u), func(h hex.Hex) bool { return !g.HasRoom(u, h) })
		for _, h := range selfplay.Shuffled(g.chance, free)[:min(tries, len(free))] {
			if g.put(u, h); g.rules.exclusive.VetSetUp(g.Board, side) == nil {
				g.write("deploy %s %s", u, h)
				break
			}
			g.put(u, from)
		}
	}
	g.write("done")
}

func (g *gambler) turn() {
	g.write("regardless")
	if g.Phase == MovementPhase {
		g.writeOwn(g.BeforeMoves)
		for _, u := range selfplay.Shuffled(g.chance, g.own()) {
			if g.mayLeave(u) == nil && (g.Aside == nil || !g.Aside(u)) {
				g.wander(u)
			}
		}
		g.writeOwn(g.AfterMoves)
		g.Board = g.obliged()
	}
	g.brawl()
	g.write("done")
}

// wander draws evenly from the hexes in which a unit could stop, its own among them.
// To leave the map, or to stay off it, is one more choice.
func (g *gambler) wander(u *Unit) {
	reach := g.Reach(u)
	choices := slices.DeleteFunc(slices.Clone(reach.Hexes()), func(h hex.Hex) bool { return !g.HasRoom(u, h) })
	var exits []hex.Start
	if u.Hex != hex.None && slices.ContainsFunc(reach.Hexes(), g.rules.Map.OnEdge) {
		exits = g.Exits(u)
	}
	if u.Hex == hex.None || exits != nil {
		choices = append(choices, hex.None)
	}
	switch h := selfplay.Pick(g.chance, choices); h {
	case u.Hex:
	case hex.None:
		g.marchOff(u, moveAlong(u, reach, selfplay.Pick(g.chance, exits).Hex))
	default:
		g.march(u, moveAlong(u, reach, h))
	}
}

// brawl makes the attacks that are owed, and each other unit attacks on the toss of a coin.
func (g *gambler) brawl() {
	var hexes []hex.Hex
	willing := make([]bool, len(g.Units))
	for u := range g.OnMap(g.Phasing) {
		willing[u.ID] = u.Is(mustAttack) || u.Attack > 0 && u.Type != Artillery && g.heads()
		hexes = append(hexes, g.targetsOf(u)...)
	}
	slices.Sort(hexes)
	combats := g.pairAgainst(selfplay.Shuffled(g.chance, slices.Compact(hexes)), func(u *Unit) bool { return willing[u.ID] })
	if !g.Firing {
		if table := selfplay.Pick(g.chance, []Table{Mobile, Active}); g.mayUse(table) == nil {
			g.write("table %s", table)
		}
		combats = g.scatterFire(combats)
	}
	for _, c := range combats {
		g.attack(c)
	}
}

// scatterFire gives each gun, and each point of support, to any enemy that it can strike,
// or holds it back. Half of it is drawn from the fights that are on, if it can reach one.
func (g *gambler) scatterFire(combats []Combat) []Combat {
	var busy []UnitID
	assaults := len(combats)
	for _, c := range combats {
		busy = append(busy, c.Attackers...)
	}
	for enemy := range g.Enemies(g.Phasing) {
		if !slices.ContainsFunc(combats, func(c Combat) bool { return slices.Contains(c.Targets, enemy.Hex) }) {
			c := Combat{Targets: []hex.Hex{enemy.Hex}}
			g.complete(&c)
			combats = append(combats, c)
		}
	}
	draw := func(able func(Combat) bool) *Combat {
		choices, near := []*Combat{{}}, g.heads()
		for i, c := range combats {
			if i == assaults && near && len(choices) > 1 {
				break
			}
			if able(c) {
				choices = append(choices, &combats[i])
			}
		}
		return selfplay.Pick(g.chance, choices)
	}
	for gun := range g.OnMap(g.Phasing) {
		if gun.Type == Artillery && gun.Attack > 0 && g.free(gun) && !slices.Contains(busy, gun.ID) {
			c := draw(func(c Combat) bool { return g.mayShell(gun, c) })
			c.Guns = append(c.Guns, gun.ID)
		}
	}
	for range g.supportLeft(g.Phasing) {
		draw(func(c Combat) bool { return c.Support < g.mostSupport(g.Phasing, c.Targets) }).Support++
	}
	return combats
}

func (g *gambler) protect(side Side) {
	all := g.fireOf(side, g.Combat)
	order := "fpf none"
	if guns := slices.DeleteFunc(g.units(all.Guns), func(*Unit) bool { return g.heads() }); len(guns) > 0 {
		order = "fpf " + roster.List(guns)
	}
	if points := g.chance.IntN(all.Support + 1); points > 0 {
		g.write("%s support %d", order, points)
	} else {
		g.write("%s", order)
	}
}

func (g *gambler) retreat(c retreatChoice) {
	u := selfplay.Pick(g.chance, g.units(c.Units))
	if way := selfplay.Pick(g.chance, g.routes(u, c.Distance)); way.Steps() > 0 {
		g.write("retreat %s %s", u, hex.Join(way.Path[1:], " "))
	} else {
		g.write("retreat %s toward %s", u, u.Hex)
	}
}

// lose gives up units in a random order until the debt is paid.
func (g *gambler) lose(l lossChoice) {
	var lost []*Unit
	for _, u := range selfplay.Shuffled(g.chance, g.units(l.Units)) {
		if l.total(lost) < l.Need && l.worth(u) > 0 {
			lost = append(lost, u)
		}
	}
	g.write("lose %s", roster.List(lost))
}

func (g *gambler) advance(c advanceChoice) {
	u := selfplay.Pick(g.chance, g.units(c.Units))
	if way := selfplay.Pick(g.chance, append(g.advances(u), nil)); way != nil {
		g.write("advance %s to %s", u, way.End())
	} else {
		g.write("advance none")
	}
}
