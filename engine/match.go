package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/nested"
	"github.com/umpire/umpire/engine/orders"
)

// Match is a game with committed dice and a ledger: all that makes it fair.
// It exists from the moment the dice are committed, which is before it starts.
type Match struct {
	rules Rules
	game  *Game // nil until Start
	keys  keyring
	// loaded is the game as LoadMatch found it.
	loaded json.RawMessage
	// watch is for Env, in a replay.
	watch func(*Play)
	// passed is the letter in which Vet last found nothing wrong, until the game changes.
	passed *checkedLetter
	matchState
}

// matchState is a storage format: its field names are permanent.
type matchState struct {
	Secret dice.Secret `json:"secret"`
	// Keys is the length of the dice chain.
	Keys   int         `json:"keys"`
	Salt   string      `json:"salt,omitempty"`
	Ledger ledger.Head `json:"ledger"`
	// Revision is that of the rules by which it was last played. Zero means 1.
	Revision int `json:"revision,omitempty"`
	// SecretDice says that the commitment to them has been published.
	SecretDice bool `json:"secret_dice,omitempty"`
	// Openings keeps every seal's for the record.
	Openings []Opening `json:"openings,omitempty"`
	// Retired are the secrets that it had before this one, oldest first.
	Retired []retiredSecret `json:"retired,omitempty"`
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
	EntrySnapshot = "snapshot" // the saved game, as one revision of the rules left it
	EntryRevision = "revision" // the revision by which it goes on
)

// botPlaysOn is the text of a resignation that does not end the game.
const botPlaysOn = "the bot plays on"

// NewMatch commits to a game's dice. The terms are whatever else its ledger
// should fix at the outset, such as the options and the components' digest.
func NewMatch(rules Rules, secret dice.Secret, terms string) (*Match, Change) {
	m := matchOf(rules, matchState{Secret: secret, Keys: rules.Scenario().PlayerTurns, Revision: revisionOf(rules)})
	text := fmt.Sprintf("scenario %s\n%s\nrevision %d\nsecret-dice %s\nanchor %s",
		rules.Scenario().ID, terms, m.Revision, m.keys.secretKey().Previous(), m.Anchor())
	return m, Change{
		Events:  []Event{m.anchorEvent(), m.commitSecretDice()},
		Entries: []ledger.Entry{m.Note(EntryCreated, "", text, false)},
	}
}

func matchOf(rules Rules, state matchState) *Match {
	return &Match{rules: rules, keys: derived{dice.Chain{Secret: state.Secret, Turns: state.Keys}}, matchState: state}
}

// Anchor returns the published end of the dice chain.
func (m *Match) Anchor() dice.Key { return m.keys.turnKey(0) }

func (m *Match) anchorEvent() Event {
	return Event{Kind: DiceKey, Text: "Dice anchor: " + string(m.Anchor())}
}

func (m *Match) keyEvent(playerTurn int) Event {
	return Event{Kind: DiceKey, Text: fmt.Sprintf("Dice key %d: %s", playerTurn, m.keys.turnKey(playerTurn))}
}

func (m *Match) commitSecretDice() Event {
	m.SecretDice = true
	return Event{Kind: DiceKey, Text: "Secret dice commitment: " + string(m.keys.secretKey().Previous())}
}

const secretKeyLabel = "Secret dice key: "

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
	c := m.takePhrases(phrases)
	var events []Event
	m.game, events = newGame(m.rules, m.env())
	c.Add(m.publish(1, events))
	return c
}

func (m *Match) takePhrases(phrases map[Seat]string) Change {
	var c Change
	var inOrder []string
	for _, seat := range m.rules.Scenario().Seats {
		inOrder = append(inOrder, phrases[seat])
		c.Entries = append(c.Entries, m.Note(EntryPhrase, seat, phrases[seat], false))
		c.Events = append(c.Events, Event{Kind: DiceKey, Seat: seat, Text: fmt.Sprintf("Phrase of %s: %s", seat, QuotePhrase(phrases[seat]))})
	}
	m.Salt = dice.Salt(inOrder)
	c.Events = append(c.Events, Event{Kind: DiceKey, Text: "Dice salt: " + m.Salt})
	return c
}

// QuotePhrase spells a phrase in ASCII so that no other looks the same, even in
// wrapped text. A host who could change one unseen could choose the dice.
func QuotePhrase(phrase string) string {
	return strings.ReplaceAll(strconv.QuoteToASCII(phrase), "  ", ` \x20`)
}

func (m *Match) env() Env {
	return Env{
		Dice:       func(playerTurn, n, sides int) int { return dice.Roll(m.keys.turnKey(playerTurn), m.Salt, n, sides) },
		SecretDice: func(n, sides int) int { return dice.Roll(m.keys.secretKey(), m.Salt, n, sides) },
		Salt: func(o Opening) string {
			o.Salt = m.keys.sealSalt(o.Number)
			m.Openings = append(m.Openings, o)
			return o.Salt
		},
		watch: m.watch,
	}
}

