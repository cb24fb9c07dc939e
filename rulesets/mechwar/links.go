package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The figures of short-range radio: its reach and the most stations that may relay a message [26.71],
// and how near to a jammer it fails [26.72].
const (
	radioRange     = 2
	mostRelays     = 4
	disturbedRange = 5
)

// medium is a set of ways to pass a message.
type medium uint8

const (
	byTelephone medium = 1 << iota
	byRadio
	byRelay // of short-range radio
	byHand
	byFlags
	byLamp

	bySight = byHand | byFlags | byLamp
	byVoice = byTelephone | byRadio | byRelay
)

func (m medium) String() string {
	return map[medium]string{byTelephone: "telephone", byRadio: "radio", byRelay: "radio", byHand: "hand", byFlags: "flags", byLamp: "lamp"}[m]
}

// hop is one stage of a message's way. to is nil for guns off the map.
type hop struct {
	from, to *Unit
	by       medium
	// A visual signal is made at one post, toward a hex.
	at     post
	toward hex.Hex
}

// link is the whole way. It is empty if the sender needs none, being the receiver.
type link []hop

func (l link) String() string {
	var stages []string
	for _, h := range l {
		to := "the guns"
		if h.to != nil {
			to = h.to.Name
		}
		stages = append(stages, fmt.Sprintf("by %s to %s", h.by, to))
	}
	return fmt.Sprintf("from %s %s", l[0].from, strings.Join(stages, ", "))
}

// Relay is the one message that a unit has passed on by radio in this phase [26.71].
type Relay struct {
	Unit    kit.UnitID `json:"unit"`
	Message string     `json:"message"`
}

// station is a unit as a sender and receiver.
type station struct {
	*Unit
	hex       hex.Hex
	disturbed bool
	// exchanges name the town and the field line whose telephones it can use, each by one of its hexes.
	exchanges [2]hex.Hex
	// posts are the places for its signalmen, once they are needed.
	posts []post
}

// net is how a side's units can reach one another without their usual radios, as things stand.
type net struct {
	*Board
	side     *kit.Side
	stations []station
}

func (b *Board) netOf(side *kit.Side) *net {
	n, lines := &net{Board: b, side: side}, b.switchboard(side)
	for u := range b.army(side) {
		if at := b.body(u).Hex; u.isReal() && at != hex.None {
			s := station{Unit: u, hex: at, disturbed: b.disturbed(u)}
			if b.steady(u) {
				s.exchanges = [2]hex.Hex{b.townExchange(side, at), lines[at]}
			}
			n.stations = append(n.stations, s)
		}
	}
	return n
}

// Static is a hex in which a side was told, in its last command phase, that short-range radio is disturbed [26.72].
type Static struct {
	Side int     `json:"side"`
	Hex  hex.Hex `json:"hex"`
}

// disturbed reports whether a jammer is too near for a unit's short-range radio [26.72]. For one that
// it cannot see, a seat's copy goes by what the seat has been told.
func (b *Board) disturbed(u *Unit) bool {
	at := b.body(u).Hex
	return slices.ContainsFunc(b.Nets.Jammers, func(j Jammer) bool {
		switch jammer := b.unit(j.Unit); {
		case !j.On || j.Covert || jammer.side() == u.side():
			return false
		case jammer.onMap():
			return jammer.Hex.Distance(at) <= disturbedRange
		}
		return slices.Contains(b.Nets.Static, Static{u.side().Index, at})
	})
}

// steady reports whether a unit is still enough for a telephone, or for flags and lamps [26.66] [26.67] [26.83].
func (b *Board) steady(u *Unit) bool {
	return !u.Suppressed && (b.onOverwatch(u) || b.command(u) == Rally)
}

func (s *station) phones(t *station) bool {
	return s.exchanges[0] != hex.None && s.exchanges[0] == t.exchanges[0] || s.exchanges[1] != hex.None && s.exchanges[1] == t.exchanges[1]
}

func (s *station) radios(t *station) bool {
	return !s.disturbed && !t.disturbed && s.hex.Distance(t.hex) <= radioRange
}

// mayRelay reports whether a unit is free to pass a message on. Any is for a nameless one, which only tests the link.
func (b *Board) mayRelay(u *Unit, message string) bool {
	return u.IsHQ() || message == "" || !slices.ContainsFunc(b.Nets.Relays, func(r Relay) bool { return r.Unit == u.ID && r.Message != message })
}

// best finds a way for a message from any of some units to any of some others. It keeps from visual
// signals if it can, since those may be seen.
func (n *net) best(from, to func(*Unit) bool, message string) (link, bool) {
	if l, found := n.trace(from, to, message, byVoice); found {
		return l, true
	}
	return n.trace(from, to, message, byVoice|bySight)
}

// trace finds the way that uses the fewest radio relays, and of those the fewest stages [26.68] [26.71] [26.81].
func (n *net) trace(from, to func(*Unit) bool, message string, media medium) (link, bool) {
	ways, reached := make([]link, len(n.stations)), make([]bool, len(n.stations))
	var wave []int
	for i := range n.stations {
		if reached[i] = from(n.stations[i].Unit); reached[i] {
			wave = append(wave, i)
		}
	}
	// spread adds to a wave all that one station can reach in one more stage.
	spread := func(wave []int, i int, by medium) []int {
		for j := range n.stations {
			if reached[j] {
				continue
			}
			if h, carries := n.stage(&n.stations[i], &n.stations[j], by); carries {
				ways[j], reached[j], wave = lists.With(ways[i], h), true, append(wave, j)
			}
		}
		return wave
	}
	for relays := 0; len(wave) > 0; relays++ {
		for k := 0; k < len(wave); k++ {
			i, by := wave[k], media&^byRelay
			if to(n.stations[i].Unit) {
				return ways[i], true
			}
			if ways[i] != nil {
				by &^= byRadio
			}
			wave = spread(wave, i, by)
		}
		var next []int
		for _, i := range wave {
			if media&byRelay != 0 && relays < mostRelays && n.mayRelay(n.stations[i].Unit, message) {
				next = spread(next, i, byRelay)
			}
		}
		wave = next
	}
	return nil, false
}

// stage returns how one station can reach another directly by some media, if it can.
func (n *net) stage(s, t *station, media medium) (hop, bool) {
	switch radio := media & (byRadio | byRelay); {
	case media&byTelephone != 0 && s.phones(t):
		return hop{from: s.Unit, to: t.Unit, by: byTelephone}, true
	case radio != 0 && s.radios(t):
		return hop{from: s.Unit, to: t.Unit, by: radio}, true
	case media&bySight != 0:
		return n.signal(s, t)
	}
	return hop{}, false
}

// transmit sends a message along a link, which ties up its relays for the phase.
func (b *Board) transmit(l link, message string) {
	for _, h := range l {
		if r := (Relay{h.from.ID, message}); h.by == byRelay && !h.from.IsHQ() && !slices.Contains(b.Nets.Relays, r) {
			b.Nets.Relays = lists.With(b.Nets.Relays, r)
		}
	}
}

func only(u *Unit) func(*Unit) bool { return func(other *Unit) bool { return other == u } }

func memberOf(c *kit.Company) func(*Unit) bool { return func(u *Unit) bool { return u.Company == c } }
