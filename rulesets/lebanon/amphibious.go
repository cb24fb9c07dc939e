package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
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

// afloat reports whether a unit has yet to come ashore. One that has can never go back [11.3].
func afloat(u *fm.Unit) bool { return u.Alive() && u.Hex == hex.None && u.Due == 0 }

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

// vetLand refuses `land` from a seat that has no amphibious box.
func (g *game) vetLand(b *fm.Board, seat engine.Seat) error {
	boxed := b.Where(func(u *fm.Unit) bool { return b.PostOf(u).Area == nil && b.PostOf(u).Entry == nil })
	switch {
	case len(boxed) == 0 && g.israel == nil:
		return engine.Refuse("11.1", "Only Israel has an amphibious box, and it has no part in this scenario").Try("Use `move` for a unit on the map.")
	case len(boxed) == 0 && !slices.ContainsFunc(g.Posts, func(p *fm.Post) bool { return p.Entry != nil }):
		return engine.Refuse("21.0", "This scenario has no reinforcements, and no amphibious box").Try("Use `move` for a unit on the map.")
	case len(boxed) == 0:
		return engine.Refuse("11.1", "This scenario has no amphibious box, and I bring on its reinforcements").Try("Use `move` for a unit on the map.")
	case !slices.ContainsFunc(boxed, func(u *fm.Unit) bool { return u.Seat() == seat }):
		return engine.Refuse("11.1", "Only %s has an amphibious box", boxed[0].Nation.Name).Try("Use `move` for a unit on the map.")
	}
	return nil
}

// barsMoveFromBox refuses a move by a unit that is in the box, or has just left it [11.2].
func barsMoveFromBox(b *fm.Board, o orders.Order) error {
	for _, name := range o.Units("") {
		switch u, err := b.Find(b.Acting, name); {
		case err != nil:
		case slices.Contains(stateOf(b).Landed, u.ID):
			return engine.Refuse("11.2", "%s has made a landing, which is all its move for this turn", u).Try("Move it in a later turn.").ForGood()
		case afloat(u):
			return engine.Refuse("11.2", "%s is in the amphibious box, and can only land", u).Try("Write `land %s HEX`.", u).ForGood()
		}
	}
	return nil
}

// barsAttackFromBox refuses an attack by a unit that is neither ashore nor landing in the
// hex attacked.
func barsAttackFromBox(b *fm.Board, o orders.Order) error {
	landings := stateOf(b).Landings
	for _, name := range o.Units("with") {
		u, err := b.Find(b.Acting, name)
		if err != nil || !afloat(u) {
			continue
		}
		switch i := slices.IndexFunc(landings, func(l landing) bool { return l.Unit == u.ID }); {
		case u.Is(fm.HasAttacked):
			return engine.Refuse("8.2", "%s has already attacked in this turn", u).Try("Leave it out of this attack.").ForGood()
		case i < 0:
			return engine.Refuse("11.4", "%s is in the amphibious box, and cannot attack from there", u).Try("Write `land %s HEX` among your moves.", u)
		case landings[i].Hex != o.Hexes("")[0]:
			return engine.Refuse("11.3", "%s is landing in %s, and must attack the unit there", u, landings[i].Hex).Try("Leave it out of this attack.")
		}
	}
	return nil
}

// mayLand says why a unit cannot land in a hex in this phase, if it cannot.
func (g *game) mayLand(b *fm.Board, u *fm.Unit, h hex.Hex) error {
	switch {
	case !u.Alive() || u.Due != 0:
		return u.Present()
	case !afloat(u):
		return engine.Refuse("11.3", "%s is ashore, and only a unit in the amphibious box can land", u).Try("Use `move`.").ForGood()
	case slices.Contains(stateOf(b).Landed, u.ID):
		return engine.Refuse("11.3", "%s has made its landing for this game-turn", u).Try("If it is thrown back, land it again in a later turn.").ForGood()
	}
	if err := b.MayMove(u); err != nil {
		return err
	}
	refusal := g.barsBeach(b, u, h)
	if refusal == nil {
		return nil
	}
	open := g.beaches(b, u)
	if len(open) == 0 {
		return refusal.Try("Leave it in the box.")
	}
	return refusal.Try("The nearest hex that would do is %s.", deploy.Nearest(open, h, nil))
}

// beaches returns the hexes in which a unit may land, the enemy's among them [11.1].
func (g *game) beaches(b *fm.Board, u *fm.Unit) []hex.Hex {
	return slices.DeleteFunc(slices.Clone(g.coast.Hexes()), func(h hex.Hex) bool { return g.barsBeach(b, u, h) != nil })
}

func (g *game) vacantBeaches(b *fm.Board, u *fm.Unit) []hex.Hex {
	return slices.DeleteFunc(g.beaches(b, u), func(h hex.Hex) bool { return b.At(h) != nil })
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
