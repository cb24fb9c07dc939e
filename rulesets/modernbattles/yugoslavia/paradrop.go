package yugoslavia

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var dropVerb = orders.Verb{
	Forms: []string{"drop UNIT [at|in|on] HEX [if allowed]"},
	Help: "In Yugoslavia, drops a parachute unit on a vacant clear, broken or rough hex, if the ground support die gives an asterisk. " +
		"Write up to three, one below another, after your moves and before your attacks. With `if allowed` the letter goes on when the die says no.",
	Examples: []string{"drop SP1 2113 if allowed"},
}

// mostDrops is how many units one paradrop holds [18.11].
const mostDrops = 3

// scattersOn has the ground on which a unit may be dropped [18.11], and the highest
// die that scatters it there [18.12]. To land on any other is fatal [18.13].
var scattersOn = map[terrain.Kind]int{"clear": 2, "broken": 5, "rough": 5}

// bearings names the ways to scatter, by die [18.12].
var bearings = [hex.Directions]string{"north", "north-east", "south-east", "south", "south-west", "north-west"}

func awaitsDrop(u *mb.Unit) bool {
	return u.Type == mb.Paratroop && u.Arrives == mb.Held && u.Hex == hex.None && !u.Is(mb.Gone)
}

// Calls is true of paratroops, if some period of the scenario allows a drop [18.11].
func (r *rules) Calls(c *mb.Counter) bool {
	return c.Type == mb.Paratroop && slices.ContainsFunc(r.periods, func(p period) bool { return p.best().Paradrop })
}

// paratroops returns the units that a side has still to drop.
func (r *rules) paratroops(b *mb.Board, side mb.Side) []*mb.Unit {
	return b.Where(func(u *mb.Unit) bool { return u.Side == side && awaitsDrop(u) && !r.uncommitted(b, u) })
}

func occupant(b *mb.Board, h hex.Hex) *mb.Unit {
	for u := range b.In(h) {
		return u
	}
	return nil
}

// hazard says what would destroy a unit that came down in a hex, or returns "".
func (r *rules) hazard(b *mb.Board, h hex.Hex) string {
	switch {
	case !r.Map.Contains(h):
		return "is off the map"
	case occupant(b, h) != nil:
		return "holds " + occupant(b, h).Name
	case scattersOn[r.Map.Kind(h)] == 0:
		return "is " + string(r.Map.Kind(h))
	}
	return ""
}

// readDrop reads one unit's drop. The dice wait for the last of a run of such
// orders, since all the units are placed before any scatters [18.11].
func (r *rules) readDrop(b *mb.Board, o orders.Order, later []orders.Order) ([]engine.Step, error) {
	s := stateOf(b)
	drop, err := r.aim(b, o, s.Drops)
	switch {
	case err != nil:
		return nil, err
	case s.Landed:
		return nil, engine.Refuse("18.11", "This turn's paradrop has landed, and all its units are placed before the first scatters").
			Try("Write the `drop` lines directly below one another, with no `if ... then`.")
	case !s.Air.Paradrop && o.Has("allowed"):
		return []engine.Step{mb.Remark(b.Phasing, fmt.Sprintf("No paradrop is allowed in this turn, so %s waits [18.0]", b.Unit(drop.Unit)))}, nil
	case !s.Air.Paradrop:
		return nil, engine.Refuse("18.0", "A paradrop needs an asterisk on the Ground Support Table, and this turn has none").
			Try("Add `if allowed`, or leave the order out.")
	}
	if len(later) > 0 && later[0].Verb == o.Verb {
		if _, err := r.aim(b, later[0], append(slices.Clip(s.Drops), drop)); err == nil {
			return []engine.Step{drop}, nil
		}
	}
	return []engine.Step{drop, landDrops{}}, nil
}

