package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Glimpse says that a unit's visual signal was seen By an enemy, who keeps it in view Until a clock has run [26.85].
type Glimpse struct {
	Unit  kit.UnitID `json:"unit"`
	By    kit.UnitID `json:"by"`
	Until int        `json:"until"`
}

// betrayedBySignal reports whether a unit's visual signal keeps it in view of an observer with a line of sight [26.85].
func (b *Board) betrayedBySignal(observer, u *Unit) bool {
	return slices.ContainsFunc(b.Nets.Glimpses, func(g Glimpse) bool { return g.Unit == u.ID && g.By == observer.ID })
}

// nextMoveOf returns the clock of a side's next movement phase, or of this one if it is that.
func (b *Board) nextMoveOf(side *kit.Side) int {
	for _, move := range []int{side.Index, side.Index + 2} {
		if movementPhases[move] >= b.Phase {
			return b.clock() - b.Phase + movementPhases[move]
		}
	}
	return (b.Turn+1)*len(phaseLetters) + movementPhases[side.Index]
}

// intercept lets the enemy see the visual signals of some links, and each unit that does fire once [26.85].
// It reports whether any did. Nobody answers that fire.
func (f *field) intercept(links []link) (fired bool) {
	for _, h := range slices.Concat(links...) {
		for _, watcher := range f.spotSignal(h) {
			sender := f.body(h.from)
			if !sender.Up || f.engaged(sender) || f.sheltered(sender) || watcher.Fired != 0 || f.command(watcher) != Overwatch {
				continue
			}
			marks := []mark{f.markOf(sender, f.stack(sender.side(), sender.Hex), false, false)}
			if s, found := f.bestShot(watcher.side(), marks, func(u *Unit, _ *kit.Weapon) bool { return u == watcher }); found {
				f.announce(engine.Noted, watcher.side(), nil, "Fire on the signal [26.85]:")
				f.commit(s)
				f.fire(s)
				fired = true
			}
		}
	}
	return fired
}

// spotSignal returns the enemies that spot the sender of a visual signal. At night only one in the beam sees
// the signal, and he makes out no more than its hex unless that is within his focused range.
func (f *field) spotSignal(h hop) (watchers []*Unit) {
	sender := f.body(h.from)
	if h.by&bySight == 0 || !f.Uses(kit.OptionInterception) || f.play.Trial() || !sender.onMap() {
		return nil
	}
	beam := lists.With(slices.Collect(h.at.hex.Between(h.toward)), h.toward)
	watchers = f.counters(sender.side().Enemy, func(u *Unit) bool {
		eye := post{u.Hex, f.level(u), f.level(u)}
		return u.isReal() && (!f.dark() || slices.Contains(beam, u.Hex)) && f.reads(u, eye, h.by, sender, h.at) &&
			f.orders(u.side()).spots(u, u.Hex.Distance(sender.Hex))
	})
	if len(watchers) == 0 {
		return nil
	}
	if enemy := sender.side().Enemy; !sender.Up {
		f.announce(engine.Noted, enemy, []hex.Hex{sender.Hex}, "%s sees a signal from a unit in %s [26.85].", enemy.Name, sender.Hex)
	}
	if f.dark() {
		watchers = lists.Except(watchers, func(u *Unit) bool { return !f.within(u, f.profile(sender), focused) })
	}
	for _, u := range watchers {
		sender.Spotters.put(u.ID, true)
		if g := (Glimpse{sender.ID, u.ID, f.nextMoveOf(sender.side())}); !f.dark() && !slices.Contains(f.Nets.Glimpses, g) {
			f.Nets.Glimpses = lists.With(f.Nets.Glimpses, g)
		}
	}
	if len(watchers) > 0 && !sender.Up {
		f.turnUp([]*Unit{sender})
	}
	return watchers
}
