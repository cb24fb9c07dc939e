package firemove

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Bid is a seat's whole plan for its markers in one combat [8.2.1]. It is that seat's secret.
type Bid struct {
	Seat engine.Seat `json:"seat"`
	// Count is how many it places whatever the enemy does, and Named says which, if it does.
	Count int    `json:"count,omitempty"`
	Named []Chit `json:"named,omitempty"`
	// UpTo says that the count gives way to the needs of later orders.
	UpTo bool `json:"up_to,omitempty"`
	// Late holds a single marker for the second step. Weakest picks the least, as for a bluff.
	Late    bool `json:"late,omitempty"`
	Weakest bool `json:"weakest,omitempty"`
	// With more are placed for every Per of the enemy's.
	Per  int `json:"per,omitempty"`
	With int `json:"with,omitempty"`
	// Until is a differential at which it is content, Budget the most points that it
	// spends, and Reserve how many markers it keeps in hand.
	Until   *int `json:"until,omitempty"`
	Budget  *int `json:"budget,omitempty"`
	Reserve int  `json:"reserve,omitempty"`
	// Keep has the markers that later orders name, and Owed counts the others that they need.
	Keep []Chit `json:"keep,omitempty"`
	Owed int    `json:"owed,omitempty"`
}

// parseBid reads the words of a bid, wherever they stand in an order. It returns the
// names of markers apart, and whether the order says anything of markers at all.
func parseBid(o orders.Order) (bid Bid, names []string, given bool) {
	lead := o.Verb
	for _, w := range o.Words {
		n, _ := strconv.Atoi(w.Value)
		switch {
		case w.Slot == orders.Keyword && w.Value != "up" && w.Value != "to":
			lead = w.Value
		case w.Slot == orders.Marker, w.Slot == orders.Count && strings.HasPrefix(w.Value, "+") && (lead == "support" || lead == "with" && bid.Per == 0):
			names, given = append(names, w.Value), true
		case w.Slot != orders.Count && w.Slot != orders.Signed:
		case lead == "answer":
			bid.Per, given = max(1, n), true
		case lead == "with" && bid.Per > 0:
			bid.With = n
		case lead == "support" || lead == "with":
			bid.Count, given = n, true
		case lead == "until":
			bid.Until = &n
		case lead == "budget":
			bid.Budget = &n
		case lead == "reserve":
			bid.Reserve = n
		}
	}
	bid.Late, bid.Weakest, bid.Count = o.Has("late"), o.Has("weakest"), max(bid.Count, len(names))
	limited := bid.Until != nil || bid.Budget != nil || o.Has("reserve")
	if !given && (limited || o.Verb == "bombard") {
		bid.Count, bid.UpTo, given = MostMarkers, true, true
	} else if !given && (bid.Late || bid.Weakest) {
		bid.Count, given = 1, true
	}
	bid.UpTo = bid.UpTo || limited || o.Has("up") || o.Role == orders.Standing
	return bid, names, given || o.Has("none")
}

// vetBid finds the mistakes in a bid that no draw of markers could mend.
func (b *Board) vetBid(seat engine.Seat, o orders.Order) error {
	bid, names, _ := parseBid(o)
	rule := "8.2.1"
	if o.Verb == "bombard" {
		rule = "8.1.2"
	}
	switch {
	case max(bid.Count, bid.Per, bid.With) > MostMarkers:
		return engine.Refuse(rule, "A side adds %d markers to a combat at most, and a number here counts markers", MostMarkers).
			Try("Write `support 2`, or name markers by their values, as in `support +4 +2`.")
	case names != nil && b.rules.blind:
		return engine.Refuse("8.2.1", "In this game nobody sees a marker before it is turned over").Try("Say how many, as in `support 2`.")
	}
	var pool []MarkerID
	for _, n := range b.rules.NationsOf(seat) {
		pool = append(pool, slices.Compact(slices.Clone(n.Pool))...)
	}
	for _, name := range names {
		if !slices.ContainsFunc(pool, func(id MarkerID) bool { return b.rules.Markers[id].answersTo(name) }) {
			return engine.Refuse("7.1", "Your pool has no marker %s, and each player spends only his own", name).Try("It has %s.", cmp.Or(b.NameMarkers(pool), "none"))
		}
	}
	return nil
}

// readBid reads a seat's bid for Board.Combat. later are the seat's orders that wait
// behind it. A bid that cannot be met is an error, unless the order says `regardless`.
func (b *Board) readBid(seat engine.Seat, o orders.Order, later []orders.Order) (Bid, error) {
	bid, names, _ := parseBid(o)
	bid.Seat = seat
	left := slices.Concat(b.placedBy(seat), b.Hand(seat))
	for _, name := range names {
		chit, held := b.findChit(left, name)
		if !held && !o.Regardless {
			return bid, b.refuseMarker(seat, name)
		} else if held {
			bid.Named, left = append(bid.Named, chit), without(left, chit)
		}
	}
	if names != nil {
		bid.Count = len(bid.Named)
	}
	for _, next := range untilDone(later) {
		needs, wanted, _ := parseBid(next.Branches()[0])
		if next.Line == o.Line && next.Text == o.Text {
			continue
		}
		for _, name := range wanted {
			if chit, held := b.findChit(left, name); held {
				bid.Keep, left = append(bid.Keep, chit), without(left, chit)
			}
		}
		if wanted == nil && !needs.UpTo {
			bid.Owed += needs.Count
		}
	}
	if bid.UpTo || o.Regardless {
		return bid, nil
	}
	return bid, b.mayMeet(bid)
}

