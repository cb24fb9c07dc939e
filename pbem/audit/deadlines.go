package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
)

// The policies that a `missed` entry can name. Any game may seal a late seat's draft.
const (
	policyWait     = "wait"
	policyDefaults = "defaults"
	policyBot      = "bot"
	policyForfeit  = "forfeit"
	policyDraft    = "draft"
)

// firstTimedFormat is the first whose games state their deadline in entry 1.
const firstTimedFormat = 3

// takeMissed cannot tell what time it was. It holds the entry to the game's terms,
// and to whom the game was waiting for.
func (q *inquiry) takeMissed(a *author, e ledger.Entry) error {
	policy, agreed := engine.Term(e, "policy"), cmp.Or(q.term("missed"), policyWait)
	_, asked := q.questionOf(a.seat, e.Number-1)
	switch {
	case q.createdIn() >= firstTimedFormat && q.term("deadline") == "":
		return errors.New("the game has no deadline")
	case policy != agreed && policy != policyDraft:
		return fmt.Errorf("its policy is %.40q, and the game was created with %q", policy, agreed)
	case !asked && !q.inLobby(e.Number) && !q.inGap(e.Number, e.Number):
		return fmt.Errorf("the game was not waiting for %s", a.seat)
	}
	a.missed, q.late = append(a.missed, e), e
	return nil
}

// excuse returns the policy under which the umpire may now act for a seat, or "".
func (q *inquiry) excuse(a *author) string {
	if q.late.Seat != string(a.seat) {
		return ""
	}
	return engine.Term(q.late, "policy")
}

// spendExcuse ends it at the first entry that shows the umpire to have finished.
func (q *inquiry) spendExcuse(a *author, e ledger.Entry) {
	goesOn := e.Kind == engine.EntryMissed || e.Kind == engine.EntryEvents || e.Kind == engine.EntryNotice && a == nil ||
		e.Kind == engine.EntryOrders && !a.byPlayer(e) || e.Kind == engine.EntryProxy && q.excuse(a) == policyDefaults
	if !goesOn {
		q.late = ledger.Entry{}
	}
}

func (q *inquiry) takeProxy(a *author, e ledger.Entry) error {
	switch q.excuse(a) {
	case policyDefaults:
		if q.turnsEnded(e.Number) > q.turnsEnded(q.late.Number) {
			return fmt.Errorf("the deadline that %s missed was in an earlier player-turn", a.seat)
		}
	case policyDraft:
		if strings.TrimSpace(e.Text) != "final" {
			return fmt.Errorf("at that deadline the umpire could only make the draft of %s final", a.seat)
		}
	default:
		return fmt.Errorf("%s has missed no deadline that lets the umpire give its orders", a.seat)
	}
	a.proxies++
	return nil
}

// questionOf returns what a seat was being asked when the ledger had some number of entries.
func (q *inquiry) questionOf(seat engine.Seat, entries int) (key string, asked bool) {
	for _, act := range slices.Backward(q.acts) {
		if act.LastEntry <= entries {
			if i := slices.IndexFunc(act.Questions, func(q engine.Question) bool { return q.Seat == seat }); i >= 0 {
				return act.Questions[i].Key, true
			}
			break
		}
	}
	return "", false
}
