package assault

import (
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Unit is a counter in play.
type Unit struct {
	*kit.Counter `json:"-"`

	// Absent says that its side's force level does not have it.
	Absent bool `json:"absent,omitzero"`
	// Hex is hex.None for a unit that rides, or is off the map.
	Hex   hex.Hex    `json:"hex,omitzero"`
	Rides kit.UnitID `json:"rides,omitzero"`
	// Strength is in steps, and Lost counts those that the enemy has taken.
	Strength int `json:"strength,omitzero"`
	Lost     int `json:"lost,omitzero"`
	// Left is the hex from which it has left the map. Lifted is for a dummy that has been spotted.
	Left   hex.Hex `json:"left,omitzero"`
	Lifted bool    `json:"lifted,omitzero"`

	Up    bool              `json:"up,omitzero"`
	Known facedown.Sighting `json:"known,omitzero"`

	Stance
	Suppressed bool `json:"suppressed,omitzero"`
	Fatigued   bool `json:"fatigued,omitzero"`
	Deployed   bool `json:"deployed,omitzero"`
	// Aloft says that it has fired from the roofs of its hex [12.B.2].
	Aloft bool `json:"aloft,omitzero"`
	// Mood is, in the enemy's copy, the morale of a face-up unit's company.
	Mood Morale `json:"mood,omitzero"`

	// Attached is the formation to which its platoon is cross-attached [4.C.4].
	Attached kit.FormationID `json:"attached,omitzero"`
	Rating   kit.Rating      `json:"rating,omitzero"`
	// Task and Saved are a TOC's action and its accumulated points [6.A]. Fell is the turn of its loss.
	Task       Task `json:"task,omitzero"`
	Saved      int  `json:"saved,omitzero"`
	Fell       int  `json:"fell,omitzero"`
	Designator bool `json:"designator,omitzero"`
	// Used counts the fires of each pool of ammunition [23.B].
	Used [kit.Shells + 1]int `json:"used,omitzero"`

	// Ran says that it moved in the first movement phase of this player-turn [12.B.4].
	Ran bool `json:"ran,omitzero"`
	// LastFired is the last turn in which it fired directly.
	LastFired int `json:"last_fired,omitzero"`
	Activity  `json:"activity,omitzero"`
}

// Stance is what anyone can see of a counter, whichever face is up.
type Stance struct {
	// Combat is its formation, which is otherwise march [7.C].
	Combat bool   `json:"combat,omitzero"`
	Facing Facing `json:"facing,omitzero"`
	// Shield is the way in which its cover marker points [7.G].
	Cover      bool   `json:"cover,omitzero"`
	Shield     Facing `json:"shield,omitzero"`
	Entrenched bool   `json:"entrenched,omitzero"`
}

// Activity is what a unit has done in this phase.
type Activity struct {
	// Began is the hex in which it, or its transport, began the phase.
	Began hex.Hex  `json:"began,omitzero"`
	Spent chart.MP `json:"spent,omitzero"`
	// Moved says that it has had its move, and Stirred that it counts as moving for spotting.
	Moved   bool `json:"moved,omitzero"`
	Stirred bool `json:"stirred,omitzero"`
	// Duty names what else has taken its whole phase.
	Duty duty `json:"duty,omitzero"`
	// ByRoad says that it has used road movement, and Climbed that it has climbed a steep slope.
	ByRoad  bool `json:"by_road,omitzero"`
	Climbed bool `json:"climbed,omitzero"`
	// Driven says that a dummy has gone further than a leg unit could.
	Driven bool `json:"driven,omitzero"`
	// Reformed says that it has changed formation, and Escort with which headquarters that was free [4.D.1].
	Reformed bool       `json:"reformed,omitzero"`
	Escort   kit.UnitID `json:"escort,omitzero"`
	// Dropped is the transport from which it has dismounted [8.C].
	Dropped kit.UnitID `json:"dropped,omitzero"`
	// Fires counts those of each round [12.D].
	Fires [kit.Ammos]int `json:"fires,omitzero"`
	// Sought says that the enemy has had his attempt to spot it [10.C].
	Sought bool `json:"sought,omitzero"`
}

// duty is something that takes a unit's whole movement phase. The values are stored.
type duty string

const (
	covering    duty = "cover"
	entrenching duty = "entrench"
	loading     duty = "load"
	limbering   duty = "limber"
)

func anyUnit(*Unit) bool { return true }

func (u *Unit) onMap() bool { return u.Hex != hex.None }

func (u *Unit) isUp() bool { return u.Up }

func (u *Unit) isReal() bool { return u.Role != kit.Dummy }

func (u *Unit) isAFV() bool { return u.Class == kit.AFV }

func (u *Unit) onFoot() bool { return u.Mobility == kit.Leg }

// pinned reports whether suppression keeps it from moving [11.A.1].
func (u *Unit) pinned() bool { return u.Suppressed && (u.Class == kit.Soft || u.Class == kit.Weapon) }

// inGame reports whether it is on the map, or may yet be.
func (u *Unit) inGame() bool { return u.Strength > 0 && u.Left == hex.None && !u.Lifted }

func (u *Unit) eliminated() bool { return u.Strength == 0 && !u.Absent }

// waiting reports whether it has yet to enter the map on its own.
func (u *Unit) waiting() bool { return u.inGame() && !u.onMap() && u.Rides == 0 }

// inPlay reports whether a unit is on the map, on its own or riding.
func (b *Board) inPlay(u *Unit) bool { return b.body(u).onMap() }

func (u *Unit) hasFired() bool { return u.Fires != [kit.Ammos]int{} }

// sheltered reports whether it is in cover, as an entrenched unit also is [18].
func (s Stance) sheltered() bool { return s.Cover || s.Entrenched }

func steps(units []*Unit) (n int) {
	for _, u := range units {
		n += u.Strength
	}
	return n
}
