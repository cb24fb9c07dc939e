package pbem

import (
	"fmt"
	"strings"
)

// Reason is the host's own word on an intervention. It is mailed to the seats, but
// stays out of the ledger, since it may name people.
type Reason string

const longestReason = 500

func vetReasons(reasons []Reason) error {
	for _, reason := range reasons {
		if len(reason) > longestReason {
			return fmt.Errorf("the reason has %d characters; shorten it to %d", len(reason), longestReason)
		}
	}
	return nil
}

// remarks words the reasons that are not blank.
func remarks(reasons []Reason) (paragraphs []string) {
	for _, reason := range reasons {
		if words := strings.Fields(string(reason)); len(words) > 0 {
			paragraphs = append(paragraphs, `The host's reason: "`+strings.Join(words, " ")+`"`)
		}
	}
	return paragraphs
}

// explained is the host's work on a game, followed by the reasons for it.
func explained(reasons []Reason, work func(*job) error) func(*job) error {
	return func(j *job) error {
		if err := vetReasons(reasons); err != nil {
			return err
		}
		if err := work(j); err != nil {
			return err
		}
		for _, remark := range remarks(reasons) {
			for _, seat := range j.table.people() {
				if !j.table.resigned(seat) {
					notify(j.table.draft(seat.Name), "%s", remark)
				}
			}
		}
		return nil
	}
}
