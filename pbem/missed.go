package pbem

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// What a missed deadline does. The words are in stores and ledgers, and are permanent.
const (
	policyWait     = "wait"
	policyDefaults = "defaults"
	policyBot      = "bot"
	policyForfeit  = "forfeit"
	// policyDraft is no game's policy. It marks a deadline that sealed a draft.
	policyDraft = "draft"
)

// mostMisses is how many deadlines in a row every player must miss before the game
// is paused, and so stops mailing people who are not there.
const mostMisses = 3

func policyOf(game *store.Game) string { return cmp.Or(game.Missed, policyWait) }

// threat tells a player what missing the deadline will do.
func (t *table) threat() string {
	if !t.begun() && policyOf(t.Game) != policyWait {
		return "the game will be called off"
	}
	return map[string]string{
		policyWait:     "the deadline will be recorded as missed, and the game will go on waiting for you",
		policyDefaults: "I will play for you only what the rules demand",
		policyBot:      "the bot will take your seat for good",
		policyForfeit:  "you will forfeit the game",
	}[policyOf(t.Game)]
}

func (t *table) announceMiss(seat *store.Seat, policy, consequence string) {
	t.announce(engine.EntryMissed, seat.Name, fmt.Sprintf("The deadline of %s has passed%s.", seatLabel(t.Game, seat.Name), consequence), "policy "+policy)
}

// hasSoundDraft reports whether `final` would seal a plot that the seat owes.
func (t *table) hasSoundDraft(seat *store.Seat) bool {
	if !t.begun() || !t.stillAwaits(seat) {
		return false
	}
	view := t.match.Game().View(seat.Name)
	_, open := view.Phase()
	return open && len(view.Check(t.book.Grammar().Read("final", nil).ForRules()).Problems) == 0
}

// sealDraft answers for a seat that is late with a plot, if it has left a sound draft.
func (t *table) sealDraft(seat *store.Seat) error {
	if !t.hasSoundDraft(seat) {
		return nil
	}
	t.announceMiss(seat, policyDraft, ", so its draft is sealed as its plot")
	return t.submitFor(seat, "final")
}

// miss applies the game's policy to the seats whose grace has run out.
func (j *job) miss(seats []*store.Seat) error {
	t, policy := j.table, policyOf(j.table.Game)
	players := slices.DeleteFunc(t.people(), t.resigned)
	if policy == policyForfeit && t.begun() && len(seats) > 1 && len(seats) == len(players) {
		// The last in the order of seats would win, for doing no more than the others.
		t.Pause = store.Span{From: j.now}
		t.announceNotice("", "Every player has missed the same deadline, so nobody forfeits, and the game is paused.", "act pause")
		return nil
	}
	for _, seat := range seats {
		if !t.stillAwaits(seat) {
			continue
		}
		seat.Stage, seat.Misses = store.Missed, seat.Misses+1
		if err := j.penalise(seat, policy); err != nil {
			return err
		}
	}
	if policy == policyDefaults && len(seats) > 0 && !t.ended() && !slices.ContainsFunc(players, func(s *store.Seat) bool { return s.Misses < mostMisses }) {
		t.Pause = store.Span{From: j.now}
		t.announceNotice("", fmt.Sprintf("Every player has missed %d deadlines in a row, so the game is paused.", mostMisses), "act pause")
	}
	return nil
}

func (j *job) penalise(seat *store.Seat, policy string) error {
	t := j.table
	switch {
	case policy == policyWait:
		t.announceMiss(seat, policy, ", and the game goes on waiting")
	case !t.begun():
		t.announceMiss(seat, policy, " with no `join`, so the game is called off")
		t.calledOff = true
	case policy == policyBot:
		t.announceMiss(seat, policy, ", so its player loses the seat")
		return j.handToBot(seat, ByDeadline)
	case policy == policyForfeit:
		t.announceMiss(seat, policy, ", so it forfeits the game")
		return t.resign(seat)
	default:
		t.announceMiss(seat, policy, ", so the umpire plays only what the rules demand of that seat")
		return t.playDefaults(seat)
	}
	return nil
}

// playDefaults answers for a seat to the end of the player-turn. A later turn has
// a deadline of its own, so absent players move a game on by one turn at a time.
func (t *table) playDefaults(seat *store.Seat) error {
	const mostLetters = 200
	game := t.match.Game()
	playerTurn, ownTurn := game.PlayerTurn, seat.Turn
	if q, _ := game.Question(seat.Name); q.Mode == engine.Turn {
		ownTurn = q.Key
	}
	for range mostLetters {
		if err := t.submitFor(seat, t.match.Game().View(seat.Name).DutyLetter()); err != nil {
			return err
		}
		game = t.match.Game()
		if q, asked := game.Question(seat.Name); !asked || game.PlayerTurn != playerTurn || q.Mode == engine.Turn && q.Key != ownTurn {
			seat.Turn = "" // whatever it is asked next has a clock of its own
			return nil
		}
	}
	return &fault{cause: fmt.Errorf("%d letters of defaults did not end the turn of %s", mostLetters, seat.Name)}
}

// submitFor gives orders in a late seat's name, and lets the bots answer.
func (t *table) submitFor(seat *store.Seat, text string) error {
	if err := t.submitText(t.match.SubmitFor, seat.Name, text); err != nil {
		return &fault{cause: fmt.Errorf("the orders given for %s: %w", seat.Name, err)}
	}
	return t.playBots()
}
