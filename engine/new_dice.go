package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
)

// EntryDice is the kind of entry at which a match takes up a new dice chain. It is permanent.
const EntryDice = "dice"

// retiredSecret is one that a match has given up. It is a storage format.
type retiredSecret struct {
	Secret dice.Secret `json:"secret"`
	// Keys is how many player-turns had begun by then.
	Keys       int  `json:"keys"`
	SecretDice bool `json:"secret_dice,omitempty"`
}

// RetiredChain opens a dice chain that a match gave up. Its fields are as in Disclosure.
type RetiredChain struct {
	Anchor    dice.Key   `json:"anchor"`
	Keys      []dice.Key `json:"keys"`
	SecretKey dice.Key   `json:"secret_key,omitempty"`
}

// NewDice gives a match a new secret, from which all its later dice, salts and
// tickets derive. It is for one that has been set back, so that keys which it has
// yet to use may be public. The new chain has a key for every player-turn, as the
// old one had, and takes over in the middle of the present one.
func (m *Match) NewDice(secret dice.Secret) Change {
	if m.game != nil && m.game.Verdict != nil {
		return Change{}
	}
	turn := m.turnsBegun()
	m.Retired = append(m.Retired, retiredSecret{Secret: m.Secret, Keys: turn, SecretDice: m.SecretDice})
	m.Secret = secret
	return m.changeKeys(derived{dice.Chain{Secret: secret, Turns: m.Keys}}, turn)
}

func (m *Match) turnsBegun() int {
	if m.game == nil {
		return 0
	}
	return min(m.game.PlayerTurn, m.Keys)
}

func (m *Match) changeKeys(keys keyring, turn int) Change {
	events := []Event{{Kind: Announced, Text: "The game goes on with new dice, since keys of the old ones may be known."}}
	if turn > 0 {
		events = append(events, Event{Kind: DiceKey, Text: fmt.Sprintf("Dice key %d of the old chain: %s", turn, m.keys.turnKey(turn))})
	}
	m.keys = keys
	events = append(events, m.anchorEvent(), m.commitSecretDice())
	terms := fmt.Sprintf("turn %d\nsecret-dice %s\nanchor %s", turn, keys.secretKey().Previous(), m.Anchor())
	c := Change{Entries: []ledger.Entry{m.Note(EntryDice, "", terms, false)}}
	c.Add(m.publish(0, events))
	if m.game != nil && m.game.Thrown != nil {
		// The turn's list of dice must not pass for the new key's.
		c.Events = append(c.Events, Event{Kind: DiceKey, Text: fmt.Sprintf("Dice of the old key %d: %s", turn, strings.Join(m.game.Thrown, " "))})
		m.game.Thrown = nil
	}
	return c
}

func (m *Match) retiredChains() []RetiredChain {
	var chains []RetiredChain
	for _, old := range m.Retired {
		keys := derived{dice.Chain{Secret: old.Secret, Turns: m.Keys}}
		chain := RetiredChain{Anchor: keys.turnKey(0), Keys: keysUpTo(keys, old.Keys)}
		if old.SecretDice {
			chain.SecretKey = keys.secretKey()
		}
		chains = append(chains, chain)
	}
	return chains
}

// chains returns the disclosure as it stands for each dice chain, oldest first.
func (d Disclosure) chains() []Disclosure {
	var all []Disclosure
	for _, old := range d.Retired {
		then := d
		then.Anchor, then.Keys, then.SecretKey = old.Anchor, old.Keys, old.SecretKey
		all = append(all, then)
	}
	return append(all, d)
}

// changeDice follows a match to its next chain.
func (r *replay) changeDice() error {
	old, turn := r.opened, len(r.opened.Keys)
	switch {
	case len(r.later) == 0:
		return errors.New("the record lacks the dice chain that starts here")
	case Term(r.at, "turn") != strconv.Itoa(turn), r.gap == nil && r.match.turnsBegun() != turn:
		return fmt.Errorf("the record has %d keys of the chain that ends here, and not one for each player-turn that had begun", turn)
	case !r.match.SecretDice && old.SecretKey != "":
		return errUncommitted
	}
	r.opened, r.later = r.later[0], r.later[1:]
	if err := r.opened.vetKeys(); err != nil {
		return err
	}
	return r.hold(r.match.changeKeys(r.opened, turn))
}
