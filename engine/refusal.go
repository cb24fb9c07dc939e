package engine

import "fmt"

// Refusal is a rule's reason against an order, worded for the player.
type Refusal struct {
	Case   string // the rulebook's case number
	Reason string
	Cure   string // what would work, in whole sentences
}

// Refuse cites a case against an order. The reason is one sentence, without its
// full stop.
func Refuse(rule, format string, args ...any) *Refusal {
	return &Refusal{Case: rule, Reason: fmt.Sprintf(format, args...)}
}

// Try adds what would work instead.
func (r *Refusal) Try(format string, args ...any) *Refusal {
	return &Refusal{Case: r.Case, Reason: r.Reason, Cure: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string {
	text := r.Reason
	if r.Case != "" {
		text += " [" + r.Case + "]"
	}
	if r.Cure != "" {
		return text + ". " + r.Cure
	}
	return text + "."
}
