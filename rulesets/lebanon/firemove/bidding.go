package firemove

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// bidding returns the four steps at which a marker may be placed [8.2.1].
func bidding(attacker Side) []engine.Step {
	defender := attacker.Enemy()
	return []engine.Step{bidTurn{Side: attacker}, bidTurn{Side: defender}, bidTurn{Side: attacker, Last: true}, bidTurn{Side: defender, Last: true}}
}

// bidTurn lets a side place one marker. Its seats are tried in turn, from Rank on, until
// one does.
type bidTurn struct {
	Side Side `json:"side"`
	Last bool `json:"last,omitempty"`
	Rank int  `json:"rank,omitempty"`
}

func (bidTurn) StepName() string { return "bid-turn" }

// seats returns the side's seats, first that which leads the attack or is attacked.
func (s bidTurn) seats(b *Board) []engine.Seat {
	first := b.Acting
	if s.Side != b.Phasing {
		first = b.Defender(&b.Combat).Seat()
	}
	return lists.With([]engine.Seat{first}, lists.Without(b.rules.Seats[s.Side], first)...)
}

func (s bidTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	for seats := s.seats(b); s.Rank < len(seats); s.Rank++ {
		seat := seats[s.Rank]
		if p.Trial() && seat != p.Author() || b.usable(seat) == nil {
			continue
		}
		i := slices.IndexFunc(b.Combat.Bids, func(bid Bid) bool { return bid.Seat == seat })
		if i < 0 {
			p.Push(bidChoice(s))
			return
		}
		if chit, places := b.nextChit(b.Combat.Bids[i], s.Last); places {
			p.Push(placeMarker{chit})
			return
		}
	}
}

// bidChoice asks a seat that has given no bid whether it places a marker.
type bidChoice bidTurn

func (bidChoice) StepName() string { return "bid-choice" }

func (c bidChoice) seat(b *Board) engine.Seat { return bidTurn(c).seats(b)[c.Rank] }

// kind tells a seat's own attack or defense from a combat in which it has no unit.
func (c bidChoice) kind(b *Board) string {
	switch {
	case !slices.ContainsFunc(b.Fighters(&b.Combat, c.Side), func(u *Unit) bool { return u.Seat() == c.seat(b) }):
		return "ally"
	case c.Side == b.Phasing:
		return "attack"
	}
	return "defense"
}

func (c bidChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	seat, bare := c.seat(b), b.Combat
	bare.Chits = nil
	return []engine.Question{{
		Seat: seat, Kind: c.kind(b), Mode: engine.Choice, Verbs: []string{"marker", "support"},
		About: append(About(b.Fighters(&bare, c.Side)), bare.Target.String()),
		Facts: map[string]int{
			"differential": b.Odds(&bare).Differential(), "placed": len(b.Placed(&b.Combat, c.Side.Enemy())), "markers": len(b.Hand(seat)),
		},
	}}
}

// take places a marker, or passes to the side's next seat.
func (c bidChoice) take(chit Chit, places bool) []engine.Step {
	if places {
		return []engine.Step{placeMarker{chit}}
	}
	return []engine.Step{bidTurn{Side: c.Side, Last: c.Last, Rank: c.Rank + 1}}
}

// Default spends a marker only for a unit of the seat's own that the die could hurt: the
// weakest of those that lessen the danger most, or the first of two if it takes two.
func (c bidChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b := Seen(v)
	if effects := b.effects(&b.Combat); c.kind(b) != "defense" || !slices.ContainsFunc(effects[:], Result.hurtsDefender) {
		return c.take(Chit{}, false)
	}
	dangerWith := func(more ...Chit) int {
		combat := b.Combat
		combat.Chits = lists.With(combat.Chits, more...)
		return b.danger(&combat)
	}
	best := slices.MinFunc(b.usable(v.Seat()), func(x, y Chit) int {
		return cmp.Or(dangerWith(x)-dangerWith(y), b.safestFirst(x, y), b.Worth(x)-b.Worth(y))
	})
	if helps := dangerWith(best) < dangerWith(); helps || c.Last {
		return c.take(best, helps)
	}
	both := b.forBidding()
	both.follow(Bid{Seat: v.Seat(), Count: markersPerCombat})
	pair := both.placedBy(v.Seat())
	return c.take(pair[0], dangerWith(pair...) < dangerWith())
}

