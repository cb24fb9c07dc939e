package mechwar

import (
	"encoding/json"

	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Unit is a platoon or a dummy.
type Unit struct {
	*kit.Counter `json:"-"`
	// Hex is hex.None for a unit that is gone, has yet to arrive, or Rides another.
	Hex      hex.Hex    `json:"hex,omitzero"`
	Rides    kit.UnitID `json:"rides,omitzero"`
	Strength int        `json:"strength,omitzero"`
	// Lost counts its vehicles or steps that score for the enemy. Left says that it has exited.
	Lost int  `json:"lost,omitzero"`
	Left bool `json:"left,omitzero"`
	// Lifted says that it is a dummy which its owner has taken off.
	Lifted bool `json:"lifted,omitzero"`

	Suppressed bool          `json:"suppressed,omitzero"`
	Column     bool          `json:"column,omitzero"`
	Defilade   bool          `json:"defilade,omitzero"`
	Facing     hex.Direction `json:"facing,omitzero"`
	Fatigue    int           `json:"fatigue,omitzero"`
	// Disarmed is an ATGM kill. Screens counts the phases in which it has made smoke.
	Disarmed bool `json:"disarmed,omitzero"`
	Screens  int  `json:"screens,omitzero"`
	// Intruder says that it came to its close assault from outside.
	Intruder bool `json:"intruder,omitzero"`
	Role     role `json:"role,omitzero"`

	Condition

	// Up says that it is face up, and Spotters to whom.
	Up       bool              `json:"up,omitzero"`
	Spotters unitSet           `json:"spotters,omitzero"`
	Known    facedown.Sighting `json:"known,omitzero"`

	// Moved says that it changed hex in its side's latest movement phase, and Stirred that it
	// did anything else which counts as moving [7.18].
	Moved    bool `json:"moved,omitzero"`
	Stirred  bool `json:"stirred,omitzero"`
	Activity `json:"now,omitzero"`
}

// Condition is the part of a unit's status that only the advanced rules use.
type Condition struct {
	// Paused is a short halt marker, and Firing a designation for fire-and-move.
	Paused bool `json:"paused,omitzero"`
	Firing bool `json:"firing,omitzero"`
	// Used counts the levels of ammunition that each weapon has lost.
	Used [kit.MostWeapons]uint8 `json:"used,omitzero"`

	// Overlooked is one more than the clock of the phase for which its camouflage last held.
	Camouflaged bool `json:"camouflaged,omitzero"`
	Overlooked  int  `json:"overlooked,omitzero"`
	// Lurking says that it is a commando whose counter is not yet on the map [202.12].
	Lurking bool `json:"lurking,omitzero"`
	// Light is the searchlight that it has been told to keep on. Fixes is the hex that it has been
	// told to hold that on, and Holds the one that it does.
	Light beam    `json:"light,omitzero"`
	Fixes hex.Hex `json:"fixes,omitzero"`
	Holds hex.Hex `json:"holds,omitzero"`

	// Probing counts the phases that it has yet to spend in a minefield. Lane is the only hex to
	// which it can safely leave one.
	Probing   int     `json:"probing,omitzero"`
	Lane      hex.Hex `json:"lane,omitzero"`
	PlowsLost int     `json:"plows_lost,omitzero"`
	Job       Job     `json:"job,omitzero"`
	// Laid counts the bridge sections that it has used, and Vigil says that it is watching a bridge [29.54].
	Laid  int  `json:"laid,omitzero"`
	Vigil bool `json:"vigil,omitzero"`
	// Swimming says that it is afloat, or has come out of the water in this phase.
	Snorkel  bool `json:"snorkel,omitzero"`
	Swimming bool `json:"swimming,omitzero"`
	// Low says that it is a helicopter which is not at the nap of the earth.
	Low bool `json:"low,omitzero"`
}

// Activity is what a unit has done in the present movement phase.
type Activity struct {
	Began hex.Hex `json:"began,omitzero"`
	// Path has each hex that it has been in, once it has moved.
	Path  []hex.Hex `json:"path,omitempty"`
	Spent int       `json:"spent,omitzero"`
	// Changed says that it has had a change of status [5.13], and Halted that its move is over.
	Changed bool `json:"changed,omitzero"`
	Halted  bool `json:"halted,omitzero"`
	// Dug, Scattered, Alighted and Screened say that it has entered defilade, left column in the
	// enemy's phase, dismounted, or made smoke.
	Dug       bool `json:"dug,omitzero"`
	Scattered bool `json:"scattered,omitzero"`
	Alighted  bool `json:"alighted,omitzero"`
	Screened  bool `json:"screened,omitzero"`
	// Retreated says that it has withdrawn from a close assault. Leaving says that it is to, after
	// this round and if it can Toward a hex, and Trapped that it could not.
	Retreated bool    `json:"retreated,omitzero"`
	Leaving   bool    `json:"leaving,omitzero"`
	Toward    hex.Hex `json:"toward,omitzero"`
	Trapped   bool    `json:"trapped,omitzero"`
	// Joins is the platoon into which it is regrouping.
	Joins kit.UnitID `json:"joins,omitzero"`
	// Fired has a bit for each weapon. Exposed says that its fire has given it away.
	Fired   uint8 `json:"fired,omitzero"`
	Exposed bool  `json:"exposed,omitzero"`
	// Stated are the shots ordered for the final fire.
	Stated []stateFire `json:"stated,omitempty"`

	// Daring is what its order says of minefields.
	Daring daring `json:"daring,omitzero"`
	// Ferried says that its next step is by ferry.
	Ferried bool `json:"ferried,omitzero"`
	// Lit is a searchlight that is on only until the phase ends.
	Lit beam `json:"lit,omitzero"`
	// Landed is where a helicopter has Loaded, or else unloaded.
	Landed hex.Hex `json:"landed,omitzero"`
	Loaded bool    `json:"loaded,omitzero"`
}

func anyUnit(*Unit) bool { return true }

func (u *Unit) String() string { return u.Name }

func (u *Unit) side() *kit.Side { return u.Force.Side }

func (u *Unit) onMap() bool { return u.Hex != hex.None }

func (u *Unit) isDummy() bool { return u.Class == kit.Dummy }

func (u *Unit) isReal() bool { return u.Class != kit.Dummy }

func (u *Unit) isUp() bool { return u.Up }

func (u *Unit) inGame() bool { return u.Strength > 0 && !u.Left }

// waiting reports whether it is a reinforcement that has yet to enter.
func (u *Unit) waiting() bool { return u.inGame() && !u.onMap() && u.Rides == 0 }

// unitSet is a set of units. Its JSON is a list.
type unitSet [(kit.MostUnits + 1) / 64]uint64

func (s *unitSet) has(id kit.UnitID) bool { return s[id/64]>>(id%64)&1 != 0 }

func (s *unitSet) put(id kit.UnitID, in bool) {
	if s[id/64] &^= 1 << (id % 64); in {
		s[id/64] |= 1 << (id % 64)
	}
}

func (s *unitSet) empty() bool { return *s == unitSet{} }

func (s *unitSet) MarshalJSON() ([]byte, error) {
	ids := []kit.UnitID{}
	for id := range kit.UnitID(kit.MostUnits + 1) {
		if s.has(id) {
			ids = append(ids, id)
		}
	}
	return json.Marshal(ids)
}

func (s *unitSet) UnmarshalJSON(data []byte) error {
	var ids []uint16
	err := json.Unmarshal(data, &ids)
	for _, id := range ids {
		s.put(kit.UnitID(min(id, kit.MostUnits)), true)
	}
	return err
}
