package firemove

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// bidWords returns the numbers and markers of an order, by the keyword of a bid that they
// follow. The second number of `answer N with N` goes with the first.
func bidWords(o orders.Order) map[string][]string {
	words, lead := map[string][]string{}, o.Verb
	for _, w := range o.Words {
		switch {
		case w.Slot == orders.Count, w.Slot == orders.Signed, w.Slot == orders.Marker:
			words[lead] = append(words[lead], w.Value)
		case w.Slot != orders.Keyword, w.Value == "up", w.Value == "to":
		case w.Value != "with":
			lead = w.Value
		case lead != "answer":
			lead = "support"
		}
	}
	words["support"] = append(words["support"], words["marker"]...)
	return words
}

// countOrNames reads the words that say how many markers, or which. "+4" is a marker.
func countOrNames(words []string) (count int, names []string) {
	for _, word := range words {
		if n, err := strconv.Atoi(word); err == nil && !byValue(word) {
			count = n
		} else {
			names = append(names, word)
		}
	}
	return count, names
}

func byValue(name string) bool { return strings.HasPrefix(name, "+") }

// numberIn returns the number that follows a keyword, or nil.
func numberIn(words []string) *int {
	if words == nil {
		return nil
	}
	n, _ := strconv.Atoi(words[0]) // the grammar has seen that it is one
	return &n
}

// parseBid reads the words of a bid, wherever they stand in an order. It returns the
// names of markers apart, and whether the order says anything of markers at all.
func parseBid(o orders.Order) (bid Bid, names []string, given bool) {
	words := bidWords(o)
	bid = Bid{Late: o.Has("late"), Weakest: o.Has("weakest"), Until: numberIn(words["until"]), Budget: numberIn(words["budget"])}
	bid.Count, names = countOrNames(words["support"])
	bid.Reserve, _ = countOrNames(words["reserve"])
	if answer := words["answer"]; answer != nil {
		bid.Per, bid.With = *numberIn(answer), *numberIn(answer[1:])
	}
	sparing, bombards := bid.Budget != nil || o.Has("reserve") || o.Has("up"), o.Verb == "bombard"
	bid.UpTo, given = sparing || bid.Until != nil || o.Role == orders.Standing, true
	switch {
	case names != nil:
		bid.Count = len(names)
	case words["support"] != nil, words["answer"] != nil, o.Has("none"):
	case sparing, bid.Until != nil, bombards:
		bid.Count, bid.UpTo = markersPerCombat, true
	case o.Verb == "marker", o.Verb == "attack" && (bid.Late || bid.Weakest):
		bid.Count = 1
	default:
		given = false
	}
	if bombards && !sparing {
		bid.Least = 1 // there is no bombardment without a marker
	}
	return bid, names, given
}

// vetBid finds the mistakes in a bid that no draw of markers could mend.
func (b *Board) vetBid(seat engine.Seat, o orders.Order) error {
	bid, names, _ := parseBid(o)
	words, rule := bidWords(o), "8.2.1"
	if o.Verb == "bombard" {
		rule = "8.1.2"
	}
	switch answer := words["answer"]; {
	case answer != nil && (slices.ContainsFunc(answer, byValue) || min(bid.Per, bid.With) < 1):
		return engine.Refuse(rule, "Both numbers of `answer` count markers, from one to two").Try("Write `answer one with one`, and cap the points with `budget`.")
	case max(bid.Count, bid.Per, bid.With) > markersPerCombat:
		return engine.Refuse(rule, "A side adds %d markers to a combat at most, and a number here counts markers", markersPerCombat).
			Try("Write `support 2`, or name markers by their values, as in `support +4 +2`.")
	case names != nil && o.Has("up"):
		return engine.Refuse(rule, "`up to` counts markers, not points").Try("Write `support up to 2 budget %s`.", names[0][1:])
	case bid.Count == 0 && o.Verb == "bombard":
		return engine.Refuse(rule, "A bombardment needs a marker").Try("Write `support 1`, or leave the order out.")
	case o.Verb == "bombard" && slices.ContainsFunc(names, b.rules.IsUnit):
		return engine.Refuse("8.1", "No unit takes part in a bombardment").Try("Name markers after `with`, or write `attack`.")
	}
	_, reserved := countOrNames(words["reserve"])
	return b.vetMarkerNames(seat, slices.Concat(names, reserved))
}

