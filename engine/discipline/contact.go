package discipline

import "github.com/umpire/umpire/engine/orders"

// OnContact is the clause by which a move gives its own Drill.
const OnContact = " [on contact|fire halt|continue|go|fall [on|back]]"

// ContactPolicy declares `standing contact`.
func ContactPolicy(examples ...string) orders.Policy {
	return orders.Policy{
		Kind: "contact", Facts: []string{"turn", "strength"}, Answers: []string{"halt|continue|go|fall [on|back] [under fire]"}, Examples: examples,
		Help: "What a move does on contact if its order does not say: `halt`, `go on` or `fall back`. With `under fire`, spotting an enemy is no contact. The default is to go on.",
	}
}

// Drill is what a moving unit does on contact. Its JSON is stored in steps.
type Drill struct {
	// Act is empty if the order leaves that to standing orders.
	Act Act `json:"act,omitzero"`
	// OnFire says that only being fired on is contact, and not a new sighting too.
	OnFire bool `json:"on_fire,omitzero"`
}

// Act is one way to meet contact.
type Act string

// The acts.
const (
	Halt     Act = "halt"
	GoOn     Act = "continue"
	FallBack Act = "back"
)

// DrillOf reads a move, or a standing order for contact.
func DrillOf(o orders.Order) Drill {
	d := Drill{OnFire: o.Has("fire")}
	switch {
	case o.Has("halt"):
		d.Act = Halt
	case o.Has("fall"):
		d.Act = FallBack
	case o.Has("go") || o.Has("continue"):
		d.Act = GoOn
	}
	return d
}

// Upon returns what the unit does now that it has, or has not, been fired on or spotted an enemy.
func (d Drill) Upon(firedOn, sighted bool) Act {
	if d.Act != "" && (firedOn || sighted && !d.OnFire) {
		return d.Act
	}
	return GoOn
}
