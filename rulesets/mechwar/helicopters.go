package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var altitudeVerb = orders.Verb{
	Forms: []string{"altitude UNIT... low|noe"},
	Help: "Has helicopters climb to `low`, two levels above all that is in their hex, or drop to `noe`, the nap of the earth, under any command. " +
		"Either word can also be added to a `move`.",
	Examples: []string{"altitude H1 low"},
}

// lowAltitude is the levels by which a helicopter at low clears all that is in its hex [20.53].
const lowAltitude = 2

var (
	barSmoke = &barrier{"16.16", "smoke, which a helicopter cannot enter at the nap of the earth"}
	barFog   = &barrier{"203.4", "fog, which a helicopter enters only to set infantry down"}
	jamRain  = &jam{"203.4", "helicopters only carry infantry in the rain"}
	jamCabin = &jam{"20.9", "it is aboard a helicopter"}
)

// level returns the height from which a unit sees and is seen [7.21] [20.53].
func (b *Board) level(u *Unit) int {
	switch top := int(b.rules.obstacles[b.Map.Index(u.Hex)]); {
	case !u.Flies():
		return b.height(u.Hex)
	case u.Low:
		return top + lowAltitude
	default:
		return top
	}
}

// flyInto prices a helicopter's step. The point that it costs is only so that a path is the shortest [20.0].
func (b *Board) flyInto(u *Unit, from, to hex.Hex) step {
	s := step{cost: 1}
	switch {
	case !b.rules.inPlay[b.Map.Index(to)]:
		s.bar = barBounds
	case !u.Low && b.smoky(to):
		s.bar = barSmoke
	case b.fogIn(to) >= kit.MediumFog && b.passengers(u) == nil && (from == to || b.fogIn(from) < kit.MediumFog):
		s.bar = barFog
	}
	return s
}

// mayHover reports why a helicopter cannot end its move in a hex [20.58].
func (b *Board) mayHover(u *Unit, h hex.Hex) error {
	if slices.ContainsFunc(b.Units, func(other Unit) bool { return other.Hex == h && other.ID != u.ID && other.Flies() }) ||
		slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h && blip.Flies }) {
		return engine.Refuse("20.58", "%s has a helicopter in it already", h).Try("End the move of %s in another hex.", u)
	}
	return nil
}

// grounded refuses a helicopter something that only a unit on the ground can do.
func grounded(u *Unit, rule, deed string) error {
	if u.Flies() {
		return engine.Refuse(rule, "%s is a helicopter, and cannot %s", u, deed).Try("Leave it out.")
	}
	return nil
}

// altitudeOf returns the word of an order that gives an altitude, if any.
func altitudeOf(o orders.Order) string {
	for _, word := range []string{"low", "noe"} {
		if o.Has(word) {
			return word
		}
	}
	return ""
}

func (r *reading) readAltitude() error {
	low := r.order.Has("low")
	return r.each(func(u *Unit) error {
		switch {
		case !u.Flies():
			return engine.Refuse("20.52", "%s is no helicopter", u).Try("Name one from the roster. Only a scenario can give you those.")
		case !low && u.onMap() && r.smoky(u.Hex):
			return mishap{engine.Refuse("16.16", "%s cannot come down into the smoke in %s", u, u.Hex).Try("Move it clear first.")}
		}
		return r.inHex(u)
	}, func(u *Unit) deed { return changeAltitude{Unit: u.ID, Low: low} })
}

type changeAltitude struct {
	Unit     kit.UnitID   `json:"unit"`
	Low      bool         `json:"low,omitzero"`
	Reserved []kit.UnitID `json:"reserved,omitempty"`
}

func (changeAltitude) StepName() string { return "change-altitude" }

func (s changeAltitude) sparing(reserved []kit.UnitID) deed {
	s.Reserved = reserved
	return s
}

func (s changeAltitude) assume(b *Board) { b.unit(s.Unit).Low = s.Low }

func (s changeAltitude) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	descends := u.Low && !s.Low
	if s.assume(f.Board); u.onMap() {
		if f.report(u, "%s flies at %s.", u, altitudeWords(u.Low)); descends {
			f.shellEntering(u) // [14.5] [20.57]
		}
		f.afterStirring([]*Unit{u}, s.Reserved)
	}
}

func altitudeWords(low bool) string {
	if low {
		return "low altitude"
	}
	return "the nap of the earth"
}

// mayLand reports why a helicopter cannot take infantry on, or set it down, where it is [20.9] [20.91] [20.92].
func (b *Board) mayLand(u *Unit, mounting bool) error {
	switch {
	case b.command(u) != Bound:
		return engine.Refuse("20.9", "%s is under %s, and needs Bound to take on or set down infantry", u, b.command(u)).Try("For your next movement phase, plot `command %s bound`.", u)
	case u.Low:
		return engine.Refuse("20.92", "%s is at low altitude, and must come down first", u).Try("Write `altitude %s noe`.", u)
	case b.ground(u.Hex).Kind == kit.HeavyWoods || !b.Passable(u.Hex) || b.occupies(u.side().Enemy, u.Hex):
		return mishap{engine.Refuse("20.92", "%s cannot land in %s", u, u.Hex).Try("Choose dry ground with no heavy woods and no enemy counter.")}
	case u.Landed != hex.None && (u.Landed != u.Hex || u.Loaded != mounting):
		return engine.Refuse("20.91", "%s may either load or unload in a phase, and only in one hex", u).Try("Do this in your next phase.")
	}
	return nil
}