func (b *Board) vetMarkerNames(seat engine.Seat, names []string) error {
	if names != nil && b.rules.blind {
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
	needed, owed := laterNeeds(o, later)
	_, reserved := countOrNames(bidWords(o)["reserve"])
	needed, bid.Owed = slices.Concat(needed, reserved), owed

	placed, hand, standing := b.placedBy(seat), b.Hand(seat), o.Role == orders.Standing
	free := hand
	if standing { // it was not written with this letter in mind
		kept, _ := b.findChits(hand, needed, nil)
		free = remaining(hand, kept)
	}
	named, missing := b.findChits(slices.Concat(placed, free), names, needed)
	if missing != nil && !o.Regardless && (!standing || named == nil) {
		return bid, b.refuseMarker(seat, missing[0])
	}
	if names != nil {
		bid.Named, bid.Count = named, len(named)+len(remaining(placed, named))
	}
	bid.Keep, _ = b.findChits(remaining(hand, remaining(named, placed)), needed, nil)
	if o.Regardless {
		return bid, nil
	}
	return bid, b.mayMeet(bid)
}

// laterNeeds returns the markers that the rest of a turn's orders name, and how many others
// they promise. A conditional order needs enough for either branch.
func laterNeeds(o orders.Order, later []orders.Order) (names []string, owed int) {
	for len(later) > 0 && later[0].Role == orders.Answer {
		later = later[1:] // these belong to the combat in hand
	}
	for _, next := range orders.UntilDone(later) {
		if next.Line == o.Line && next.Text == o.Text {
			continue
		}
		var either []string
		most := 0
		for _, branch := range next.Branches() {
			bid, named, _ := parseBid(branch)
			either = slices.Concat(either, remaining(named, either))
			if named == nil {
				most = max(most, bid.firm())
			}
		}
		names, owed = append(names, either...), owed+most
	}
	return names, owed
}

// findChits returns a different marker for each of some words, and the words that are left
// without. A word such as "+4" takes, if it can, one that no word or rival calls by name.
func (b *Board) findChits(among []Chit, words, rivals []string) (found []Chit, missing []string) {
	unclaimed := among
	for _, word := range slices.Concat(words, rivals) {
		if chit, held := b.findChit(unclaimed, word); held && !byValue(word) {
			unclaimed = lessOne(unclaimed, chit)
		}
	}
	for _, word := range words {
		chit, held := b.findChit(unclaimed, word)
		if held && byValue(word) {
			unclaimed = lessOne(unclaimed, chit)
		} else if chit, held = b.findChit(among, word); !held {
			missing = append(missing, word)
			continue
		}
		found, among = append(found, chit), lessOne(among, chit)
		unclaimed = remaining(unclaimed, remaining(unclaimed, among))
	}
	return found, missing
}

// findChit returns the marker that a word names. Of two with one value, it takes the one
// that is not at risk.
func (b *Board) findChit(among []Chit, word string) (Chit, bool) {
	found := lists.Where(among, func(c Chit) bool { return c.Marker != FaceDown && b.rules.Markers[c.Marker].answersTo(word) })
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
	return refusal.Try("You have no marker left, so leave it out.")
}

// mayMeet says why a seat could not place all that a bid promises, if it could not.
func (b *Board) mayMeet(bid Bid) error {
	if bid.firm() == 0 {
		return nil
	}
	b, bid.Per = b.forBidding(), 0
	b.follow(bid)
	placed, hand := b.placedBy(bid.Seat), b.Hand(bid.Seat)
	if len(placed) >= bid.firm() {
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
	refusal := engine.Refuse("7.2", "This needs %s, and you have %d left in this game-turn", orders.Counted(bid.firm(), "marker"), len(placed))
	if placed == nil && b.Combat.Bombardment {
		return refusal.Try("Leave the order out, or spend fewer above it.")
	}
	return refusal.Try("Ask for fewer, or write `support up to %d`.", bid.Count)
}
