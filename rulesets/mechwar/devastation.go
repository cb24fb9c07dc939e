package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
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
	// Felled says that engineers have built abatis there, and Cleared is the damage whose abatis they have removed.
	Felled  bool `json:"felled,omitzero"`
	Cleared int  `json:"cleared,omitzero"`
}

func (b *Board) craterIn(h hex.Hex) Crater {
	for _, c := range b.Craters {
		if c.Hex == h {
			return c
		}
	}
	return Crater{Hex: h}
}

func (b *Board) setCrater(c Crater) {
	b.Craters = lists.With(lists.Except(b.Craters, func(old Crater) bool { return old.Hex == c.Hex }), c)
}

func (b *Board) damageIn(h hex.Hex) int { return b.craterIn(h).Damage }

func (b *Board) abatis(h hex.Hex) bool {
	if b.Craters == nil {
		return false
	}
	kind, c := b.ground(h).Kind, b.craterIn(h)
	return c.Felled || kind == kit.HeavyWoods && c.Damage-c.Cleared >= devastates || kind == kit.LightWoods && c.Damage-c.Cleared >= levels
}

// setAbatis builds or removes abatis. Shells may make it anew.
func (b *Board) setAbatis(h hex.Hex, built bool) {
	c := b.craterIn(h)
	c.Felled, c.Cleared = built, c.Damage
	b.setCrater(c)
}

// ruins says what shellfire has made of a hex, if anything.
func (b *Board) ruins(h hex.Hex) (words []string) {
	if b.ground(h).Kind == kit.Devastated {
		words = append(words, "devastation")
	}
	if b.abatis(h) {
		words = append(words, "abatis")
	}
	return words
}

// crater rolls an impact against a hex in which there is something left to wreck [14.8].
func (f *field) crater(h hex.Hex, impact Impact) {
	kind, damage := f.ground(h).Kind, f.damageIn(h)
	if !f.Uses(kit.OptionDevastation) {
		return
	}
	bridges := lists.Except(f.spansAt(h), func(s Span) bool { return s.Ferry })
	if woods := kind == kit.LightWoods || kind == kit.HeavyWoods; kind != kit.Town && (!woods || f.abatis(h)) && len(bridges) == 0 {
		return
	}
	dice, before := f.roll(2), f.ruins(h)
	result, news := f.shellResult(impact, dice), ""
	if result > 0 {
		c := f.craterIn(h)
		c.Damage, damage = damage+result, damage+result
		f.setCrater(c)
		for _, s := range bridges {
			for i := range s.Shelled {
				if h != s.Banks[1-i] { // shells in the canal count toward both
					s.Shelled[i] += result
				}
			}
			if s.Down = slices.Max(s.Shelled[:]) >= levels; s.Down { // [14.83]
				news += ", bridge down"
			}
			f.setSpan(s)
		}
	}
	for _, word := range f.ruins(h) {
		if !slices.Contains(before, word) {
			news += ", " + word
		}
	}
	f.announce(engine.Detail, f.Sides[impact.Side], []hex.Hex{h}, "Shells on the ground in %s, dice %d: damage %d%s", h, dice, damage, news)
}
