package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// mayProtect reports whether the defender has any final protective fire to give.
func (b *Board) mayProtect(c Combat) bool {
	all := b.withAllFire(c)
	return all.Fire != nil || all.FireSupport > 0
}

// withAllFire returns a combat with all the FPF that its defender could give,
// the strongest guns first. There is none against fire alone [8.45].
func (b *Board) withAllFire(c Combat) Combat {
	c.Fire, c.FireSupport = nil, 0
	if b.ByFireAlone(c) {
		return c
	}
	defender := b.Phasing.Enemy()
	for gun := range b.OnMap(defender) {
		if _, near := inRange(gun, c.Targets); near && gun.FPF > 0 && b.fireBar(gun, c) == nil {
			c.Fire = append(c.Fire, gun.ID)
		}
	}
	slices.SortStableFunc(c.Fire, func(x, y UnitID) int { return b.Unit(y).FPF - b.Unit(x).FPF })
	if b.rules.air.NoFPFCase == "" {
		c.FireSupport = min(b.supportLeft(defender), b.mostSupport(c.Targets))
	}
	return c
}

var (
	notArtillery   = &Bar{"8.41", "it is not artillery"}
	gunWasAttacked = &Bar{"8.41", "it has been attacked in this phase"}
	gunDisplaced   = &Bar{"8.41", "it has been displaced in this phase"}
	gunShaken      = &Bar{"8.41", "it was thrown back in its own last combat phase"}
	gunEngaged     = &Bar{"8.41", "it is adjacent to an enemy unit"}
	gunHasFired    = &Bar{"7.3", "it has given its fire to another combat in this phase"}
	gunOutOfRange  = &Bar{"8.42", "no defender is within its range"}
)

// fireBar returns what keeps a unit on the map from giving FPF to a combat.
func (b *Board) fireBar(gun *Unit, c Combat) *Bar {
	_, near := inRange(gun, c.Targets)
	switch {
	case gun.Type != Artillery:
		return notArtillery
	case gun.Is(wasAttacked) || slices.Contains(c.Defenders, gun.ID):
		return gunWasAttacked
	case gun.Is(displaced):
		return gunDisplaced
	case gun.Is(shaken):
		return gunShaken
	case gun.Is(suppressed):
		return &Bar{b.rules.folio.BarragesFixedBy, "it is suppressed by a barrage"}
	case gun.Is(gaveFire):
		return gunHasFired
	case !near:
		return gunOutOfRange
	}
	for _, h := range b.rules.Neighbors(gun.Hex) {
		if b.Holds(gun.Side.Enemy(), h) && b.adjoins(gun.Hex, h) {
			return gunEngaged
		}
	}
	for _, h := range c.Targets {
		if bar := b.rules.exclusive.BarsArtillery(h); bar != nil {
			return bar
		}
	}
	return nil
}

// protectiveFire asks the defender what fire he adds to the combat in hand [8.4].
type protectiveFire struct{}

func (protectiveFire) StepName() string { return "protective-fire" }

func (protectiveFire) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	o := b.odds(b.Combat)
	words := about(b.units(b.Combat.Defenders))
	for _, h := range b.Combat.Targets {
		words = append(words, h.String())
	}
	return []engine.Question{{
		Seat: b.seat(b.Phasing.Enemy()), Kind: "fpf", Mode: engine.Choice, Verbs: []string{"fpf"}, About: words,
		Facts: map[string]int{"differential": o.differential(), "attack": o.attack},
	}}
}

func (protectiveFire) Default(v engine.View, _ engine.Question) []engine.Step {
	b, _ := seen(v)
	c := b.withUsefulFire(b.Combat)
	return []engine.Step{giveFire{Guns: c.Fire, Support: c.FireSupport}}
}

// withUsefulFire returns a combat with the least FPF that does as much for the
// defender as all of it would.
func (b *Board) withUsefulFire(c Combat) Combat {
	c = b.withAllFire(c)
	best := b.odds(c)
	asGood := func(less Combat) bool {
		o := b.odds(less)
		harmless := true
		for die := 1; die <= dieSides; die++ {
			harmless = harmless && (o.result(die) == AttackerRetreats || o.result(die) == AttackerEliminated)
		}
		return harmless || o.column == best.column
	}
	for c.FireSupport > 0 {
		if c.FireSupport--; !asGood(c) {
			c.FireSupport++
			break
		}
	}
	for _, gun := range slices.Backward(c.Fire) {
		less := c
		if less.Fire = without(c.Fire, gun); asGood(less) {
			c = less
		}
	}
	return c
}

func (protectiveFire) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, side := seen(v)
	all := b.withAllFire(b.Combat)
	// A standing order is written for many combats, so it takes what it can get.
	clause, standing := "", o.Role == orders.Standing
	if standing {
		clause = "use"
	}
	var fire giveFire
	switch n, counted := o.Number(clause); {
	case o.Has("all"):
		fire.Guns = all.Fire
	case counted:
		fire.Guns = all.Fire[:min(n, len(all.Fire))]
	case standing:
		fire.Guns = slices.DeleteFunc(all.Fire, func(id UnitID) bool { return !b.Unit(id).namedIn(o.Units(clause)) })
		if o.Units(clause) != nil && len(fire.Guns) == 0 {
			return engine.Answer{}, engine.ErrOtherQuestion
		}
	default:
		guns, err := b.findAll(side, o.Units(clause))
		if err == nil {
			err = b.mayGiveFire(guns, all)
		}
		if err != nil {
			return engine.Answer{}, err
		}
		fire.Guns = idsOf(guns)
	}
	asked, _ := o.Number("support")
	if fire.Support = min(asked, all.FireSupport); fire.Support < asked && !standing && !o.Has("up") {
		return engine.Answer{}, b.refuseSupport(asked, all.FireSupport)
	}
	return engine.Then(fire)
}

func (b *Board) mayGiveFire(guns []*Unit, all Combat) error {
	for _, gun := range guns {
		if err := gun.Present(); err != nil {
			return err
		}
		if bar := b.fireBar(gun, b.Combat); bar != nil {
			return engine.Refuse(bar.Case, "%s cannot give FPF: %s", gun, bar.Reason).
				Try("You can use %s.", b.nameFire(all.Fire, all.FireSupport))
		}
	}
	return nil
}

// giveFire adds the defender's fire to the combat in hand.
type giveFire struct {
	Guns    []UnitID `json:"guns,omitempty"`
	Support int      `json:"support,omitempty"`
}

func (giveFire) StepName() string { return "give-fire" }

func (s giveFire) Do(p *engine.Play) {
	b := BoardOf(p)
	defender, before := b.Phasing.Enemy(), b.odds(b.Combat).defense
	b.Combat.Fire, b.Combat.FireSupport = s.Guns, s.Support
	b.SupportUsed[defender] += s.Support
	for _, gun := range b.units(s.Guns) {
		gun.Status |= gaveFire
	}
	if added := b.odds(b.Combat).defense - before; added > 0 {
		p.Announce(engine.Detail, b.seat(defender), nil, "FPF from %s adds %d to the defense", b.nameFire(s.Guns, s.Support), added)
	}
}
