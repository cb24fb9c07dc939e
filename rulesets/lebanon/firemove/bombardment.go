package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// readBombardment reads an attack by markers alone [8.1.2].
func (b *Board) readBombardment(o orders.Order, later []orders.Order) (engine.Answer, error) {
	c, err := b.bombard(o.Hexes("")[0], o.Has("site"))
	if err != nil {
		return engine.Answer{}, err
	}
	b = b.forBidding()
	b.Combat = c
	bid, err := b.readBid(b.Acting, o, later)
	if err != nil {
		return engine.Answer{}, err
	}
	if b.follow(bid); b.Combat.Chits == nil {
		return engine.Then(remark{Seat: b.Acting, Text: "Passed over, since it would use no marker: " + o.Text})
	}
	return engine.Then(setBid{bid}, declareCombat{c})
}

// bombard returns a bombardment of the unit in a hex, or of the site there, as yet
// without markers. Where there is no unit, the site is meant.
func (b *Board) bombard(h hex.Hex, site bool) (Combat, error) {
	c := Combat{Target: h, Bombardment: true}
	there := b.rules.exclusive.Site(b, b.Phasing, h)
	switch c.Site = site || there != nil && b.EnemyAt(h, b.Phasing) == nil; {
	case !c.Site:
		return c, b.aim(&c)
	case there == nil:
		return c, engine.Refuse("8.1.2", "There is no site in %s that you could bombard", h).Try("Leave out `site`, or name another hex.")
	case slices.Contains(b.SitesHit, h):
		return c, engine.Refuse("8.0", "%s in %s has already been bombarded in this phase", orders.Capitalized(there.Name), h).
			Try("Put both markers in one order.").ForGood()
	}
	return c, nil
}