// aim reads the unit and the hex of a drop that follows some others, whatever the die.
func (r *rules) aim(b *mb.Board, o orders.Order, before []aimDrop) (aimDrop, error) {
	u, err := b.Find(b.Phasing, o.Value(orders.Unit))
	if err != nil {
		return aimDrop{}, err
	}
	target, _ := hex.Parse(o.Value(orders.Hex))
	switch hazard := r.hazard(b, target); {
	case u.Type != mb.Paratroop:
		err = engine.Refuse("18.0", "%s is not a parachute unit", u).Try("Use `move`.").ForGood()
	case !awaitsDrop(u) || slices.ContainsFunc(before, func(d aimDrop) bool { return d.Unit == u.ID }):
		err = engine.Refuse("18.11", "%s is not waiting to be dropped, and no unit drops twice", u).Try("Leave the order out.")
	case b.Firing || b.Barrages != nil:
		err = engine.Refuse("18.11", "A paradrop comes before the combat phase").Try("Put it above the first attack or barrage.").ForGood()
	case len(before) == mostDrops:
		err = engine.Refuse("18.11", "No more than %d units drop in one turn", mostDrops).Try("Keep %s for a later turn.", u)
	case slices.ContainsFunc(before, func(d aimDrop) bool { return d.Hex == target }):
		err = engine.Refuse("18.11", "Another unit is dropping on %s", target).Try("Give each a hex of its own.")
	case hazard != "":
		err = engine.Refuse("18.11", "%s cannot drop on %s, which %s", u, target, hazard).Try("Choose a vacant clear, broken or rough hex.")
	}
	return aimDrop{Unit: u.ID, Hex: target}, err
}

// aimDrop names the hex on which a unit is to come down.
type aimDrop struct {
	Unit mb.UnitID `json:"unit"`
	Hex  hex.Hex   `json:"hex"`
}

func (aimDrop) StepName() string { return "aim-drop" }

func (d aimDrop) Do(p *engine.Play) {
	s := stateOf(mb.BoardOf(p))
	s.Drops = append(slices.Clip(s.Drops), d)
}

// landDrops throws a die for each unit that is dropping, and then another for each
// that scatters [18.12]. A trial lands them all on target.
type landDrops struct{}

func (landDrops) StepName() string { return "land-drops" }

func (landDrops) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	s, seat := stateOf(b), b.Setup().Seat(b.Phasing)
	var strays []aimDrop
	for _, d := range s.Drops {
		u, risk := b.Unit(d.Unit), scattersOn[b.Setup().Map.Kind(d.Hex)]
		switch die, rolled := p.Roll(chart.DieSides); {
		case !rolled:
			p.Announce(engine.Moved, seat, []hex.Hex{d.Hex}, "%s drops on %s, and scatters on a die of 1 to %d [18.12]", u, d.Hex, risk)
		case die > risk:
			p.Announce(engine.Moved, seat, []hex.Hex{d.Hex}, "%s drops on %s, die %d: it lands there", u, d.Hex, die)
		default:
			p.Announce(engine.Noted, seat, []hex.Hex{d.Hex}, "%s drops on %s, die %d: it scatters [18.12]", u, d.Hex, die)
			strays = append(strays, d)
			continue
		}
		b.Place(u, d.Hex)
	}
	for _, d := range strays {
		scatter(p, b.Unit(d.Unit), d.Hex)
	}
	s.Landed = true
	b.MarkObligations()
}

func scatter(p *engine.Play, u *mb.Unit, target hex.Hex) {
	b := mb.BoardOf(p)
	die, _ := p.Roll(chart.DieSides)
	h, seat := target.Neighbor(hex.Direction(die-1)), b.Setup().Seat(u.Side)
	drift := fmt.Sprintf("%s drifts %s, die %d", u, bearings[die-1], die)
	hazard := rulesOf(b).hazard(b, h)
	if hazard == "" {
		p.Announce(engine.Moved, seat, []hex.Hex{h}, "%s: it lands in %s", drift, h)
		b.Place(u, h)
		return
	}
	where := "that"
	if b.Setup().Map.Contains(h) {
		where = h.String()
	}
	p.Announce(engine.Noted, seat, []hex.Hex{target}, "%s: %s %s, and %s is eliminated [18.13]", drift, where, hazard, u)
	b.Remove(u, mb.Eliminated)
}
