package mechwar

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Weather is the part of the climate that can change in play [210.13].
type Weather struct {
	Fog  kit.Fog `json:"fog,omitzero"`
	Rain bool    `json:"rain,omitzero"`
}

// fogIn returns the fog in a hex. On a map that has a plateau, the valley has none [203.1].
func (b *Board) fogIn(h hex.Hex) kit.Fog {
	if b.Weather.Fog == kit.NoFog || b.Map.HasRegion("plateau") && !b.Map.Region("plateau").Contains(h) {
		return kit.NoFog
	}
	return b.Weather.Fog
}

// murkIn returns the column of 203.5 for a hex, in which rain is as light fog.
func (b *Board) murkIn(h hex.Hex) kit.Fog {
	if b.Weather.Rain {
		return max(kit.LightFog, b.fogIn(h))
	}
	return b.fogIn(h)
}

// murkBetween returns the worst of it along a line. Fog is of one density, so the ends will tell.
func (b *Board) murkBetween(from, to hex.Hex) kit.Fog {
	if b.Weather == (Weather{}) {
		return kit.NoFog
	}
	return max(b.murkIn(from), b.murkIn(to))
}

// visibility returns the maximum range of observation between two hexes [7.16].
func (b *Board) visibility(from, to hex.Hex) int {
	if murk := b.murkBetween(from, to); murk != kit.NoFog {
		return min(b.Visibility, b.MurkLimit[murk])
	}
	return b.Visibility
}

// obscured reports whether darkness or weather has any effect.
func (b *Board) obscured() bool { return b.dark() || b.Weather != (Weather{}) }

// bogsDown reports whether a vehicle pays double for a hex off the road [203.4]. Fog and mud together are no worse.
func (b *Board) bogsDown(h hex.Hex) bool {
	return b.fogIn(h) == kit.MediumFog || b.Climate.Mud && b.height(h) > 0
}

var (
	barDark      = &barrier{"23.12", "the dark, in which infantry goes only two hexes a phase"}
	barMediumFog = &barrier{"203.4", "the fog, in which infantry goes only two hexes a phase"}
	barHeavyFog  = &barrier{"203.4", "the fog, in which a unit goes only one hex a phase"}
	barWet       = &barrier{"203.4", "the wet, in which infantry goes only one hex a phase"}
)

// hampered reports whether any unit may be held to so many hexes a phase.
func (b *Board) hampered() bool { return b.obscured() || b.Climate.Mud }

// outpaces says why a unit has gone as many hexes as it can before another, if it has [203.4] [23.12].
func (b *Board) outpaces(u *Unit, to hex.Hex) *barrier {
	gone := len(u.Path)
	if u.Began != hex.None || u.Alighted { // its path starts with the hex that it was in
		gone--
	}
	if gone < 1 || u.Flies() || !b.hampered() {
		return nil
	}
	switch fog := max(b.fogIn(u.Hex), b.fogIn(to)); {
	case fog == kit.HeavyFog:
		return barHeavyFog
	case !u.OnFoot():
	case b.Weather.Rain || b.Climate.Mud:
		return barWet
	case gone > 1 && fog == kit.MediumFog:
		return barMediumFog
	case gone > 1 && b.dark():
		return barDark
	}
	return nil
}

// changeWeather rolls in the record phase for fog that varies, and for rain that may end [210.13].
func (f *field) changeWeather() {
	if f.Climate.FogVaries && !f.rehearsing() {
		die, was := f.roll(1), f.Weather.Fog
		switch die {
		case 1:
			f.Weather.Fog = max(kit.NoFog, was-1)
		case 6:
			f.Weather.Fog = min(kit.HeavyFog, was+1)
		}
		news := "now"
		if f.Weather.Fog == was {
			news = "still"
		}
		f.announce(engine.Noted, f.acting(), nil, "Weather, die %d: there is %s %s fog", die, news, f.Weather.Fog)
	}
	if f.Weather.Rain && f.Climate.RainEnds > 0 && !f.rehearsing() {
		die, news := f.roll(1), "goes on"
		if die == f.Climate.RainEnds {
			f.Weather.Rain, news = false, "stops"
		}
		f.announce(engine.Noted, f.acting(), nil, "Weather, die %d: the rain %s", die, news)
	}
}

// climateWords names the light and the weather, or is empty on a clear day.
func (b *Board) climateWords() string {
	var words []string
	switch moon := b.Climate.Moon; moon {
	case kit.Daylight:
	case kit.Overcast:
		words = append(words, "an overcast night")
	default:
		words = append(words, fmt.Sprintf("night under a %s moon", moon))
	}
	if b.Weather.Fog != kit.NoFog {
		words = append(words, b.Weather.Fog.String()+" fog")
	}
	switch {
	case b.Weather.Rain && b.Climate.Blizzard:
		words = append(words, "a blizzard")
	case b.Weather.Rain:
		words = append(words, "rain")
	}
	if b.Climate.Mud {
		words = append(words, "mud")
	}
	if b.Windy {
		words = append(words, "too much wind for smoke") // [203.3]
	}
	return orders.List(words, "and")
}
