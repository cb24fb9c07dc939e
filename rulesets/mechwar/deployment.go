package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// startBar says why a unit could not start in a hex even if that were empty, or returns "".
func (b *Board) startBar(u *Unit, h hex.Hex) (rule, why string) {
	switch {
	case !b.Passable(h):
		return "6.9", "where no unit can stand"
	case !u.OnFoot() && b.Map.Region("khatifs").Contains(h):
		return "201.28", "which is on a khatif"
	}
	return "", ""
}

// freeHexes lists the empty hexes in which a unit could start.
func (b *Board) freeHexes(u *Unit) []hex.Hex {
	taken := map[hex.Hex]bool{}
	for _, h := range b.positions(u.side().Enemy) {
		taken[h] = true
	}
	for _, friend := range b.counters(u.side(), anyUnit) {
		taken[friend.Hex] = true
	}
	for _, m := range b.Mines {
		taken[m.Hex] = true
	}
	return lists.Except(u.Force.Area.Hexes(), func(h hex.Hex) bool {
		rule, _ := b.startBar(u, h)
		most, _ := vehicleLimit(b.ground(h))
		return taken[h] || rule != "" || !u.OnFoot() && u.Strength > most
	})
}

// readDeploy places a unit, or a group in a hex and the nearest free ones.
func (r *reading) readDeploy() error {
	units, err := r.able(r.order.Units(""), r.mayDeploy)
	h, _ := hex.Parse(r.order.Value(orders.Hex))
	if err != nil {
		return err
	}
	for _, u := range units {
		u.Hex = hex.None
	}
	if err := r.mayStartIn(units[0], h); err != nil {
		return deploy.Instead(err, deploy.Nearest(r.freeHexes(units[0]), h, nil), hex.None)
	}
	for i, u := range units {
		at := h
		if i > 0 {
			if at = deploy.Nearest(r.freeHexes(u), h, nil); at == hex.None {
				return engine.Refuse("206.2", "There is no free hex for %s", u).Try("Place the units one by one.")
			}
		}
		r.add(deployUnit{Unit: u.ID, Hex: at})
	}
	return nil
}

func (r *reading) mayDeploy(u *Unit) error {
	switch {
	case u.Force.Arrives > 0:
		return refuseEarly(u).Try("Bring it on then with `move`.")
	case u.Post != hex.None:
		return engine.Refuse("206.2", "%s must start in %s", u, u.Post).Try("Leave it there.")
	}
	return r.inHex(u)
}

func (b *Board) mayStartIn(u *Unit, h hex.Hex) *engine.Refusal {
	start := deploy.Start{Unit: u.Name, Hex: h}
	switch rule, why := b.startBar(u, h); {
	case !u.Force.Area.Contains(h):
		return start.Outside("206.2", u.Force.Area)
	case rule != "":
		return start.Refuse(rule, "%s", why)
	case b.occupies(u.side().Enemy, h):
		return start.Refuse("206.2", "which the enemy holds")
	case u.Flies() && b.mayHover(u, h) != nil:
		return start.Refuse("20.58", "which has a helicopter")
	case u.stacks() && len(b.counters(u.side(), func(other *Unit) bool { return other.Hex == h && u.stacksWith(other) })) >= kit.StackingLimit:
		return start.Refuse("6.4", "which has %d units of its kind", kit.StackingLimit)
	case !u.OnFoot() && !b.fits(h, u):
		most, rule := vehicleLimit(b.ground(h))
		return start.Refuse(rule, "which has room for only %d vehicles", most)
	}
	return nil
}

type deployUnit struct {
	Unit kit.UnitID `json:"unit"`
	Hex  hex.Hex    `json:"hex"`
}

func (deployUnit) StepName() string { return "deploy-unit" }

// assume puts it in defilade too, facing the enemy, where the scenario and the ground allow.
func (s deployUnit) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Hex, u.Defilade, u.Facing = s.Hex, false, 0
	// A dummy that was dug in where no vehicle could be would be known for infantry or nothing.
	like := *u
	if u.isDummy() {
		like.Counter = &kit.Counter{Type: &kit.Type{}, Force: u.Force}
	}
	if u.side().DigsIn && !u.Column && !u.Engineer && b.defiladeBar(&like) == nil {
		u.Defilade = true
		u.Facing, _ = u.Hex.Facing(b.threatTo(u))
	}
}

func (s deployUnit) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.confide(f.acting(), "%s deploys in %s.", f.unit(s.Unit), s.Hex)
}