// Read takes `marker` for this step alone and `support` for the rest of the bid. A
// standing order is read afresh at each step.
func (c bidChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := Seen(v)
	if o.Verb == "marker" {
		return c.readMarker(b, v.Seat(), o)
	}
	bid, err := b.readBid(v.Seat(), o, v.Waiting())
	switch {
	case err != nil:
		return engine.Answer{}, err
	case o.Role == orders.Standing:
		return engine.Then(c.take(b.nextChit(bid, c.Last))...)
	case c.Last && !o.Regardless && bid.firm() > len(b.placedBy(v.Seat()))+1:
		return engine.Answer{}, engine.Refuse("8.2.1", "You passed your first step of this bid, and the second takes one marker only").Try("Write `support 1`.")
	}
	return engine.Then(setBid{bid}, bidTurn(c))
}

func (c bidChoice) readMarker(b *Board, seat engine.Seat, o orders.Order) (engine.Answer, error) {
	if o.Has("none") {
		return engine.Then(c.take(Chit{}, false)...)
	}
	name := o.Value(orders.Marker)
	if name == "" {
		return engine.Then(c.take(b.pickChit(Bid{Weakest: o.Has("weakest")}, c.Side, b.usable(seat)), true)...)
	}
	if chit, usable := b.findChit(b.usable(seat), name); usable {
		return engine.Then(c.take(chit, true)...)
	}
	if chit, held := b.findChit(b.Hand(seat), name); held {
		return engine.Answer{}, b.barsChit(chit)
	}
	return engine.Answer{}, b.refuseMarker(seat, name)
}

// setBid notes a seat's bid. Like placeMarker it holds a secret, and so always runs
// before the game next waits.
type setBid struct {
	Bid Bid `json:"bid"`
}

func (setBid) StepName() string { return "set-bid" }

func (s setBid) Do(p *engine.Play) {
	c := &BoardOf(p).Combat
	c.Bids = lists.With(c.Bids, s.Bid)
}

// placeMarker puts a marker face down beside the combat. All can see whose it is.
type placeMarker struct{ Chit }

func (placeMarker) StepName() string { return "place-marker" }

func (s placeMarker) Do(p *engine.Play) {
	b := BoardOf(p)
	b.commit(s.Chit)
	if n := b.rules.Nations[s.Nation]; !b.Combat.Bombardment {
		p.Announce(engine.Interim, n.Seat, nil, "%s places a marker face down", n.Name)
	}
}

// showMarkers turns the markers over, which spends them for the game-turn [7.2].
type showMarkers struct{}

func (showMarkers) StepName() string { return "show-markers" }

func (showMarkers) Do(p *engine.Play) {
	b := BoardOf(p)
	c := &b.Combat
	c.Shown, c.Bids = true, nil
	for _, chit := range c.Chits {
		if chit.Marker != FaceDown {
			b.Spent = lists.With(b.Spent, chit.Marker)
		}
		if c.Bombardment {
			b.Bombarded = lists.With(b.Bombarded, c.Target)
		}
	}
	if len(c.Chits) > 0 {
		p.Announce(engine.Detail, b.Acting, nil, "Markers: %s", b.nameInOrder(c.Chits))
	}
	p.Push(b.rules.exclusive.Interlude(b, MarkersShown)...)
}

// nameInOrder writes markers as they were placed: "Blue jet8; Red gun2; Blue gun4".
func (b *Board) nameInOrder(chits []Chit) string {
	var runs []string
	for len(chits) > 0 {
		n := 1
		for n < len(chits) && chits[n].Nation == chits[0].Nation {
			n++
		}
		runs, chits = append(runs, b.rules.Nations[chits[0].Nation].Name+" "+b.nameChits(chits[:n])), chits[n:]
	}
	return strings.Join(runs, "; ")
}
