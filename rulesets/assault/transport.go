package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// passengers lists what a unit transports.
func (b *Board) passengers(u *Unit) (loads []*Unit) {
	if u.Hold == kit.NoHold {
		return nil
	}
	for i := range b.Units {
		if b.Units[i].Rides == u.ID {
			loads = append(loads, &b.Units[i])
		}
	}
	return loads
}

// mayCarry reports why a unit cannot mount a vehicle now, if it cannot [8.B] [8.C].
func (b *Board) mayCarry(vehicle, u *Unit) error {
	const later = "Mount in the next movement phase."
	switch err := b.inHex(vehicle); {
	case err != nil:
		return err
	case !vehicle.Takes(u.Type):
		return engine.Refuse("8.B", "%s cannot transport %s", vehicle, u).Try("Name a vehicle that can.")
	case vehicle.Hex != u.Hex:
		return engine.Refuse("8.C", "%s is not in the hex of %s", vehicle, u).Try("Move one of them to the other first.")
	case steps(b.passengers(vehicle))+u.Strength > vehicle.Strength:
		return engine.Refuse("8.B", "%s has no room for %s: it carries as many steps as it has", vehicle, u).Try("Name another vehicle.")
	case vehicle.Suppressed && vehicle.isAFV():
		return engine.Refuse("11.A.1", "%s is suppressed, and nobody can mount it", vehicle).Try("Wait until it has rallied.")
	case vehicle.Suppressed && u.Suppressed && u.Class == kit.Personnel:
		return engine.Refuse("11.A.1", "%s and %s are both suppressed", vehicle, u).Try("Wait until one has rallied.")
	case u.Mobility == kit.Static && vehicle.Moved:
		return engine.Refuse("8.C", "%s is static, so %s must spend the whole phase in its hex", u, vehicle).Try(later)
	case u.Moved && vehicle.Moved:
		return engine.Refuse("8.C", "%s and %s have both moved, and one must spend the whole phase in the hex", u, vehicle).Try(later)
	case vehicle.Duty != "" && vehicle.Duty != loading:
		return idle(vehicle)
	}
	return cmp.Or(b.mayStay(u), b.mayStay(vehicle))
}

// ride returns the vehicle that an order has a unit mount: the one that it names, or else its own, or else any.
func (r *reading) ride(u *Unit) (*Unit, error) {
	switch err := r.inHex(u); {
	case err != nil:
		return nil, err
	case u.IsVehicle():
		return nil, engine.Refuse("8.A", "%s is a vehicle, and only leg and static units are transported", u).Try("Name the unit that is to mount.")
	case u.Deployed:
		return nil, engine.Refuse("8.C", "%s is deployed, and cannot mount", u).Try("Write `limber %s` first, in a second movement phase.", u)
	case u.Suppressed && u.Class == kit.Weapon:
		return nil, engine.Refuse("11.A.1", "%s is suppressed, and cannot move", u).Try("Wait until it has rallied.")
	case u.Duty != "" && !u.Moved:
		return nil, idle(u)
	case u.Dropped != 0:
		return nil, engine.Refuse("8.C", "%s has dismounted in this phase", u).Try("Mount in the next.")
	}
	vehicles := r.counters(r.side, func(v *Unit) bool { return v.Hex == u.Hex && v.Hold != kit.NoHold })
	if words := r.order.Units("in"); words != nil {
		var err error
		if vehicles, err = r.named(r.side, words[0]); err != nil {
			return nil, err
		}
	}
	if vehicles == nil {
		return nil, engine.Refuse("8.C", "There is no transport in the hex of %s", u).Try("Move one of them to the other first.")
	}
	if own := slices.IndexFunc(vehicles, func(v *Unit) bool { return v.Counter == u.Carrier }); own > 0 {
		vehicles[0], vehicles[own] = vehicles[own], vehicles[0]
	}
	if i := slices.IndexFunc(vehicles, func(v *Unit) bool { return r.mayCarry(v, u) == nil }); i >= 0 {
		return vehicles[i], nil
	}
	return nil, r.mayCarry(vehicles[0], u)
}

func (r *reading) readMount() error {
	r.meant = func(u *Unit) bool { return u.onMap() && !u.IsVehicle() }
	return r.each(func(u *Unit) error {
		_, err := r.ride(u)
		return err
	}, func(u *Unit) deed {
		vehicle, _ := r.ride(u)
		return mount{Unit: u.ID, Vehicle: vehicle.ID}
	})
}

// mount puts a unit aboard. Neither moves any further in the phase [8.C].
type mount struct {
	Unit    kit.UnitID `json:"unit"`
	Vehicle kit.UnitID `json:"vehicle"`
}

func (mount) StepName() string { return "mount" }

