package assault

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// address says what is wanted of a view's seat, with examples that would be accepted now.
func (b *Board) address(v engine.View) (r engine.Request) {
	side := b.SideOf(v.Seat())
	decision, q, asked := v.Asked()
	switch sealing, seals := decision.(engine.Sealing); {
	case !asked && b.Turn > 0 && !side.Soviet() && b.Phase == ArtilleryPhase:
		r.Say("Your fire plot for this turn is sealed when the Soviet orders come. Until then you can change it.")
		b.showPlot(&r, side)
	case !asked:
	case b.Turn == 0:
		b.requestSetUp(&r, side)
	case seals && sealing.Verb == fireVerb:
		b.requestFire(&r, v, side)
	case seals:
		r.Wanted = "plot"
		r.Say("It is the artillery phase of turn %d. Write your `plot` lines, if you have any. They are sealed together with the enemy's.", b.Turn)
		b.showPlot(&r, side)
	default:
		b.requestMove(&r, side)
	}
	if asked && q.Mode == engine.Offer {
		r.Wanted += " and "
		r.Say("Your move may follow in the same letter. To see the results first, send only those lines, or `default`.")
		ahead(v).requestMove(&r, side)
	}
	if asked && q.Mode != engine.Turn {
		r.Show("default")
	}
	discipline.WarnOfIdle(&r, v.Standing(), func(wider, narrower []string) bool {
		units := lists.Where(slices.Collect(b.army(side)), func(u *Unit) bool { return b.among(narrower, u) })
		return units != nil && lists.Every(units, func(u *Unit) bool { return b.among(wider, u) })
	})
	r.Show("standing fire within 8 odds 40")
	r.KeepLegal(v)
	return r
}

func (b *Board) requestSetUp(r *engine.Request, side *kit.Side) {
	r.Wanted = "deploy"
	r.Say("You have force level %d, which the enemy does not know. The wind is %s.", b.Levels[side.Index], b.Wind)
	units := b.counters(side, anyUnit)
	if units == nil {
		r.Say("Your forces enter the map once the game has begun. End this letter with `done`.")
	} else {
		r.Say("Set up your forces %s. The roster shows my proposal, which the enemy does not see: change what you like, and accept the rest with `done`.",
			b.force(units[0]).Area.Words)
		u := units[len(units)/2]
		r.Show("deploy %s %s", u, u.Hex)
		r.Show("face %s %s", u, b.Map.Neighbors(u.Hex)[0])
	}
	if side.Entrenchments > 0 && units != nil {
		r.Say("You have %s [18].", orders.Counted(side.Entrenchments, "entrenchment"))
		r.Show("place entrenchment %s", units[0].Hex)
	}
	r.Say("Cross-attachment is free now, and later costs two operations points [4.C.4].")
	b.showAttachment(r, side)
	if guns := lists.Where(b.gunsOf(side), func(gun *kit.Battery) bool { return gun.Unit == nil }); side.Timetable && guns != nil && b.Objectives != nil {
		r.Say("The `plot` lines of this letter are your fire timetable, which needs no observer and cannot be altered [21].")
		r.Say("A mission goes on until the gun's next line. `none` puts the gun on call from that turn.")
		r.Show("plot %s %s turn 2", guns[0], b.Objectives[0].Middle())
		r.Show("plot %s none turn 4", guns[0])
	}
	var types []*kit.Type
	for u := range b.army(side) {
		if u.isReal() {
			types = once(types, u.Type)
		}
	}
	r.Say("Your equipment, with each round's rate of fire and range:")
	for _, y := range types {
		r.Say("%s", typeWords(y))
	}
	r.Show("done")
}

// showAttachment adds an example that puts a platoon with no headquarters in the game under one that is.
func (b *Board) showAttachment(r *engine.Request, side *kit.Side) {
	army := slices.Collect(b.army(side))
	hqs := lists.Where(army, func(u *Unit) bool { return u.Role == kit.HQ && u.Commands().Level != kit.Regiment })
	for _, u := range army {
		if u.Role == kit.Troops && !u.Recon && hqs != nil && !slices.ContainsFunc(hqs, func(hq *Unit) bool { return b.isUnder(u, hq.Commands()) }) {
			r.Say("%s has no headquarters of its own in this game.", u)
			r.Show("attach %s to %s", u, hqs[0].Commands())
			return
		}
	}
}

