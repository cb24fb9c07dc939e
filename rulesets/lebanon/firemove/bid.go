package firemove

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// Bid is a seat's whole plan for its markers in one combat [8.2.1]. It is that seat's secret.
type Bid struct {
	Seat engine.Seat `json:"seat"`
	// Count is how many it places whatever the enemy does, and Named says which, if it does.
	Count int    `json:"count,omitempty"`
	Named []Chit `json:"named,omitempty"`
	// UpTo says that the count gives way, down to Least, to its limits and to the needs of
	// later orders.
	UpTo  bool `json:"up_to,omitempty"`
	Least int  `json:"least,omitempty"`
	// Late holds a single marker for the second step. Weakest picks the least, as for a bluff.
	Late    bool `json:"late,omitempty"`
	Weakest bool `json:"weakest,omitempty"`
	// With more are placed for every Per of the enemy's.
	Per  int `json:"per,omitempty"`
	With int `json:"with,omitempty"`
	// Until is a differential at which it is content, Budget the most points that it
	// spends, and Reserve how many markers it leaves in hand besides Keep and Owed.
	Until   *int `json:"until,omitempty"`
	Budget  *int `json:"budget,omitempty"`
	Reserve int  `json:"reserve,omitempty"`
	// Keep has the markers that are reserved by name or that later orders name, and Owed
	// counts the others that those need.
	Keep []Chit `json:"keep,omitempty"`
	Owed int    `json:"owed,omitempty"`
}

// firm returns how many markers the bid promises.
func (bid Bid) firm() int {
	if bid.UpTo {
		return bid.Least
	}
	return bid.Count
}

// forBidding returns a copy on which markers can be placed, and nothing else done.
func (b *Board) forBidding() *Board {
	c := *b
	return &c
}

// follow places in Board.Combat all that a bid would, if the enemy added nothing more.
func (b *Board) follow(bid Bid) {
	bid.Late = false
	for chit, places := b.nextChit(bid, false); places; chit, places = b.nextChit(bid, false) {
		b.commit(chit)
	}
}

// barsChit says why a marker cannot be added to Board.Combat, or returns nil.
func (b *Board) barsChit(chit Chit) *engine.Refusal {
	c, n := &b.Combat, b.rules.Nations[chit.Nation]
	placed := len(b.Placed(c, n.Side))
	if fallen := len(lists.Where(b.Bombarded, func(h hex.Hex) bool { return h == c.Target })); c.Bombardment && placed+fallen >= markersPerCombat {
		return engine.Refuse("8.1", "Only %d markers may fall on one hex in a player-turn, and this would be one more on %s", markersPerCombat, c.Target).
			Try("Use fewer, or choose another hex.")
	}
	if placed >= markersPerCombat {
		return engine.Refuse("8.2.1", "Your side has added its %d markers to this combat", markersPerCombat).Try("Write `support none`.")
	}
	return b.rules.exclusive.BarsMarker(b, c, n)
}

// usable returns the markers that a seat could add to Board.Combat now.
func (b *Board) usable(seat engine.Seat) []Chit {
	return lists.Where(b.Hand(seat), func(chit Chit) bool { return b.barsChit(chit) == nil })
}

// nextChit returns the marker that a bid places now, if any. last says that the side has
// no further step.
func (b *Board) nextChit(bid Bid, last bool) (Chit, bool) {
	side, _ := b.rules.SideOf(bid.Seat)
	own, hand := b.placedBy(bid.Seat), b.Hand(bid.Seat)
	want := bid.Count - len(own)
	if bid.Per > 0 {
		want += len(b.Placed(&b.Combat, side.Enemy())) / bid.Per * bid.With
	}
	spare, promised := remaining(hand, bid.Keep), len(own) < bid.firm()
	if want <= 0 || !promised && (len(spare) <= bid.Owed+bid.Reserve || b.content(bid, side, nil)) {
		return Chit{}, false
	}
	allowed := func(chit Chit) bool {
		return slices.Contains(hand, chit) && b.barsChit(chit) == nil && b.affords(bid, lists.With(own, chit))
	}
	named, choices := remaining(bid.Named, own), lists.Where(spare, allowed)
	switch {
	case named != nil:
		choices = lists.Where(named, allowed)
	case promised && choices == nil:
		choices = lists.Where(hand, allowed)
	}
	if choices == nil {
		return Chit{}, false
	}
	if last {
		bid.Budget = nil // no second marker needs a share of it
	}
	chit := choices[0]
	if named == nil {
		chit = b.pickChit(bid, side, choices)
	}
	waits := bid.Late && !last && (want == 1 || b.content(bid, side, []Chit{chit}))
	return chit, !waits
}

func (b *Board) affords(bid Bid, chits []Chit) bool {
	points := 0
	for _, chit := range chits {
		points += b.Worth(b.asSeen(chit))
	}
	return bid.Budget == nil || points <= *bid.Budget
}

// asSeen hides a marker from its own bid, in a game that is played blind.
func (b *Board) asSeen(chit Chit) Chit {
	if b.rules.blind {
		chit.Marker = FaceDown
	}
	return chit
}

// content reports whether Board.Combat, with some more markers, stands as a bid wants it.
// It reads only what the bid's seat may know.
func (b *Board) content(bid Bid, side Side, more []Chit) bool {
	if bid.Until == nil {
		return false
	}
	c := b.Combat
	c.Chits = slices.Concat(c.Chits, more)
	for i, chit := range c.Chits {
		if !b.rules.sees(bid.Seat, b.rules.Nations[chit.Nation]) {
			c.Chits[i].Marker = FaceDown
		}
	}
	if side == b.Phasing {
		return b.Odds(&c).Differential() >= *bid.Until
	}
	return b.Odds(&c).Differential() <= *bid.Until
}

// pickChit takes the strongest marker, unless the bid wants the weakest, or a weaker one
// would content it or leave a better pair within its budget. One that is at risk is taken last.
func (b *Board) pickChit(bid Bid, side Side, choices []Chit) Chit {
	rank := func(chit Chit) int { return -b.Worth(chit) }
	switch enough := lists.Where(choices, func(chit Chit) bool { return b.content(bid, side, []Chit{chit}) }); {
	case enough != nil:
		choices, rank = enough, b.Worth
	case bid.Weakest:
		rank = b.Worth
	case bid.Budget != nil:
		rank = func(chit Chit) int { return -b.pairWorth(bid, chit) }
	}
	return slices.MinFunc(choices, func(x, y Chit) int { return cmp.Or(b.safestFirst(x, y), rank(x)-rank(y), b.Worth(y)-b.Worth(x)) })
}

// pairWorth returns the points that a bid would place in all, if it began with one marker.
func (b *Board) pairWorth(bid Bid, first Chit) int {
	after := b.forBidding()
	after.commit(first)
	if second, places := after.nextChit(bid, true); places {
		return b.Worth(first) + b.Worth(second)
	}
	return b.Worth(first)
}

func (b *Board) safestFirst(x, y Chit) int {
	risk := func(chit Chit) int {
		if chit.Marker != FaceDown && b.rules.exclusive.Exposed(b, b.rules.Markers[chit.Marker], b.Combat.Target) {
			return 1
		}
		return 0
	}
	return risk(x) - risk(y)
}
