package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The damage that wrecks a town or heavy woods [14.81] [14.82], and light woods or a bridge [14.83].
const (
	devastates = 2
	levels     = 3
)

// Crater is the sum of the artillery results on a hex [14.84].
type Crater struct {
	Hex    hex.Hex `json:"hex"`
	Damage int     `json:"damage"`
}

func (b *Board) damageIn(h hex.Hex) int {
	for _, c := range b.Craters {
		if c.Hex == h {
			return c.Damage
		}
	}
	return 0
}

func (b *Board) abatis(h hex.Hex) bool {
	if b.Craters == nil {
		return false
	}
	kind, damage := b.ground(h).Kind, b.damageIn(h)
	return kind == kit.HeavyWoods && damage >= devastates || kind == kit.LightWoods && damage >= levels
}

func (b *Board) bridgeStands(one, other hex.Hex) bool {
	return max(b.damageIn(one), b.damageIn(other)) < levels
}

// ruins says what shellfire has made of a hex, if anything.
func (b *Board) ruins(h hex.Hex) (words []string) {
	if b.ground(h).Kind == kit.Devastated {
		words = append(words, "devastation")
	}
	if b.abatis(h) {
		words = append(words, "abatis")
	}
	if b.damageIn(h) >= levels && b.Map.Passes(h, terrain.Bridged) {
		words = append(words, "bridge down")
	}
	return words
}

// crater rolls an impact against a hex in which there is something left to wreck [14.8].
func (f *field) crater(h hex.Hex, impact Impact) {
	kind, damage := f.ground(h).Kind, f.damageIn(h)
	frail := kind == kit.Town || (kind == kit.LightWoods || kind == kit.HeavyWoods) && !f.abatis(h) || damage < levels && f.Map.Passes(h, terrain.Bridged)
	if !frail || !f.Uses(kit.OptionDevastation) {
		return
	}
	dice, before := f.roll(2), f.ruins(h)
	result, news := f.shellResult(impact, dice), ""
	if result > 0 {
		damage += result
		f.Craters = with(without(f.Craters, func(c Crater) bool { return c.Hex == h }), Crater{h, damage})
	}
	for _, word := range f.ruins(h) {
		if !slices.Contains(before, word) {
			news += ", " + word
		}
	}
	f.announce(engine.Detail, f.Sides[impact.Side], []hex.Hex{h}, "Shells on the ground in %s, dice %d: damage %d%s", h, dice, damage, news)
}