// findChit returns the marker that a word names. Of two with one value, it takes the one
// that is not at risk.
func (b *Board) findChit(among []Chit, word string) (Chit, bool) {
	found := where(among, func(c Chit) bool { return c.Marker != FaceDown && b.rules.Markers[c.Marker].answersTo(word) })
	if found == nil {
		return Chit{}, false
	}
	return slices.MinFunc(found, b.safestFirst), true
}

func (b *Board) refuseMarker(seat engine.Seat, name string) error {
	refusal := engine.Refuse("7.2", "You hold no %s at this point: a marker must be drawn, and serves once in a game-turn", name)
	if hand := b.Hand(seat); hand != nil {
		return refusal.Try("You hold %s.", b.nameChits(hand))
	}
	return refusal.Try("You have no marker left.")
}

// mayMeet says why a seat could not place all that a bid promises, if it could not.
func (b *Board) mayMeet(bid Bid) error {
	b = b.Clone()
	bid.Per, bid.Late = 0, false
	b.Follow(bid)
	placed, hand := b.placedBy(bid.Seat), b.Hand(bid.Seat)
	if len(placed) >= bid.Count {
		return nil
	}
	if named := remaining(bid.Named, placed); named != nil {
		hand = named
	}
	for _, chit := range hand {
		if refusal := b.barsChit(chit); refusal != nil {
			return refusal
		}
	}
	return engine.Refuse("7.2", "This needs %s, and you have %d left in this game-turn", orders.Counted(bid.Count, "marker"), len(placed)).
		Try("Ask for fewer, or write `support up to %d`.", bid.Count)
}

// Follow places in Board.Combat all that a bid would, if the enemy added nothing more.
func (b *Board) Follow(bid Bid) {
	for chit, places := b.nextChit(bid, true); places; chit, places = b.nextChit(bid, true) {
		b.Commit(chit)
	}
}

// remaining returns a list less one of each item of another.
func remaining(list, taken []Chit) []Chit {
	for _, chit := range taken {
		list = without(list, chit)
	}
	if len(list) == 0 {
		return nil
	}
	return list
}

// barsChit says why a marker cannot be added to Board.Combat, or returns nil.
func (b *Board) barsChit(chit Chit) *engine.Refusal {
	c, n := &b.Combat, b.rules.Nations[chit.Nation]
	placed := len(b.Placed(c, n.Side))
	if fallen := len(where(b.Bombarded, func(h hex.Hex) bool { return h == c.Target })); c.Bombardment && placed+fallen >= MostMarkers {
		return engine.Refuse("8.1", "Only %d markers may fall on one hex in a player-turn, and this would be one more on %s", MostMarkers, c.Target).
			Try("Use fewer, or choose another hex.")
	}
	if placed >= MostMarkers {
		return engine.Refuse("8.2.1", "Your side has added its %d markers to this combat", MostMarkers).Try("Write `support none`.")
	}
	return b.rules.exclusive.BarsMarker(b, c, n)
}

// usable returns the markers that a seat could add to Board.Combat now.
func (b *Board) usable(seat engine.Seat) []Chit {
	return where(b.Hand(seat), func(chit Chit) bool { return b.barsChit(chit) == nil })
}

// nextChit returns the marker that a bid places now, if any. last says that the side has
// no further step.
func (b *Board) nextChit(bid Bid, last bool) (Chit, bool) {
	side, _ := b.rules.SideOf(bid.Seat)
	own, hand := b.placedBy(bid.Seat), b.Hand(bid.Seat)
	want := bid.Count
	if bid.Per > 0 {
		want += len(b.Placed(&b.Combat, side.Enemy())) / bid.Per * bid.With
	}
	if len(own) >= want || bid.Late && !last && want < MostMarkers || len(hand) <= bid.Reserve || b.content(bid, side, nil) {
		return Chit{}, false
	}
	allowed := func(chit Chit) bool { return b.barsChit(chit) == nil && b.affords(bid, with(own, chit)) }
	if named := remaining(bid.Named, own); named != nil {
		named = where(named, func(chit Chit) bool { return slices.Contains(hand, chit) && allowed(chit) })
		if named == nil {
			return Chit{}, false
		}
		return named[0], true
	}
	spare, promised := remaining(hand, bid.Keep), len(own) < bid.Count && !bid.UpTo
	choices := where(spare, allowed)
	switch {
	case promised && choices == nil:
		choices = where(hand, allowed)
	case !promised && len(spare) <= bid.Owed:
		return Chit{}, false
	}
	if choices == nil {
		return Chit{}, false
	}
	return b.pickChit(bid, side, choices), true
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

// pickChit takes the strongest marker, unless the bid wants the weakest or a weaker one
// would content it. One that is at risk is taken last.
func (b *Board) pickChit(bid Bid, side Side, choices []Chit) Chit {
	order := -1
	if enough := where(choices, func(chit Chit) bool { return b.content(bid, side, []Chit{chit}) }); enough != nil {
		choices, order = enough, +1
	} else if bid.Weakest {
		order = +1
	}
	return slices.MinFunc(choices, func(x, y Chit) int { return cmp.Or(b.safestFirst(x, y), order*(b.Worth(x)-b.Worth(y))) })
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
