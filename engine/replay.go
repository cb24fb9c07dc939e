package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
)

// Replayed is a game that was played again from its ledger, and found sound.
type Replayed struct {
	// Acts are in order. There are none for what lies in a gap.
	Acts []Act
	// Gaps are the parts that were played under another revision of the rules.
	// If there is one, the audit is incomplete.
	Gaps []Gap
}

// Act is the creation of a game, its start, a letter's orders, a resignation, a
// settlement, an announcement, or a change of revision or of dice.
type Act struct {
	// FirstEntry and LastEntry number the entries that it wrote.
	FirstEntry, LastEntry int
	// Events are all that it caused, whoever may see them.
	Events []Event
	// Questions are what the game waited for afterwards.
	Questions []Question
}

// Replay plays a finished game again from the orders in its ledger, and holds the
// ledger and the disclosure to the result. Entries of the foreign kinds are its
// keeper's, and are passed over. The error names the first thing that is wrong.
func Replay(rules Rules, entries []ledger.Entry, d Disclosure, foreign ...string) (*Replayed, error) {
	return runReplay(rules, entries, d, foreign, nil)
}

func runReplay(rules Rules, entries []ledger.Entry, d Disclosure, foreign []string, n *narrator) (*Replayed, error) {
	if _, err := ledger.Verify(entries); err != nil {
		return nil, err
	}
	if len(entries) == 0 || entries[0].Kind != EntryCreated {
		return nil, errors.New("ledger entry 1 should create the game, and does not")
	}
	chains := d.chains()
	r := &replay{rules: rules, opened: chains[0], later: chains[1:], turns: len(d.Keys), last: len(entries), narrator: n}
	r.rest = slices.DeleteFunc(slices.Clone(entries), func(e ledger.Entry) bool { return slices.Contains(foreign, e.Kind) })
	for len(r.rest) > 0 {
		if err := r.guarded(r.act); err != nil {
			return nil, fmt.Errorf("ledger entry %d (%s): %w", r.at.Number, r.at.Kind, err)
		}
	}
	if err := r.guarded(r.finish); err != nil {
		return nil, fmt.Errorf("after ledger entry %d, the last: %w", r.last, err)
	}
	return &r.Replayed, nil
}

type replay struct {
	Replayed
	rules Rules
	match *Match
	// opened has the dice chain in use, and later those that follow it.
	opened Disclosure
	later  []Disclosure
	// turns counts the player-turns of the whole game.
	turns int
	// rest is the entries that are yet to be accounted for, and at the one in hand.
	rest []ledger.Entry
	at   ledger.Entry
	last int
	// gap is set while entries are being passed over.
	gap *Gap
	// narrator is nil unless chapters are wanted.
	narrator *narrator
}

func (r *replay) guarded(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case undisclosed:
			err = fmt.Errorf("the record lacks %s", string(cause))
		default:
			err = fmt.Errorf("the rules failed on it: %v", cause)
		}
	}()
	return work()
}

// deeds are the kinds of entry that move a running game on, and seatless those
// that need be of no seat.
var (
	deeds    = []string{EntryOrders, EntryProxy, EntryResigned, EntrySettled}
	seatless = []string{EntryHost, EntryNotice, EntrySettled}
)

// act accounts for the next entry, and for all that the same act wrote.
func (r *replay) act() error {
	r.at = r.rest[0]
	seat := Seat(r.at.Seat)
	switch kind := r.at.Kind; {
	case r.match == nil:
		return r.create()
	case kind == EntryPhrase && r.match.Salt == "":
		return r.start()
	case r.match.game != nil && r.match.game.Verdict != nil:
		return errors.New("the game was already over")
	case kind == EntrySnapshot && r.match.Salt != "", kind == EntryRevision && r.match.Salt == "":
		return r.revise()
	case kind == EntryDice:
		return r.changeDice()
	case kind == EntryEvents && r.gap != nil:
		r.rest = r.rest[1:]
		return r.skim(r.at)
	case !isAnnouncement(kind) && (!slices.Contains(deeds, kind) || r.match.Salt == ""):
		return errors.New("the replay gives no such entry here")
	case !r.rules.Scenario().HasSeat(seat) && (seat != "" || !slices.Contains(seatless, kind)):
		return fmt.Errorf("the game has no seat %q", seat)
	case r.gap != nil && r.match.Salt != "": // before the start, no rule has had a say
		r.rest = r.rest[1:]
		return nil
	case isAnnouncement(kind):
		lines := strings.Split(r.at.Text, "\n")
		return r.hold(r.match.Announce(kind, seat, lines[0], lines[1:]...))
	case kind == EntrySettled:
		return r.hold(r.match.Settle(SettledVerdict(r.at)))
	case kind == EntryResigned && r.at.Text == "":
		// The engine is not told which seats are bots', so the rest may all have been.
		return r.hold(r.match.Resign(seat, r.rules.Scenario().Seats...))
	case kind == EntryResigned:
		return r.hold(r.match.Resign(seat))
	}
	letter, err := EnteredOrders(r.rules.Grammar(), r.at)
	if err != nil {
		return err
	}
	r.narrator.letter(r.at)
	change, problems := r.match.submit(r.at.Kind, seat, letter)
	if len(problems) > 0 {
		return fmt.Errorf("the rules refuse `%s`: %s", problems[0].Text, problems[0].Reason)
	}
	return r.hold(change)
}

