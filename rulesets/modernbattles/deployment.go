package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// deployable returns the units that a side places before the first turn.
func (b *Board) deployable(side Side) []*Unit {
	return b.Where(func(u *Unit) bool { return u.Side == side && u.Deploys })
}

// proposeDeployment sets a side's free units down, for their owner to accept or
// amend.
type proposeDeployment struct {
	Side Side `json:"side"`
}

func (proposeDeployment) StepName() string { return "propose-deployment" }

func (s proposeDeployment) Do(p *engine.Play) { BoardOf(p).propose(s.Side) }

func (b *Board) propose(side Side) {
	for _, u := range b.deployable(side) {
		b.put(u, hex.None)
	}
	var crowdedOut []*Unit
	for _, u := range b.deployable(side) {
		switch {
		case u.Area == nil:
			b.put(u, b.quietEntry(u))
		case b.HasRoom(u, u.Start) && slices.Contains(b.rules.exclusive.Entries(b, u), u.Start):
			b.put(u, u.Start)
		default:
			crowdedOut = append(crowdedOut, u)
		}
	}
	for _, u := range crowdedOut {
		b.put(u, b.freeEntry(u, u.Start))
	}
	b.rules.exclusive.Propose(b, side)
}

// freeEntry returns another hex with room in which a unit may set up, or hex.None: outside
// enemy zones if it can be, and then the nearest to some hex.
func (b *Board) freeEntry(u *Unit, near hex.Hex) hex.Hex {
	free := slices.DeleteFunc(b.rules.exclusive.Entries(b, u), func(h hex.Hex) bool { return h == u.Hex || !b.HasRoom(u, h) })
	return deploy.Nearest(free, near, func(h hex.Hex) bool { return b.Controller(h, u.Side) != nil })
}

// deployment asks a side where its free units start [3.0].
type deployment struct {
	Side Side `json:"side"`
}

func (deployment) StepName() string { return "deployment" }

func (d deployment) Questions(position engine.Position) []engine.Question {
	return deploy.Questions(position.(*Board).seat(d.Side))
}

func (deployment) Default(engine.View, engine.Question) []engine.Step { return nil }

func (d deployment) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := Seen(v)
	if o.Verb == "done" {
		if err := b.rules.exclusive.VetSetUp(b, d.Side); err != nil {
			return engine.Answer{}, err
		}
		return engine.Then(announceSetUp(d))
	}
	u, err := b.Find(d.Side, o.Value(orders.Unit))
	if err != nil {
		return engine.Answer{}, err
	}
	if err := u.Present(); err != nil && !u.Deploys {
		return engine.Answer{}, err
	}
	if !u.Deploys {
		return engine.Answer{}, engine.Refuse("3.0", "The scenario fixes where %s starts", u).
			Try("You may place %s.", roster.Many(b.deployable(d.Side)))
	}
	h := o.Hexes("")[0]
	if entries := b.rules.exclusive.Entries(b, u); !slices.Contains(entries, h) {
		return engine.Answer{}, b.refuseStart(u, h, entries)
	}
	if err := b.mayStop(u, h, v.Waiting()[1:]); err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(deployUnit{Unit: u.ID, Hex: h}, d)
}

func (b *Board) refuseStart(u *Unit, h hex.Hex, entries []hex.Hex) error {
	start := deploy.Start{Unit: u.Name, Hex: h}
	var refusal *engine.Refusal
	switch {
	case u.Area == nil:
		return start.Refuse("3.0", "").Try("It may start in %s.", orders.ListHexes(entries, "or"))
	case !u.Area.Contains(h):
		refusal = start.Outside("3.0", u.Area)
	case b.Hostile(h, u.Side):
		refusal = start.Refuse("3.0", "which the enemy holds")
	case !b.Fits(u, h):
		refusal = start.Refuse("3.0", "which is %s that it could not enter", b.rules.Map.Kind(h))
	default:
		refusal = start.Refuse("3.0", "by this scenario's rules of set-up")
	}
	return deploy.Instead(refusal, b.freeEntry(u, h), u.Hex)
}

// announceSetUp puts on record where a side has set up, if it had areas to choose from.
type announceSetUp struct {
	Side Side `json:"side"`
}

func (announceSetUp) StepName() string { return "announce-set-up" }

func (s announceSetUp) Do(p *engine.Play) {
	b := BoardOf(p)
	var starts []deploy.Start
	for _, u := range b.deployable(s.Side) {
		if u.Area != nil && u.Hex != hex.None {
			starts = append(starts, deploy.Start{Unit: u.Name, Hex: u.Hex})
		}
	}
	deploy.AnnounceAll(p, b.seat(s.Side), b.rules.SideName(s.Side), starts)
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
	deploy.Start{Unit: u.Name, Hex: s.Hex}.Announce(p, b.seat(u.Side), "")
}
