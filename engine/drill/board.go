package drill

import (
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// face says how much of a unit the other seats see.
type face string

const (
	faceUp   face = "face-up"
	faceDown face = "face-down"
	hidden   face = "hidden"
)

const millford hex.Hex = 402

type unit struct {
	Seat     engine.Seat `json:"seat"`
	Handle   string      `json:"handle"`
	Name     string      `json:"name,omitempty"`
	Strength int         `json:"strength,omitempty"`
	Hex      hex.Hex     `json:"hex,omitempty"` // hex.None once eliminated
	Face     face        `json:"face"`
	Moved    bool        `json:"moved,omitempty"`
	Stopped  bool        `json:"stopped,omitempty"`
	Attacked bool        `json:"attacked,omitempty"`
}

// board is the position of either drill.
type board struct {
	rules    *rules
	GameTurn int    `json:"game_turn"`
	Units    []unit `json:"units"`
	// Fired counts each seat's shells that have landed.
	Fired   map[engine.Seat]int `json:"fired,omitempty"`
	Shelled []hex.Hex           `json:"shelled,omitempty"`
}

func (b *board) SeenBy(seat engine.Seat) engine.Position {
	known := &board{rules: b.rules, GameTurn: b.GameTurn, Fired: maps.Clone(b.Fired), Shelled: slices.Clone(b.Shelled)}
	for _, u := range b.Units {
		if u.Seat != seat && u.Face != faceUp {
			u.Name, u.Strength = "", 0
		}
		if u.Seat == seat || u.Face != hidden {
			known.Units = append(known.Units, u)
		}
	}
	return known
}

func seen(v engine.View) *board { return v.Position().(*board) }

func seenBy(b *board, seat engine.Seat) *board { return b.SeenBy(seat).(*board) }

func inPlay(p *engine.Play) *board { return p.Position().(*board) }

func (b *board) find(wanted func(unit) bool) *unit {
	if i := slices.IndexFunc(b.Units, wanted); i >= 0 {
		return &b.Units[i]
	}
	return nil
}

func (b *board) unit(handle string) *unit {
	return b.find(func(u unit) bool { return strings.EqualFold(u.Handle, handle) })
}

func (b *board) at(h hex.Hex) *unit {
	return b.find(func(u unit) bool { return u.Hex == h })
}

// mayAct reports why a unit can neither move nor attack, if it cannot.
func (u *unit) mayAct() error {
	switch {
	case u.Hex == hex.None:
		return engine.Refuse("1.3", "%s has been eliminated", u.Handle)
	case u.Face == hidden:
		return engine.Refuse("5.1", "%s lies in wait until it is revealed", u.Handle)
	}
	return nil
}

func reveal(p *engine.Play, u *unit) {
	if u.Face != faceUp && !p.Trial() {
		u.Face = faceUp
		p.BarUndo(u.Handle + " has been revealed")
		p.Announce(engine.Noted, u.Seat, []hex.Hex{u.Hex}, "%s in %s is revealed: %s, strength %d.", u.Handle, u.Hex, u.Name, u.Strength)
	}
}

func eliminate(p *engine.Play, u *unit) {
	p.Announce(engine.Detail, u.Seat, []hex.Hex{u.Hex}, "%s is eliminated.", u.Handle)
	u.Hex = hex.None
}
