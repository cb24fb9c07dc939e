package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
)

// botAt reports whether the bot held the seat when an entry was written.
func (a *author) botAt(number int) bool {
	for _, e := range slices.Backward(a.changes) {
		if e.Number < number {
			return engine.Term(e, "to") == pbem.HolderBot
		}
	}
	return a.createdForBot
}

// neverPlayers reports whether the bot held the seat from first to last.
func (a *author) neverPlayers() bool { return a.createdForBot && len(a.changes) == 0 }

// byPlayer reports whether an entry of the seat is a player's and not the bot's.
func (a *author) byPlayer(e ledger.Entry) bool {
	return !a.botAt(e.Number) && (a.left == 0 || e.Number <= a.left)
}

// changedHands reports whether the seat had a new holder after one entry and before another.
func (a *author) changedHands(after, before int) bool {
	return slices.ContainsFunc(a.changes, func(e ledger.Entry) bool { return after < e.Number && e.Number < before })
}

// mustSign reports whether the seat's present holder does nothing without a signature.
func (q *inquiry) mustSign(a *author) bool { return a.key != nil || q.term("keys") == "required" }

// takeHolder follows a seat to its next holder, who has signed nothing yet.
func (q *inquiry) takeHolder(a *author, e ledger.Entry) error {
	from, to := pbem.HolderPlayer, engine.Term(e, "to")
	if a.botAt(e.Number) {
		from = pbem.HolderBot
	}
	switch {
	case a.left != 0:
		return fmt.Errorf("%s had resigned", a.seat)
	case engine.Term(e, "from") != from:
		return fmt.Errorf("the seat was the %s's, and the entry says otherwise", from)
	case to != pbem.HolderPlayer && (to != pbem.HolderBot || from == to):
		return fmt.Errorf("a seat cannot pass from the %s to %.40q", from, to)
	}
	if err := q.checkAuthority(a, e); err != nil {
		return err
	}
	a.key, a.invites = nil, false
	return nil
}

// checkAuthority holds a change of holder against whoever is said to have made it.
// The host may make any, and the finding lists it.
func (q *inquiry) checkAuthority(a *author, e ledger.Entry) error {
	toBot := engine.Term(e, "to") == pbem.HolderBot
	switch by, cause := engine.Term(e, "by"), engine.Term(e, pbem.TermCause); {
	case by == pbem.ByHost:
	case by == pbem.ByDeadline:
		if q.excuse(a) != policyBot || !toBot {
			return fmt.Errorf("%s has missed no deadline that gives its seat to the bot", a.seat)
		}
	case by != pbem.ByPlayer:
		return fmt.Errorf("%.40q cannot make a seat change hands", by)
	case a.botAt(e.Number):
		i := slices.Index(a.changes, e)
		if cause != pbem.CauseReturn || i == 0 || engine.Term(a.changes[i-1], pbem.TermCause) != pbem.CauseDeparture {
			return errors.New("only the host can take a seat from the bot, or the player who left it there by unsubscribing")
		}
	case q.inLobby(e.Number) || !q.mustSign(a) || cause == pbem.CauseDeparture && toBot:
	case toBot && q.causes[e.Number] == nil, !toBot && !a.invites:
		return fmt.Errorf("%s had to sign, and no signed letter hands the seat to a %s", a.seat, engine.Term(e, "to"))
	}
	return nil
}
