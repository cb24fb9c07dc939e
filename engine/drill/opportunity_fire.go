package drill

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// watcherOf returns a hidden enemy next to a unit. On another seat's view there
// is none, so a check meets no fire.
func (b *board) watcherOf(target *unit) *unit {
	return b.find(func(u unit) bool { return u.Face == hidden && u.Seat != target.Seat && u.Hex.Touches(target.Hex) })
}

// opportunity asks whether a hidden unit fires. It names only the target, since
// a step must hold no secret.
type opportunity struct {
	Target string `json:"target"`
}

func (opportunity) StepName() string { return "opportunity" }

func (s opportunity) Questions(position engine.Position) []engine.Question {
	b := position.(*board)
	u := b.watcherOf(b.unit(s.Target))
	if u == nil {
		return nil
	}
	return []engine.Question{{Seat: u.Seat, Kind: "fire", Mode: engine.Covert, About: []string{u.Handle}}}
}

// Read is given only `standing fire hold`.
func (opportunity) Read(engine.View, engine.Question, orders.Order) (engine.Answer, error) {
	return engine.Then()
}

func (s opportunity) Default(engine.View, engine.Question) []engine.Step {
	return []engine.Step{fire(s)}
}

type fire struct {
	Target string `json:"target"`
}

func (fire) StepName() string { return "fire" }

func (s fire) Do(p *engine.Play) {
	b := inPlay(p)
	target := b.unit(s.Target)
	u := b.watcherOf(target)
	reveal(p, u)
	target.Stopped = true
	die, _ := p.Roll(6)
	p.Announce(engine.Fought, u.Seat, []hex.Hex{target.Hex}, "%s fires and stops %s in %s, die %d.", u.Handle, target.Handle, target.Hex, die)
	if die == 6 {
		eliminate(p, target)
	}
}
