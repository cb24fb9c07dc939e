package store

import (
	"encoding/json"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// Game is the present state of one game. Its history is kept apart, so that
// this record does not grow.
type Game struct {
	Name string `json:"name"`
	Setup
	Organiser string    `json:"organiser"`
	Created   time.Time `json:"created"`
	Timing
	Gathering
	// Motions are the proposals that wait for some seat's consent.
	Motions     []Motion `json:"motions,omitempty"`
	RequireKeys bool     `json:"require_keys,omitempty"`
	Seats       []Seat   `json:"seats"`
	// Match is a saved engine.Match, with the game's secret.
	Match json.RawMessage `json:"match"`
	// Events counts the stored events.
	Events int `json:"events"`
	// Over says that the game has ended, or was called off before it began.
	Over bool `json:"over,omitempty"`
	// Ended is when. It is zero in a game that ended under format version 1 or 2.
	Ended time.Time `json:"ended,omitzero"`
}

// Setup is all that is needed to open a game's rules.
type Setup struct {
	Scenario string   `json:"scenario"`
	Options  []string `json:"options,omitempty"`
	// Components is the digest of the files that the game began with.
	Components string `json:"components"`
}

// Seat is who holds one side of a game, and how the correspondence stands.
type Seat struct {
	Name engine.Seat `json:"name"`
	// Address is empty for a bot, and for a seat that is Open to anyone.
	Address string `json:"address,omitempty"`
	Open    bool   `json:"open,omitempty"`
	Joined  bool   `json:"joined,omitempty"`
	Phrase  string `json:"phrase,omitempty"`
	// Early holds standing orders that were given before the game began.
	Early []string `json:"early,omitempty"`
	// Signer is the hash of the seat's last key to enter the ledger.
	Signer string `json:"signer,omitempty"`
	// Resigned repeats what the match says, for lists that do not load it.
	Resigned bool `json:"resigned,omitempty"`
	Succession

	// Question is the key of what the seat is being asked, if anything. Round
	// counts its changes.
	Question string `json:"question,omitempty"`
	Round    int    `json:"round"`
	Watch
	// Clock is where the game stood at the seat's last news: "turn 3 of 8".
	Clock string `json:"clock,omitempty"`
	// Recap is the number of the first event since the seat's last turn orders.
	Recap int `json:"recap,omitempty"`

	// Reports counts the seat's reports, and so its tickets.
	Reports int `json:"reports"`
	// FirstReport and LastReport are Message-IDs.
	FirstReport string `json:"first_report,omitempty"`
	LastReport  string `json:"last_report,omitempty"`
	// Latest dates the last letter whose orders were applied.
	Latest Postmark `json:"latest,omitzero"`
}

// Succession is how a seat has changed hands, and may next.
type Succession struct {
	// Voided is the serial of the last ticket that died with a change of address.
	Voided int `json:"voided,omitempty"`
	// Former has a digest of each address that knew the seat's secrets, and left.
	Former []string `json:"former,omitempty"`
	// Handovers counts the times that a player has passed the seat to another.
	Handovers int `json:"handovers,omitempty"`
	// Successor is who has been invited to take the seat, if anyone.
	Successor *Successor `json:"successor,omitempty"`
}

// Successor is an invitation to take over a seat.
type Successor struct {
	Address string    `json:"address"`
	Ticket  string    `json:"ticket"`
	Expires time.Time `json:"expires"`
}

// Honours reports whether a ticket was issued to the seat's present holder.
func (s Seat) Honours(t *Ticket) bool { return s.Address == t.Address && t.Serial > s.Voided }

// Bot reports whether the umpire plays the seat.
func (s Seat) Bot() bool { return s.Address == "" && !s.Open }

// Motion is a proposal that needs every seat's consent.
type Motion struct {
	// Kind is the verb that proposes it. A game has one motion of a kind.
	Kind  string        `json:"kind"`
	Terms string        `json:"terms,omitempty"`
	For   []engine.Seat `json:"for"`
}

// Postmark places a letter among its author's others.
type Postmark struct {
	// Written is by the author's clock.
	Written time.Time `json:"written,omitzero"`
	// Serial is that of the ticket which it bore.
	Serial int `json:"serial"`
	// Reports is how many reports the seat had been sent when it was applied.
	Reports int `json:"reports"`
}

// Seat returns a seat by name, or nil.
func (g *Game) Seat(name engine.Seat) *Seat {
	for i := range g.Seats {
		if g.Seats[i].Name == name {
			return &g.Seats[i]
		}
	}
	return nil
}

// Game looks up a game by name.
func (t *Tx) Game(name string) (*Game, error) { return get[Game](t, games, name) }

// GameNames lists every game, over or not, in order.
func (t *Tx) GameNames() []string {
	var names []string
	cursor := t.bucket(games).Cursor()
	for key, _ := cursor.First(); key != nil; key, _ = cursor.Next() {
		names = append(names, string(key))
	}
	return names
}

// PutGame stores a game.
func (t *Tx) PutGame(g *Game) error {
	if err := t.recount(g); err != nil {
		return err
	}
	if err := t.put(games, []byte(g.Name), g); err != nil {
		return err
	}
	return t.queueArchive(g)
}

// Components looks up a set of files by its digest.
func (t *Tx) Components(digest string) (component.Set, error) {
	set, err := get[component.Set](t, components, digest)
	if set == nil {
		return nil, err
	}
	return *set, nil
}

// PutComponents stores a set of files, once for all the games that use it, and
// returns its digest.
func (t *Tx) PutComponents(set component.Set) (string, error) {
	digest := set.Digest()
	if t.bucket(components).Get([]byte(digest)) != nil {
		return digest, nil
	}
	return digest, t.put(components, []byte(digest), set.With(nil))
}
