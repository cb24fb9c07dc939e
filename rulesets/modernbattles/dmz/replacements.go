package dmz

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var replaceVerb = orders.Verb{
	Forms: []string{"replace UNIT"},
	Help: "In DMZ, spends the North's replacement points on an eliminated infantry unit or the commando. " +
		"Bring it on with a `move` below, like any reinforcement.",
	Examples: []string{"replace 27a"},
}

// The commando's terms of return [20.26].
const (
	commandoDelay = 3
	commandoPrice = 1
)

// replacementPoints returns what the North has saved up, this turn's included [21.1].
func (r *rules) replacementPoints(b *mb.Board) int {
	total, rate := -stateOf(b).Spent, 0
	for turn := 1; turn <= b.Turn; turn++ {
		if changed, ok := r.replacements[turn]; ok {
			rate = changed
		}
		total += rate
	}
	return total
}

// price returns the points that bring a unit back [21.0].
func price(u *mb.Unit) int {
	if u.Type == mb.Commando {
		return commandoPrice
	}
	return u.Attack
}

// returnsOn returns the first game-turn on which an eliminated unit may come back [21.21].
func returnsOn(u *mb.Unit) int {
	if u.Type == mb.Commando {
		return int(u.LeftOn) + commandoDelay
	}
	return int(u.LeftOn) + 1
}

func (r *rules) replaceable(u *mb.Unit) bool {
	return u.Side == r.north && u.Is(mb.Eliminated) && (u.Type == mb.Infantry || u.Type == mb.Commando)
}

// mayReplace says why a unit cannot be brought back now, if it cannot.
func (r *rules) mayReplace(b *mb.Board, u *mb.Unit) error {
	switch saved := r.replacementPoints(b); {
	case u.Side != r.north:
		return engine.Refuse("21.0", "Only the North has replacements").Try("Leave the order out.")
	case u.Type != mb.Infantry && u.Type != mb.Commando:
		return engine.Refuse("21.0", "%s is %s, and only infantry is replaced", u, u.Type).Try("Name an eliminated infantry unit.")
	case !u.Is(mb.Eliminated):
		return engine.Refuse("21.21", "%s has not been eliminated", u).Try("Name an eliminated infantry unit.")
	case b.Turn < returnsOn(u) && u.Type == mb.Commando:
		return engine.Refuse("20.26", "%s was eliminated on turn %d", u, u.LeftOn).Try("It can come back on turn %d.", returnsOn(u))
	case b.Turn < returnsOn(u):
		return engine.Refuse("21.21", "%s was eliminated in this game-turn", u).Try("It can come back on turn %d.", returnsOn(u))
	case price(u) > saved:
		return engine.Refuse("21.1", "%s costs %s, and you have %d", u, orders.Counted(price(u), "replacement point"), saved).Try("Save them for a later turn.")
	}
	return nil
}

// affordable returns the units that the North could bring back now.
func (r *rules) affordable(b *mb.Board) []*mb.Unit {
	return b.Where(func(u *mb.Unit) bool { return r.replaceable(u) && r.mayReplace(b, u) == nil })
}

func (r *rules) readReplace(b *mb.Board, o orders.Order) ([]engine.Step, error) {
	u, err := b.Find(b.Phasing, o.Value(orders.Unit))
	if err != nil {
		return nil, err
	}
	return []engine.Step{replace{Unit: u.ID}}, r.mayReplace(b, u)
}

// replace makes an eliminated unit a reinforcement, with its strengths showing [11.0] [21.22].
type replace struct {
	Unit mb.UnitID `json:"unit"`
}

func (replace) StepName() string { return "replace" }

func (s replace) Do(p *engine.Play) {
	r, b := inPlay(p)
	u := b.Unit(s.Unit)
	rebuild(b, u)
	p.Announce(engine.Noted, r.Seat(u.Side), nil, "%s (%s) is replaced for %s, which leaves %d [21.1]",
		u, u.Values, orders.Counted(price(u), "point"), r.replacementPoints(b))
}

func rebuild(b *mb.Board, u *mb.Unit) {
	s := stateOf(b)
	s.Spent, s.Replaced = s.Spent+price(u), append(slices.Clip(s.Replaced), u.ID)
	b.Schedule(u, b.Turn)
}

// isReplacement reports whether a unit that is off the map has been bought back.
func isReplacement(b *mb.Board, u *mb.Unit) bool { return slices.Contains(stateOf(b).Replaced, u.ID) }

// northernTracks returns the roads and trails that enter the map north of the zone [21.22].
func (r *rules) northernTracks() []hex.Hex {
	return slices.DeleteFunc(slices.Clone(r.northKorea.Hexes()), func(h hex.Hex) bool { return !r.Map.OnEdge(h) || !r.tracked(h) })
}

// replacementEntries returns those that are open, and for a commando the quiet hexes
// beside its friends [20.26].
func (r *rules) replacementEntries(b *mb.Board, u *mb.Unit) []hex.Hex {
	entries := b.OpenEntries(u, r.northernTracks())
	if u.Type != mb.Commando {
		return entries
	}
	for friend := range b.OnMap(r.north) {
		for _, h := range r.Neighbors(friend.Hex) {
			if !r.watched(b, h) && r.commandoMayEnter(b, u, friend.Hex, h) && !slices.Contains(entries, h) {
				entries = append(entries, h)
			}
		}
	}
	return entries
}
