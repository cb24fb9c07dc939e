package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// What it costs to mount or to dismount [17.11].
const (
	riderCost   = 1
	carrierCost = 2
)

func (b *Board) passengers(carrier *Unit) (riders []*Unit) {
	if carrier.Hold == kit.NoHold {
		return nil
	}
	for i := range b.Units {
		if b.Units[i].Rides == carrier.ID {
			riders = append(riders, &b.Units[i])
		}
	}
	return riders
}

func (b *Board) loadOf(carrier *Unit) (load kit.Load) {
	for _, rider := range b.passengers(carrier) {
		load.Add(rider.Type, rider.Strength)
	}
	return load
}

// overload counts the steps that a carrier's losses have left with no vehicle [17.14] [17.16]. A lone
// squad of engineers is lost only with the last one [29.12], and all go down with a helicopter [20.94].
func (b *Board) overload(carrier *Unit) int {
	switch load := b.loadOf(carrier); {
	case carrier.Strength == 0:
		return load.Steps + load.Squads
	case carrier.Flies():
		return 0
	case load.Squads > 1:
		return load.Steps + load.Squads - carrier.Strength
	default:
		return load.Steps - carrier.Strength
	}
}

// roomIn returns how many of a unit's steps a carrier could take on.
func (b *Board) roomIn(carrier, u *Unit) int {
	for steps := u.Strength; steps > 0; steps-- {
		load := b.loadOf(carrier)
		if load.Add(u.Type, steps); load.Fits(carrier.Type, carrier.Strength) {
			return steps
		}
	}
	return 0
}

// mayOpenUp reports why a carrier cannot take on or set down infantry.
func (r *reading) mayOpenUp(carrier *Unit, mounting bool) error {
	switch {
	case r.Turn == 0:
		return nil
	case carrier.Flies():
		return r.mayLand(carrier, mounting)
	case r.afloat(carrier):
		return r.ashore(carrier, "take on or set down infantry")
	case r.command(carrier) == Rally:
		return r.refuseCommand(carrier, "take on or set down infantry", Overwatch)
	case carrier.Suppressed:
		return mishap{engine.Refuse("8.61", "%s is suppressed, and no infantry can mount or dismount from it", carrier).Try("Wait until the enemy's indirect fire phase has passed.")}
	}
	return r.maySpend(carrier, carrierCost)
}

func (r *reading) readMount() error {
	return r.each(func(u *Unit) error {
		_, err := r.carrierFor(u)
		return err
	}, func(u *Unit) deed {
		carrier, _ := r.carrierFor(u)
		return mount{Unit: u.ID, Carrier: carrier.ID, Shed: u.Strength - r.roomIn(carrier, u)}
	})
}

// carrierFor returns the carrier that a unit can mount under the order, the roomiest if several.
func (r *reading) carrierFor(u *Unit) (*Unit, error) {
	if err := r.mayBoard(u); err != nil {
		return nil, err
	}
	carriers := r.counters(r.side, func(c *Unit) bool { return c.Hex == u.Hex && c.Hold != kit.NoHold })
	if words := r.order.Units("in"); words != nil {
		named, err := r.named(r.side, words[0])
		if err != nil {
			return nil, err
		}
		carriers = lists.Except(carriers, func(c *Unit) bool { return !slices.Contains(named, c) })
	}
	if len(carriers) == 0 {
		return nil, mishap{engine.Refuse("17.12", "%s has no such carrier in its hex, %s", u, u.Hex).Try("Move the one to the other first.")}
	}
	room := func(c *Unit) int { return r.roomIn(c, u) }
	spare := func(c *Unit) int { return c.Strength - r.loadOf(c).Steps }
	slices.SortStableFunc(carriers, func(x, y *Unit) int { return cmp.Or(room(y)-room(x), spare(y)-spare(x)) })
	carrier := carriers[max(0, slices.IndexFunc(carriers, func(c *Unit) bool { return r.mayOpenUp(c, true) == nil }))]
	switch {
	case room(carrier) == 0 && carrier.Flies():
		return nil, mishap{engine.Refuse("20.97", "%s has no room for %s", carrier, u).Try("It lifts %s, and a squad or a team is half of one.", orders.Counted(carrier.Lifts, "platoon"))}
	case room(carrier) == 0 && (u.Engineer || r.loadOf(carrier).Squads > 1):
		return nil, mishap{engine.Refuse("29.12", "%s has no room for %s", carrier, u).Try("One squad of engineers rides free, and two or three take the room of a platoon.")}
	case room(carrier) == 0:
		return nil, mishap{engine.Refuse("17.13", "%s is full", carrier).Try("Each vehicle carries one step.")}
	case room(carrier) < u.Strength && (!r.order.Has("abandon") || r.Turn == 0):
		return nil, mishap{engine.Refuse("17.13", "%s has room for %s, and %s has %d", carrier, amount(u, room(carrier)), u, u.Strength).
			Try("In a movement phase, add `abandon` to give up the rest.")}
	}
	if carrier.Flies() && r.Turn > 0 {
		return carrier, cmp.Or(r.mayOpenUp(carrier, true), r.mayCallHelicopter(u, carrier))
	}
	return carrier, r.mayOpenUp(carrier, true)
}

