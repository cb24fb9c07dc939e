package store

import "github.com/umpire/umpire/engine"

// Gathering is how a game finds its players, and who else follows it.
type Gathering struct {
	// Offered are the seats that were created open, whether or not they still are.
	Offered []engine.Seat `json:"offered,omitempty"`
	// Lot holds the seats that were drawn by lot, in the order in which their
	// holders were named. That order is secret until the game begins.
	Lot []engine.Seat `json:"lot,omitempty"`

	// AnyoneMayWatch and Guests say who may become an observer, besides the organiser.
	AnyoneMayWatch bool     `json:"anyone_may_watch,omitempty"`
	Guests         []string `json:"guests,omitempty"`
	// Observers are the addresses that are sent what is public.
	Observers []string `json:"observers,omitempty"`
	// Watched says that the seats have been told that there are observers.
	Watched bool `json:"watched,omitempty"`
	// ShownEvents and ShownTurn are the game's count of events, and its player-turn,
	// when the observers last had news.
	ShownEvents int `json:"shown_events,omitempty"`
	ShownTurn   int `json:"shown_turn,omitempty"`
}

// SetVacant enters a game in the index of those with a free seat, or takes it out.
func (t *Tx) SetVacant(game string, vacant bool) error {
	switch listed := t.bucket(vacancies).Get([]byte(game)) != nil; {
	case vacant == listed:
		return nil
	case vacant:
		return t.put(vacancies, []byte(game), true)
	}
	return t.delete(vacancies, []byte(game))
}

// Vacancies names at most so many games with a free seat, in order, from a name on.
func (t *Tx) Vacancies(from string, most int) []string {
	var names []string
	cursor := t.bucket(vacancies).Cursor()
	for key, _ := cursor.Seek([]byte(from)); key != nil && len(names) < most; key, _ = cursor.Next() {
		names = append(names, string(key))
	}
	return names
}
