package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// observerBands are the ranges that head the columns of 14.27, after that for fire for effect.
var observerBands = []int{20, 40, 60}

// observerRange returns the shortest line of sight that a side has to a hex [14.21] [14.42], or Unlimited.
func (b *Board) observerRange(side *kit.Side, h hex.Hex) int {
	least := kit.Unlimited
	for _, u := range b.counters(side, (*Unit).isReal) { // [6.85]
		if distance := u.Hex.Distance(h); distance < least && b.sees(u, h) {
			least = distance
		}
	}
	return least
}

// fall is where a mission comes down.
type fall struct {
	// apex is hex.None if that is off the map. hexes has the rest of the pattern that is on it.
	apex               hex.Hex
	hexes              []hex.Hex
	onTarget, observed bool
	// account says where it fell, in words.
	account string
}

// scatter rolls a mission's accuracy [14.22]. The column and the dice are the firer's secret, since
// they would say whether a face-down counter with a view of the target is real [6.85].
func (f *field) scatter(gun *kit.Artillery, m Mission) fall {
	distance := kit.Unlimited
	if !m.Starshell { // [23.47]
		distance = f.observeFor(gun, m.Hex)
	}
	fell := fall{observed: distance < kit.Unlimited}
	forEffect := fell.observed && m.Fell != hex.None && f.observeFor(gun, m.Fell) < kit.Unlimited // [14.25]
	// A gun without its radio keeps the aim that an observer has given it [26.53].
	registered := f.offTheAir(gun.Side) && m.Fell != hex.None && !m.Starshell
	fell.observed = fell.observed || registered
	var result int
	var roll string
	if gun.Caliber.IsMissile() {
		die, change := f.rollFor(gun.Side, false, 1), 0
		if guided := gun.Caliber >= kit.Lance; guided && forEffect {
			change = -2
		}
		result, roll = f.MissileScatter.At(die+change, int(gun.Caliber-kit.Frog)), fmt.Sprintf("die %d%s", die, signed(change))
	} else {
		band, _ := slices.BinarySearch(observerBands, distance)
		column, heading := band+1, "unobserved"
		switch {
		case forEffect:
			column, heading = 0, "for effect"
		case registered:
			column, heading = 1, fmt.Sprintf("as registered, within %d", observerBands[0])
		case band < len(observerBands):
			heading = fmt.Sprintf("observed within %d", observerBands[band])
		case fell.observed:
			heading = fmt.Sprintf("observed beyond %d", observerBands[band-1])
		case f.offTheAir(gun.Side):
			heading = "unobserved for want of radio"
		}
		dice := f.rollFor(gun.Side, false, 2)
		result, roll = f.Scatter.At(dice, column), fmt.Sprintf("%s, dice %d", heading, dice)
	}
	f.confide(gun.Side, "%s fires on %s, %s: %s", gun.Name, m.Hex, roll, scatterWord(result))
	fell.onTarget = result == kit.OnTarget
	f.land(&fell, gun.Side.Guns, m, result)
	return fell
}

// scatterWord writes a cell of 14.27 or 14.28.
func scatterWord(result int) string {
	switch result {
	case kit.OnTarget:
		return "T"
	case 0:
		return "S"
	}
	return fmt.Sprintf("S-%d", result)
}

// land works out the hexes of a pattern that has scattered so far [14.26]. It does so in the
// middle of a larger sheet, since a shell may stray over the edge of the map.
func (f *field) land(fell *fall, guns kit.Edge, m Mission, hexes int) {
	centre := hex.At(50+m.Hex.Column()%2, 50)
	onMap := func(h hex.Hex) hex.Hex {
		column, row := m.Hex.Column()+h.Column()-centre.Column(), m.Hex.Row()+h.Row()-centre.Row()
		if column < 1 || row < 1 || column > f.Map.Columns || row > f.Map.Rows {
			return hex.None
		}
		return hex.At(column, row)
	}
	apex, dice := centre, ""
	if hexes > 0 {
		die := f.roll(1)
		for range hexes {
			apex = apex.Neighbor(hex.Direction(die - 1))
		}
		dice = fmt.Sprintf("die %d", die)
	}
	if hexes > 1 {
		die := f.roll(1)
		for range die {
			apex = wheel(apex, centre)
		}
		dice += fmt.Sprintf(", wheel %d", die)
	}
	for _, h := range pattern(apex, m.Pattern, guns) {
		if h = onMap(h); h != hex.None {
			fell.hexes = append(fell.hexes, h)
		}
	}
	switch fell.apex = onMap(apex); {
	case fell.onTarget:
		fell.account = "on target"
	case hexes == 0:
		fell.account = "scattered in the hex"
	case fell.apex == hex.None:
		fell.account = fmt.Sprintf("scattered %s (%s) off the map", orders.Counted(hexes, "hex"), dice)
	default:
		fell.account = fmt.Sprintf("scattered %s (%s) to %s", orders.Counted(hexes, "hex"), dice, fell.apex)
	}
}

// pattern returns the hexes that fire from an edge covers [14.14].
func pattern(apex hex.Hex, p kit.Pattern, guns kit.Edge) []hex.Hex {
	hexes := []hex.Hex{apex}
	first, count := [...]hex.Direction{hex.DownRight, hex.DownLeft, hex.UpLeft, hex.UpRight}[guns], [...]hex.Direction{0, 2, hex.Directions}[p]
	for i := range count {
		hexes = append(hexes, apex.Neighbor((first+i)%hex.Directions))
	}
	return hexes
}

// wheel returns the next hex clockwise on the ring of those as far from a centre as h.
// Either may be off the map, so long as column and row stay within 0 to 99.
func wheel(h, centre hex.Hex) hex.Hex {
	first, second := centre.Facing(h)
	for _, side := range []hex.Direction{(second + 2) % hex.Directions, (first + 1) % hex.Directions, (first + 2) % hex.Directions} {
		next := h.Neighbor(side)
		clockwise := (h.Column()-centre.Column())*(next.Depth()-centre.Depth()) > (h.Depth()-centre.Depth())*(next.Column()-centre.Column())
		if clockwise && centre.Distance(next) == centre.Distance(h) {
			return next
		}
	}
	return h
}
