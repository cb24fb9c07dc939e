package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
)

// gangway is a friend's hex in which a retreating or displaced unit has to end [8.3.1].
type gangway = retreat.Gangway

func gangwayOf(path retreat.Path) gangway { return path.Gangway(path.Steps()) }

// stepsAside shows a function each hex to which the unit in another could give way.
func (b *Board) stepsAside(from hex.Hex, to func(h hex.Hex, room bool)) {
	for side := range hex.Directions {
		if h := from.Neighbor(side); b.mayRetreat(b.At(from), from, side) {
			to(h, b.At(h) == nil)
		}
	}
}

func (b *Board) canClear(g gangway) bool { return g.CanClear(b.stepsAside) }

// shoves returns where the unit in a gangway may go. It gives way as if it were
// retreating, and displaces another only if no hex is vacant.
func (b *Board) shoves(g gangway) []route {
	var vacant, full []route
	b.stepsAside(g.Hex, func(h hex.Hex, room bool) {
		switch r := (route{Path: retreat.Path{g.Hex, h}, Displaces: !room}); {
		case slices.Contains(g.Behind, h):
		case room:
			vacant = append(vacant, r)
		default:
			full = append(full, r)
		}
	})
	if vacant == nil {
		vacant = lists.Where(full, func(r route) bool { return b.canClear(g.Onward(r.End())) })
	}
	return b.preferred(b.At(g.Hex), vacant, false)
}

// makeRoom displaces one unit, and asks its owner where if he has a choice.
type makeRoom struct{ gangway }

func (makeRoom) StepName() string { return "make-room" }

func (s makeRoom) Do(p *engine.Play) {
	b := BoardOf(p)
	if shoves := b.shoves(s.gangway); len(shoves) == 1 {
		p.Push(b.giveWay(s.gangway, shoves[0])...)
		return
	}
	p.Push(displacementChoice(s))
}

func (b *Board) giveWay(g gangway, r route) []engine.Step {
	step := displaceUnit{Unit: b.At(g.Hex).ID, To: r.End()}
	if r.Displaces {
		return []engine.Step{makeRoom{g.Onward(r.End())}, step}
	}
	return []engine.Step{step}
}

// displacementChoice asks where a unit makes way to.
type displacementChoice struct{ gangway }

func (displacementChoice) StepName() string { return "displacement-choice" }

func (c displacementChoice) Questions(position engine.Position) []engine.Question {
	u := position.(*Board).At(c.Hex)
	return retreat.DisplaceQuestions(u.Seat(), About([]*Unit{u}))
}

func (c displacementChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b := Seen(v)
	return b.giveWay(c.gangway, b.pickRoute(b.At(c.Hex), b.shoves(c.gangway), hex.None))
}

func (c displacementChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := Seen(v)
	u, err := subject([]*Unit{b.At(c.Hex)}, o)
	if err != nil {
		return engine.Answer{}, err
	}
	shoves := b.shoves(c.gangway)
	way, err := retreat.ReadDisplacement(o, shoves,
		func(goal hex.Hex) route { return b.pickRoute(u, shoves, goal) },
		func(h hex.Hex) *engine.Refusal { return c.refuse(b, u, h) })
	if err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(b.giveWay(c.gangway, way)...)
}

// refuse says why a unit cannot make way into a hex.
func (c displacementChoice) refuse(b *Board, u *Unit, h hex.Hex) *engine.Refusal {
	if refusal := c.Refuse("8.3.1", u.Name, h, b.refuseRetreatInto(u, u.Hex, h)); refusal != nil {
		return refusal
	}
	if b.At(h) != nil {
		return engine.Refuse("8.3.1", "%s holds %s, and %s has a better way than to displace it", h, b.At(h), u)
	}
	return engine.Refuse("8.3", "%s makes way as if it were retreating, and so must end nearer to its own map edge if it can", u)
}

// displaceUnit moves a unit out of the way.
type displaceUnit struct {
	Unit UnitID  `json:"unit"`
	To   hex.Hex `json:"to"`
}

func (displaceUnit) StepName() string { return "displace" }

func (s displaceUnit) Do(p *engine.Play) {
	u := BoardOf(p).Unit(s.Unit)
	retreat.AnnounceDisplacement(p, u.Seat(), u.String(), u.Hex, s.To)
	u.Status |= Displaced
	Walk(p, u, s.To)
}
