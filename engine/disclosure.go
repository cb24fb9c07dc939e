package engine

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine/dice"
)

// Disclosure is what a finished match opens, and all that a replay needs besides
// the rules and the ledger. It holds nothing from which a ticket could be made.
type Disclosure struct {
	Verdict *Verdict `json:"verdict"`
	Anchor  dice.Key `json:"anchor"`
	Salt    string   `json:"salt"`
	// Keys has one for each player-turn that began.
	Keys []dice.Key `json:"keys"`
	// SecretKey is empty if the match committed to no secret dice.
	SecretKey dice.Key `json:"secret_key,omitempty"`
	// Seals opens every seal, whether or not the game did.
	Seals []Opening `json:"seals,omitempty"`
	// Retired are the chains that came before that of Anchor, Keys and SecretKey.
	Retired []RetiredChain `json:"retired,omitempty"`
}

// Disclose opens a match that is over.
func (m *Match) Disclose() (Disclosure, error) {
	if m.game == nil || m.game.Verdict == nil {
		return Disclosure{}, errors.New("a match opens its secrets only when its game is over")
	}
	d := Disclosure{Verdict: m.game.Verdict, Anchor: m.Anchor(), Salt: m.Salt, Seals: slices.Clone(m.Openings)}
	d.Keys, d.Retired = keysUpTo(m.keys, m.turnsBegun()), m.retiredChains()
	if m.SecretDice {
		d.SecretKey = m.keys.secretKey()
	}
	return d, nil
}

func keysUpTo(ring keyring, playerTurn int) []dice.Key {
	keys := []dice.Key{}
	for turn := 1; turn <= playerTurn; turn++ {
		keys = append(keys, ring.turnKey(turn))
	}
	return keys
}

func (d Disclosure) vetKeys() error {
	for i, key := range d.Keys {
		if key.Previous() != d.turnKey(i) {
			return fmt.Errorf("dice key %d does not lead to its anchor", i+1)
		}
	}
	return nil
}

// keyring is where a match gets its keys and salts: from its secret in play, and
// from a Disclosure in a replay.
type keyring interface {
	// turnKey gives the anchor for player-turn 0.
	turnKey(playerTurn int) dice.Key
	secretKey() dice.Key
	sealSalt(number int) string
}

type derived struct{ dice.Chain }

func (d derived) turnKey(playerTurn int) dice.Key { return d.Key(playerTurn) }

func (d derived) secretKey() dice.Key { return d.Secret.HiddenKey() }

func (d derived) sealSalt(number int) string {
	salt := d.Secret.Derive("seal salt " + strconv.Itoa(number))
	return hex.EncodeToString(salt[:16])
}

// undisclosed is the panic by which a replay leaves a rule that wants what the
// disclosure lacks.
type undisclosed string

func (d Disclosure) turnKey(playerTurn int) dice.Key {
	switch {
	case playerTurn == 0:
		return d.Anchor
	case playerTurn > len(d.Keys):
		panic(undisclosed(fmt.Sprintf("dice key %d", playerTurn)))
	}
	return d.Keys[playerTurn-1]
}

func (d Disclosure) secretKey() dice.Key {
	if d.SecretKey == "" {
		panic(undisclosed("the key of the secret dice"))
	}
	return d.SecretKey
}

func (d Disclosure) sealSalt(number int) string {
	if number > len(d.Seals) {
		panic(undisclosed(fmt.Sprintf("the opening of seal %d", number)))
	}
	return d.Seals[number-1].Salt
}