// hold compares the entries that an act writes with those that stand next.
func (r *replay) hold(c Change) error {
	if len(c.Entries) == 0 {
		return errors.New("the replay gives no such entry here")
	}
	first := r.at.Number
	for _, want := range c.Entries {
		if len(r.rest) == 0 {
			return fmt.Errorf("the ledger ends, but an entry of the kind %s should follow", want.Kind)
		}
		r.at, r.rest = r.rest[0], r.rest[1:]
		switch got := r.at; {
		case got.Kind != want.Kind || got.Seat != want.Seat:
			return fmt.Errorf("the replay gives an entry of the kind %s here", strings.TrimSpace(want.Kind+" "+want.Seat))
		case got.Sealed != want.Sealed:
			return fmt.Errorf("it should have sealed = %t", want.Sealed)
		case got.Text != want.Text:
			return firstDifference(got.Text, want.Text)
		}
	}
	act := Act{FirstEntry: first, LastEntry: r.at.Number, Events: c.Events}
	if r.match.game != nil {
		act.Questions = r.match.game.Questions()
	}
	r.Acts = append(r.Acts, act)
	r.narrator.acted(c.Events)
	return nil
}

func firstDifference(entered, replayed string) error {
	got, want := strings.Split(entered, "\n"), strings.Split(replayed, "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Errorf("it says %q where the replay gives %q", got[i], want[i])
		}
	}
	if len(got) < len(want) {
		return fmt.Errorf("it lacks %q, which the replay gives", want[len(got)])
	}
	return fmt.Errorf("it says %q, which the replay does not give", got[len(want)])
}

func (r *replay) create() error {
	e, d := r.at, r.opened
	switch id := r.rules.Scenario().ID; {
	case e.Sealed || e.Seat != "":
		return errors.New("it should be open, and of no seat")
	case Term(e, "scenario") != id:
		return fmt.Errorf("it is for the scenario %q, not %s", Term(e, "scenario"), id)
	case Term(e, "anchor") != string(d.Anchor):
		return errors.New("its dice anchor is not the record's")
	}
	if err := d.vetKeys(); err != nil {
		return err
	}
	r.match = &Match{rules: r.rules, keys: d, matchState: matchState{Keys: r.rules.Scenario().PlayerTurns}}
	if r.narrator != nil {
		r.match.watch = r.narrator.afterStep
	}
	events := []Event{r.match.anchorEvent()}
	if Term(e, "secret-dice") != "" {
		if Term(e, "secret-dice") != string(d.secretKey().Previous()) {
			return errors.New("the key of the secret dice does not match its commitment")
		}
		events = append(events, r.match.commitSecretDice())
	}
	var err error
	if r.match.Revision, err = revisionIn(e); err != nil {
		return err
	}
	r.rest, r.Acts = r.rest[1:], []Act{{FirstEntry: 1, LastEntry: 1, Events: events}}
	r.openGap(e, 1)
	return nil
}

func (r *replay) start() error {
	seats := r.rules.Scenario().Seats
	phrases := map[Seat]string{}
	var inOrder []string
	for _, e := range r.rest[:min(len(seats), len(r.rest))] {
		phrases[Seat(e.Seat)], inOrder = e.Text, append(inOrder, e.Text)
	}
	if dice.Salt(inOrder) != r.opened.Salt {
		return errors.New("the record's dice salt is not the hash of the phrases that start here")
	}
	if r.gap != nil {
		return r.hold(r.match.takePhrases(phrases))
	}
	return r.hold(r.match.Start(phrases))
}

var errUncommitted = errors.New("the record has a key for secret dice, to which the game never committed")

// finish holds the disclosure to what the replay has come to.
func (r *replay) finish() error {
	m, d := r.match, r.opened
	switch {
	case m.Salt == "":
		return errors.New("the game has not begun")
	case !m.SecretDice && d.SecretKey != "":
		return errUncommitted
	case len(r.later) > 0:
		return errors.New("the record has a dice chain that the game never took up")
	case len(d.Seals) != len(m.Openings):
		return fmt.Errorf("the record opens %d seals, and the game has %d", len(d.Seals), len(m.Openings))
	}
	for i, opening := range m.Openings {
		if opening != d.Seals[i] {
			return fmt.Errorf("the record's opening of seal %d is not what %s sealed", i+1, opening.Seat)
		}
	}
	if r.gap != nil {
		r.closeGap(r.last, len(d.Keys))
		return nil
	}
	switch verdict := m.game.Verdict; {
	case verdict == nil:
		return errors.New("the game is not over, so the ledger has been cut short")
	case d.Verdict == nil || d.Verdict.Text != verdict.Text || !slices.Equal(d.Verdict.Winners, verdict.Winners):
		return fmt.Errorf("the record's verdict is not the replay's, which is %q with the winners %q", verdict.Text, verdict.Winners)
	case len(d.Keys) != min(m.game.PlayerTurn, m.Keys):
		return fmt.Errorf("the record has %d dice keys for %d player-turns", len(d.Keys), min(m.game.PlayerTurn, m.Keys))
	}
	r.narrator.close(m.game)
	return nil
}