func (r *reading) mayBoard(u *Unit) error {
	switch {
	case !u.OnFoot():
		return engine.Refuse("17.1", "%s is not infantry, and cannot ride", u).Try("Write `mount INFANTRY in CARRIER`.")
	case u.Rides != 0:
		return engine.Refuse("17.11", "%s is mounted already", u).Try("Leave it out.")
	case r.Turn == 0 || !u.onMap():
		return r.inHex(u)
	case u.Suppressed:
		return mishap{engine.Refuse("8.62", "%s is suppressed, and cannot mount", u).Try("Wait until the enemy's indirect fire phase has passed.")}
	}
	return cmp.Or(r.mayBound(u, "mount"), r.maySpend(u, riderCost+r.costToRise(u)))
}

// mount puts infantry aboard, less the steps that it gives up to fit [17.15].
type mount struct {
	Unit     kit.UnitID   `json:"unit"`
	Carrier  kit.UnitID   `json:"carrier"`
	Shed     int          `json:"shed,omitzero"`
	Reserved []kit.UnitID `json:"reserved,omitempty"`
}

func (mount) StepName() string { return "mount" }

func (s mount) sparing(reserved []kit.UnitID) deed {
	s.Reserved = reserved
	return s
}

// transfer charges both units for mounting or dismounting, which is a change of status for each.
func (b *Board) transfer(rider, carrier *Unit, riderPays int) {
	if b.Turn > 0 {
		rider.Spent, rider.Changed, rider.Stirred = rider.Spent+riderPays, true, true
		carrier.Changed, carrier.Stirred = true, true
		if carrier.Flies() { // [20.91]
			carrier.Landed, carrier.Loaded = carrier.Hex, rider.Rides == 0
		} else {
			carrier.Spent += carrierCost
		}
	}
}

func (s mount) assume(b *Board) {
	u := b.unit(s.Unit)
	b.transfer(u, b.unit(s.Carrier), riderCost+b.costToRise(u))
	if u.Up {
		b.disclose(u)
	}
	if b.Turn > 0 {
		u.take(bounding)
	}
	u.Strength, u.Lost = u.Strength-s.Shed, u.Lost+s.Shed
	b.company(u).Losses += s.Shed
	u.uproot()
	u.Lurking = false
	u.Hex, u.Rides, u.Up, u.Spotters, u.Column, u.Defilade, u.Facing = hex.None, s.Carrier, false, unitSet{}, false, false, 0
}

func (s mount) Do(p *engine.Play) {
	f := fieldOf(p)
	u, carrier := f.unit(s.Unit), f.unit(s.Carrier)
	if !u.onMap() || carrier.Hex != u.Hex || f.roomIn(carrier, u) < u.Strength-s.Shed {
		return
	}
	if s.Shed > 0 {
		f.confide(u.side(), "%s abandons %s [17.15].", u, amount(u, s.Shed))
	}
	if u.Up && carrier.Up {
		f.report(u, "%s mounts %s in %s.", u, carrier, u.Hex)
	} else {
		f.confide(u.side(), "%s mounts %s in %s.", u, carrier, u.Hex)
		f.announceCounter(u, "is taken from")
	}
	s.assume(f.Board)
	f.forget(u)
	f.afterStirring([]*Unit{carrier}, s.Reserved)
}

// announceCounter tells the enemy that a counter has come or gone, and not which or why.
func (f *field) announceCounter(u *Unit, change string) {
	if f.Turn > 0 && !f.play.Trial() && !u.Lurking {
		f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "A counter of %s %s %s.", u.side().Name, change, u.Hex)
	}
}

// afterStirring lets the enemy spot and fire on units that have shown themselves without leaving their
// hex, as by mounting or dismounting [12.52].
func (f *field) afterStirring(units []*Unit, reserved []kit.UnitID) {
	if f.Turn > 0 {
		f.segment, f.reserved = true, reserved
		f.lookAfter(units)
		f.exchange(units, false)
		f.turnDown()
	}
}
