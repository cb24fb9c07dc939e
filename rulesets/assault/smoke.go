package assault

import (
	"fmt"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/sight"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Wind is the same for a whole game [20.A.1] [20.A.2].
type Wind struct {
	Toward hex.Direction `json:"toward"`
	Speed  kit.Speed     `json:"speed"`
}

func (w Wind) String() string { return fmt.Sprintf("%s, toward the %s", w.Speed, Facing(2*w.Toward)) }

// Cloud is a smoke marker. It blocks the two hexsides beside its Vertex [20.A.3].
type Cloud struct {
	Hex      hex.Hex `json:"hex"`
	Vertex   Facing  `json:"vertex"`
	Chemical bool    `json:"chemical,omitzero"`
	// Until is the turn in whose artillery phase it is removed. Fresh says that it has yet to drift.
	Until int  `json:"until"`
	Fresh bool `json:"fresh,omitzero"`
}

// screenVertex returns, of the two vertices whose hexsides run with the wind, the one nearer to a hex.
func (b *Board) screenVertex(h, toward hex.Hex) Facing {
	downwind := Facing(2 * b.Wind.Toward)
	return nearer(downwind.turned(-3), downwind.turned(3), h, toward)
}

// layScreen places a marker of indirect fire: for one turn if it is incendiary, and otherwise for two [20.A.4].
func (b *Board) layScreen(h hex.Hex, vertex Facing, chemical bool) {
	b.Clouds = once(b.Clouds, Cloud{Hex: h, Vertex: vertex, Chemical: chemical, Until: b.Turn + 1 + raised(chemical), Fresh: chemical})
}

// layPhosphorus places the marker of direct fire, which lasts through the next turn [20.C].
func (b *Board) layPhosphorus(h, from hex.Hex) {
	b.Clouds = once(b.Clouds, Cloud{Hex: h, Vertex: b.screenVertex(h, from), Until: b.Turn + 2})
}

// adjustSmoke removes the markers whose time is up, and in a moderate wind adds one downwind of
// each chemical screen of the last turn [20.A.4].
func (b *Board) adjustSmoke() {
	var clouds []Cloud
	for _, c := range b.Clouds {
		if next := c.Hex.Neighbor(b.Wind.Toward); c.Fresh && b.Wind.Speed == kit.Moderate && b.Map.Contains(next) {
			clouds = append(clouds, Cloud{Hex: next, Vertex: c.Vertex, Chemical: true, Until: b.Turn + 2})
		}
		if c.Fresh = false; c.Until > b.Turn {
			clouds = append(clouds, c)
		}
	}
	b.Clouds = clouds
}

// smokeOn returns the hex of a marker that blocks a line, or hex.None. Smoke stands a level tall,
// as if in the middle of its hex [20.B.1].
func (b *Board) smokeOn(l sight.Line, thermal bool) hex.Hex {
	for _, c := range b.Clouds {
		left, right := c.Vertex.sides()
		if (!c.Chemical || !thermal) && (l.From.Crosses(l.To, c.Hex, left) || l.From.Crosses(l.To, c.Hex, right)) && l.Above(c.Hex, b.Map.Height(c.Hex)+1) > 0 {
			return c.Hex
		}
	}
	return hex.None
}
