package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// phosphorusValue is the fire value of each incendiary screen as it arrives [19.D.3].
const phosphorusValue = 10

// Barrage is a fire mission marker, with the fire value of all that falls in its hex [19.C.1].
type Barrage struct {
	Hex   hex.Hex `json:"hex"`
	Value int     `json:"value"`
}

// salvo is one gun's fire on one hex in one turn.
type salvo struct {
	Mission
	side  *kit.Side
	value int
}

// fallOfShot plays the rest of an artillery phase, once the missions are recorded [19.C].
type fallOfShot struct{}

func (fallOfShot) StepName() string { return "fall-of-shot" }

func (fallOfShot) Do(p *engine.Play) {
	f := fieldOf(p)
	f.Barrages = nil
	f.adjustSmoke()
	guns := lists.Where(slices.Concat(f.gunsOf(f.Sides[0]), f.gunsOf(f.Sides[1])), f.standsTo)
	if guns != nil {
		f.announce(engine.Noted, nil, nil, "The artillery phase of turn %d.", f.Turn)
	}
	var salvos []salvo
	for _, gun := range guns {
		salvos = append(salvos, f.serve(gun)...)
	}
	var toll casualties
	salvos = f.guideAll(salvos, &toll)
	// The order of the guns would say which of them a side has.
	slices.SortFunc(salvos, func(x, y salvo) int {
		return cmp.Or(int(x.Hex-y.Hex), x.side.Index-y.side.Index, int(x.Shell)-int(y.Shell), int(x.Vertex)-int(y.Vertex))
	})
	for _, together := range grouped(salvos, func(s salvo) hex.Hex { return s.Hex }) {
		f.shell(together, &toll)
	}
	f.suffer(toll)
	for _, side := range f.Sides {
		f.emplace(side, p.TakePlot(side.Seat, f.plotName()))
	}
}

// standsTo reports whether a gun fires in this turn. Its side is told if one that should cannot.
func (f *field) standsTo(gun *kit.Battery) bool {
	g := &f.Guns[gun.Index]
	if due, later := g.Plans.Split(f.Turn); len(due) > 1 {
		g.Plans = slices.Concat(due[len(due)-1:], later)
	}
	missions := g.planFor(f.Turn).Missions
	if missions == nil {
		return false
	}
	err := cmp.Or(f.mayServe(gun, missions, f.Turn), f.mayWork(gun))
	if err != nil {
		f.confide(gun.Side, "No fire this turn: %s", reasonOf(err))
	}
	if f.shellsLeft(gun) == 0 { // it can get no more [23.B]
		g.Plans, g.Timetable = nil, nil
	}
	return err == nil
}

// serve has a gun fire what is due.
func (f *field) serve(gun *kit.Battery) (salvos []salvo) {
	g := &f.Guns[gun.Index]
	plan := g.planFor(f.Turn)
	first, rate, manner := plan.Missions[0], 1, ""
	if first.Max && plan.Turn == f.Turn { // [19.D.1]
		if err := f.vetMaximum(gun, first.Shell); err != nil {
			f.confide(gun.Side, "%s", reasonOf(err))
		} else {
			rate, g.Maxed, manner = gun.Max, true, " at its maximum rate"
		}
	}
	g.Fired = f.Turn
	*f.shellsUsed(gun) += rate // [23.A]
	if !first.Shell.isSmoke() {
		value := gun.Value * rate
		if first.Shell == ICM { // [19.D.2]
			value *= gun.ICM
		}
		total := value * f.gunSteps(gun) // [19.C.2]
		f.confide(gun.Side, "%s fires %s on %s%s: %d a step, %d in all.", gun, first.Shell, first.Hex, manner, value, total)
		return []salvo{{first, gun.Side, total}}
	}
	screens := plan.Missions[:min(len(plan.Missions), f.screens(gun, first.Shell))] // it may have lost a step
	for _, m := range screens {
		salvos = append(salvos, salvo{m, gun.Side, phosphorusValue * raised(m.Shell == Incendiary)})
	}
	f.confide(gun.Side, "%s fires %s.", gun, missionWords(screens))
	return salvos
}

// shell brings down all the fire on one hex together, on friend and foe [19.C.4].
func (f *field) shell(together []salvo, toll *casualties) {
	h, value := together[0].Hex, 0
	var kinds []string
	for _, s := range together {
		value, kinds = value+s.value, once(kinds, s.Shell.String())
		if s.Shell.isSmoke() {
			f.layScreen(h, s.Vertex, s.Shell == Chemical)
		}
	}
	side := together[0].side
	if together[len(together)-1].side != side {
		side = nil
	}
	if value == 0 {
		f.announce(engine.Noted, side, []hex.Hex{h}, "%s falls on %s.", orders.Capitalized(kinds[0]), h)
		return
	}
	f.Barrages = lists.With(f.Barrages, Barrage{h, value})
	f.announce(engine.Attacked, side, []hex.Hex{h}, "%s %s on %s, with a fire value of %d", orders.Capitalized(orders.List(kinds, "and")), verb(kinds, "fall"), h, value)
	if f.rehearsing() {
		return
	}
	for _, u := range slices.Concat(f.stack(f.Sides[0], h), f.stack(f.Sides[1], h)) {
		f.pound(u, value, f.Ground(h), toll)
	}
}

// pound attacks one unit with indirect fire. Only its owner learns what that does to one that is face down.
func (f *field) pound(u *Unit, value int, ground *kit.Ground, toll *casualties) {
	if !u.isReal() {
		return
	}
	roll := f.roll
	if !u.Up {
		roll = func() int { return f.rollOwn(u.Side) }
	}
	result, sums := f.consult(value, f.defenseIn(ground, kit.Indirect, u), roll)
	if u.Up {
		f.announce(engine.Fought, u.Side.Enemy, []hex.Hex{u.Hex}, "Shells on %s: %s", u, sums)
	} else {
		f.confide(u.Side, "Shells on %s: %s.", u, sums)
	}
	toll.add(u, harmOf(result, kit.Indirect, u))
}
