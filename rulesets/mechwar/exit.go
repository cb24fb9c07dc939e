package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// exit takes units off the map for good [6.15], which turns them up.
func (f *field) exit(stack []*Unit, p pace) {
	for _, u := range stack {
		from := u.Hex
		if _, affords := f.afford(u, f.stepOff(u), p); !affords {
			f.confide(u.side(), "%s has too few MP left to leave the map, and stops in %s.", u, from)
			continue
		}
		if u.isDummy() {
			f.announce(engine.Moved, u.side(), []hex.Hex{from}, "A dummy leaves the map from %s.", from)
			f.remove(u)
			continue
		}
		f.announce(engine.Moved, u.side(), []hex.Hex{from}, "%s leaves the map from %s.", f.describe(u), from)
		f.claimExit(u)
		f.disclose(u)
		f.leave(u)
		f.forget(u)
		if c := f.Victory.Win; c != nil && c.Aim == kit.Exit && f.meets(*c) {
			f.finish(wins(c.Side, "%s", wordsOf(*c).met))
			return
		}
	}
}

func (b *Board) leave(u *Unit) {
	for _, rider := range b.passengers(u) {
		rider.Left, rider.Rides = true, 0
	}
	u.take(bounding)
	u.uproot()
	u.Hex, u.Left, u.Up, u.Known.Left = hex.None, true, false, true
}
