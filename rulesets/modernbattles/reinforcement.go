package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// due reports whether a unit is waiting to come on in this movement phase [4.1].
func (b *Board) due(u *Unit) bool {
	return u.Hex == hex.None && !u.Is(Eliminated) && u.Side == b.Phasing && b.Phase == MovementPhase && u.Arrives <= b.Turn
}

// quietEntry returns the best hex with room in which a unit can arrive without
// having to fight, or hex.None.
func (b *Board) quietEntry(u *Unit) hex.Hex {
	for _, h := range b.rules.exclusive.Entries(b, u) {
		if b.hasRoom(u, h) && b.Controller(h, u.Side) == nil {
			return h
		}
	}
	return hex.None
}

// placeLatecomers brings on the reinforcements that their owner gave no order.
// It reports whether the game goes on.
func placeLatecomers(p *engine.Play) bool {
	b := BoardOf(p)
	var held []*Unit
	for i := range b.Units {
		u := &b.Units[i]
		if !b.due(u) {
			continue
		}
		h := b.quietEntry(u)
		if h == hex.None {
			held = append(held, u)
			continue
		}
		p.Announce(engine.Moved, b.seat(u.Side), []hex.Hex{h}, "%s arrives in %s", u, h)
		if !walkUnit(p, u, h) {
			return false
		}
	}
	if held != nil {
		p.Tell(engine.Noted, b.seat(b.Phasing), "Kept off the map, for want of a hex with room outside enemy zones: %s", nameAll(held))
	}
	return true
}

// deployable returns the units that a side places before the first turn.
func (b *Board) deployable(side Side) []*Unit {
	var units []*Unit
	for i := range b.Units {
		if u := &b.Units[i]; u.Side == side && u.Deploys {
			units = append(units, u)
		}
	}
	return units
}

// proposeDeployment sets a side's free units down, for their owner to accept or
// amend.
type proposeDeployment struct {
	Side Side `json:"side"`
}

func (proposeDeployment) StepName() string { return "propose-deployment" }

func (s proposeDeployment) Do(p *engine.Play) {
	b := BoardOf(p)
	for _, u := range b.deployable(s.Side) {
		b.put(u, b.quietEntry(u))
	}
}

// deployment asks a side where its free units start [3.0].
type deployment struct {
	Side Side `json:"side"`
}

func (deployment) StepName() string { return "deployment" }

func (d deployment) Questions(position engine.Position) []engine.Question {
	return []engine.Question{{
		Seat: position.(*Board).seat(d.Side), Kind: "deploy", Mode: engine.Turn, Key: "deployment",
		Verbs: []string{"deploy", "done"},
	}}
}

func (deployment) Default(engine.View, engine.Question) []engine.Step { return nil }

func (d deployment) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	if o.Verb == "done" {
		return engine.Then()
	}
	b, _ := seen(v)
	u, err := b.Find(d.Side, o.Value(orders.Unit))
	if err != nil {
		return engine.Answer{}, err
	}
	if !u.Deploys {
		return engine.Answer{}, engine.Refuse("3.0", "The scenario fixes where %s starts", u).
			Try("You may place %s.", nameAll(b.deployable(d.Side)))
	}
	h := o.Hexes("")[0]
	if entries := b.rules.exclusive.Entries(b, u); !slices.Contains(entries, h) {
		return engine.Answer{}, engine.Refuse("3.0", "%s cannot start in %s", u, h).Try("It may start in %s.", listHexes(entries, "or"))
	}
	if err := b.mayStop(u, h, v.Waiting()[1:]); err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(deployUnit{Unit: u.ID, Hex: h}, d)
}

// deployUnit sets a unit in its starting hex.
type deployUnit struct {
	Unit UnitID  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
}

func (deployUnit) StepName() string { return "deploy" }

func (s deployUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	b.put(u, s.Hex)
	p.Announce(engine.Moved, b.seat(u.Side), []hex.Hex{s.Hex}, "%s deploys in %s", u, s.Hex)
}
