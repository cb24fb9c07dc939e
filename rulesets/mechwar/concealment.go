package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Blip is a face-down counter as the enemy sees it: a place and its markers, and no identity.
type Blip struct {
	Side     int           `json:"side"`
	Hex      hex.Hex       `json:"hex"`
	Column   bool          `json:"column,omitzero"`
	Defilade bool          `json:"defilade,omitzero"`
	Facing   hex.Direction `json:"facing,omitzero"`
	// Flies says that it is a helicopter, whose counter shows that on both faces.
	Flies bool `json:"flies,omitzero"`
}

// rank orders blips by nothing but what they show.
func (blip Blip) rank() int {
	markers := 0
	if blip.Column {
		markers = 1
	}
	if blip.Defilade {
		markers = 2 + int(blip.Facing)
	}
	if blip.Flies {
		markers = 2 + int(hex.Directions)
	}
	return (blip.Side*10000+int(blip.Hex))*16 + markers
}

// disclose lets the enemy know how a unit stands now.
func (b *Board) disclose(u *Unit) {
	u.Known = facedown.Sighting{Hex: cmp.Or(b.body(u).Hex, u.Known.Hex), Turn: b.Turn, Strength: u.Strength, Lost: u.Lost, Left: u.Left}
}

// SeenBy implements engine.Position. Of another side it keeps only what is listed here, so
// a field that is added to the board is secret until it is added to this.
func (b *Board) SeenBy(seat engine.Seat) engine.Position {
	own := b.SideOf(seat)
	c := &Board{
		Kit: b.Kit, rules: b.rules, Turn: b.Turn, Move: b.Move, Phase: b.Phase, Ready: b.Ready,
		Units: make([]Unit, len(b.Units)), Companies: make([]Company, len(b.Companies)), Staffs: make([]Staff, len(b.Staffs)), Guns: make([]Gun, len(b.Guns)),
		Impacts: b.Impacts, Clouds: b.Clouds, Craters: b.Craters, Contested: b.Contested, Entries: b.Entries, Approaches: b.Approaches, Tracks: b.Tracks,
		Flares: b.Flares, Glare: b.Glare, Weather: b.Weather, Detached: b.Detached, Alerted: b.Alerted,
		Sky: b.skyFor(own), Nets: b.netsFor(own), Claims: b.claimsFor(own),
		Blips: append(make([]Blip, 0, len(b.Blips)+len(b.Units)/2), b.Blips...),
	}
	for i := range b.Units {
		switch u, shown := &b.Units[i], &c.Units[i]; {
		case u.side() == own:
			*shown = *u
			shown.Spotters = unitSet{}
		case u.Up:
			u.showFace(shown, own != nil)
		default:
			shown.Counter, shown.Known = u.Counter, u.Known
			shown.Strength, shown.Lost, shown.Left = u.Known.Strength, u.Known.Lost, u.Known.Left
			if u.onMap() && b.Ready[u.side().Index] && !u.Lurking {
				c.Blips = append(c.Blips, Blip{Side: u.side().Index, Hex: u.Hex, Column: u.Column, Defilade: u.Defilade, Facing: u.Facing, Flies: u.Flies()})
			}
		}
	}
	if len(c.Blips) > len(b.Blips) {
		slices.SortFunc(c.Blips, func(x, y Blip) int { return x.rank() - y.rank() })
	}
	b.showPapers(c, own)
	b.showWorks(c, own)
	return c
}

// showFace fills in what anyone can see of a face-up unit.
func (u *Unit) showFace(shown *Unit, toSpotter bool) {
	*shown = Unit{
		Counter: u.Counter, Hex: u.Hex, Strength: u.Strength, Lost: u.Lost, Left: u.Left, Up: true, Known: u.Known, Moved: u.Moved, Intruder: u.Intruder,
		Suppressed: u.Suppressed, Column: u.Column, Defilade: u.Defilade, Facing: u.Facing, Activity: Activity{Exposed: u.Exposed, Lit: u.lamp()},
		Condition: Condition{Paused: u.Paused, Snorkel: u.Snorkel, Swimming: u.Swimming, Low: u.Low},
	}
	if toSpotter {
		shown.Spotters = u.Spotters
	}
}

// showPapers copies what a side keeps off the map: commands, morale and fire plots.
func (b *Board) showPapers(c *Board, own *kit.Side) {
	for i, company := range b.Kit.Companies {
		if company.Force.Side == own {
			c.Companies[i] = b.Companies[i]
		} else if b.Uses(kit.OptionOpenMorale) {
			c.Companies[i].Morale = b.Companies[i].Morale
		}
	}
	for i, force := range b.Forces {
		if force.Side == own {
			c.Staffs[i] = b.Staffs[i]
		}
	}
	for i, battery := range b.Batteries {
		if battery.Side == own {
			c.Guns[i] = b.Guns[i]
		}
	}
	if own != nil {
		c.OnCall[own.Index] = b.OnCall[own.Index]
	}
}

// showWorks copies what is on the ground. Of the enemy's it leaves out what he has placed in a
// set-up that he has yet to finish, what his minefields are [19.11], and his ramps and labors.
func (b *Board) showWorks(c *Board, own *kit.Side) {
	foreign := func(side int) bool { return own == nil || side != own.Index }
	drafted := func(side int) bool { return foreign(side) && !b.Ready[side] }
	for _, m := range b.Mines {
		if foreign(m.Side) && !m.Known {
			m.Kind = 0
		}
		if !drafted(m.Side) {
			c.Mines = append(c.Mines, m)
		}
	}
	// The order in which they were placed could tell their kinds.
	slices.SortStableFunc(c.Mines, func(x, y Minefield) int {
		if !foreign(x.Side) && !foreign(y.Side) {
			return 0
		}
		return cmp.Or(x.Side-y.Side, int(x.Hex-y.Hex))
	})
	c.Spans = lists.Except(b.Spans, func(s Span) bool { return s.Placed && drafted(s.Side) })
	c.Gaps = lists.Except(b.Gaps, func(g Gap) bool { return g.Placed && drafted(g.Side) })
	c.Ramps = lists.Except(b.Ramps, func(r Ramp) bool { return foreign(r.Side) })
	c.Labors = lists.Except(b.Labors, func(l Labor) bool { return foreign(l.Side) })
	if own == b.acting() {
		c.Crossed = b.Crossed
	}
}
