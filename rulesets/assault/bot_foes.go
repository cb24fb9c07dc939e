package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// longestShot is the range beyond which the bot neither fears fire nor hopes to give any.
const longestShot = 16

// posture is a counter as it stands or might stand, for estimates of fire.
type posture struct {
	*kit.Type
	Stance
	hex   hex.Hex
	steps int
	// stake is what it would cost to lose it, with what it carries.
	stake int
	// crowd counts the steps of its like that share its hex.
	crowd int
}

// foe is an enemy counter, or the bot's guess at one that is face down.
type foe struct {
	posture
	up bool
	// credence is the chance in percent that it is as guessed, and menace that it will also be fit to fire.
	credence, menace int
}

func (b *bot) postureOf(u *Unit) posture {
	p := posture{Type: u.Type, Stance: u.Stance, hex: u.Hex, steps: u.Strength}
	for _, part := range append(b.passengers(u), u) {
		p.stake += victoryPoint * max(1, part.Worth) * part.Strength
	}
	return p
}

func (b *bot) sizeUpFoes() {
	enemy := b.side.Enemy
	for _, u := range b.counters(enemy, anyUnit) {
		f := &foe{posture: b.postureOf(u), up: true, credence: 100, menace: 100}
		switch {
		case b.morale(u) == Broken:
			f.menace = 15
		case u.Suppressed:
			f.menace = 60
		}
		b.foes = append(b.foes, f)
	}
	lost := lists.Where(slices.Collect(b.army(enemy)), func(u *Unit) bool { return !u.Up && u.inGame() && u.Known.Hex != hex.None })
	guesses := [2]posture{b.guess(false), b.guess(true)}
	for _, blip := range b.Blips {
		f := &foe{credence: 85}
		// One that has gone to ground among houses is taken for infantry.
		afoot := blip.Entrenched || blip.Cover && b.Ground(blip.Hex).Roofs
		if i := slices.IndexFunc(lost, func(u *Unit) bool { return u.Known.Hex == blip.Hex }); i >= 0 {
			f.posture, lost = b.postureOf(lost[i]), slices.Delete(lost, i, i+1)
		} else {
			f.posture, f.credence = guesses[raised(afoot)], 40+15*raised(afoot)
		}
		if f.hex, f.Stance, f.menace = blip.Hex, blip.Stance, f.credence; f.Type != nil && blip.Side == enemy.Index {
			b.foes = append(b.foes, f)
		}
	}
	for _, f := range b.foes {
		if !f.Combat {
			f.menace /= 2
		}
	}
}

// guess takes a counter that has never been spotted for the best that the enemy's order of battle has left.
func (b *bot) guess(afoot bool) (p posture) {
	u, rating := foremost(slices.Collect(b.army(b.side.Enemy)), func(u *Unit) int {
		return raised(!u.Up && u.inGame() && u.Role == kit.Troops) * (1 + u.Worth*u.Strength + 100*raised(u.onFoot() == afoot))
	})
	if rating == 0 {
		return p
	}
	if p = b.postureOf(u); afoot {
		return p
	}
	// It may as well be a launcher, so it is feared as far as one reaches.
	for other := range b.army(b.side.Enemy) {
		if missile := other.Round(kit.Msl); missile != nil && other.IsVehicle() && p.Round(kit.Msl) == nil {
			both := *p.Type
			both.Rounds = lists.With(both.Rounds, missile)
			p.Type = &both
		}
	}
	return p
}

// foesOver lists those that have a line of sight to a hex.
func (b *bot) foesOver(h hex.Hex) []*foe {
	found, known := b.overlooking[h]
	if !known {
		found = lists.Where(b.foes, func(f *foe) bool {
			return f.hex.Distance(h) <= longestShot && b.sees(eye{Hex: f.hex, Thermal: f.Thermal}, h)
		})
		b.overlooking[h] = found
	}
	return found
}

