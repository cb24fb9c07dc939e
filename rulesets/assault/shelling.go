package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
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
	var salvos []salvo
	for _, side := range f.Sides {
		for _, gun := range f.gunsOf(side) {
			salvos = append(salvos, f.serve(gun)...)
		}
	}
	// The order of the guns would say which of them a side has.
	slices.SortStableFunc(salvos, func(x, y salvo) int {
		return cmp.Or(int(x.Hex-y.Hex), x.side.Index-y.side.Index, int(x.Shell)-int(y.Shell))
	})
	if salvos != nil {
		f.announce(engine.Noted, nil, nil, "The artillery phase of turn %d.", f.Turn)
	}
	var toll casualties
	salvos = those(salvos, func(s salvo) bool { return s.Shell != Guided || !f.guide(s, &toll) })
	for _, together := range grouped(salvos, func(s salvo) hex.Hex { return s.Hex }) {
		f.shell(together, &toll)
	}
	f.suffer(toll)
	for _, side := range f.Sides {
		f.emplace(side, p.TakePlot(side.Seat, f.plotName()))
	}
}

// serve has a gun fire what is due, if it can.
func (f *field) serve(gun *kit.Battery) (salvos []salvo) {
	g := &f.Guns[gun.Index]
	plan := g.planFor(f.Turn)
	if due, later := g.Plans.Split(f.Turn); len(due) > 1 {
		g.Plans = append(due[len(due)-1:len(due):len(due)], later...)
	}
	if plan.Missions == nil {
		return nil
	}
	if err := cmp.Or(f.mayServe(gun, plan.Missions, f.Turn), f.mayWork(gun)); err != nil {
		f.confide(gun.Side, "No fire this turn: %s", reasonOf(err))
		return nil
	}
	first, rate := plan.Missions[0], 1
	if first.Max && plan.Turn == f.Turn && !g.Maxed && f.shellsLeft(gun) >= gun.Max { // [19.D.1]
		rate, g.Maxed = gun.Max, true
	}
	g.Fired = f.Turn
	*f.shellsUsed(gun) += rate // [23.A]
	if !first.Shell.isSmoke() {
		value := gun.Value * f.gunSteps(gun) * rate // [19.C.2]
		if first.Shell == ICM {
			value *= gun.ICM
		}
		f.confide(gun.Side, "%s fires %s on %s, with a value of %d.", gun, first.Shell, first.Hex, value)
		return []salvo{{first, gun.Side, value}}
	}
	// The screens go to the hexes in turn.
	for i := range f.screens(gun, first.Shell) {
		salvos = append(salvos, salvo{plan.Missions[i%len(plan.Missions)], gun.Side, phosphorusValue * raised(first.Shell == Incendiary)})
	}
	f.confide(gun.Side, "%s fires %s.", gun, missionWords(plan.Missions))
	return salvos
}

// mayWork reports why the crew of a gun on the map cannot fire it, if they cannot.
func (b *Board) mayWork(gun *kit.Battery) error {
	if gun.Unit == nil {
		return nil
	}
	switch u := b.unit(gun.Unit.ID); {
	case b.morale(u) == Broken:
		return engine.Refuse("17.A.2", "%s is broken", u)
	case u.Suppressed && !u.IsVehicle():
		return engine.Refuse("11.A.1", "%s is suppressed", u)
	case b.engaged(u):
		return engine.Refuse("16", "%s is in close assault", u)
	}
	return nil
}

// shell brings down all the fire on one hex together, on friend and foe [19.C.4].
func (f *field) shell(together []salvo, toll *casualties) {
	h, value, lasting := together[0].Hex, 0, 0
	var kinds []string
	for _, s := range together {
		if s.Shell == Guided { // nobody has directed it [22.B]
			s.Shell = HighExplosive
		}
		value, kinds = value+s.value, once(kinds, s.Shell.String())
		if s.Shell.isSmoke() {
			f.layScreen(h, s.Vertex, s.Shell == Chemical)
		} else {
			lasting += s.value
		}
	}
	if lasting > 0 {
		f.Barrages = with(f.Barrages, Barrage{h, lasting})
	}
	side := together[0].side
	if together[len(together)-1].side != side {
		side = nil
	}
	if value == 0 {
		f.announce(engine.Noted, side, []hex.Hex{h}, "%s falls on %s.", orders.Capitalized(kinds[0]), h)
		return
	}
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

func (b *Board) barrageIn(h hex.Hex) int {
	if i := slices.IndexFunc(b.Barrages, func(x Barrage) bool { return x.Hex == h }); i >= 0 {
		return b.Barrages[i].Value
	}
	return 0
}

// passThrough attacks a stack that has entered the hex of a marker, as if that were clear [19.D.4].
// It reports whether there was one.
func (f *field) passThrough(stack []*Unit) bool {
	if stack == nil || f.barrageIn(stack[0].Hex) == 0 {
		return false
	}
	var toll casualties
	for _, u := range stack {
		f.pound(u, f.barrageIn(u.Hex), f.Terrain[kit.Clear], &toll)
	}
	f.suffer(toll)
	return true
}

// warnOfBarrage tells the author of a check that a stack would move through shellfire.
func (f *field) warnOfBarrage(stack []*Unit) {
	if value := f.barrageIn(stack[0].Hex); value > 0 {
		f.confide(stack[0].Side, "Shellfire of value %d would attack them in %s [19.D.4].", value, stack[0].Hex)
	}
}
