package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// readBarrage reads an order that announces fire without yet attacking.
func (b *Board) readBarrage(o orders.Order, later []orders.Order) ([]engine.Step, error) {
	br := barrage{Hex: o.Hexes("")[0]}
	if err := b.mayTarget(br.Hex); err != nil {
		return nil, err
	}
	guns, err := b.findAll(b.Phasing, o.Units("with"))
	if err != nil {
		return nil, err
	}
	c := Combat{Targets: []hex.Hex{br.Hex}}
	for _, gun := range guns {
		if gun.Type != Artillery || b.adjoins(gun.Hex, br.Hex) && b.aimOf(gun) == hex.None {
			return nil, engine.Refuse("8.11", "Only artillery that is not adjacent to %s can barrage it", br.Hex).Try("Name %s in an `attack`.", gun)
		}
		if err := b.enlist(&c, gun); err != nil {
			return nil, err
		}
		if b.aimOf(gun) == hex.None {
			br.Guns = append(br.Guns, gun.ID)
		}
	}
	if err := b.addSupport(&c, o, later); err != nil {
		return nil, err
	}
	if guns == nil && !o.Has("support") {
		return nil, engine.Refuse("8.11", "Nothing barrages %s", br.Hex).Try("Name artillery after `with`, or add `support N`.")
	}
	_, permitted := b.announcedSupport(c.Targets)
	if br.Support = max(0, c.Support-permitted); br.Guns == nil && br.Support == 0 {
		return nil, nil // it is all announced already
	}
	return []engine.Step{announceBarrages{Barrages: []barrage{br}}}, nil
}

// barragesIn collects all the fire that a letter may call for, whichever way its
// conditions fall. It passes over mistakes: each is refused at its own line.
func (b *Board) barragesIn(letter []orders.Order) []barrage {
	var attacks []orders.Order
	for _, o := range orders.UntilDone(letter) {
		for _, branch := range o.Branches() {
			if branch.Verb == "attack" || branch.Verb == "barrage" {
				attacks = append(attacks, branch)
			}
		}
	}
	before := len(b.Barrages)
	b = b.clone()
	// Support `up to` an amount gets what the exact amounts leave.
	for _, upTo := range []bool{false, true} {
		for _, o := range attacks {
			targets := slices.DeleteFunc(o.Hexes(""), func(h hex.Hex) bool { return !b.attackable(h) })
			if !upTo {
				b.aimGuns(o.Units("with"), targets)
			}
			if amount, _ := o.Number("support"); o.Has("up") == upTo {
				b.aimSupport(amount, targets)
			}
		}
	}
	return b.Barrages[before:]
}

func (b *Board) aimGuns(names []string, targets []hex.Hex) {
	for _, name := range names {
		gun, err := b.Find(b.Phasing, name)
		if err != nil || gun.Type != Artillery || gun.Hex == hex.None || b.aimOf(gun) != hex.None || b.adjoinsAny(gun, targets) {
			continue
		}
		if h, ok := inRange(gun, targets); ok && b.mayBarrage(gun, targets) == nil {
			b.announce(barrage{Hex: h, Guns: []UnitID{gun.ID}})
		}
	}
}

// aimSupport tops up the support on some hexes to an amount, as far as it can.
func (b *Board) aimSupport(amount int, targets []hex.Hex) {
	amount = min(amount, b.mostSupport(b.Phasing, targets))
	for _, h := range targets {
		total, _ := b.announcedSupport(targets)
		here, _ := b.announcedSupport([]hex.Hex{h})
		if more := min(amount-total, b.mostSupport(b.Phasing, []hex.Hex{h})-here, b.supportLeft(b.Phasing)); more > 0 {
			b.announce(barrage{Hex: h, Support: more})
		}
	}
}

func (b *Board) announce(br barrage) {
	b.Barrages = lists.With(b.Barrages, br)
	b.SupportUsed[b.Phasing] += br.Support
}
