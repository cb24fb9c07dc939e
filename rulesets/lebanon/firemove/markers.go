package firemove

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// markersPerCombat is how many a side may add to one combat [8.2.1], or drop on one hex in a
// player-turn [8.1].
const markersPerCombat = 2

// Chit is one marker that has been placed.
type Chit struct {
	Nation NationID `json:"nation"`
	Marker MarkerID `json:"marker"`
}

// drawMarkers returns every marker to its pool, and deals each nation its allotment by
// the secret dice [7.1] [7.2]. A trial deals face-down ones.
func drawMarkers(p *engine.Play) {
	b := BoardOf(p)
	b.Spent, b.Hands = nil, make([][]MarkerID, len(b.rules.Nations))
	for _, n := range b.rules.Nations {
		pool := b.Unseen(n)
		hand := pool
		if draws := min(n.Allotment(b.Turn), len(pool)); draws < len(pool) || b.rules.blind {
			hand = nil
			for range draws {
				drawn := FaceDown
				if die, rolled := p.RollSecret(len(pool)); rolled {
					drawn, pool = pool[die-1], lessOne(pool, pool[die-1])
				}
				hand = append(hand, drawn)
			}
		}
		if b.Hands[n.ID] = hand; !b.rules.blind { // unseen, they stay in the order drawn
			slices.Sort(hand)
		}
	}
}

// tellHands puts each draw in its owner's history, under the heading of its game-turn.
// Until then he has it from his sheet.
func tellHands(p *engine.Play) {
	b := BoardOf(p)
	for _, n := range b.rules.Nations {
		if hand := b.Hands[n.ID]; !p.Trial() && !b.rules.blind && len(hand) > 0 && len(hand) < len(b.Unseen(n)) {
			p.Tell(engine.Noted, n.Seat, "%s draws for turn %d: %s", n.Name, b.Turn, b.NameMarkers(hand))
		}
	}
}

// Unseen returns the markers of a nation's pool that are neither lost nor spent: all
// that an enemy knows of those which it holds.
func (b *Board) Unseen(n *Nation) []MarkerID {
	pool := slices.Clone(n.Pool)
	for _, list := range [][]MarkerID{b.Lost, b.Spent} {
		for _, id := range list {
			if i := slices.Index(pool, id); i >= 0 {
				pool = slices.Delete(pool, i, i+1)
			}
		}
	}
	return pool
}

// Worth returns a marker's value. One that is face down counts at the mean of those that
// it could be.
func (b *Board) Worth(c Chit) int {
	if c.Marker != FaceDown {
		return b.rules.Markers[c.Marker].Value
	}
	sum, pool := 0, b.Unseen(b.rules.Nations[c.Nation])
	for _, id := range pool {
		sum += b.rules.Markers[id].Value
	}
	return (2*sum + len(pool)) / max(1, 2*len(pool))
}

// Hand returns the markers that a seat holds, as it may know them.
func (b *Board) Hand(seat engine.Seat) []Chit {
	var hand []Chit
	for _, n := range b.rules.Nations {
		if n.Seat != seat {
			continue
		}
		for _, id := range b.Hands[n.ID] {
			if b.rules.blind {
				id = FaceDown
			}
			hand = append(hand, Chit{Nation: n.ID, Marker: id})
		}
	}
	return hand
}

// commit moves a marker from its hand to Board.Combat. For one that is face down, it
// takes the next that was drawn.
func (b *Board) commit(c Chit) {
	if c.Marker == FaceDown {
		c.Marker = b.Hands[c.Nation][0]
	}
	b.Hands = slices.Clone(b.Hands)
	b.Hands[c.Nation] = lessOne(b.Hands[c.Nation], c.Marker)
	b.Combat.Chits = lists.With(b.Combat.Chits, c)
}

// Destroy takes a marker that is face up out of Board.Combat, and out of the game.
func (b *Board) Destroy(c Chit) {
	b.Combat.Chits, b.Spent, b.Lost = lessOne(b.Combat.Chits, c), lessOne(b.Spent, c.Marker), lists.With(b.Lost, c.Marker)
}

// Placed returns the markers that a side has added to a combat.
func (b *Board) Placed(c *Combat, side Side) []Chit {
	return lists.Where(c.Chits, func(chit Chit) bool { return b.rules.Nations[chit.Nation].Side == side })
}

// placedBy returns the markers that a seat has added to Board.Combat, as it may know them.
func (b *Board) placedBy(seat engine.Seat) []Chit {
	return lists.Where(b.Combat.Chits, func(chit Chit) bool { return b.rules.Nations[chit.Nation].Seat == seat })
}

// NameMarkers writes markers as "jet8, gun4".
func (b *Board) NameMarkers(ids []MarkerID) string {
	var names []string
	for _, id := range ids {
		if id != FaceDown {
			names = append(names, b.rules.Markers[id].Name)
		}
	}
	if down := len(ids) - len(names); down > 0 {
		names = append(names, orders.Counted(down, "face-down marker"))
	}
	return strings.Join(names, ", ")
}

func (b *Board) nameChits(chits []Chit) string {
	var ids []MarkerID
	for _, c := range chits {
		ids = append(ids, c.Marker)
	}
	return b.NameMarkers(ids)
}

// answersTo reports whether a player's word names a marker, by its name or as "+4".
func (m *Marker) answersTo(word string) bool {
	return word == m.Name || word == "+"+strconv.Itoa(m.Value)
}
