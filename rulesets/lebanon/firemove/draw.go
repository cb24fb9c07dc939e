package firemove

import (
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// drawCounters gives each post of the set-up its counters [3.0]. The dice are open.
type drawCounters struct{}

func (drawCounters) StepName() string { return "draw-counters" }

func (drawCounters) Do(p *engine.Play) {
	b := BoardOf(p)
	b.fillPosts(func(left int) int {
		die, _ := p.Roll(left)
		return max(0, die-1)
	})
	for _, n := range b.rules.Nations {
		var lots []string
		for _, post := range b.rules.Posts {
			if units := b.Where(func(u *Unit) bool { return u.Nation == n && b.PostOf(u) == post }); post.Drawn && units != nil {
				lots = append(lots, roster.List(units))
			}
		}
		if lots != nil {
			p.Announce(engine.Noted, n.Seat, nil, "%s draws its counters, place by place: %s", n.Name, strings.Join(lots, "; "))
		}
	}
}

// fillPosts asks pick which of the counters left in a group is drawn, from 0.
func (b *Board) fillPosts(pick func(left int) int) {
	for i, post := range b.rules.Posts {
		left := lists.Where(b.rules.Counters, func(c *Counter) bool { return c.Group == post.Group && b.Unit(c.ID).Post == 0 })
		for need := post.Count; need > 0; need-- {
			drawn := left[0]
			if need < len(left) {
				drawn = left[pick(len(left))]
			}
			b.Unit(drawn.ID).Post, b.Unit(drawn.ID).Due, left = uint8(i+1), post.Turn, lessOne(left, drawn)
		}
	}
}

// PostOf returns where a unit of the game started.
func (b *Board) PostOf(u *Unit) *Post { return b.rules.Posts[u.Post-1] }
