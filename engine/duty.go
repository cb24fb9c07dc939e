package engine

// Dutiful is Rules under which a turn can hold more duties than to say `done`.
type Dutiful interface {
	// Duty writes the orders that the rules compel, and no others, for an open
	// question of mode Turn that is not a plot. They must pass the check. They need
	// not finish the turn, so long as they bring its end nearer.
	Duty(v View) string
}

// DutyLetter returns orders that do only what is mandatory, for whatever is asked
// of the seat, or "" if nothing is. They pass the check. A turn may take several
// such letters, each written from a new view.
func (v View) DutyLetter() string {
	_, q, asked := v.Asked()
	rules, dutiful := v.rules.(Dutiful)
	switch {
	case !asked:
		return ""
	case q.Mode != Turn || v.owesPlot():
		return "default\n"
	case dutiful:
		return rules.Duty(v)
	}
	return "done\n"
}
