package engine

import "fmt"

// Refusal is a rule's reason against an order, worded for the player.
type Refusal struct {
	Case   string // the rulebook's case number
	Reason string
	Cure   string // what would work, in whole sentences
	// Lasting says that no die of this turn can put the order right. A check
	// then holds it even against a branch of an `if` that it does not take.
	Lasting bool
}

// Refuse cites a case against an order. The reason is one sentence, without its
// full stop.
func Refuse(rule, format string, args ...any) *Refusal {
	return &Refusal{Case: rule, Reason: fmt.Sprintf(format, args...)}
}

// Try adds what would work instead.
func (r *Refusal) Try(format string, args ...any) *Refusal {
	cured := *r
	cured.Cure = fmt.Sprintf(format, args...)
	return &cured
}

// ForGood marks the refusal as Lasting.
func (r *Refusal) ForGood() *Refusal {
	lasting := *r
	lasting.Lasting = true
	return &lasting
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
