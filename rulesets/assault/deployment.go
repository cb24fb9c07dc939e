package assault

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// vetEmplace judges a line that deploys a gun at the end of the artillery phase [19.E].
func (b *Board) vetEmplace(gun *kit.Battery) error {
	if gun.Unit == nil {
		return engine.Refuse("19.E", "%s is off the map, and deploys by itself", gun).Try("Leave the order out.")
	}
	switch u := b.unit(gun.Unit.ID); {
	case b.writesTimetable(gun.Side):
		return engine.Refuse("21", "A timetable has only fire missions").Try("Send this with your first move. Guns that set up on the map are deployed already.")
	case b.plotTurn() > b.Turn: // it may yet arrive, dismount or limber
		return nil
	case u.Deployed:
		return engine.Refuse("19.E", "%s is deployed already", u).Try("Leave the order out.")
	case b.morale(u) == Broken:
		return engine.Refuse("19.E", "%s is broken, and in no formation from which to deploy", u).Try("Rally it first.")
	default:
		return b.inHex(u)
	}
}

// emplace deploys the guns that a plot names.
func (f *field) emplace(side *kit.Side, lines []orders.Order) {
	for _, o := range lists.Where(lines, func(o orders.Order) bool { return o.Has("emplace") }) {
		gun, err := f.gunIn(side, o)
		if err != nil {
			continue // this phase's fire has eliminated it
		}
		if err := f.vetEmplace(gun); err != nil {
			f.confide(side, "Not done: %s", reasonOf(err))
			continue
		}
		u := f.unit(gun.Unit.ID)
		u.Deployed = true
		f.tell(u, "%s deploys, and can be given a mission from the next turn.", u)
	}
}

func (r *reading) readLimber() error {
	return r.each(func(u *Unit) error {
		switch err := cmp.Or(r.inHex(u), idle(u)); {
		case !u.Deployed:
			return engine.Refuse("19.E", "%s is not deployed", u).Try("Leave it out.")
		case err != nil || r.Turn == 0:
			return err
		case r.gunOf(u).Fired == r.Turn:
			return engine.Refuse("19.E", "%s has fired a mission in this turn, and must stay deployed", u).Try("Write `plot %s none`, and limber it in the next turn.", u)
		case !u.IsVehicle() && !r.Phase.isSecondMove():
			return engine.Refuse("19.E", "%s is towed, and leaves deployment only in a second movement phase", u).Try("Leave the order for that.")
		}
		return nil
	}, func(u *Unit) deed { return limber{Unit: u.ID} })
}

// limber has a gun leave deployment, which cancels its missions.
type limber struct {
	Unit kit.UnitID `json:"unit"`
}

func (limber) StepName() string { return "limber" }

func (s limber) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Deployed, b.gunOf(u).Plans = false, nil
	b.occupy(u, limbering)
}

func (s limber) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.tell(f.unit(s.Unit), "%s leaves deployment.", f.unit(s.Unit))
}
