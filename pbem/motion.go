package pbem

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// motion returns the open motion of a kind, or nil.
func (t *table) motion(kind string) *store.Motion {
	if i := slices.IndexFunc(t.Motions, func(m store.Motion) bool { return m.Kind == kind }); i >= 0 {
		return &t.Motions[i]
	}
	return nil
}

// second puts a seat behind a motion, which replaces one of its kind on other
// terms. It returns the seats whose consent is still wanted. If there are none the
// motion is carried, and dropped.
func (t *table) second(seat engine.Seat, kind, terms string) (wanted []string) {
	if m := t.motion(kind); m == nil || m.Terms != terms {
		t.dropMotion(kind)
		t.Motions = append(t.Motions, store.Motion{Kind: kind, Terms: terms})
	}
	m := t.motion(kind)
	if !slices.Contains(m.For, seat) {
		m.For = append(m.For, seat)
	}
	if wanted = t.undecided(m); wanted == nil {
		t.dropMotion(kind)
	}
	return wanted
}

// undecided lists the seats whose consent a motion lacks. Bots, and players who
// have resigned, have no say.
func (t *table) undecided(m *store.Motion) (seats []string) {
	for _, seat := range t.people() {
		if !t.resigned(seat) && !slices.Contains(m.For, seat.Name) {
			seats = append(seats, string(seat.Name))
		}
	}
	return seats
}

func (t *table) dropMotion(kind string) {
	t.Motions = slices.DeleteFunc(t.Motions, func(m store.Motion) bool { return m.Kind == kind })
}

// lapseMotions drops them all, once those whose consent they need are no longer the same.
func (t *table) lapseMotions() {
	if len(t.Motions) > 0 {
		t.Motions = nil
		t.announce(engine.EntryNotice, "", "All offers and proposals lapse, since the players change.")
	}
}