// clearance returns the distance from a hex to the nearest enemy counter.
func (b *bot) clearance(h hex.Hex) int {
	least := hex.Unlimited
	for _, f := range b.foes {
		least = min(least, f.hex.Distance(h))
	}
	return least
}

// stepsPerOdds is about how many thousandths of a step the results table takes for each point of
// odds, with a suppression for a part of one.
const stepsPerOdds = 170

// punch returns what one phase of a counter's fire should cost another, if that had steps without end.
func (b *bot) punch(from, at *posture, missiles bool) int {
	distance, sum := from.hex.Distance(at.hex), 0
	for _, round := range from.Rounds {
		effect, taken := round.At(distance), 0
		switch {
		case effect.Value == 0 || round.Ammo == kit.IS || round.Ammo.AntiArmor() != (at.Class == kit.AFV):
		case !round.Ammo.AntiArmor():
			taken = stepsPerOdds * effect.Value / max(1, b.shelter(at, kit.Direct)-at.crowd/2)
		case missiles || round.Ammo != kit.Msl:
			taken = b.armorTaken(round.Ammo, effect, from.hex, at)
		}
		if from.Class == kit.Personnel {
			sum += taken * round.Rate
		} else {
			sum = max(sum, taken*round.Rate)
		}
	}
	return sum * from.steps * at.stake / (whole * at.steps)
}

// armorTaken returns the thousandths of a step that one attack should take from an AFV.
func (b *bot) armorTaken(ammo kit.Ammo, effect kit.Effect, from hex.Hex, at *posture) int {
	a := aim{ammo: ammo, hit: effect.Value, penetration: effect.Penetration, armor: at.Flank}
	if at.Cover && at.Shield.meets(at.hex, from) {
		a.hit /= 2 + raised(at.Periscope)
	}
	if a.hit = max(0, a.hit+(at.steps+at.crowd)/2-1); ammo == kit.Msl && b.Ground(at.hex).Screens {
		a.hit /= 2
	}
	if a.penetration < at.Front.Value+kit.Die && at.Facing.meets(at.hex, from) { // beyond that the aspect is nothing to it
		a.armor = at.Front
	}
	one, two := a.prospects()
	return one + two
}

func (b *bot) shelter(p *posture, manner kit.Manner) int {
	ground := b.Ground(p.hex)
	if p.Entrenched {
		ground = b.Terrain[kit.Entrenchment]
	}
	return ground.Defense[manner][p.Class][raised(p.Cover)]
}

// shellCost returns what some indirect fire should cost a counter.
func (b *bot) shellCost(value int, at *posture) int {
	return min(at.stake, stepsPerOdds*value/b.shelter(at, kit.Indirect)*at.stake/(whole*at.steps))
}

// exposure returns the chance in percent that a counter is spotted from some distance.
func (b *bot) exposure(p *posture, distance int, moving bool) int {
	hiding := b.Ground(p.hex).Concealment[min(int(p.Class), asVehicle)][raised(p.sheltered())]
	return max(0, min(kit.Die, b.Spotting(distance)+hiding+b.Spot.Moving*raised(moving))) * 100 / kit.Die
}

// foreseeShells expects the enemy to repeat his fire, and knows where its own will fall in this turn and the next.
func (b *bot) foreseeShells() {
	const screensInAHex = 4
	b.shelled = map[hex.Hex]int{}
	for _, c := range b.Clouds {
		b.shelled[c.Hex] = screensInAHex * phosphorusValue * raised(!c.Chemical)
	}
	for _, x := range b.Barrages {
		b.shelled[x.Hex] += x.Value
	}
	for _, gun := range b.gunsOf(b.side) {
		g := &b.Guns[gun.Index]
		for _, m := range slices.Concat(g.planFor(b.Turn).Missions, g.planFor(b.Turn+1).Missions) {
			b.shelled[m.Hex] = max(b.shelled[m.Hex], b.weightOf(gun, m))
		}
	}
}
