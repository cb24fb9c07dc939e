package assault

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// readReplace reads the return of a headquarters that has been eliminated [4.C.3].
func (r *reading) readReplace() error {
	hq, err := r.namedOne(r.side, r.order.Units("")[0])
	switch {
	case err != nil:
		return err
	case hq.Role != kit.HQ || !hq.eliminated():
		return engine.Refuse("4.C.3", "%s is no headquarters that has been eliminated", hq).Try("Leave the order out.")
	}
	donor, err := r.donor(hq)
	if err := cmp.Or(err, r.atOutset("4.C.3", "A headquarters is replaced")); err != nil {
		return err
	}
	if r.pay(r.chargeFor("4.C.3", "to replace "+hq.Name, []*Unit{hq}, donor.Began)) {
		r.add(replaceHQ{HQ: hq.ID, From: donor.ID})
	}
	return nil
}

// isSenior reports whether a headquarters is that of an American battalion or a Soviet regiment.
func isSenior(hq *Unit) bool {
	return hq.Commands().Level == []kit.Level{kit.Regiment, kit.Battalion}[hq.Side.Index]
}

// donor returns the unit from which a headquarters would be replaced.
func (r *reading) donor(hq *Unit) (*Unit, error) {
	formation, words := hq.Commands(), r.order.Units("with")
	if isSenior(hq) {
		toc := r.staff(formation.TOC)
		switch {
		case toc == nil:
			return nil, engine.Refuse("4.C.3", "%s can be replaced only from its TOC, which is not in play", hq).Try("Leave the order out.")
		case words != nil && !r.answersTo(toc, words[0]):
			return nil, engine.Refuse("4.C.3", "%s is replaced from its TOC", hq).Try("Write `replace %s`.", hq)
		}
		return toc, nil
	}
	if words == nil {
		return nil, engine.Refuse("4.C.3", "%s is replaced by a step from a unit of %s", hq, formation).Try("Name that unit, as in `replace %s with UNIT`.", hq)
	}
	donor, err := r.namedOne(r.side, words[0])
	switch {
	case err != nil:
		return nil, err
	case !r.inPlay(donor) || donor.Role != kit.Troops || !r.isUnder(donor, formation):
		return nil, engine.Refuse("4.C.3", "%s is not among the troops that %s has on the map", donor, formation).Try("Name one that is.")
	case steps(r.passengers(donor)) >= donor.Strength:
		return nil, engine.Refuse("8.B", "%s needs all its steps for what it carries", donor).Try("Name another unit, such as %s.", r.passengers(donor)[0])
	case !r.Admits(hq.Type, r.body(donor).Hex):
		return nil, engine.Refuse("7.E", "%s could not stand in %s", hq, r.body(donor).Hex).Try("Name a unit on other ground.")
	}
	return donor, nil
}

// replaceHQ puts a headquarters back on the map.
type replaceHQ struct {
	HQ   kit.UnitID `json:"hq"`
	From kit.UnitID `json:"from"`
}

func (replaceHQ) StepName() string { return "replace-hq" }

func (s replaceHQ) assume(b *Board) {
	hq, donor := b.unit(s.HQ), b.unit(s.From)
	place := func(u *Unit) {
		host := b.body(donor)
		*u = Unit{Counter: u.Counter, Hex: host.Hex, Strength: u.Full, Lost: u.Lost, Known: u.Known, Rating: u.Rating, Activity: Activity{Began: host.Hex}}
		u.Combat, u.Facing, u.Known.Strength = host.Combat, host.Facing, u.Full
	}
	place(hq)
	*b.state(hq.Company) = Formation{}
	if !isSenior(hq) {
		if donor.Strength--; donor.Strength == 0 {
			b.remove(donor)
		}
		return
	}
	if hq.Jeep != nil {
		jeep := b.unit(hq.Jeep.ID)
		b.unload(jeep)
		place(jeep)
		hq.Hex, hq.Rides, hq.Stance = hex.None, jeep.ID, Stance{}
	}
}

func (s replaceHQ) Do(p *engine.Play) {
	f := fieldOf(p)
	hq, donor := f.unit(s.HQ), f.unit(s.From)
	shown := donor.Up
	s.assume(f.Board)
	f.confide(hq.Side, "%s is back in %s, from %s.", hq, f.body(hq).Hex, donor)
	if shown && !isSenior(hq) {
		f.disclose(donor)
		f.announce(engine.Noted, hq.Side, nil, "%s gives up a step.", donor)
	}
	if die := f.roll(); !p.Trial() {
		hq.Rating = f.Rating(hq.Counter, die)
		f.announce(engine.Noted, hq.Side, nil, "%s is replaced. Die %d: its command rating is %s.", hq, die, hq.Rating)
		f.autospot(nil)
	}
}
