package assault

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// passesForPersonnel reports whether a counter is a dummy that has not outrun them in this phase [10.F].
func (u *Unit) passesForPersonnel() bool { return !u.isReal() && !u.Driven }

// readDummy brings back dummies that have been spotted [10.F].
func (r *reading) readDummy() error {
	h := r.order.Hexes("")[0]
	hosts := r.counters(r.side, func(u *Unit) bool { return u.Hex == h && !u.Up && u.isReal() })
	if hosts == nil {
		return engine.Refuse("10.F", "You have no face-down unit in %s", h).Try("Name the hex of one that is no dummy.")
	}
	if err := r.atOutset("10.F", "A dummy comes back"); err != nil {
		return err
	}
	for _, word := range r.order.Units("") {
		u, err := r.namedOne(r.side, word)
		if err == nil && !u.Lifted {
			err = engine.Refuse("10.F", "%s is no dummy that has been spotted and removed", u).Try("Leave it out. One on the map moves like any unit.")
		} else if err == nil && u.Began != hex.None {
			err = engine.Refuse("10.F", "%s was spotted in this very phase", u).Try("Bring it back in your next.")
		}
		if err == nil {
			r.add(returnDummy{Dummy: u.ID, Host: hosts[0].ID})
		} else if r.excuse(err) != nil {
			return err
		}
	}
	return nil
}

// returnDummy puts one with a face-down unit, and makes it look the same.
type returnDummy struct {
	Dummy kit.UnitID `json:"dummy"`
	Host  kit.UnitID `json:"host"`
}

func (returnDummy) StepName() string { return "return-dummy" }

func (s returnDummy) assume(b *Board) {
	u, host := b.unit(s.Dummy), b.unit(s.Host)
	u.Lifted, u.Hex, u.Stance, u.Began = false, host.Hex, host.Stance, host.Hex
	u.Entrenched = u.Entrenched && b.entrenchmentRoom(u.Side, u.Hex) >= 0
}

func (s returnDummy) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.confide(f.unit(s.Dummy).Side, "%s is back, with %s.", f.unit(s.Dummy), f.unit(s.Host))
}
