package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Blip is a face-down counter as the enemy sees it: a place, an arrow and markers, and no identity [10].
type Blip struct {
	Side int     `json:"side"`
	Hex  hex.Hex `json:"hex"`
	Stance
}

// compareBlips orders them by nothing but what they show.
func compareBlips(x, y Blip) int {
	if order := cmp.Or(x.Side-y.Side, int(x.Hex-y.Hex)); order != 0 {
		return order
	}
	return cmp.Compare(x.words(), y.words())
}

// disclose lets the enemy know how a unit stands now.
func (b *Board) disclose(u *Unit) {
	u.Known = facedown.Sighting{Hex: cmp.Or(b.body(u).Hex, u.Known.Hex), Turn: b.Turn, Strength: u.Strength, Lost: u.Lost, Left: u.Left != hex.None}
}

// SeenBy implements engine.Position.
func (b *Board) SeenBy(seat engine.Seat) engine.Position { return b.seenBy(b.SideOf(seat)) }

// seenBy keeps of another side only what is listed here, so a field that is added to the
// board is secret until it is added to this. own is nil for an onlooker.
func (b *Board) seenBy(own *kit.Side) *Board {
	if b.Over {
		return b.clone()
	}
	c := &Board{
		Kit: b.Kit, rules: b.rules, Turn: b.Turn, Phase: b.Phase, Ready: b.Ready, Wind: b.Wind, Barrages: b.Barrages, Clouds: b.Clouds, Declared: b.Declared,
		Units: make([]Unit, len(b.Units)), Formations: make([]Formation, len(b.Formations)), Guns: make([]Gun, len(b.Guns)),
		Claims: b.claimsFor(own), Blips: slices.Clone(b.Blips),
		// The sides set up at the same time, and see each other when both have.
		Entrenchments: lists.Where(b.Entrenchments, func(e Entrenchment) bool { return b.Turn > 0 || b.Sides[e.Side] == own }),
	}
	for i := range b.Units {
		switch u, shown := &b.Units[i], &c.Units[i]; {
		case u.Side == own:
			*shown = *u
			shown.Sought = false // that would tell of an able spotter
		case u.Up:
			*shown = Unit{
				Counter: u.Counter, Hex: u.Hex, Strength: u.Strength, Lost: u.Known.Lost, Up: true, Known: u.Known, Stance: u.Stance, Rating: u.Rating,
				Suppressed: u.Suppressed, Deployed: u.Deployed, Aloft: u.Aloft, Mood: b.morale(u), LastFired: u.LastFired,
			}
		default:
			*shown = Unit{Counter: u.Counter, Known: u.Known, Strength: u.Known.Strength, Lost: u.Known.Lost, Rating: u.Rating}
			if u.Known.Left {
				shown.Left = u.Known.Hex
			}
			if u.onMap() && b.Turn > 0 {
				c.Blips = append(c.Blips, Blip{Side: u.Side.Index, Hex: u.Hex, Stance: u.Stance})
			}
		}
	}
	slices.SortFunc(c.Blips, compareBlips)
	if own != nil {
		b.showPapers(c, own)
	}
	return c
}

// showPapers copies what a side keeps off the map.
func (b *Board) showPapers(c *Board, own *kit.Side) {
	c.Levels[own.Index] = b.Levels[own.Index]
	for i, f := range b.Kit.Formations {
		if f.Side == own {
			c.Formations[i] = b.Formations[i]
		}
	}
	for i, gun := range b.Batteries {
		if gun.Side == own {
			c.Guns[i] = b.Guns[i]
		}
	}
	c.Missiles = lists.Where(b.Missiles, func(s Shot) bool { return b.unit(s.Firer).Side == own })
	if own == b.phasing() {
		c.Purse, c.Begun, c.Wrecks = b.Purse, b.Begun, b.Wrecks
	}
}
