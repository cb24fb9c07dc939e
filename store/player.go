package store

import (
	"time"

	"github.com/umpire/umpire/engine"
)

// Player is what is on file for one mail address.
type Player struct {
	Address string `json:"address"`
	// Key is an OpenPGP public key, in binary.
	Key    []byte     `json:"key,omitempty"`
	Offers []KeyOffer `json:"offers,omitempty"`
	Move   *Move      `json:"move,omitempty"`
	// Zone names the time zone in which reports give dates. Empty means UTC.
	Zone string `json:"zone,omitempty"`
	// Format is the one chosen for reports: "html" or "text". Empty means with pictures.
	Format string `json:"format,omitempty"`
	// Games names the games, not yet over, in which the address holds a seat.
	Games []string `json:"games,omitempty"`
	// Follows names the games, not yet over, that the address watches or has organised.
	Follows []string `json:"follows,omitempty"`
	// Left names the seats that went to the bot when the player asked for no more mail.
	Left []Place `json:"left,omitempty"`
}

// Place is one seat of one game.
type Place struct {
	Game string      `json:"game"`
	Seat engine.Seat `json:"seat"`
	// Round is the seat's when its player left. It changes with the next holder.
	Round int `json:"round"`
}

// KeyOffer is a key that waits for its code to come back.
type KeyOffer struct {
	Key     []byte    `json:"key"`
	Code    string    `json:"code"`
	Expires time.Time `json:"expires"`
}

// Move is a change of address that waits for its codes to come back.
type Move struct {
	Address string `json:"address"`
	// Codes are sorted.
	Codes   []string  `json:"codes"`
	Expires time.Time `json:"expires"`
}

// Player looks up an address.
func (t *Tx) Player(address string) (*Player, error) { return get[Player](t, players, address) }

// PutPlayer stores a player.
func (t *Tx) PutPlayer(p *Player) error { return t.put(players, []byte(p.Address), p) }
