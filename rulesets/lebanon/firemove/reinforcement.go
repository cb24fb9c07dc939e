package firemove

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// bringReinforcements sets down the phasing side's units that are due, as its movement
// phase opens [4.1]. Each takes the first proposed hex that is vacant, or else the vacant
// one nearest to that. With none it waits for a later turn.
func bringReinforcements(p *engine.Play) {
	b := BoardOf(p)
	for _, u := range b.Where(func(u *Unit) bool { return u.Side() == b.Phasing && u.Due != 0 && u.Due <= b.Turn }) {
		post := b.PostOf(u)
		vacant := func(h hex.Hex) bool { return b.rules.Open(h) && b.At(h) == nil }
		h := deploy.Nearest(lists.Where(post.Entry.Hexes(), vacant), lists.With(post.proposal, post.Entry.Middle())[0], func(h hex.Hex) bool { return b.InEnemyZone(h, u.Side()) })
		if i := slices.IndexFunc(post.proposal, vacant); i >= 0 {
			h = post.proposal[i]
		}
		if h == hex.None {
			p.Announce(engine.Noted, u.Seat(), nil, "%s finds no vacant hex in which to arrive in turn %d, and waits [5.3]", u, b.Turn)
			continue
		}
		u.Due = 0
		p.Announce(engine.Moved, u.Seat(), []hex.Hex{h}, "%s arrives in %s for turn %d", u, h, b.Turn)
		Walk(p, u, h)
	}
}

// timetable says where the reinforcements that are still to come will arrive.
func (b *Board) timetable() (lines []string) {
	for _, post := range b.rules.Posts {
		if units := b.Where(func(u *Unit) bool { return u.Due != 0 && b.PostOf(u) == post }); units != nil {
			lines = append(lines, fmt.Sprintf("%s, due on turn %d, %s: %s.", units[0].Nation.Name, post.Turn, post.Entry.Words, roster.All(units)))
		}
	}
	return lines
}
