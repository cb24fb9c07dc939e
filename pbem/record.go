package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/store"
)

// Record opens all of a finished game. It calls players by seat, and holds
// neither private press nor the secret from which tickets derive.
type Record struct {
	Format   int             `json:"format"`
	Game     string          `json:"game"`
	Scenario string          `json:"scenario"`
	Options  []string        `json:"options"`
	Seats    []RecordedSeat  `json:"seats"`
	Verdict  *engine.Verdict `json:"verdict"`
	Dice     RecordedDice    `json:"dice"`
	// Seals opens every seal, whether or not the rules did so in play.
	Seals []engine.Opening `json:"seals,omitempty"`
	// UmpireKey is the armoured key that signs the reports.
	UmpireKey  string         `json:"umpire_key"`
	Ledger     []ledger.Entry `json:"ledger"`
	Components component.Set  `json:"components"`
	// Signature is the umpire's, armoured, over what SignedPart returns.
	Signature string `json:"signature,omitempty"`
}

// RecordedSeat is one side of a recorded game.
type RecordedSeat struct {
	Seat engine.Seat `json:"seat"`
	// Bot says that the game was created with the bot in it. The ledger has any later change.
	Bot bool `json:"bot"`
	// Keys are the armoured keys that signed its letters, oldest first.
	Keys []string `json:"keys,omitempty"`
}

// RecordedDice is all that is needed to roll a game's dice again.
type RecordedDice struct {
	Anchor dice.Key `json:"anchor"`
	Salt   string   `json:"salt"`
	// Keys has one for each player-turn that began, from the first.
	Keys []dice.Key `json:"keys"`
	// SecretKey rolls the secret dice. A game that began before there were any has none.
	SecretKey dice.Key `json:"secret_key,omitempty"`
	// Retired are the chains that restores made the game give up, oldest first. The
	// anchor and the keys above are then those of its last.
	Retired []engine.RetiredChain `json:"retired,omitempty"`
}

// RecordFormat is the format that this release writes. Format 1 had no signature, and
// format 2 no announcement, proxy, settlement or change of dice.
const RecordFormat = 3

// record returns the record of a finished game, signed, as JSON.
func (s *Service) record(tx *store.Tx, name string) ([]byte, error) {
	game, match, err := s.loadMatch(tx, name)
	if err != nil {
		return nil, err
	}
	d, err := match.Disclose()
	if err != nil {
		return nil, err
	}
	r := Record{
		Format: RecordFormat, Game: name, Scenario: game.Scenario, Options: append([]string{}, game.Options...),
		Dice:    RecordedDice{Anchor: d.Anchor, Salt: d.Salt, Keys: d.Keys, SecretKey: d.SecretKey, Retired: d.Retired},
		Verdict: d.Verdict, Seals: d.Seals, UmpireKey: s.opts.Key.Public().Armoured(),
	}
	if r.Components, err = tx.Components(game.Components); err != nil {
		return nil, err
	}
	if r.Ledger, err = tx.Ledger(name); err != nil {
		return nil, err
	}
	for _, seat := range game.Seats {
		recorded := RecordedSeat{Seat: seat.Name, Bot: createdForBot(seat, r.Ledger)}
		for _, entry := range r.Ledger {
			if entry.Kind == EntryKey && entry.Seat == string(seat.Name) {
				recorded.Keys = append(recorded.Keys, entry.Text)
			}
		}
		r.Seats = append(r.Seats, recorded)
	}
	// Dating the signature at the game's end makes every copy the same.
	ended := game.Ended
	for _, seat := range game.Seats {
		ended = latest(ended, seat.Since)
	}
	data, err := r.Sign(s.opts.Key, ended)
	if err != nil { // the host has changed the key since
		return r.Sign(s.opts.Key, s.opts.Now())
	}
	return data, nil
}

// createdForBot reports whether a seat was the bot's from the outset.
func createdForBot(seat store.Seat, entries []ledger.Entry) bool {
	if engine.Term(entries[0], "record") != "" {
		return slices.Contains(strings.Fields(engine.Term(entries[0], "bots")), string(seat.Name))
	}
	// The oldest games do not list their bots, but only a player is sent reports.
	i := slices.IndexFunc(entries, func(e ledger.Entry) bool { return e.Kind == engine.EntryHolder && e.Seat == string(seat.Name) })
	if i >= 0 {
		return engine.Term(entries[i], "from") == HolderBot
	}
	return seat.Reports == 0
}
