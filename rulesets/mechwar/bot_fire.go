package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// chooseOnCall spaces the on-call targets along the way from the attacker's start to his goal.
func (b *bot) chooseOnCall() {
	if !b.callsAhead(b.side) {
		return
	}
	attacker := b.side
	if !attacker.Attacks {
		attacker = attacker.Enemy
	}
	start := b.gathersAt(attacker)
	way := lists.Except(slices.AppendSeq([]hex.Hex{start}, start.Between(attacker.Goal)), func(h hex.Hex) bool { return !b.Map.Contains(h) })
	var targets []hex.Hex
	for i := range b.side.OnCall {
		targets = append(targets, way[len(way)*(i+1)/(b.side.OnCall+1)])
	}
	b.write("plot call %s", hex.Join(targets, " "))
}

// callFire gives each gun the best target that no other has, or has it cease.
func (b *bot) callFire() {
	guns := b.gunsOf(b.side)
	if len(guns) == 0 || b.Turn == 0 && !b.side.Preplots {
		return
	}
	targets := b.fireTargets()
	for _, gun := range guns {
		if b.illuminate(gun) {
			continue
		}
		g := b.Guns[gun.Index]
		i := slices.IndexFunc(targets, func(h hex.Hex) bool { return b.mayPlotFire(gun, h) })
		switch {
		case i < 0 && g.busy():
			b.write("plot %s none", gun.Name)
		case i >= 0:
			h := targets[i]
			missions := g.Missions
			if g.Plans != nil {
				missions = g.Plans[len(g.Plans)-1].Missions
			}
			if missions == nil || missions[0].Hex != h || missions[0].Starshell {
				b.write("plot %s %s", gun.Name, h)
			}
			targets = lists.Except(targets, func(other hex.Hex) bool { return other.Distance(h) <= 1 })
		}
	}
}

func (b *bot) mayPlotFire(gun *kit.Artillery, h hex.Hex) bool {
	if gun.Unit != 0 && (b.Turn == 0 || b.mayShell(gun, []Mission{{Hex: h}}) != nil) {
		return false
	}
	o, err := grammar().Parse(fmt.Sprintf("plot %s %s", gun.Name, h))
	return err == nil && b.vetPlot(b.side, nil, o) == nil
}

// fireTargets lists the enemy's hexes that are safe to shell, best first: those that are thick
// with counters, likely to stay, near the bot's own units and under their eyes.
func (b *bot) fireTargets() []hex.Hex {
	const safe = 4
	own := b.counters(b.side, (*Unit).isReal)
	worth := map[hex.Hex]int{}
	for _, h := range b.contacts {
		if distance := gap(h, own); distance >= safe && own != nil {
			worth[h] = 100 - distance
		}
	}
	var targets []hex.Hex
	for _, h := range slices.Compact(slices.Sorted(slices.Values(b.contacts))) {
		if worth[h] == 0 {
			continue
		}
		for _, other := range b.contacts {
			if other.Distance(h) <= 1 {
				worth[h] += 3
			}
		}
		if b.observerRange(b.side, h) <= observerBands[0] {
			worth[h] += 10
		}
		if slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h && blip.Defilade }) {
			worth[h] += 5
		}
		if slices.ContainsFunc(b.freshFixes(b.side.Enemy), func(x Fix) bool { return x.Hex.Distance(h) <= 1 }) {
			worth[h] += 60 // a headquarters or a mortar is there, and is worth shelling far behind the front
		}
		targets = append(targets, h)
	}
	slices.SortStableFunc(targets, func(x, y hex.Hex) int { return worth[y] - worth[x] })
	return targets
}
