package assault

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Plan is what a gun will fire from a game-turn on.
type Plan = fireplot.Plan[Mission]

// Mission is fire on one hex. Only smoke has several in a plan: one for each screen.
type Mission struct {
	Hex   hex.Hex `json:"hex"`
	Shell Shell   `json:"shell,omitzero"`
	// Max is for the plan's first turn alone.
	Max    bool   `json:"max,omitzero"`
	Vertex Facing `json:"vertex,omitzero"`
}

// Shell is the ammunition of a mission [19.B.1].
type Shell uint8

// The shells.
const (
	HighExplosive Shell = iota
	ICM
	Incendiary
	Chemical
	Guided
)

var shellWords = []string{"he", "icm", "incendiary", "chemical", "clgp"}

func (s Shell) String() string {
	return [...]string{"HE", "ICM", "incendiary smoke", "chemical smoke", "CLGP"}[s]
}

func (s Shell) isSmoke() bool { return s == Incendiary || s == Chemical }

func atMaximum(p Plan) bool { return p.Missions != nil && p.Missions[0].Max }

// shellOf returns the ammunition that a line names. Plain `smoke` is chemical if the gun has that.
func shellOf(gun *kit.Battery, o orders.Order) (Shell, error) {
	named := lists.Where(shellWords, o.Has)
	switch {
	case len(named) > 1 || o.Has("smoke") && named != nil && !Shell(slices.Index(shellWords, named[0])).isSmoke():
		return 0, engine.Refuse("19.B.1", "A fire mission has one kind of ammunition").Try("Name one, or none for HE.")
	case named != nil:
		return Shell(slices.Index(shellWords, named[0])), nil
	case o.Has("smoke") && gun.Chemical > 0:
		return Chemical, nil
	case o.Has("smoke"):
		return Incendiary, nil
	}
	return HighExplosive, nil
}

// readMissions reads what a line of a plot has a gun fire.
func (b *Board) readMissions(gun *kit.Battery, o orders.Order) ([]Mission, error) {
	shell, err := shellOf(gun, o)
	if err == nil && o.Has("max") {
		err = b.vetMaximum(gun, shell)
	}
	if err != nil {
		return nil, err
	}
	if shell.isSmoke() {
		return b.readScreens(gun, shell, o)
	}
	hexes := o.Hexes("")
	switch plain := fmt.Sprintf("Write `plot %s %s` for HE.", gun, hexes[0]); {
	case shell == Guided && b.vetGuided() != nil:
		return nil, b.vetGuided()
	case shell == Guided && !gun.Guided:
		return nil, engine.Refuse("22.A", "%s has no guided projectiles, which are for American 155 mm howitzers", gun).Try("%s", plain)
	case shell == ICM && gun.ICM == 0:
		return nil, engine.Refuse("19.D.2", "%s has no ICM", gun).Try("%s", plain)
	case shell == ICM && b.Ground(hexes[0]).NoICM:
		return nil, engine.Refuse("19.D.2", "ICM may not be fired at %s, which is %s", hexes[0], b.Ground(hexes[0]).Kind).Try("%s", plain)
	case len(hexes) > 1:
		return nil, engine.Refuse("19.B.1", "Only smoke can be fired at several hexes").Try("%s", plain)
	case o.Has("facing") || o.Has("screens"):
		return nil, engine.Refuse("20.A", "Only smoke has screens and a facing").Try("%s", plain)
	}
	return []Mission{{Hex: hexes[0], Shell: shell, Max: o.Has("max")}}, nil
}

// vetMaximum reports why a gun could not fire some shell at its maximum rate [19.D.1] [23.A].
func (b *Board) vetMaximum(gun *kit.Battery, shell Shell) error {
	const cure = "Leave `max` out."
	switch left := b.shellsLeft(gun); {
	case shell.isSmoke() || shell == Guided:
		return engine.Refuse("19.D.1", "The maximum rate of fire is for HE and ICM").Try(cure)
	case b.Guns[gun.Index].Maxed:
		return engine.Refuse("19.D.1", "%s has had its one turn at the maximum rate of fire", gun).Try(cure)
	case left > 0 && left < gun.Max:
		return engine.Refuse("23.A", "The maximum rate of fire takes %d units of ammunition, and %s has %d", gun.Max, gun, left).Try(cure)
	}
	return nil
}

// screens returns how many of some smoke a gun lays in a turn [19.D.3].
func (b *Board) screens(gun *kit.Battery, s Shell) int {
	if s == Chemical {
		return gun.Chemical * b.gunSteps(gun)
	}
	return gun.Incendiary * b.gunSteps(gun)
}

// readScreens deals a gun's screens to the hexes of a line in turn [19.D.3] [20.A].
func (b *Board) readScreens(gun *kit.Battery, shell Shell, o orders.Order) (missions []Mission, err error) {
	hexes, most := o.Hexes(""), b.screens(gun, shell)
	wanted, given := o.Number("screens")
	if !given {
		wanted = most
	}
	switch plain := fmt.Sprintf("Write `plot %s %s` for HE.", gun, hexes[0]); {
	case b.Wind.Speed == kit.Strong:
		return nil, engine.Refuse("20.A.2", "The wind is too strong for smoke").Try("%s", plain)
	case most == 0:
		return nil, engine.Refuse("19.D.3", "%s has no %s", gun, shell).Try("%s", plain)
	case max(len(hexes), wanted) > most:
		return nil, engine.Refuse("19.D.3", "%s lays %s of %s in a turn", gun, orders.Counted(most, "screen"), shell).Try("Name no more hexes or screens than that.")
	case wanted < len(hexes):
		return nil, engine.Refuse("19.D.3", "Each hex takes a screen").Try("Write `screens %d` or more, or name fewer hexes.", len(hexes))
	}
	for i := range wanted {
		h := hexes[i%len(hexes)]
		missions = append(missions, Mission{Hex: h, Shell: shell, Vertex: b.screenVertex(h, cmp.Or(last(o.Hexes("facing")), hex.At(gun.Side.Enemy.Home, h.Row())))})
	}
	return missions, nil
}

func planWords(p Plan) string {
	return fmt.Sprintf("%s from turn %d", missionWords(p.Missions), p.Turn)
}

func missionWords(missions []Mission) string {
	if missions == nil {
		return "no fire"
	}
	var hexes []hex.Hex
	for _, m := range missions {
		hexes = once(hexes, m.Hex)
	}
	words := missions[0].Shell.String() + " on " + orders.ListHexes(hexes, "and")
	switch {
	case missions[0].Max:
		words += " (at first at the maximum rate)"
	case missions[0].Shell == Incendiary:
		words += " (" + orders.Counted(len(missions), "screen") + ")"
	}
	return words
}
