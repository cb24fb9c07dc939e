package pbem

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"time"
	"unicode/utf8"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// The kinds of ledger entry that the service writes, all sealed. They are permanent.
const (
	// EntryKey is a seat's armoured public key, before the first letter signed by it.
	EntryKey = "key"
	// EntryLetter is the line `received TIME`, an armoured signature, an empty
	// line, and exactly the text that was signed.
	EntryLetter = "letter"
	// EntryLetterHash has the line `sha256 HEX` in place of that text.
	EntryLetterHash = "letter-hash"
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
	// UmpireKey is the armoured key that signs the reports.
	UmpireKey  string         `json:"umpire_key"`
	Ledger     []ledger.Entry `json:"ledger"`
	Components component.Set  `json:"components"`
}

// RecordedSeat is one side of a recorded game.
type RecordedSeat struct {
	Seat engine.Seat `json:"seat"`
	Bot  bool        `json:"bot"`
	// Keys are the armoured keys that signed its letters, oldest first.
	Keys []string `json:"keys,omitempty"`
}

// RecordedDice is all that is needed to roll a game's dice again.
type RecordedDice struct {
	Anchor dice.Key `json:"anchor"`
	Salt   string   `json:"salt"`
	// Keys has one for each player-turn that began, from the first.
	Keys []dice.Key `json:"keys"`
}

const recordFormat = 1

// record returns the record of a finished game, as JSON.
func (s *Service) record(tx *store.Tx, name string) ([]byte, error) {
	game, match, err := s.loadMatch(tx, name)
	if err != nil {
		return nil, err
	}
	r := Record{
		Format: recordFormat, Game: name, Scenario: game.Scenario, Options: append([]string{}, game.Options...),
		Verdict: match.Game().Over(), Dice: RecordedDice{Anchor: match.Anchor(), Salt: match.Salt},
		UmpireKey: s.opts.Key.Public().Armoured(),
	}
	for turn := 1; turn <= min(match.Game().PlayerTurn, match.Keys); turn++ {
		r.Dice.Keys = append(r.Dice.Keys, dice.Chain{Secret: match.Secret, Turns: match.Keys}.Key(turn))
	}
	if r.Components, err = tx.Components(game.Components); err != nil {
		return nil, err
	}
	if r.Ledger, err = tx.Ledger(name); err != nil {
		return nil, err
	}
	for _, seat := range game.Seats {
		recorded := RecordedSeat{Seat: seat.Name, Bot: seat.Address == ""}
		for _, entry := range r.Ledger {
			if entry.Kind == EntryKey && entry.Seat == string(seat.Name) {
				recorded.Keys = append(recorded.Keys, entry.Text)
			}
		}
		r.Seats = append(r.Seats, recorded)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(r)
	return out.Bytes(), err
}

// personal finds a mail address or a copy of a header, which some mail programs
// put inside the signature.
var personal = regexp.MustCompile(`(?im)[^\s@]@[^\s@]|^(from|to|cc|subject|message-id):`)

// noteSignature enters the proof of who wrote a letter in the ledger.
func (j *job) noteSignature(seat *store.Seat, l orders.Letter) {
	const longest = 64 << 10
	t, key, body := j.table, j.from.signer, j.in.body
	if key == nil {
		return
	}
	note := func(kind, text string) {
		t.change.Entries = append(t.change.Entries, t.match.Note(kind, seat.Name, text, true))
	}
	// A renewed key has the same fingerprint, and may have a new subkey.
	if digest := fmt.Sprintf("%x", sha256.Sum256(key.Bytes())); seat.Signer != digest {
		seat.Signer = digest
		note(EntryKey, key.Armoured())
	}
	signed := body.Signature.Signed
	head := fmt.Sprintf("received %s\n%s\n\n", j.in.Received.UTC().Format(time.RFC3339), bytes.TrimSpace([]byte(body.Signature.Armoured())))
	// A quoted report may hold another seat's private press.
	private := says(l, "press") || body.Quoted != "" || len(body.Attachments) > 0 || personal.Match(signed)
	if private || len(signed) > longest || !utf8.Valid(signed) {
		note(EntryLetterHash, fmt.Sprintf("%ssha256 %x", head, sha256.Sum256(signed)))
	} else {
		note(EntryLetter, head+string(signed))
	}
}
