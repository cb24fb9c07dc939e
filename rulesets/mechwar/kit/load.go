package kit

// Load is the infantry aboard one carrier.
type Load struct {
	// Steps leaves out those of engineers, which are Squads.
	Steps, Squads int
	// halves counts half platoons, as a helicopter does [20.97].
	halves int
}

// Add puts a unit of some steps aboard.
func (l *Load) Add(t *Type, steps int) {
	if t.Engineer {
		l.Squads += steps
	} else {
		l.Steps += steps
	}
	l.halves += min(2, t.Steps)
}

// Fits reports whether so many vehicles of a type have room for it. One squad of engineers rides
// free, and two or three take the room of a platoon [17.13] [29.12].
func (l Load) Fits(carrier *Type, vehicles int) bool {
	switch {
	case carrier.Hold == NoHold:
		return false
	case carrier.Hold == Cabin:
		return l.halves <= 2*carrier.Lifts
	case l.Squads > 1:
		return l.Squads <= MostSteps && l.Steps+MostSteps <= vehicles
	}
	return l.Steps <= vehicles
}
