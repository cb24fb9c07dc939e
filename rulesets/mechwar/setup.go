package mechwar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// openGame rates the headquarters, and starts the set-up [206.2] [206.4].
type openGame struct{}

func (openGame) StepName() string { return "open-game" }

func (openGame) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, force := range f.Forces {
		if force.HQ != 0 {
			f.rate(force)
		}
	}
	p.Push(proposeSetUp{}, proposeSetUp{}, finishSetUp{})
}

// setsUp reports whether a unit starts on the map, where its owner likes.
func (u *Unit) setsUp() bool { return u.Force.Arrives == 0 && u.Post == hex.None && u.Rides == 0 }

// hasChoices reports whether a side has anything to decide before the first turn.
func (b *Board) hasChoices(side *kit.Side) bool {
	plots := len(b.gunsOf(side)) > 0 && side.Preplots || b.callsAhead(side)
	return plots || side.DigsIn || side.Detaches || b.plansAir(side) || b.Works.Allotments[side.Index].Any() ||
		slices.ContainsFunc(b.Forces, func(f *kit.Force) bool { return f.Side == side && (f.Short > 0 || f.Ambushes) }) ||
		slices.ContainsFunc(slices.Collect(b.army(side)), (*Unit).setsUp)
}

// setUpVerbs are those of the set-up, besides `deploy` and `done`.
var setUpVerbs = strings.Fields("defilade column mount dismount light camouflage altitude place ambush detach reduce")

// setUp is where a side amends the umpire's proposal.
type setUp struct{}

func (setUp) StepName() string { return "set-up" }

func (setUp) Questions(position engine.Position) []engine.Question {
	questions := deploy.Questions(position.(*Board).acting().Seat)
	questions[0].Verbs = append(questions[0].Verbs, setUpVerbs...)
	return questions
}

func (setUp) Default(engine.View, engine.Question) []engine.Step { return nil }

func (setUp) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := seen(v)
	if o.Verb == "done" {
		if u, cure := b.clone().strayAtStart(); u != nil {
			return engine.Answer{}, b.refuseStray(b.unit(u.ID)).Try("`%s` would do.", cure)
		}
		if err := cmp.Or(b.vetAmbushes(), b.vetGaps()); err != nil {
			return engine.Answer{}, err
		}
		return engine.Then(acceptSetUp{})
	}
	r := &reading{Board: b.clone(), side: b.acting(), order: o}
	if err := r.read(); err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(append(r.steps(nil), setUp{})...)
}

// strayAtStart returns a unit that starts too far from its company, with the order that it has
// then been given to mend that.
func (b *Board) strayAtStart() (*Unit, string) {
	for _, u := range b.counters(b.acting(), func(u *Unit) bool { return u.setsUp() && b.strays(u) }) {
		mates := b.mates(u)
		h := deploy.Nearest(b.freeHexes(u), mates[0].Hex, nil)
		if order := fmt.Sprintf("deploy %s %s", u, h); h != hex.None && gap(h, mates) <= b.leash(u) {
			u.Hex = h
			return u, order
		}
	}
	return nil, ""
}

func (b *Board) setUpDuties() string {
	var text strings.Builder
	for u, order := b.strayAtStart(); u != nil; u, order = b.strayAtStart() {
		text.WriteString(order + "\n")
	}
	for _, c := range b.Kit.Companies {
		if b.vetAmbushHex(c, b.Companies[c.Index].Ambush) != nil {
			fmt.Fprintf(&text, "ambush %s off\n", c.Name)
		}
	}
	for _, s := range b.placed(b.acting()) {
		if s.What == "gap" && b.vetGaps() != nil {
			fmt.Fprintf(&text, "place off %s\n", s.Hex)
		}
	}
	return text.String()
}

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

// acceptSetUp puts a side's counters on the map for the enemy to see, face down [7.11].
type acceptSetUp struct{}

func (acceptSetUp) StepName() string { return "accept-set-up" }

func (acceptSetUp) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.acting()
	f.Ready[side.Index] = true
	for _, c := range f.Kit.Companies {
		if c.Force.Side == side {
			f.Companies[c.Index].Basis = f.strengthOf(c)
		}
	}
	for _, u := range f.counters(side, anyUnit) {
		f.claimGround(u)
	}
	if n := len(f.counters(side, func(u *Unit) bool { return !u.Lurking })); n > 0 {
		f.announce(engine.Noted, side, nil, "%s has set up %s, face down.", side.Name, orders.Counted(n, "counter"))
	}
}

// finishSetUp seals both sides' first commands and any fire that they plot ahead [14.13].
type finishSetUp struct{}

func (finishSetUp) StepName() string { return "finish-set-up" }

func (finishSetUp) Do(p *engine.Play) {
	f := fieldOf(p)
	f.lookAround()
	var steps []engine.Step
	for _, side := range f.Sides {
		steps = slices.Concat(steps, f.sealCommands(side), f.sealMissions(side), f.sealStrikes(side))
	}
	p.Push(append(steps, beginMove{Turn: 1})...)
}
