package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

var landVerb = orders.Verb{
	Forms: []string{"land UNIT [at|in] HEX"},
	Help: "Brings a unit from the amphibious box to a coastal hex outside Beirut, as its whole move. If the enemy holds the hex, " +
		"the unit attacks it in the next combat phase, and goes back to the box unless the hex is cleared.",
	Examples: []string{"land 96a 1720"},
	Everyday: true,
}

// landing is a unit that lies off a hex which the enemy holds [11.3]. Until that hex is
// cleared it is not on the map, and has no zone of control.
type landing struct {
	Unit fm.UnitID `json:"unit"`
	Hex  hex.Hex   `json:"hex"`
}

// afloat reports whether a unit has yet to come ashore. One that has can never go back [11.3].
func afloat(u *fm.Unit) bool { return u.Alive() && u.Hex == hex.None }

// Joiners returns the unit that is landing in a hex.
func (*game) Joiners(b *fm.Board, target hex.Hex) []*fm.Unit {
	for _, l := range stateOf(b).Landings {
		if l.Hex == target {
			return []*fm.Unit{b.Unit(l.Unit)}
		}
	}
	return nil
}

// ReadOrder reads `land`.
func (g *game) ReadOrder(b *fm.Board, o orders.Order) (engine.Answer, error) {
	u, err := b.Find(b.Acting, o.Value(orders.Unit))
	if err != nil {
		return engine.Answer{}, err
	}
	h := o.Hexes("")[0]
	if err := g.mayLand(b, u, h); err != nil {
		return engine.Answer{}, err
	}
	return engine.Answer{Steps: []engine.Step{landUnit{Unit: u.ID, Hex: h}}, Moves: []engine.Move{{Unit: u.Name, Order: "land " + u.Name + " " + h.String()}}}, nil
}

// mayLand says why a unit cannot land in a hex in this phase, if it cannot.
func (g *game) mayLand(b *fm.Board, u *fm.Unit, h hex.Hex) error {
	switch {
	case u.Is(fm.Eliminated):
		return u.Present()
	case !afloat(u):
		return engine.Refuse("11.3", "%s is ashore, and only a unit in the amphibious box can land", u).Try("Use `move`.").ForGood()
	}
	if err := b.MayMove(u); err != nil {
		return err
	}
	refusal := g.barsBeach(b, u, h)
	if refusal == nil {
		return nil
	}
	open := slices.DeleteFunc(slices.Clone(g.coast.Hexes()), func(beach hex.Hex) bool { return g.barsBeach(b, u, beach) != nil })
	if len(open) == 0 {
		return refusal.Try("Leave it in the box.")
	}
	return refusal.Try("The nearest hex that would do is %s.", slices.MinFunc(open, func(x, y hex.Hex) int { return x.Distance(h) - y.Distance(h) }))
}

func (g *game) barsBeach(b *fm.Board, u *fm.Unit, h hex.Hex) *engine.Refusal {
	switch there := b.At(h); {
	case !g.coast.Contains(h) || !g.Open(h):
		return engine.Refuse("11.1", "%s cannot land in %s, which is not on the coast", u, h).ForGood()
	case slices.Contains(g.beirut, h):
		return engine.Refuse("11.1", "%s cannot land in %s, which is part of Beirut", u, h).ForGood()
	case there != nil && there.Side() == u.Side():
		return engine.Refuse("11.0", "%s cannot land in %s, which holds %s", u, h, there)
	case g.Joiners(b, h) != nil:
		return engine.Refuse("11.0", "%s cannot land in %s, where %s is landing", u, h, g.Joiners(b, h)[0])
	}
	return nil
}

// landUnit puts a unit ashore, or off a hex that it must fight for. That is all its move [11.2].
type landUnit landing

func (landUnit) StepName() string { return "land" }

func (s landUnit) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	u, place := b.Unit(s.Unit), b.Setup().Place(s.Hex)
	u.Status |= fm.HasMoved
	if enemy := b.At(s.Hex); enemy != nil {
		stateOf(b).Landings = append(slices.Clip(stateOf(b).Landings), landing(s))
		p.Announce(engine.Moved, u.Seat(), []hex.Hex{s.Hex}, "%s lands in %s against %s, and must attack it [11.3]", u, place, enemy)
		return
	}
	p.Announce(engine.Moved, u.Seat(), []hex.Hex{s.Hex}, "%s lands in %s", u, place)
	fm.Walk(p, u, s.Hex)
}

// settleLandings follows each result: a unit whose hex has been cleared goes ashore, and
// one that has fought in vain goes back to the box [11.3].
type settleLandings struct{}

func (settleLandings) StepName() string { return "settle-landings" }

func (settleLandings) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	var pending []landing
	for _, l := range stateOf(b).Landings {
		switch u, enemy := b.Unit(l.Unit), b.At(l.Hex); {
		case !u.Alive():
		case enemy == nil:
			p.Announce(engine.Detail, u.Seat(), []hex.Hex{l.Hex}, "%s is ashore in %s [11.3]", u, l.Hex)
			fm.Walk(p, u, l.Hex)
		case !u.Is(fm.HasAttacked):
			pending = append(pending, l)
		case !p.Trial():
			returnToBox(p, u)
		}
	}
	stateOf(b).Landings = pending
}

func returnToBox(p *engine.Play, u *fm.Unit) {
	p.Announce(engine.Detail, u.Seat(), nil, "%s goes back to the amphibious box [11.3]", u)
}

// finishLandings fights, as a combat phase ends, the landings for which no attack was ordered.
type finishLandings struct{}

func (finishLandings) StepName() string { return "finish-landings" }

func (s finishLandings) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	for local := stateOf(b); len(local.Landings) > 0; local.Landings = local.Landings[1:] {
		l := local.Landings[0]
		if enemy := b.EnemyAt(l.Hex, b.Phasing); enemy != nil && !enemy.Is(fm.WasAttacked) {
			p.Push(b.Attack(l.Hex, []*fm.Unit{b.Unit(l.Unit)}), s)
			return
		}
		returnToBox(p, b.Unit(l.Unit)) // a unit has retreated there, and cannot be attacked twice [8.0]
	}
}

func (g *game) Vet(v engine.View, o orders.Order) error {
	if o.Verb == "launch" || o.Role == orders.Standing && o.Keyword() == "launch" {
		return g.vetLaunch(v.Seat())
	}
	b := fm.Seen(v)
	for _, name := range o.Units("") {
		if u, err := b.Find(v.Seat(), name); err == nil && o.Verb == "move" && afloat(u) {
			return engine.Refuse("11.2", "%s is in the amphibious box, and its landing is all its move for that turn", u).Try("Write `land %s HEX`.", u)
		}
	}
	return nil
}
