package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
)

// Match is a game with committed dice and a ledger: all that makes it fair.
// It exists from the moment the dice are committed, which is before it starts.
type Match struct {
	rules Rules
	game  *Game // nil until Start
	matchState
}

// matchState is a storage format: its field names are permanent.
type matchState struct {
	Secret dice.Secret `json:"secret"`
	// Keys is the length of the dice chain.
	Keys   int         `json:"keys"`
	Salt   string      `json:"salt,omitempty"`
	Ledger ledger.Head `json:"ledger"`
}

// Change is what an act added to a match. Its keeper stores both lists.
type Change struct {
	Events  []Event
	Entries []ledger.Entry
}

// Add appends a later change.
func (c *Change) Add(later Change) {
	c.Events = append(c.Events, later.Events...)
	c.Entries = append(c.Entries, later.Entries...)
}

// The kinds of ledger entry that a match writes. They are permanent.
const (
	EntryCreated  = "created"  // the terms of the game and the dice anchor
	EntryPhrase   = "phrase"   // a seat's phrase for the dice salt
	EntryOrders   = "orders"   // an accepted letter's orders, one to a line
	EntryEvents   = "events"   // the public events that followed, one to a line
	EntryResigned = "resigned" // a seat gave up
)

// NewMatch commits to a game's dice. The terms are whatever else its ledger
// should fix at the outset, such as the options and the components' digest.
func NewMatch(rules Rules, secret dice.Secret, terms string) (*Match, Change) {
	m := &Match{rules: rules, matchState: matchState{Secret: secret, Keys: rules.Scenario().PlayerTurns}}
	anchor := m.Anchor()
	return m, Change{
		Events:  []Event{{Kind: DiceKey, Text: fmt.Sprintf("Dice anchor: %s", anchor)}},
		Entries: []ledger.Entry{m.Note(EntryCreated, "", fmt.Sprintf("scenario %s\n%s\nanchor %s", rules.Scenario().ID, terms, anchor), false)},
	}
}

func (m *Match) chain() dice.Chain { return dice.Chain{Secret: m.Secret, Turns: m.Keys} }

// Anchor returns the published end of the dice chain.
func (m *Match) Anchor() dice.Key { return m.chain().Anchor() }

// Rules returns the rules that the match is played by.
func (m *Match) Rules() Rules { return m.rules }

// Game returns the game, or nil before Start.
func (m *Match) Game() *Game { return m.game }

// Note adds an entry to the ledger and returns it for storing.
func (m *Match) Note(kind string, seat Seat, text string, sealed bool) ledger.Entry {
	return m.Ledger.Append(m.Secret, ledger.Entry{Kind: kind, Seat: string(seat), Text: text, Sealed: sealed})
}

// Start salts the dice with the seats' phrases and runs to the first question.
func (m *Match) Start(phrases map[Seat]string) Change {
	var c Change
	var inOrder []string
	for _, seat := range m.rules.Scenario().Seats {
		inOrder = append(inOrder, phrases[seat])
		c.Entries = append(c.Entries, m.Note(EntryPhrase, seat, phrases[seat], false))
		c.Events = append(c.Events, Event{Kind: DiceKey, Seat: seat, Text: fmt.Sprintf("Phrase of %s: \"%s\"", seat, phrases[seat])})
	}
	m.Salt = dice.Salt(inOrder)
	c.Events = append(c.Events, Event{Kind: DiceKey, Text: "Dice salt: " + m.Salt})
	var events []Event
	m.game, events = NewGame(m.rules, m.env())
	c.Add(m.publish(1, events))
	return c
}

func (m *Match) env() Env {
	return Env{Dice: func(playerTurn, n, sides int) int {
		return dice.Roll(m.chain().Key(playerTurn), m.Salt, n, sides)
	}}
}

// Submit is Game.Submit with the match's dice and ledger. The orders enter the
// ledger sealed, since they may hold standing orders and contingencies; what
// they bring about in public enters it openly.
func (m *Match) Submit(seat Seat, letter []orders.Order) (Change, []orders.Problem) {
	if m.game == nil {
		return Change{}, []orders.Problem{{Reason: "the game has not started, and takes no orders yet."}}
	}
	playerTurn := m.game.PlayerTurn
	events, problems := m.game.submit(seat, letter, m.env())
	if len(problems) > 0 {
		return Change{}, problems
	}
	var lines []string
	for _, o := range letter {
		lines = append(lines, o.Text)
	}
	if len(letter) > 0 && !slices.ContainsFunc(letter, func(o orders.Order) bool { return !o.Regardless }) {
		lines = append(lines, "regardless")
	}
	c := Change{Entries: []ledger.Entry{m.Note(EntryOrders, seat, strings.Join(lines, "\n"), true)}}
	c.Add(m.publish(playerTurn, events))
	return c, nil
}

// Resign ends a running match against one seat. To any other it does nothing.
func (m *Match) Resign(seat Seat) Change {
	if m.game == nil || m.game.Verdict != nil {
		return Change{}
	}
	c := Change{Entries: []ledger.Entry{m.Note(EntryResigned, seat, "", false)}}
	c.Add(m.publish(m.game.PlayerTurn, m.game.Resign(seat)))
	return c
}

// publish gives out the key of each player-turn that the events close, the
// first of them being playerTurn, and enters the public events in the ledger.
func (m *Match) publish(playerTurn int, events []Event) Change {
	var c Change
	var public []string
	add := func(e Event) {
		c.Events = append(c.Events, e)
		if e.Public() {
			public = append(public, e.Text)
		}
	}
	for _, e := range events {
		if (e.Kind == turnEnded || e.Kind == Ended) && playerTurn <= m.Keys {
			add(Event{Kind: DiceKey, Text: fmt.Sprintf("Dice key %d: %s", playerTurn, m.chain().Key(playerTurn))})
			playerTurn++
		}
		if e.Kind != turnEnded {
			add(e)
		}
	}
	if len(public) > 0 {
		c.Entries = []ledger.Entry{m.Note(EntryEvents, "", strings.Join(public, "\n"), false)}
	}
	return c
}

type savedMatch struct {
	matchState
	Game json.RawMessage `json:"game,omitempty"`
}

// MarshalJSON saves the match, with its secret.
func (m *Match) MarshalJSON() ([]byte, error) {
	saved := savedMatch{matchState: m.matchState}
	if m.game != nil {
		var err error
		if saved.Game, err = m.game.MarshalJSON(); err != nil {
			return nil, err
		}
	}
	return json.Marshal(saved)
}

// LoadMatch reads a match that MarshalJSON saved.
func LoadMatch(rules Rules, data []byte) (*Match, error) {
	var saved savedMatch
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, fmt.Errorf("reading a saved match: %w", err)
	}
	if saved.Keys == 0 {
		return nil, errors.New("reading a saved match: it has no dice chain")
	}
	m := &Match{rules: rules, matchState: saved.matchState}
	if saved.Game == nil {
		return m, nil
	}
	var err error
	m.game, err = LoadGame(rules, saved.Game)
	return m, err
}
