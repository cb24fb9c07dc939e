package store

import "time"

// Held is a letter on which a game's rules failed. The game is frozen for as
// long as it has one.
type Held struct {
	Game     string    `json:"game"`
	Raw      []byte    `json:"raw"`
	Received time.Time `json:"received"`
	Fault    string    `json:"fault"`
}

// Frozen reports whether a game has a held letter.
func (t *Tx) Frozen(game string) bool { return t.bucket(held).Get([]byte(game)) != nil }

// Hold keeps a letter, and so freezes its game.
func (t *Tx) Hold(h Held) error { return t.put(held, []byte(h.Game), h) }

// Release drops a game's held letter.
func (t *Tx) Release(game string) error { return t.delete(held, []byte(game)) }

// HeldLetters returns the held letter of every frozen game.
func (t *Tx) HeldLetters() ([]Held, error) { return every[Held](t, held) }
