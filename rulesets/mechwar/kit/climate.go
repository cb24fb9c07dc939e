package kit

import (
	"cmp"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

var weatherKeys = strings.Fields("night fog rain mud")

// Moon is the light of a night.
type Moon int

// The lights of 23.11, from the brightest.
const (
	Daylight Moon = iota
	FullMoon
	ThreeQuarterMoon
	HalfMoon
	QuarterMoon
	NewMoon
	Overcast
)

var moonNames = strings.Fields("day full three-quarter half quarter new overcast")

func (m Moon) String() string { return moonNames[m] }

// Columns returns those of 23.11 that a night has for the eye, and for an ambient light device.
func (m Moon) Columns() (eye, device int) {
	return [...]int{0, 0, 1, 1, 2, 3, 3}[m], [...]int{4, 4, 4, 4, 4, 5, 6}[m]
}

// Fog is how thick the air is. The values are stored.
type Fog int

// The fogs of 203.1.
const (
	NoFog Fog = iota
	LightFog
	MediumFog
	HeavyFog
)

var fogNames = strings.Fields("no light medium heavy")

func (f Fog) String() string { return fogNames[f] }

// Climate is a scenario's light, and its weather at the start.
type Climate struct {
	Moon Moon
	// FogVaries says that the Fog may change at the end of each turn [210.13].
	Fog       Fog
	FogVaries bool
	// RainEnds, if set, is the die on which the Rain stops.
	Rain, Mud bool
	RainEnds  int
	// Blizzard says that the Rain is that, which has no column of its own in 203.4 or 203.5.
	Blizzard bool
}

func (k *Kit) readClimate() error {
	for _, row := range k.section.Rows {
		if err := k.readClimateRow(row); err != nil {
			return err
		}
		if c := k.Climate; k.Desert && (c.Fog != NoFog || c.Mud || row.Word(0) == "rain") {
			return row.Errorf("the desert has no fog, rain or mud: remove this row, or `desert`")
		}
	}
	return nil
}

func (k *Kit) readClimateRow(row component.Row) error {
	c := &k.Climate
	switch row.Word(0) {
	case "wind":
		force, err := row.OneOf(row.Word(1), strings.Fields("calm light moderate heavy blizzard"))
		k.Windy = force > 1
		// Without the advanced charts, a blizzard only forbids smoke.
		c.Blizzard = row.Word(1) == "blizzard" && k.Camouflage != nil
		c.Rain = c.Rain || c.Blizzard
		return cmp.Or(row.Exactly(2, "wind STRENGTH"), err)
	case "night":
		moon, err := row.OneOf(row.Word(1), moonNames[FullMoon:])
		c.Moon = FullMoon + Moon(moon)
		return cmp.Or(row.Exactly(2, "night MOON"), err)
	case "fog":
		if err := row.Want(2, "fog DENSITY [varies]"); err != nil {
			return err
		}
		fog, err := row.OneOf(row.Word(1), fogNames[LightFog:])
		data := row.Traits(row.Fields[2:])
		c.Fog, c.FogVaries = LightFog+Fog(fog), data.Flag("varies")
		return cmp.Or(err, data.Done())
	case "rain":
		data := row.Traits(row.Fields[1:])
		c.Rain, c.RainEnds = true, data.Number("until", 1, 6, 0)
		return data.Done()
	case "mud":
		c.Mud = true
		return row.Exactly(1, "mud")
	}
	return nil
}
