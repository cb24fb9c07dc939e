package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// landing is a unit that lies off a hex which the enemy holds [11.3]. Until that hex is
// cleared it is not on the map, and has no zone of control.
type landing struct {
	Unit fm.UnitID `json:"unit"`
	Hex  hex.Hex   `json:"hex"`
}

// Joiners returns the unit that is landing in a hex.
func (*game) Joiners(b *fm.Board, target hex.Hex) []*fm.Unit {
	for _, l := range stateOf(b).Landings {
		if l.Hex == target {
			return []*fm.Unit{b.Unit(l.Unit)}
		}
	}
	return nil
}

// landUnit puts a unit ashore, or off a hex that it must fight for. That is all its move [11.2].
type landUnit landing

func (landUnit) StepName() string { return "land" }

func (s landUnit) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	u, place := b.Unit(s.Unit), b.Setup().Place(s.Hex)
	u.Status |= fm.HasMoved
	stateOf(b).Landed = append(slices.Clip(stateOf(b).Landed), u.ID)
	if enemy := b.At(s.Hex); enemy != nil {
		stateOf(b).Landings = append(slices.Clip(stateOf(b).Landings), landing(s))
		p.Announce(engine.Moved, u.Seat(), []hex.Hex{s.Hex}, "%s lands in %s against %s, and must attack it [11.3]", u, place, enemy)
		return
	}
	p.Announce(engine.Moved, u.Seat(), []hex.Hex{s.Hex}, "%s lands in %s", u, place)
	fm.Walk(p, u, s.Hex)
}

// settleLandings follows each result: a unit whose hex has been cleared goes ashore, and
// one that has fought in vain goes back to the box [11.3].
type settleLandings struct{}

func (settleLandings) StepName() string { return "settle-landings" }

func (settleLandings) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	var pending []landing
	for _, l := range stateOf(b).Landings {
		switch u, enemy := b.Unit(l.Unit), b.At(l.Hex); {
		case !u.Alive():
		case enemy == nil:
			p.Announce(engine.Detail, u.Seat(), []hex.Hex{l.Hex}, "%s is ashore in %s [11.3]", u, l.Hex)
			fm.Walk(p, u, l.Hex)
		case !u.Is(fm.HasAttacked):
			pending = append(pending, l)
		case !p.Trial():
			returnToBox(p, u)
		}
	}
	stateOf(b).Landings = pending
}

func returnToBox(p *engine.Play, u *fm.Unit) {
	p.Announce(engine.Detail, u.Seat(), nil, "%s goes back to the amphibious box [11.3]", u)
}

// finishLandings fights, as a combat phase ends, the landings for which no attack was ordered.
type finishLandings struct{}

func (finishLandings) StepName() string { return "finish-landings" }

func (s finishLandings) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	for local := stateOf(b); len(local.Landings) > 0; local.Landings = local.Landings[1:] {
		l := local.Landings[0]
		if enemy := b.EnemyAt(l.Hex, b.Phasing); enemy != nil && !enemy.Is(fm.WasAttacked) {
			p.Push(b.Attack(l.Hex, []*fm.Unit{b.Unit(l.Unit)}), s)
			return
		}
		returnToBox(p, b.Unit(l.Unit)) // a unit has retreated there, and cannot be attacked twice [8.0]
	}
	if b.Phase == fm.MobileCombat {
		stateOf(b).Landed = nil
	}
}
