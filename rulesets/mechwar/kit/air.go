package kit

import "github.com/umpire/umpire/engine/component"

var airKeys []string

// Air is a scenario's aircraft and air defenses.
type Air struct{}

// AirData is what a data sheet says of air defense, or of a helicopter as a target.
type AirData struct{}

func (t *Type) readAirData(*traits) {}

func (k *Kit) readAir(component.Set) error { return nil }

// IsFlight reports whether a name is that of an aircraft.
func (k *Kit) IsFlight(string) bool { return false }
