package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// turnUp shows the faces of some counters of one side. A dummy is removed [6.82].
func (f *field) turnUp(found []*Unit) {
	if len(found) == 0 {
		return
	}
	var news []string
	var hexes, dummies []hex.Hex
	for _, u := range found {
		if u.isDummy() {
			dummies = append(dummies, u.Hex)
		} else {
			news, hexes = append(news, fmt.Sprintf("%s in %s", f.describe(u), u.Hex)), append(hexes, u.Hex)
		}
	}
	if slices.Sort(dummies); len(dummies) == 1 {
		news = append(news, "a dummy in "+dummies[0].String())
	} else if dummies != nil {
		news = append(news, "dummies in "+orders.ListHexes(slices.Compact(slices.Clone(dummies)), "and"))
	}
	spotter := found[0].side().Enemy
	f.announce(engine.Noted, spotter, slices.Concat(hexes, dummies), "%s spots %s.", spotter.Name, strings.Join(news, ", "))
	for _, u := range found {
		if u.isDummy() {
			f.remove(u)
			continue
		}
		f.uncover(u)
		f.disclose(u)
		if !u.Exposed { // having fired, it is too late to give up its fire [6.62]
			f.scatterColumn(u)
		}
	}
}

// uncover turns a real unit face up, which ends all that hid it [27.13] [28.13] [202.12].
func (f *field) uncover(u *Unit) {
	spotter := u.side().Enemy.Index
	u.Up, u.Camouflaged, u.Lurking, f.company(u).Found = true, false, false, f.inAmbush(u)
	f.sighted[spotter]++
	f.Alerted[spotter] = true
}

// breakCover shows the commandos among some units that have left their first hex [202.12].
func (f *field) breakCover(units []*Unit) {
	if !f.play.Trial() {
		f.turnUp(lists.Except(units, func(u *Unit) bool { return !u.Lurking }))
	}
}

// expose gives away a unit that fires, to every enemy that has a line of sight to it [7.11].
func (f *field) expose(u *Unit) {
	if u.Exposed {
		return
	}
	u.Exposed = true
	switch {
	case u.Up:
	case u.Known.Hex == u.Hex && u.Known.Strength == u.Strength:
		// It is as it was last seen, so its shot is all the news.
		f.uncover(u)
	default:
		f.turnUp([]*Unit{u})
	}
	f.look(f.counters(u.side().Enemy, (*Unit).isReal), []*Unit{u})
}

// turnDown hides the units that nobody observes any longer [7.12].
func (f *field) turnDown() {
	if f.play.Trial() {
		return
	}
	for _, side := range f.Sides {
		var news []string
		for _, u := range f.counters(side, func(u *Unit) bool { return u.Up && !u.Exposed && u.Spotters.empty() }) {
			f.disclose(u)
			u.Up, news = false, append(news, fmt.Sprintf("%s in %s", u, u.Hex))
		}
		if news != nil {
			f.announce(engine.Noted, side.Enemy, nil, "%s loses sight of %s.", side.Enemy.Name, strings.Join(news, ", "))
		}
	}
}

// forget takes a unit that has left the map from among the observers.
func (b *Board) forget(u *Unit) {
	u.Spotters = unitSet{}
	b.releaseHold(u)
	for i := range b.Units {
		b.Units[i].Spotters.put(u.ID, false)
	}
}

// remove takes a counter out of the game.
func (b *Board) remove(u *Unit) {
	b.forget(u)
	*u = Unit{Counter: u.Counter, Lost: u.Lost, Known: u.Known}
}

// describe writes a unit with its face: "5A1 (4 T55)".
func (b *Board) describe(u *Unit) string { return fmt.Sprintf("%s (%s)", u, face(u)) }

func face(u *Unit) string {
	if u.IsHQ() || u.isDummy() {
		return u.Type.Name
	}
	return fmt.Sprintf("%d %s", u.Strength, u.Type.Name)
}
