package mechwar

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// quarry is a unit as a target.
type quarry struct {
	*Unit
	// moving says that it counts as that [12.51], and beside is who is stacked with it.
	moving bool
	beside []*Unit
	// guessed says that it is only as the enemy knows it.
	guessed bool
}

// quarryIn makes a target of a unit, stacked with the like among some others [6.43].
func quarryIn(u *Unit, others []*Unit, moving bool) quarry {
	q := quarry{Unit: u, moving: moving}
	for _, other := range others {
		if other.Hex == u.Hex && u.stacks() && u.stacksWith(other) {
			q.beside = append(q.beside, other)
		}
	}
	return q
}

// modifiers is a sum for the loss die. It keeps its terms only if told is set.
type modifiers struct {
	sum  int
	told *[]string
}

func (m *modifiers) add(name string, value int) {
	if m.sum += value; m.told != nil && value != 0 {
		*m.told = append(*m.told, fmt.Sprintf("%s %+d", strings.ReplaceAll(name, "-", " "), value))
	}
}

// apply adds a line of 12.3, if it holds.
func (b *Board) apply(m *modifiers, holds bool, line kit.Modifier) {
	if holds {
		m.add(line.String(), b.Modifiers[line])
	}
}

// modify totals the chart of 12.3 for a shot from a hex.
func (b *Board) modify(m *modifiers, u *Unit, w *kit.Weapon, from hex.Hex, q quarry) {
	b.apply(m, b.Uses(kit.OptionQuality), u.Force.Quality) // [12.41]
	b.apply(m, u.Suppressed && !u.OnFoot(), kit.SuppressedVehicle)
	b.apply(m, u.Suppressed && u.OnFoot(), kit.SuppressedInfantry)
	// Fire in a close assault, or on those who leave it, is no hastier than usual.
	ranged := (from != q.Hex || u.Flies()) && !q.Retreated
	b.apply(m, u.Alighted && from != q.Hex || ranged && b.halts(u), kit.ShortHalt) // [17.18] [21.13]
	b.apply(m, ranged && b.firesFirst(u), kit.FireAndMove)                         // [30.13]
	if from == q.Hex {
		m.add("engineers", b.sapperModifier(u, q.Unit))
	}
	if w.Name == "swatter" && b.offTheAir(u.side()) {
		m.add("jamming", -1) // [26.55]
	}
	if _, placed := b.rampOf(b.body(u)); placed {
		if a := b.Works.Allotments[u.side().Index]; a.Ranged != nil && a.Ranged.Contains(q.Hex) {
			m.add("ranged in", a.Bonus) // [209.16]
		}
	}
	b.modifyForTarget(m, q, from, b.level(b.body(u)))
	b.apply(m, !q.OnFoot() && b.silhouetted(q, from), kit.Silhouetted)
	if hard := q.Armor <= kit.Hard; !q.OnFoot() && (w.Arm == kit.MediumGun || w.Arm == kit.Pods) {
		b.apply(m, hard && w.Grade == 2, kit.Class3OnHard)
		b.apply(m, hard && w.Grade < 2, kit.MediumOnHard)
		b.apply(m, !hard, kit.MediumOnSoft)
	}
	b.modifyForGround(m, q)
}

// modifyForTarget adds the lines for the target's state, under fire from some level of a hex.
func (b *Board) modifyForTarget(m *modifiers, q quarry, from hex.Hex, level int) {
	b.apply(m, q.Snorkel, kit.Snorkeled) // [24.52]
	b.apply(m, q.Swimming && !q.Snorkel, kit.Amphibious)
	grounded := q.OnFoot() && (q.Suppressed || b.prone(q.Unit))
	b.apply(m, q.moving && !grounded, kit.Moving) // [12.52]
	m.add(kit.Stacked.String(), len(q.beside)*b.Modifiers[kit.Stacked])
	b.apply(m, q.Column && (q.OnFoot() || q.Strength > 1), kit.InColumn) // [6.68] [6.69]
	b.apply(m, b.smoky(q.Hex), kit.InSmoke)                              // [16.12]
	if q.OnFoot() {
		b.apply(m, b.prone(q.Unit), kit.InfantryDefilade) // [15.22]
		return
	}
	const profileB = 1
	hullDown := b.hullDown(q, from, level)
	b.apply(m, hullDown && q.Profile == profileB, kit.DefiladeB)
	b.apply(m, hullDown && q.Profile != profileB, kit.Defilade)
}

// modifyForGround adds the line for the target's hex. A fortification shelters no intruder [201.11].
func (b *Board) modifyForGround(m *modifiers, q quarry) {
	switch g := b.ground(q.Hex); {
	case !q.OnFoot():
		m.add(string(g.Kind), g.OnVehicle)
	case !isFort(g) || !q.Intruder:
		m.add(string(g.Kind), g.OnInfantry)
	}
}

// silhouetted reports whether a vehicle stands against the sky, as seen from a hex [8.7] [201.13].
func (b *Board) silhouetted(u quarry, from hex.Hex) bool {
	const skyline = 4
	level := b.height(u.Hex)
	if level == 0 || from == u.Hex || !b.Uses(kit.OptionSilhouettes) || b.Climate.Moon >= kit.NewMoon { // [8.73]
		return false
	}
	if b.behindRamp(u, from) {
		return false // [201.12]
	}
	if level >= skyline {
		return b.ground(u.Hex).Kind == kit.Clear
	}
	for h := range b.Map.Beyond(from, u.Hex) {
		if b.height(h) > level {
			return false
		}
	}
	return true
}

// build is what decides how a result bears on a unit: its armor, or onFoot.
type build kit.Armor

const onFoot = build(kit.Light + 1)

func (u *Unit) build() build {
	if u.OnFoot() {
		return onFoot
	}
	return build(u.Armor)
}

// harm is what befalls a unit.
type harm struct {
	lost       int
	suppressed bool
	// pinned says that it is a result of S, which costs suppressed infantry a step [9.4].
	pinned bool
}

// resolve carries a table's result through the loss die, already modified.
func resolve(charts *kit.Charts, result, die int, target build, armorPiercing bool) harm {
	if target == onFoot {
		return onInfantry(result, charts.InfantryLosses.At(die, 0))
	}
	// [12.12]
	if change := charts.VehicleLosses.At(die, int(target)); change != 0 {
		result = max(0, max(0, result)+change)
	}
	if armorPiercing {
		return harm{lost: result, suppressed: result > 0} // [10.4]
	}
	return onVehicle(result, kit.Armor(target))
}

// onVehicle applies a result of automatic weapons or of shells [9.4].
func onVehicle(result int, armor kit.Armor) harm {
	h := harm{suppressed: result != 0}
	switch armor {
	case kit.Light:
		h.lost = max(0, result)
	case kit.Protected:
		h.lost = max(0, result-1)
	}
	return h
}

// onInfantry applies a result with the change that the loss table makes to it [12.22].
func onInfantry(result, change int) harm {
	switch {
	case result > 0:
		return harm{lost: max(0, result+change), suppressed: true}
	case change < 0:
		return harm{}
	}
	// No effect, S and then each step lost are the rungs of one ladder.
	rung := change
	if result == kit.Suppressed {
		rung++
	}
	return harm{lost: max(0, rung-1), suppressed: rung > 0, pinned: rung == 1}
}

// cost returns the vehicles or steps that it takes from a unit.
func (h harm) cost(u *Unit) int {
	if h.pinned && u.Suppressed {
		return 1
	}
	return h.lost
}
