package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const signalVerb = "signal"

var signalPlotVerb = orders.Verb{
	Forms: []string{"signal silence [on|off]", "signal UNIT... radar|flags on|off", "signal UNIT... by motorcycle|none", "signal UNIT... by UNIT"},
	Role:  orders.Plot, Unasked: true, Everyday: true,
	Help: "Where the enemy can jam or locate your radios, gives orders that are sealed with your next commands. `silence` hides headquarters and mortars from " +
		"direction finding once it has lasted a whole game-turn, but cuts you off as jamming does. A search `radar` that is off is hidden likewise, and cannot fire. " +
		"Units with `flags off` send no visual signal. An order that cannot get through goes by motorcycle, unless `by` names a unit to carry it, or `none`.",
	Examples: []string{"signal silence", "signal Z1 radar off", "signal 1A, G1 by motorcycle", "signal 1B by S1"},
}

// IdleRadar is a search radar that is off, and the clock at which it was turned off.
type IdleRadar struct {
	Unit  kit.UnitID `json:"unit"`
	Since int        `json:"since,omitzero"`
}

// radarOff reports whether an air defense unit has its search radar off [26.17].
func (b *Board) radarOff(u *Unit) bool {
	return slices.ContainsFunc(b.Nets.Radars, func(r IdleRadar) bool { return r.Unit == u.ID })
}

// addressed returns the units that a line of a signal plot names. Its hexes could be left before it is sealed.
func (b *Board) addressed(side *kit.Side, word string) ([]*Unit, error) {
	if _, byHex := hex.Parse(word); byHex {
		return nil, engine.Refuse("26.0", "A signal names its units, since a hex may be left before it is sealed").Try("Name them as the roster does.")
	}
	units, err := b.named(side, word)
	if units = lists.Except(units, (*Unit).isDummy); err == nil && len(units) == 0 {
		err = engine.Refuse("6.81", "%s is a dummy, and has no signals", word).Try("Leave it out.")
	}
	return units, err
}

func (b *Board) vetSignalLine(side *kit.Side, o orders.Order) error {
	switch {
	case (o.Has("silence") || o.Has("radar")) && !b.Finds(side.Enemy):
		return refuseNoFinder(side.Enemy)
	case o.Has("by") && b.threatened(side):
		return b.vetMessenger(side, o)
	}
	if err := b.needsThreat(side, "26.6", "visual signals or messengers"); err != nil {
		return err
	}
	for _, word := range o.Units("") {
		units, err := b.addressed(side, word)
		if err != nil {
			return err
		}
		if o.Has("radar") && !slices.ContainsFunc(units, func(u *Unit) bool { return u.Radio.SearchRadar && b.detection(u) > 0 }) {
			return engine.Refuse("26.17", "%s has no search radar that can be located", word).Try("Name an air defense unit whose roster line has `radar on` or `radar off`.")
		}
	}
	return nil
}

// signalsName is what a side's signal plot is called in the command phase that is due. It names
// messengers who may still be on their way, so only the record opens it.
func signalsName(commands string) string { return "signals with the " + commands }

// setSignals carries out the lines of a signal plot that come before the phase's commands. A side that
// breaks its silence does so in time for them.
func (f *field) setSignals(side *kit.Side, lines []orders.Order) {
	for _, o := range lines {
		if o.Has("silence") && o.Has("off") && f.Nets.Silent[side.Index] {
			f.Nets.Silent[side.Index], f.Nets.Hushed[side.Index] = false, 0
			f.announce(engine.Noted, side, nil, "%s ends radio silence.", side.Name)
		}
		for _, word := range o.Units("") {
			units, _ := f.addressed(side, word)
			switch {
			case o.Has("radar"):
				f.switchRadars(side, units, o.Has("off"))
			case o.Has("flags") && o.Has("off"):
				f.Nets.Furled = slices.Compact(slices.Sorted(slices.Values(lists.With(f.Nets.Furled, idsOf(units)...))))
			case o.Has("flags"):
				f.Nets.Furled = lists.Except(f.Nets.Furled, func(id kit.UnitID) bool { return slices.Contains(units, f.unit(id)) })
			}
		}
	}
}

// switchRadars turns some on or off, which is announced [26.17].
func (f *field) switchRadars(side *kit.Side, units []*Unit, off bool) {
	units = lists.Except(units, func(u *Unit) bool { return !u.Radio.SearchRadar || !u.inGame() || f.radarOff(u) == off })
	if len(units) == 0 {
		return
	}
	for _, u := range units {
		if f.Nets.Radars = lists.Except(f.Nets.Radars, func(r IdleRadar) bool { return r.Unit == u.ID }); off {
			f.Nets.Radars = lists.With(f.Nets.Radars, IdleRadar{u.ID, f.clock()})
		}
	}
	f.announce(engine.Noted, side, nil, "%s turns %s the search radar of %s [26.17].", side.Name, onOrOff(!off), roster.All(units))
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// fallSilent begins a radio silence, once the phase's commands have gone out [26.16].
func (f *field) fallSilent(side *kit.Side, lines []orders.Order) {
	ordered := false
	for _, o := range lines {
		if o.Has("silence") {
			ordered = !o.Has("off")
		}
	}
	if ordered && !f.Nets.Silent[side.Index] {
		f.Nets.Silent[side.Index], f.Nets.Hushed[side.Index] = true, f.clock()
		f.announce(engine.Noted, side, nil, "%s begins radio silence [26.16].", side.Name)
		f.dissolveAmbushes(side)
	}
}