func (s mount) assume(b *Board) {
	u, vehicle := b.unit(s.Unit), b.unit(s.Vehicle)
	if u.Up {
		b.disclose(u)
	}
	u.Hex, u.Rides, u.Stance, u.Up, u.Aloft, u.Escort = hex.None, vehicle.ID, Stance{}, false, false, 0
	vehicle.Suppressed = vehicle.Suppressed && u.Suppressed // [11.A.2]
	b.occupy(u, loading)
	b.occupy(vehicle, loading)
	vehicle.Stirred = b.Turn > 0
}

func (s mount) Do(p *engine.Play) {
	f := fieldOf(p)
	u, vehicle := f.unit(s.Unit), f.unit(s.Vehicle)
	if f.Turn > 0 && u.onMap() && vehicle.onMap() {
		f.opportunityFire([]*Unit{u, vehicle}, []hex.Hex{u.Hex})
	}
	if err := cmp.Or(present(u), present(vehicle), f.inHex(u), f.mayCarry(vehicle, u)); err != nil {
		f.confide(u.Side, "%s does not mount after all.", u)
		return
	}
	if u.Up && !vehicle.Up {
		f.announce(engine.Noted, u.Side, []hex.Hex{u.Hex}, "%s mounts.", u)
	} else {
		f.tell(u, "%s mounts %s.", u, vehicle)
	}
	s.assume(f.Board)
}

func (b *Board) mayDismount(u *Unit) error {
	switch vehicle := b.body(u); {
	case u.Rides == 0:
		return engine.Refuse("8.C", "%s is not mounted", u).Try("Leave it out.")
	case !vehicle.onMap():
		return b.inHex(vehicle)
	case vehicle.Suppressed:
		return engine.Refuse("11.A.1", "%s is suppressed, and %s cannot dismount from it", vehicle, u).Try("Wait until it has rallied.")
	case vehicle.Moved:
		return engine.Refuse("8.C", "%s has moved, so neither it nor %s would spend the whole phase in the hex", vehicle, u).Try("Dismount before it moves, or in the next movement phase.")
	case u.Duty != "":
		return idle(u)
	case vehicle.Duty != "" && vehicle.Duty != loading:
		return idle(vehicle)
	case !b.Admits(u.Type, vehicle.Hex):
		return engine.Refuse("7.E", "%s cannot stand in %s", u, vehicle.Hex).Try("Dismount on other ground.")
	}
	return b.mayStay(b.body(u))
}

func (r *reading) readDismount() error {
	r.meant = func(u *Unit) bool { return u.Rides != 0 && r.inPlay(u) }
	// A vehicle stands for what it carries.
	named, err := r.able(r.order.Units(""), func(u *Unit) error {
		if loads := r.passengers(u); loads != nil {
			u = loads[0]
		}
		return r.mayDismount(u)
	})
	for _, u := range named {
		for _, load := range append(r.passengers(u), u) {
			if r.mayDismount(load) == nil {
				r.add(dismount{Unit: load.ID})
			}
		}
	}
	return err
}

// dismount sets a unit down. Then it or its vehicle may move, unless it is static, but not both [8.C].
type dismount struct {
	Unit kit.UnitID `json:"unit"`
}

func (dismount) StepName() string { return "dismount" }

func (s dismount) assume(b *Board) {
	u := b.unit(s.Unit)
	vehicle := b.body(u)
	if b.setDown(u); b.Turn == 0 {
		return
	}
	b.Begun, u.Dropped, u.Stirred, vehicle.Stirred = true, vehicle.ID, true, true
	if u.Mobility == kit.Static {
		u.Duty, vehicle.Duty = loading, loading
	}
}

func (s dismount) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	vehicle := f.body(u)
	if f.mayDismount(u) != nil {
		return // fire on an earlier passenger has prevented it
	}
	s.assume(f.Board)
	f.tell(u, "%s dismounts from %s.", u, vehicle)
	if f.Turn > 0 {
		f.autospot(nil)
		f.opportunityFire([]*Unit{u, vehicle}, []hex.Hex{u.Hex})
	}
}

// setDown puts a passenger in its vehicle's hex and formation. It is spotted if that is.
func (b *Board) setDown(u *Unit) {
	vehicle := b.body(u)
	u.Hex, u.Rides, u.Up, u.Stance = vehicle.Hex, 0, vehicle.Up, Stance{Combat: vehicle.Combat, Facing: vehicle.Facing}
	if vehicle.Moved { // fire has put it out on the way
		u.Duty = loading
	}
	if b.conform(u); u.Suppressed {
		goToGround(u)
	}
	if u.Up {
		b.disclose(u)
	}
}

func (b *Board) unload(vehicle *Unit) {
	for _, load := range b.passengers(vehicle) {
		b.setDown(load)
	}
}

// setOff notes that a unit has had its move. What has dismounted from it, or it from, must then stay [8.C].
func (b *Board) setOff(u *Unit) {
	u.Moved, u.Stirred, b.Begun = true, true, true
	for i := range b.Units {
		if other := &b.Units[i]; (other.Dropped == u.ID || other.ID == u.Dropped) && other.Duty == "" && !other.Moved {
			other.Duty = loading
		}
	}
}
