package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// harm is what fire does to one unit [11].
type harm struct {
	suppressed, eliminated bool
	steps                  int
}

// casualty is a unit that has been fired at, even to no effect [11.D].
type casualty struct {
	unit *Unit
	harm
}

type casualties []casualty

func (cs *casualties) add(u *Unit, h harm) {
	i := slices.IndexFunc(*cs, func(c casualty) bool { return c.unit == u })
	if i < 0 {
		i, *cs = len(*cs), append(*cs, casualty{unit: u})
	}
	c := &(*cs)[i]
	c.suppressed, c.eliminated, c.steps = c.suppressed || h.suppressed, c.eliminated || h.eliminated, c.steps+h.steps
}

// suffer applies the results of some fire, and then has the companies that were fired at check morale [17.A].
func (f *field) suffer(toll casualties) {
	var companies []*kit.Formation
	for _, c := range toll {
		companies = once(companies, f.company(c.unit))
		if c.eliminated {
			c.steps = c.unit.Strength
		}
		if c.steps > 0 {
			f.hit(c.unit, min(c.steps, c.unit.Strength))
		}
		if c.unit.inGame() && (c.suppressed || c.steps > 0) { // [11.B]
			f.suppress(c.unit)
		}
	}
	for _, company := range companies {
		f.checkMorale(company)
	}
}

// hit takes steps from a unit, and from what it carries [8.E].
func (f *field) hit(u *Unit, n int) {
	loads, full := f.passengers(u), u.Strength == 2
	var victim *Unit
	if full && loads != nil {
		// Of two sections, the die chooses one.
		if victim = loads[0]; len(loads) > 1 && f.rollOwn(u.Side) > kit.Die/2 {
			victim = loads[1]
		}
	}
	if n == u.Strength {
		f.unload(u)
	}
	f.lose(u, n)
	if victim != nil {
		f.lose(victim, 1)
	}
	for _, load := range loads {
		if load.inGame() && !f.Admits(load.Type, f.body(load).Hex) && load.Rides == 0 { // it has sunk with its vehicle
			f.lose(load, load.Strength)
		}
		if load.inGame() && (load.Rides == 0 || load == victim) {
			f.suppress(load)
		}
	}
}

// lose takes steps from one unit. The enemy is told if he can see it, or it is gone.
func (f *field) lose(u *Unit, n int) {
	h := f.body(u).Hex
	u.Strength, u.Lost, u.Designator = u.Strength-n, u.Lost+n, false // [22.C]
	f.state(f.company(u)).Losses += n
	switch {
	case u.Strength == 0:
		f.disclose(u)
		f.remove(u)
		f.announce(engine.Detail, u.Side, []hex.Hex{h}, "%s (%s) is eliminated.", u, u.Type.Name)
	case u.Up:
		f.disclose(u)
		f.announce(engine.Detail, u.Side, []hex.Hex{h}, "%s loses a step.", u)
	default:
		f.confide(u.Side, "%s loses a step.", u)
	}
}

// remove takes a unit that has no steps left from the map.
func (b *Board) remove(u *Unit) {
	u.Hex, u.Rides, u.Stance, u.Up, u.Suppressed, u.Deployed, u.Aloft, u.Fell = hex.None, 0, Stance{}, false, false, false, false, b.Turn
}

// suppress has a unit suffer what its class does [11.A.1].
func (f *field) suppress(u *Unit) {
	if !u.Suppressed && u.Up {
		f.announce(engine.Detail, u.Side, []hex.Hex{u.Hex}, "%s is suppressed.", u)
	} else if !u.Suppressed {
		f.confide(u.Side, "%s is suppressed.", u)
	}
	if u.Suppressed = true; u.onMap() {
		goToGround(u)
	}
	if u.Class != kit.Soft {
		return
	}
	for _, load := range f.passengers(u) {
		if load.Class == kit.Personnel {
			f.setDown(load)
			f.tell(load, "%s dismounts from %s under fire.", load, u)
		}
		f.suppress(load)
	}
}

// goToGround puts suppressed personnel in cover, which points the way that they face.
func goToGround(u *Unit) {
	if u.Class == kit.Personnel && !u.Cover {
		u.Cover, u.Shield = true, u.Facing|1
	}
}
