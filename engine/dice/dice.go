// Package dice makes rolls that are fixed before a game starts and that players
// can check while it runs. It knows nothing of what a roll is for.
//
// Every hash is SHA-256 of plain text, with keys written in lower-case hex, so
// that sha256sum is enough to check one.
package dice

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// Secret is the one secret of a game. Its keys, salts and tickets derive from it.
type Secret [32]byte

// NewSecret draws a secret from the system's random source.
func NewSecret() Secret {
	var s Secret
	_, _ = rand.Read(s[:]) // documented never to fail
	return s
}

// SecretFromSeed makes a secret that anyone can repeat. It is for local play
// and tests, never for a game by mail.
func SecretFromSeed(seed uint64) Secret {
	return sha256.Sum256([]byte("umpire seed " + strconv.FormatUint(seed, 10)))
}

// Derive returns bytes for one purpose that tell nothing of any other.
func (s Secret) Derive(purpose string) [32]byte {
	mac := hmac.New(sha256.New, s[:])
	mac.Write([]byte(purpose))
	return [32]byte(mac.Sum(nil))
}

// MarshalText writes the secret in hex.
func (s Secret) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Secret) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return fmt.Errorf("a game secret must be %d hex digits", 2*len(s))
	}
	*s = Secret(raw)
	return nil
}

// Key is the dice key of one player-turn, in hex.
type Key string

// Previous returns the key of the player-turn before. The one before the first
// is the chain's anchor.
func (k Key) Previous() Key { return Key(digest(string(k))) }

// HiddenKey returns the key of the rolls that the rules keep secret. Its Previous
// is the commitment to it.
func (s Secret) HiddenKey() Key {
	key := s.Derive("secret dice")
	return Key(hex.EncodeToString(key[:]))
}

// Chain is a hash chain with one key for each player-turn, used from the end.
type Chain struct {
	Secret Secret
	Turns  int
}

// Key returns the key of a player-turn, from 1 to Turns. Key 0 is the anchor, which commits to them all.
func (c Chain) Key(turn int) Key {
	if turn > c.Turns {
		panic(fmt.Sprintf("dice: player-turn %d is beyond a chain of %d keys", turn, c.Turns))
	}
	root := c.Secret.Derive("dice chain")
	key := Key(hex.EncodeToString(root[:]))
	for range c.Turns - turn {
		key = key.Previous()
	}
	return key
}

// Salt hashes the players' phrases, in seat order, each ended by a newline.
// The phrases come after the anchor, so the host cannot choose kind dice.
func Salt(phrases []string) string {
	return digest(strings.Join(phrases, "\n") + "\n")
}

// Roll returns die n of a player-turn, from 1 to sides, which is at most 256.
// It takes the first byte of the hash of "KEY SALT N" that lies below the
// largest multiple of sides, so that no face is favoured. If all 32 bytes fail,
// it goes on with the hash of that hash.
func Roll(key Key, salt string, n, sides int) int {
	text := string(key) + " " + salt + " " + strconv.Itoa(n)
	for {
		sum := sha256.Sum256([]byte(text))
		for _, b := range sum {
			if int(b) < 256-256%sides {
				return int(b)%sides + 1
			}
		}
		text = hex.EncodeToString(sum[:])
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
