package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// fire is the final protective fire of one side.
type fire struct {
	Guns    []UnitID `json:"guns,omitempty"`
	Support int      `json:"support,omitempty"`
}

func (f fire) any() bool { return f.Guns != nil || f.Support > 0 }

// plus returns the combat with some fire added to its defense.
func (c Combat) plus(f fire) Combat {
	c.Fire, c.FireSupport = lists.With(c.Fire, f.Guns...), c.FireSupport+f.Support
	return c
}

// fireOf returns all the FPF that a side could give to a combat, the strongest guns
// first. There is none against fire alone [8.45].
func (b *Board) fireOf(side Side, c Combat) (f fire) {
	if b.ByFireAlone(c) {
		return f
	}
	for gun := range b.OnMap(side) {
		if _, near := inRange(gun, c.Targets); near && gun.FPF > 0 && b.fireBar(gun, c) == nil {
			f.Guns = append(f.Guns, gun.ID)
		}
	}
	slices.SortStableFunc(f.Guns, func(x, y UnitID) int { return b.Unit(y).FPF - b.Unit(x).FPF })
	if b.rules.air.NoFPFCase == "" {
		f.Support = min(b.supportLeft(side), b.mostSupport(side, c.Targets))
	}
	return f
}

// mayProtect reports whether any defender has final protective fire to give.
func (b *Board) mayProtect(c Combat) bool {
	all := b.withAllFire(c)
	return all.Fire != nil || all.FireSupport > 0
}

// withAllFire returns a combat with all the FPF that its defenders could give.
func (b *Board) withAllFire(c Combat) Combat {
	c.Fire, c.FireSupport = nil, 0
	for _, side := range b.defendingSides(c) {
		c = c.plus(b.fireOf(side, c))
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
	_, near := inRange(gun, b.holdings(gun.Side, c.Targets))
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
		if b.HoldsEnemy(gun.Side, h) && b.adjoins(gun.Hex, h) {
			return gunEngaged
		}
	}
	for _, h := range c.Targets {
		if bar := b.rules.exclusive.BarsArtillery(h); bar != nil {
			return bar
		}
	}
	return b.rules.exclusive.BarsFire(b, gun.Side, gun, c.Targets)
}

// protectiveFire asks a defender what fire he adds to the combat in hand [8.4].
type protectiveFire struct {
	// Rank is his place among the sides attacked, from 0.
	Rank int `json:"rank,omitempty"`
}

func (s protectiveFire) side(b *Board) Side { return b.defendingSides(b.Combat)[s.Rank] }

func (protectiveFire) StepName() string { return "protective-fire" }

func (s protectiveFire) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	o := b.odds(b.Combat)
	words := about(b.units(b.Combat.Defenders))
	for _, h := range b.Combat.Targets {
		words = append(words, h.String())
	}
	return []engine.Question{{
		Seat: b.seat(s.side(b)), Kind: "fpf", Mode: engine.Choice, Verbs: []string{"fpf"}, About: words,
		Facts: map[string]int{"differential": o.differential(), "attack": o.attack},
	}}
}

func (s protectiveFire) Default(v engine.View, _ engine.Question) []engine.Step {
	b, side := Seen(v)
	return []engine.Step{giveFire{b.usefulFire(side, b.Combat), s}}
}

// usefulFire returns the least FPF that does as much for a side as all of its
// fire would.
func (b *Board) usefulFire(side Side, c Combat) fire {
	f := b.fireOf(side, c)
	best := b.odds(c.plus(f))
	asGood := func(less fire) bool {
		o := b.odds(c.plus(less))
		harmless := true
		for die := 1; die <= chart.DieSides; die++ {
			harmless = harmless && (o.result(die) == AttackerRetreats || o.result(die) == AttackerEliminated)
		}
		return harmless || o.column == best.column
	}
	for f.Support > 0 && asGood(fire{f.Guns, f.Support - 1}) {
		f.Support--
	}
	for _, gun := range slices.Backward(f.Guns) {
		if less := (fire{lists.Without(f.Guns, gun), f.Support}); asGood(less) {
			f = less
		}
	}
	return f
}

func (s protectiveFire) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, side := Seen(v)
	all := b.fireOf(side, b.Combat)
	// A standing order is written for many combats, so it takes what it can get.
	clause, standing := "", o.Role == orders.Standing
	if standing {
		clause = "use"
	}
	var given fire
	switch n, counted := o.Number(clause); {
	case o.Has("all"):
		given.Guns = all.Guns
	case counted:
		given.Guns = all.Guns[:min(n, len(all.Guns))]
	case standing:
		given.Guns = slices.DeleteFunc(all.Guns, func(id UnitID) bool { return !b.Unit(id).namedIn(o.Units(clause)) })
		if o.Units(clause) != nil && len(given.Guns) == 0 {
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
		given.Guns = idsOf(guns)
	}
	asked, _ := o.Number("support")
	if given.Support = min(asked, all.Support); given.Support < asked && !standing && !o.Has("up") {
		if bar := b.rules.exclusive.BarsFire(b, side, nil, b.Combat.Targets); bar != nil {
			return engine.Answer{}, engine.Refuse(bar.Case, "No %s can give FPF here: %s", b.rules.air.Name, bar.Reason).Try("Leave out `support`.")
		}
		return engine.Answer{}, b.refuseSupport(asked, all.Support)
	}
	return engine.Then(giveFire{given, s})
}

func (b *Board) mayGiveFire(guns []*Unit, all fire) error {
	for _, gun := range guns {
		if err := gun.Present(); err != nil {
			return err
		}
		if bar := b.fireBar(gun, b.Combat); bar != nil {
			return engine.Refuse(bar.Case, "%s cannot give FPF: %s", gun, bar.Reason).
				Try("You can use %s.", b.nameFire(all.Guns, all.Support))
		}
	}
	return nil
}

// giveFire adds a defender's fire to the combat in hand.
type giveFire struct {
	fire
	Asked protectiveFire `json:"asked,omitzero"`
}

func (giveFire) StepName() string { return "give-fire" }

func (s giveFire) Do(p *engine.Play) {
	b := BoardOf(p)
	defender, before := s.Asked.side(b), b.odds(b.Combat).defense
	b.Combat = b.Combat.plus(s.fire)
	b.SupportUsed[defender] += s.Support
	for _, gun := range b.units(s.Guns) {
		gun.Status |= gaveFire
	}
	if added := b.odds(b.Combat).defense - before; added > 0 {
		p.Announce(engine.Detail, b.seat(defender), nil, "FPF from %s adds %d to the defense", b.nameFire(s.Guns, s.Support), added)
	}
}
