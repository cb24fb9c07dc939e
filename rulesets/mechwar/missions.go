package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Gun is the fire plot of one artillery unit.
type Gun struct {
	// Missions are repeated until a plan replaces them [14.11]. Plans are in the order of their turns.
	Missions []Mission               `json:"missions,omitempty"`
	Plans    fireplot.Plans[Mission] `json:"plans,omitempty"`
	// Shots counts the turns in which it has fired, and Fired is the last.
	Shots int `json:"shots,omitzero"`
	Fired int `json:"fired,omitzero"`
	// Used counts the levels of ammunition that it has lost.
	Used int `json:"used,omitzero"`
}

// Plan is what a gun will fire from a game-turn on.
type Plan = fireplot.Plan[Mission]

// Mission is fire on one target.
type Mission struct {
	Hex       hex.Hex     `json:"hex"`
	Pattern   kit.Pattern `json:"pattern,omitzero"`
	Smoke     bool        `json:"smoke,omitzero"`
	Starshell bool        `json:"starshell,omitzero"`
	// Fell is where it came down in the last turn, if an observer directed it.
	Fell hex.Hex `json:"fell,omitzero"`
}

func (g *Gun) busy() bool { return g.Missions != nil || g.Plans != nil }

func (g *Gun) cease() { g.Missions, g.Plans = nil, nil }

func (b *Board) gunsOf(side *kit.Side) []*kit.Artillery {
	return lists.Except(b.Batteries, func(gun *kit.Artillery) bool { return gun.Side != side })
}

// delay returns the game-turns between a plot and its fire [14.67] [14.7] [23.44].
func (b *Board) delay(gun *kit.Artillery, missions []Mission) int {
	offCall := func(m Mission) bool {
		return !m.Starshell && !slices.ContainsFunc(b.OnCall[gun.Side.Index], func(h hex.Hex) bool { return h.Distance(m.Hex) <= onCallRadius })
	}
	if gun.Unit == 0 && slices.ContainsFunc(missions, offCall) {
		return 1
	}
	return 0
}

func (b *Board) readMissions(gun *kit.Artillery, o orders.Order) (missions []Mission, err error) {
	targets, pattern := o.Hexes(""), gun.Pattern
	if len(targets) > 1 && pattern > kit.Section {
		pattern--
	}
	named := lists.Except([]kit.Pattern{kit.Section, kit.Battery, kit.Battalion}, func(p kit.Pattern) bool { return !o.Has(p.String()) })
	if len(named) > 0 {
		pattern = named[0]
	}
	const cure = "Write `plot %s HEX`."
	switch divided := gun.Splits && pattern == gun.Pattern-1; {
	case b.Turn == 0 && !gun.Side.Preplots:
		return nil, engine.Refuse("14.13", "%s may not plot fire before the first turn in this scenario", gun.Side.Name).Try("Plot it with your first move.")
	case o.Has("starshell") && (len(targets) > 1 || len(named) > 0 || o.Has("smoke")):
		return nil, engine.Refuse("23.41", "Starshell is fired at one hex, with no pattern and nothing else").Try("Write `plot %s HEX starshell`.", gun.Name)
	case o.Has("starshell") && b.mayIlluminate(gun) != nil:
		return nil, b.mayIlluminate(gun)
	case len(named) > 1:
		return nil, engine.Refuse("14.14", "A fire mission has one pattern, and this names %d", len(named)).Try("Name one, or none.")
	case len(targets) > 1 && !divided || len(targets) > mostParts:
		return nil, engine.Refuse("14.1", "%s cannot fire on %d targets at once", gun.Name, len(targets)).Try(cure, gun.Name)
	case pattern != gun.Pattern && !divided:
		return nil, engine.Refuse("14.14", "%s cannot fire a %s pattern", gun.Name, pattern).Try(cure, gun.Name)
	case gun.Shots > 0 && b.Guns[gun.Index].Shots >= gun.Shots:
		return nil, engine.Refuse("206.5", "%s has fired all that this scenario allows it", gun.Name).Try("Leave it out.")
	case o.Has("smoke") && (b.Windy || b.Smokeless):
		return nil, b.refuseSmoke()
	case o.Has("smoke") && !gun.Smoke:
		return nil, engine.Refuse("16.0", "%s has no smoke shell in this scenario", gun.Name).Try("Leave `smoke` out.")
	}
	for _, h := range targets {
		missions = append(missions, Mission{Hex: h, Pattern: pattern, Smoke: o.Has("smoke")})
	}
	if o.Has("starshell") {
		missions[0].Starshell, missions[0].Pattern = true, kit.Section
	}
	// Until its phase comes, a unit on the map may yet move or be given another command, and so may an observer.
	early := b.Turn == 0 || b.plotTurn(gun.Side) > b.Turn || b.acting() != gun.Side
	if early && (gun.Unit != 0 && b.unit(gun.Unit).inGame() || gun.Unit == 0 && o.Has("starshell")) {
		return missions, nil
	}
	return missions, b.mayShell(gun, missions)
}

// mayShell reports why a gun cannot fire some missions as things stand, if it cannot.
func (b *Board) mayShell(gun *kit.Artillery, missions []Mission) error {
	if gun.Unit != 0 {
		if err := b.mayServe(b.unit(gun.Unit)); err != nil {
			return err
		}
	}
	if b.shells(gun) == 0 {
		return engine.Refuse("22.0", "%s has no ammunition left", gun.Name).Try("Leave it out.")
	}
	for _, m := range missions {
		if m.Starshell && b.observerRange(gun.Side, m.Hex) == kit.Unlimited {
			return engine.Refuse("23.47", "None of your units has a line of sight to %s", m.Hex).Try("Plot starshell for a hex that one has.")
		}
		rule, distance := "14.41", gun.Behind+gun.Side.Guns.Distance(b.Map.Grid, m.Hex)
		if gun.Unit != 0 {
			rule, distance = "14.63", b.body(b.unit(gun.Unit)).Hex.Distance(m.Hex)
		}
		if distance < gun.Shortest || distance > gun.Longest {
			return engine.Refuse(rule, "%s is %s from %s, whose range is %d to %d", m.Hex, orders.Counted(distance, "hex"), gun.Name, gun.Shortest, gun.Longest).
				Try("Name a hex within that.")
		}
	}
	return nil
}

// mayServe reports why artillery on the map cannot fire indirectly.
func (b *Board) mayServe(u *Unit) error {
	switch {
	case !u.inGame():
		return engine.Refuse("14.61", "%s is no longer in the game", u).Try("Leave it out.")
	case !u.onMap():
		return b.inHex(u)
	case u.Strength < u.Full:
		return engine.Refuse("14.68", "%s is below full strength, and can fire only directly", u).Try("Leave it out.")
	case b.inAmbush(u):
		return engine.Refuse("27.21", "%s lies in ambush, and has no indirect fire", u).Try("Plot `command %s overwatch` now, and its fire in your next turn.", u.Company.Name)
	case b.command(u) != Overwatch:
		return engine.Refuse("14.62", "%s is under %s, and needs Overwatch for a fire mission", u, b.command(u)).Try("Plot `command %s overwatch` now, and its fire in your next turn.", u.Company.Name)
	case b.engaged(u):
		return engine.Refuse("13.24", "%s is in close assault, and fires only in that", u).Try("Leave it out.")
	}
	return nil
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
		hexes = append(hexes, m.Hex)
	}
	return missions[0].load() + " on " + orders.ListHexes(hexes, "and")
}

func (m Mission) load() string {
	switch {
	case m.Smoke:
		return "smoke"
	case m.Starshell:
		return "starshell"
	}
	return "fire"
}
