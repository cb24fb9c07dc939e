package modernbattles

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
)

func oneOf[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func someOf[T any](random *rand.Rand, list []T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(T) bool { return random.IntN(3) == 0 })
}

// RandomLetter answers the view's question with a random choice among all that
// the rules allow. If sure is false the letter is only a guess, which the rules
// may refuse. It is empty for a question of a game's own.
func RandomLetter(v engine.View, random *rand.Rand) (letter string, sure bool) {
	b, _ := Seen(v)
	decision, _, _ := v.Asked()
	if !standardDecision(decision) {
		return "", false
	}
	switch d := decision.(type) {
	case deployment:
		u := oneOf(random, b.deployable(d.Side))
		return oneOf(random, []string{"done", fmt.Sprintf("deploy %s %s", u, oneOf(random, b.rules.exclusive.Entries(b, u)))}), false
	case protectiveFire:
		all := b.fireOf(d.side(b), b.Combat)
		letter = "fpf " + roster.List(b.units(someOf(random, all.Guns)))
		if letter == "fpf " {
			letter = "fpf none"
		}
		if all.Support > 0 {
			letter += fmt.Sprint(" support ", random.IntN(all.Support+1))
		}
		return letter, true
	case lossChoice:
		return "lose " + roster.List(d.cheapest(b, func(*Unit) int { return 1 + random.IntN(9) })), true
	case retreatChoice:
		u := b.Unit(oneOf(random, d.Units))
		return fmt.Sprintf("retreat %s %s", u, oneOf(random, b.routes(u, d.Distance)).End()), true
	case displacementChoice:
		s := oneOf(random, b.shoves(d.gangway))
		return fmt.Sprintf("displace %s %s", b.Unit(s.unit), s.to), true
	case advanceChoice:
		u := b.Unit(oneOf(random, d.Units))
		return oneOf(random, []string{"advance none", "default", fmt.Sprintf("advance %s to %s", u, oneOf(random, b.advances(u)).End())}), true
	}
	if b.Phase == MovementPhase && !slices.ContainsFunc(b.Units, func(u Unit) bool { return u.Is(HasMoved) }) && random.IntN(8) > 0 {
		if letter = randomMoves(b, random); letter != "" {
			return letter, true
		}
	}
	return randomFight(b, random)
}

// randomMoves moves about half the units, most of them up to the enemy.
func randomMoves(b *Board, random *rand.Rand) string {
	var letter strings.Builder
	for _, id := range random.Perm(len(b.Units)) {
		u := &b.Units[id]
		if u.Side != b.Phasing || u.Type == Commando || random.IntN(2) == 0 || b.mayLeave(u) != nil {
			continue
		}
		open := slices.DeleteFunc(b.Reach(u).Hexes(), func(h hex.Hex) bool { return h == u.Hex || !b.HasRoom(u, h) })
		if len(open) == 0 {
			continue
		}
		goal := oneOf(random, open)
		for try := 0; try < 8 && !slices.ContainsFunc(b.rules.Neighbors(goal), b.attackable); try++ {
			goal = oneOf(random, open)
		}
		step, err := b.planMove(u, []hex.Hex{goal})
		if err == nil && b.rules.folio.Edges.ExitCase != "" && b.mayExit(u, step) == nil && random.IntN(4) == 0 {
			fmt.Fprintf(&letter, "exit %s %s\n", u, goal)
			b.move(step)
			b.exit(u)
			continue
		}
		if fmt.Fprintf(&letter, "move %s %s\n", u, goal); err == nil {
			b.move(step)
		}
	}
	return letter.String()
}

// randomFight guesses at a few attacks, or makes the ones that it must.
func randomFight(b *Board, random *rand.Rand) (string, bool) {
	// Who must fight is known only once the reinforcements have been placed.
	sure := !slices.ContainsFunc(b.Units, func(u Unit) bool { return b.due(&u) }) || b.rules.folio.Edges.WithholdCase != ""
	sure = sure && (b.Phase != MovementPhase || b.rules.exclusive.MayEndMovement(b) == nil)
	b = b.obliged()
	var letter strings.Builder
	if random.IntN(3) > 0 {
		if !b.Firing {
			fmt.Fprintln(&letter, "table", oneOf(random, []Table{Mobile, Active}))
		}
		for range 1 + random.IntN(2) {
			letter.WriteString(randomAttack(b, random))
		}
		return letter.String() + oneOf(random, []string{"", "regardless"}), false
	}
	for c, owed := b.mandatoryAttack(); owed; c, owed = b.mandatoryAttack() {
		fmt.Fprintln(&letter, b.attackOrder(c))
		if b.commit(c); random.IntN(3) == 0 {
			return letter.String(), sure
		}
	}
	return letter.String() + oneOf(random, []string{"done", "done\nregardless"}), sure
}

func randomAttack(b *Board, random *rand.Rand) string {
	var hexes []hex.Hex
	for enemy := range b.Enemies(b.Phasing) {
		if b.attackable(enemy.Hex) && (b.assailants(enemy.Hex) != nil || random.IntN(8) == 0) {
			hexes = append(hexes, enemy.Hex)
		}
	}
	if hexes == nil {
		return ""
	}
	c := Combat{Targets: []hex.Hex{oneOf(random, hexes)}}
	c.Attackers = idsOf(b.assailants(c.Targets[0]))
	if random.IntN(3) == 0 {
		c.Attackers = someOf(random, c.Attackers)
	}
	if len(c.Attackers) == 1 && random.IntN(2) == 0 {
		c.Targets = b.targetsOf(b.Unit(c.Attackers[0]))
	}
	for gun := range b.OnMap(b.Phasing) {
		if gun.Type == Artillery && b.free(gun) && !b.barragesFixed() && !b.adjoinsAny(gun, c.Targets) && b.mayBarrage(gun, c.Targets) == nil && random.IntN(2) == 0 {
			c.Guns = append(c.Guns, gun.ID)
		}
	}
	order := b.attackOrder(c) + fmt.Sprintf(" support up to %d\n", random.IntN(4))
	if c.Attackers == nil && random.IntN(2) == 0 {
		return strings.Replace(order, "attack", "barrage", 1)
	}
	return order
}