type checkedLetter struct {
	seat   Seat
	orders []orders.Order
}

// Vet returns the problems that View.Check finds, for a seat of a match that has started. If
// the letter has none, and is then submitted to the game as it stands, it is not tried again.
func (m *Match) Vet(seat Seat, letter []orders.Order) []orders.Problem {
	problems := m.game.View(seat).problems(letter)
	if m.passed = nil; len(problems) == 0 {
		m.passed = &checkedLetter{seat, slices.Clone(letter)}
	}
	return problems
}

// Submit is Game.Submit with the match's dice and ledger. The orders enter the
// ledger sealed, since they may hold standing orders and contingencies; what
// they bring about in public enters it openly.
func (m *Match) Submit(seat Seat, letter []orders.Order) (Change, []orders.Problem) {
	return m.submit(EntryOrders, seat, letter)
}

func (m *Match) submit(kind string, seat Seat, letter []orders.Order) (Change, []orders.Problem) {
	if m.game == nil {
		return Change{}, []orders.Problem{{Reason: "the game has not started, and takes no orders yet."}}
	}
	if m.passed == nil || m.passed.seat != seat || !reflect.DeepEqual(m.passed.orders, letter) {
		if problems := m.Vet(seat, letter); len(problems) > 0 {
			return Change{}, problems
		}
	}
	playerTurn := m.game.PlayerTurn
	events := m.game.accept(m.game.View(seat), letter, m.env())
	c := Change{Entries: []ledger.Entry{m.Note(kind, seat, numberedTranscript(letter), true)}}
	c.Add(m.publish(playerTurn, events))
	return c, nil
}

// Resign gives a seat up. If two others are left, and not both are among the bots,
// the game goes on, and the keeper must have the bot answer for that seat. If not,
// those that are left win. A seat of a running match can resign once.
func (m *Match) Resign(seat Seat, bots ...Seat) Change {
	if m.game == nil || m.game.Verdict != nil || m.game.HasResigned(seat) {
		return Change{}
	}
	left, playerTurn, text := m.game.rivalsOf(seat), m.game.PlayerTurn, ""
	if len(left) > 1 && slices.ContainsFunc(left, func(s Seat) bool { return !slices.Contains(bots, s) }) {
		text = botPlaysOn
	}
	c := Change{Entries: []ledger.Entry{m.Note(EntryResigned, seat, text, false)}}
	c.Add(m.publish(playerTurn, m.game.resign(seat, text == botPlaysOn, m.env())))
	return c
}

// publish gives out the key of each player-turn that the events close, the
// first of them being playerTurn, and enters the public events in the ledger.
// Every change of the game ends here.
func (m *Match) publish(playerTurn int, events []Event) Change {
	m.passed = nil
	c, public := Change{Events: make([]Event, 0, len(events))}, make([]string, 0, len(events))
	add := func(e Event) {
		c.Events = append(c.Events, e)
		if e.Public() {
			public = append(public, e.Text)
		}
	}
	for _, e := range events {
		if (e.Kind == turnEnded || e.Kind == Ended) && playerTurn <= m.Keys {
			add(m.keyEvent(playerTurn))
			thrown := e.Text
			if e.Kind == Ended {
				thrown = strings.Join(m.game.Thrown, " ")
			}
			if thrown != "" {
				// The list only helps a reader, and stays out of the ledger: its key says the same.
				c.Events = append(c.Events, Event{Kind: DiceKey, Text: fmt.Sprintf("Dice of key %d: %s", playerTurn, thrown)})
			}
			playerTurn++
		}
		if e.Kind == Ended && m.SecretDice {
			add(Event{Kind: DiceKey, Text: secretKeyLabel + string(m.keys.secretKey())})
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
	match, _, err := m.Save()
	return match, err
}

// Save is MarshalJSON, and also returns that of the game, which is nil before Start.
func (m *Match) Save() (match, game json.RawMessage, err error) {
	if m.game != nil {
		if game, err = m.game.MarshalJSON(); err != nil {
			return nil, nil, err
		}
	}
	saved := savedMatch{matchState: m.matchState, Game: game}
	match, err = nested.Marshal(&saved, "game", &saved.Game)
	return match, game, err
}

// LoadMatch reads a match that MarshalJSON saved.
func LoadMatch(rules Rules, data []byte) (*Match, error) {
	var saved savedMatch
	if err := nested.Unmarshal(data, &saved, "game", &saved.Game); err != nil {
		return nil, fmt.Errorf("reading a saved match: %w", err)
	}
	if saved.Keys == 0 {
		return nil, errors.New("reading a saved match: it has no dice chain")
	}
	m := matchOf(rules, saved.matchState)
	m.loaded = saved.Game
	if saved.Game == nil {
		return m, nil
	}
	var err error
	m.game, err = LoadGame(rules, saved.Game)
	return m, err
}
