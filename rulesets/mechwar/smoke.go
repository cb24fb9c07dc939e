package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// mostScreens is the number of movement phases in which a vehicle can make smoke [16.54].
const mostScreens = 4

// Cloud is a smoke marker. A Low one is a vehicle's.
type Cloud struct {
	Side int     `json:"side"`
	Hex  hex.Hex `json:"hex"`
	Low  bool    `json:"low,omitzero"`
}

func (b *Board) smoky(h hex.Hex) bool {
	for _, c := range b.Clouds {
		if c.Hex == h {
			return true
		}
	}
	return false
}

// smokeTop returns the level to which smoke rises in a hex, or 0 [16.13] [16.56].
func (b *Board) smokeTop(h hex.Hex) (top int) {
	for _, c := range b.Clouds {
		switch {
		case c.Hex != h:
		case c.Low:
			top = b.height(h) + 1
		default:
			return kit.Unlimited
		}
	}
	return top
}

// smokeNear is a quick test that is true wherever smoke lies on the line between two hexes.
func (b *Board) smokeNear(from, to hex.Hex) bool {
	for _, c := range b.Clouds {
		if from.Distance(c.Hex)+c.Hex.Distance(to) <= from.Distance(to)+1 {
			return true
		}
	}
	return false
}

func (b *Board) addCloud(c Cloud) {
	if !slices.Contains(b.Clouds, c) {
		b.Clouds = lists.With(b.Clouds, c)
	}
}

// refuseSmoke cites the wind [16.4] or the special rule by which a scenario has no smoke.
func (b *Board) refuseSmoke() *engine.Refusal {
	if b.Windy {
		return engine.Refuse("16.4", "The wind in this scenario is too strong for smoke").Try("Leave the smoke out.")
	}
	return engine.Refuse("206.5", "Neither side may use smoke in this scenario").Try("Leave the smoke out.")
}

// mayScreen reports why a vehicle cannot make smoke, if it cannot [16.5].
func (b *Board) mayScreen(u *Unit) error {
	switch {
	case !b.Uses(kit.OptionVehicleSmoke):
		return engine.Refuse("16.5", "Vehicles make no smoke in this game").Try("It needs a game with the option `%s`.", kit.OptionVehicleSmoke)
	case b.Windy || b.Smokeless:
		return b.refuseSmoke()
	case !u.Smoke:
		return engine.Refuse("16.5", "%s has no means of making smoke", u).Try("Plot a smoke mission for your artillery.")
	case u.Screens == mostScreens && !u.Screened:
		return engine.Refuse("16.54", "%s has made smoke in %d phases, and can make no more", u, mostScreens).Try("Leave the smoke out.")
	}
	return nil
}

func (r *reading) readScreen() error {
	return r.each(func(u *Unit) error {
		if err := r.inHex(u); err != nil {
			return err
		}
		return r.mayScreen(u)
	}, func(u *Unit) deed { return layScreen{Unit: u.ID} })
}

// layScreen has a vehicle make smoke where it stands.
type layScreen struct {
	Unit kit.UnitID `json:"unit"`
}

func (layScreen) StepName() string { return "lay-screen" }

func (s layScreen) assume(b *Board) {
	u := b.unit(s.Unit)
	if !u.Screened {
		u.Screened, u.Screens = true, u.Screens+1
	}
	b.addCloud(Cloud{Side: u.side().Index, Hex: u.Hex, Low: true})
}

func (s layScreen) Do(p *engine.Play) {
	f := fieldOf(p)
	f.makeSmoke(f.unit(s.Unit))
	f.turnDown()
}

func (f *field) makeSmoke(u *Unit) {
	if !u.onMap() || f.mayScreen(u) != nil {
		return
	}
	if !f.smoky(u.Hex) {
		f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "Vehicle smoke rises in %s.", u.Hex)
	}
	layScreen{u.ID}.assume(f.Board)
	f.lookAround()
}