func (b *Board) requestFire(r *engine.Request, v engine.View, side *kit.Side) {
	r.Wanted = "fire"
	r.Say("It is the %s. Give `fire` orders to any units that you like. The others fire by their standing orders, and so may the enemy, at the same moment.", b.Phase)
	if b.Declared {
		r.Say("A launcher has been spotted. What you write now replaces the orders of the units that it names [10.A].")
	}
	var lines []string
	for _, shots := range grouped(b.foreseenFire(v, side), func(s Shot) kit.UnitID { return s.Firer }) {
		var targets []*Unit
		for _, s := range shots {
			for _, target := range b.units(s.Targets) {
				targets = once(targets, target)
			}
		}
		if lines = append(lines, b.unit(shots[0].Firer).Name+" at "+roster.All(targets)); len(lines) == 1 {
			r.Show("fire %s at %s", b.unit(shots[0].Firer), targets[0])
			r.Show("odds %s", targets[0])
		}
	}
	if lines == nil {
		r.Say("As your orders stand, nobody would fire.")
	} else {
		r.Say("As your orders stand, these would fire: %s.", strings.Join(lines, "; "))
	}
}

// showPlot adds an example for a gun of the side: a mission on the enemy counter that is nearest to an observer.
func (b *Board) showPlot(r *engine.Request, side *kit.Side) {
	for _, gun := range b.gunsOf(side) {
		for _, h := range slices.Compact(b.positions(side.Enemy)) {
			if u, _ := b.observer(gun, h); u != nil && b.mayServe(gun, []Mission{{Hex: h}}, b.plotTurn()) == nil {
				r.Show("plot %s %s", gun, h)
				return
			}
		}
	}
}

func (b *Board) requestMove(r *engine.Request, side *kit.Side) {
	which := []string{"first", "second"}[raised(b.Phase.isSecondMove())]
	r.Wanted += which + " move"
	r.Say("Give the orders of your %s movement phase, and end them with `done`. Operations points: %s.", which, b.purseWords())
	if b.Phase.isFirstMove() {
		r.Say("A unit that moves now cannot fire in the fire phase that follows [12.B.4].")
	}
	army := lists.Where(slices.Collect(b.army(side)), (*Unit).inGame)
	if waiting := lists.Where(army, func(u *Unit) bool { return u.waiting() && b.mayMove(u) == nil }); waiting != nil {
		r.Say("These may enter, in march formation: %s.", roster.All(waiting))
	}
	for _, alike := range grouped(lists.Where(army, func(u *Unit) bool { return b.morale(u) != Steady && b.inPlay(u) }), b.company) {
		if company := b.company(alike[0]); !b.state(company).Rallied && !b.Begun {
			r.Say("%s is %s, and would rally on a die of %d or less.", company, b.morale(alike[0]), b.moraleLevel(company))
			r.Show("rally %s", alike[0].Platoon)
		}
	}
	for u := range b.army(side) {
		if u.Role == kit.HQ && u.eliminated() && !b.Begun {
			r.Say("%s is lost, and can be replaced [4.C.3].", u)
		}
	}
	b.showMoves(r, side, lists.Where(army, func(u *Unit) bool { return u.Role == kit.Troops && b.mayMove(u) == nil }))
	if b.Phase == USSecondMove && b.Turn < b.Turns && b.gunsOf(side) != nil {
		r.Say("Put your `plot` lines for turn %d in this letter too.", b.Turn+1)
		b.showPlot(r, side)
	}
	r.Show("done")
}

// showMoves adds examples for the first of some units that are free to move.
func (b *Board) showMoves(r *engine.Request, side *kit.Side, free []*Unit) {
	if free == nil {
		return
	}
	u, goal := free[0], hex.At(side.Enemy.Home, b.Map.Rows/2+1)
	if i := slices.IndexFunc(b.Claims, func(c Claim) bool { return c.Holder != holderOf(side) }); i >= 0 {
		goal = b.Objectives[i].Middle()
	} else if enemies := b.positions(side.Enemy); enemies != nil && u.onMap() {
		goal = u.Hex.Nearest(b.Map.Neighbors(u.Hex.Nearest(enemies)))
	}
	r.Show("move %s toward %s on contact halt", u, goal)
	if u.onMap() {
		r.Show("formation %s %s", u, formationWord(!u.Combat))
		r.Show("cover %s", u)
	}
}
